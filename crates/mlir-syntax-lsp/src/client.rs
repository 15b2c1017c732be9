//! What the client has declared.

use std::path::PathBuf;

use mlir_syntax::ColumnUnit;
use serde_json::Value;

use crate::protocol::path_of;

/// A capability that the client leaves out is one that it lacks.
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
    /// The user trusts the workspace, so its commands may be run when asked for.
    pub(crate) is_trusted: bool,
    pub(crate) applies_edits: bool,
    /// It refuses an edit that names an older version of a document.
    pub(crate) checks_versions: bool,
    pub(crate) shows_lenses: bool,
    pub(crate) refreshes_lenses: bool,
    pub(crate) prepares_rename: bool,
    /// It takes a code action with an edit, and not only one with a command.
    pub(crate) applies_actions: bool,
}

impl Client {
    /// Only the keys that matter are read, so that an odd value elsewhere does no harm.
    pub(crate) fn new(initialize: &Value) -> Self {
        let capabilities = &initialize["capabilities"];
        let document = &capabilities["textDocument"];
        let has_utf8 = items(&capabilities["general"]["positionEncodings"]).any(|name| name == "utf-8");
        let folders = items(&initialize["workspaceFolders"]).map(|folder| &folder["uri"]);
        let mut roots: Vec<_> = folders.filter_map(|uri| path_of(uri.as_str()?)).collect();
        roots.extend(initialize["rootUri"].as_str().and_then(path_of).filter(|root| !roots.contains(root)));
        Self {
            unit: if has_utf8 { ColumnUnit::Utf8 } else { ColumnUnit::Utf16 },
            // The formats come in the order of preference.
            reads_markdown: document["hover"]["contentFormat"][0] == "markdown",
            nests_symbols: document["documentSymbol"]["hierarchicalDocumentSymbolSupport"] == true,
            shows_related: document["publishDiagnostics"]["relatedInformation"] == true,
            fold_limit: document["foldingRange"]["rangeLimit"].as_u64().and_then(|limit| limit.try_into().ok()),
            wants_all_tokens: initialize["initializationOptions"]["semanticTokens"] == "all",
            roots,
            is_trusted: initialize["initializationOptions"]["trusted"] != false,
            applies_edits: capabilities["workspace"]["applyEdit"] == true,
            checks_versions: capabilities["workspace"]["workspaceEdit"]["documentChanges"] == true,
            shows_lenses: document["codeLens"].is_object(),
            refreshes_lenses: capabilities["workspace"]["codeLens"]["refreshSupport"] == true,
            prepares_rename: document["rename"]["prepareSupport"] == true,
            applies_actions: document["codeAction"]["codeActionLiteralSupport"].is_object(),
        }
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}
