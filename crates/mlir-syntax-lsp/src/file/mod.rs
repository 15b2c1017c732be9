//! An open document: its pieces, what is known of each, and positions as the client counts them.
//!
//! A tree takes many times the memory of its text, so a long log cannot keep them all. Each piece
//! is parsed once for its [`Digest`], and only the pieces that were last asked about stay parsed.

mod checking;
mod digest;
mod lit;
mod open_piece;

use std::cell::{Cell, OnceCell};
use std::collections::{BTreeMap, HashMap};
use std::error::Error;
use std::iter;
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::Arc;

use lsp_types::{Position, Range, TextDocumentContentChangeEvent, TextEdit};
use mlir_syntax::format::Formatter;
use mlir_syntax::lit::Test;
use mlir_syntax::{Diagnostic, EditError, Piece, Pieces, Span};
use mlir_syntax_host::settings::Settings;
use serde_json::{Value, json};

use crate::client::Client;
use crate::protocol::{Location, Opened, is_real_file, path_of, read_as_an_editor};
use digest::Digest;
pub(crate) use digest::{Entry, symbols_of};
pub(crate) use open_piece::OpenPiece;

/// This much text is parsed and checked in a few milliseconds.
pub(crate) const QUICK: usize = 64 << 10;

/// How much text stays parsed, besides the piece that was last asked about.
const KEPT: usize = 4 << 20;

/// The open documents, by URI.
pub(crate) type Files = BTreeMap<String, File>;

pub(crate) struct File {
    pub(crate) uri: String,
    /// Where it is on this machine, if it is.
    pub(crate) path: Option<PathBuf>,
    /// It is no mere view, such as the old side of a diff.
    pub(crate) is_real: bool,
    pub(crate) version: i32,
    pub(crate) client: Rc<Client>,
    /// It holds Linalg's Tensor Comprehensions, and no MLIR.
    pub(crate) is_tc: bool,
    pub(crate) settings: Arc<Settings>,
    /// The settings exclude it, so it is neither checked nor formatted.
    pub(crate) is_excluded: bool,
    /// What went wrong when it was last run as a test. An edit clears them.
    pub(crate) failures: Vec<Diagnostic>,
    pieces: Pieces,
    /// One for each piece.
    digests: Vec<Digest>,
    /// The pieces before this one have been checked.
    first_unchecked: usize,
    /// Where a body with some hash was last seen. Edits may have made that wrong, so it is only a hint.
    by_body: HashMap<u64, usize>,
    /// Its RUN lines govern all pieces, so it is read anew after any edit.
    test: OnceCell<Option<Test>>,
    warnings: OnceCell<Vec<Diagnostic>>,
    /// Whether it was a test when that was last asked.
    was_test: Cell<bool>,
    /// Counts the uses of trees.
    clock: Cell<u64>,
}

impl File {
    pub(crate) fn open(opened: Opened, client: Rc<Client>) -> Result<Self, Box<dyn Error>> {
        let Opened { uri, language_id, version, text, from_disk } = opened;
        let (path, mut text) = (path_of(&uri), text.into_bytes());
        if from_disk {
            let path =
                path.as_ref().filter(|path| path.is_file()).ok_or(format!("{uri} is no file on this machine"))?;
            text = read_as_an_editor(path).map_err(|error| format!("{uri}: {error}"))?;
        }
        let is_tc = matches!(&*language_id, "tc" | "linalg_tc") || uri.ends_with(".tc");
        let pieces = Pieces::new(text);
        let digests = pieces.iter().map(|_| Digest::default()).collect();
        let (by_body, test, warnings, was_test, clock, settings, is_excluded, failures) = Default::default();
        Ok(Self {
            is_real: is_real_file(&uri),
            path,
            uri,
            version,
            client,
            is_tc,
            settings,
            is_excluded,
            failures,
            pieces,
            digests,
            first_unchecked: 0,
            by_body,
            test,
            warnings,
            was_test,
            clock,
        })
    }

    pub(crate) fn len(&self) -> usize {
        self.piece(self.pieces.len() - 1).span().end
    }

    /// A copy, for a worker.
    pub(crate) fn text(&self) -> Vec<u8> {
        Vec::from_iter(self.pieces.iter().map(Piece::text)).concat()
    }

