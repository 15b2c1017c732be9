//! The page of `--against`: a row for each pair of passes, with the diff between the two runs.

use std::collections::{BTreeMap, HashMap};
use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::{Result, ensure};
use mlir_syntax::highlight::escape_controls;
use mlir_syntax::log::{Pairing, Run, Step};
use serde_json::Value;

use super::counts::Counts;
use super::file::{File, Overview};
use super::listings::Listings;
use super::pass::{self, Pass};
use crate::input::Input;
use crate::passes::log::Log;
use crate::report::Report;

/// One of the two logs. Its steps are kept, since any may turn out to differ.
#[derive(Default)]
struct Side {
    name: String,
    run: Run,
    steps: HashMap<usize, Step>,
    counts: Counts,
    stray: Vec<Value>,
}

impl Side {
    fn read(log: &Log, out: &mut impl Write, report: &mut Report) -> Result<Self> {
        let mut side = Self { name: escape_controls(&log.input.name), ..Self::default() };
        let mut take = |step: Step, _: &Input| {
            side.run.push(&step);
            side.counts.add(&step);
            side.steps.insert(step.index, step);
            ControlFlow::Continue(())
        };
        let ending = log.follow(&mut take, out, report)?;
        ensure!(ending.dumps > 0 && report.is_clean(), "{}: it cannot be compared", log.input.name);
        side.stray = pass::messages(&ending.stray, &format!("{}: ", side.name));
        Ok(side)
    }
}

pub fn write(path: &Path, logs: [&Log; 2], context: usize, out: &mut impl Write, report: &mut Report) -> Result<()> {
    let file = File::new(path, &logs)?;
    let sides = [Side::read(logs[0], out, report)?, Side::read(logs[1], out, report)?];
    let (pairings, mut listings) = (sides[0].run.pair(&sides[1].run), Listings::default());
    for step in sides.iter().flat_map(|side| side.steps.values()).filter(|step| step.is_repeat()) {
        listings.add_dump(step.text(), step.line);
    }
    let mut passes =
        Vec::from_iter(pairings.iter().zip(1..).filter_map(|(pair, place)| row(&sides, pair, place, &mut listings)));
    let parting = passes.iter_mut().map(|pass| &mut pass.labels).find(|pass| pass.changed == Some(true));
    let start = parting.map_or(1, |pass| {
        report.finding();
        pass.notes.insert(0, "The runs part here.".into());
        pass.place
    });
    let stray = sides.iter().flat_map(|side| side.stray.clone()).collect();
    let runs = sides.into_iter().enumerate().map(|(at, side)| {
        // Threads may have dumped in another order than the pairs have, so the chart shows the latest dump so far.
        let latest = Vec::from_iter(pairings.iter().scan(0, |latest, pairing| {
            *latest = pairing.dumps[at].unwrap_or(0).max(*latest);
            Some(*latest)
        }));
        side.counts.into_run(&side.name, |index| pairings.len().min(latest.partition_point(|&it| it < index) + 1))
    });
    let overview =
        Overview { runs: runs.collect(), length: pairings.len(), start, stray, context, terms: BTreeMap::new() };
    file.write(overview, passes, listings)
}

fn row(sides: &[Side; 2], pairing: &Pairing, place: usize, listings: &mut Listings) -> Option<Pass> {
    let steps = Vec::from_iter(
        sides.iter().zip(pairing.dumps).filter_map(|(side, index)| Some((side, side.steps.get(&index?)?))),
    );
    // The page shows the second run's dump. The first's gives colours to the removed lines.
    let mut dumps = Vec::from_iter(steps.iter().map(|(_, step)| listings.add_dump(step.text(), step.line)));
    let mut pass = Pass::new(steps.last()?.1, dumps.pop()?);
    let labels = &mut pass.labels;
    (labels.place, labels.partner, labels.facts, labels.notes, labels.messages) = (place, None, vec![], vec![], vec![]);
    for (side, step) in &steps {
        labels.facts.push(format!("{}: dump {}, {}", side.name, step.index, pass::facts(step).join(", ")));
        labels.notes.extend(step.failed.then(|| format!("The pass failed in {}.", side.name)));
        labels.messages.extend(pass::messages(&step.messages, &format!("{}: ", side.name)));
        labels.failed |= step.failed;
    }
    let note = match steps[..] {
        [(one, first), (other, second)] => {
            if first.name() != second.name() {
                labels.name = format!("{} | {}", escape_controls(first.name()), labels.name);
            }
            if pairing.differs {
                pass.set_diff(|lines| first.diff_against(second, lines), listings);
            }
            match pass.diff {
                Some(_) => format!("Removed lines are those of {}, added ones those of {}.", one.name, other.name),
                None => format!("The runs show the same IR. This is the dump of {}.", other.name),
            }
        }
        _ => {
            let (side, step) = steps[0];
            labels.badge = Some(if pairing.dumps[0].is_some() { "first only" } else { "second only" });
            pass.set_diff(|lines| step.diff(lines), listings);
            format!(
                "Only {} has this pass. This is {}.",
                side.name,
                if pass.diff.is_some() { "what it did" } else { "its dump" }
            )
        }
    };
    pass.labels.notes.push(note);
    pass.labels.changed = Some(pass.diff.is_some() || steps.iter().filter(|(_, step)| step.failed).count() == 1);
    Some(pass)
}
