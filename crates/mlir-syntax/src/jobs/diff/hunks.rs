//! Gathers the changed lines into hunks.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use super::marks::{Draft, Marker, Source};
use super::pairing::{Pairing, Row};
use super::view::{Listing, View};
use super::{Change, Hunk, Line};
use crate::Span;
use crate::text::lines::mark_len;

pub(super) fn hunks(views: [&View; 2], context: usize) -> Vec<Hunk> {
    let sides = views.map(Listing::new);
    let mut pairing = Pairing::new(&sides);
    let rows = pairing.rows();
    let mut marker = Marker { sides: &sides, pairing, aliases: Vec::new() };
    let mut drafts: Vec<_> = stretches(&rows, context).into_iter().map(|within| marker.hunk(&rows, within)).collect();
    drafts.insert(0, marker.alias_hunk());
    merge_shared_lines(&mut drafts);
    let finish = |(hunk, lines): (Hunk, Vec<Draft>)| {
        let is_change = |line: &Draft| line.change != Change::Kept;
        let (first, last) = (lines.iter().position(is_change)?, lines.iter().rposition(is_change)?);
        let shown = &lines[first.saturating_sub(context)..lines.len().min(context.saturating_add(last + 1))];
        let renames = marker.renames(shown);
        let mut lines: Vec<Line> =
            shown.iter().zip(renames).map(|(line, renames)| marker.line(line, renames)).collect();
        let runs = lines.split_mut(|line| line.change == Change::Kept);
        runs.for_each(|run| run.sort_by_key(|line| line.change == Change::Added));
        Some(Hunk { lines, ..hunk })
    };
    drafts.into_iter().filter_map(finish).collect()
}

/// The rows that are changed, or near one that is.
fn stretches(rows: &[Row], context: usize) -> Vec<Range<usize>> {
    let mut stretches: Vec<Range<usize>> = Vec::new();
    for at in (0..rows.len()).filter(|&at| !matches!(rows[at], Row::Same(_))) {
        let start = at.saturating_sub(context);
        let start = stretches.pop_if(|last| last.end >= start).map_or(start, |last| last.start);
        stretches.push(start..rows.len().min(context.saturating_add(at + 1)));
    }
    stretches
}

/// A line with several statements is shown once for each side, and is changed if any of them is.
fn merge_shared_lines(hunks: &mut [(Hunk, Vec<Draft>)]) {
    let place = |line: &Draft| (line.source.side, line.source.part, line.source.span.start);
    let mut marks: HashMap<_, Vec<_>> = HashMap::default();
    for line in hunks.iter_mut().flat_map(|(_, lines)| lines).filter(|line| line.change != Change::Kept) {
        marks.entry(place(line)).or_default().append(&mut line.marks);
    }
    let mut shown: HashSet<_> = marks.keys().copied().collect();
    for (_, lines) in hunks {
        lines.retain_mut(|line| match line.change {
            Change::Kept => shown.insert(place(line)),
            _ => marks.remove(&place(line)).map(|marks| line.marks = marks).is_some(),
        });
    }
}

