//! What is wrong with a document in every dialect.

pub(crate) mod syntax;

use std::fmt;

use tree_sitter::Node;

use crate::names::Fault;
use crate::source::{MAX_LEN, ReadError};
use crate::syntax::{Kind, children, descendants, excerpt, kind};
use crate::{Attribute, Document, Scalar, Span, Type, TypeKind, ValueErrorKind};

/// A fault in a document.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    kind: DiagnosticKind,
    span: Span,
    message: String,
    related: Option<Span>,
    expected: bool,
    pub(crate) fix: Option<Box<str>>,
}

/// The class of a [`Diagnostic`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum DiagnosticKind {
    /// The text is not MLIR.
    Syntax,
    /// A value, block or alias has no definition in scope.
    Undefined,
    /// A value, block or alias is defined twice.
    Redefined,
    /// A constant does not fit its type or shape.
    Constant,
    /// FileCheck ignores or refuses a line of a lit test. Only the module `lit` finds these.
    FileCheck,
}

/// `syntax`, `undefined`, `redefined`, `constant` or `filecheck`.
impl fmt::Display for DiagnosticKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Syntax => "syntax",
            Self::Undefined => "undefined",
            Self::Redefined => "redefined",
            Self::Constant => "constant",
            Self::FileCheck => "filecheck",
        })
    }
}

impl Diagnostic {
    pub(crate) fn new(kind: DiagnosticKind, span: Span, message: impl Into<String>) -> Self {
        Self { kind, span, message: message.into(), related: None, expected: false, fix: None }
    }

    /// Its class.
    pub fn kind(&self) -> DiagnosticKind {
        self.kind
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

    /// The text that should replace [`span`](Self::span), where that is plain.
    pub fn fix(&self) -> Option<&str> {
        self.fix.as_deref()
    }

    fn shifted(self, by: usize) -> Self {
        let shift = |span: Span| span.start + by..span.end + by;
        Self { span: shift(self.span), related: self.related.map(shift), ..self }
    }
}

impl Document {
    /// The faults that are certain in every dialect, in source order: syntax errors, undefined and
    /// redefined values, blocks and aliases, and constants that do not fit their type or shape.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        if self.text().len() > MAX_LEN {
            return vec![Diagnostic::new(DiagnosticKind::Syntax, 0..0, format!("the text {}", ReadError::TooLarge))];
        }
        let (markers, nested) = self.markers();
        let starts = [0].into_iter().chain(markers.iter().map(|marker| marker.end));
        let ends = markers.iter().map(|marker| marker.start).chain([self.text().len()]);
        let pieces: Vec<Span> = starts.zip(ends).map(|(start, end)| start..end).collect();
        // A piece that leaves a bracket open has swallowed those after it.
        let mut found = if nested && self.root().has_error() {
            let alone = |piece: &Span| {
                let (start, faults) = (piece.start, Self::parse(&self.text()[piece.clone()]).faults());
                faults.into_iter().map(move |fault| fault.shifted(start))
            };
            pieces.iter().flat_map(alone).collect()
        } else {
            self.faults()
        };
        found.sort_by_key(|diagnostic| diagnostic.span.start);
        let mut rest = &mut found[..];
        for piece in pieces {
            let count = rest.partition_point(|diagnostic| diagnostic.span.start <= piece.end);
            let own;
            (own, rest) = rest.split_at_mut(count);
            if !own.is_empty() && expects_error(&self.text()[piece]) {
                own.iter_mut().for_each(|diagnostic| diagnostic.expected = true);
            }
        }
        found
    }

    /// The split markers and dump headers, and whether any lies within a statement.
    fn markers(&self) -> (Vec<Span>, bool) {
        let is_marker = |&node: &_| matches!(kind(node), Kind::SplitMarker | Kind::DumpHeader);
        let broken = self.root().has_error();
        let markers: Vec<Span> =
            descendants(self.root(), |_| broken).filter(is_marker).map(|node| node.byte_range()).collect();
        let nested = markers.len() > descendants(self.root(), |_| false).filter(is_marker).count();
        (markers, nested)
    }

    fn faults(&self) -> Vec<Diagnostic> {
        let mut found = syntax::errors(self.root(), self.text());
        found.extend(self.name_faults().map(|(name, fault)| {
            let written = excerpt(&self.text()[name.span()]);
            let (kind, message, related) = match fault {
                Fault::Undefined => (DiagnosticKind::Undefined, format!("`{written}` is not defined"), None),
                Fault::Redefined(first) => {
                    (DiagnosticKind::Redefined, format!("`{written}` is already defined"), Some(first.span()))
                }
                Fault::NoSuchResult(count) => {
                    let number = name.result_number().unwrap_or(0);
                    let results = if count == 1 { "result" } else { "results" };
                    let message = format!("`{written}#{number}` is not defined: `{written}` has {count} {results}");
                    (DiagnosticKind::Undefined, message, None)
                }
            };
            Diagnostic { related, ..Diagnostic::new(kind, name.span(), message) }
        }));
        found.extend(self.constant_faults());
        found
    }

    /// LLVM does not check a resource against its type, and a dialect may read a number in a
    /// custom body as it likes, so neither is looked at, unless the number is all of a `constant`.
    fn constant_faults(&self) -> impl Iterator<Item = Diagnostic> {
        let may_hold_constants =
            |node| !matches!(kind(node), Kind::DialectBody | Kind::ElementList | Kind::DirectiveComment);
        descendants(self.root(), may_hold_constants).filter_map(|node| {
            let error = match kind(node) {
                Kind::IntegerAttribute | Kind::FloatAttribute => Attribute::cast(self, node)?.value::<Scalar>().err(),
                Kind::DenseElements | Kind::Sparse | Kind::DenseArray => {
                    let typed = Attribute::cast(self, node).filter(|own| own.ty().is_some());
                    typed.or_else(|| self.constant_at(node.start_byte()))?.elements().err()
                }
                Kind::Operation => self.lone_number(node)?.value::<Scalar>().err(),
                _ => None,
            };
            let error = error.filter(|error| error.kind() == ValueErrorKind::Invalid && !node.has_error())?;
            // The fault may lie in the definition of a type alias.
            let span = Some(error.span()).filter(|span| span.start >= node.start_byte()).unwrap_or(node.byte_range());
            Some(Diagnostic::new(DiagnosticKind::Constant, span, error.to_string()))
        })
    }

    /// The number of `x.constant 1 : i8`, with its type.
    fn lone_number<'d>(&'d self, operation: Node<'d>) -> Option<Attribute<'d>> {
        let name = self.bytes(operation.child_by_field_name("name")?);
        let body = operation.child_by_field_name("body").filter(|_| name.ends_with(b".constant"))?;
        let [number, colon, ty] = children(body).take(4).collect::<Vec<_>>()[..] else { return None };
        let is_number = matches!(kind(number), Kind::Integer | Kind::Float) && colon.kind() == ":";
        let ty = Type::cast(self, ty).filter(|ty| is_number && matches!(ty.kind(), TypeKind::Number(_)))?;
        Some(Attribute::cast(self, number)?.with_outer_type(Some(ty)))
    }
}

/// LLVM finds the mark anywhere in a line, so long as a message follows it.
fn expects_error(piece: &[u8]) -> bool {
    memchr::memmem::find_iter(piece, b"expected-error").any(|at| {
        let before = piece[..at].trim_ascii_end();
        let after = &piece[at + "expected-error".len()..];
        before.ends_with(b"//")
            || matches!(after.strip_prefix(b"-re").unwrap_or(after).trim_ascii_start(), [b'@' | b'{', ..])
    })
}
