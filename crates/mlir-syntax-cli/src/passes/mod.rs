//! `mlir-syntax passes`

mod list;
mod page;
mod single;
mod split;

use std::io::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::{error, fmt};

use anyhow::Result;
use clap::Args;
use clap::builder::NonEmptyStringValueParser;
use globset::{GlobBuilder, GlobMatcher};
use mlir_syntax::Piece;
use mlir_syntax::diff::Code;
use mlir_syntax::log::{Header, History, Step};

use crate::input::{Input, Language, MemoryLimit};
use crate::recent::Recent;
use crate::report::{self, Report};
use crate::{hunks, stream};

const EXAMPLES: &str = "\
Examples:
  mlir-opt model.mlir --cse --canonicalize --mlir-print-ir-after-all 2> passes.log
  mlir-syntax passes passes.log --changed
  mlir-syntax passes passes.log --diff 2
  mlir-syntax passes passes.log --find arith.addi
  mlir-syntax passes passes.log --html passes.html";

/// List the dumps of a pass log, and tell which pass changed what
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// What a compiler printed with --mlir-print-ir-after-all or -before-all, or - for standard input
    log: PathBuf,
    /// Hide the passes that did nothing
    #[arg(long, conflicts_with_all = ["show", "diff"])]
    changed: bool,
    /// Take only the passes whose name or argument matches, as in 'convert-*'; may be repeated
    #[arg(long, value_name = "GLOB", value_parser = glob, conflicts_with_all = ["show", "diff"])]
    pass: Vec<GlobMatcher>,
    /// Print dump N
    #[arg(long, value_name = "N", group = "action")]
    show: Option<usize>,
    /// Print what the pass of dump N did
    #[arg(long, value_name = "N", group = "action")]
    diff: Option<usize>,
    /// Tell which passes brought in or took out an operation (arith.addi), a symbol (@main) or a dialect (arith)
    #[arg(long, value_name = "TEXT", group = "action", value_parser = NonEmptyStringValueParser::new())]
    find: Option<String>,
    /// Write each dump to a numbered file in this folder
    #[arg(long, value_name = "DIR", group = "action")]
    split: Option<PathBuf>,
    /// Write one web page with the passes, their diffs and a chart of the dialects; - for standard output
    #[arg(long, value_name = "FILE", group = "action")]
    html: Option<PathBuf>,
    #[command(flatten)]
    options: hunks::Options,
    #[command(flatten)]
    limit: MemoryLimit,
}

fn glob(text: &str) -> Result<GlobMatcher, globset::Error> {
    Ok(GlobBuilder::new(text).case_insensitive(true).build()?.compile_matcher())
}

/// What is done with the dumps of a log.
trait Action {
    /// Takes each dump in order, with its number, before its step.
    fn dump(&mut self, _index: usize, _piece: Piece, _history: &History) {}

    /// Takes each step once it is settled, which may be after later ones. The filters tell `is_wanted`.
    fn step(&mut self, step: Step, is_wanted: bool, out: &mut dyn Write) -> Result<ControlFlow<()>>;
}

/// Ends the stream when an action needs no more of it.
#[derive(Debug)]
struct Enough;

impl fmt::Display for Enough {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the rest of the log is not needed")
    }
}

impl error::Error for Enough {}

impl Arguments {
    pub fn run(self, out: &mut impl Write, report: &mut Report) -> Result<()> {
        let input = &Input::new(&self.log, Some(Language::Mlir));
        if let Some(index) = self.show {
            single::show(input, self.limit, index, self.options.color, out)
        } else if let Some(index) = self.diff {
            let mut wanted = single::Diff::new(index);
            let dumps = self.follow(input, &mut wanted, out, report)?;
            wanted.print(input, dumps, &self.options, out)
        } else if let Some(folder) = &self.split {
            self.follow(input, &mut split::Split::new(folder, input)?, out, report).map(drop)
        } else if let Some(path) = &self.html {
            let mut page = page::Page::new(path, input, self.options.context)?;
            let dumps = self.follow(input, &mut page, out, report)?;
            if dumps > 0 { page.write() } else { Ok(()) }
        } else {
            let mut list = list::List::new(&self.options, self.find.as_deref());
            self.follow(input, &mut list, out, report).map(|_| list.finish())
        }
    }

    /// Reads the log for an action, and returns how many dumps it has read.
    fn follow(
        &self,
        input: &Input,
        action: &mut dyn Action,
        out: &mut impl Write,
        report: &mut Report,
    ) -> Result<usize> {
        let (recent, mut history, mut dumps, mut is_read) = (Recent::default(), History::default(), 0, false);
        let read = |_: &Input, piece: Piece| {
            // It parses a copy, so that a piece which waits for its turn holds no tree.
            let read = || Code::read(&piece.clone(), self.options.locations());
            let code = recent.get(&piece, read, |_| 3 * piece.text().len());
            Ok((piece, code))
        };
        let give = |action: &mut dyn Action, steps: Vec<Step>, out: &mut dyn Write| {
            steps.into_iter().try_for_each(|step| {
                let is_wanted = self.wants(&step);
                action.step(step, is_wanted, out)?.continue_value().ok_or_else(|| anyhow::Error::new(Enough))
            })
        };
        let result =
            stream::each(std::slice::from_ref(input), self.limit, out, report, read, |_, (piece, code), out, _| {
                let steps = history.push(&piece, code);
                is_read = piece.is_last();
                if is_dump(&piece) {
                    dumps += 1;
                    action.dump(dumps, piece, &history);
                }
                give(action, steps, out)
            });
        match result.and_then(|()| give(action, history.finish(), out)) {
            Err(error) if !error.is::<Enough>() => return Err(error),
            _ if dumps == 0 && is_read => report::note(format_args!(
                "{}: there is no dump in it; run the compiler with --mlir-print-ir-after-all, and keep its standard error",
                input.name
            )),
            _ => {}
        }
        Ok(dumps)
    }

    fn wants(&self, step: &Step) -> bool {
        let names = || [&step.header.pass].into_iter().chain(&step.header.argument);
        let is_picked = self.pass.is_empty() || self.pass.iter().any(|glob| names().any(|name| glob.is_match(name)));
        is_picked && !(self.changed && step.changed == Some(false))
    }
}

fn is_dump(piece: &Piece) -> bool {
    piece.header().and_then(Header::parse).is_some()
}

/// The shorter of a pass's two names.
fn pass_name(header: &Header) -> &str {
    header.argument.as_ref().unwrap_or(&header.pass)
}

/// What the pass ran on, as `func.func @main`.
fn subject(step: &Step) -> String {
    let (operation, symbol) = match &step.header.operation {
        Some(operation) => (operation.as_str(), &step.header.symbol),
        None => (step.operation.as_deref().unwrap_or_default(), &step.symbol),
    };
    symbol.as_ref().map_or_else(|| operation.into(), |symbol| format!("{operation} @{symbol}"))
}
