//! The table of a large text, without a tree of all of it.
//!
//! Printed IR repeats itself: most statements differ from an earlier one only in their numbers, and so have its
//! [shape](statements::shape). One statement of each shape is parsed, in batches on all threads. Its rows are
//! then copied into the table of the [frame](crate::tree::apart), once for each statement of that shape.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashMap;
use rayon::prelude::*;

use super::{Entry, NO_NODE, OwnedTable, Source, Table};
use crate::text::lines::with_blanks;
use crate::text::statements;
use crate::tree::apart::{Apart, BYTES_OF_A_RUN, STAND_IN, in_pool};
use crate::tree::syntax::Kind;
use crate::{Document, Span};

/// A longer operation seldom repeats as a whole, but those in its regions do.
const LONGEST_STATEMENT: usize = 4 << 10;

/// The statement that was parsed for a shape.
struct Sample {
    /// Where it starts in the text of its batch, and its rows in the table of that.
    start: u32,
    rows: Range<usize>,
    /// It defines no alias, so it may stand in a region.
    is_operations: bool,
}

/// Samples that were parsed as one text.
type Batch = (Arc<OwnedTable>, Vec<Sample>);

impl OwnedTable {
    /// `None` if the text has a syntax error, or was cut in the wrong places.
    pub(crate) fn spliced(text: &[u8]) -> Option<Self> {
        let statements = statements::find(text, LONGEST_STATEMENT)?;
        // The frame is a copy, and is parsed on one thread.
        let is_worthwhile = statements.iter().map(Span::len).sum::<usize>() > text.len() / 4;
        is_worthwhile.then(|| Self::of_statements(text, &statements))?
    }

    pub(super) fn of_statements(text: &[u8], statements: &[Span]) -> Option<Self> {
        let frame = || Apart::new(text, statements, usize::MAX).inspect(|apart| _ = apart.frame.table());
        let samples = || {
            let (shapes, firsts) = shapes(text, statements);
            let batches: Option<Vec<Batch>> = batches(&firsts).into_par_iter().map(|own| parse(text, own)).collect();
            Some((shapes, batches?))
        };
        let (apart, (shapes, batches)) = in_pool(|| {
            let (apart, samples) = rayon::join(frame, samples);
            apart.zip(samples)
        })?;
        let (mut parts, mut samples) = (vec![apart.frame.shared_table().clone()], Vec::new());
        for (table, own) in batches {
            samples.extend(own.into_iter().map(|sample| (parts.len(), sample)));
            parts.push(table);
        }
        let statements = statements.iter().zip(&shapes).map(|(span, &shape)| (span, &samples[shape as usize]));
        Self::try_new(Source::Parts(parts), |source| splice(&apart, source, statements).ok_or(())).ok()
    }
}

/// The number of each statement's shape, and the first statement of each shape.
fn shapes(text: &[u8], statements: &[Span]) -> (Vec<u32>, Vec<Span>) {
    let hash = |scratch: &mut Vec<u8>, span: &Span| {
        (span.len() <= LONGEST_STATEMENT).then(|| statements::shape(&text[span.clone()], scratch))
    };
    let hashes: Vec<_> = statements.par_iter().map_init(Vec::new, hash).collect();
    let (mut numbers, mut firsts) = (HashMap::default(), Vec::new());
    let number = |(hash, span): (Option<_>, &Span)| {
        let next = firsts.len() as u32;
        let number = hash.map_or(next, |hash| *numbers.entry(hash).or_insert(next));
        firsts.extend((number == next).then(|| span.clone()));
        number
    };
    (hashes.into_iter().zip(statements).map(number).collect(), firsts)
}

fn batches(statements: &[Span]) -> Vec<&[Span]> {
    let mut bytes = 0;
    let is_last = |span: &Span| {
        bytes = if bytes < BYTES_OF_A_RUN { bytes + span.len() } else { span.len() };
        bytes >= BYTES_OF_A_RUN
    };
    statements.split_inclusive(is_last).collect()
}

