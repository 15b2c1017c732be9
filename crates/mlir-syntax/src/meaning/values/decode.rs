//! From an attribute's nodes to its value.

use std::sync::Arc;

use tree_sitter::Node;

use super::elements::{Data, Layout, SharedData, count, flatten};
use super::literal::{Reader, hex};
use super::number::MAX_WIDTH;
use super::{Elements, ValueError};
use crate::text::quote::excerpt;
use crate::tree::syntax::{Kind, children, descendants, kind};
use crate::{Attribute, AttributeKind, Dimension, Element, ElementType, FloatFormat, NumberType, Signedness};
use crate::{Span, Type, TypeKind};

const I64: NumberType = NumberType::Integer { width: 64, signedness: Signedness::Signless };

pub(crate) fn scalar<T: Element>(attribute: Attribute) -> Result<T, ValueError> {
    let (node, span) = (attribute.own_node(), attribute.span());
    let default = match attribute.kind() {
        AttributeKind::Boolean => ElementType::Number(NumberType::BOOLEAN),
        AttributeKind::Integer => ElementType::Number(I64),
        AttributeKind::Float => ElementType::Number(NumberType::Float(FloatFormat::F64)),
        AttributeKind::String => ElementType::String,
        _ => return Err(not_a(attribute, "number, a boolean or a string")),
    };
    whole(attribute)?;
    let ty = match attribute.ty().filter(|_| default != ElementType::String) {
        Some(ty) => number_type(ty)?,
        None => default,
    };
    let end = node.child_by_field_name("value").unwrap_or(node).end_byte();
    let mut reader = Reader::new(attribute.document.text(), span.start..end, ty);
    reader.read_nested()?;
    Elements { span, ty, shape: Vec::new(), layout: Layout::Splat, data: reader.data.share() }.get(0)
}

pub(crate) fn elements(attribute: Attribute) -> Result<Elements, ValueError> {
    let node = attribute.own_node();
    if !Attribute::is_constant(kind(node)) {
        return Err(not_a(attribute, "constant with elements"));
    }
    whole(attribute)?;
    let span = attribute.span();
    let written = attribute.ty().ok_or_else(|| ValueError::unavailable(span.clone(), "the constant has no type"))?;
    let text = attribute.document.text();
    let value = node.child_by_field_name("value");
    if kind(node) == Kind::DenseArray {
        return dense_array(text, span, number_type(written)?, value);
    }
    let (shape, ty) = static_shape(written)?;
    let constant = Constant { text, span, ty, shape };
    let is_type_first =
        |value: &Node| written.span().start > node.start_byte() && written.span().end < value.start_byte();
    let (layout, data) = if kind(node) == Kind::DenseResource {
        (Layout::Dense, constant.resource(attribute)?)
    } else {
        let stored = match value.filter(is_type_first) {
            _ if kind(node) == Kind::Sparse => constant.sparse(node.child_by_field_name("indices").zip(value)),
            Some(value) => constant.attributes(attribute, value),
            None => constant.dense(value),
        };
        // LLVM reads the elements of a dialect's type as strings, but the dialect's own parser may take numbers.
        let of_dialect = written.element_type().filter(|element| element.kind() == TypeKind::Dialect);
        let unknown = |ty: Type| ValueError::unavailable(ty.span(), "only its dialect knows the element type");
        stored.map(|(layout, data)| (layout, data.share())).map_err(|error| of_dialect.map_or(error, unknown))?
    };
    Ok(Elements { span: constant.span, ty, shape: constant.shape, layout, data })
}

fn not_a(attribute: Attribute, what: &str) -> ValueError {
    let text = excerpt(attribute.document.bytes(attribute.own_node()));
    match attribute.kind() {
        AttributeKind::Unknown => ValueError::unavailable(attribute.span(), format!("`{text}` is not defined")),
        _ => ValueError::mismatch(attribute.span(), format!("`{text}` is not a {what}")),
    }
}

fn whole(attribute: Attribute) -> Result<(), ValueError> {
    let broken = attribute.own_node().has_error();
    if broken { Err(ValueError::invalid(attribute.span(), "the attribute has a syntax error")) } else { Ok(()) }
}

fn element_type(ty: Type) -> Result<ElementType, ValueError> {
    let unavailable =
        |why: &str| ValueError::unavailable(ty.span(), format!("`{}` {why}", excerpt(ty.text().as_bytes())));
    match ty.as_element().ok_or_else(|| unavailable("is not a type that is known here"))? {
        ElementType::Number(number) | ElementType::Complex(number) if number.width() > MAX_WIDTH => {
            Err(unavailable(&format!("is wider than the {MAX_WIDTH} bits that can be decoded")))
        }
        element => Ok(element),
    }
}

