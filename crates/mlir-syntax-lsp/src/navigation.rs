//! Definition, references, highlights and rename.

use lsp_types::{
    DocumentHighlight, DocumentHighlightKind, DocumentHighlightParams, GotoDefinitionParams, GotoDefinitionResponse,
    Location, PrepareRenameResponse, ReferenceParams, RenameParams, TextDocumentPositionParams, TextEdit,
    WorkspaceEdit,
};
use mlir_syntax::Name;

use crate::file::File;

pub(crate) fn definition(file: &File, params: GotoDefinitionParams) -> Option<GotoDefinitionResponse> {
    let definition = file.name_at(params.text_document_position_params.position)?.definition()?;
    Some(file.location(definition.span()).into())
}

pub(crate) fn references(file: &File, params: ReferenceParams) -> Option<Vec<Location>> {
    let names = occurrences(file.name_at(params.text_document_position.position)?);
    let wanted = names.filter(|name| params.context.include_declaration || !name.is_definition());
    Some(wanted.map(|name| file.location(name.span())).collect())
}

pub(crate) fn highlights(file: &File, params: DocumentHighlightParams) -> Option<Vec<DocumentHighlight>> {
    let highlight = |name: Name| DocumentHighlight {
        range: file.range(name.span()),
        kind: Some(if name.is_definition() { DocumentHighlightKind::WRITE } else { DocumentHighlightKind::READ }),
    };
    Some(occurrences(file.name_at(params.text_document_position_params.position)?).map(highlight).collect())
}

pub(crate) fn prepare_rename(file: &File, params: TextDocumentPositionParams) -> Option<PrepareRenameResponse> {
    let name = file.name_at(params.position).filter(|name| name.definition().is_some())?;
    Some(PrepareRenameResponse::RangeWithPlaceholder { range: file.range(name.span()), placeholder: name.to_string() })
}

pub(crate) fn rename(file: &File, params: RenameParams) -> Result<Option<WorkspaceEdit>, String> {
    let Some(name) = file.name_at(params.text_document_position.position) else { return Ok(None) };
    let edits = name.rename(&params.new_name).map_err(|error| error.to_string())?;
    let edits = edits.into_iter().map(|(span, text)| TextEdit::new(file.range(span), text)).collect();
    Ok(Some(WorkspaceEdit::new([(file.uri.clone(), edits)].into())))
}

/// The definition and the uses, in source order.
fn occurrences(name: Name<'_>) -> impl Iterator<Item = Name<'_>> {
    let mut all: Vec<Name> = name.uses().chain([name.definition().unwrap_or(name)]).collect();
    all.sort_by_key(|name| name.span().start);
    all.into_iter()
}
