//! Takes one large module apart, so that several threads can parse it.
//!
//! Parsing is most of the work, and tree-sitter does it on one thread. So runs of operations are parsed
//! alone, as is the frame that is left when one line stands for each run. The runs are a guess. On any
//! doubt, a job falls back on the one whole tree.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;

use super::syntax::{Kind, children, kind};
use crate::source::MAX_LEN;
use crate::text::lines::with_blanks;
use crate::text::runs;
use crate::{Document, Span};

/// The tree of a run this long stays in the processor's cache, and the next reuses its memory.
const BYTES_OF_A_RUN: usize = 64 << 10;

/// A shorter text is not worth the threads.
const LEAST_BYTES: usize = 1 << 20;

const STAND_IN: &[u8] = b"%run = run.here\n";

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
        let is_large = document.is_unparsed_piece() && (LEAST_BYTES..=MAX_LEN).contains(&document.text().len());
        is_large.then(|| Self::with_runs_of(BYTES_OF_A_RUN, document.text()))?
    }

    pub(crate) fn with_runs_of(size: usize, text: &'t [u8]) -> Option<Self> {
        let runs = runs::find(text, size).filter(|runs| !runs.is_empty())?;
        let (mut frame, mut stand_ins, mut copied) = (Vec::new(), Vec::new(), 0);
        for run in &runs {
            frame.extend_from_slice(text.get(copied..with_blanks(text, run.start..run.start).end)?);
            stand_ins.push(frame.len()..frame.len() + STAND_IN.len());
            frame.extend_from_slice(STAND_IN);
            copied = run.end;
        }
        frame.extend_from_slice(&text[copied..]);
        let frame = Document::of_piece(frame);
        (!frame.root().has_error()).then_some(Self { text, runs, frame, stand_ins })
    }

    /// Parses each run, and gives it to `work` with its number. `None` if a run has a syntax error, if it
    /// does not fit where its line stands in the frame, or if `work` gives none.
    pub(crate) fn each_run<T: Send + Sync>(
        &self,
        work: impl Fn(usize, &Document) -> Option<T> + Sync,
    ) -> Option<Vec<T>> {
        on_all_threads(self.runs.len(), |at| {
            let line = &self.stand_ins[at];
            let operation = self.frame.rows_at(line.start).find(|row| row.kind() == Kind::Operation)?;
            let run = Document::of_piece(self.text[self.runs[at].clone()].into());
            // An alias may be defined only at the top level.
            let is_operation = |node| kind(node) == Kind::Operation;
            let fits = operation.span() == (line.start..line.end - 1)
                && (operation.is_in(Kind::SourceFile) || children(run.root()).all(is_operation));
            (fits && !run.root().has_error()).then(|| work(at, &run))?
        })
    }

    /// Where a byte of the frame is in the whole text.
    pub(crate) fn in_whole(&self, offset: usize) -> usize {
        let before = self.stand_ins.partition_point(|line| line.end - 1 <= offset).checked_sub(1);
        before.map_or(offset, |last| self.runs[last].end + offset - self.stand_ins[last].end)
    }
}

/// The result for each number below `count`, or `None` as soon as one has none.
fn on_all_threads<T: Send + Sync>(count: usize, work: impl Fn(usize) -> Option<T> + Sync) -> Option<Vec<T>> {
    let results: Vec<OnceLock<T>> = (0..count).map(|_| OnceLock::new()).collect();
    let (next, has_failed) = (AtomicUsize::new(0), AtomicBool::new(false));
    let take_turns = || {
        let turns = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        for at in turns.take_while(|&at| at < count && !has_failed.load(Relaxed)) {
            match work(at) {
                Some(result) => _ = results[at].set(result),
                None => has_failed.store(true, Relaxed),
            }
        }
    };
    thread::scope(|scope| {
        // Where a thread cannot be started, this one does its share.
        for _ in 1..thread::available_parallelism().map_or(1, usize::from) {
            _ = thread::Builder::new().spawn_scoped(scope, take_turns);
        }
        take_turns();
    });
    results.into_iter().map(OnceLock::into_inner).collect()
}
