//! What the client and the server agree on.

use std::path::PathBuf;

use lsp_types::{
    CodeActionKind, CodeActionOptions, CompletionOptions, DocumentOnTypeFormattingOptions, InitializeResult, OneOf,
    PositionEncodingKind, RenameOptions, ServerCapabilities, ServerInfo, TextDocumentSyncKind,
};
use mlir_syntax::ColumnUnit;
use serde_json::Value;

use crate::features::{formatting, tokens};
use crate::protocol::path_of;

/// What the client has declared. A capability that it leaves out is one that it lacks.
pub(crate) struct Client {
    pub(crate) unit: ColumnUnit,
    pub(crate) reads_markdown: bool,
    pub(crate) nests_symbols: bool,
    pub(crate) shows_related: bool,
    pub(crate) fold_limit: Option<usize>,
    /// It has no grammar of its own, and takes every colour from semantic tokens.
    pub(crate) wants_all_tokens: bool,
    /// The folders of its workspace.
    pub(crate) roots: Vec<PathBuf>,
    prepares_rename: bool,
    /// It takes a code action with an edit, and not only one with a command.
    applies_actions: bool,
}

impl Client {
    /// Only the keys that matter are read, so that an odd value elsewhere does no harm.
    pub(crate) fn new(initialize: &Value) -> Self {
        let capabilities = &initialize["capabilities"];
        let document = &capabilities["textDocument"];
        let has_utf8 = items(&capabilities["general"]["positionEncodings"]).any(|name| name == "utf-8");
        let folders = items(&initialize["workspaceFolders"]).map(|folder| &folder["uri"]);
        Self {
            unit: if has_utf8 { ColumnUnit::Utf8 } else { ColumnUnit::Utf16 },
            // The formats come in the order of preference.
            reads_markdown: document["hover"]["contentFormat"][0] == "markdown",
            nests_symbols: document["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true,
            shows_related: document["publishDiagnostics"]["relatedInformation"] == true,
            fold_limit: document["foldingRange"]["rangeLimit"].as_u64().and_then(|limit| limit.try_into().ok()),
            wants_all_tokens: initialize["initializationOptions"]["semanticTokens"] == "all",
            roots: folders.chain([&initialize["rootUri"]]).filter_map(|uri| path_of(uri.as_str()?)).collect(),
            prepares_rename: document["rename"]["prepareSupport"] == true,
            applies_actions: document["codeAction"]["codeActionLiteralSupport"].is_object(),
        }
    }

    pub(crate) fn answer(&self) -> InitializeResult {
        let utf8 = self.unit == ColumnUnit::Utf8;
        let prepared = RenameOptions { prepare_provider: Some(true), work_done_progress_options: Default::default() };
        let quick_fixes =
            CodeActionOptions { code_action_kinds: Some(vec![CodeActionKind::QUICKFIX]), ..Default::default() };
        let capabilities = ServerCapabilities {
            position_encoding: Some(if utf8 { PositionEncodingKind::UTF8 } else { PositionEncodingKind::UTF16 }),
            text_document_sync: Some(TextDocumentSyncKind::INCREMENTAL.into()),
            definition_provider: Some(OneOf::Left(true)),
            references_provider: Some(OneOf::Left(true)),
            document_highlight_provider: Some(OneOf::Left(true)),
            document_symbol_provider: Some(OneOf::Left(true)),
            workspace_symbol_provider: Some(OneOf::Left(true)),
            hover_provider: Some(true.into()),
            inlay_hint_provider: Some(OneOf::Left(true)),
            folding_range_provider: Some(true.into()),
            selection_range_provider: Some(true.into()),
            rename_provider: Some(if self.prepares_rename { OneOf::Right(prepared) } else { OneOf::Left(true) }),
            completion_provider: Some(CompletionOptions {
                trigger_characters: Some(["%", "^", "@", "#", "!", "["].map(String::from).into()),
                ..Default::default()
            }),
            code_action_provider: self.applies_actions.then(|| quick_fixes.into()),
            document_formatting_provider: Some(OneOf::Left(true)),
            document_range_formatting_provider: Some(OneOf::Left(true)),
            document_on_type_formatting_provider: Some(DocumentOnTypeFormattingOptions {
                first_trigger_character: formatting::TRIGGERS[0].into(),
                more_trigger_character: Some(formatting::TRIGGERS[1..].iter().map(|&it| it.into()).collect()),
            }),
            semantic_tokens_provider: Some(tokens::options(self).into()),
            ..Default::default()
        };
        let server_info = ServerInfo { name: "mlir-syntax".into(), version: Some(env!("CARGO_PKG_VERSION").into()) };
        InitializeResult { capabilities, server_info: Some(server_info) }
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}
