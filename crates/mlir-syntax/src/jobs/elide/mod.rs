//! Takes the weights out of a file, so that it can be published in a bug report, and keeps it valid.
//!
//! ```
//! use mlir_syntax::Piece;
//! use mlir_syntax::elide::Elider;
//!
//! let piece = Piece::new("%w = acme.weights dense<[7, 8, 9]> : tensor<3xi8> loc(\"model.py\":4:1)\n");
//! let edits = Elider::default().larger_than(4).splat(true).locations(true).edits(&piece);
//! let mut document = piece.into_document();
//! document.edit_all(edits)?;
//! assert_eq!(document.text(), b"%w = acme.weights dense<7> : tensor<3xi8>\n");
//! # Ok::<(), mlir_syntax::EditError>(())
//! ```
//!
//! Data is looked for in the text, and not in the tree, since it also hides where the tree has no nodes: in a
//! dialect's `<...>`, a comment, a compiler's message, or the prose of a log. The tree only tells what may replace it.

mod blobs;
mod constants;
mod locations;
mod numbers;
mod paths;
mod place;
mod strings;

use std::fmt;

use crate::text::lines::{next_line, starts_line, with_blanks};
use crate::{Piece, Span};
use blobs::Blobs;

/// What stands for a name or a text that was taken out. LLVM uses the same word.
const ELIDED: &str = "__elided__";

/// Names, options and the indices of an operation are often this long, so under a low limit they are not taken for data.
const LONGEST_ORDINARY: usize = 256;

/// What to take out of a piece. The default elides data of over 1 KiB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Elider {
    larger_than: usize,
    splat: bool,
    locations: bool,
}

/// What an [`Elider`] does to a piece.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Elision {
    /// Spans of the piece's text, in order and apart, each with what replaces it.
    pub edits: Vec<(Span, Vec<u8>)>,
    /// What may be data or a path, and stays because the IR might be invalid without it. In order.
    pub kept: Vec<(Span, Kept)>,
}

/// Why something stays that an [`Elider`] would otherwise take out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kept {
    /// A string whose length is in a type.
    SizedString,
    /// A string of words or code, which its dialect may parse.
    Text,
    /// Integers that may be indices, cases or sizes.
    Integers,
    /// Numbers within a type, such as the scales of a quantized one.
    InType,
    /// The first of many numbers on a line that form no list, so that their meaning is unknown.
    Numbers,
    /// The name of a symbol.
    Symbol,
}

impl fmt::Display for Kept {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::SizedString => "a string whose length is in its type",
            Self::Text => "a string that its dialect may read",
            Self::Integers => "integers that their operation may check",
            Self::InType => "numbers that are part of a type",
            Self::Numbers => "the first of many numbers whose meaning only their dialect knows",
            Self::Symbol => "the name of a symbol",
        })
    }
}

impl Default for Elider {
    fn default() -> Self {
        Self { larger_than: 1024, splat: false, locations: false }
    }
}

impl Elider {
    /// Elides a constant, a blob, a list of numbers or a string of data if it takes more than this many bytes of text.
    #[must_use]
    pub fn larger_than(self, bytes: usize) -> Self {
        Self { larger_than: bytes, ..self }
    }

    /// Whether a constant becomes a splat of its first element, and not `dense_resource<__elided__>`.
    /// That needs the element's type if the constant is in hex.
    #[must_use]
    pub fn splat(self, splat: bool) -> Self {
        Self { splat, ..self }
    }

    /// Whether the locations of operations and arguments go too, with the aliases that only they used. So do
    /// the names in any other location, and the paths in debug information, strings, comments and messages.
    #[must_use]
    pub fn locations(self, locations: bool) -> Self {
        Self { locations, ..self }
    }

    /// The edits of [`elide`](Self::elide).
    pub fn edits(self, piece: &Piece) -> Vec<(Span, Vec<u8>)> {
        self.elide(piece).edits
    }

    /// What to replace, and what has to stay. No constant is decoded, so this takes little memory besides the piece's own.
    pub fn elide(self, piece: &Piece) -> Elision {
        let document = piece.document();
        let blobs = Blobs::larger_than(self.larger_than, document);
        let mut removed = blobs.removals();
        if self.locations {
            removed.extend(locations::removals(document));
        }
        let edits = widened(document.text(), removed).map(|span| (span, Vec::new())).collect();
        let mut elision = Elision { edits, kept: Vec::new() };
        constants::elide(self, document, &blobs, &mut elision);
        strings::elide(self.larger_than, document, &mut elision);
        strings::zero_chunks(self.larger_than, document.text(), &mut elision);
        numbers::elide(self.larger_than, document, &mut elision);
        if self.locations {
            paths::elide(document, &mut elision);
        }
        elision.settle();
        elision
    }
}

impl Elision {
    /// Sorts both lists, and drops what lies within text that goes, or within a string that must keep its length.
    fn settle(&mut self) {
        self.edits.sort_by_key(|(span, _)| (span.start, std::cmp::Reverse(span.end)));
        self.edits.dedup_by(|(inner, _), (outer, _)| inner.start < outer.end);
        self.kept.sort_by_key(|(span, _)| span.start);
        self.kept.dedup_by(|(inner, _), (outer, _)| inner.start < outer.end);
        self.kept.retain(|(span, _)| around(&self.edits, span).is_none());
        self.edits
            .retain(|(span, new)| new.len() == span.len() || around(&self.kept, span) != Some(&Kept::SizedString));
    }

    /// The parts of a text of this length that are not yet replaced.
    fn gaps(&mut self, len: usize) -> Vec<Span> {
        self.settle();
        let taken = self.edits.iter().map(|(span, _)| span.clone()).chain(std::iter::once(len..len));
        taken.scan(0, |from, span| Some(std::mem::replace(from, span.end)..span.start)).collect()
    }
}

/// What a sorted list has for the span that holds this one.
fn around<'l, T>(list: &'l [(Span, T)], span: &Span) -> Option<&'l T> {
    let (outer, value) = list[..list.partition_point(|(outer, _)| outer.start <= span.start)].last()?;
    (span.end <= outer.end).then_some(value)
}

/// Joins the spans that only white space parts on one line, and widens each over the blanks that would be
/// left: its whole lines if nothing else is on them, and otherwise those on one side.
fn widened(text: &[u8], mut spans: Vec<Span>) -> impl Iterator<Item = Span> {
    spans.sort_by_key(|span| span.start);
    spans.dedup_by(|next, span| {
        let touches = next.start <= with_blanks(text, span.end..span.end).end;
        if touches {
            span.end = span.end.max(next.end);
        }
        touches
    });
    spans.into_iter().map(move |span| {
        let wide = with_blanks(text, span.clone());
        match text[wide.end..] {
            _ if !starts_line(text, span.start) => wide.start..span.end,
            [] | [b'\r' | b'\n', ..] => wide.start..next_line(text, wide.end),
            _ => span.start..wide.end,
        }
    })
}
