//! The state of a connection, and when each request is answered.
//!
//! One thread holds the open documents. Long files are checked a few pieces at a time while no
//! message waits, and a request that needs all of such a file is put aside until that is done.
//! Whatever reads many files or runs a program is left to a worker.

mod documents;
mod project;
mod tasks;

use std::collections::BTreeSet;
use std::mem;
use std::rc::Rc;

use lsp_server::{ErrorCode, Message, Notification, Request, RequestId};
use lsp_types::MessageType;
use lsp_types::request::{self, Request as _};
use serde_json::{Value, json};

use crate::client::Client;
use crate::features::Reply;
use crate::file::File;
use crate::guard::catching;
use crate::inbox::{Inbox, cancelled_request};
use crate::outbox::Outbox;
use crate::protocol::uri_of;
use crate::transport::CANCELLED;
use crate::workers::{Reporter, Running};
use crate::workspace::Workspace;
use crate::{capabilities, features};
use project::Project;

pub(crate) struct Server {
    pub(crate) outbox: Outbox,
    client: Option<Rc<Client>>,
    shut_down: bool,
    workspace: Workspace,
    project: Project,
    /// The documents whose diagnostics are out of date.
    unchecked: BTreeSet<String>,
    /// A change has left much to check, and the user may not have finished typing.
    awaits_pause: bool,
    /// The requests that need all of a file that is not yet checked.
    waiting: Vec<Request>,
    /// The requests that workers have.
    running: Vec<(RequestId, Running)>,
    reporter: Reporter,
}

impl Server {
    pub(crate) fn new(reporter: Reporter) -> Self {
        let (outbox, client, shut_down, workspace, unchecked, awaits_pause, waiting, running) = Default::default();
        let project = Project::new(reporter.clone());
        Self { outbox, client, shut_down, workspace, project, unchecked, awaits_pause, waiting, running, reporter }
    }

    pub(crate) fn is_shut_down(&self) -> bool {
        self.shut_down
    }

    /// Finishes the work that requests are waiting for, but for commands, which may never end.
    pub(crate) fn answer_waiting(&mut self) {
        while !self.waiting.is_empty() {
            self.work();
        }
        while let Some((id, _)) = self.running.iter().find(|(_, running)| !running.is_command) {
            self.finish(&id.clone());
        }
    }

    pub(crate) fn handle(&mut self, message: Message, inbox: &mut Inbox) {
        if let Some(id) = cancelled_request(&message) {
            return self.cancel(|waiting| *waiting == id);
        }
        self.review_settings_if_due();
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
            && self.unchecked.iter().filter(is_asked_about).any(|uri| self.workspace.files[uri].is_far_from_checked())
        {
            return self.waiting.push(request);
        }
        let reply = catching(|| self.answer(&request.method, request.params));
        match reply.unwrap_or_else(|bug| Reply::Now(Err((ErrorCode::InternalError, bug)))) {
            Reply::Now(answer) => self.outbox.reply(request.id, answer),
            Reply::Later(task) => {
                self.running.push((request.id.clone(), task.start(request.id, self.reporter.clone())))
            }
        }
        self.workspace.files.values_mut().for_each(File::trim);
    }

    fn answer(&mut self, method: &str, params: Value) -> Reply {
        let refuse = |code, message: &str| Reply::Now(Err((code, message.to_owned())));
        match (method, &self.client) {
            _ if self.shut_down => refuse(ErrorCode::InvalidRequest, "the server has been shut down"),
            (request::Initialize::METHOD, None) => {
                let client = self.client.insert(Client::new(&params).into());
                self.workspace.roots = client.roots.clone();
                Reply::Now(Ok(json!(capabilities::for_client(client))))
            }
            (request::Initialize::METHOD, _) => refuse(ErrorCode::InvalidRequest, "the server is already initialized"),
            (_, None) => refuse(ErrorCode::ServerNotInitialized, "`initialize` must come first"),
            (request::Shutdown::METHOD, _) => {
                self.answer_waiting();
                self.cancel(|_| true);
                (self.shut_down, self.unchecked) = (true, BTreeSet::new());
                Reply::Now(Ok(Value::Null))
            }
            #[cfg(test)]
            ("test/panic", _) => panic!("no such row"),
            (_, Some(client)) => features::answer(&self.workspace, client, &mut self.outbox, method, params),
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
        for (id, running) in self.running.extract_if(.., |(id, _)| is_cancelled(id)) {
            running.cancel();
            self.outbox.reply(id, Err((ErrorCode::RequestCanceled, CANCELLED.into())));
        }
    }
}
