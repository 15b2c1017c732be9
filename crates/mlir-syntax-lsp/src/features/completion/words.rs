//! Completion of operations, types, attributes, keys, passes and directives.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use lsp_types::{CompletionItem, CompletionItemKind, CompletionList, Position};
use mlir_syntax::Span;
use mlir_syntax::assist::{self, WordKind};
use mlir_syntax::highlight::escape_controls;
use mlir_syntax::lit::Test;
use mlir_tablegen::{Definition, Definitions, Kind};

use super::{MAX_ITEMS, item};
use crate::features::{MAX_LINE, shorten};
use crate::file::{File, Files, OpenPiece};
use crate::workspace::Workspace;

/// The words of the open files come first, then those that MLIR itself has, and then those of the `.td` files.
pub(super) fn add_words(list: &mut CompletionList, workspace: &Workspace, own: OpenPiece, typed: Span, kind: WordKind) {
    let prefix = String::from_utf8_lossy(&own.text()[typed.clone()]).into_owned();
    let is_type = matches!(kind, WordKind::Type | WordKind::ElementType);
    let (item_kind, defined_kind) = match kind {
        WordKind::Operation => (CompletionItemKind::KEYWORD, Some(Kind::Operation)),
        WordKind::Type | WordKind::ElementType => (CompletionItemKind::CLASS, Some(Kind::Type)),
        WordKind::Attribute => (CompletionItemKind::VALUE, Some(Kind::Attribute)),
        _ => (CompletionItemKind::PROPERTY, None),
    };
    let mut words = used_words(&workspace.files, own, &typed, kind);
    words.extend(assist::builtin_words(kind).into_iter().map(Into::into));
    words.extend((is_type && assist::is_integer_type(&prefix)).then(|| prefix.clone()));
    // The builtin dialect's types and attributes are not written by the names of their definitions.
    let is_written = |name: &String| !name.starts_with("!builtin.") && !name.starts_with("#builtin.");
    let defined = workspace.definitions.iter().filter(|it| Some(it.kind) == defined_kind);
    words.extend(defined.map(|definition| definition.name.clone()).filter(is_written));
    let mut seen = HashSet::new();
    words.retain(|word| (word.starts_with('!') || !prefix.starts_with('!')) && seen.insert(word.clone()));
    // The next key may make an integer type that is not in this list.
    list.is_incomplete |= is_type;
    narrow(list, &mut words, &prefix);
    // An editor matches items with the whole word before the cursor, which in `tensor<4xf` starts with the shape.
    let before = &own.text()[..typed.start];
    let shape = before.rsplit(|byte| !byte.is_ascii_alphanumeric()).next().filter(|_| kind == WordKind::ElementType);
    let shape = String::from_utf8_lossy(shape.unwrap_or_default());
    let range = own.range(typed.start - shape.len()..typed.end);
    list.items.extend(words.into_iter().map(|word| {
        let definition = match kind {
            WordKind::Operation => workspace.definitions.operation(&word, None::<&str>),
            _ => workspace.definitions.get(&word).filter(|it| Some(it.kind) == defined_kind),
        };
        let (label, whole) = (escape_controls(&word), format!("{shape}{word}"));
        let filter_text = (!shape.is_empty()).then(|| whole.clone());
        with_summary(CompletionItem { label, filter_text, ..item(whole, item_kind, range) }, definition)
    }));
}

/// A flag of a RUN line, or an entry of its pipeline.
pub(super) fn add_passes(list: &mut CompletionList, definitions: &Definitions, file: &File, position: Position) {
    let Some(((span, name), offset)) = file.pass_at(position).zip(file.offset(position)) else { return };
    let passes = definitions.iter().filter(|definition| definition.kind == Kind::Pass);
    let mut names: Vec<_> = passes.map(|pass| pass.name.trim_start_matches('-').to_owned()).collect();
    names.dedup();
    let start = span.start.min(offset);
    narrow(list, &mut names, name.get(..offset - start).unwrap_or_default());
    // An editor takes `-` for the end of a word, and would go on to match only what follows it.
    list.is_incomplete = true;
    let range = file.range(start..offset);
    list.items.extend(names.into_iter().map(|name| {
        let definition = definitions.pass(&name);
        with_summary(item(name, CompletionItemKind::FUNCTION, range), definition)
    }));
}

/// Clients match loosely, so the prefix narrows a list only when it must be cut.
fn narrow(list: &mut CompletionList, words: &mut Vec<String>, prefix: &str) {
    if words.len() > MAX_ITEMS {
        list.is_incomplete = true;
        words.retain(|word| word.contains(prefix));
        words.sort_by_key(|word| (word != prefix, !word.starts_with(prefix)));
        words.truncate(MAX_ITEMS);
    }
}

fn with_summary(item: CompletionItem, definition: Option<&Definition>) -> CompletionItem {
    let summary = definition.and_then(|definition| definition.summary.as_deref());
    CompletionItem {
        detail: summary
            .map(|text| escape_controls(&shorten(&Vec::from_iter(text.split_whitespace()).join(" "), MAX_LINE))),
        data: definition.map(|definition| definition.name.clone().into()),
        ..item
    }
}

/// The most used come first. A piece that is not yet checked has no say, so that nothing waits for it.
fn used_words(files: &Files, own: OpenPiece, typed: &Span, kind: WordKind) -> Vec<String> {
    let pieces = files.values().filter(|file| !file.is_tc).flat_map(File::pieces);
    let mut counts: HashMap<&[u8], u64> = HashMap::new();
    for piece in pieces.filter(|&piece| piece.is_checked() || piece == own) {
        let is_being_typed = |first: &Span, count| count == 1 && piece == own && first.start == typed.start;
        for word in piece.words().iter().filter(|word| word.kind == kind && !is_being_typed(&word.first, word.count)) {
            *counts.entry(&piece.text()[word.first.clone()]).or_default() += u64::from(word.count);
        }
    }
    let mut words: Vec<_> = counts.into_iter().map(|(word, count)| (Reverse(count), word)).collect();
    words.sort_unstable();
    words.into_iter().map(|(_, word)| String::from_utf8_lossy(word).into()).collect()
}

/// Only those that start with what is typed: an editor's loose matching would find one in most words of prose.
pub(super) fn add_directives(list: &mut CompletionList, file: &File, own: OpenPiece, typed: Span) {
    let mut words = match file.test() {
        Some(test) => test.directive_words(),
        None => Test::new(["// RUN: FileCheck %s"]).as_ref().map(Test::directive_words).unwrap_or_default(),
    };
    words.extend(assist::builtin_words(WordKind::Directive).into_iter().map(Into::into));
    words.retain(|word| word.as_bytes().starts_with(&own.text()[typed.clone()]));
    let has_colon = own.text()[typed.end..].starts_with(b":");
    let range = own.range(typed);
    list.is_incomplete = true;
    list.items.extend(words.into_iter().take(MAX_ITEMS).map(|word| {
        item(if has_colon { word.trim_end_matches(':').into() } else { word }, CompletionItemKind::KEYWORD, range)
    }));
}
