//! Completion of the names in scope, and of the words in the open files.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use lsp_types::{CompletionItem, CompletionItemKind, CompletionList, Range, TextEdit};
use mlir_syntax::assist::{self, WordKind};
use mlir_syntax::highlight::escape_controls;
use mlir_syntax::{Completions, NameKind, Span};

use crate::file::{File, Part};
use crate::protocol::At;
use crate::server::Files;

/// Of the names, and of the words. The client asks again as the text grows.
const MAX_ITEMS: usize = 200;

pub(super) fn complete(files: &Files, file: &File, At { position }: At) -> Option<CompletionList> {
    let (part, offset) = file.part_at(position)?;
    let mut list = CompletionList::default();
    let expected = assist::expected_word(part.document(), offset);
    if !matches!(expected, Some((_, WordKind::Operation))) {
        add_names(&mut list, part, offset);
    }
    if let Some((typed, kind)) = expected {
        add_words(&mut list, files, part, typed, kind);
    }
    list.items.iter_mut().enumerate().for_each(|(rank, item)| item.sort_text = Some(format!("{rank:03}")));
    Some(list)
}

/// The nearest come first.
fn add_names(list: &mut CompletionList, part: Part, offset: usize) {
    let Completions { typed, mut names, .. } = part.document().completions(offset);
    let prefix = String::from_utf8_lossy(&part.text()[typed.clone()]);
    // Clients match loosely, so the prefix narrows the list only when it must be cut.
    if names.len() > MAX_ITEMS {
        list.is_incomplete = true;
        names.retain(|name| name.bare().starts_with(&*prefix) || name.to_string().starts_with(&*prefix));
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
        let detail = Some(escape_controls(&assist::defining_line(part.document(), name)));
        CompletionItem { detail, ..item(name.to_string(), kind, part.range(typed.clone())) }
    }));
}

/// The most used come first. A piece that is not yet checked has no say, so that nothing waits for it.
fn add_words(list: &mut CompletionList, files: &Files, own: Part, typed: Span, kind: WordKind) {
    let others = files.values().filter(|file| !file.is_tc).flat_map(File::parts);
    let mut counts: HashMap<&[u8], u64> = HashMap::new();
    for part in others.filter(|&part| part.is_checked() || part == own) {
        let is_being_typed = |first: &Span, count| count == 1 && part == own && first.start == typed.start;
        for word in part.words().iter().filter(|word| word.kind == kind && !is_being_typed(&word.first, word.count)) {
            *counts.entry(&part.text()[word.first.clone()]).or_default() += u64::from(word.count);
        }
    }
    let prefix = String::from_utf8_lossy(&own.text()[typed.clone()]);
    let mut words: Vec<_> = counts.into_iter().map(|(word, n)| (Reverse(n), String::from_utf8_lossy(word))).collect();
    words.retain(|(_, word)| word.starts_with('!') || !prefix.starts_with('!'));
    if words.len() > MAX_ITEMS {
        list.is_incomplete = true;
        words.retain(|(_, word)| word.contains(&*prefix));
    }
    words.sort();
    let kind = match kind {
        WordKind::Operation => CompletionItemKind::KEYWORD,
        WordKind::Type => CompletionItemKind::CLASS,
        WordKind::Key => CompletionItemKind::PROPERTY,
        _ => CompletionItemKind::VALUE,
    };
    let range = own.range(typed);
    list.items.extend(words.into_iter().take(MAX_ITEMS).map(|(_, word)| item(word.into(), kind, range)));
}

fn item(text: String, kind: CompletionItemKind, typed: Range) -> CompletionItem {
    CompletionItem {
        label: escape_controls(&text),
        kind: Some(kind),
        text_edit: Some(TextEdit::new(typed, text).into()),
        ..CompletionItem::default()
    }
}
