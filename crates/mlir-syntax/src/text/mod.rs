//! The first layer: bytes and lines, without a tree.

pub(crate) mod position;
pub mod source;
