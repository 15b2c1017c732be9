//! Comparing IR, and following a pass log.
#![cfg(feature = "diff")]

mod arrival;
mod diff;
mod history;
mod judges;
mod llvm;
mod questions;

use mlir_syntax::PieceReader;
use mlir_syntax::diff::{Change, Code, Hunk, Locations, compare};
use mlir_syntax::log::{Pairing, Run, Step, Steps};

fn hunks(before: &str, after: &str, locations: Locations) -> Vec<Hunk> {
    let read = |text: &str| {
        Vec::from_iter(PieceReader::new(text.as_bytes()).map(|piece| Code::read(&piece.unwrap(), locations)))
    };
    compare(&read(before), &read(after), 1)
}

/// The changed lines, each after its sign, with the marked tokens in `«»`.
fn show(hunks: &[Hunk]) -> Vec<String> {
    let changed = hunks.iter().flat_map(|hunk| &hunk.lines).filter(|line| line.change != Change::Kept);
    let shown = changed.map(|line| {
        let mut text = line.text.clone();
        for mark in line.marks.iter().rev() {
            text.insert(mark.end, '»');
            text.insert(mark.start, '«');
        }
        format!("{}{}", if line.change == Change::Added { '+' } else { '-' }, text.trim())
    });
    shown.collect()
}

fn changes(before: &str, after: &str) -> Vec<String> {
    show(&hunks(before, after, Locations::Ignored))
}

fn steps(log: &str) -> Vec<Step> {
    Steps::new(log.as_bytes(), Locations::Ignored).map(Result::unwrap).collect()
}

/// The indices of the dumps at which two logs part.
fn parting(logs: [&[Step]; 2]) -> Option<[Option<usize>; 2]> {
    let mut runs = [Run::default(), Run::default()];
    for (run, steps) in runs.iter_mut().zip(logs) {
        steps.iter().for_each(|step| run.push(step));
    }
    runs[0].pair(&runs[1]).into_iter().find(|pairing: &Pairing| pairing.differs).map(|pairing| pairing.dumps)
}
