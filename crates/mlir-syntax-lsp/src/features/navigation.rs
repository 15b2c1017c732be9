//! Definition, references, highlights and rename, of MLIR's names and of FileCheck's variables.

use lsp_types::{DocumentHighlight, DocumentHighlightKind, Position, Range, ReferenceContext, TextEdit};
use mlir_syntax::highlight::escape_controls;
use mlir_syntax::{Name, NameKind, RenameError, Span, assist};
use mlir_tablegen::Definitions;
use serde::Deserialize;
use serde_json::{Value, json};

use super::definitions::{location, subject_at};
use super::sources;
use crate::file::{File, OpenPiece};
use crate::protocol::{At, Location};

/// Highlights serve the lines in view, so those nearest to the cursor are enough.
const MAX_HIGHLIGHTS: usize = 1000;

#[derive(Deserialize)]
pub(super) struct References {
    position: Position,
    context: ReferenceContext,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Rename {
    position: Position,
    new_name: String,
}

/// A place where a name is written, in the file's offsets.
struct Occurrence {
    span: Span,
    is_definition: bool,
}

/// A location leads to its source files. Where none is there, an alias still leads to its definition.
pub(super) fn definition(definitions: &Definitions, file: &File, At { position }: At) -> Option<Value> {
    let (piece, offset) = file.piece_at(position)?;
    let origins = assist::origins(piece.document(), offset).into_iter().flat_map(|(_, origins)| origins);
    let mut places: Vec<Location> = origins.filter_map(|origin| Some(sources::find(file, &origin)?.location)).collect();
    if let Some(variable) = file.variable_at(position) {
        places.extend(variable.definitions().map(|definition| file.location(file.range(definition.span()))));
    } else if places.is_empty() {
        places.extend(match name_at(file, position).and_then(|(_, name)| name.definition()) {
            Some(definition) => Some(file.location(piece.range(definition.span()))),
            None => location(subject_at(definitions, file, position)?.definition?),
        });
    }
    match &places[..] {
        [] => None,
        [only] => Some(json!(only)),
        all => Some(json!(all)),
    }
}

pub(super) fn references(file: &File, References { position, context }: References) -> Option<Vec<Location>> {
    let wanted = occurrences(file, position)?.into_iter().filter(|it| context.include_declaration || !it.is_definition);
    Some(wanted.map(|it| file.location(file.range(it.span))).collect())
}

pub(super) fn highlights(file: &File, At { position }: At) -> Option<Vec<DocumentHighlight>> {
    let (all, offset) = (occurrences(file, position)?, file.offset(position)?);
    let first = all.partition_point(|it| it.span.end < offset).saturating_sub(MAX_HIGHLIGHTS / 2);
    let highlight = |it: Occurrence| DocumentHighlight {
        range: file.range(it.span),
        kind: Some(if it.is_definition { DocumentHighlightKind::WRITE } else { DocumentHighlightKind::READ }),
    };
    Some(all.into_iter().skip(first).take(MAX_HIGHLIGHTS).map(highlight).collect())
}

pub(super) fn prepare_rename(file: &File, At { position }: At) -> Option<Range> {
    if let Some(variable) = file.variable_at(position) {
        return variable.definitions().next().map(|_| file.range(variable.span()));
    }
    if let Some((span, ..)) = file.symbol_in_pattern(position) {
        return Some(file.range(span));
    }
    let (piece, name) = name_at(file, position).filter(|(_, name)| name.definition().is_some())?;
    Some(piece.range(name.span()))
}

pub(super) fn rename(file: &File, Rename { position, new_name }: Rename) -> Result<Option<Value>, String> {
    let edits = match (file.variable_at(position), name_at(file, position)) {
        (Some(variable), _) => variable.rename(&new_name),
        (_, Some((piece, name))) => rename_name(file, piece, name, &new_name),
        _ => return Ok(None),
    };
    let edits = edits.map_err(|error| escape_controls(&error.to_string()))?;
    Ok(Some(file.workspace_edit(edits.into_iter().map(|(span, text)| TextEdit::new(file.range(span), text)).collect())))
}

/// A symbol is renamed in the CHECK lines of its case too, or the test would break.
fn rename_name(file: &File, piece: OpenPiece, name: Name, new_name: &str) -> Result<Vec<(Span, String)>, RenameError> {
    let mut edits: Vec<_> =
        name.rename(new_name)?.into_iter().map(|(span, text)| (piece.in_file(span), text)).collect();
    if name.kind() == NameKind::Symbol
        && let Some(test) = file.test()
    {
        edits.extend(test.rename_symbol(piece.kept(), name, new_name));
        edits.sort_by_key(|(span, _)| span.start);
    }
    Ok(edits)
}

/// A name in the code, or the symbol that a pattern spells out.
fn name_at(file: &File, position: Position) -> Option<(OpenPiece<'_>, Name<'_>)> {
    let (piece, offset) = file.piece_at(position)?;
    Some((piece, piece.document().name_at(offset).or_else(|| Some(file.symbol_in_pattern(position)?.2))?))
}

/// The definition and the uses, those in CHECK lines too, in source order.
fn occurrences(file: &File, position: Position) -> Option<Vec<Occurrence>> {
    if let Some(variable) = file.variable_at(position) {
        let all = variable.references().map(|it| Occurrence { span: it.span(), is_definition: it.is_definition() });
        return Some(all.collect());
    }
    let (piece, name) = name_at(file, position)?;
    let names = name.uses().chain([name.definition().unwrap_or(name)]);
    let mut all: Vec<_> = names
        .map(|name| Occurrence { span: piece.in_file(name.span()), is_definition: name.is_definition() })
        .collect();
    if let Some(test) = (name.kind() == NameKind::Symbol).then(|| file.test()).flatten() {
        let in_patterns = assist::symbol_mentions(test, piece.kept(), name);
        all.extend(in_patterns.map(|span| Occurrence { span: piece.in_file(span), is_definition: false }));
    }
    all.sort_by_key(|it| it.span.start);
    Some(all)
}
