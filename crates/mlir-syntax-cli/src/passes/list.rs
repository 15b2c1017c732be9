//! The list of dumps, `--find` and `--trace`.

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::ControlFlow;

use anstyle::{AnsiColor, Style};
use anyhow::{Result, ensure};
use mlir_syntax::diff::{Change, Line};
use mlir_syntax::highlight::escape_controls;
use mlir_syntax::log::Step;
use serde_json::{Value, json};

use super::log::{Action, Ending, Log};
use super::{Filter, messages};
use crate::hunks::{self, Options};
use crate::input::Input;
use crate::report::{self, Format};

/// What the list tells of each pass.
#[derive(Clone, Copy, PartialEq)]
pub enum Question<'a> {
    Effect,
    Find(&'a str),
    /// A file and a line.
    Trace(&'a str, usize),
}

pub struct List<'a> {
    question: Question<'a>,
    log: &'a Log,
    filter: &'a Filter,
    format: Format,
    is_coloured: bool,
    /// The rows that wait for an earlier one, by index. A hidden one is `None`.
    waiting: BTreeMap<usize, Option<Row>>,
    next: usize,
    has_rows: bool,
    /// The first dump that shows what is asked for, and whether its pass brought it in.
    first_found: Option<(usize, bool)>,
    has_locations: bool,
}

struct Row {
    text: String,
    /// It only shows where a trace starts, and is left out if an earlier row does.
    is_start: bool,
}

/// How many operations are asked for, before a pass and after it.
type Counts = [Option<usize>; 2];

impl<'a> List<'a> {
    pub fn new(question: Question<'a>, log: &'a Log, filter: &'a Filter, options: &Options) -> Self {
        let (format, is_coloured) = (options.format, options.color.is_on());
        let (waiting, has_rows, first_found, has_locations) = Default::default();
        Self { question, log, filter, format, is_coloured, waiting, next: 1, has_rows, first_found, has_locations }
    }

    /// Says what the rows cannot.
    pub fn finish(self, ending: &Ending, out: &mut impl Write) -> Result<()> {
        let stray = messages::brief(&ending.stray, self.is_coloured);
        if self.question == Question::Effect && self.format == Format::Text && !stray.is_empty() {
            writeln!(out, "Outside the passes that the log shows:{stray}")?;
        }
        out.flush()?;
        match (self.question, self.first_found) {
            (Question::Effect, _) if self.format == Format::Json => {
                let grave = ending.stray.iter().filter(|message| messages::is_grave(message));
                grave.for_each(|message| {
                    report::note(format_args!("{}:{}: in no pass: {message}", self.log.input.name, message.line))
                });
            }
            _ if ending.dumps == 0 => {}
            (Question::Find(text), None) => report::note(format_args!("no dump has `{text}`")),
            (Question::Find(text), Some((index, false))) => {
                report::note(format_args!(
                    "`{text}` is there when its part of the program is first shown, in dump {index}"
                ));
            }
            (Question::Trace(file, line), None) => {
                ensure!(
                    self.has_locations,
                    "{}: its dumps have no locations; run the compiler with --mlir-print-debuginfo, and without --mlir-pretty-debuginfo",
                    self.log.input.name
                );
                report::note(format_args!("no operation has a location on line {line} of {file}"));
            }
            _ => {}
        }
        Ok(())
    }

    fn row(&mut self, step: &Step, file: &Input) -> Option<Row> {
        let (counts, lines, is_start) = match self.question {
            Question::Effect => ([None; 2], Vec::new(), false),
            // A pass that changed nothing matters only until the first dump with the text is known.
            Question::Find(_)
                if step.changed != Some(true) && self.first_found.is_some_and(|(first, _)| first < step.index) =>
            {
                return None;
            }
            Question::Find(text) => {
                let counts @ [before, after] = self.note_found(step, step.count(text));
                (before? != after?).then_some((counts, Vec::new(), false))?
            }
            Question::Trace(file, line) => {
                let trace = step.trace(file, line)?;
                self.has_locations = true;
                self.note_found(step, trace.counts);
                let is_start = trace.lines.iter().all(|line| line.change == Change::Kept);
                (!trace.lines.is_empty()).then_some((trace.counts, trace.lines, is_start))?
            }
        };
        let text = match self.format {
            Format::Json => report::json(&self.json_row(step, file, counts, &lines)),
            Format::Text if step.is_repeat() => return None,
            Format::Text => self.text_row(step, counts, &lines),
        };
        Some(Row { text, is_start })
    }

