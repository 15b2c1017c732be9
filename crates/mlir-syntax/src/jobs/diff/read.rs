//! Fills the tables of a piece.

use foldhash::HashMap;

use super::Locations;
use super::key::{KeyBuilder, hash, mix};
use super::survey::{Found, Stretch, Survey};
use super::tables::{Alias, Definition, Holder, Reading, Statement, Tables, Use};
use super::tokens::{ERASED, Token};
use crate::{Document, NameKind, Span};

impl Tables {
    pub(super) fn read(document: &Document, locations: Locations) -> Self {
        let Survey { cuts, readings, operations, names } = Survey::of(document, locations);
        let mut tables =
            Self { text: document.text().into(), has_error: document.root().has_error(), names, ..Self::default() };
        tables.add_readings(readings);
        // Aliases come first, since those of locations are defined after their uses.
        for (&(start, stretch), &(end, _)) in cuts.iter().zip(&cuts[1..]) {
            match stretch {
                Stretch::Alias => tables.add_alias(start..end),
                Stretch::Operation(name) => tables.add_statement(start..end, Some(name)),
                Stretch::Other => tables.add_statement(start..end, None),
            }
        }
        tables.erase_names(document);
        (0..tables.statements.len()).for_each(|statement| tables.add_key(statement));
        tables.add_holders(document, &operations);
        tables
    }

    /// Of two that overlap, the first stays.
    fn add_readings(&mut self, more: Vec<(Span, Reading)>) {
        self.readings.extend(more.into_iter().filter(|(span, _)| !span.is_empty()));
        self.readings.sort_by_key(|(span, _)| span.start);
        self.readings.dedup_by(|(later, _), (earlier, _)| later.start < earlier.end);
    }

    fn add_alias(&mut self, span: Span) {
        let mut value = KeyBuilder::default();
        let mut tokens = self.tokens(span.clone());
        let Some((name, _)) = tokens.next() else { return };
        // Before LLVM 15, the word `type` followed the `=`.
        let mut tokens = tokens.skip(1).peekable();
        tokens.next_if(|(word, _)| &self.text[word.clone()] == b"type");
        tokens.for_each(|(_, token)| self.add_to(&mut value, token));
        self.alias_places.entry(hash(&self.text[name])).or_insert(self.aliases.len());
        self.alias_values.insert(value.key().exact());
        self.aliases.push(Alias { span, value });
    }

    fn add_statement(&mut self, span: Span, name: Option<u32>) {
        let first = self.tokens(span.clone()).next();
        let statement = first.map(|(first, _)| Statement { span: first.start..span.end, name, ..Statement::default() });
        self.statements.extend(statement);
    }

    /// Numbers the values and blocks, and leads each use to its number. An undefined name stays as it is spelled.
    fn erase_names(&mut self, document: &Document) {
        let locals = || document.names().filter(|name| matches!(name.kind(), NameKind::Value | NameKind::Block));
        let (mut definitions, mut readings) = (HashMap::default(), Vec::new());
        for name in locals().filter(|name| name.is_definition()) {
            let span = name.span();
            let Some(place) = self.statement_at(span.start) else { continue };
            let count = if self.is_among_results(&span) { name.result_count() as u32 } else { 1 };
            let statement = &mut self.statements[place];
            definitions.insert(span.start, Definition { statement: place as u32, ordinal: statement.definitions });
            statement.definitions = statement.definitions.saturating_add(count);
            readings.push((span.clone(), Reading::Word(hash([self.text[span.start]]))));
        }
        for name in locals().filter(|name| !name.is_definition()) {
            if let Some(&first) = name.definition().and_then(|definition| definitions.get(&definition.span().start)) {
                let ordinal = first.ordinal.saturating_add(name.result_number().unwrap_or(0));
                readings.push((name.span_with_number(), Reading::Use(Definition { ordinal, ..first })));
            }
        }
        self.add_readings(readings);
    }

    fn statement_at(&self, offset: usize) -> Option<usize> {
        self.statements.partition_point(|statement| statement.span.start <= offset).checked_sub(1)
    }

    fn is_among_results(&self, name: &Span) -> bool {
        let before = &self.readings[..self.readings.partition_point(|(span, _)| span.start <= name.start)];
        matches!(before.last(), Some((span, Reading::Results)) if name.end <= span.end)
    }

    fn add_key(&mut self, place: usize) {
        let mut uses = std::mem::take(&mut self.uses);
        let (mut key, mut brackets, first_use) = (KeyBuilder::default(), 0, uses.len() as u32);
        let Statement { span, definitions, .. } = &self.statements[place];
        let mut end = span.end;
        for (span, token) in self.tokens(span.clone()) {
            self.add_to(&mut key, token);
            match (token, &self.text[span.clone()]) {
                (Token::Use(definition), _) => uses.push(Use::Local(definition)),
                (_, b"{" | b"(" | b"[") => brackets += 1,
                (_, b"}" | b")" | b"]") => brackets -= 1,
                _ => {}
            }
            end = span.end;
        }
        key.add(ERASED + u64::from(*definitions));
        uses.extend(key.distinct.iter().map(|&number| Use::Distinct(number)));
        let statement = &mut self.statements[place];
        (statement.span.end, statement.key, statement.brackets) = (end, key.key(), brackets);
        statement.uses = first_use..uses.len() as u32;
        self.uses = uses;
    }

    fn add_holders(&mut self, document: &Document, operations: &[Found]) {
        let mut symbols: HashMap<_, _> = document.symbols().map(|symbol| (symbol.span.start, symbol.name)).collect();
        let mut operations = operations.iter().peekable();
        // The holders around a statement, each with the innermost that has a symbol.
        let mut open: Vec<(usize, Option<u32>)> = Vec::new();
        for place in 0..self.statements.len() {
            while open.pop_if(|(holder, _)| self.holders[*holder].statements.end <= place).is_some() {}
            let start = self.statements[place].span.start;
            while let Some(found) = operations.next_if(|found| found.span.start <= start) {
                let symbol: Option<Box<str>> = symbols.remove(&found.span.start).map(|name| name.bare().into());
                if found.has_region || symbol.is_some() || open.is_empty() {
                    let outer = open.last().copied();
                    let owner = symbol.as_ref().map(|_| self.holders.len() as u32).or(outer.and_then(|outer| outer.1));
                    open.push((self.holders.len(), owner));
                    self.add_holder(found, symbol, place, outer.map(|outer| outer.0));
                }
            }
            self.statements[place].owner = open.last().and_then(|holder| holder.1);
        }
        for holder in (0..self.holders.len()).rev() {
            if let Some(parent) = self.holders[holder].parent {
                self.holders[parent].end = self.holders[parent].end.max(self.holders[holder].end);
            }
        }
    }

    fn add_holder(&mut self, found: &Found, symbol: Option<Box<str>>, first: usize, parent: Option<usize>) {
        let end = self.statements.partition_point(|statement| statement.span.start < found.span.end);
        self.holders.push(Holder {
            name: found.name,
            identity: mix(hash(&*self.names[found.name as usize]), symbol.as_deref().map_or(0, hash)),
            symbol,
            statements: first..end.max(first + 1),
            parent,
            end: self.holders.len() + 1,
            has_region: found.has_region,
        });
    }
}
