//! Keeps a name from standing for two values in one hunk.
//!
//! A printer numbers values anew each time, so `%5` on a removed line may be another value than `%5` on the
//! lines around it. Where that is so, the removed lines are shown with the names of the second text.

use foldhash::HashSet;

use super::Change;
use super::marks::{Draft, Marker, Source};
use super::tables::{Definition, LocalName, Tables};
use super::tokens::Token;
use crate::Span;

/// What a name leads to.
#[derive(Clone, Copy)]
enum Target<'t> {
    Local(&'t LocalName),
    Alias(usize),
}

impl<'a> Marker<'a> {
    /// For each line of a hunk, the names to show in place of some of its own, in order.
    pub(super) fn renames(&self, lines: &[Draft]) -> Vec<Vec<(Span, String)>> {
        let spelled = |source: &Source, span: &Span| &self.tables(source.side, source.part).text[span.clone()];
        let old: Vec<Vec<_>> = (lines.iter().map(|Draft { source, change, .. }| {
            let names = if *change == Change::Removed { self.names_on(source) } else { Vec::new() };
            let names =
                names.into_iter().map(|(span, target)| (spelled(source, &span), self.new_name(source, target), span));
            names.collect()
        }))
        .collect();
        let mut taken = HashSet::default();
        for Draft { source, .. } in lines.iter().filter(|line| line.change != Change::Removed) {
            taken.extend(self.names_on(source).iter().map(|(span, _)| spelled(source, span)));
        }
        let has_clash = old.iter().flatten().any(|(name, new, _)| *new != Some(name) && taken.contains(name));
        taken.extend(old.iter().flatten().filter_map(|(_, new, _)| *new));
        let rename = |(name, new, span): (&[u8], Option<&[u8]>, Span)| match new {
            _ if !has_clash => None,
            Some(new) => (new != name).then(|| (span, String::from_utf8_lossy(new).into())),
            None => taken.contains(name).then(|| (span, format!("{}'", String::from_utf8_lossy(name)))),
        };
        old.into_iter().map(|names| names.into_iter().filter_map(rename).collect()).collect()
    }

    /// The values, blocks and aliases that a line defines or uses, in order.
    fn names_on(&self, line: &Source) -> Vec<(Span, Target<'a>)> {
        let tables = self.tables(line.side, line.part);
        let first = tables.local_names.partition_point(|name| span_of(name).start < line.span.start);
        let defined = tables.local_names[first..].iter().take_while(|name| span_of(name).end <= line.span.end);
        let used = self.tokens(line).filter_map(|(span, token)| match token {
            Token::Alias(place) => Some((span, Target::Alias(place))),
            // The `#1` of `%pair#1` stays.
            Token::Use(definition) => {
                let name = name_of(tables, definition)?;
                Some((span.start..span.start + name.span.len(), Target::Local(name)))
            }
            _ => None,
        });
        let mut names: Vec<_> = defined.map(|name| (span_of(name), Target::Local(name))).chain(used).collect();
        names.sort_by_key(|(span, _)| span.start);
        names
    }

    /// What the second text calls the target of a name in the first, if it still has that.
    fn new_name(&self, line: &Source, target: Target) -> Option<&'a [u8]> {
        match target {
            Target::Local(name) => {
                let new = self.pairing.counterpart(self.sides[0].renumber(line.part, name.first))?;
                let entry = self.sides[1].entries[new.statement as usize];
                let first = Definition { statement: entry.place as u32, ..new };
                let new = name_of(entry.tables, first).filter(|new| (new.first, new.count) == (first, name.count))?;
                Some(&entry.tables.text[span_of(new)])
            }
            Target::Alias(place) => {
                let value = self.tables(0, line.part).aliases[place].value.key().exact();
                let (tables, &place) =
                    self.sides[1].view.tables().find_map(|tables| Some((tables, tables.alias_values.get(&value)?)))?;
                tables.tokens(tables.aliases[place].span.clone()).next().map(|(name, _)| &tables.text[name])
            }
        }
    }
}

fn name_of(tables: &Tables, definition: Definition) -> Option<&LocalName> {
    tables.local_names[..tables.local_names.partition_point(|name| name.first <= definition)].last()
}

fn span_of(name: &LocalName) -> Span {
    name.span.start as usize..name.span.end as usize
}
