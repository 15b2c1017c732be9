//! What the requests about a whole file need from one piece. It outlives the piece's tree.

use std::cell::{Cell, OnceCell};
use std::collections::HashMap;

use lsp_types::SymbolKind;
use mlir_syntax::assist::{self, FoldKind, WordKind};
use mlir_syntax::log::Header;
use mlir_syntax::{Diagnostic, Document, Piece, Span, Symbol, tc};

/// Each field is worked out when first needed. Spans count from the start of the piece.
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

    /// Makes the digest of `piece` from this one, which is that of `twin`, if the two dumps differ only in
    /// their headers and have no findings. Half the passes of a log change nothing, so this saves half the parsing.
    pub(super) fn for_same_body(&self, twin: &Piece, piece: &Piece) -> Option<Self> {
        let checked = self.checked.get().filter(|it| it.diagnostics.is_empty() && twin.body() == piece.body())?;
        let dump = dump(twin, None).and(dump(piece, checked.top_symbol.as_deref()))?;
        // Only the headers differ in length, and only the dump's own fold starts before the body.
        let place = |at: usize| if at == 0 { 0 } else { at + piece.text().len() - twin.text().len() };
        let moved = |span: &Span| place(span.start)..place(span.end);
        let symbols = checked.outline.iter().skip(1);
        let symbols = symbols.map(|it| Entry { span: moved(&it.span), name_span: moved(&it.name_span), ..it.clone() });
        let folds: Vec<_> = self.folds.get()?.iter().map(|(span, kind)| (moved(span), *kind)).collect();
        let words: Vec<_> = self.words.get()?.iter().map(|word| Word { first: moved(&word.first), ..*word }).collect();
        let outline = [dump].into_iter().chain(symbols).collect();
        let checked = Checked { diagnostics: Vec::new(), outline, top_symbol: checked.top_symbol.clone() };
        Some(Self { checked: checked.into(), folds: folds.into(), words: words.into(), last_use: Cell::default() })
    }
}

pub(super) struct Checked {
    pub(super) diagnostics: Vec<Diagnostic>,
    pub(super) outline: Vec<Entry>,
    /// In a dump, the symbol of the operation that the pass ran on.
    top_symbol: Option<String>,
}

/// An entry of the outline.
#[derive(Clone)]
pub(crate) struct Entry {
    pub(crate) name: String,
    /// The operation or the class that defines it. A dump has none.
    pub(crate) detail: Option<String>,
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
    pub(super) fn of_mlir(piece: &Piece) -> Self {
        let document = piece.document();
        let top_symbol = piece.header().and_then(|_| Some(document.operations().next()?.symbol()?.bare().into_owned()));
        let dump = dump(piece, top_symbol.as_deref());
        let depth = usize::from(dump.is_some());
        let symbols = symbols_of(document).map(|entry| Entry { depth: entry.depth + depth, ..entry });
        let diagnostics = document.diagnostics().into_iter().filter(|finding| !finding.is_expected()).collect();
        Self { diagnostics, outline: dump.into_iter().chain(symbols).collect(), top_symbol }
    }

    pub(super) fn of_tc(text: &[u8]) -> Self {
        let document = tc::Document::parse(text);
        let outline = document.definitions().filter(|it| !it.name.is_empty()).map(|definition| Entry {
            name: definition.name.into(),
            detail: Some(definition.class.into()),
            kind: SymbolKind::FUNCTION,
            span: definition.class_span.start..definition.name_span.end,
            name_span: definition.name_span,
            depth: 0,
        });
        Self { diagnostics: document.diagnostics(), outline: outline.collect(), top_symbol: None }
    }
}

fn dump(piece: &Piece, top_symbol: Option<&str>) -> Option<Entry> {
    let header = piece.header()?;
    let header_end = piece.text().len() - piece.body().len();
    let mut title = Header::parse(header)?;
    title.symbol = title.symbol.or(top_symbol.map(Into::into));
    Some(Entry {
        name: title.to_string(),
        detail: None,
        kind: SymbolKind::NAMESPACE,
        span: 0..piece.text().trim_ascii_end().len().max(header_end),
        name_span: header_end - header.len()..header_end,
        depth: 0,
    })
}

pub(crate) fn symbols_of(document: &Document) -> impl Iterator<Item = Entry> {
    document.symbols().map(entry)
}

fn entry(symbol: Symbol) -> Entry {
    // The protocol forbids a blank name.
    let name = Some(symbol.name.bare()).filter(|text| !text.trim().is_empty());
    Entry {
        name: name.map_or_else(|| symbol.name.to_string(), Into::into),
        detail: Some(symbol.operation_name.into()),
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
