//! Takes the pieces of a log in order, and gives a step for each dump.

use super::messages::Attribution;
use super::queue::Queue;
use super::{Fault, Message, Numbering, Step};
use crate::Piece;
use crate::diff::{Code, MODULE};

/// Follows a log, piece by piece. It keeps the latest state of the program, and not the log.
///
/// [`Steps`](super::Steps) is simpler to use. With this, pieces can be parsed on other threads.
#[derive(Default)]
pub struct History {
    numbering: Numbering,
    queue: Queue,
    attribution: Attribution,
    /// The process that the prefix of the last header named.
    process: Option<String>,
    /// Steps that are settled, but for their messages.
    open: Vec<Step>,
}

impl History {
    /// For a log that is still being written. A module without a name is taken for the outermost at once, where
    /// the default holds steps back to see whether a later dump shows a module around it.
    #[doc(hidden)]
    pub fn live() -> Self {
        let mut history = Self::default();
        history.queue.is_live = true;
        history
    }

    /// Takes the next piece of the log. `code` is read from it, or from a piece with the same body.
    ///
    /// Returns the steps that are now settled. Each dump gives one step, but not always at once or in order: a
    /// `before` dump waits until its operation is dumped again, and a failed pass for its message.
    pub fn push(&mut self, piece: &Piece, mut code: Code) -> Vec<Step> {
        code.first_line = piece.start().line;
        let root = code.tables().root();
        let whole = root.filter(|&root| code.tables().is_whole(root));
        if let Some(header) = self.numbering.push(piece) {
            let intruder = whole.and_then(|root| Fault::of_foreign_line(piece, &code, root));
            let whole = whole.filter(|_| intruder.is_none());
            let mut step = Step::new(self.numbering.dumps, header, piece, &code, root);
            step.fault = self.follow_process(piece).or(intruder).or_else(|| Fault::of(piece, &code, whole.is_some()));
            self.attribution.start_dump(step.index, &step.header);
            let whole = whole.filter(|_| !step.fault.as_ref().is_some_and(|fault| fault.is_fatal));
            self.queue.push(step, whole);
        } else if piece.header().is_none() && whole.is_some_and(|root| code.tables().name_of(root) == MODULE) {
            // This is the compiler's result, so any later dump is of another run.
            self.queue.end_run();
        }
        self.attribution.read(piece);
        self.take_settled()
    }

    /// Ends the log, and returns the steps that were still waiting.
    pub fn finish(self) -> Vec<Step> {
        self.finish_with_messages().0
    }

    /// As [`finish`](Self::finish), with the messages that were printed outside any pass that the log shows.
    pub fn finish_with_messages(mut self) -> (Vec<Step>, Vec<Message>) {
        self.queue.end_run();
        let stray = self.attribution.finish();
        (self.take_settled(), stray)
    }

    /// How many operations each dialect has in the outermost module around the last dump that is placed.
    /// [`Step::dialect_changes`] follows those of the whole program.
    pub fn dialects(&self) -> impl Iterator<Item = (&str, usize)> {
        self.queue.blame.totals.of_module(self.queue.blame.module)
    }

    #[doc(hidden)]
    pub fn numbering(&self) -> &Numbering {
        &self.numbering
    }

    fn take_settled(&mut self) -> Vec<Step> {
        /// More steps than this wait for an error only in a log that will bring none.
        const MOST_OPEN: usize = 64;
        if self.open.len() > MOST_OPEN {
            self.attribution.expect_no_errors();
        }
        self.open.append(&mut self.queue.blame.settled);
        self.open.extract_if(.., |step| self.attribution.fill(step)).collect()
    }

    /// The dumps of one process say nothing about those of another.
    fn follow_process(&mut self, piece: &Piece) -> Option<Fault> {
        let own = piece.process()?;
        let other = self.process.replace(own.into()).filter(|other| other != own)?;
        self.queue.end_run();
        let message = format!(
            "`{own}` printed this dump and `{other}` the one before, so they are not compared; keep the lines of one process"
        );
        Some(Fault { position: piece.start(), message, is_fatal: false })
    }
}
