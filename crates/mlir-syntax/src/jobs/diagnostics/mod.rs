//! What is wrong with a document in every dialect.

mod finding;
mod rules;
pub(crate) mod syntax;

use crate::meaning::names::Fault;
use crate::source::{MAX_LEN, ReadError};
use crate::text::quote::excerpt;
use crate::{Document, Span};
pub use finding::{Diagnostic, DiagnosticKind, Severity};

impl Document {
    /// The faults that are certain in every dialect, in source order: syntax errors, undefined and
    /// redefined names, repeated keys, generic operations whose type has too few or too many operands
    /// or results, and constants that do not fit their type or shape.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        self.in_each_piece(Self::faults)
    }

    /// The first place where the text does not parse. Unlike [`diagnostics`](Self::diagnostics), this
    /// resolves no name and decodes no constant.
    pub fn syntax_error(&self) -> Option<Diagnostic> {
        self.in_each_piece(Self::syntax_errors).into_iter().next()
    }

    /// Whether [`diagnostics`](Self::diagnostics) is empty.
    pub fn is_clean(&self) -> bool {
        self.diagnostics().is_empty()
    }

    fn syntax_errors(&self) -> Vec<Diagnostic> {
        if self.has_syntax_error() { syntax::errors(self.root(), self.text()) } else { Vec::new() }
    }

    fn in_each_piece(&self, find: impl Fn(&Self) -> Vec<Diagnostic>) -> Vec<Diagnostic> {
        if self.text().len() > MAX_LEN {
            return vec![Diagnostic::new(DiagnosticKind::Syntax, 0..0, format!("the text {}", ReadError::TooLarge))];
        }
        let all = self.piece_spans();
        let count = all.len();
        let pieces: Vec<_> = all.into_iter().filter_map(|(piece, is_mlir)| is_mlir.then_some(piece)).collect();
        let mut found = if pieces.len() == count && self.keeps_apart(&pieces) {
            find(self)
        } else {
            let alone = |piece: &Span| {
                let (start, faults) = (piece.start, find(&Self::of_piece(self.text()[piece.clone()].into())));
                faults.into_iter().map(move |fault| fault.shifted(start))
            };
            pieces.iter().flat_map(alone).collect()
        };
        found.sort_by_key(|diagnostic| diagnostic.span().start);
        let mut rest = &mut found[..];
        for piece in pieces {
            let is_last = piece.end == self.text().len();
            let count = rest.partition_point(|diagnostic| diagnostic.span().start < piece.end || is_last);
            let own;
            (own, rest) = rest.split_at_mut(count);
            if !own.is_empty() && expects_error(&self.text()[piece]) {
                own.iter_mut().for_each(|diagnostic| diagnostic.expected = true);
            }
        }
        found
    }

    /// Whether the one tree shows each piece as it would be alone. An error, or a region that is
    /// open where its piece ends, reaches into the next.
    fn keeps_apart(&self, pieces: &[Span]) -> bool {
        let is_between_statements = |at| self.rows_at(at).all(|row| row.span().start == at || row.parent().is_none());
        pieces.len() == 1 || (!self.has_syntax_error() && pieces.iter().all(|piece| is_between_statements(piece.start)))
    }

    fn faults(&self) -> Vec<Diagnostic> {
        let mut found = self.syntax_errors();
        found.extend(self.name_faults().map(|(name, fault)| {
            let written = excerpt(&self.text()[name.span()]);
            let undefined = |message: String| Diagnostic::new(DiagnosticKind::Undefined, name.span(), message);
            match fault {
                Fault::Undefined => undefined(format!("`{written}` is not defined")),
                Fault::TooEarly => undefined(format!("`{written}` is used before it is defined")),
                Fault::Redefined(first) => {
                    rules::repeated(name.span(), first.span(), format!("`{written}` is already defined"))
                }
                Fault::NoSuchResult(count) => {
                    let number = name.result_number().unwrap_or(0);
                    let results = if count == 1 { "result" } else { "results" };
                    undefined(format!("`{written}#{number}` is not defined: `{written}` has {count} {results}"))
                }
            }
        }));
        rules::rows(self).for_each(|row| rules::check(row, &mut found));
        found
    }
}

/// LLVM finds the mark anywhere in a line, so long as a place or a message follows it.
fn expects_error(piece: &[u8]) -> bool {
    memchr::memmem::find_iter(piece, b"expected-error").any(|at| {
        let after = &piece[at + "expected-error".len()..];
        matches!(after.strip_prefix(b"-re").unwrap_or(after).trim_ascii_start(), [b'@' | b'{', ..])
    })
}
