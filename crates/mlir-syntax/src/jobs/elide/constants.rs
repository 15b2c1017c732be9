//! Finds each large `dense<...>`, `sparse<...>` and `dense_resource<...>`, and writes what stands in its place.

use memchr::memmem;
use tree_sitter::Node;

use super::place::{self, Takes};
use super::{Blobs, Elider, Elision, Kept, numbers};
use crate::meaning::values::Blob;
use crate::text::tokens::{gap_len, hex_digits, is_word_byte, string_len};
use crate::tree::syntax::{Field, Kind, children, field, kind};
use crate::{Attribute, Document, Element, ElementType, Scalar, Span, Type};

const RESOURCE: &[u8] = b"dense_resource<__elided__>";

/// The type after a constant that has no node is read up to this length.
const LONGEST_TYPE: usize = 256;

/// A constant, from its keyword to its `>`.
struct Literal<'d> {
    document: &'d Document,
    span: Span,
    /// What stands between the brackets, without blanks around it.
    inside: &'d [u8],
}

pub(super) fn elide(elider: Elider, document: &Document, blobs: &Blobs, elision: &mut Elision) {
    for constant in document.constants() {
        elision.edits.extend(with_type_first(elider, constant));
    }
    for literal in literals(document, "sparse").filter(|literal| literal.inside.len() > elider.larger_than) {
        elision.edits.push((literal.span, b"sparse<>".into()));
    }
    for literal in literals(document, "dense_resource") {
        let Some(blob) = blobs.get(literal.inside) else { continue };
        let digits = hex_digits(blob).and_then(|digits| digits.get(2 * Blob::ALIGNMENT_LEN..));
        let first = digits.filter(|_| elider.splat).and_then(|digits| first_of_hex(digits, literal.element_type()?));
        elision.edits.push((literal.span, first.map_or(RESOURCE.into(), splat)));
    }
    for literal in literals(document, "dense").filter(|literal| literal.inside.len() > elider.larger_than) {
        match place::takes(document, literal.span.start) {
            Takes::Itself => elision.kept.push((literal.span, Kept::Integers)),
            takes => elision.edits.extend(literal.replacement(elider, takes).map(|new| (literal.span, new))),
        }
    }
}

/// Each `keyword<...>` that holds only what a constant can. One that is cut off is left to the search for numbers.
fn literals<'d>(document: &'d Document, keyword: &'static str) -> impl Iterator<Item = Literal<'d>> {
    let (text, mut read) = (document.text(), 0);
    memmem::find_iter(text, keyword).filter_map(move |start| {
        let after = start + keyword.len();
        if start < read || text[..start].last().is_some_and(is_word_byte) {
            return None;
        }
        let open = after + text[after..].iter().take_while(|byte| byte.is_ascii_whitespace()).count();
        text.get(open).filter(|&&byte| byte == b'<')?;
        // Within a comment, the `//` of each further line is no part of the constant.
        let is_node = document.constant_at(start).is_some_and(|constant| constant.span().start == start);
        read = open + 1;
        loop {
            read +=
                text[read..].iter().position(|byte| matches!(byte, b'>' | b'<' | b'"' | b'/' | b'=' | b'%' | b'\\'))?;
            match text[read] {
                b'>' => break,
                b'"' => read += string_len(&text[read..]),
                b'/' if is_node => read += gap_len(&text[read..]).max(1),
                _ => return None,
            }
        }
        let inside = &text[open + 1..read];
        Some(Literal { document, span: start..read + 1, inside: inside[gap_len(inside)..].trim_ascii_end() })
    })
}

