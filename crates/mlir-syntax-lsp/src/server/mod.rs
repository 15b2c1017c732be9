//! The state of a connection, and when each request is answered.
//!
//! One thread holds the open documents. Long files are checked a few pieces at a time while no
//! message waits, and a request that needs all of such a file is put aside until that is done.

mod documents;

use std::collections::BTreeSet;
use std::mem;
use std::rc::Rc;

use lsp_server::{ErrorCode, Message, Notification, Request, RequestId};
use lsp_types::MessageType;
use lsp_types::request::{self, Request as _};
use serde_json::{Value, json};

use crate::client::Client;
use crate::file::{File, Files};
use crate::guard::catching;
use crate::inbox::{Inbox, cancelled_request};
use crate::outbox::Outbox;
use crate::protocol::{Answer, uri_of};
use crate::transport::CANCELLED;
use crate::{capabilities, features};

#[derive(Default)]
pub(crate) struct Server {
    pub(crate) outbox: Outbox,
    client: Option<Rc<Client>>,
    shut_down: bool,
    files: Files,
    /// The documents whose diagnostics are out of date.
    unchecked: BTreeSet<String>,
    /// A change has left much to check, and the user may not have finished typing.
    awaits_pause: bool,
    /// The requests that need all of a file that is not yet checked.
    waiting: Vec<Request>,
}

impl Server {
    pub(crate) fn is_shut_down(&self) -> bool {
        self.shut_down
    }

    /// Finishes the work that requests are waiting for.
    pub(crate) fn answer_waiting(&mut self) {
        while !self.waiting.is_empty() {
            self.work();
        }
    }

    pub(crate) fn handle(&mut self, message: Message, inbox: &mut Inbox) {
        if let Some(id) = cancelled_request(&message) {
            return self.cancel(|waiting| *waiting == id);
        }
        match message {
            Message::Request(request) => self.request(request),
            Message::Notification(Notification { method, params }) => {
                let handled = catching(|| self.notification(&method, params, inbox).map_err(|error| error.to_string()));
                if let Err(error) | Ok(Err(error)) = handled {
                    self.outbox.log(MessageType::ERROR, &format!("{method}: {error}"));
                }
            }
            Message::Response(_) => {}
        }
    }

    fn request(&mut self, request: Request) {
        let is_asked_about = |uri: &&String| uri_of(&request.params).is_none_or(|asked| asked == *uri);
        if features::needs_whole_files(&request.method)
            && self.unchecked.iter().filter(is_asked_about).any(|uri| self.files[uri].is_far_from_checked())
        {
            return self.waiting.push(request);
        }
        let answer = catching(|| self.answer(&request.method, request.params));
        self.outbox.reply(request.id, answer.unwrap_or_else(|bug| Err((ErrorCode::InternalError, bug))));
        self.files.values_mut().for_each(File::trim);
    }

    fn answer(&mut self, method: &str, params: Value) -> Answer {
        let refuse = |code, message: &str| Err((code, message.to_owned()));
        match method {
            _ if self.shut_down => refuse(ErrorCode::InvalidRequest, "the server has been shut down"),
            request::Initialize::METHOD if self.client.is_none() => {
                Ok(json!(capabilities::for_client(self.client.insert(Client::new(&params).into()))))
            }
            request::Initialize::METHOD => refuse(ErrorCode::InvalidRequest, "the server is already initialized"),
            _ if self.client.is_none() => refuse(ErrorCode::ServerNotInitialized, "`initialize` must come first"),
            request::Shutdown::METHOD => {
                self.answer_waiting();
                (self.shut_down, self.unchecked) = (true, BTreeSet::new());
                Ok(Value::Null)
            }
            #[cfg(test)]
            "test/panic" => panic!("no such row"),
            _ => features::answer(&self.files, &mut self.outbox, method, params),
        }
    }

    /// Gives each request that was put aside another try.
    fn resume(&mut self) {
        mem::take(&mut self.waiting).into_iter().for_each(|request| self.request(request));
    }

    fn cancel(&mut self, mut is_cancelled: impl FnMut(&RequestId) -> bool) {
        for request in self.waiting.extract_if(.., |request| is_cancelled(&request.id)) {
            self.outbox.reply(request.id, Err((ErrorCode::RequestCanceled, CANCELLED.into())));
        }
    }
}
