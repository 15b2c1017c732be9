//! Builds findings.

use crate::{Diagnostic, DiagnosticKind, Span};

pub(super) fn finding(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(DiagnosticKind::FileCheck, span, message)
}

/// A finding that ends by offering what was probably meant.
pub(super) fn finding_with_fix(span: Span, message: &str, fix: &str) -> Diagnostic {
    let mut found = finding(span, format!("{message}; did you mean `{fix}`?"));
    found.fix = Some(fix.into());
    found
}
