//! Which function answers which request. Each presents what `mlir-syntax` knows, and bounds its size.

mod actions;
pub(crate) mod commands;
pub(crate) mod completion;
mod definitions;
pub(crate) mod diagnostics;
pub(crate) mod formatting;
mod hover;
mod navigation;
mod outline;
mod sources;
mod structure;
mod symbols;
pub(crate) mod tokens;
mod uses;

use lsp_server::ErrorCode;
use lsp_types::MessageType;
use lsp_types::request::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::client::Client;
use crate::file::{File, Files};
use crate::outbox::Outbox;
use crate::protocol::{Answer, At, uri_of};
use crate::workers::Task;
use crate::workspace::Workspace;

/// The most characters that are quoted from one line.
const MAX_LINE: usize = 200;

/// Whether the answer is made of something from every piece.
pub(crate) fn needs_whole_files(method: &str) -> bool {
    matches!(method, DocumentSymbolRequest::METHOD | WorkspaceSymbolRequest::METHOD | FoldingRangeRequest::METHOD)
}

pub(crate) enum Reply {
    Now(Answer),
    Later(Task),
}

pub(crate) fn answer(
    workspace: &Workspace,
    client: &Client,
    outbox: &mut Outbox,
    method: &str,
    params: Value,
) -> Reply {
    let call = Call { files: &workspace.files, params };
    match task_for(workspace, client, outbox, method, &call) {
        Ok(Some(task)) => Reply::Later(task),
        Ok(None) => Reply::Now(answer_now(workspace, client, outbox, method, call)),
        Err(refusal) => Reply::Now(Err(refusal)),
    }
}

/// The work of a request that reads many files or runs a program.
fn task_for(
    workspace: &Workspace,
    client: &Client,
    outbox: &mut Outbox,
    method: &str,
    call: &Call,
) -> Result<Option<Task>, (ErrorCode, String)> {
    Ok(match method {
        References::METHOD => uses::search(workspace, call.file()?, call.params::<At>()?.position),
        WorkspaceSymbolRequest::METHOD => {
            Some(symbols::search(workspace, client.unit, call.params["query"].as_str().unwrap_or_default()))
        }
        ExecuteCommand::METHOD => {
            let task = commands::execute(&workspace.files, call.params()?);
            task.map_err(|cause| outbox.show(MessageType::ERROR, &cause)).ok()
        }
        _ => None,
    })
}

fn answer_now(workspace: &Workspace, client: &Client, outbox: &mut Outbox, method: &str, call: Call) -> Answer {
    let definitions = &*workspace.definitions;
    match method {
        GotoDefinition::METHOD => call.on_mlir(|file, at| navigation::definition(definitions, file, at)),
        References::METHOD => call.on_mlir(navigation::references),
        DocumentHighlightRequest::METHOD => call.on_mlir(navigation::highlights),
        PrepareRenameRequest::METHOD => call.on_mlir(navigation::prepare_rename),
        Rename::METHOD => call.try_on_mlir(navigation::rename),
        HoverRequest::METHOD => call.on_mlir(|file, at| hover::hover(definitions, file, at)),
        InlayHintRequest::METHOD => call.on_mlir(hover::inlay_hints),
        Completion::METHOD => call.on_mlir(|file, at| completion::complete(workspace, file, at)),
        ResolveCompletionItem::METHOD => Ok(json!(completion::resolve(definitions, client, call.params()?))),
        CodeLensRequest::METHOD => call.on_mlir(commands::lenses),
        CodeActionRequest::METHOD => call.on_mlir(actions::offered),
        Formatting::METHOD | RangeFormatting::METHOD if call.file()?.is_excluded => Ok(Value::Null),
        Formatting::METHOD => call.on_mlir(|file, whole| formatting::document(file, outbox, whole)),
        RangeFormatting::METHOD => call.on_mlir(|file, within| formatting::range(file, outbox, within)),
        OnTypeFormatting::METHOD => call.on_mlir(formatting::on_typing),
        FoldingRangeRequest::METHOD => call.on_mlir(structure::folds),
        SelectionRangeRequest::METHOD => call.on_mlir(structure::selections),
        SemanticTokensFullRequest::METHOD => call.on_mlir(tokens::of_file),
        SemanticTokensRangeRequest::METHOD => call.on_mlir(tokens::of_range),
        DocumentSymbolRequest::METHOD => Ok(outline::of_file(call.file()?)),
        // The user has been shown why the command did not start.
        ExecuteCommand::METHOD => Ok(Value::Null),
        _ => Err((ErrorCode::MethodNotFound, format!("`{method}` is not a request that this server answers"))),
    }
}

struct Call<'f> {
    files: &'f Files,
    params: Value,
}

impl<'f> Call<'f> {
    fn file(&self) -> Result<&'f File, (ErrorCode, String)> {
        let file = uri_of(&self.params).and_then(|uri| self.files.get(uri));
        file.ok_or((ErrorCode::InvalidParams, "the document is not open".into()))
    }

    fn params<P: DeserializeOwned>(&self) -> Result<P, (ErrorCode, String)> {
        P::deserialize(&self.params).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))
    }

    /// In a `.tc` document the answer is null.
    fn on_mlir<P: DeserializeOwned, R: Serialize>(self, handler: impl FnOnce(&'f File, P) -> R) -> Answer {
        self.try_on_mlir(|file, params| Ok(handler(file, params)))
    }

    fn try_on_mlir<P: DeserializeOwned, R: Serialize>(
        self,
        handler: impl FnOnce(&'f File, P) -> Result<R, String>,
    ) -> Answer {
        let (params, file) = (self.params()?, self.file()?);
        let result = (!file.is_tc).then(|| handler(file, params)).transpose();
        Ok(json!(result.map_err(|message| (ErrorCode::RequestFailed, message))?))
    }
}

/// Cuts a list of nested things down to `limit`. The deepest go first, and among those the last.
fn keep_shallowest<T>(items: &mut Vec<T>, limit: usize, depth: impl Fn(&T) -> usize) {
    if items.len() > limit {
        let mut ranks: Vec<(usize, usize)> = items.iter().map(&depth).zip(0..).collect();
        let first_dropped = *ranks.select_nth_unstable(limit).1;
        let mut places = 0..;
        items.retain(|item| places.next().is_some_and(|place| (depth(item), place) < first_dropped));
    }
}

fn shorten(text: &str, characters: usize) -> String {
    text.char_indices().nth(characters).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}