impl Marker<'_> {
    fn source(&self, side: usize, number: usize) -> Source {
        let entry = self.sides[side].entries[number];
        Source { side, part: entry.part, span: entry.statement().span.clone() }
    }

    fn hunk(&mut self, rows: &[Row], within: Range<usize>) -> (Hunk, Vec<Draft>) {
        let (mut lines, mut first_change) = (Vec::new(), None);
        for &row in &rows[within.clone()] {
            match row {
                Row::Same([old, new]) => {
                    lines.extend(self.unchanged(&self.source(1, new), &self.source(0, old), Change::Kept))
                }
                Row::Moved(side, pair) => {
                    first_change.get_or_insert((side, pair[side]));
                    let [own, other] = [side, 1 - side].map(|side| self.source(side, pair[side]));
                    lines.extend(self.unchanged(&own, &other, [Change::Removed, Change::Added][side]));
                }
                Row::Edited([old, new]) => {
                    first_change.get_or_insert((1, new));
                    lines.extend(self.edited(&[self.source(0, old), self.source(1, new)]));
                }
                Row::Alone(side, number) => {
                    first_change.get_or_insert((side, number));
                    lines.extend(self.alone(&self.source(side, number)));
                }
            }
        }
        // A side with no statement in the hunk gives the line before it, as in any unified diff.
        let [before_line, after_line] = [0, 1].map(|side| {
            let mut nearest = rows[within.clone()].iter().chain(rows[..within.start].iter().rev());
            let number = nearest.find_map(|&row| match row {
                Row::Same(pair) | Row::Edited(pair) => Some(pair[side]),
                Row::Alone(own, number) => (own == side).then_some(number),
                Row::Moved(own, pair) => (own == side).then_some(pair[side]),
            });
            number.map_or(0, |number| self.line_number(&self.source(side, number)))
        });
        let owner = first_change.and_then(|(side, number)| self.sides[side].entries[number].owner());
        let within = owner.map(|(name, symbol)| format!("{name} @{symbol}"));
        (Hunk { before_line, after_line, within, lines: Vec::new() }, lines)
    }

    /// The definitions of the aliases that the changes lead to, where the other side has none with that value.
    fn alias_hunk(&mut self) -> (Hunk, Vec<Draft>) {
        let (mut seen, mut changed) = (HashSet::default(), [Vec::new(), Vec::new()]);
        while let Some(found @ (side, part, place)) = self.aliases.pop() {
            let alias = &self.tables(side, part).aliases[place];
            let value = alias.value.key().exact();
            let mut others = self.sides[1 - side].view.parts.iter();
            if seen.insert(found) && !others.any(|other| other.code.tables().alias_values.contains_key(&value)) {
                let source = Source { side, part, span: alias.span.clone() };
                self.tokens(&source).for_each(|(_, token)| self.note_alias(&source, token));
                changed[side].push(source);
            }
        }
        changed.iter_mut().for_each(|sources| sources.sort_by_key(|source| (source.part, source.span.start)));
        // The alias of a location is listed twice among the aliases.
        changed.iter_mut().for_each(|sources| sources.dedup_by_key(|source| (source.part, source.span.start)));
        let first_line = |sources: &Vec<Source>| sources.first().map_or(0, |first| self.line_number(first));
        let [before_line, after_line] = changed.each_ref().map(first_line);
        let [old, new] = changed;
        let lines = if old.len() == new.len() {
            old.into_iter().zip(new).flat_map(|pair| self.edited(&pair.into())).collect()
        } else {
            old.iter().chain(&new).flat_map(|source| self.alone(source)).collect()
        };
        (Hunk { before_line, after_line, within: None, lines: Vec::new() }, lines)
    }

    fn line_number(&self, source: &Source) -> usize {
        let code = &self.sides[source.side].view.parts[source.part].code;
        code.first_line - 1 + code.tables().line_at(source.span.start).0
    }

    fn line(&self, draft: &Draft, renames: Vec<(Span, String)>) -> Line {
        let Source { side, part, ref span } = draft.source;
        let (bytes, shift) = (&self.tables(side, part).text, self.sides[side].view.parts[part].shift);
        let mut at = span.start + mark_len(&bytes[span.clone()]);
        let indent = bytes[at..span.end].iter().take_while(|&&byte| byte == b' ').count();
        let margin = " ".repeat(indent.saturating_add_signed(shift));
        at += indent;
        let text = margin.clone() + &String::from_utf8_lossy(&bytes[at..span.end]);
        // Bytes that are not UTF-8 take more room in the text. Each list of spans is in order.
        let placer = || {
            let (mut from, mut len) = (at, margin.len());
            let mut place = move |end: usize| {
                len += String::from_utf8_lossy(&bytes[from..end.max(from)]).len();
                from = end.max(from);
                len
            };
            move |span: &Span| place(span.start)..place(span.end)
        };
        let mut place_name = placer();
        Line {
            change: draft.change,
            line: self.line_number(&draft.source),
            counterpart: draft.counterpart.as_ref().map(|other| self.line_number(other)),
            replaces: draft.replaces.as_ref().map(|old| self.line_number(old)),
            marks: draft.marks.iter().map(placer()).collect(),
            renames: renames.into_iter().map(|(span, name)| (place_name(&span), name)).collect(),
            text,
        }
    }
}