    pub(crate) fn offset(&self, position: Position) -> Option<usize> {
        let [line, column] =
            [position.line, position.character].map(|from_zero| (from_zero as usize).saturating_add(1));
        self.pieces.offset(mlir_syntax::Position { line, column }, self.client.unit)
    }

    pub(crate) fn position(&self, offset: usize) -> Position {
        let position = self.pieces.position(offset, self.client.unit);
        Position::new(position.line as u32 - 1, position.column as u32 - 1)
    }

    /// A line past the last means the end of the text.
    pub(crate) fn span(&self, range: Range) -> Span {
        let [start, end] = [range.start, range.end].map(|at| self.offset(at).unwrap_or(self.len()));
        start.min(end)..start.max(end)
    }

    pub(crate) fn range(&self, span: Span) -> Range {
        Range::new(self.position(span.start), self.position(span.end))
    }

    pub(crate) fn location(&self, range: Range) -> Location {
        Location { uri: self.uri.clone(), range }
    }

    pub(crate) fn workspace_edit(&self, edits: Vec<TextEdit>) -> Value {
        json!({"changes": {&self.uri: edits}})
    }

    /// An edit that the client did not ask for, and so may have typed past.
    pub(crate) fn versioned_edit(&self, edits: Vec<TextEdit>) -> Value {
        if !self.client.checks_versions {
            return self.workspace_edit(edits);
        }
        json!({"documentChanges": [{"textDocument": {"uri": self.uri, "version": self.version}, "edits": edits}]})
    }

    fn piece(&self, index: usize) -> OpenPiece<'_> {
        OpenPiece { file: self, piece: &self.pieces[index], digest: &self.digests[index] }
    }

    pub(crate) fn pieces(&self) -> impl Iterator<Item = OpenPiece<'_>> {
        (0..self.pieces.len()).map(|index| self.piece(index))
    }

    /// The piece at a position, and the offset within it.
    pub(crate) fn piece_at(&self, position: Position) -> Option<(OpenPiece<'_>, usize)> {
        let offset = self.offset(position)?;
        let piece = self.piece(self.pieces.index_at(offset));
        Some((piece, offset - piece.span().start))
    }

    /// The pieces that a span of the file touches, each with its share of the span in its own offsets.
    pub(crate) fn pieces_in(&self, span: Span) -> impl Iterator<Item = (OpenPiece<'_>, Span)> {
        let last = self.pieces.index_at(span.end.saturating_sub(1).max(span.start));
        (self.pieces.index_at(span.start)..=last).map(move |index| {
            let (piece, own) = (self.piece(index), self.piece(index).span());
            (piece, span.start.max(own.start) - own.start..span.end.min(own.end) - own.start)
        })
    }

    pub(crate) fn formatter(&self) -> Formatter {
        Formatter::for_file(self.pieces.iter().map(Piece::text))
    }

    pub(crate) fn apply(&mut self, change: TextDocumentContentChangeEvent) -> Result<(), EditError> {
        let (span, text) = match change.range {
            Some(range) => (self.span(range), change.text.as_bytes()),
            None => self.difference(change.text.as_bytes()),
        };
        let (gone, added) = self.pieces.edit(span, text)?;
        (self.test, self.warnings, self.failures) = Default::default();
        let last_use = if added == 1 { self.tick() } else { None };
        self.first_unchecked = self.first_unchecked.min(gone.start);
        self.digests.splice(gone, iter::repeat_with(|| Digest::used_at(last_use)).take(added));
        Ok(())
    }

    /// The one edit that gives a whole new text, so that the pieces around it keep their trees.
    fn difference<'t>(&self, new: &'t [u8]) -> (Span, &'t [u8]) {
        let old = || self.pieces.iter().flat_map(|piece| piece.text());
        let front = iter::zip(old(), new).take_while(|(old, new)| old == new).count();
        let back = iter::zip(old().rev(), new[front..].iter().rev()).take_while(|(old, new)| old == new).count();
        let back = back.min(self.len() - front);
        (front..self.len() - back, &new[front..new.len() - back])
    }

    fn tick(&self) -> Option<u64> {
        Some(self.clock.replace(self.clock.get() + 1))
    }
}
