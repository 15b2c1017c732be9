//! The third layer: what names refer to, which types values have, and what constants hold.

pub(crate) mod names;
pub(crate) mod types;
pub(crate) mod values;

pub use names::{Completions, Name, NameKind, RenameError, Symbol, SymbolKind};
pub use values::{
    Element, ElementType, Elements, Float, FloatElement, FloatFormat, Integer, NumberType, Scalar, Signedness,
    ValueError, ValueErrorKind,
};
