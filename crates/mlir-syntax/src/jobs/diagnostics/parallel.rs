//! Shows on several threads that one large module has no fault.
//!
//! Parsing is most of the work, and tree-sitter does it on one thread. So runs of operations are
//! parsed apart, as is the frame that is left when a line stands for each run. Their tables are
//! spliced, and names are resolved over the whole. Any doubt leaves the answer to the one whole tree.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;

use super::rules;
use crate::meaning::names::Index;
use crate::source::MAX_LEN;
use crate::text::runs;
use crate::tree::table::Run;
use crate::{Document, Span};

/// The tree of a run this long stays in the processor's cache, and the next reuses its memory.
const BYTES_OF_A_RUN: usize = 64 << 10;

/// A shorter text is not worth the threads.
const LEAST_BYTES: usize = 1 << 20;

const STAND_IN: &[u8] = b"%run = run.here\n";

impl Document {
    /// Whether [`diagnostics`](Self::diagnostics) is empty. For a large [`Piece`](crate::Piece) that
    /// is not parsed yet, this works on several threads, and builds no tree of the whole if the answer is yes.
    pub fn is_clean(&self) -> bool {
        let is_large = self.is_unparsed_piece() && (LEAST_BYTES..=MAX_LEN).contains(&self.text().len());
        (is_large && self.is_clean_in_runs(BYTES_OF_A_RUN) == Some(true)) || self.diagnostics().is_empty()
    }

    fn is_clean_in_runs(&self, size: usize) -> Option<bool> {
        let text = self.text();
        let spans = runs::find(text, size).filter(|spans| !spans.is_empty())?;
        let runs =
            on_all_threads(&spans, |span| Some(Run::new(&without_faults(text[span.clone()].into())?, span.clone())))?;
        let (mut frame, mut lines, mut copied) = (Vec::new(), Vec::new(), 0);
        for span in &spans {
            frame.extend_from_slice(text.get(copied..span.start)?);
            lines.push(frame.len()..frame.len() + STAND_IN.len());
            frame.extend_from_slice(STAND_IN);
            copied = span.end;
        }
        frame.extend_from_slice(&text[copied..]);
        let table = without_faults(frame)?.table().splice(&lines, runs)?;
        Some(!Index::new(table.root(self)).has_faults())
    }
}

/// A part of the text, if it is sure to have no fault but in its names.
fn without_faults(text: Vec<u8>) -> Option<Document> {
    let document = Document::of_piece(text);
    let mut found = Vec::new();
    let is_sound = |row| {
        rules::check(row, &mut found);
        found.is_empty() && !rules::lacks_a_type(row)
    };
    (!document.root().has_error() && rules::rows(&document).all(is_sound)).then_some(document)
}

/// The result for each span, or `None` as soon as one has none.
fn on_all_threads(spans: &[Span], work: impl Fn(&Span) -> Option<Run> + Sync) -> Option<Vec<Run>> {
    let results: Vec<OnceLock<Run>> = spans.iter().map(|_| OnceLock::new()).collect();
    let (next, has_failed) = (AtomicUsize::new(0), AtomicBool::new(false));
    let take_turns = || {
        let turns = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        for at in turns.take_while(|&at| at < spans.len() && !has_failed.load(Relaxed)) {
            match work(&spans[at]) {
                Some(run) => _ = results[at].set(run),
                None => has_failed.store(true, Relaxed),
            }
        }
    };
    thread::scope(|scope| {
        // Where a thread cannot be started, this one does its share.
        for _ in 1..thread::available_parallelism().map_or(1, usize::from) {
            _ = thread::Builder::new().spawn_scoped(scope, take_turns);
        }
        take_turns();
    });
    results.into_iter().map(OnceLock::into_inner).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const MODULE: &str = r#"#map = affine_map<(i) -> (i)>
!byte = i8
module {
  %global = x.constant 1 : i8
  x.func @f(%a: !byte) {
    %0 = x.add %a,
      %global {map = #map, text = "}"} : !byte // {
    %1 = x.for %i = %a {
      %2 = "x.use"(%i, %0) : (i8, i8) -> i8
      %3 = x.use %2 loc(#here)
      x.yield %3
    }
    x.br ^next
  ^next:
    %4 = x.use %1
    x.return %4
  }
  x.func @g() {
    %0 = x.constant 2 : i8
    x.return %0
  }
}
#here = loc(unknown)
"#;

    fn verdicts(text: &str) -> Vec<Option<bool>> {
        [1, 40, 90, 200].map(|size| Document::of_piece(text.into()).is_clean_in_runs(size)).into()
    }

    #[test]
    fn a_clean_module_needs_no_whole_tree() {
        assert_eq!(verdicts(MODULE), [Some(true); 4]);
    }

    #[test]
    fn no_fault_is_lost_between_runs() {
        let without = |(at, _)| [&MODULE[..at], &MODULE[at + 1..]].concat();
        let changes = [("%4", "%0"), ("2 : i8", "256 : !byte"), ("    x.br", "#inner = 1\n    x.br")];
        let texts = MODULE.char_indices().map(without).chain(changes.map(|(old, new)| MODULE.replace(old, new)));
        let faulty: Vec<_> = texts.filter(|text| !Document::parse(&**text).diagnostics().is_empty()).collect();
        assert!(faulty.len() > 100);
        for text in faulty {
            assert!(!verdicts(&text).contains(&Some(true)), "{text}");
        }
    }
}
