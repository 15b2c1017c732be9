//! MLIR in any dialect, without LLVM: a typed syntax tree, resolved names and exact attribute values.
//!
//! # A tour
//!
//! Parsing always gives a [`Document`]. What is wrong with the text is in its diagnostics.
//!
//! ```
//! use mlir_syntax::{Dimension, Document, half::bf16};
//!
//! let mut document = Document::parse(r#"
//! !matrix = tensor<2x?xf32>
//! acme.kernel @scale(%input: !matrix) {
//!   %w = acme.weights {data = dense<[1.5, -2.0]> : tensor<2xbf16>}
//!   %out = acme.mul %input, %w, order = [1, 0] : !matrix
//!   acme.done %out
//! }"#);
//! assert!(document.diagnostics().is_empty());
//!
//! // Operations, of a dialect that nothing here knows.
//! let mul = document.walk().find(|op| op.name() == "acme.mul").unwrap();
//! assert_eq!(mul.dialect().as_deref(), Some("acme"));
//! assert_eq!(mul.parent().unwrap().symbol().unwrap().bare(), "scale");
//!
//! // Names lead to their definitions, and back.
//! let w = mul.operands().nth(1).unwrap().definition().unwrap();
//! assert_eq!(document.position(w.span().start).line, 4);
//! assert_eq!(w.uses().count(), 1);
//!
//! // Types, with aliases followed.
//! let matrix = mul.types().last().unwrap();
//! assert_eq!(matrix.shape().unwrap(), [Dimension::Fixed(2), Dimension::Dynamic]);
//! assert_eq!(matrix.element_type().unwrap().text(), "f32");
//!
//! // Attribute values are decoded on demand, and only as the type that they have.
//! let data = w.operation().unwrap().attribute("data").unwrap().elements()?;
//! assert_eq!(data.values::<bf16>()?.map(f32::from).collect::<Vec<_>>(), [1.5, -2.0]);
//! assert!(data.values::<f32>().is_err());
//! assert_eq!(mul.attribute("order").unwrap().items().unwrap().count(), 2);
//! assert!(mul.attribute("bias").is_none());
//!
//! // An edit reparses only what it touches.
//! let span = w.span();
//! document.edit(span, "%weights")?;
//! assert_eq!(document.diagnostics()[0].message(), "`%w` is not defined");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Features
//!
//! - `diff`: the modules `diff`, which compares two texts as IR, and `log`, which reads a pass log.
//! - `lit`: the module of that name, which reads the RUN and CHECK lines of a test.
//! - `highlight`: the module of that name, which colours text for a terminal or a web page.
//! - `tc`: the module of that name, for Linalg's Tensor Comprehension files.

mod jobs;
mod meaning;
#[cfg(feature = "tc")]
pub mod tc;
mod text;
mod tree;
mod words;

#[cfg(feature = "highlight")]
pub use jobs::highlight;
#[cfg(feature = "lit")]
pub use jobs::lit;
pub use jobs::{Diagnostic, DiagnosticKind, Severity, assist, elide, format};
#[cfg(feature = "diff")]
pub use jobs::{diff, log};
pub use meaning::names::{Completions, Name, NameKind, RenameError, Symbol, SymbolKind};
pub use meaning::values::{
    Element, ElementType, Elements, Float, FloatElement, FloatFormat, Integer, NumberType, Scalar, Signedness,
    ValueError, ValueErrorKind,
};
pub use text::position::{ColumnUnit, Lines, Position};
pub use text::source;
pub use tree::ast::{Attribute, AttributeKind, Block, Dimension, Operation, Region, Type, TypeKind};
pub use tree::document::{Document, EditError};
pub use tree::pieces::{Piece, PieceReader, Pieces};
pub use {half, num_complex, tree_sitter};

/// A range of bytes in a document's text.
pub type Span = std::ops::Range<usize>;

#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
struct Manual;
