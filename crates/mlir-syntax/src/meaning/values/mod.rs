//! Attribute values, decoded to the bits that LLVM's parser gives them.

mod blob;
mod decode;
mod element;
mod elements;
mod float;
mod literal;
mod named;
mod number;
mod scalar;

use std::{error, fmt};

pub(crate) use blob::Blob;
pub(crate) use decode::{elements, scalar};
pub use element::{Element, ElementType, FloatElement, NumberType, Signedness};
pub use elements::Elements;
pub use float::FloatFormat;
pub use scalar::{Float, Integer, Scalar};

use crate::Span;

/// Why an attribute gave no value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ValueError {
    kind: ValueErrorKind,
    span: Span,
    message: String,
}

/// Whose fault a [`ValueError`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ValueErrorKind {
    /// The text's: the constant is malformed, or does not fit its type or shape.
    Invalid,
    /// The caller's: the value is not of the kind, the width or the extent asked for.
    Mismatch,
    /// Nobody's: the blob or the type is not in the document, or is beyond this crate's limits.
    Unavailable,
}

impl ValueError {
    fn invalid(span: Span, message: impl Into<String>) -> Self {
        Self { kind: ValueErrorKind::Invalid, span, message: message.into() }
    }

    fn mismatch(span: Span, message: impl Into<String>) -> Self {
        Self { kind: ValueErrorKind::Mismatch, span, message: message.into() }
    }

    fn unavailable(span: Span, message: impl Into<String>) -> Self {
        Self { kind: ValueErrorKind::Unavailable, span, message: message.into() }
    }

    /// Whose fault it is.
    pub fn kind(&self) -> ValueErrorKind {
        self.kind
    }

    /// The text at fault: an element where there is one, else the attribute.
    pub fn span(&self) -> Span {
        self.span.clone()
    }
}

impl fmt::Display for ValueError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl error::Error for ValueError {}
