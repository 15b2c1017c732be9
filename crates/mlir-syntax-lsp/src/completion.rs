//! Completion of the names in scope.

use std::collections::HashSet;

use lsp_types::{CompletionItem, CompletionItemKind, CompletionList, CompletionParams, CompletionResponse, TextEdit};
use mlir_syntax::{Completions, Name, NameKind};

use crate::file::File;
use crate::hover::defining_line;

/// The nearest are sent. The client asks again as the name grows.
const MAX_ITEMS: usize = 200;

pub(crate) fn complete(file: &File, params: CompletionParams) -> Option<CompletionResponse> {
    let offset = file.offset(params.text_document_position.position)?;
    let Completions { typed, mut names, .. } = file.document.completions(offset);
    let prefix = String::from_utf8_lossy(&file.document.text()[typed.clone()]);
    // Clients match loosely, so the prefix narrows the list only when it must be cut.
    let is_incomplete = names.len() > MAX_ITEMS;
    if is_incomplete {
        names.retain(|name| name.bare().starts_with(&*prefix) || name.to_string().starts_with(&*prefix));
    }
    names.sort_by_key(|name| name.span().start.abs_diff(offset));
    let mut seen = HashSet::new();
    let nearest = names.into_iter().filter(|name| seen.insert(name.to_string())).take(MAX_ITEMS);
    let items = nearest.enumerate().map(|(rank, name)| CompletionItem {
        label: name.to_string(),
        kind: Some(kind(name)),
        detail: Some(defining_line(&file.document, name)),
        sort_text: Some(format!("{rank:03}")),
        text_edit: Some(TextEdit::new(file.range(typed.clone()), name.to_string()).into()),
        ..CompletionItem::default()
    });
    Some(CompletionList { is_incomplete, items: items.collect() }.into())
}

fn kind(name: Name) -> CompletionItemKind {
    match name.kind() {
        NameKind::Value => CompletionItemKind::VARIABLE,
        NameKind::Symbol => CompletionItemKind::FUNCTION,
        NameKind::AttributeAlias => CompletionItemKind::CONSTANT,
        NameKind::TypeAlias => CompletionItemKind::TYPE_PARAMETER,
        _ => CompletionItemKind::REFERENCE,
    }
}
