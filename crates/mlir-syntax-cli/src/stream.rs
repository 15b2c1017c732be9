//! Works on the pieces of the inputs on several threads, and prints the results in order.

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::io::Write;
use std::panic::{self, AssertUnwindSafe};
use std::sync::mpsc::{self, Sender, TryRecvError};
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::Result;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use mlir_syntax::Piece;

use crate::input::{Input, MemoryLimit};
use crate::recent;
use crate::report::Report;

/// For each thread, how much text may be read and not yet printed. This bounds memory.
const BYTES_AHEAD: usize = 2 << 20;

/// Pieces that are longer than that may still go three at a time, up to this much text together.
/// Otherwise a log of large dumps would use one thread.
const MOST_BYTES_AHEAD: usize = 64 << 20;

/// What a piece counts for besides its text, so that tiny pieces are bounded too.
const BYTES_OF_A_PIECE: usize = 4 << 10;

const PROGRESS_AFTER: Duration = Duration::from_millis(500);

/// A piece on its way, or what has become of it.
struct Job<T> {
    input: usize,
    bytes: usize,
    ends_input: bool,
    /// Of a dump, what its equals have too.
    key: Option<u128>,
    content: Result<T>,
}

enum Event<T> {
    Read(Box<Job<Piece>>),
    AllRead,
    /// By the order in which it was read.
    Done(usize, thread::Result<Job<T>>),
}

/// How many bytes are read and not yet printed.
#[derive(Default)]
struct Ahead(Mutex<usize>, Condvar);

impl Ahead {
    /// Waits for room. A piece that is larger than all of it goes alone.
    fn add(&self, bytes: usize) {
        let room = (BYTES_AHEAD * rayon::current_num_threads()).max((3 * bytes).min(MOST_BYTES_AHEAD));
        let ahead = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let ahead = self.1.wait_while(ahead, |ahead| *ahead > 0 && *ahead + bytes > room);
        *ahead.unwrap_or_else(PoisonError::into_inner) += bytes;
    }

    fn remove(&self, bytes: usize) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) -= bytes;
        self.1.notify_one();
    }
}

/// Runs `work` on each piece of each input, and `print` on the results in order, as they come.
///
/// An input that cannot be read, or a piece that `work` refuses, is reported and does not stop the
/// others. An error of `print` stops everything.
pub fn each<T: Send + 'static, W: Write>(
    inputs: &[Input],
    limit: MemoryLimit,
    out: &mut W,
    report: &mut Report,
    work: impl Fn(&Input, Piece) -> Result<T> + Sync,
    mut print: impl FnMut(&Input, T, &mut W, &mut Report) -> Result<()>,
) -> Result<()> {
    let (sender, events) = mpsc::channel();
    let ahead = Arc::new(Ahead::default());
    // It is not joined: after an error it may wait for ever on a pipe.
    thread::spawn({
        let (inputs, ahead, sender) = (inputs.to_vec(), ahead.clone(), sender.clone());
        move || read(&inputs, limit, &ahead, &sender)
    });
    let progress = Progress::new(inputs.len())?;
    rayon::in_place_scope_fifo(|scope| {
        let (mut read, mut printed, mut is_all_read) = (0, 0, false);
        let mut done = BTreeMap::new();
        // A dump waits here while an equal one is worked on. On a thread it would wait for that result too.
        let mut twins: HashMap<u128, Vec<(usize, Job<Piece>)>> = HashMap::new();
        let start = |(order, Job { input, bytes, ends_input, key, content }): (usize, Job<Piece>)| {
            let (work, sender) = (&work, &sender);
            scope.spawn_fifo(move |_| {
                let content = panic::catch_unwind(AssertUnwindSafe(|| work(&inputs[input], content?)));
                let job = content.map(|content| Job { input, bytes, ends_input, key, content });
                let _ = sender.send(Event::Done(order, job));
            });
        };
        while !is_all_read || printed < read {
            let event = match events.try_recv() {
                Err(TryRecvError::Empty) => {
                    progress.bar.suspend(|| out.flush())?;
                    events.recv()?
                }
                event => event?,
            };
            match event {
                Event::AllRead => is_all_read = true,
                Event::Read(job) => {
                    match job.key.map(|key| twins.entry(key)) {
                        Some(Entry::Occupied(mut waiting)) => waiting.get_mut().push((read, *job)),
                        Some(Entry::Vacant(first)) => {
                            first.insert(Vec::new());
                            start((read, *job));
                        }
                        None => start((read, *job)),
                    }
                    read += 1;
                }
                Event::Done(order, job) => {
                    let job = job.unwrap_or_else(|panic| panic::resume_unwind(panic));
                    job.key.and_then(|key| twins.remove(&key)).into_iter().flatten().for_each(start);
                    done.insert(order, job);
                }
            }
            while let Some(job) = done.remove(&printed) {
                progress.bar.suspend(|| match job.content {
                    Ok(result) => print(&inputs[job.input], result, out, report),
                    Err(error) => Ok(out.flush().map(|()| report.failure(format_args!("{error:#}")))?),
                })?;
                printed += 1;
                ahead.remove(job.bytes);
                if job.ends_input {
                    progress.advance();
                }
            }
        }
        Ok(())
    })
}

/// Lets go of a piece that `work` is done with. The very last is left to the end of the process,
/// since freeing a large tree only keeps the user waiting.
pub fn release(inputs: &[Input], input: &Input, piece: Piece) {
    if piece.is_last() && inputs.last().is_some_and(|last| std::ptr::eq(last, input)) {
        std::mem::forget(piece);
    }
}

fn read<T>(inputs: &[Input], limit: MemoryLimit, ahead: &Ahead, sender: &Sender<Event<T>>) -> Option<()> {
    for (at, input) in inputs.iter().enumerate() {
        for content in input.pieces(limit) {
            let bytes = BYTES_OF_A_PIECE + content.as_ref().map_or(0, |piece| piece.text().len());
            let ends_input = content.as_ref().map_or(true, Piece::is_last);
            let key = content.as_ref().ok().and_then(recent::key);
            ahead.add(bytes);
            sender.send(Event::Read(Box::new(Job { input: at, bytes, ends_input, key, content }))).ok()?;
        }
    }
    sender.send(Event::AllRead).ok()
}

/// A bar on standard error, for a run over several files that takes a while.
struct Progress {
    bar: ProgressBar,
    started: Instant,
}

impl Progress {
    fn new(files: usize) -> Result<Self> {
        let bar = ProgressBar::with_draw_target(Some(files as u64), ProgressDrawTarget::hidden());
        bar.set_style(ProgressStyle::with_template("{bar:30} {pos}/{len} files")?);
        Ok(Self { bar, started: Instant::now() })
    }

    fn advance(&self) {
        self.bar.inc(1);
        let has_more = self.bar.length() > Some(self.bar.position());
        if has_more && self.bar.is_hidden() && self.started.elapsed() > PROGRESS_AFTER {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}
