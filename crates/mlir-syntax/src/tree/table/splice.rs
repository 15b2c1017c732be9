//! One table from those of texts that were parsed apart. It has rows and no nodes, which is all that names need.

use super::{Entry, Row, Table};
use crate::Document;
use crate::tree::apart::Apart;
use crate::tree::syntax::Kind;

/// The rows of a run of operations, which outlive its tree.
pub(crate) struct Run {
    entries: Vec<Entry>,
}

impl Run {
    pub(crate) fn new(document: &Document) -> Self {
        Self { entries: document.table().entries.clone() }
    }
}

impl Apart<'_> {
    /// Puts the rows of each run in the place of the line that stands for it in the frame.
    pub(crate) fn splice(&self, runs: Vec<Run>) -> Table<'static> {
        let frame = self.frame.table();
        let in_whole = |offset: u32| self.in_whole(offset as usize) as u32;
        let mut entries =
            Vec::with_capacity(frame.entries.len() + runs.iter().map(|run| run.entries.len()).sum::<usize>());
        let mut holes = self.stand_ins.iter().zip(&self.runs).zip(runs).peekable();
        // The new number of each row, and the rows that are kept.
        let (mut moved, mut kept) = (Vec::new(), Vec::new());
        while let Some(own) = frame.entries.get(moved.len()) {
            let (at, parent) = (entries.len() as u32, moved.get(own.parent as usize).copied().unwrap_or(0));
            let is_hole = |start: usize| own.kind == Kind::Operation && own.start as usize == start;
            let Some(((_, span), run)) = holes.next_if(|((line, _), _)| is_hole(line.start)) else {
                entries.push(Entry { start: in_whole(own.start), end: in_whole(own.end), parent, ..*own });
                moved.push(at);
                kept.push(at as usize);
                continue;
            };
            entries.extend(run.entries[1..].iter().map(|entry| Entry {
                start: entry.start + span.start as u32,
                end: entry.end + span.start as u32,
                parent: if entry.parent == 0 { parent } else { entry.parent + at - 1 },
                after: entry.after + at - 1,
                ..*entry
            }));
            moved.resize(own.after as usize, at);
        }
        moved.push(entries.len() as u32);
        kept.into_iter().for_each(|at| entries[at].after = moved[entries[at].after as usize]);
        Table { entries, nodes: Vec::new() }
    }
}

impl Table<'_> {
    /// Its root, as a row of the whole text.
    pub(crate) fn root<'d>(&'d self, document: &'d Document) -> Row<'d> {
        Row { document, table: self, at: 0 }
    }
}
