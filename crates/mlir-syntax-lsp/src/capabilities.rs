//! What the server offers a client.

use lsp_types::{
    CodeActionKind, CodeActionOptions, CodeLensOptions, CompletionOptions, DocumentOnTypeFormattingOptions,
    ExecuteCommandOptions, InitializeResult, OneOf, PositionEncodingKind, RenameOptions, ServerCapabilities,
    ServerInfo, TextDocumentSyncKind,
};
use mlir_syntax::ColumnUnit;
use serde_json::json;

use crate::client::Client;
use crate::features::{commands, completion, formatting, tokens};

pub(crate) fn for_client(client: &Client) -> InitializeResult {
    let utf8 = client.unit == ColumnUnit::Utf8;
    let prepared = RenameOptions { prepare_provider: Some(true), work_done_progress_options: Default::default() };
    let kinds = vec![CodeActionKind::QUICKFIX, CodeActionKind::REFACTOR_REWRITE];
    let actions = CodeActionOptions { code_action_kinds: Some(kinds), ..Default::default() };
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
        rename_provider: Some(if client.prepares_rename { OneOf::Right(prepared) } else { OneOf::Left(true) }),
        completion_provider: Some(CompletionOptions {
            trigger_characters: Some(completion::TRIGGERS.map(String::from).into()),
            resolve_provider: Some(true),
            ..Default::default()
        }),
        code_action_provider: client.applies_actions.then(|| actions.into()),
        code_lens_provider: Some(CodeLensOptions { resolve_provider: None }),
        execute_command_provider: Some(ExecuteCommandOptions {
            commands: commands::NAMES.map(String::from).into(),
            ..Default::default()
        }),
        document_formatting_provider: Some(OneOf::Left(true)),
        document_range_formatting_provider: Some(OneOf::Left(true)),
        document_on_type_formatting_provider: Some(DocumentOnTypeFormattingOptions {
            first_trigger_character: formatting::TRIGGERS[0].into(),
            more_trigger_character: Some(formatting::TRIGGERS[1..].iter().map(|&it| it.into()).collect()),
        }),
        semantic_tokens_provider: Some(tokens::options(client).into()),
        experimental: Some(json!({"openFromDisk": true})),
        ..Default::default()
    };
    let server_info = ServerInfo { name: "mlir-syntax".into(), version: Some(env!("CARGO_PKG_VERSION").into()) };
    InitializeResult { capabilities, server_info: Some(server_info) }
}
