//! One table from those of texts that were parsed apart. It has rows and no nodes, which is all that names need.

use super::{Entry, Row, Table};
use crate::tree::syntax::Kind;
use crate::{Document, Span};

/// The rows of a run of operations, which outlive its tree.
pub(crate) struct Run {
    /// Where it is in the whole text.
    span: Span,
    entries: Vec<Entry>,
}

impl Run {
    pub(crate) fn new(document: &Document, span: Span) -> Self {
        Self { span, entries: document.table().entries.clone() }
    }
}

impl Table<'_> {
    /// Puts each run in the place of the line that stands for it in this table's text. `None` if
    /// such a line was not parsed as one operation, since the run then does not fit there either.
    pub(crate) fn splice(&self, lines: &[Span], runs: Vec<Run>) -> Option<Table<'static>> {
        let ends: Vec<usize> = runs.iter().map(|run| run.span.end).collect();
        let in_whole = |offset: u32| match lines.partition_point(|line| line.end - 1 <= offset as usize).checked_sub(1)
        {
            Some(last) => (ends[last] + offset as usize - lines[last].end) as u32,
            None => offset,
        };
        let mut entries =
            Vec::with_capacity(self.entries.len() + runs.iter().map(|run| run.entries.len()).sum::<usize>());
        let mut holes = lines.iter().zip(runs).peekable();
        // The new number of each row, and the rows that are kept.
        let (mut moved, mut kept) = (Vec::new(), Vec::new());
        while let Some(own) = self.entries.get(moved.len()) {
            let (at, parent) = (entries.len() as u32, moved.get(own.parent as usize).copied().unwrap_or(0));
            let is_hole =
                |line: &Span| own.kind == Kind::Operation && (own.start as usize..own.end as usize + 1) == *line;
            let Some((_, run)) = holes.next_if(|(line, _)| is_hole(line)) else {
                entries.push(Entry { start: in_whole(own.start), end: in_whole(own.end), parent, ..*own });
                moved.push(at);
                kept.push(at as usize);
                continue;
            };
            // An alias may be defined only at the top level.
            if parent > 0 && run.entries[1..].iter().any(|entry| entry.parent == 0 && entry.kind != Kind::Operation) {
                return None;
            }
            entries.extend(run.entries[1..].iter().map(|entry| Entry {
                start: entry.start + run.span.start as u32,
                end: entry.end + run.span.start as u32,
                parent: if entry.parent == 0 { parent } else { entry.parent + at - 1 },
                after: entry.after + at - 1,
                ..*entry
            }));
            moved.resize(own.after as usize, at);
        }
        moved.push(entries.len() as u32);
        kept.into_iter().for_each(|at| entries[at].after = moved[entries[at].after as usize]);
        holes.next().is_none().then_some(Table { entries, nodes: Vec::new() })
    }

    /// Its root, as a row of the whole text.
    pub(crate) fn root<'d>(&'d self, document: &'d Document) -> Row<'d> {
        Row { document, table: self, at: 0 }
    }
}
