//! `--against`

use std::collections::HashMap;
use std::io::Write;
use std::ops::ControlFlow;

use anyhow::{Context, Result, ensure};
use mlir_syntax::diff::Hunk;
use mlir_syntax::highlight::escape_controls;
use mlir_syntax::log::{Pairing, Run, Step, When};
use serde_json::json;

use super::log::Log;
use super::{list, messages};
use crate::hunks::{self, Options};
use crate::input::Input;
use crate::report::{self, Format, Report};

/// Of the passes that only one run has before the runs part.
const MOST_LISTED: usize = 10;

/// One of the two logs, once it has been read.
struct Side<'a> {
    log: &'a Log,
    run: Run,
    /// What each dump is called, by its index.
    titles: HashMap<usize, String>,
    /// Whether each dump shows the whole module, whatever its pass ran on.
    has_module_scope: bool,
    /// The index of its last dump, if that is a `before` dump.
    open_end: Option<usize>,
    /// A pipe cannot be read again, so its steps are kept.
    kept: HashMap<usize, Step>,
}

impl<'a> Side<'a> {
    fn read(log: &'a Log, out: &mut impl Write, report: &mut Report) -> Result<Self> {
        let (run, titles, has_module_scope, open_end, kept) = Default::default();
        let (mut side, is_stored) = (Self { log, run, titles, has_module_scope, open_end, kept }, log.is_stored());
        let mut take = |step: Step, _: &Input| {
            side.run.push(&step);
            side.titles.insert(step.index, format!("{} on {}", step.name(), step.subject()));
            side.has_module_scope |= step.header.operation.is_some();
            if step.header.when == When::Before && step.partner.is_none() {
                side.open_end = side.open_end.max(Some(step.index));
            }
            side.kept.extend((!is_stored).then_some((step.index, step)));
            ControlFlow::Continue(())
        };
        let ending = log.follow(&mut take, out, report)?;
        side.open_end = side.open_end.filter(|&index| index == ending.dumps);
        ensure!(ending.dumps > 0 && report.is_clean(), "{}: it cannot be compared", log.input.name);
        Ok(side)
    }

    fn step(&mut self, index: Option<usize>, out: &mut impl Write, report: &mut Report) -> Result<Option<Step>> {
        let Some(index) = index else { return Ok(None) };
        let step =
            if self.log.is_stored() { self.log.step_again(index, out, report)? } else { self.kept.remove(&index) };
        step.map(Some).with_context(|| format!("{}: it changed while it was read", self.log.input.name))
    }

    fn describe(&self, index: usize) -> String {
        format!("{}: dump {index}, {}", self.log.input.name, self.titles[&index])
    }
}

pub fn compare(logs: [&Log; 2], options: &Options, out: &mut impl Write, report: &mut Report) -> Result<()> {
    let mut sides = [Side::read(logs[0], out, report)?, Side::read(logs[1], out, report)?];
    let pairings = sides[0].run.pair(&sides[1].run);
    let is_paired = |pairing: &&Pairing| !pairing.dumps.contains(&None);
    for (at, pairing) in pairings.iter().enumerate().filter(|(_, pairing)| pairing.differs) {
        let steps = [sides[0].step(pairing.dumps[0], out, report)?, sides[1].step(pairing.dumps[1], out, report)?];
        let hunks = match &steps {
            [Some(first), Some(second)] => first.diff_against(second, options.context),
            _ => steps.iter().flatten().flat_map(|alone| alone.diff(options.context)).collect(),
        };
        // Logs that were printed with other flags may spell the same IR differently.
        if hunks.is_empty() && steps.iter().flatten().filter(|step| step.failed).count() != 1 {
            continue;
        }
        ensure!(
            sides[0].has_module_scope == sides[1].has_module_scope || is_paired(&pairing),
            "only one of the logs was printed with --mlir-print-ir-module-scope; give both runs the same flags"
        );
        report.finding();
        return Parting { sides: &sides, before: &pairings[..at], steps, hunks }.print(options, out);
    }
    let paired = pairings.iter().filter(is_paired).count();
    ensure!(paired > 0, "the two logs dump no operation in common");
    let alone = pairings.len() - paired;
    let rest = if alone > 0 { format!("; no change in {} that one log lacks", dumps(alone)) } else { String::new() };
    report::note(format_args!("the IR is the same in the {} that both logs have{rest}", dumps(paired)));
    for (side, index) in sides.iter().filter_map(|side| Some((side, side.open_end?))) {
        report::note(format_args!("{}: no dump shows what this last pass did", side.describe(index)));
    }
    Ok(())
}

fn dumps(count: usize) -> String {
    format!("{count} dump{}", if count == 1 { "" } else { "s" })
}

/// Where two runs first differ.
struct Parting<'a> {
    sides: &'a [Side<'a>; 2],
    before: &'a [Pairing],
    steps: [Option<Step>; 2],
    hunks: Vec<Hunk>,
}

impl Parting<'_> {
    fn print(&self, options: &Options, out: &mut impl Write) -> Result<()> {
        if options.format == Format::Json {
            let [first, second] = self.steps.each_ref().map(|step| step.as_ref().map(list::json));
            let lines = Vec::from_iter(hunks::json_lines(&self.hunks));
            return Ok(writeln!(out, "{}", report::json(&json!({"dump": first, "against": second, "lines": lines})))?);
        }
        for line in self.summary() {
            writeln!(out, "{}", escape_controls(&line))?;
        }
        for step in self.steps.iter().flatten().filter(|step| step.failed) {
            write!(out, "{}", messages::full(&step.messages, options.color.is_on()))?;
        }
        let title = |side: usize, when: &str| format!("{}\t{when}", self.sides[side].log.input.name);
        let titles = match &self.steps {
            [Some(first), Some(second)] => [(0, first), (1, second)].map(|(side, step)| title(side, step.name())),
            [first, _] => ["before the pass", "after the pass"].map(|when| title(usize::from(first.is_none()), when)),
        };
        Ok(options.print([&titles[0], &titles[1]], &self.hunks, out)?)
    }

    fn summary(&self) -> Vec<String> {
        let alone = self.before.iter().filter_map(|pairing| match pairing.dumps {
            [Some(index), None] => Some(self.sides[0].describe(index)),
            [None, Some(index)] => Some(self.sides[1].describe(index)),
            _ => None,
        });
        let alone: Vec<_> = alone.collect();
        let is_paired = self.steps.iter().all(Option::is_some);
        let mut lines = vec![format!(
            "The runs agree in {}, and part at {}:",
            dumps(self.before.len() - alone.len()),
            if is_paired { "this one" } else { "a pass that only one has" }
        )];
        for (side, step) in self.sides.iter().zip(&self.steps).filter_map(|(side, step)| Some((side, step.as_ref()?))) {
            let options = step.header.options.as_ref().map(|options| format!(" {{{options}}}")).unwrap_or_default();
            lines.push(format!(
                "  {}{options}{}",
                side.describe(step.index),
                if step.failed { ", FAILED" } else { "" }
            ));
        }
        if !alone.is_empty() {
            lines.push(format!("Before that, one log lacks {} of the other, ending with:", dumps(alone.len())));
            lines.extend(alone[alone.len().saturating_sub(MOST_LISTED)..].iter().map(|line| format!("  {line}")));
        }
        lines
    }
}
