//! `--show` and `--diff`, which are about one dump.

use std::io::Write;
use std::ops::ControlFlow;

use anyhow::{Error, Result, anyhow};
use mlir_syntax::highlight::{Format, Highlighter, Language};
use mlir_syntax::log::{Numbering, Step};

use super::log::Log;
use super::messages;
use crate::hunks::Options;
use crate::input::Input;
use crate::report::{self, Color, Report};

pub fn show(log: &Log, index: usize, color: Color, out: &mut impl Write) -> Result<()> {
    let mut numbering = Numbering::default();
    for piece in log.files.iter().flat_map(|file| file.pieces(log.limit)) {
        let piece = piece?;
        if numbering.push(&piece).is_some() && numbering.dumps == index {
            let format = if color.is_on() { Format::Ansi } else { Format::Plain };
            return Ok(Highlighter::new(Language::Mlir, format).write(piece.text(), out)?);
        }
    }
    Err(no_such_dump(log, index, numbering.dumps))
}

fn no_such_dump(log: &Log, index: usize, dumps: usize) -> Error {
    anyhow!("{}: there is no dump {index}; they are numbered from 1, and it has {dumps}", log.input.name)
}

pub fn diff(log: &Log, index: usize, options: &Options, out: &mut impl Write, report: &mut Report) -> Result<()> {
    let mut found = None;
    let mut keep = |step: Step, _: &Input| {
        found = Some(step).filter(|step| step.index == index);
        if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let ending = log.follow(&mut keep, out, report)?;
    let step = found.ok_or_else(|| no_such_dump(log, index, ending.dumps))?;
    match options.format {
        report::Format::Text => write!(out, "{}", messages::full(&step.messages, options.color.is_on()))?,
        // Each object is a changed line.
        report::Format::Json => step.messages.iter().for_each(report::note),
    }
    out.flush()?;
    let pass = format!("{} on {}", step.name(), step.subject());
    match step.changed {
        Some(true) => {}
        Some(false) => report::note(format_args!("{pass} changed nothing")),
        None => report::note(format_args!(
            "the log does not tell both sides of {pass}; --show {index} prints the one that it has"
        )),
    }
    let [before, after] = ["before", "after"].map(|when| format!("{}\t{when} {pass}", log.input.name));
    Ok(options.print([&before, &after], &step.diff(options.context), out)?)
}
