//! The second layer: a parsed text, and typed views of its nodes.
//!
//! A view can follow an alias and decode a constant, and a document keeps what was worked out about it.
//! For those two things alone, this layer calls into `meaning`.

pub(crate) mod apart;
pub(crate) mod ast;
pub(crate) mod body;
pub(crate) mod document;
pub(crate) mod locations;
pub(crate) mod pieces;
pub(crate) mod syntax;
pub(crate) mod table;