fn number_type(ty: Type) -> Result<ElementType, ValueError> {
    match element_type(ty)? {
        number @ ElementType::Number(_) => Ok(number),
        // A dialect's type may be a float, by an interface.
        _ if ty.kind() == TypeKind::Dialect => {
            Err(ValueError::unavailable(ty.span(), "only its dialect knows this type"))
        }
        _ => Err(ValueError::invalid(ty.span(), "a number needs an integer, float or index type")),
    }
}

fn static_shape(ty: Type) -> Result<(Vec<u64>, ElementType), ValueError> {
    if matches!(ty.kind(), TypeKind::Dialect | TypeKind::Unknown) {
        let message = format!("the shape of `{}` is not known here", excerpt(ty.text().as_bytes()));
        return Err(ValueError::unavailable(ty.span(), message));
    }
    let size = |dimension| match dimension {
        Dimension::Fixed(size) | Dimension::Scalable(size) => Some(size),
        Dimension::Dynamic => None,
    };
    let shape = ty.shape().and_then(|shape| shape.into_iter().map(size).collect());
    let fault = || ValueError::invalid(ty.span(), "a constant needs a tensor, vector or memref type of static shape");
    let element = ty.element_type().ok_or_else(fault)?;
    Ok((shape.ok_or_else(fault)?, element_type(element)?))
}

fn dense_array(text: &[u8], span: Span, ty: ElementType, value: Option<Node>) -> Result<Elements, ValueError> {
    let (len, data) = match value {
        Some(value) => {
            let mut reader = Reader::new(text, value.byte_range(), ty);
            (reader.read_flat()?, reader.data)
        }
        None => (0, Data::new(ty)),
    };
    Ok(Elements { span, ty, shape: vec![len], layout: Layout::Dense, data: data.share() })
}

/// What a constant's type says of it.
struct Constant<'d> {
    text: &'d [u8],
    span: Span,
    ty: ElementType,
    shape: Vec<u64>,
}

type Stored = Result<(Layout, Data), ValueError>;