impl Literal<'_> {
    /// `None` for a splat, and for a list without elements.
    fn replacement(&self, elider: Elider, takes: Takes) -> Option<Vec<u8>> {
        let (first, zero) = match hex_digits(self.inside) {
            Some(digits) => {
                let ty = self.element_type();
                let size = ty.and_then(ElementType::byte_size);
                (size != Some(digits.len() / 2)).then_some(())?;
                let zeros = b"00".repeat(size.unwrap_or(0));
                (ty.and_then(|ty| first_of_hex(digits, ty)), ty.and_then(|ty| first_of_hex(&zeros, ty)))
            }
            None => {
                let first = first_of_list(Some(self.inside).filter(|list| list.starts_with(b"["))?)?;
                if first.len() <= elider.larger_than.max(super::LONGEST_ORDINARY) && is_uniform(self.inside, first) {
                    return Some(splat(first.into()));
                }
                let zero = if first.starts_with(b"\"") { b"\"\"".into() } else { numbers::zeroed(first) };
                (Some(first.into()), Some(zero))
            }
        };
        // A resource cannot hold strings.
        let element = first.filter(|_| elider.splat).or(zero.filter(|zero| takes == Takes::Dense || zero == b"\"\""));
        Some(element.map_or(RESOURCE.into(), splat))
    }

    fn element_type(&self) -> Option<ElementType> {
        let of = |ty: Type| ty.element_type()?.as_element();
        if let Some(constant) =
            self.document.constant_at(self.span.start).filter(|it| it.span().start == self.span.start)
        {
            return of(constant.ty()?);
        }
        let after = self.document.text()[self.span.end..].trim_ascii_start().strip_prefix(b":")?.trim_ascii_start();
        if after.starts_with(b"!") {
            return of(self.document.name_at(self.document.text().len() - after.len())?.aliased()?.ty()?);
        }
        let mut depth = 0;
        let len = after.iter().take(LONGEST_TYPE).position(|&byte| {
            depth += i32::from(byte == b'<') - i32::from(byte == b'>');
            byte == b'>' && depth == 0
        })?;
        of(Document::parse([b"x.typed : ", &after[..=len]].concat()).operations().next()?.types().next()?)
    }
}

fn splat(element: Vec<u8>) -> Vec<u8> {
    [b"dense<", &element[..], b">"].concat()
}

/// `dense<tensor<2xi32> : [9 : i32, 8 : i32]>`, as releases after LLVM 22 write it.
fn with_type_first(elider: Elider, constant: Attribute) -> Option<(Span, Vec<u8>)> {
    let (document, node) = (constant.document, constant.own_node());
    let is_large = |list: &Node| kind(*list) == Kind::Array && list.byte_range().len() > elider.larger_than;
    let list = field(node, Field::Value).filter(is_large).filter(|_| !node.has_error())?;
    match place::takes(document, constant.span().start) {
        Takes::Itself => None,
        Takes::Any if !elider.splat => {
            Some((constant.span(), [RESOURCE, b" : ", constant.ty()?.text().as_bytes()].concat()))
        }
        _ => {
            // A list below the last dimension is one element, as a complex number is.
            let rank = constant.ty()?.shape()?.len();
            let first = document.bytes((0..rank).try_fold(list, |list, _| children(list).find(Node::is_named))?);
            Some((list.byte_range(), if elider.splat { first.into() } else { numbers::zeroed(first) }))
        }
    }
}

/// LLVM reads a list of equal elements as a splat, which it never elides, and some operations take nothing else.
fn is_uniform(mut list: &[u8], first: &[u8]) -> bool {
    loop {
        list = match &list[gap_len(list)..] {
            [] => return true,
            [b'[' | b']' | b',', rest @ ..] => rest,
            element => match element.strip_prefix(first) {
                Some(rest @ [b']' | b',' | b' ' | b'\t' | b'\r' | b'\n', ..]) => rest,
                _ => return false,
            },
        };
    }
}

/// As it is written. Empty lists have none.
fn first_of_list(mut text: &[u8]) -> Option<&[u8]> {
    while let [b'[', rest @ ..] = text {
        text = &rest[gap_len(rest)..];
    }
    let len = match text.first()? {
        b'"' => string_len(text),
        b'(' => memchr::memchr(b')', text)? + 1,
        _ => memchr::memchr3(b',', b']', b'/', text)?,
    };
    Some(text[..len].trim_ascii_end()).filter(|first| !first.is_empty())
}

fn first_of_hex(digits: &[u8], ty: ElementType) -> Option<Vec<u8>> {
    fn read<T: Element>(ty: ElementType, bytes: &[u8]) -> T {
        T::read(ty, bytes)
    }
    let bytes = const_hex::decode(digits.get(..2 * ty.byte_size().filter(|&size| size > 0)?)?).ok()?;
    Some(literal(&read(ty, &bytes)).into())
}

/// Text from which LLVM's parser reads the same bits.
fn literal(value: &Scalar) -> String {
    match value {
        // A decimal is read as an `f64`, and there is none for a NaN or an infinity.
        Scalar::Float(float) if float.format().width() > 64 || !float.to_f64().is_finite() => {
            format!("0x{:X}", float.to_bits())
        }
        Scalar::Float(float) => match float.to_string() {
            decimal if decimal.contains('.') => decimal,
            decimal => decimal.replace('e', ".0e"),
        },
        Scalar::Complex(parts) => format!("({}, {})", literal(&parts.re), literal(&parts.im)),
        _ => value.to_string(),
    }
}
