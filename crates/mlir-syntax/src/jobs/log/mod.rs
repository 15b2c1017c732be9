//! Reads a pass log.

mod header;

pub use header::{Header, When};
