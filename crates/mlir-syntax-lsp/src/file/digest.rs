//! What the requests about a whole file need from one piece. It outlives the piece's tree.

use std::cell::{Cell, OnceCell};
use std::collections::HashMap;

use lsp_types::SymbolKind;
use mlir_syntax::assist::{self, FoldKind, WordKind};
use mlir_syntax::{Diagnostic, Document, Span, Symbol, tc};

/// Each part is worked out when first needed. Spans count from the start of the piece.
#[derive(Default)]
pub(super) struct Digest {
    pub(super) checked: OnceCell<Checked>,
    pub(super) folds: OnceCell<Vec<(Span, FoldKind)>>,
    pub(super) words: OnceCell<Vec<Word>>,
    /// When a request last needed the piece's tree, if that is still kept.
    pub(super) last_use: Cell<Option<u64>>,
}

impl Digest {
    pub(super) fn used_at(time: Option<u64>) -> Self {
        Self { last_use: time.into(), ..Self::default() }
    }
}

pub(super) struct Checked {
    pub(super) diagnostics: Vec<Diagnostic>,
    pub(super) outline: Vec<Entry>,
}

/// An entry of the outline.
#[derive(Clone)]
pub(crate) struct Entry {
    pub(crate) name: String,
    pub(crate) detail: String,
    pub(crate) kind: SymbolKind,
    pub(crate) span: Span,
    pub(crate) name_span: Span,
    pub(crate) depth: usize,
}

/// A distinct word of a piece.
pub(crate) struct Word {
    pub(crate) first: Span,
    pub(crate) kind: WordKind,
    pub(crate) count: u32,
}

impl Checked {
    pub(super) fn of_mlir(document: &Document) -> Self {
        let diagnostics = document.diagnostics().into_iter().filter(|found| !found.is_expected()).collect();
        Self { diagnostics, outline: document.symbols().map(entry).collect() }
    }

    pub(super) fn of_tc(text: &[u8]) -> Self {
        let document = tc::Document::parse(text);
        let outline = document.definitions().filter(|it| !it.name.is_empty()).map(|definition| Entry {
            name: definition.name.into(),
            detail: definition.class.into(),
            kind: SymbolKind::FUNCTION,
            span: definition.class_span.start..definition.name_span.end,
            name_span: definition.name_span,
            depth: 0,
        });
        Self { diagnostics: document.diagnostics(), outline: outline.collect() }
    }
}

fn entry(symbol: Symbol) -> Entry {
    // The protocol forbids a blank name.
    let name = Some(symbol.name.bare()).filter(|text| !text.trim().is_empty());
    Entry {
        name: name.map_or_else(|| symbol.name.to_string(), Into::into),
        detail: symbol.operation_name.into(),
        kind: match symbol.kind {
            mlir_syntax::SymbolKind::Function => SymbolKind::FUNCTION,
            mlir_syntax::SymbolKind::Module => SymbolKind::MODULE,
            _ => SymbolKind::VARIABLE,
        },
        span: symbol.span,
        name_span: symbol.name.span(),
        depth: symbol.depth,
    }
}

pub(super) fn words(document: &Document) -> Vec<Word> {
    let mut words = HashMap::new();
    for (first, kind) in assist::words(document) {
        words.entry((kind, &document.text()[first.clone()])).or_insert(Word { first, kind, count: 0 }).count += 1;
    }
    words.into_values().collect()
}
