//! `--show` and `--diff`, which are about one dump.

use std::io::Write;
use std::ops::ControlFlow;

use anyhow::{Error, Result, anyhow};
use mlir_syntax::highlight::{Format, Highlighter, Language};
use mlir_syntax::log::Step;

use super::{Action, is_dump, pass_name, subject};
use crate::hunks::Options;
use crate::input::{Input, MemoryLimit};
use crate::report::{self, Color};

pub fn show(input: &Input, limit: MemoryLimit, index: usize, color: Color, out: &mut impl Write) -> Result<()> {
    let mut dumps = 0;
    for piece in input.pieces(limit) {
        let piece = piece?;
        if is_dump(&piece) {
            dumps += 1;
            if dumps == index {
                let format = if color.is_on() { Format::Ansi } else { Format::Plain };
                return Ok(Highlighter::new(Language::Mlir, format).write(piece.text(), out)?);
            }
        }
    }
    Err(no_such_dump(input, index, dumps))
}

fn no_such_dump(input: &Input, index: usize, dumps: usize) -> Error {
    anyhow!("{}: there is no dump {index}; they are numbered from 1, and it has {dumps}", input.name)
}

pub struct Diff {
    index: usize,
    step: Option<Step>,
}

impl Diff {
    pub fn new(index: usize) -> Self {
        Self { index, step: None }
    }

    pub fn print(self, input: &Input, dumps: usize, options: &Options, out: &mut impl Write) -> Result<()> {
        let step = self.step.ok_or_else(|| no_such_dump(input, self.index, dumps))?;
        let (index, pass) = (self.index, format!("{} on {}", pass_name(&step.header), subject(&step)));
        match step.changed {
            Some(true) => {}
            Some(false) => report::note(format_args!("{pass} changed nothing")),
            None => report::note(format_args!(
                "the log does not show both sides of {pass}; --show {index} prints the one that it has"
            )),
        }
        let [before, after] = ["before", "after"].map(|when| format!("{}\t{when} {pass}", input.name));
        Ok(options.print([&before, &after], &step.diff(options.context), out)?)
    }
}

impl Action for Diff {
    fn step(&mut self, step: Step, _: bool, _: &mut dyn Write) -> Result<ControlFlow<()>> {
        if step.index != self.index {
            return Ok(ControlFlow::Continue(()));
        }
        self.step = Some(step);
        Ok(ControlFlow::Break(()))
    }
}
