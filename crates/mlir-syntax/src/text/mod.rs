//! The first layer: bytes and lines, without a tree.

pub(crate) mod lines;
pub(crate) mod lit;
pub(crate) mod lookalike;
pub(crate) mod memory;
pub(crate) mod position;
pub(crate) mod quote;
pub mod source;
pub(crate) mod split;
pub(crate) mod statements;
pub(crate) mod tokens;
