//! `mlir-syntax passes`

mod against;
mod list;
mod log;
mod messages;
mod page;
mod single;
mod split;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use clap::builder::NonEmptyStringValueParser;
use globset::{GlobBuilder, GlobMatcher};
use mlir_syntax::log::Step;

use crate::hunks;
use crate::input::MemoryLimit;
use crate::report::Report;
use list::{List, Question};
use log::Log;

const EXAMPLES: &str = "\
Examples:
  mlir-opt model.mlir --cse --canonicalize --mlir-print-ir-after-all 2> passes.log
  mlir-syntax passes passes.log --changed
  mlir-syntax passes passes.log --diff 2
  mlir-syntax passes passes.log --find arith.addi
  mlir-syntax passes passes.log --trace model.py:12
  mlir-syntax passes good.log --against bad.log
  mlir-syntax passes passes.log --html passes.html

The log may be compressed, coloured, or have a prefix on each line.

Exit status: 0, or 2 for misuse or unreadable input. With --against, 1 if the runs differ.";

/// List the dumps of a pass log, and tell which pass changed what
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// What a compiler printed with --mlir-print-ir-after-all or -before-all, the folder of --mlir-print-ir-tree-dir, or - for standard input
    log: PathBuf,
    #[command(flatten)]
    filter: Filter,
    /// Print dump N
    #[arg(long, value_name = "N", group = "action")]
    show: Option<usize>,
    /// Print what the pass of dump N did
    #[arg(long, value_name = "N", group = "action")]
    diff: Option<usize>,
    /// Tell which passes brought in or took out an operation (arith.addi), a symbol (@main), a dialect (arith), a type (f64), an attribute or an alias ('#mma')
    #[arg(long, value_name = "TEXT", group = "action", allow_hyphen_values = true, value_parser = NonEmptyStringValueParser::new())]
    find: Option<String>,
    /// Show the operations that come from a line of source, at each pass that changes them
    #[arg(long, value_name = "FILE:LINE", group = "action", value_parser = source_line)]
    trace: Option<(String, usize)>,
    /// Compare with the log of another run, and show the first pass at which their IR differs
    #[arg(long, value_name = "LOG", group = "action", conflicts_with_all = ["changed", "pass"])]
    against: Option<PathBuf>,
    /// Write each dump to a numbered file in this folder
    #[arg(long, value_name = "DIR", group = "action")]
    split: Option<PathBuf>,
    /// Write one web page with the passes, their diffs and a chart of the dialects, also for --against; - for standard output
    #[arg(long, value_name = "FILE", conflicts_with_all = ["show", "diff", "find", "trace", "split"])]
    html: Option<PathBuf>,
    #[command(flatten)]
    options: hunks::Options,
    #[command(flatten)]
    limit: MemoryLimit,
}

fn glob(text: &str) -> Result<GlobMatcher, globset::Error> {
    Ok(GlobBuilder::new(text).case_insensitive(true).build()?.compile_matcher())
}

fn source_line(text: &str) -> Result<(String, usize), &'static str> {
    let split = |text: &str| text.rsplit_once(':').and_then(|(file, line)| Some((file.to_owned(), line.parse().ok()?)));
    // A place that is copied from a message ends in a column.
    let place = split(text).map(|place| split(&place.0).unwrap_or(place));
    place.filter(|(file, _)| !file.is_empty()).ok_or("give a file and a line, as in model.py:12")
}

/// Which steps the user wants.
#[derive(Args)]
struct Filter {
    /// Hide the passes that did nothing
    #[arg(long, conflicts_with_all = ["show", "diff"])]
    changed: bool,
    /// Take only the passes whose name or argument matches, as in 'convert-*'; may be repeated
    #[arg(long, value_name = "GLOB", value_parser = glob, conflicts_with_all = ["show", "diff"])]
    pass: Vec<GlobMatcher>,
}

impl Filter {
    fn wants(&self, step: &Step) -> bool {
        let names = || [&step.header.pass].into_iter().chain(&step.header.argument);
        let is_picked = self.pass.is_empty() || self.pass.iter().any(|glob| names().any(|name| glob.is_match(name)));
        let did_nothing = step.changed == Some(false) && !step.failed && !step.messages.iter().any(messages::is_grave);
        is_picked && !(self.changed && did_nothing)
    }
}

impl Arguments {
    pub fn run(self, out: &mut impl Write, report: &mut Report) -> Result<()> {
        let open = |path| Log::new(path, self.limit, self.options.locations());
        let log = &open(&self.log)?;
        if let Some(index) = self.show {
            single::show(log, index, self.options.color, out)
        } else if let Some(index) = self.diff {
            single::diff(log, index, &self.options, out, report)
        } else if let Some(other) = &self.against {
            let logs = [log, &open(other)?];
            ensure!(
                logs.iter().any(|log| log.input.path().is_some()),
                "only one of the two logs can be standard input"
            );
            match &self.html {
                Some(path) => page::write_comparison(path, logs, self.options.context, out, report),
                None => against::compare(logs, &self.options, out, report),
            }
        } else if let Some(folder) = &self.split {
            log.follow(&mut split::Split::new(folder, log, &self.filter)?, out, report).map(drop)
        } else if let Some(path) = &self.html {
            page::write(path, log, &self.filter, self.options.context, out, report)
        } else {
            let question = match (&self.find, &self.trace) {
                (Some(text), _) => Question::Find(text),
                (_, Some((file, line))) => Question::Trace(file, *line),
                _ => Question::Effect,
            };
            let mut list = List::new(question, log, &self.filter, &self.options);
            let ending = log.follow(&mut list, out, report)?;
            list.finish(&ending, out)
        }
    }
}
