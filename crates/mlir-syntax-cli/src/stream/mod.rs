//! Works on the pieces of the inputs on several threads, and prints the results in order.

mod ahead;
mod read;

use std::collections::hash_map::Entry;
use std::collections::{BTreeMap, HashMap};
use std::io::Write;
use std::sync::Arc;
use std::sync::mpsc::{self, TryRecvError};
use std::thread;

use anyhow::Result;
use mlir_syntax::Piece;

use crate::input::{Input, MemoryLimit};
use crate::progress::Progress;
use crate::report::{Report, without_panic};
use ahead::Ahead;
use read::{Job, read};

enum Event<T> {
    Read(Box<Job<Piece>>),
    AllRead,
    /// By the order in which it was read.
    Done(usize, Job<T>),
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
        move || {
            let send = |job| sender.send(Event::Read(Box::new(job))).ok();
            for (at, input) in inputs.iter().enumerate() {
                read((at, &input.name), || input.pieces(limit), &ahead, send)?;
            }
            sender.send(Event::AllRead).ok()
        }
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
                let content = without_panic(&inputs[input].name, || work(&inputs[input], content?));
                let _ = sender.send(Event::Done(order, Job { input, bytes, ends_input, key, content }));
            });
        };
        while !is_all_read || printed < read {
            let event = match events.try_recv() {
                Err(TryRecvError::Empty) => {
                    progress.hidden_for(|| out.flush())?;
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
                    job.key.and_then(|key| twins.remove(&key)).into_iter().flatten().for_each(start);
                    done.insert(order, job);
                }
            }
            while let Some(job) = done.remove(&printed) {
                progress.hidden_for(|| match job.content {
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
