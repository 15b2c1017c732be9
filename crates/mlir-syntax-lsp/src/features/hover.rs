//! Hover, and inlay hints.

use lsp_types::{Hover, HoverContents, InlayHint, InlayHintKind, MarkupContent, MarkupKind};
use mlir_syntax::Span;
use mlir_syntax::assist::{self, Origin};
use mlir_syntax::highlight::escape_controls;
use mlir_tablegen::Definitions;

use super::definitions::{Subject, fixed_type, page, subject_at};
use super::{MAX_LINE, shorten, sources};
use crate::file::File;
use crate::protocol::{At, Within, escape_lines};

/// Neovim asks for the hints of a whole file, and applies them all at once.
const MAX_HINTS: usize = 10_000;

/// A longer type would push its line out of view. Hover gives all of it.
const MAX_HINT_CHARACTERS: usize = 48;

pub(super) fn hover(definitions: &Definitions, file: &File, At { position }: At) -> Option<Hover> {
    if let Some(variable) = file.variable_at(position) {
        let lines: Vec<_> = variable.definitions().map(|it| it.line()).collect();
        return (!lines.is_empty()).then(|| present(file, variable.span(), &lines.join("\n")));
    }
    if let Some((span, piece, symbol)) = file.symbol_in_pattern(position) {
        return Some(present(file, span, &assist::hover(piece.document(), symbol.span().start)?.1));
    }
    if let Some(Subject { span, definition: Some(definition), .. }) = subject_at(definitions, file, position) {
        return Some(Hover {
            contents: HoverContents::Markup(page(&file.client, definition)),
            range: Some(file.range(span)),
        });
    }
    let (piece, offset) = file.piece_at(position)?;
    let origins = assist::origins(piece.document(), offset).map(|(span, origins)| {
        (span, origins.iter().map(|origin| describe(file, origin)).collect::<Vec<_>>().join("\n"))
    });
    let (span, text) = match (assist::hover(piece.document(), offset), origins) {
        (Some((span, alias)), Some((_, origins))) => (span, format!("{alias}\n{origins}")),
        (one, other) => one.or(other)?,
    };
    let typed = fixed_type(definitions, piece, offset).map(|typed| typed + "\n").unwrap_or_default();
    Some(present(file, piece.in_file(span), &(typed + &text)))
}

fn present(file: &File, span: Span, text: &str) -> Hover {
    Hover { contents: HoverContents::Markup(markup(file, text)), range: Some(file.range(span)) }
}

/// The place, and below it the line of source if the file is there.
fn describe(file: &File, origin: &Origin) -> String {
    let Origin { file: path, position, name, is_caller, .. } = origin;
    let role = if *is_caller { "called from " } else { "" };
    let name = name.as_ref().map(|name| format!(" ({})", shorten(name, MAX_LINE))).unwrap_or_default();
    let place = escape_controls(&format!("{}:{}:{}{name}", shorten(path, MAX_LINE), position.line, position.column));
    let line = sources::find(file, origin).map(|source| format!("\n//     {}", source.line)).unwrap_or_default();
    format!("// {role}{place}{line}")
}

fn markup(file: &File, text: &str) -> MarkupContent {
    let text = escape_lines(text);
    if !file.client.reads_markdown {
        return MarkupContent { kind: MarkupKind::PlainText, value: text };
    }
    // No run of backticks in the text may close the fence.
    let fence = "`".repeat(3 + text.split(|c| c != '`').map(str::len).max().unwrap_or(0));
    MarkupContent { kind: MarkupKind::Markdown, value: format!("{fence}mlir\n{text}\n{fence}") }
}

pub(super) fn inlay_hints(file: &File, Within { range }: Within) -> Vec<InlayHint> {
    let types = file.pieces_in(file.span(range)).flat_map(|(piece, span)| {
        assist::operand_types(piece.document(), span).map(move |(end, ty)| (piece.span().start + end, ty))
    });
    let hints = types.take(MAX_HINTS).map(|(end, ty)| InlayHint {
        position: file.position(end),
        label: format!(": {}", escape_controls(&shorten(&ty, MAX_HINT_CHARACTERS))).into(),
        kind: Some(InlayHintKind::TYPE),
        text_edits: None,
        tooltip: None,
        padding_left: None,
        padding_right: None,
        data: None,
    });
    hints.collect()
}
