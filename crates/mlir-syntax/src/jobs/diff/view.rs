//! One side of a comparison: a row of statements that may come from several pieces.

use std::ops::Range;

use super::Code;
use super::key::mix;
use super::tables::{Definition, Statement, Tables, Use};

/// One piece that a view takes statements from. Names never lead from one excerpt to another.
#[derive(Clone, Debug)]
pub(super) struct Excerpt {
    pub(super) code: Code,
    /// How many columns to the right its lines are shown.
    pub(super) shift: isize,
}

/// An operation as a log last showed it, or a whole file.
#[derive(Clone, Debug, Default)]
pub(crate) struct View {
    pub(super) parts: Vec<Excerpt>,
    /// The statements, in order: each run is a place in `parts` and a range of that piece's statements.
    runs: Vec<(usize, Range<usize>)>,
}

impl View {
    pub(super) fn of_pieces<'a>(pieces: impl Iterator<Item = (&'a Code, Range<usize>)>) -> Self {
        let part = |(place, (code, run)): (usize, (&Code, _))| (Excerpt { code: code.clone(), shift: 0 }, (place, run));
        let (parts, runs) = pieces.enumerate().map(part).unzip();
        Self { parts, runs }
    }

    /// One operation, with other views in the place of some holders within it.
    pub(crate) fn of(code: &Code, holder: usize, mut replaced: Vec<(usize, Self)>) -> Self {
        let tables = code.tables();
        let shift = -(tables.indent_of(holder) as isize);
        let mut view = Self { parts: vec![Excerpt { code: code.clone(), shift }], runs: Vec::new() };
        let mut rest = tables.holders[holder].statements.clone();
        replaced.sort_by_key(|&(inner, _)| inner);
        for (inner, other) in replaced {
            let (gap, first) = (&tables.holders[inner].statements, view.parts.len());
            let shift = shift + tables.indent_of(inner) as isize;
            view.runs.push((0, rest.start..gap.start));
            view.runs.extend(other.runs.into_iter().map(|(part, run)| (first + part, run)));
            view.parts.extend(other.parts.into_iter().map(|part| Excerpt { shift: part.shift + shift, ..part }));
            rest.start = gap.end;
        }
        view.runs.push((0, rest));
        view
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = Entry<'_>> {
        self.runs.iter().flat_map(|(part, run)| {
            let tables = self.parts[*part].code.tables();
            run.clone().map(move |place| Entry { part: *part, tables, place })
        })
    }

    /// The tables of each piece that it takes statements from, in the order of [`Entry::part`].
    pub(crate) fn tables(&self) -> impl Iterator<Item = &Tables> {
        self.parts.iter().map(|part| part.code.tables())
    }

    /// A hash that is the same for the same IR, if that was printed with the same flags.
    pub(crate) fn fingerprint(&self) -> u64 {
        let listing = Listing::new(self);
        (0..listing.len()).fold(0, |all, number| {
            let uses = listing.local_uses(number).map(|used| u64::from(used.statement) << 32 | u64::from(used.ordinal));
            uses.fold(mix(all, listing.statement(number).key.exact()), mix)
        })
    }

    /// The number of the line on which a statement starts, and that line.
    pub(crate) fn line_of(&self, entry: Entry) -> (usize, String) {
        let (line, span) = entry.tables.line_at(entry.statement().span.start);
        (self.parts[entry.part].code.first_line - 1 + line, String::from_utf8_lossy(&entry.tables.text[span]).into())
    }

    /// Whether both are the same IR.
    pub(crate) fn is_same(&self, other: &Self) -> bool {
        // Most passes change nothing, and dumps with the same body share their tables.
        let shares_tables = |(ours, theirs): (&Tables, &Tables)| std::ptr::eq(ours, theirs);
        if self.runs == other.runs && self.tables().zip(other.tables()).all(shares_tables) {
            return true;
        }
        let [ours, theirs] = [self, other].map(|view| view.entries().map(|entry| entry.statement().key.tokens));
        ours.eq(theirs) && super::pairing::is_same(&[Listing::new(self), Listing::new(other)])
    }
}