impl Constant<'_> {
    fn dense(&self, value: Option<Node>) -> Stored {
        match value {
            Some(value) => self.literal(value, &self.shape),
            None if count(&self.shape) == 0 => Ok((Layout::Dense, Data::new(self.ty))),
            None => Err(self.invalid(format!("the constant is empty, and its type has the shape {:?}", self.shape))),
        }
    }

    fn literal(&self, value: Node, shape: &[u64]) -> Stored {
        if let (Kind::String, Some(size)) = (kind(value), self.ty.byte_size()) {
            return self.blob(hex(self.text, value.byte_range())?, size, count(shape));
        }
        // In `dense<- 1>` the sign is a token of its own.
        let last = if value.kind() == "-" { value.next_named_sibling().unwrap_or(value) } else { value };
        let mut reader = Reader::new(self.text, value.start_byte()..last.end_byte(), self.ty);
        match reader.read_nested()? {
            found if found.is_empty() => Ok((Layout::Splat, reader.data)),
            found if found == shape => Ok((Layout::Dense, reader.data)),
            found => Err(self.invalid(format!("the elements have the shape {found:?}, and the type needs {shape:?}"))),
        }
    }

    fn blob(&self, mut bytes: Vec<u8>, size: usize, len: u64) -> Stored {
        let found = bytes.len() as u64;
        let one_bit = self.is_one_bit();
        // Up to LLVM 22 booleans are packed eight to a byte, and after it they take a byte each. Where
        // both would fit, they are read as packed.
        let layout = if one_bit && matches!(bytes[..], [0 | 0xFF]) {
            bytes[0] &= 1;
            Layout::Splat
        } else if one_bit && found == len.div_ceil(8) {
            bytes = (0..len as usize).map(|at| bytes[at / 8] >> (at % 8) & 1).collect();
            Layout::Dense
        } else if bytes.len() == size || Some(found) == len.checked_mul(size as u64) {
            if one_bit {
                bytes.iter_mut().for_each(|byte| *byte = (*byte != 0).into());
            }
            if bytes.len() == size { Layout::Splat } else { Layout::Dense }
        } else {
            return Err(self.wrong_size(found, if one_bit { len.div_ceil(8) } else { len.saturating_mul(size as u64) }));
        };
        Ok((layout, Data::with_bytes(self.ty, bytes)))
    }

    fn resource(&self, attribute: Attribute) -> Result<SharedData, ValueError> {
        let key = attribute.resource_key().unwrap_or_default();
        let unavailable = |message| ValueError::unavailable(self.span.clone(), message);
        let blob = attribute.document.index().resource(self.span.start, &key);
        let blob = blob.ok_or_else(|| unavailable(format!("the blob `{}` is not in the file", excerpt(&key))))?;
        let size = self.ty.byte_size().ok_or_else(|| unavailable("only its dialect knows the element type".into()))?;
        let mut bytes = blob.bytes(self.text)?;
        let needed = count(&self.shape).saturating_mul(size as u64);
        if bytes.len() as u64 != needed {
            return Err(self.wrong_size(bytes.len() as u64, needed));
        }
        if self.is_one_bit() && bytes.iter().any(|&byte| byte > 1) {
            bytes = Arc::new(bytes.iter().map(|&byte| (byte != 0).into()).collect());
        }
        Ok(Data::with_bytes(self.ty, bytes))
    }

    fn is_one_bit(&self) -> bool {
        matches!(self.ty, ElementType::Number(number) if number.width() == 1)
    }

    fn sparse(&self, parts: Option<(Node, Node)>) -> Stored {
        let Some((indices, values)) = parts else { return Ok((Layout::Sparse(Vec::new()), Data::new(self.ty))) };
        let rank = self.shape.len();
        let mut reader = Reader::new(self.text, indices.byte_range(), ElementType::Number(I64));
        let found = reader.read_nested()?;
        let len = match found[..] {
            [] => 1,
            [len] if rank == 1 => len,
            [len, inner] if inner == rank as u64 => len,
            _ => {
                return Err(
                    self.invalid(format!("the indices have the shape {found:?}, and the type's rank is {rank}"))
                );
            }
        };
        let (layout, data) = self.literal(values, &[len])?;
        let mut coordinates = reader.data.bytes.as_chunks().0.iter().map(|&bytes| i64::from_le_bytes(bytes)).cycle();
        let mut entries = Vec::new();
        for at in 0..len as usize {
            let written: Vec<i64> = coordinates.by_ref().take(rank).collect();
            let index: Vec<u64> = written.iter().map(|&coordinate| coordinate as u64).collect();
            if written.iter().zip(&self.shape).any(|(&at, &size)| at < 0 || at as u64 >= size) {
                return Err(self.invalid(format!("the index {written:?} is outside the shape {:?}", self.shape)));
            }
            let too_large = || ValueError::unavailable(self.span.clone(), "a flat index takes more than 64 bits");
            let flat = flatten(&self.shape, &index).ok_or_else(too_large)?;
            entries.push((flat, if matches!(layout, Layout::Splat) { 0 } else { at }));
        }
        // As in LLVM, the first of two values for one index counts.
        entries.sort_unstable();
        entries.dedup_by_key(|entry| entry.0);
        Ok((Layout::Sparse(entries), data))
    }

    /// `dense<tensor<2xi32> : [9 : i32, 8 : i32]>`. A complex number is an array of its two parts.
    fn attributes(&self, attribute: Attribute, value: Node) -> Stored {
        let (part, parts) = match self.ty {
            ElementType::Number(number) => (number, 1),
            ElementType::Complex(number) => (number, 2),
            _ => return Err(ValueError::unavailable(self.span.clone(), "only numbers are decoded in this spelling")),
        };
        let mut data = Data::new(self.ty);
        let mut len = 0;
        let is_array = |node| kind(node) == Kind::Array;
        let nodes = descendants(value, is_array).take(if is_array(value) { usize::MAX } else { 1 });
        for item in nodes.filter(|&node| !is_array(node) && Attribute::cast(attribute.document, node).is_some()) {
            let number = children(item).find(|&part| part.is_named()).unwrap_or(item);
            let mut reader = Reader::new(self.text, item.start_byte()..number.end_byte(), ElementType::Number(part));
            reader.read_nested()?;
            data.push(&reader.data.bytes);
            len += 1;
        }
        let is_one_element = if parts == 1 { !is_array(value) } else { !children(value).any(is_array) };
        match count(&self.shape) {
            _ if is_one_element && len == parts => Ok((Layout::Splat, data)),
            needed if needed.checked_mul(parts) == Some(len) => Ok((Layout::Dense, data)),
            needed => Err(self.invalid(format!("there are {} elements, and the type needs {needed}", len / parts))),
        }
    }

    fn wrong_size(&self, found: u64, needed: u64) -> ValueError {
        let (shape, ty) = (&self.shape, self.ty);
        self.invalid(format!("the blob's length in bytes is {found}, and the shape {shape:?} of {ty} needs {needed}"))
    }

    fn invalid(&self, message: String) -> ValueError {
        ValueError::invalid(self.span.clone(), message)
    }
}
