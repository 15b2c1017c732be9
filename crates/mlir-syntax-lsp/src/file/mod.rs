//! An open document: its pieces, what is known of each, and positions as the client counts them.
//!
//! A tree takes many times the memory of its text, so a long log cannot keep them all. Each piece
//! is parsed once for its [`Digest`], and only the pieces that were last asked about stay parsed.

mod digest;
mod open_piece;

use std::cell::{Cell, OnceCell};
use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::error::Error;
use std::hash::BuildHasher;
use std::iter;
use std::path::PathBuf;
use std::rc::Rc;

use lsp_types::{Position, Range, TextDocumentContentChangeEvent, TextEdit};
use mlir_syntax::format::Formatter;
use mlir_syntax::lit::{Test, Variable};
use mlir_syntax::{Diagnostic, EditError, Name, Piece, Pieces, Span, assist, source};
use serde_json::{Value, json};

use crate::client::Client;
use crate::protocol::{Location, Opened, is_real_file, path_of};
use digest::Digest;
pub(crate) use digest::Entry;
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
            text = source::read_file(path).map_err(|error| format!("{uri}: {error}"))?;
            // An editor keeps a byte-order mark out of its buffer.
            text.drain(..if text.starts_with("\u{FEFF}".as_bytes()) { 3 } else { 0 });
        }
        let is_tc = matches!(&*language_id, "tc" | "linalg_tc") || uri.ends_with(".tc");
        let pieces = Pieces::new(text);
        let digests = pieces.iter().map(|_| Digest::default()).collect();
        let (by_body, test, warnings, was_test, clock) = Default::default();
        Ok(Self {
            is_real: is_real_file(&uri),
            path,
            uri,
            version,
            client,
            is_tc,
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

    /// The file as a lit test, if it is one. Its offsets are the file's.
    pub(crate) fn test(&self) -> Option<&Test> {
        let test = self.test.get_or_init(|| Test::new(self.pieces.iter().map(Piece::text))).as_ref();
        self.was_test.set(test.is_some());
        test
    }

    /// The FileCheck variable at a position.
    pub(crate) fn variable_at(&self, position: Position) -> Option<Variable<'_>> {
        let (piece, offset) = self.piece_at(position)?;
        // In code, this saves reading the whole test.
        let test = assist::is_in_comment(piece.document(), offset).then(|| self.test())??;
        test.variable_at(piece.span().start + offset)
    }

    /// The symbol that a pattern spells out at a position, and where in the file it does.
    pub(crate) fn symbol_in_pattern(&self, position: Position) -> Option<(Span, OpenPiece<'_>, Name<'_>)> {
        let (piece, offset) = self.piece_at(position)?;
        let test = assist::is_in_comment(piece.document(), offset).then(|| self.test())??;
        assist::symbol_in_pattern(test, piece.kept(), offset).map(|(span, name)| (piece.in_file(span), piece, name))
    }

    /// What FileCheck would ignore or refuse.
    pub(crate) fn warnings(&self) -> &[Diagnostic] {
        self.warnings.get_or_init(|| self.test().map(Test::diagnostics).unwrap_or_default())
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
        (self.test, self.warnings) = Default::default();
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

    /// Whether checking it takes so long that it had better wait for a pause in typing.
    pub(crate) fn is_slow_to_check(&self) -> bool {
        self.is_far_from_checked() || (self.was_test.get() && self.len() > QUICK)
    }

    /// Whether checking the rest of it would keep the client waiting.
    pub(crate) fn is_far_from_checked(&self) -> bool {
        let mut unchecked =
            (self.first_unchecked..self.pieces.len()).map(|at| self.piece(at)).filter(|it| !it.is_checked());
        let mut sum = 0;
        unchecked.any(|piece| {
            sum += piece.span().len();
            sum > QUICK
        })
    }

    /// Checks a few more pieces. Returns whether all are checked.
    pub(crate) fn check_some(&mut self) -> bool {
        let mut done = 0;
        while self.first_unchecked < self.pieces.len() && done <= QUICK {
            let piece = self.piece(self.first_unchecked);
            if !piece.is_checked() {
                done += piece.span().len();
                self.check(self.first_unchecked);
            }
            self.first_unchecked += 1;
        }
        self.first_unchecked == self.pieces.len()
    }

    fn check(&mut self, index: usize) {
        let (open, piece) = (self.piece(index), &self.pieces[index]);
        // A module that is most of its file is what the next request will be about.
        if self.len() <= KEPT || open.span().len() > self.len() / 2 || open.digest.last_use.get().is_some() {
            open.check();
            return;
        }
        let hash = self.by_body.hasher().hash_one(piece.body());
        let twin = self.by_body.get(&hash).filter(|&&twin| twin < self.pieces.len());
        match twin.and_then(|&twin| self.digests[twin].for_same_body(&self.pieces[twin], piece)) {
            Some(digest) => self.digests[index] = digest,
            None => {
                open.digest_fully();
                self.pieces.release(index);
                self.by_body.insert(hash, index);
            }
        }
    }

    /// Frees the trees that have gone unused the longest.
    pub(crate) fn trim(&mut self) {
        if self.len() <= KEPT {
            return;
        }
        let mut used: Vec<usize> =
            (0..self.pieces.len()).filter(|&at| self.digests[at].last_use.get().is_some()).collect();
        used.sort_by_key(|&at| Reverse(self.digests[at].last_use.get()));
        let mut kept = 0;
        for at in used.into_iter().skip(1) {
            kept += self.pieces[at].text().len();
            if kept > KEPT {
                self.digests[at].last_use.take();
                self.pieces.release(at);
            }
        }
    }

    fn tick(&self) -> Option<u64> {
        Some(self.clock.replace(self.clock.get() + 1))
    }
}
