//! Reads a log, or a folder of dumps, and hands its steps to an action.

use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;
use std::{error, fmt};

use anyhow::{Error, Result, bail, ensure};
use mlir_syntax::Piece;
use mlir_syntax::diff::{Code, Locations};
use mlir_syntax::log::{self, History, Message, Step};

use crate::input::{Input, Language, MemoryLimit};
use crate::recent::Recent;
use crate::report::{self, Place, Report};
use crate::stream;

/// A log may have the same fault in every dump.
const MOST_FAULTS: usize = 3;

/// What is done with the steps of a log.
pub trait Action {
    /// Takes each step once it is settled, which may be after later ones. `file` is the one that holds its dump.
    fn step(&mut self, step: Step, file: &Input, out: &mut dyn Write) -> Result<ControlFlow<()>>;
}

impl<F: FnMut(Step, &Input) -> ControlFlow<()>> Action for F {
    fn step(&mut self, step: Step, file: &Input, _: &mut dyn Write) -> Result<ControlFlow<()>> {
        Ok(self(step, file))
    }
}

pub struct Log {
    /// As it was named.
    pub input: Input,
    /// The log itself, or the dumps of a folder in order.
    pub files: Vec<Input>,
    pub limit: MemoryLimit,
    locations: Locations,
}

/// What is known once a log has been read.
#[derive(Default)]
pub struct Ending {
    pub dumps: usize,
    /// The messages that belong to no pass.
    pub stray: Vec<Message>,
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

impl Log {
    pub fn new(path: &Path, limit: MemoryLimit, locations: Locations) -> Result<Self> {
        let open = |path: &Path| Input::new(path, Some(Language::Mlir));
        let input = open(path);
        let mut files = vec![input.clone()];
        if input.path().is_some_and(Path::is_dir) {
            files = log::dumps_in_order(mlir_syntax_host::files::all(path)?).iter().map(|path| open(path)).collect();
            ensure!(
                !files.is_empty(),
                "{}: this folder has no dump of --mlir-print-ir-tree-dir, such as 0_cse.mlir",
                input.name
            );
        }
        Ok(Self { input, files, limit, locations })
    }

    /// Whether it can be read a second time, as a pipe cannot.
    pub fn is_stored(&self) -> bool {
        self.input.path().is_some_and(|path| path.is_file() || path.is_dir())
    }

    /// Reads it for an action, and tells on standard error what is wrong with its dumps.
    pub fn follow(&self, action: &mut dyn Action, out: &mut impl Write, report: &mut Report) -> Result<Ending> {
        self.read(action, MOST_FAULTS, out, report)
    }

    /// The step of one dump, from a log that has been read before.
    pub fn step_again(&self, index: usize, out: &mut impl Write, report: &mut Report) -> Result<Option<Step>> {
        let mut found = None;
        let mut keep = |step: Step, _: &Input| {
            found = Some(step).filter(|step| step.index == index);
            if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        self.read(&mut keep, 0, out, report)?;
        Ok(found)
    }

    fn read(
        &self,
        action: &mut dyn Action,
        most_faults: usize,
        out: &mut impl Write,
        report: &mut Report,
    ) -> Result<Ending> {
        let mut history = if self.is_stored() { History::default() } else { History::live() };
        let (recent, mut faults, mut is_read) = (Recent::default(), 0, false);
        // For each file, how many dumps stand before it.
        let mut starts = Vec::new();
        let parse = |_: &Input, piece: Piece| {
            // It parses a copy, so that a piece which waits for its turn holds no tree.
            let read = || Code::read(&piece.clone(), self.locations);
            let code = recent.get(&piece, read, |_| 3 * piece.text().len());
            Ok((piece, code))
        };
        let mut give = |steps: Vec<Step>, starts: &[(usize, Input)], out: &mut dyn Write| {
            for step in steps {
                let (_, file) = &starts[starts.partition_point(|(before, _)| *before < step.index) - 1];
                if let Some(fault) = &step.fault {
                    out.flush()?;
                    let place = Place(&file.name, fault.position);
                    if fault.is_fatal {
                        bail!("{place}: {}", fault.message);
                    }
                    faults += 1;
                    if faults <= most_faults {
                        report::note(format_args!("{place}: dump {}: {}", step.index, fault.message));
                    }
                }
                action.step(step, file, out)?.continue_value().ok_or_else(|| Error::new(Enough))?;
            }
            Ok(())
        };
        let result = stream::each(&self.files, self.limit, out, report, parse, |file, (piece, code), out, _| {
            starts.extend((piece.offset() == 0).then(|| (history.numbering().dumps, file.clone())));
            is_read = piece.is_last();
            give(history.push(&piece, code), &starts, out)
        });
        let (dumps, why_none) = (history.numbering().dumps, history.numbering().why_none());
        let (steps, stray) = history.finish_with_messages();
        match result.and_then(|()| give(steps, &starts, out)) {
            Err(error) if !error.is::<Enough>() => return Err(error),
            _ if dumps == 0 && is_read => report::note(format_args!("{}: {why_none}", self.input.name)),
            _ if most_faults > 0 && faults > most_faults => {
                report::note(format_args!("{}: {} more dumps have such faults", self.input.name, faults - most_faults));
            }
            _ => {}
        }
        Ok(Ending { dumps, stray })
    }
}
