//! The messages that have arrived and wait their turn. Seeing all of them, the server can tell that
//! a request is cancelled before it spends time on it.

use std::collections::VecDeque;
use std::io::BufRead;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use lsp_server::{Message, RequestId};
use lsp_types::notification::{Cancel, Notification as _};

use crate::transport::{self, Refusal};
use crate::workers::{Report, Reporter};

pub(crate) enum Event {
    Message(Message),
    Refusal(Refusal),
    Report(Report),
    /// The client has closed the server's input.
    Closed,
}

pub(crate) struct Inbox {
    arriving: Receiver<Event>,
    queue: VecDeque<Event>,
}

impl Inbox {
    /// Reads `input` on a thread of its own. Workers join the queue through the reporter.
    pub(crate) fn new(mut input: impl BufRead + Send + 'static) -> (Self, Reporter) {
        let (sender, arriving) = mpsc::channel();
        let reports = sender.clone();
        thread::spawn(move || {
            while let Some(message) = transport::read(&mut input) {
                sender.send(message.map_or_else(Event::Refusal, Event::Message)).ok()?;
            }
            sender.send(Event::Closed).ok()
        });
        // A report that comes after the server has ended is of no use.
        let reporter = move |report| drop(reports.send(Event::Report(report)));
        (Self { arriving, queue: VecDeque::new() }, Arc::new(reporter))
    }

    /// Waits for an event, for at most `patience`.
    pub(crate) fn next(&mut self, patience: Duration) -> Option<Event> {
        if self.queue.is_empty() {
            let event = self.arriving.recv_timeout(patience).ok()?;
            self.push(event);
        }
        self.gather();
        self.queue.pop_front()
    }

    /// Whether a message that cancels this request waits its turn.
    pub(crate) fn cancels(&mut self, id: &RequestId) -> bool {
        self.gather();
        self.queue.iter().any(|event| matches!(event, Event::Message(it) if cancelled_request(it).as_ref() == Some(id)))
    }

    fn gather(&mut self) {
        while let Ok(event) = self.arriving.try_recv() {
            self.push(event);
        }
    }

    fn push(&mut self, event: Event) {
        if let Event::Message(message) = &event
            && let Some(id) = cancelled_request(message)
            && let Some(queued) = self
                .queue
                .iter_mut()
                .rfind(|queued| matches!(queued, Event::Message(Message::Request(it)) if it.id == id))
        {
            *queued = Event::Refusal(Refusal::cancelled(&id));
        } else {
            self.queue.push_back(event);
        }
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

#[test]
fn a_cancellation_is_known_before_its_turn() {
    use lsp_server::{Notification, Request};

    let (sender, arriving) = mpsc::channel();
    let mut inbox = Inbox { arriving, queue: VecDeque::new() };
    let request = |id: i32| Message::from(Request::new(id.into(), "any".into(), ()));
    let cancel = |id: i32| Message::from(Notification::new(Cancel::METHOD.into(), serde_json::json!({"id": id})));
    for message in [request(1), request(2), cancel(2), cancel(7)] {
        assert!(sender.send(Event::Message(message)).is_ok());
    }
    assert!(matches!(inbox.next(Duration::ZERO), Some(Event::Message(Message::Request(_)))));
    assert!(inbox.cancels(&7.into()) && !inbox.cancels(&1.into()));
    assert!(matches!(inbox.next(Duration::ZERO), Some(Event::Refusal(_))));
}
