//! What is reported of one fault.

use std::fmt;

use crate::Span;

/// A fault in a document.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    kind: DiagnosticKind,
    rule: &'static str,
    severity: Severity,
    span: Span,
    message: Box<str>,
    related: Option<Span>,
    pub(super) expected: bool,
    edits: Box<[(Span, String)]>,
    is_fix_certain: bool,
}

/// The class of a [`Diagnostic`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DiagnosticKind {
    /// The text is not MLIR, or a generic operation does not fit its own type.
    Syntax,
    /// A value, block, alias or affine variable has no definition in scope.
    Undefined,
    /// A value, block, alias, affine variable or key is defined twice.
    Redefined,
    /// A constant does not fit its type or shape.
    Constant,
    /// FileCheck ignores or refuses a line of a lit test. Only the module `lit` finds these.
    FileCheck,
}

impl DiagnosticKind {
    fn name(self) -> &'static str {
        match self {
            Self::Syntax => "syntax",
            Self::Undefined => "undefined",
            Self::Redefined => "redefined",
            Self::Constant => "constant",
            Self::FileCheck => "filecheck",
        }
    }
}

/// `syntax`, `undefined`, `redefined`, `constant` or `filecheck`.
impl fmt::Display for DiagnosticKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// How bad a [`Diagnostic`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// A tool refuses the text.
    Error,
    /// The text is accepted, but does not do what it seems to.
    Warning,
}

/// `error` or `warning`.
impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Error => "error",
            Self::Warning => "warning",
        })
    }
}

impl Diagnostic {
    /// Its class.
    pub fn kind(&self) -> DiagnosticKind {
        self.kind
    }

    /// The name of the rule that found it. A fault in the MLIR itself has the name of its [`kind`](Self::kind).
    pub fn rule(&self) -> &'static str {
        self.rule
    }

    /// How bad it is.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// Whether its severity is [`Severity::Warning`].
    pub fn is_warning(&self) -> bool {
        self.severity == Severity::Warning
    }

    /// The text at fault. It is empty where something is missing.
    pub fn span(&self) -> Span {
        self.span.clone()
    }

    /// The cause, in words. It may quote the document.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// For a name that is defined twice, the first definition.
    pub fn related(&self) -> Option<Span> {
        self.related.clone()
    }

    /// Whether it lies in a piece of a test that is marked `expected-error`.
    pub fn is_expected(&self) -> bool {
        self.expected
    }

    /// The edits that would mend it, for [`Document::edit_all`](crate::Document::edit_all). Most faults have none.
    pub fn edits(&self) -> &[(Span, String)] {
        &self.edits
    }

    /// Whether it has [`edits`](Self::edits) that are safe to make without asking.
    pub fn is_fix_certain(&self) -> bool {
        self.is_fix_certain
    }

    /// The text that should replace [`span`](Self::span), if that is all that its [`edits`](Self::edits) do.
    pub fn fix(&self) -> Option<&str> {
        match &*self.edits {
            [(span, text)] if *span == self.span => Some(text),
            _ => None,
        }
    }
}

/// For the rules, here and in this project's other crates.
#[doc(hidden)]
impl Diagnostic {
    /// An error, under the rule that is named after its kind.
    pub fn new(kind: DiagnosticKind, span: Span, message: impl Into<String>) -> Self {
        let (rule, severity, message) = (kind.name(), Severity::Error, message.into().into());
        let (related, expected, edits, is_fix_certain) = Default::default();
        Self { kind, rule, severity, span, message, related, expected, edits, is_fix_certain }
    }

    #[must_use]
    pub fn with_rule(self, rule: &'static str, severity: Severity) -> Self {
        Self { rule, severity, ..self }
    }

    #[must_use]
    pub fn with_related(self, related: Span) -> Self {
        Self { related: Some(related), ..self }
    }

    /// With edits that are certain.
    #[must_use]
    pub fn with_fix(self, edits: impl IntoIterator<Item = (Span, String)>) -> Self {
        let suggested = self.with_suggestion(edits);
        Self { is_fix_certain: !suggested.edits.is_empty(), ..suggested }
    }

    /// With edits that the user should look at first.
    #[must_use]
    pub fn with_suggestion(self, edits: impl IntoIterator<Item = (Span, String)>) -> Self {
        Self { edits: edits.into_iter().collect(), is_fix_certain: false, ..self }
    }

    /// The same finding in a text that has `by` more bytes before it.
    #[must_use]
    pub fn shifted(self, by: usize) -> Self {
        let shift = |span: Span| span.start + by..span.end + by;
        let edits = self.edits.into_iter().map(|(span, text)| (shift(span), text)).collect();
        Self { span: shift(self.span), related: self.related.map(shift), edits, ..self }
    }
}

#[test]
fn a_fix_is_any_edit_and_moves_with_its_finding() {
    let found = Diagnostic::new(DiagnosticKind::FileCheck, 2..4, "").with_rule("typo", Severity::Warning);
    let plain = found.clone().with_suggestion([(2..4, "ab".into())]).shifted(10);
    assert_eq!((plain.rule(), plain.is_warning()), ("typo", true));
    assert_eq!((plain.fix(), plain.is_fix_certain()), (Some("ab"), false));
    let elsewhere = found.with_fix([(0..0, "\\".into())]).shifted(10);
    assert_eq!((elsewhere.fix(), elsewhere.is_fix_certain()), (None, true));
    assert_eq!(elsewhere.edits(), [(10..10, "\\".into())]);
}
