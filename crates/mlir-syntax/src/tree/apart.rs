//! Takes one large module apart, so that several threads can parse it.
//!
//! Parsing is most of the work, and tree-sitter does it on one thread. So the module is cut into *runs*, which
//! are statements in a row, and a *frame*, which is the text that is left when one line stands in for each run.
//! The cuts are a guess. On any doubt, the caller falls back on the one whole tree.

use rayon::prelude::*;

use super::syntax::{Kind, children, kind};
use super::table::Row;
use crate::text::lines::with_blanks;
use crate::text::statements;
use crate::{Document, Span};

/// The tree of this much text stays in the processor's cache.
pub(super) const BYTES_OF_A_RUN: usize = 64 << 10;

pub(super) const STAND_IN: &[u8] = b"%run = run.here\n";

pub(crate) struct Apart<'t> {
    text: &'t [u8],
    /// In the whole text.
    pub(crate) runs: Vec<Span>,
    pub(crate) frame: Document,
    /// In the frame: the line for each run, without its indent and with its line break.
    pub(crate) stand_ins: Vec<Span>,
}

impl<'t> Apart<'t> {
    /// `None` for a document that is small, or parsed already.
    pub(crate) fn of(document: &'t Document) -> Option<Self> {
        document.is_large_and_unparsed().then(|| Self::with_runs_of(BYTES_OF_A_RUN, document.text()))?
    }

    pub(crate) fn with_runs_of(size: usize, text: &'t [u8]) -> Option<Self> {
        Self::new(text, &statements::find(text, size)?, size)
    }

    /// Joins the statements that touch into runs of about `size` bytes.
    pub(super) fn new(text: &'t [u8], statements: &[Span], size: usize) -> Option<Self> {
        let mut runs: Vec<Span> = Vec::new();
        for statement in statements {
            match runs.last_mut() {
                Some(run) if run.end == statement.start && run.len() < size => run.end = statement.end,
                _ => runs.push(statement.clone()),
            }
        }
        let (mut frame, mut stand_ins, mut copied) = (Vec::new(), Vec::new(), 0);
        for run in &runs {
            frame.extend_from_slice(text.get(copied..with_blanks(text, run.start..run.start).end)?);
            stand_ins.push(frame.len()..frame.len() + STAND_IN.len());
            frame.extend_from_slice(STAND_IN);
            copied = run.end;
        }
        frame.extend_from_slice(&text[copied..]);
        let frame = Document::of_piece(frame);
        (!runs.is_empty() && !frame.root().has_error()).then_some(Self { text, runs, frame, stand_ins })
    }

    /// Parses each run, and gives it to `work` with its number. `None` if a run has a syntax error, if it
    /// does not fit where its line stands in the frame, or if `work` gives none.
    pub(crate) fn each_run<T: Send>(&self, work: impl Fn(usize, &Document) -> Option<T> + Sync) -> Option<Vec<T>> {
        let one = |at: usize| {
            let run = Document::of_piece(self.text[self.runs[at].clone()].into());
            // An alias may be defined only at the top level.
            let fits = self.stand_in(at)?.is_in(Kind::SourceFile)
                || children(run.root()).all(|node| kind(node) == Kind::Operation);
            (fits && !run.root().has_error()).then(|| work(at, &run))?
        };
        in_pool(|| (0..self.runs.len()).into_par_iter().map(one).collect())
    }

    /// The operation that stands for a run in the frame, if that is all of its line.
    pub(super) fn stand_in(&self, run: usize) -> Option<Row<'_>> {
        let line = &self.stand_ins[run];
        let operation = self.frame.rows_at(line.start).find(|row| row.kind() == Kind::Operation)?;
        (operation.span() == (line.start..line.end - 1)).then_some(operation)
    }

    /// Where a byte of the frame is in the whole text.
    pub(crate) fn in_whole(&self, offset: usize) -> usize {
        let before = self.stand_ins.partition_point(|line| line.end - 1 <= offset).checked_sub(1);
        before.map_or(offset, |last| self.runs[last].end + offset - self.stand_ins[last].end)
    }
}

/// Runs parallel work in the caller's pool of threads. A caller that is in none gets a pool for this work alone:
/// rayon's global pool would hang in the child of a `fork`, as Python's `multiprocessing` makes.
pub(super) fn in_pool<T: Send>(work: impl FnOnce() -> Option<T> + Send) -> Option<T> {
    match rayon::current_thread_index() {
        Some(_) => work(),
        None => rayon::ThreadPoolBuilder::new().build().ok()?.install(work),
    }
}