    fn note_found(&mut self, step: &Step, counts: Counts) -> Counts {
        if counts.iter().flatten().any(|&count| count > 0) {
            let found = (step.index, counts[0] == Some(0));
            self.first_found = Some(self.first_found.map_or(found, |first| first.min(found)));
        }
        counts
    }

    fn text_row(&self, step: &Step, counts: Counts, lines: &[Line]) -> String {
        let is_changed = lines.iter().any(|line| line.change != Change::Kept);
        let (effect, style) = match (counts, step.changed) {
            ([Some(before), Some(after)], _) if is_changed => {
                (format!("changed ({before} → {after})"), Style::new().bold())
            }
            _ if !lines.is_empty() => (format!("first shown ({})", lines.len()), Style::new().bold()),
            ([Some(before), Some(after)], _) => {
                let (verb, colour) =
                    if after > before { ("added", AnsiColor::Green) } else { ("removed", AnsiColor::Red) };
                (format!("{verb} {} ({before} → {after})", before.abs_diff(after)), colour.on_default())
            }
            _ if step.failed => ("FAILED".into(), AnsiColor::Red.on_default().bold()),
            (_, Some(true)) => ("changed".into(), AnsiColor::Yellow.on_default()),
            (_, Some(false)) => ("same".into(), Style::new().dimmed()),
            (_, None) => ("unknown".into(), Style::new()),
        };
        let pass = match step.header.is_inner {
            true => format!("  stage {}", step.name()),
            false => format!("{} {}", step.header.when, step.name()),
        };
        let (index, line, operations) = (step.index.to_string(), step.line.to_string(), step.operations.to_string());
        let style = if self.is_coloured { style } else { Style::new() };
        let mut row =
            format!("{style}{}{style:#}", self.columns([&index, &line, &operations, &effect, &pass, &step.subject()]));
        if self.question == Question::Effect {
            row += &messages::brief(&step.messages, self.is_coloured);
        }
        row.push('\n');
        for line in lines {
            row += "      ";
            line.paint(&mut hunks::painter(&mut row, self.is_coloured));
        }
        row.pop();
        row
    }

    /// The widths are fixed, since a row is printed before the next is read.
    fn columns(&self, [index, line, operations, effect, pass, subject]: [&str; 6]) -> String {
        let width = if self.question == Question::Effect { 7 } else { 22 };
        let row = format!("{index:>5} {line:>8} {operations:>6}  {effect:width$}  {pass:44}  {subject}");
        escape_controls(row.trim_end())
    }

    fn json_row(&self, step: &Step, file: &Input, [before, after]: Counts, lines: &[Line]) -> Value {
        let mut object = json(step);
        if file.name != self.log.input.name {
            object["file"] = file.name.as_str().into();
        }
        match self.question {
            Question::Effect => return object,
            Question::Find(_) => object["change"] = if after > before { "added" } else { "removed" }.into(),
            Question::Trace(..) => object["lines"] = lines.iter().map(hunks::json_line).collect(),
        }
        (object["count_before"], object["count_after"]) = (before.into(), after.into());
        object
    }
}

impl Action for List<'_> {
    fn step(&mut self, step: Step, file: &Input, out: &mut dyn Write) -> Result<ControlFlow<()>> {
        let row = self.row(&step, file).filter(|_| self.filter.wants(&step));
        self.waiting.insert(step.index, row);
        while let Some(row) = self.waiting.remove(&self.next) {
            self.next += 1;
            let Some(row) = row.filter(|row| !(row.is_start && self.has_rows)) else { continue };
            if !std::mem::replace(&mut self.has_rows, true) && self.format == Format::Text {
                writeln!(out, "{}", self.columns(["DUMP", "LINE", "OPS", "EFFECT", "PASS", "ON"]))?;
            }
            writeln!(out, "{}", row.text)?;
        }
        Ok(ControlFlow::Continue(()))
    }
}

pub fn json(step: &Step) -> Value {
    json!({
        "index": step.index,
        "line": step.line,
        "when": step.header.when.to_string(),
        "pass": step.header.pass,
        "argument": step.header.argument,
        "failed": step.failed,
        "changed": step.changed,
        "operations": step.operations,
        "operation": step.operation,
        "symbol": step.symbol,
        "inner": step.header.is_inner,
        "messages": messages::json(&step.messages),
    })
}
