//! The state of a connection, and when each thing is done.
//!
//! One thread does all the work. Long files are checked a few pieces at a time while no message
//! waits, and a request that needs all of such a file is put aside until that is done.

use std::collections::{BTreeMap, BTreeSet};
use std::error::Error;
use std::mem;
use std::rc::Rc;
use std::time::Duration;

use lsp_server::{ErrorCode, Message, Notification, Request, RequestId, Response};
use lsp_types::notification::{self, Notification as _};
use lsp_types::request::{self, Request as _};
use lsp_types::{LogMessageParams, MessageType};
use serde_json::{Value, from_value, json};

use crate::capabilities::Client;
use crate::features::{self, Answer, diagnostics};
use crate::file::{File, QUICK};
use crate::inbox::{Inbox, cancelled_request};
use crate::protocol::{Changed, uri_of};
use crate::transport::CANCELLED;

/// The pause in typing after which a large piece is checked.
const PAUSE: Duration = Duration::from_millis(200);

const MODIFIED: &str = "the document has changed since the request";

/// The open documents, by URI.
pub(crate) type Files = BTreeMap<String, File>;

#[derive(Default)]
pub(crate) struct Server {
    client: Option<Rc<Client>>,
    shut_down: bool,
    files: Files,
    /// The documents whose diagnostics are out of date.
    unchecked: BTreeSet<String>,
    /// A change has left much to check, and the user may not have finished typing.
    awaits_pause: bool,
    /// The requests that need all of a file that is not yet checked.
    waiting: Vec<Request>,
    replies: Vec<Message>,
}

impl Server {
    pub(crate) fn is_shut_down(&self) -> bool {
        self.shut_down
    }

    pub(crate) fn take_replies(&mut self) -> impl Iterator<Item = Message> {
        self.replies.drain(..)
    }

    /// How long to wait for a message before calling [`work`](Self::work).
    pub(crate) fn patience(&self) -> Duration {
        match self.awaits_pause {
            _ if self.unchecked.is_empty() => Duration::MAX,
            true => PAUSE,
            false => Duration::ZERO,
        }
    }

    /// Takes a short step towards having every file checked.
    pub(crate) fn work(&mut self) {
        self.awaits_pause = false;
        // A small change in one file does not wait for the opening of a log in another.
        let quick = self.unchecked.iter().find(|uri| !self.files[*uri].is_far_from_checked());
        if let Some(uri) = quick.or(self.unchecked.first()).cloned() {
            self.check_some(&uri);
        }
    }

    /// Finishes the work that requests are waiting for.
    pub(crate) fn answer_waiting(&mut self) {
        while !self.waiting.is_empty() {
            self.work();
        }
    }

    fn check_some(&mut self, uri: &str) {
        let Some(file) = self.files.get_mut(uri) else { return };
        if file.check_some() {
            self.replies.push(publish(diagnostics::of(file)));
            self.unchecked.remove(uri);
            self.resume();
        }
    }

    fn resume(&mut self) {
        mem::take(&mut self.waiting).into_iter().for_each(|request| self.request(request));
    }

    pub(crate) fn handle(&mut self, message: Message, inbox: &Inbox) {
        if let Some(id) = cancelled_request(&message) {
            return self.drop_waiting(|request| request.id == id, ErrorCode::RequestCanceled, CANCELLED);
        }
        match message {
            Message::Request(request) if self.is_stale(&request, inbox) => {
                self.reply(request.id, Err((ErrorCode::ContentModified, MODIFIED.into())));
            }
            Message::Request(request) => self.request(request),
            Message::Notification(Notification { method, params }) => {
                if let Err(error) = self.notification(&method, params) {
                    let log = LogMessageParams { typ: MessageType::ERROR, message: format!("{method}: {error}") };
                    self.replies.push(Notification::new(notification::LogMessage::METHOD.into(), log).into());
                }
            }
            Message::Response(_) => {}
        }
    }