/// A statement in a view.
#[derive(Clone, Copy)]
pub(crate) struct Entry<'v> {
    pub(crate) part: usize,
    pub(crate) tables: &'v Tables,
    pub(super) place: usize,
}

impl<'v> Entry<'v> {
    pub(crate) fn statement(self) -> &'v Statement {
        &self.tables.statements[self.place]
    }

    /// Whether the two are the same, but for the values and blocks that they use.
    pub(super) fn says_the_same_as(self, other: Self) -> bool {
        let build = |entry: Self| entry.tables.key_of(entry.tables.tokens(entry.statement().span.clone()));
        let (own, others) = (self.statement().key, other.statement().key);
        // Where a prefix is left out, its body cannot be told from other brackets, so white space does not count.
        let may_lack_prefix = own.tokens == others.tokens && own.prefixes != others.prefixes;
        own == others || (may_lack_prefix && build(self).has_prefixes_of(&build(other)))
    }

    /// The text of the location of the operation that it starts.
    pub(crate) fn location(self) -> Option<&'v [u8]> {
        let all = &self.tables.locations;
        let span = &all[all.binary_search_by_key(&(self.place as u32), |(statement, _)| *statement).ok()?].1;
        Some(&self.tables.text[span.start as usize..span.end as usize])
    }

    /// The full name of the operation that it starts.
    pub(crate) fn name(self) -> Option<&'v str> {
        Some(&self.tables.names[self.statement().name? as usize])
    }

    /// The symbol of the operation that it starts.
    pub(crate) fn symbol(self) -> Option<&'v str> {
        let holder = &self.tables.holders[self.statement().owner? as usize];
        holder.symbol.as_deref().filter(|_| holder.statements.start == self.place)
    }

    /// The name and the symbol of the innermost operation with a symbol that it is part of.
    pub(crate) fn owner(self) -> Option<(&'v str, &'v str)> {
        let holder = self.statement().owner? as usize;
        Some((self.tables.name_of(holder), self.tables.holders[holder].symbol.as_deref()?))
    }
}

/// A view with its statements numbered from 0.
pub(super) struct Listing<'v> {
    pub(super) view: &'v View,
    pub(super) entries: Vec<Entry<'v>>,
    /// For each part its runs, each with the number of its first statement.
    runs: Vec<Vec<(Range<usize>, usize)>>,
}

impl<'v> Listing<'v> {
    pub(super) fn new(view: &'v View) -> Self {
        let (mut runs, mut number) = (vec![Vec::new(); view.parts.len()], 0);
        for (part, run) in &view.runs {
            runs[*part].push((run.clone(), number));
            number += run.len();
        }
        Self { view, entries: view.entries().collect(), runs }
    }

    pub(super) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn statement(&self, number: usize) -> &'v Statement {
        self.entries[number].statement()
    }

    /// What a statement uses, with the listing's numbers.
    pub(super) fn uses(&self, number: usize) -> impl Iterator<Item = Use> {
        let entry = self.entries[number];
        let Range { start, end } = entry.statement().uses;
        entry.tables.uses[start as usize..end as usize].iter().map(move |&used| match used {
            Use::Local(definition) => Use::Local(self.renumber(entry.part, definition)),
            distinct => distinct,
        })
    }

    pub(super) fn local_uses(&self, number: usize) -> impl Iterator<Item = Definition> {
        self.uses(number).filter_map(|used| if let Use::Local(definition) = used { Some(definition) } else { None })
    }

    /// Turns a piece's number for a definition into the listing's. A definition that the view does not hold, as
    /// one around a dumped function, gets the number of the nearest statement that it does hold.
    pub(super) fn renumber(&self, part: usize, definition: Definition) -> Definition {
        let (runs, place) = (&self.runs[part], definition.statement as usize);
        let (run, first) = &runs[runs.partition_point(|(run, _)| run.start <= place).saturating_sub(1)];
        let number = first + place.saturating_sub(run.start).min(run.len());
        Definition { statement: number.min(self.len() - 1) as u32, ..definition }
    }
}
