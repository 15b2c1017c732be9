//! The list of dumps, and `--find`.

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::ControlFlow;

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use mlir_syntax::highlight::escape_controls;
use mlir_syntax::log::Step;
use serde_json::json;

use super::{Action, pass_name, subject};
use crate::hunks::Options;
use crate::report::{self, Format};

pub struct List<'a> {
    format: Format,
    is_coloured: bool,
    find: Option<&'a str>,
    /// The rows that wait for an earlier one, by index. A hidden one is `None`.
    waiting: BTreeMap<usize, Option<String>>,
    next: usize,
    has_rows: bool,
    /// The first dump that shows what is to be found, and whether its pass brought it in.
    first_found: Option<(usize, bool)>,
}

/// How many operations `--find` names, before a pass and after it.
type Counts = [usize; 2];

impl<'a> List<'a> {
    pub fn new(options: &Options, find: Option<&'a str>) -> Self {
        let (format, is_coloured) = (options.format, options.color.is_on());
        Self { format, is_coloured, find, waiting: BTreeMap::new(), next: 1, has_rows: false, first_found: None }
    }

    /// Says what the rows of `--find` cannot.
    pub fn finish(self) {
        match (self.find, self.first_found) {
            (Some(text), None) if self.next > 1 => report::note(format_args!("no dump has `{text}`")),
            (Some(text), Some((index, false))) => {
                report::note(format_args!(
                    "`{text}` is there when its part of the program is first shown, in dump {index}"
                ));
            }
            _ => {}
        }
    }

    fn row(&mut self, step: &Step) -> Option<String> {
        let counts = match self.find.map(|text| step.count(text)) {
            None => None,
            Some(counts @ [before, after]) => {
                if counts.iter().flatten().any(|&count| count > 0) {
                    let found = (step.index, before == Some(0));
                    self.first_found = Some(self.first_found.map_or(found, |first| first.min(found)));
                }
                Some([before?, after.filter(|_| before != after)?])
            }
        };
        Some(if self.format == Format::Json { json_row(step, counts) } else { self.text_row(step, counts) })
    }

    fn text_row(&self, step: &Step, counts: Option<Counts>) -> String {
        let (effect, style) = match (counts, step.changed) {
            (Some([before, after]), _) => {
                let (verb, colour) =
                    if after > before { ("added", AnsiColor::Green) } else { ("removed", AnsiColor::Red) };
                (format!("{verb} {} ({before} → {after})", before.abs_diff(after)), colour.on_default())
            }
            _ if step.header.failed => ("FAILED".into(), AnsiColor::Red.on_default().bold()),
            (None, Some(true)) => ("changed".into(), AnsiColor::Yellow.on_default()),
            (None, Some(false)) => ("same".into(), Style::new().dimmed()),
            (None, None) => ("unknown".into(), Style::new()),
        };
        let pass = format!("{} {}", step.header.when, pass_name(&step.header));
        let (index, line, operations) = (step.index.to_string(), step.line.to_string(), step.operations.to_string());
        let style = if self.is_coloured { style } else { Style::new() };
        format!("{style}{}{style:#}", self.columns([&index, &line, &operations, &effect, &pass, &subject(step)]))
    }

    /// The widths are fixed, since a row is printed before the next is read.
    fn columns(&self, [index, line, operations, effect, pass, subject]: [&str; 6]) -> String {
        let width = if self.find.is_some() { 22 } else { 7 };
        let row = format!("{index:>5} {line:>8} {operations:>6}  {effect:width$}  {pass:44}  {subject}");
        escape_controls(row.trim_end())
    }
}

impl Action for List<'_> {
    fn step(&mut self, step: Step, is_wanted: bool, out: &mut dyn Write) -> Result<ControlFlow<()>> {
        let row = self.row(&step).filter(|_| is_wanted);
        self.waiting.insert(step.index, row);
        while let Some(row) = self.waiting.remove(&self.next) {
            self.next += 1;
            let Some(row) = row else { continue };
            if self.format == Format::Text && !std::mem::replace(&mut self.has_rows, true) {
                writeln!(out, "{}", self.columns(["DUMP", "LINE", "OPS", "EFFECT", "PASS", "ON"]))?;
            }
            writeln!(out, "{row}")?;
        }
        Ok(ControlFlow::Continue(()))
    }
}

fn json_row(step: &Step, counts: Option<Counts>) -> String {
    let mut object = json!({
        "index": step.index,
        "line": step.line,
        "when": step.header.when.to_string(),
        "pass": step.header.pass,
        "argument": step.header.argument,
        "failed": step.header.failed,
        "changed": step.changed,
        "operations": step.operations,
        "operation": step.operation,
        "symbol": step.symbol,
    });
    if let Some([before, after]) = counts {
        object["change"] = if after > before { "added" } else { "removed" }.into();
        (object["count_before"], object["count_after"]) = (before.into(), after.into());
    }
    report::json(&object)
}
