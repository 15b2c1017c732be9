//! `--html`: one web page for a log, or for two that are compared.
//!
//! All that takes knowledge of MLIR is worked out here and in the library: diffs, colours, counts, and the answers of
//! `--find`. The script in `script/` only shows it, and script/log.js describes the data.

mod comparison;
mod counts;
mod file;
mod listings;
mod pass;
mod text;

use std::collections::BTreeMap;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::Path;

use anyhow::Result;
use mlir_syntax::log::Step;

use super::Filter;
use super::log::Log;
use crate::input::Input;
use crate::report::Report;
pub use comparison::write as write_comparison;
use counts::Counts;
use file::{File, Overview};
use listings::Listings;
use pass::Pass;

pub(super) fn write(
    path: &Path,
    log: &Log,
    filter: &Filter,
    context: usize,
    out: &mut impl Write,
    report: &mut Report,
) -> Result<()> {
    let file = File::new(path, &[log])?;
    let (mut passes, mut listings, mut counts) = (Vec::new(), Listings::default(), Counts::default());
    let mut terms: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    let mut take = |step: Step, _: &Input| {
        counts.add(&step);
        let dump = listings.add_dump(step.text(), step.line);
        if filter.wants(&step) && !step.is_repeat() {
            let mut pass = Pass::new(&step, dump);
            match step.changed {
                Some(true) => {
                    let (found, ()) =
                        rayon::join(|| step.terms(), || pass.set_diff(|lines| step.diff(lines), &mut listings));
                    for (term, [before, after]) in found {
                        terms.entry(term).or_default().extend([step.index, before, after]);
                    }
                }
                Some(false) => pass.labels.notes.push("The pass changed nothing. This is its dump.".into()),
                None => {
                    pass.labels.notes.push("The log does not show both sides of this pass. This is its dump.".into());
                    pass.labels.badge = Some("unknown");
                }
            }
            passes.push(pass);
        }
        ControlFlow::Continue(())
    };
    let ending = log.follow(&mut take, out, report)?;
    if ending.dumps == 0 {
        return Ok(());
    }
    passes.sort_by_key(|pass| pass.labels.place);
    let labels = || passes.iter().map(|pass| &pass.labels);
    // The first failure is the cause: the passes around it, which hold it in their pipelines, fail after it.
    let start = (labels().find(|pass| pass.failed))
        .or_else(|| labels().find(|pass| pass.has_error))
        .or_else(|| labels().find(|pass| pass.changed == Some(true)))
        .or_else(|| labels().next());
    let overview = Overview {
        runs: vec![counts.into_run(&log.input.name, |index| index)],
        length: ending.dumps,
        start: start.map_or(1, |pass| pass.place),
        stray: pass::messages(&ending.stray, ""),
        context,
        terms,
    };
    file.write(overview, passes, listings)
}
