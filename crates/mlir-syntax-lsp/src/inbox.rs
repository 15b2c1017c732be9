//! The messages that have arrived and wait their turn. Seeing all of them, the server can tell that
//! a request is cancelled or out of date before it spends time on it.

use std::collections::{HashMap, VecDeque};
use std::io::BufRead;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use lsp_server::{Message, RequestId};
use lsp_types::notification::{Cancel, DidChangeTextDocument, Notification as _};

use crate::protocol::uri_of;
use crate::transport::{self, Refusal};

type Arrival = Result<Message, Refusal>;

pub(crate) enum Next {
    Message(Message),
    Refusal(Refusal),
    /// Nothing has arrived in time.
    Quiet,
    Closed,
}

pub(crate) struct Inbox {
    arriving: Receiver<Arrival>,
    queue: VecDeque<Arrival>,
    /// How many changes of each document are in the queue.
    changes: HashMap<String, usize>,
}

impl Inbox {
    /// Reads `input` on a thread of its own.
    pub(crate) fn new(mut input: impl BufRead + Send + 'static) -> Self {
        let (sender, arriving) = mpsc::channel();
        thread::spawn(move || while transport::read(&mut input).is_some_and(|message| sender.send(message).is_ok()) {});
        Self { arriving, queue: VecDeque::new(), changes: HashMap::new() }
    }

    /// Waits for a message, for at most `patience`.
    pub(crate) fn next(&mut self, patience: Duration) -> Next {
        if self.queue.is_empty() {
            match self.arriving.recv_timeout(patience) {
                Ok(arrival) => self.push(arrival),
                Err(RecvTimeoutError::Timeout) => return Next::Quiet,
                Err(RecvTimeoutError::Disconnected) => return Next::Closed,
            }
        }
        while let Ok(arrival) = self.arriving.try_recv() {
            self.push(arrival);
        }
        let Some(arrival) = self.queue.pop_front() else { return Next::Quiet };
        if let Some(count) = changed_document(&arrival).and_then(|uri| self.changes.get_mut(uri)) {
            *count -= 1;
        }
        arrival.map_or_else(Next::Refusal, Next::Message)
    }

    pub(crate) fn has_change_of(&self, uri: &str) -> bool {
        self.changes.get(uri).is_some_and(|&count| count > 0)
    }

    fn push(&mut self, arrival: Arrival) {
        if let Some(uri) = changed_document(&arrival) {
            *self.changes.entry(uri.into()).or_default() += 1;
        }
        if let Some(id) = arrival.as_ref().ok().and_then(cancelled_request) {
            let is_cancelled = |queued: &&mut Arrival| matches!(queued, Ok(Message::Request(it)) if it.id == id);
            if let Some(queued) = self.queue.iter_mut().rfind(is_cancelled) {
                *queued = Err(Refusal::cancelled(&id));
                return;
            }
        }
        self.queue.push_back(arrival);
    }
}

/// The request that a message cancels.
pub(crate) fn cancelled_request(message: &Message) -> Option<RequestId> {
    match message {
        Message::Notification(it) if it.method == Cancel::METHOD => {
            serde_json::from_value(it.params["id"].clone()).ok()
        }
        _ => None,
    }
}

fn changed_document(arrival: &Arrival) -> Option<&str> {
    match arrival {
        Ok(Message::Notification(it)) if it.method == DidChangeTextDocument::METHOD => uri_of(&it.params),
        _ => None,
    }
}

#[test]
fn what_is_queued_is_known_before_its_turn() {
    use lsp_server::{Notification, Request};
    use serde_json::json;

    let (sender, arriving) = mpsc::channel();
    let mut inbox = Inbox { arriving, queue: VecDeque::new(), changes: HashMap::new() };
    let request = |id: i32| Message::from(Request::new(id.into(), "any".into(), ()));
    let change = Notification::new(DidChangeTextDocument::METHOD.into(), json!({"textDocument": {"uri": "a"}}));
    let cancel = Notification::new(Cancel::METHOD.into(), json!({"id": 2}));
    for message in [request(1), request(2), change.into(), cancel.into()] {
        assert!(sender.send(Ok(message)).is_ok());
    }
    assert!(matches!(inbox.next(Duration::ZERO), Next::Message(Message::Request(_))));
    assert!(inbox.has_change_of("a") && !inbox.has_change_of("b"));
    assert!(matches!(inbox.next(Duration::ZERO), Next::Refusal(_)));
    assert!(matches!(inbox.next(Duration::ZERO), Next::Message(Message::Notification(_))));
    assert!(!inbox.has_change_of("a") && matches!(inbox.next(Duration::ZERO), Next::Quiet));
}
