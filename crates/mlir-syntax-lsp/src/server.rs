//! The state of a connection, and which function answers which message.

use std::collections::{BTreeSet, HashMap};
use std::mem;

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{self, Notification as _};
use lsp_types::request;
use lsp_types::{DidChangeTextDocumentParams, DidCloseTextDocumentParams, DidOpenTextDocumentParams};
use lsp_types::{LogMessageParams, MessageType, PublishDiagnosticsParams};
use mlir_syntax::Document;
use serde_json::{Value, from_value, json};

use crate::capabilities::Client;
use crate::file::File;
use crate::{completion, hover, navigation, overview};

/// A file up to this long is checked at every change, which takes a few milliseconds.
const CHECKED_AT_ONCE: usize = 64 << 10;

type Answer = Result<Value, (ErrorCode, String)>;

#[derive(Default)]
pub(crate) struct Server {
    client: Option<Client>,
    shut_down: bool,
    files: HashMap<String, File>,
    unchecked: BTreeSet<String>,
}

impl Server {
    pub(crate) fn is_shut_down(&self) -> bool {
        self.shut_down
    }

    pub(crate) fn has_unchecked_files(&self) -> bool {
        !self.unchecked.is_empty()
    }

    pub(crate) fn check_files(&mut self) -> Vec<Message> {
        let files = mem::take(&mut self.unchecked).into_iter().filter_map(|uri| self.files.get(&uri));
        files.map(|file| publish(overview::diagnostics(file))).collect()
    }

    pub(crate) fn handle(&mut self, message: Message) -> Vec<Message> {
        let reply = match message {
            Message::Request(Request { id, method, params }) => {
                Some(Message::Response(match self.request(&method, params) {
                    Ok(result) => Response::new_ok(id, result),
                    Err((code, message)) => Response::new_err(id, code as i32, message),
                }))
            }
            Message::Notification(Notification { method, params }) => {
                self.notification(&method, params).unwrap_or_else(|error| {
                    let log = LogMessageParams { typ: MessageType::ERROR, message: format!("{method}: {error}") };
                    Some(Notification::new(notification::LogMessage::METHOD.into(), log).into())
                })
            }
            Message::Response(_) => None,
        };
        reply.into_iter().collect()
    }

    fn request(&mut self, method: &str, params: Value) -> Answer {
        use request::*;
        let refuse = |code, message: &str| Err((code, message.to_owned()));
        match method {
            _ if self.shut_down => refuse(ErrorCode::InvalidRequest, "the server has been shut down"),
            Initialize::METHOD if self.client.is_none() => Ok(json!(self.client.insert(Client::new(&params)).answer())),
            Initialize::METHOD => refuse(ErrorCode::InvalidRequest, "the server is already initialized"),
            _ if self.client.is_none() => refuse(ErrorCode::ServerNotInitialized, "`initialize` must come first"),
            Shutdown::METHOD => {
                (self.shut_down, self.unchecked) = (true, BTreeSet::new());
                Ok(Value::Null)
            }
            GotoDefinition::METHOD => self.answer::<GotoDefinition>(params, navigation::definition),
            References::METHOD => self.answer::<References>(params, navigation::references),
            DocumentHighlightRequest::METHOD => self.answer::<DocumentHighlightRequest>(params, navigation::highlights),
            PrepareRenameRequest::METHOD => self.answer::<PrepareRenameRequest>(params, navigation::prepare_rename),
            Rename::METHOD => self.try_answer::<Rename>(params, navigation::rename),
            HoverRequest::METHOD => self.answer::<HoverRequest>(params, hover::hover),
            Completion::METHOD => self.answer::<Completion>(params, completion::complete),
            DocumentSymbolRequest::METHOD => {
                self.answer::<DocumentSymbolRequest>(params, |file, _| Some(overview::symbols(file)))
            }
            // Neovim's `:tag` fails while a server without this is attached.
            WorkspaceSymbolRequest::METHOD => {
                let query = params["query"].as_str().unwrap_or_default().to_lowercase();
                let symbols = self.files.values().flat_map(overview::flat_symbols);
                Ok(json!(symbols.filter(|symbol| symbol.name.to_lowercase().contains(&query)).collect::<Vec<_>>()))
            }
            SemanticTokensFullRequest::METHOD => self.answer::<SemanticTokensFullRequest>(params, |file, _| {
                Some(overview::argument_uses(file, 0..usize::MAX).into())
            }),
            SemanticTokensRangeRequest::METHOD => self.answer::<SemanticTokensRangeRequest>(params, |file, params| {
                Some(overview::argument_uses(file, file.span(params.range)).into())
            }),
            _ => refuse(ErrorCode::MethodNotFound, &format!("`{method}` is not a request that this server answers")),
        }
    }

    fn answer<R: request::Request>(&self, params: Value, handler: fn(&File, R::Params) -> R::Result) -> Answer {
        self.try_answer::<R>(params, |file, params| Ok(handler(file, params)))
    }

    fn try_answer<R: request::Request>(
        &self,
        params: Value,
        handler: impl Fn(&File, R::Params) -> Result<R::Result, String>,
    ) -> Answer {
        let file = params["textDocument"]["uri"].as_str().and_then(|uri| self.files.get(uri));
        let params = from_value(params).map_err(|error| (ErrorCode::InvalidParams, error.to_string()))?;
        let file = file.ok_or((ErrorCode::InvalidParams, "the document is not open".into()))?;
        Ok(json!(handler(file, params).map_err(|message| (ErrorCode::RequestFailed, message))?))
    }

    fn notification(&mut self, method: &str, params: Value) -> Result<Option<Message>, Box<dyn std::error::Error>> {
        let Some(client) = self.client.filter(|_| !self.shut_down) else { return Ok(None) };
        let file = match method {
            notification::DidOpenTextDocument::METHOD => {
                let item = from_value::<DidOpenTextDocumentParams>(params)?.text_document;
                let file = File { uri: item.uri, version: item.version, document: Document::parse(item.text), client };
                self.files.entry(file.uri.to_string()).insert_entry(file).into_mut()
            }
            notification::DidChangeTextDocument::METHOD => {
                let DidChangeTextDocumentParams { text_document, content_changes } = from_value(params)?;
                let file = self.files.get_mut(text_document.uri.as_str()).ok_or("the document is not open")?;
                file.version = text_document.version;
                content_changes.into_iter().try_for_each(|change| file.apply(change))?;
                file
            }
            notification::DidCloseTextDocument::METHOD => {
                let uri = from_value::<DidCloseTextDocumentParams>(params)?.text_document.uri;
                self.files.remove(uri.as_str());
                return Ok(Some(publish(PublishDiagnosticsParams::new(uri, Vec::new(), None))));
            }
            _ => return Ok(None),
        };
        if file.document.text().len() > CHECKED_AT_ONCE {
            self.unchecked.insert(file.uri.to_string());
            return Ok(None);
        }
        Ok(Some(publish(overview::diagnostics(file))))
    }
}

fn publish(diagnostics: PublishDiagnosticsParams) -> Message {
    Notification::new(notification::PublishDiagnostics::METHOD.into(), diagnostics).into()
}
