//! Completion: what is offered where, and in which order.

mod names;
mod words;

use lsp_types::{
    CompletionContext, CompletionItem, CompletionItemKind, CompletionList, CompletionTextEdit, Documentation, Position,
    Range, TextEdit,
};
use mlir_syntax::assist::{self, WordKind};
use mlir_syntax::highlight::escape_controls;
use mlir_tablegen::Definitions;
use serde::Deserialize;

use super::definitions::page;
use crate::client::Client;
use crate::file::File;
use crate::workspace::Workspace;

/// Editors ask by themselves as letters are typed. These start a name, or go on with a word.
pub(crate) const TRIGGERS: [&str; 8] = ["%", "^", "@", "#", "!", "[", ".", "-"];

/// Of the names, and of the words. The client asks again as the text grows.
const MAX_ITEMS: usize = 200;

#[derive(Deserialize)]
pub(super) struct Params {
    position: Position,
    context: Option<CompletionContext>,
}

pub(super) fn complete(
    workspace: &Workspace,
    file: &File,
    Params { position, context }: Params,
) -> Option<CompletionList> {
    let (piece, offset) = file.piece_at(position)?;
    let trigger = context.and_then(|context| context.trigger_character);
    let in_comment = assist::is_in_comment(piece.document(), offset);
    let expected = assist::expected_word(piece.document(), offset);
    let mut list = CompletionList::default();
    if in_comment {
        names::add_variables(&mut list, file, piece.span().start + offset);
    }
    let is_for_variables = trigger.as_deref() == Some("[");
    if !is_for_variables {
        if !in_comment || assist::is_in_pattern(piece.document(), offset) {
            let is_operand = !in_comment && !matches!(expected, Some((_, WordKind::Operation)));
            names::add_names(&mut list, piece, offset, is_operand);
        }
        match expected {
            Some((typed, WordKind::Directive)) => words::add_directives(&mut list, file, piece, typed),
            Some((typed, kind)) => words::add_words(&mut list, workspace, piece, typed, kind),
            None => words::add_passes(&mut list, &workspace.definitions, file, position),
        }
    }
    prefer_what_is_typed(&mut list, file, position);
    list.items.iter_mut().enumerate().for_each(|(rank, item)| item.sort_text = Some(format!("{rank:03}")));
    Some(list)
}

/// Adds the page of the definition, once the user looks at an item.
pub(super) fn resolve(definitions: &Definitions, client: &Client, item: CompletionItem) -> CompletionItem {
    let definition = item.data.as_ref().and_then(|name| definitions.get(name.as_str()?));
    CompletionItem { documentation: definition.map(|it| Documentation::MarkupContent(page(client, it))), ..item }
}

/// Many editors accept the chosen item on Enter. If `i1` is typed, that must not be `i16`.
fn prefer_what_is_typed(list: &mut CompletionList, file: &File, position: Position) {
    let Some((piece, offset)) = file.piece_at(position) else { return };
    let changes_nothing = |item: &CompletionItem| match &item.text_edit {
        Some(CompletionTextEdit::Edit(edit)) => {
            piece.text().get(file.span(edit.range).start - piece.span().start..offset) == Some(edit.new_text.as_bytes())
        }
        _ => false,
    };
    if let Some(at) = list.items.iter().position(changes_nothing) {
        list.items[..=at].rotate_right(1);
        list.items[0].preselect = Some(true);
    }
}

fn item(text: String, kind: CompletionItemKind, typed: Range) -> CompletionItem {
    CompletionItem {
        label: escape_controls(&text),
        kind: Some(kind),
        text_edit: Some(TextEdit::new(typed, text).into()),
        ..CompletionItem::default()
    }
}
