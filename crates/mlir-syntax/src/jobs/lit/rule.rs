//! The rules that a lit test is held to.

use crate::{Diagnostic, DiagnosticKind, Severity, Span};

/// The name of every rule: first those for the MLIR itself, and then those for a lit test.
pub const RULES: &[&str] = &[
    "syntax",
    "undefined",
    "redefined",
    "constant",
    Rule::MisspeltDirective.name(),
    Rule::UnusedDirective.name(),
    Rule::InvalidDirective.name(),
    Rule::UndefinedVariable.name(),
    Rule::RecapturedVariable.name(),
    Rule::UnusedPrefix.name(),
    Rule::MissingCall.name(),
    Rule::InvalidCall.name(),
    Rule::IgnoredRunLine.name(),
    Rule::BrokenRunLine.name(),
];

/// docs/lit-tests.md has an example of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rule {
    MisspeltDirective,
    UnusedDirective,
    InvalidDirective,
    UndefinedVariable,
    RecapturedVariable,
    UnusedPrefix,
    MissingCall,
    InvalidCall,
    IgnoredRunLine,
    BrokenRunLine,
}

impl Rule {
    const fn name(self) -> &'static str {
        match self {
            Self::MisspeltDirective => "misspelt-directive",
            Self::UnusedDirective => "unused-directive",
            Self::InvalidDirective => "invalid-directive",
            Self::UndefinedVariable => "undefined-variable",
            Self::RecapturedVariable => "recaptured-variable",
            Self::UnusedPrefix => "unused-prefix",
            Self::MissingCall => "missing-call",
            Self::InvalidCall => "invalid-call",
            Self::IgnoredRunLine => "ignored-run-line",
            Self::BrokenRunLine => "broken-run-line",
        }
    }

    pub(super) fn made(self, finding: &Diagnostic) -> bool {
        finding.rule() == self.name()
    }

    pub(super) fn finding(self, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::new(DiagnosticKind::FileCheck, span, message).with_rule(self.name(), Severity::Warning)
    }

    /// A finding that ends by offering what was meant.
    pub(super) fn misspelling(self, span: Span, message: &str, meant: &str, is_certain: bool) -> Diagnostic {
        let found = self.finding(span.clone(), format!("{message}; did you mean `{meant}`?"));
        let edits = [(span, meant.into())];
        if is_certain { found.with_fix(edits) } else { found.with_suggestion(edits) }
    }
}
