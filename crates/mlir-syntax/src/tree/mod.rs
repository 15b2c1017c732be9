//! The second layer: a parsed text, and typed views of its nodes.

pub(crate) mod ast;
pub(crate) mod body;
pub(crate) mod document;
mod pieces;
pub(crate) mod syntax;
pub(crate) mod table;

pub use ast::*;
pub use document::{Document, EditError};
pub use pieces::{Piece, PieceReader, Pieces};
