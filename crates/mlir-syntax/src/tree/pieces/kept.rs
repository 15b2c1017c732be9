//! The pieces of a text that is being edited.

use std::ops::{Deref, Range};

use super::Piece;
use crate::source::MAX_LEN;
use crate::text::split::{Context, Splitter};
use crate::{ColumnUnit, EditError, Position, Span};

/// A text kept as its pieces, so that an edit costs only the pieces that it touches. It is a slice
/// of at least one [`Piece`].
#[derive(Clone, Debug)]
pub struct Pieces(Vec<Piece>);

impl Pieces {
    /// Splits a text. Nothing is parsed yet.
    pub fn new(text: impl Into<Vec<u8>>) -> Self {
        let mut pieces = Self(Vec::new());
        pieces.0 = pieces.split(text.into(), Context::default(), 0).0;
        pieces.place_from(0);
        pieces
    }

    /// The index of the piece that holds a byte of the file. Past the end it is the last.
    pub fn index_at(&self, offset: usize) -> usize {
        self.partition_point(|piece| piece.offset <= offset as u64) - 1
    }

    /// The position of a byte of the file, as [`Lines::position`](crate::Lines::position) gives it. Nothing is parsed.
    pub fn position(&self, offset: usize, unit: ColumnUnit) -> Position {
        let index = self.index_at(offset);
        let piece = &self[index];
        let own = piece.document.lines().position(offset - piece.offset as usize, unit);
        let before = if own.line == 1 { self.columns_before(index, unit) } else { 0 };
        Position { line: piece.start.line + own.line - 1, column: before + own.column }
    }

    /// The byte of the file at a position, as [`Lines::offset`](crate::Lines::offset) gives it. Nothing is parsed.
    pub fn offset(&self, position: Position, unit: ColumnUnit) -> Option<usize> {
        let mut index = self.partition_point(|piece| piece.start.line <= position.line).checked_sub(1)?;
        let before =
            |index: usize| if self[index].start.line == position.line { self.columns_before(index, unit) } else { 0 };
        if position.column <= before(index) {
            index = index.saturating_sub(1);
        }
        let piece = &self[index];
        let own = Position {
            line: position.line - piece.start.line + 1,
            column: position.column.saturating_sub(before(index)),
        };
        Some(piece.offset as usize + piece.document.lines().offset(own, unit)?)
    }

    /// How much of a piece's first line belongs to the piece before it.
    fn columns_before(&self, index: usize, unit: ColumnUnit) -> usize {
        let before = index.checked_sub(1).filter(|_| self[index].start.column > 1);
        before.map_or(0, |before| self[before].document.lines().position(usize::MAX, unit).column - 1)
    }

    /// Replaces a span of the file. Gives the indices of the pieces that are gone or changed, and
    /// how many stand in their place. All others keep their trees, and only move.
    pub fn edit(&mut self, span: Span, replacement: impl AsRef<[u8]>) -> Result<(Range<usize>, usize), EditError> {
        let replacement = replacement.as_ref();
        if span.start > span.end || span.end as u64 > self[self.len() - 1].end().0 {
            return Err(EditError::OutOfRange);
        }
        // The first lines of a piece may be what ended the one before.
        let touched = self.index_at(span.start).saturating_sub(1)..self.index_at(span.end) + 1;
        let base = self[touched.start].offset as usize;
        let mut text = self[touched.clone()].iter().map(Piece::text).collect::<Vec<_>>().concat();
        text.splice(span.start - base..span.end - base, replacement.iter().copied());
        let (mut new, resumed) = self.split(text, self[touched.start].context.clone(), touched.end);
        if new.iter().any(|piece| piece.text().len() > MAX_LEN) {
            return Err(EditError::TooLarge);
        }

        let old = &mut self.0[touched.start..resumed];
        let is_same = |(old, new): &(&Piece, &Piece)| old.text() == new.text() && old.is_mlir() == new.is_mlir();
        let front = old.iter().zip(&new).take_while(is_same).count();
        let back = old[front..].iter().rev().zip(new[front..].iter().rev()).take_while(is_same).count();
        let (gone, added) = (old.len() - front - back, new.len() - front - back);
        if let ([old], [new]) = (&mut old[front..front + gone], &mut new[front..front + added])
            && old.is_mlir() == new.is_mlir()
            && let Some(start) = span.start.checked_sub(old.offset as usize)
            && old.document.edit(start..start + span.len(), replacement).is_ok()
            && old.text() == new.text()
        {
            std::mem::swap(&mut old.document, &mut new.document);
        }
        let (old_front, old_rest) = old.split_at_mut(front);
        let (new_front, new_rest) = new.split_at_mut(front);
        for (old, new) in
            old_front.iter_mut().zip(new_front).chain(old_rest[gone..].iter_mut().zip(&mut new_rest[added..]))
        {
            std::mem::swap(&mut old.document, &mut new.document);
        }
        self.0.splice(touched.start..resumed, new);
        self.place_from(touched.start);
        Ok((touched.start + front..touched.start + front + gone, added))
    }

    /// Frees the tree and the index of a piece. They are built again when next needed.
    pub fn release(&mut self, index: usize) {
        let document = &mut self.0[index].document;
        *document = document.unparsed();
    }

    /// Splits `text`, and as many of the pieces from `next` on as it takes to meet one of their
    /// starts. Gives the new pieces, and the index of the first old one that stays.
    fn split(&self, mut text: Vec<u8>, mut context: Context, mut next: usize) -> (Vec<Piece>, usize) {
        let (mut pieces, mut start) = (Vec::new(), 0);
        // Where each old piece that has been added starts in the text, and its index.
        let mut old_starts: Vec<(usize, usize)> = Vec::new();
        loop {
            let mut splitter = Splitter::new(context.clone());
            let end = loop {
                match splitter.find_end(&text[start..], next == self.len()) {
                    Some(len) if start + len < text.len() || next == self.len() => break start + len,
                    found => {
                        old_starts.push((text.len(), next));
                        text.extend_from_slice(self[next].text());
                        next += 1;
                        if let Some(len) = found {
                            break start + len;
                        }
                    }
                }
            };
            let (found, after) = splitter.finish();
            let is_last = end == text.len();
            let own = if start == 0 && is_last { std::mem::take(&mut text) } else { text[start..end].into() };
            pieces.push(Piece { is_last, ..Piece::split_off(own, found, context) });
            let met = old_starts.binary_search_by_key(&end, |&(start, _)| start).map(|at| old_starts[at].1);
            match met {
                _ if is_last => return (pieces, next),
                Ok(old) if self[old].context == after => return (pieces, old),
                _ => (start, context) = (end, after),
            }
        }
    }

    fn place_from(&mut self, first: usize) {
        let mut next = first.checked_sub(1).map_or((0, Position { line: 1, column: 1 }), |before| self[before].end());
        for piece in &mut self.0[first..] {
            (piece.offset, piece.start) = next;
            next = piece.end();
        }
    }
}

impl Deref for Pieces {
    type Target = [Piece];

    fn deref(&self) -> &[Piece] {
        &self.0
    }
}
