//! Formatting of a document, of a range, and of the line that is being typed.
//!
//! The style is the one that MLIR prints, so the client's options are not read.

use lsp_types::{MessageType, Position, TextEdit};
use mlir_syntax::Span;
use mlir_syntax::format::{self, FormatError};
use serde::Deserialize;

use crate::file::{File, OpenPiece};
use crate::outbox::Outbox;
use crate::protocol::{Whole, Within};

pub(crate) use format::TYPING_KEYS as TRIGGERS;

#[derive(Deserialize)]
pub(super) struct Typed {
    position: Position,
    ch: String,
}

pub(super) fn document(file: &File, outbox: &mut Outbox, _: Whole) -> Vec<TextEdit> {
    edits(file, outbox, 0..file.len())
}

/// Whole lines are formatted. A range that ends at the start of a line leaves that line out.
pub(super) fn range(file: &File, outbox: &mut Outbox, Within { range }: Within) -> Vec<TextEdit> {
    let last = range.end.line - u32::from(range.end.character == 0 && range.end.line > range.start.line);
    let lines = lsp_types::Range::new(Position::new(range.start.line, 0), Position::new(last, u32::MAX));
    edits(file, outbox, file.span(lines))
}

/// A piece with a syntax error is left as it is. The user is told of the first error that the test does not expect.
fn edits(file: &File, outbox: &mut Outbox, span: Span) -> Vec<TextEdit> {
    let (formatter, mut all, mut obstacle) = (file.formatter(), Vec::new(), None);
    for (piece, own) in file.pieces_in(span) {
        match formatter.edits(&piece.in_passing()) {
            Ok(edits) => {
                let wanted = edits.into_iter().filter(|(span, _)| own.start <= span.start && span.end <= own.end);
                all.extend(wanted.map(|edit| present(piece, edit)));
            }
            Err(FormatError::Syntax(error)) if error.is_expected() => {}
            Err(error) => obstacle = obstacle.or(Some((piece, error))),
        }
    }
    if let Some((piece, error)) = obstacle {
        let line = piece.range(error.offset()..error.offset()).start.line + 1;
        let message =
            format!("The code around line {line} was not formatted: {error}. Correct that, and format again.");
        outbox.show(MessageType::WARNING, &message);
    }
    all
}

pub(super) fn on_typing(file: &File, Typed { position, ch }: Typed) -> Option<Vec<TextEdit>> {
    let (piece, offset) = file.piece_at(position)?;
    let edits = format::on_typing(piece.kept(), offset, ch.chars().next()?);
    Some(edits.into_iter().map(|edit| present(piece, edit)).collect())
}

fn present(piece: OpenPiece, (blanks, spaces): (Span, &str)) -> TextEdit {
    TextEdit::new(piece.range(blanks), spaces.into())
}
