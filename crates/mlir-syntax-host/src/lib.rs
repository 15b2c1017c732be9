//! What the `mlir-syntax` command and its language server need from the machine. Nothing here knows MLIR.
//!
//! This crate serves those two alone, and any release may change it.

pub mod files;
pub mod process;
pub mod settings;
mod signals;
pub mod temporary;
pub mod unpack;
pub mod write;