/// Parses statements as one text, and checks that the parser cuts it where they were joined.
fn parse(text: &[u8], statements: &[Span]) -> Option<Batch> {
    let (mut joined, mut places, mut last_indent) = (Vec::new(), Vec::new(), usize::MAX);
    for span in statements {
        let indent = with_blanks(text, span.start..span.start).end - span.start;
        // A line that is indented more might go on with the one before.
        if indent > std::mem::replace(&mut last_indent, indent) {
            joined.extend_from_slice(&text[span.start..][..indent]);
            joined.extend_from_slice(STAND_IN);
        }
        places.push((joined.len()..joined.len() + span.len(), indent));
        joined.extend_from_slice(&text[span.clone()]);
    }
    let batch = Some(Document::of_piece(joined)).filter(|batch| !batch.root().has_error())?;
    let mut outermost = batch.row(0).children().peekable();
    let sample = |(place, indent): (Span, usize)| {
        let first = outermost.find(|row| row.span().end > place.start)?;
        let (mut last, mut is_operations) = (first, first.kind() == Kind::Operation);
        while let Some(row) = outermost.next_if(|row| row.span().start < place.end) {
            (last, is_operations) = (row, is_operations && row.kind() == Kind::Operation);
        }
        let rows = first.at as usize..last.entry().after as usize;
        let is_cut_right = first.span().start == place.start + indent && last.span().end <= place.end;
        is_cut_right.then_some(Sample { start: place.start as u32, rows, is_operations })
    };
    let samples = places.into_iter().map(sample).collect::<Option<_>>()?;
    Some((batch.shared_table().clone(), samples))
}

/// Puts the rows of the statements of each run in the place of the line that stands for it in the frame.
/// A statement comes with its sample, and the number of the part that has the rows of that.
fn splice<'t, 's>(
    apart: &Apart,
    source: &'t Source,
    statements: impl Iterator<Item = (&'s Span, &'s (usize, Sample))> + Clone,
) -> Option<Table<'t>> {
    let Source::Parts(parts) = source else { return None };
    let (mut nodes, mut first_nodes) = (Vec::new(), Vec::new());
    for part in parts {
        first_nodes.push(nodes.len() as u32);
        nodes.extend_from_slice(&part.borrow_dependent().nodes);
    }
    let frame = &parts[0].borrow_dependent().entries;
    let count = frame.len() + statements.clone().map(|(_, (_, sample))| sample.rows.len()).sum::<usize>();
    let mut entries = Vec::with_capacity(count);
    let (mut statements, mut run) = (statements.peekable(), 0);
    // The new number of each row of the frame, and those that are kept.
    let (mut moved, mut kept) = (Vec::new(), Vec::new());
    while let Some(own) = frame.get(moved.len()) {
        let (at, parent) = (entries.len() as u32, moved.get(own.parent as usize).copied().unwrap_or(0));
        let is_stand_in = apart.stand_ins.get(run).is_some_and(|line| line.start == own.start as usize);
        if !is_stand_in || own.kind != Kind::Operation {
            let [start, end] = [own.start, own.end].map(|offset| apart.in_whole(offset as usize) as u32);
            entries.push(Entry { start, end, parent, ..*own });
            moved.push(at);
            kept.push(at as usize);
            continue;
        }
        let is_top_level = apart.stand_in(run)?.is_in(Kind::SourceFile);
        while let Some((span, (part, sample))) = statements.next_if(|(span, _)| span.end <= apart.runs[run].end) {
            (is_top_level || sample.is_operations).then_some(())?;
            let moved_byte = |offset: u32| offset - sample.start + span.start as u32;
            let first = entries.len() as u32;
            let moved_row = |row: u32| row - sample.rows.start as u32 + first;
            entries.extend(parts[*part].borrow_dependent().entries[sample.rows.clone()].iter().map(|entry| Entry {
                kind: entry.kind,
                start: moved_byte(entry.start),
                end: moved_byte(entry.end),
                parent: if entry.parent == 0 { parent } else { moved_row(entry.parent) },
                after: moved_row(entry.after),
                node: if entry.node == NO_NODE { NO_NODE } else { entry.node + first_nodes[*part] },
            }));
        }
        moved.resize(own.after as usize, at);
        run += 1;
    }
    moved.push(entries.len() as u32);
    kept.into_iter().for_each(|at| entries[at].after = moved[entries[at].after as usize]);
    (run == apart.runs.len()).then_some(Table { entries, nodes, is_spliced: true })
}
