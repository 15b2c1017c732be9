//! What the client and the server agree on.

use lsp_types::{
    CompletionOptions, InitializeResult, OneOf, PositionEncodingKind, RenameOptions, SemanticTokenType,
    SemanticTokensFullOptions, SemanticTokensLegend, SemanticTokensOptions, ServerCapabilities, ServerInfo,
    TextDocumentSyncKind,
};
use mlir_syntax::ColumnUnit;
use serde_json::Value;

#[derive(Clone, Copy)]
pub(crate) struct Client {
    pub(crate) unit: ColumnUnit,
    pub(crate) reads_markdown: bool,
    pub(crate) nests_symbols: bool,
}

impl Client {
    /// Only the keys that matter are read, so that an odd value elsewhere does no harm.
    pub(crate) fn new(initialize: &Value) -> Self {
        let capabilities = &initialize["capabilities"];
        let document = &capabilities["textDocument"];
        let mut encodings = capabilities["general"]["positionEncodings"].as_array().into_iter().flatten();
        let formats = document["hover"]["contentFormat"].as_array();
        Self {
            unit: if encodings.any(|name| name == "utf-8") { ColumnUnit::Utf8 } else { ColumnUnit::Utf16 },
            reads_markdown: formats.is_none_or(|formats| formats.iter().any(|format| format == "markdown")),
            nests_symbols: document["documentSymbol"]["hierarchicalDocumentSymbolSupport"] != false,
        }
    }

    pub(crate) fn answer(self) -> InitializeResult {
        let utf8 = self.unit == ColumnUnit::Utf8;
        let tokens = SemanticTokensOptions {
            legend: SemanticTokensLegend { token_types: vec![SemanticTokenType::PARAMETER], token_modifiers: vec![] },
            range: Some(true),
            full: Some(SemanticTokensFullOptions::Bool(true)),
            ..Default::default()
        };
        let capabilities = ServerCapabilities {
            position_encoding: Some(if utf8 { PositionEncodingKind::UTF8 } else { PositionEncodingKind::UTF16 }),
            text_document_sync: Some(TextDocumentSyncKind::INCREMENTAL.into()),
            definition_provider: Some(OneOf::Left(true)),
            references_provider: Some(OneOf::Left(true)),
            document_highlight_provider: Some(OneOf::Left(true)),
            document_symbol_provider: Some(OneOf::Left(true)),
            workspace_symbol_provider: Some(OneOf::Left(true)),
            hover_provider: Some(true.into()),
            rename_provider: Some(OneOf::Right(RenameOptions {
                prepare_provider: Some(true),
                work_done_progress_options: Default::default(),
            })),
            completion_provider: Some(CompletionOptions {
                trigger_characters: Some(["%", "^", "@", "#", "!"].map(String::from).into()),
                ..Default::default()
            }),
            semantic_tokens_provider: Some(tokens.into()),
            ..Default::default()
        };
        let server_info = ServerInfo { name: "mlir-syntax".into(), version: Some(env!("CARGO_PKG_VERSION").into()) };
        InitializeResult { capabilities, server_info: Some(server_info) }
    }
}
