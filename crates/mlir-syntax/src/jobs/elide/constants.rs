//! What stands in place of a large constant.

use tree_sitter::Node;

use super::{Blobs, Elider};
use crate::meaning::values::Blob;
use crate::text::tokens::hex_digits;
use crate::text::tokens::{gap_len, string_len};
use crate::tree::syntax::{Kind, children, descendants, kind};
use crate::{Attribute, Document, Element, ElementType, Scalar, Span};

const ELIDED: &[u8] = b"dense_resource<__elided__>";

pub(super) fn edit(elider: Elider, constant: Attribute, blobs: &Blobs) -> Option<(Span, Vec<u8>)> {
    let (node, document) = (constant.own_node(), constant.document);
    let element = || constant.ty()?.element_type()?.as_element();
    let first = match kind(node) {
        _ if node.has_error() => return None,
        Kind::DenseResource => {
            let blob = blobs.get(document.bytes(node.child_by_field_name("name")?))?;
            let digits = hex_digits(blob).and_then(|digits| digits.get(2 * Blob::ALIGNMENT_LEN..));
            digits.filter(|_| elider.splat).and_then(|digits| first_of_hex(digits, element()?))
        }
        Kind::DenseElements => {
            let value =
                node.child_by_field_name("value").filter(|value| value.byte_range().len() > elider.larger_than)?;
            let literal = document.bytes(value);
            match hex_digits(literal) {
                _ if kind(value) == Kind::Array => return with_type_first(elider, constant, value),
                _ if is_uniform(document, value) => return Some((value.byte_range(), first_of_list(literal)?.into())),
                Some(digits) if element().and_then(ElementType::byte_size) == Some(digits.len() / 2) => return None,
                Some(digits) => element().and_then(|element| first_of_hex(digits, element)),
                None if literal.starts_with(b"[") => Some(first_of_list(literal)?.to_vec()),
                None => return None,
            }
        }
        _ => return None,
    };
    let end = children(node).find(|child| child.kind() == ">")?.end_byte();
    let splat = first.filter(|_| elider.splat).map(|first| [b"dense<", &first[..], b">"].concat());
    Some((node.start_byte()..end, splat.unwrap_or_else(|| ELIDED.into())))
}

/// `dense<tensor<2xi32> : [9 : i32, 8 : i32]>`, as releases after LLVM 22 write it.
fn with_type_first(elider: Elider, constant: Attribute, list: Node) -> Option<(Span, Vec<u8>)> {
    let document = constant.document;
    if !elider.splat {
        return Some((constant.span(), [ELIDED, b" : ", document.bytes(constant.ty()?.own_node())].concat()));
    }
    // A list below the last dimension is one element, as a complex number is.
    let rank = constant.ty()?.shape()?.len();
    let first = (0..rank).try_fold(list, |list, _| children(list).find(Node::is_named))?;
    Some((list.byte_range(), document.bytes(first).into()))
}

/// LLVM reads a list of equal elements as a splat, which it never elides, and some operations take
/// nothing else. Only a list of up to 1 KiB has nodes to compare.
fn is_uniform(document: &Document, list: Node) -> bool {
    let is_list = |node: Node| kind(node) == Kind::ElementList;
    // A sign that stands apart from its number counts as an element that differs.
    let is_element = |&node: &Node| (node.is_named() || node.kind() == "-") && !node.is_extra() && !is_list(node);
    let elements = descendants(list, is_list).filter(is_element);
    let mut texts = elements.map(|element| document.bytes(element));
    is_list(list) && texts.next().is_some_and(|first| texts.all(|text| text == first))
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
