//! What concerns a whole file: diagnostics, symbols and semantic tokens.

use lsp_types::{
    Diagnostic, DiagnosticRelatedInformation, DiagnosticSeverity, DocumentSymbol, DocumentSymbolResponse,
    NumberOrString, Position, PublishDiagnosticsParams, SemanticToken, SemanticTokens, SymbolInformation, SymbolKind,
};
use mlir_syntax::{Span, Symbol};

use crate::file::File;

/// More would slow the editor down, and help no one.
const MAX_DIAGNOSTICS: usize = 1000;

/// Deeper symbols are listed at this depth, since JSON readers limit nesting.
const MAX_DEPTH: usize = 32;

pub(crate) fn diagnostics(file: &File) -> PublishDiagnosticsParams {
    let found = file.document.diagnostics().into_iter().filter(|found| !found.is_expected());
    let diagnostics = found.take(MAX_DIAGNOSTICS).map(|found| Diagnostic {
        range: file.range(found.span()),
        severity: Some(DiagnosticSeverity::ERROR),
        code: Some(NumberOrString::String(found.kind().to_string())),
        source: Some("mlir-syntax".into()),
        message: found.message().into(),
        related_information: found.related().map(|first| {
            let message = "the first definition is here".into();
            vec![DiagnosticRelatedInformation { location: file.location(first), message }]
        }),
        ..Diagnostic::default()
    });
    PublishDiagnosticsParams::new(file.uri.clone(), diagnostics.collect(), Some(file.version))
}

#[expect(deprecated, reason = "the protocol's types have a field `deprecated`, which must be given")]
pub(crate) fn symbols(file: &File) -> DocumentSymbolResponse {
    if !file.client.nests_symbols {
        return DocumentSymbolResponse::Flat(flat_symbols(file).collect());
    }
    let mut roots: Vec<DocumentSymbol> = Vec::new();
    for symbol in file.document.symbols() {
        let mut siblings = &mut roots;
        for _ in 0..symbol.depth.min(MAX_DEPTH) {
            let last = siblings.len() - 1;
            siblings = siblings[last].children.get_or_insert_default();
        }
        siblings.push(DocumentSymbol {
            name: label(&symbol),
            kind: kind(&symbol),
            detail: Some(symbol.operation_name.into()),
            range: file.range(symbol.span),
            selection_range: file.range(symbol.name.span()),
            children: None,
            tags: None,
            deprecated: None,
        });
    }
    DocumentSymbolResponse::Nested(roots)
}

#[expect(deprecated, reason = "as above")]
pub(crate) fn flat_symbols(file: &File) -> impl Iterator<Item = SymbolInformation> {
    file.document.symbols().map(|symbol| SymbolInformation {
        name: label(&symbol),
        kind: kind(&symbol),
        location: file.location(symbol.span),
        container_name: None,
        tags: None,
        deprecated: None,
    })
}

/// The protocol forbids a blank name.
fn label(symbol: &Symbol) -> String {
    Some(symbol.name.bare()).filter(|text| !text.trim().is_empty()).map_or_else(|| symbol.name.to_string(), Into::into)
}

fn kind(symbol: &Symbol) -> SymbolKind {
    match symbol.kind {
        mlir_syntax::SymbolKind::Function => SymbolKind::FUNCTION,
        mlir_syntax::SymbolKind::Module => SymbolKind::MODULE,
        _ => SymbolKind::VARIABLE,
    }
}

/// Queries colour everything else.
pub(crate) fn argument_uses(file: &File, within: Span) -> SemanticTokens {
    let uses = file.document.names().filter(|name| name.is_argument() && !name.is_definition()).map(|name| name.span());
    let mut previous = Position::default();
    let tokens = uses.filter(|span| span.start < within.end && within.start < span.end).map(|span| {
        let start = file.position(span.start);
        let before = std::mem::replace(&mut previous, start);
        SemanticToken {
            delta_line: start.line - before.line,
            delta_start: start.character - if start.line == before.line { before.character } else { 0 },
            length: span.len() as u32,
            ..SemanticToken::default()
        }
    });
    SemanticTokens { result_id: None, data: tokens.collect() }
}
