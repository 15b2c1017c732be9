//! One piece of an open file.

use std::borrow::Cow;

use lsp_types::Range;
use mlir_syntax::assist::{self, FoldKind};
use mlir_syntax::{Diagnostic, Document, Piece, Span};

use super::digest::{self, Checked, Digest, Entry, Word};
use super::{File, KEPT};

/// The spans that it takes and gives count from the start of the piece, as its document's do.
#[derive(Clone, Copy)]
pub(crate) struct OpenPiece<'f> {
    pub(super) file: &'f File,
    pub(super) piece: &'f Piece,
    pub(super) digest: &'f Digest,
}

impl<'f> OpenPiece<'f> {
    /// Where it lies in the file.
    pub(crate) fn span(self) -> Span {
        self.in_file(0..self.text().len())
    }

    pub(crate) fn in_file(self, span: Span) -> Span {
        let start = self.piece.offset() as usize;
        start + span.start..start + span.end
    }

    pub(crate) fn range(self, span: Span) -> Range {
        self.file.range(self.in_file(span))
    }

    pub(crate) fn text(self) -> &'f [u8] {
        self.piece.text()
    }

    /// The piece, whose tree is then kept for a while.
    pub(crate) fn kept(self) -> &'f Piece {
        self.digest.last_use.set(self.file.tick());
        self.piece
    }

    /// The piece, for a request that passes through all of a file. It leaves no new tree behind.
    pub(crate) fn in_passing(self) -> Cow<'f, Piece> {
        let is_kept = self.file.len() <= KEPT || self.digest.last_use.get().is_some();
        if is_kept { Cow::Borrowed(self.piece) } else { Cow::Owned(self.piece.clone()) }
    }

    pub(crate) fn document(self) -> &'f Document {
        self.kept().document()
    }

    pub(crate) fn is_checked(self) -> bool {
        self.digest.checked.get().is_some()
    }

    pub(crate) fn diagnostics(self) -> &'f [Diagnostic] {
        &self.check().diagnostics
    }

    pub(crate) fn outline(self) -> &'f [Entry] {
        &self.check().outline
    }

    pub(crate) fn folds(self) -> &'f [(Span, FoldKind)] {
        self.digest.folds.get_or_init(|| assist::folds(self.kept()))
    }

    pub(crate) fn words(self) -> &'f [Word] {
        self.digest.words.get_or_init(|| digest::words(self.document()))
    }

    pub(super) fn check(self) -> &'f Checked {
        self.digest.checked.get_or_init(|| match self.file.is_tc {
            true => Checked::of_tc(self.text()),
            false => Checked::of_mlir(self.piece),
        })
    }

    /// Takes all that may be needed later from a tree that is about to be freed.
    pub(super) fn digest_fully(self) {
        self.check();
        if !self.file.is_tc {
            self.digest.folds.get_or_init(|| assist::folds(self.piece));
            self.digest.words.get_or_init(|| digest::words(self.piece.document()));
        }
    }
}

impl PartialEq for OpenPiece<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.piece, other.piece)
    }
}
