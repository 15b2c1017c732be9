//! Definition, references, highlights and rename.

use lsp_types::{DocumentHighlight, DocumentHighlightKind, Position, Range, ReferenceContext, TextEdit};
use mlir_syntax::{Name, Span, assist};
use serde::Deserialize;
use serde_json::{Value, json};

use super::sources;
use crate::file::{File, Part};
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
pub(super) fn definition(file: &File, At { position }: At) -> Option<Value> {
    let (part, offset) = file.part_at(position)?;
    let origins = assist::origins(part.document(), offset).into_iter().flat_map(|(_, origins)| origins);
    let sources: Vec<Location> = origins.filter_map(|origin| Some(sources::find(file, &origin)?.location)).collect();
    match &sources[..] {
        [] => Some(json!(file.location(part.range(part.document().name_at(offset)?.definition()?.span())))),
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
    let (part, name) = name_at(file, position).filter(|(_, name)| name.definition().is_some())?;
    Some(part.range(name.span()))
}

pub(super) fn rename(file: &File, Rename { position, new_name }: Rename) -> Result<Option<Value>, String> {
    let Some((part, name)) = name_at(file, position) else { return Ok(None) };
    let edits = name.rename(&new_name).map_err(|error| error.to_string())?;
    let edits: Vec<_> = edits.into_iter().map(|(span, text)| TextEdit::new(part.range(span), text)).collect();
    Ok(Some(json!({"changes": {&file.uri: edits}})))
}

fn name_at(file: &File, position: Position) -> Option<(Part<'_>, Name<'_>)> {
    let (part, offset) = file.part_at(position)?;
    Some((part, part.document().name_at(offset)?))
}

/// The definition and the uses, in source order.
fn occurrences(file: &File, position: Position) -> Option<Vec<Occurrence>> {
    let (part, name) = name_at(file, position)?;
    let names = name.uses().chain([name.definition().unwrap_or(name)]);
    let mut all: Vec<_> =
        names.map(|name| Occurrence { span: part.in_file(name.span()), is_definition: name.is_definition() }).collect();
    all.sort_by_key(|it| it.span.start);
    Some(all)
}
