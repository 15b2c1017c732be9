//! Formatting of a document, of a range, and of the line that is being typed.
//!
//! The style is the one that MLIR prints, so the client's options are not read.

use lsp_types::{Position, TextEdit};
use mlir_syntax::Span;
use mlir_syntax::format;
use serde::Deserialize;

use crate::file::{File, Part};
use crate::protocol::{Whole, Within};

/// A new line is indented, and a line moves out when it starts to close a region or to be a label.
pub(crate) const TRIGGERS: [&str; 3] = ["\n", "}", "^"];

#[derive(Deserialize)]
pub(super) struct Typed {
    position: Position,
    ch: String,
}

pub(super) fn document(file: &File, _: Whole) -> Vec<TextEdit> {
    edits(file, 0..file.len())
}

/// Whole lines are formatted. A range that ends at the start of a line leaves that line out.
pub(super) fn range(file: &File, Within { range }: Within) -> Vec<TextEdit> {
    let last = range.end.line - u32::from(range.end.character == 0 && range.end.line > range.start.line);
    let lines = lsp_types::Range::new(Position::new(range.start.line, 0), Position::new(last, u32::MAX));
    edits(file, file.span(lines))
}

/// A piece with a syntax error is left as it is. The diagnostics show why.
fn edits(file: &File, span: Span) -> Vec<TextEdit> {
    let formatter = file.formatter();
    let of_part = |(part, own): (Part, Span)| {
        let edits = formatter.edits(&part.borrow_piece()).unwrap_or_default();
        let wanted = edits.into_iter().filter(|(span, _)| own.start <= span.start && span.end <= own.end);
        wanted.map(|edit| present(part, edit)).collect::<Vec<_>>()
    };
    file.parts_in(span).flat_map(of_part).collect()
}

pub(super) fn on_typing(file: &File, Typed { position, ch }: Typed) -> Option<Vec<TextEdit>> {
    let (part, offset) = file.part_at(position)?;
    let edit = format::indent(part.piece(), offset)?;
    let starts_line = part.text().get(edit.0.end..offset) == Some(ch.as_bytes());
    (ch == "\n" || starts_line).then(|| vec![present(part, edit)])
}

fn present(part: Part, (blanks, spaces): (Span, &str)) -> TextEdit {
    TextEdit::new(part.range(blanks), spaces.into())
}