    /// In a small file an answer costs next to nothing. A client narrows a completion list itself as
    /// the user types on, so that one stays useful.
    fn is_stale(&self, request: &Request, inbox: &Inbox) -> bool {
        let file = uri_of(&request.params).and_then(|uri| self.files.get(uri));
        request.method != request::Completion::METHOD
            && file.is_some_and(|file| file.len() > QUICK && inbox.has_change_of(&file.uri))
    }

    fn request(&mut self, request: Request) {
        let is_asked_about = |uri: &&String| uri_of(&request.params).is_none_or(|asked| asked == *uri);
        if features::needs_whole_files(&request.method)
            && self.unchecked.iter().filter(is_asked_about).any(|uri| self.files[uri].is_far_from_checked())
        {
            return self.waiting.push(request);
        }
        let answer = self.answer(&request.method, request.params);
        self.reply(request.id, answer);
        self.files.values_mut().for_each(File::trim);
    }

    fn answer(&mut self, method: &str, params: Value) -> Answer {
        let refuse = |code, message: &str| Err((code, message.to_owned()));
        match method {
            _ if self.shut_down => refuse(ErrorCode::InvalidRequest, "the server has been shut down"),
            request::Initialize::METHOD if self.client.is_none() => {
                Ok(json!(self.client.insert(Client::new(&params).into()).answer()))
            }
            request::Initialize::METHOD => refuse(ErrorCode::InvalidRequest, "the server is already initialized"),
            _ if self.client.is_none() => refuse(ErrorCode::ServerNotInitialized, "`initialize` must come first"),
            request::Shutdown::METHOD => {
                self.answer_waiting();
                (self.shut_down, self.unchecked) = (true, BTreeSet::new());
                Ok(Value::Null)
            }
            _ => features::answer(&self.files, method, params),
        }
    }

    fn reply(&mut self, id: RequestId, answer: Answer) {
        self.replies.push(Message::Response(match answer {
            Ok(result) => Response { id, response_result: Ok(result) },
            Err((code, message)) => Response::new_err(id, code as i32, message),
        }));
    }

    fn drop_waiting(&mut self, is_dropped: impl Fn(&Request) -> bool, code: ErrorCode, message: &str) {
        for request in self.waiting.extract_if(.., |request| is_dropped(request)).collect::<Vec<_>>() {
            self.reply(request.id, Err((code, message.into())));
        }
    }

    fn notification(&mut self, method: &str, mut params: Value) -> Result<(), Box<dyn Error>> {
        let Some(client) = self.client.clone().filter(|_| !self.shut_down) else { return Ok(()) };
        match method {
            notification::DidOpenTextDocument::METHOD => {
                let opened = params.get_mut("textDocument").map(Value::take).unwrap_or_default();
                let file = File::new(from_value(opened)?, client);
                let uri = file.uri.clone();
                self.files.insert(uri.clone(), file);
                self.changed(uri);
            }
            notification::DidChangeTextDocument::METHOD => {
                let Changed { text_document, content_changes } = from_value(params)?;
                let file = self.files.get_mut(&text_document.uri).ok_or("the document is not open")?;
                file.version = text_document.version;
                let applied = content_changes.into_iter().try_for_each(|change| file.apply(change));
                self.changed(text_document.uri);
                applied?;
            }
            notification::DidCloseTextDocument::METHOD => {
                let uri = uri_of(&params).ok_or("no document is named")?;
                self.files.remove(uri);
                self.unchecked.remove(uri);
                self.replies.push(publish(json!({"uri": uri, "diagnostics": []})));
                self.resume();
            }
            _ => {}
        }
        Ok(())
    }

    fn changed(&mut self, uri: String) {
        self.drop_waiting(|request| uri_of(&request.params) == Some(&uri), ErrorCode::ContentModified, MODIFIED);
        let file = &self.files[&uri];
        self.awaits_pause = file.is_slow_to_check();
        self.unchecked.insert(uri.clone());
        if file.len() <= QUICK {
            self.check_some(&uri);
        }
    }
}

fn publish(params: Value) -> Message {
    Notification { method: notification::PublishDiagnostics::METHOD.into(), params }.into()
}
