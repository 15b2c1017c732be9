//! Makes a file small enough for a bug report, and keeps it valid.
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

mod blobs;
mod constants;
mod locations;

use crate::text::lines::{next_line, starts_line, with_blanks};
use crate::{Piece, Span};
use blobs::Blobs;

/// What to take out of a piece. The default elides the dense constants of over 1 KiB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Elider {
    larger_than: usize,
    splat: bool,
    locations: bool,
}

impl Default for Elider {
    fn default() -> Self {
        Self { larger_than: 1024, splat: false, locations: false }
    }
}

impl Elider {
    /// Elides a constant if its elements, or its blob, take more than this many bytes of text.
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

    /// Whether the locations of operations and arguments go too, with the aliases that only they used.
    #[must_use]
    pub fn locations(self, locations: bool) -> Self {
        Self { locations, ..self }
    }

    /// Spans of the piece's text, in order and apart, each with what replaces it. No constant is decoded,
    /// so this takes little memory besides the piece's own.
    pub fn edits(self, piece: &Piece) -> Vec<(Span, Vec<u8>)> {
        let document = piece.document();
        let blobs = Blobs::larger_than(self.larger_than, document);
        let mut removed = blobs.removals();
        if self.locations {
            removed.extend(locations::removals(document));
        }
        let mut edits: Vec<_> = widened(document.text(), removed).map(|span| (span, Vec::new())).collect();
        edits.extend(document.constants().filter_map(|constant| constants::edit(self, constant, &blobs)));
        edits.sort_by_key(|(span, _)| span.start);
        // A constant may lie within a location or an alias that goes.
        edits.dedup_by(|(inner, _), (outer, _)| inner.start < outer.end);
        edits
    }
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
