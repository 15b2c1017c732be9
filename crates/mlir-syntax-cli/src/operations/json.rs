//! An operation as one line of JSON.

use std::borrow::Cow;

use mlir_syntax::{Attribute, AttributeKind, Name, Operation, Piece, Scalar};

use super::lines::{Lines, is_printable, push_number, results};
use crate::constants::json_value;
use crate::report;

/// A longer constant is cut short: `constants` gives its values.
const LONGEST_CONSTANT: usize = 1 << 10;

/// How much text aliases may add to one attribute. Each alias can double the one before, so past this they stay names.
const MOST_BYTES_OF_ALIASES: usize = 4 << 10;

/// What nests deeper is given as text.
const MOST_LEVELS: usize = 32;

pub struct Writer<'a> {
    pub piece: &'a Piece,
    pub lines: &'a mut Lines,
}

impl Writer<'_> {
    pub fn operation(&mut self, operation: Operation, depth: usize) {
        self.identity(operation);
        self.lines.push(r#","depth":"#);
        push_number(&mut self.lines.text, depth);
        self.list(r#","results":["#, results(operation), |this, (name, number)| this.value(name, number));
        self.list(r#","operands":["#, operation.operands(), |this, name| {
            this.value(name, name.result_number().map(|number| number as usize));
        });
        self.list(r#","result_types":["#, operation.result_types(), |this, ty| match ty {
            Some(ty) => this.string(&ty.text()),
            None => this.lines.push("null"),
        });
        self.lines.push(r#","attributes":"#);
        self.dictionary(operation.attributes(), |this, value| this.attribute(value, 0, &mut { MOST_BYTES_OF_ALIASES }));
        self.list(r#","literals":["#, operation.unnamed_attributes(), |this, value| {
            this.attribute(value, 0, &mut { MOST_BYTES_OF_ALIASES });
        });
        self.lines.push(r#","parent":"#);
        self.reference(operation.parent(), "}");
        self.list(r#","definitions":["#, operation.operands(), |this, name| {
            let end = if name.is_argument() { r#","argument":true}"# } else { r#","argument":false}"# };
            this.reference(name.definition().and_then(Name::operation), end);
        });
        self.lines.push("}\n");
    }

    /// The keys by which one line refers to another.
    fn identity(&mut self, operation: Operation) {
        self.lines.push_place(self.piece, operation);
        self.lines.push(r#","name":"#);
        self.string(&operation.name());
    }

    fn reference(&mut self, operation: Option<Operation>, end: &str) {
        let Some(operation) = operation else { return self.lines.push("null") };
        self.lines.push("{");
        self.identity(operation);
        self.lines.push(end);
    }

    fn value(&mut self, name: Name, number: Option<usize>) {
        self.lines.push("\"");
        self.lines.push_value(self.piece, name, number);
        self.lines.push("\"");
    }

    /// As JSON's own value where there is one, and otherwise as it is written.
    fn attribute(&mut self, written: Attribute, depth: usize, spare: &mut usize) {
        let value = written.resolve();
        let (kind, len) = (value.kind(), value.span().len());
        if value.span() != written.span() {
            let Some(left) = spare.checked_sub(len) else { return self.string(&written.text()) };
            *spare = left;
        }
        let is_short = len <= LONGEST_CONSTANT;
        match kind {
            _ if depth > MOST_LEVELS => self.string(&value.text()),
            AttributeKind::Unit => self.lines.push("true"),
            AttributeKind::Boolean | AttributeKind::Integer | AttributeKind::Float | AttributeKind::String => {
                match value.value() {
                    Ok(scalar) => self.scalar(&scalar),
                    Err(_) => self.string(&value.text()),
                }
            }
            AttributeKind::Array => {
                self.list("[", value.items().into_iter().flatten(), |this, item| {
                    this.attribute(item, depth + 1, spare)
                });
            }
            AttributeKind::Dictionary => {
                self.dictionary(value.entries().into_iter().flatten(), |this, entry| {
                    this.attribute(entry, depth + 1, spare)
                });
            }
            AttributeKind::DenseArray => match value.elements() {
                Ok(elements) => {
                    self.list("[", elements.values().into_iter().flatten(), |this, item| this.scalar(&item))
                }
                Err(_) => self.string(&value.text()),
            },
            AttributeKind::DenseElements | AttributeKind::SparseElements if !is_short => {
                let keyword = if kind == AttributeKind::DenseElements { "dense" } else { "sparse" };
                let ty = value.ty().map(|ty| format!(" : {}", ty.text())).unwrap_or_default();
                self.string(&format!("{keyword}<...>{ty}"));
            }
            _ => self.string(&value.text()),
        }
    }

    fn scalar(&mut self, scalar: &Scalar) {
        json_value(&mut self.lines.text, scalar).expect("a vector takes any bytes");
    }

    /// Of a key that a custom form repeats, the first value counts, as for `Operation::attribute`.
    fn dictionary<'d>(
        &mut self,
        entries: impl Iterator<Item = (Cow<'d, str>, Attribute<'d>)>,
        mut write: impl FnMut(&mut Self, Attribute<'d>),
    ) {
        let mut seen = std::collections::BTreeSet::new();
        self.lines.push("{");
        for (at, (key, value)) in entries.filter(|(key, _)| seen.insert(key.clone())).enumerate() {
            self.lines.push(if at == 0 { "" } else { "," });
            self.string(&key);
            self.lines.push(":");
            write(self, value);
        }
        self.lines.push("}");
    }

    fn list<T>(&mut self, start: &str, items: impl Iterator<Item = T>, mut write: impl FnMut(&mut Self, T)) {
        self.lines.push(start);
        for (at, item) in items.enumerate() {
            self.lines.push(if at == 0 { "" } else { "," });
            write(self, item);
        }
        self.lines.push("]");
    }

    fn string(&mut self, text: &str) {
        if is_printable(text) && memchr::memchr2(b'"', b'\\', text.as_bytes()).is_none() {
            ["\"", text, "\""].into_iter().for_each(|part| self.lines.push(part));
        } else {
            self.lines.push(&report::json(&text.into()));
        }
    }
}
