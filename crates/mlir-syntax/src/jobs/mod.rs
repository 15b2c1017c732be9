//! The last layer: what users ask for. A job that needs other crates stands behind a feature.

pub mod assist;
pub(crate) mod diagnostics;
#[cfg(feature = "diff")]
pub mod diff;
pub mod elide;
pub mod format;
#[cfg(feature = "highlight")]
pub mod highlight;
#[cfg(feature = "lit")]
pub mod lit;
#[cfg(feature = "diff")]
pub mod log;

pub use diagnostics::{Diagnostic, DiagnosticKind, Severity};
