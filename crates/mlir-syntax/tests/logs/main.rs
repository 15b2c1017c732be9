//! Comparing IR, and following a pass log.
#![cfg(feature = "diff")]

mod diff;
mod history;
mod llvm;

use mlir_syntax::PieceReader;
use mlir_syntax::diff::{Change, Code, Hunk, Locations, compare};
use mlir_syntax::log::{History, Step};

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
    let (mut history, mut steps) = (History::default(), Vec::new());
    for piece in PieceReader::new(log.as_bytes()).map(Result::unwrap) {
        steps.extend(history.push(&piece, Code::read(&piece, Locations::Ignored)));
    }
    steps.extend(history.finish());
    steps.sort_by_key(|step| step.index);
    steps
}
