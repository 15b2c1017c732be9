//! The work that other threads do, so that no request waits behind it.
//!
//! A worker gets copies of what it needs, and hands back a finished value. It shares nothing with
//! the thread that holds the open documents.

pub(crate) mod definitions;
pub(crate) mod lit;
pub(crate) mod search;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use lsp_server::RequestId;
use mlir_syntax::{Diagnostic, Span};
use mlir_tablegen::Definitions;

use crate::guard::catching;

/// What a worker tells the server.
pub(crate) enum Report {
    /// The `.td` files have been read, or why they could not be.
    Definitions(Result<Arc<Definitions>, String>),
    /// The task of this request has its outcome.
    Finished(RequestId),
}

/// Puts a report among the client's messages.
pub(crate) type Reporter = Arc<dyn Fn(Report) + Send + Sync>;

/// The work for one request.
pub(crate) struct Task {
    work: Box<dyn FnOnce(&Cancellation) -> Outcome + Send>,
    /// It runs the project's programs, which may never end.
    is_command: bool,
}

pub(crate) enum Outcome {
    /// The answer, as JSON text. A long list takes twenty times the memory as a `Value`.
    Answer(String),
    /// Edits of a document, and what else the user should know.
    Edits { of: Snapshot, edits: Vec<(Span, String)>, notes: Vec<String> },
    /// A test has run. `output` is all that lit printed.
    TestRun { of: Snapshot, verdict: String, failures: Vec<Diagnostic>, output: String },
    /// A command could not do its job, for this reason.
    Failure(String),
}

/// The state of a document that a task started from.
pub(crate) struct Snapshot {
    pub(crate) uri: String,
    pub(crate) version: i32,
}

#[derive(Clone, Default)]
pub(crate) struct Cancellation(Arc<AtomicBool>);

impl Cancellation {
    pub(crate) fn is_requested(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// A task that has been started.
pub(crate) struct Running {
    pub(crate) is_command: bool,
    thread: JoinHandle<Result<Outcome, String>>,
    cancellation: Cancellation,
}

impl Task {
    pub(crate) fn search(work: impl FnOnce(&Cancellation) -> String + Send + 'static) -> Self {
        Self { work: Box::new(|cancellation| Outcome::Answer(work(cancellation))), is_command: false }
    }

    pub(crate) fn command(work: impl FnOnce() -> Result<Outcome, String> + Send + 'static) -> Self {
        Self { work: Box::new(|_| work().unwrap_or_else(Outcome::Failure)), is_command: true }
    }

    pub(crate) fn start(self, id: RequestId, report: Reporter) -> Running {
        let cancellation = Cancellation::default();
        let (work, shared) = (self.work, cancellation.clone());
        let thread = thread::spawn(move || {
            let outcome = catching(|| work(&shared));
            report(Report::Finished(id));
            outcome
        });
        Running { is_command: self.is_command, thread, cancellation }
    }
}

impl Running {
    /// Waits for the outcome. The error is that of a panic.
    pub(crate) fn finish(self) -> Result<Outcome, String> {
        self.thread.join().unwrap_or_else(|_| Err("a worker has ended without an outcome".into()))
    }

    pub(crate) fn cancel(self) {
        self.cancellation.0.store(true, Ordering::Relaxed);
    }
}
