//! Follows the documents as they are opened, changed and closed, and keeps their diagnostics current.

use std::error::Error;
use std::time::Duration;

use lsp_types::MessageType;
use lsp_types::notification::{self, Notification as _};
use serde_json::{Value, from_value, json};

use super::Server;
use super::project::REVIEW_INTERVAL;
use crate::features::diagnostics;
use crate::file::{File, QUICK};
use crate::guard::catching;
use crate::inbox::Inbox;
use crate::protocol::{Changed, uri_of};

/// The pause in typing after which a large piece is checked.
const PAUSE: Duration = Duration::from_millis(200);

impl Server {
    /// How long to wait for a message before calling [`work`](Self::work).
    pub(crate) fn patience(&self) -> Duration {
        match self.awaits_pause {
            _ if self.unchecked.is_empty() => REVIEW_INTERVAL,
            true => PAUSE,
            false => Duration::ZERO,
        }
    }

    /// Takes a short step towards having every file checked, under the current settings.
    pub(crate) fn work(&mut self) {
        self.awaits_pause = false;
        self.review_settings_if_due();
        // A small change in one file does not wait for the opening of a log in another.
        let quick = self.unchecked.iter().find(|uri| !self.workspace.files[*uri].is_far_from_checked());
        if let Some(uri) = quick.or(self.unchecked.first()).cloned() {
            self.check_some(&uri);
        }
    }

    fn check_some(&mut self, uri: &str) {
        let Some(file) = self.workspace.files.get_mut(uri) else { return };
        match catching(|| file.check_some().then(|| file.is_real.then(|| diagnostics::of(file)))) {
            Ok(None) => return,
            Ok(Some(params)) => params.into_iter().for_each(|params| self.outbox.publish_diagnostics(&params)),
            Err(bug) => self.outbox.log(MessageType::ERROR, &format!("{uri} could not be checked: {bug}")),
        }
        self.unchecked.remove(uri);
        self.resume();
    }

    pub(super) fn notification(
        &mut self,
        method: &str,
        mut params: Value,
        inbox: &mut Inbox,
    ) -> Result<(), Box<dyn Error>> {
        let Some(client) = self.client.clone().filter(|_| !self.shut_down) else { return Ok(()) };
        match method {
            notification::Initialized::METHOD => self.review_settings(),
            notification::DidOpenTextDocument::METHOD => {
                let opened = params.get_mut("textDocument").map(Value::take).unwrap_or_default();
                let file = File::open(from_value(opened)?, client)?;
                let uri = file.uri.clone();
                self.settle(&uri, inbox);
                self.workspace.files.insert(uri.clone(), file);
                self.review_settings();
                self.changed(uri);
            }
            notification::DidChangeTextDocument::METHOD => {
                let Changed { text_document, content_changes } = from_value(params)?;
                self.settle(&text_document.uri, inbox);
                let file = self.workspace.files.get_mut(&text_document.uri).ok_or("the document is not open")?;
                file.version = text_document.version;
                let applied = content_changes.into_iter().try_for_each(|change| file.apply(change));
                self.changed(text_document.uri);
                applied?;
            }
            notification::DidCloseTextDocument::METHOD => {
                let uri = uri_of(&params).ok_or("no document is named")?;
                self.unchecked.remove(uri);
                if self.workspace.files.remove(uri).is_some_and(|file| file.is_real) {
                    self.outbox.publish_diagnostics(&json!({"uri": uri, "diagnostics": []}));
                }
                self.resume();
            }
            _ => {}
        }
        Ok(())
    }

    /// Answers the requests that wait for a document, before it changes. The protocol wants each
    /// answered from the text that it was made for, unless the client cancels it.
    fn settle(&mut self, uri: &str, inbox: &mut Inbox) {
        while self.waiting.iter().any(|request| uri_of(&request.params) == Some(uri)) {
            self.cancel(|id| inbox.cancels(id));
            self.check_some(uri);
        }
    }

    fn changed(&mut self, uri: String) {
        let file = &self.workspace.files[&uri];
        self.awaits_pause = file.is_slow_to_check();
        self.unchecked.insert(uri.clone());
        if file.len() <= QUICK {
            self.check_some(&uri);
        }
    }
}
