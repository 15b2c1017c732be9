//! A place that names a FileCheck variable.

use crate::Span;

/// The name of a variable, with any `$`, where it is defined or used.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Occurrence {
    pub(super) span: Span,
    pub(super) is_definition: bool,
    pub(super) is_numeric: bool,
}
