//! Completion of operations, types, attributes, keys and directives.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use lsp_types::{CompletionItemKind, CompletionList};
use mlir_syntax::Span;
use mlir_syntax::assist::{self, WordKind};
use mlir_syntax::lit::Test;

use super::{MAX_ITEMS, item};
use crate::file::{File, Files, OpenPiece};

/// The words of the open files come first, and then those that MLIR itself has.
pub(super) fn add_words(list: &mut CompletionList, files: &Files, own: OpenPiece, typed: Span, kind: WordKind) {
    let prefix = String::from_utf8_lossy(&own.text()[typed.clone()]).into_owned();
    let is_type = matches!(kind, WordKind::Type | WordKind::ElementType);
    let mut words = used_words(files, own, &typed, kind);
    words.extend(assist::builtin_words(kind).into_iter().map(Into::into));
    words.extend((is_type && assist::is_integer_type(&prefix)).then(|| prefix.clone()));
    let mut seen = HashSet::new();
    words.retain(|word| (word.starts_with('!') || !prefix.starts_with('!')) && seen.insert(word.clone()));
    // The next key may make an integer type that is not in this list.
    list.is_incomplete |= is_type;
    if words.len() > MAX_ITEMS {
        list.is_incomplete = true;
        words.retain(|word| word.contains(&prefix));
        words.sort_by_key(|word| (*word != prefix, !word.starts_with(&prefix)));
    }
    let kind = match kind {
        WordKind::Operation => CompletionItemKind::KEYWORD,
        WordKind::Type | WordKind::ElementType => CompletionItemKind::CLASS,
        WordKind::Key => CompletionItemKind::PROPERTY,
        _ => CompletionItemKind::VALUE,
    };
    let range = own.range(typed);
    list.items.extend(words.into_iter().take(MAX_ITEMS).map(|word| item(word, kind, range)));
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
