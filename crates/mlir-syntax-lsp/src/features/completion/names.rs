//! Completion of the names in scope, and of FileCheck's variables.

use std::collections::HashSet;

use lsp_types::{CompletionItem, CompletionItemKind, CompletionList};
use mlir_syntax::highlight::escape_controls;
use mlir_syntax::{Completions, NameKind, assist};

use super::{MAX_ITEMS, item};
use crate::features::{MAX_LINE, shorten};
use crate::file::{File, OpenPiece};

pub(super) fn add_variables(list: &mut CompletionList, file: &File, offset: usize) {
    let Some((test, (typed, mut variables))) = file.test().and_then(|test| Some((test, test.completions(offset)?)))
    else {
        return;
    };
    if variables.len() > MAX_ITEMS {
        list.is_incomplete = true;
        variables.retain(|variable| variable.name().as_bytes().starts_with(&test.text()[typed.clone()]));
    }
    list.items.extend(variables.into_iter().take(MAX_ITEMS).map(|variable| CompletionItem {
        detail: Some(escape_controls(&shorten(&variable.line(), MAX_LINE))),
        ..item(variable.name().into(), CompletionItemKind::VARIABLE, file.range(typed.clone()))
    }));
}

/// The nearest come first. Without a sigil, `true` is not the start of `%true`, so only nothing at all
/// is completed, and only if `is_anywhere`.
pub(super) fn add_names(list: &mut CompletionList, piece: OpenPiece, offset: usize, is_anywhere: bool) {
    let Completions { typed, mut names, .. } = piece.document().completions(offset);
    let prefix = String::from_utf8_lossy(&piece.text()[typed.clone()]);
    let has_sigil = prefix.starts_with(['%', '^', '@', '#', '!']);
    let is_result_number =
        prefix.starts_with('#') && piece.text()[..typed.start].last().is_some_and(u8::is_ascii_alphanumeric);
    if is_result_number || !(has_sigil || is_anywhere && prefix.is_empty()) {
        return;
    }
    // Clients match loosely, so the prefix narrows the list only when it must be cut.
    if names.len() > MAX_ITEMS {
        list.is_incomplete = true;
        names.retain(|name| name.to_string().starts_with(&*prefix));
    }
    names.sort_by_key(|name| name.span().start.abs_diff(offset));
    let mut seen = HashSet::new();
    let nearest = names.into_iter().filter(|name| seen.insert(name.to_string())).take(MAX_ITEMS);
    list.items.extend(nearest.map(|name| {
        // Every client knows these kinds: they are in the first version of the protocol.
        let kind = match name.kind() {
            NameKind::Value => CompletionItemKind::VARIABLE,
            NameKind::Symbol => CompletionItemKind::FUNCTION,
            NameKind::AttributeAlias => CompletionItemKind::VALUE,
            NameKind::TypeAlias => CompletionItemKind::CLASS,
            _ => CompletionItemKind::REFERENCE,
        };
        let detail = Some(escape_controls(&assist::defining_line(piece.document(), name)));
        CompletionItem { detail, ..item(name.to_string(), kind, piece.range(typed.clone())) }
    }));
}
