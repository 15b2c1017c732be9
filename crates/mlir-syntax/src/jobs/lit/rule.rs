//! Builds findings.

use crate::{Diagnostic, DiagnosticKind, Severity, Span};

pub(super) fn finding(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(DiagnosticKind::FileCheck, span, message).with_rule("filecheck", Severity::Warning)
}

/// A finding that ends by offering what was probably meant.
pub(super) fn finding_with_fix(span: Span, message: &str, fix: &str) -> Diagnostic {
    finding(span.clone(), format!("{message}; did you mean `{fix}`?")).with_suggestion([(span, fix.into())])
}
