//! Completion of the names in scope, of the words in the open files, and of FileCheck's variables.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use lsp_types::{CompletionContext, CompletionItem, CompletionItemKind, CompletionList, Position, Range, TextEdit};
use mlir_syntax::assist::{self, WordKind};
use mlir_syntax::highlight::escape_controls;
use mlir_syntax::{Completions, NameKind, Span};
use serde::Deserialize;

use super::{MAX_LINE, shorten};
use crate::file::{File, Part};
use crate::server::Files;

/// Of the names, and of the words. The client asks again as the text grows.
const MAX_ITEMS: usize = 200;

#[derive(Deserialize)]
pub(super) struct Params {
    position: Position,
    context: Option<CompletionContext>,
}

pub(super) fn complete(files: &Files, file: &File, Params { position, context }: Params) -> Option<CompletionList> {
    let (part, offset) = file.part_at(position)?;
    let mut list = CompletionList::default();
    if assist::is_in_comment(part.document(), offset) {
        add_variables(&mut list, file, part.span().start + offset);
        // Of the names of the code, a pattern spells out only symbols.
        add_names(&mut list, part, offset, |typed| typed.starts_with(NameKind::Symbol.sigil()));
    } else if context.is_none_or(|context| context.trigger_character.as_deref() != Some("[")) {
        let expected = assist::expected_word(part.document(), offset);
        add_names(&mut list, part, offset, |_| !matches!(expected, Some((_, WordKind::Operation))));
        if let Some((typed, kind)) = expected {
            add_words(&mut list, files, part, typed, kind);
        }
    }
    list.items.iter_mut().enumerate().for_each(|(rank, item)| item.sort_text = Some(format!("{rank:03}")));
    Some(list)
}

fn add_variables(list: &mut CompletionList, file: &File, offset: usize) {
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

/// The nearest come first.
fn add_names(list: &mut CompletionList, part: Part, offset: usize, is_wanted: impl Fn(&str) -> bool) {
    let Completions { typed, mut names, .. } = part.document().completions(offset);
    let prefix = String::from_utf8_lossy(&part.text()[typed.clone()]);
    if !is_wanted(&prefix) {
        return;
    }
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
