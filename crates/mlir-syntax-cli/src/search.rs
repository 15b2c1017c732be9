//! Finds the files in folders, and works on them in parallel.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::Result;
use ignore::WalkBuilder;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use rayon::prelude::*;

use crate::input::{Input, Language};
use crate::report::{Report, note};

/// Results are held until their batch is done, so this much text bounds both memory and delay.
const BATCH_BYTES: u64 = 4 << 20;

const PROGRESS_AFTER: Duration = Duration::from_millis(500);

/// The named files, and those in the named folders that git would not ignore, in order of name.
pub fn find(paths: &[PathBuf], language: Option<Language>, report: &mut Report) -> Vec<Input> {
    let wanted = |path: &Path| Language::of(path).is_some_and(|own| language.is_none_or(|only| only == own));
    let mut inputs = Vec::new();
    for path in paths {
        if path == Path::new("-") || !path.is_dir() {
            inputs.push(Input::new(path, language));
            continue;
        }
        let before = inputs.len();
        for entry in WalkBuilder::new(path).require_git(false).sort_by_file_name(Ord::cmp).build() {
            match entry {
                // A pipe would block; a dangling link is reported when it is read.
                Ok(entry) if wanted(entry.path()) && (entry.path().is_file() || !entry.path().exists()) => {
                    inputs.push(Input::new(entry.path(), language));
                }
                Ok(_) => {}
                Err(error) => report.failure(error),
            }
        }
        if inputs.len() == before {
            note(format_args!("{}: found no file to read in this folder", path.display()));
        }
    }
    inputs
}

/// Runs `work` on each input's text in parallel, and `print` on the results in order. An input
/// that cannot be read or worked on is reported, and does not stop the others.
pub fn each<T: Send, W: Write>(
    inputs: &[Input],
    out: &mut W,
    report: &mut Report,
    work: impl Fn(&Input, Vec<u8>) -> Result<T> + Sync,
    mut print: impl FnMut(&Input, T, &mut W, &mut Report) -> Result<()>,
) -> Result<()> {
    let started = Instant::now();
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len} files")?;
    let progress = ProgressBar::with_draw_target(Some(inputs.len() as u64), ProgressDrawTarget::hidden());
    progress.set_style(style);
    let mut rest = inputs;
    while !rest.is_empty() {
        let batch;
        (batch, rest) = rest.split_at(batch_len(rest));
        let read_and_work = |input: &Input| {
            let result = input.read().and_then(|text| work(input, text));
            if started.elapsed() > PROGRESS_AFTER && inputs.len() > 1 && progress.is_hidden() {
                progress.set_draw_target(ProgressDrawTarget::stderr());
            }
            progress.inc(1);
            result
        };
        let results: Vec<Result<T>> = batch.par_iter().with_max_len(1).map(read_and_work).collect();
        progress.suspend(|| -> Result<()> {
            for (input, result) in batch.iter().zip(results) {
                match result {
                    Ok(result) => print(input, result, out, report)?,
                    Err(error) => {
                        out.flush()?;
                        report.failure(format_args!("{error:#}"));
                    }
                }
            }
            Ok(out.flush()?)
        })?;
    }
    progress.finish_and_clear();
    Ok(())
}

fn batch_len(inputs: &[Input]) -> usize {
    let mut bytes = 0;
    let fitting = inputs.iter().take_while(|input| {
        bytes += input.size();
        bytes <= BATCH_BYTES
    });
    fitting.count().max(rayon::current_num_threads()).min(inputs.len())
}
