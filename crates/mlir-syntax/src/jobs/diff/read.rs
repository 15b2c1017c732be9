//! Fills the tables of a piece.

use foldhash::HashMap;

use super::Locations;
use super::cuts::{Cuts, OperationSpan, Stretch};
use super::key::{KeyBuilder, hash, mix};
use super::tables::{Alias, Definition, Holder, LocalName, Override, Statement, Tables, Use};
use super::tokens::{ERASED, Spacing, Token};
use crate::{Document, NameKind, Piece, Span};

impl Tables {
    pub(super) fn read(piece: &Piece, locations: Locations) -> Self {
        let document = piece.document();
        let Cuts { cuts, overrides, operations, names } = Cuts::of(document, locations);
        let error = document.root().has_error().then(|| document.syntax_error()).flatten();
        let mut tables = Self {
            text: document.text().into(),
            header_len: piece.text().len() - piece.body().len(),
            error: error.map(|error| (error.span().start, error.message().into())),
            names,
            ..Self::default()
        };
        tables.add_overrides(overrides);
        // Keys are made only once all aliases are known, since those of locations are defined after their uses.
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

    /// Keeps the overrides in source order. Where two overlap, the one that starts first wins.
    fn add_overrides(&mut self, more: Vec<(Span, Override)>) {
        self.overrides.extend(more.into_iter().filter(|(span, _)| !span.is_empty()));
        self.overrides.sort_by_key(|(span, _)| span.start);
        self.overrides.dedup_by(|(later, _), (earlier, _)| later.start < earlier.end);
    }

    fn add_alias(&mut self, span: Span) {
        let mut tokens = self.tokens(span.clone());
        let Some((name, _)) = tokens.next() else { return };
        // Before LLVM 15, the word `type` followed the `=`.
        let mut tokens = tokens.skip(1).peekable();
        tokens.next_if(|(word, _)| &self.text[word.clone()] == b"type");
        let is_location = tokens.peek().is_some_and(|(word, _)| &self.text[word.clone()] == b"loc");
        let values = if is_location {
            let all: Vec<_> = tokens.collect();
            let inner = all.get(2..all.len() - 1).unwrap_or_default();
            vec![self.key_of(all.iter().cloned()), self.key_of(inner.iter().cloned())]
        } else {
            vec![self.key_of(tokens)]
        };
        self.alias_places.entry(hash(&self.text[name])).or_insert(self.aliases.len());
        for value in values {
            self.alias_values.entry(value.key().exact()).or_insert(self.aliases.len());
            self.aliases.push(Alias { span: span.clone(), value, is_location });
        }
    }

    fn add_statement(&mut self, span: Span, name: Option<u32>) {
        let first = self.tokens(span.clone()).next();
        let statement = first.map(|(first, _)| Statement { span: first.start..span.end, name, ..Statement::default() });
        self.statements.extend(statement);
    }

    /// Numbers the values and blocks, and leads each use to its number. An undefined name stays as it is spelled.
    fn erase_names(&mut self, document: &Document) {
        let locals = || document.names().filter(|name| matches!(name.kind(), NameKind::Value | NameKind::Block));
        let (mut definitions, mut overrides) = (HashMap::default(), Vec::new());
        for name in locals().filter(|name| name.is_definition()) {
            let span = name.span();
            let Some(place) = self.statement_at(span.start) else { continue };
            let count = if self.is_among_results(&span) { name.result_count() as u32 } else { 1 };
            let statement = &mut self.statements[place];
            let first = Definition { statement: place as u32, ordinal: statement.definitions };
            definitions.insert(span.start, first);
            self.local_names.push(LocalName { first, count, span: span.start as u32..span.end as u32 });
            statement.definitions = statement.definitions.saturating_add(count);
            overrides.push((span.clone(), Override::Word(hash([self.text[span.start]]))));
        }
        for name in locals().filter(|name| !name.is_definition()) {
            if let Some(&first) = name.definition().and_then(|definition| definitions.get(&definition.span().start)) {
                let ordinal = first.ordinal.saturating_add(name.result_number().unwrap_or(0));
                overrides.push((name.span_with_number(), Override::Use(Definition { ordinal, ..first })));
            }
        }
        self.add_overrides(overrides);
    }

    fn statement_at(&self, offset: usize) -> Option<usize> {
        self.statements.partition_point(|statement| statement.span.start <= offset).checked_sub(1)
    }

    fn is_among_results(&self, name: &Span) -> bool {
        let before = &self.overrides[..self.overrides.partition_point(|(span, _)| span.start <= name.start)];
        matches!(before.last(), Some((span, Override::Results)) if name.end <= span.end)
    }

    fn add_key(&mut self, place: usize) {
        let mut uses = std::mem::take(&mut self.uses);
        let (mut key, mut brackets, first_use) = (KeyBuilder::default(), 0, uses.len() as u32);
        let Statement { span, definitions, .. } = &self.statements[place];
        let (mut end, mut spacing) = (span.end, Spacing::default());
        for (span, token) in self.tokens(span.clone()) {
            self.add_to(&mut key, token, spacing.before(&self.text, &span, token));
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

    fn add_holders(&mut self, document: &Document, operations: &[OperationSpan]) {
        let mut symbols: HashMap<_, _> = document.symbols().map(|symbol| (symbol.span.start, symbol.name)).collect();
        let mut operations = operations.iter().peekable();
        // The holders around a statement, each with the innermost that has a symbol.
        let mut open: Vec<(usize, Option<u32>)> = Vec::new();
        for place in 0..self.statements.len() {
            while open.pop_if(|(holder, _)| self.holders[*holder].statements.end <= place).is_some() {}
            let start = self.statements[place].span.start;
            while let Some(operation) = operations.next_if(|operation| operation.span.start <= start) {
                let symbol: Option<Box<str>> = symbols.remove(&operation.span.start).map(|name| name.bare().into());
                self.locations
                    .extend(operation.location.as_ref().map(|span| (place as u32, span.start as u32..span.end as u32)));
                if operation.has_region || symbol.is_some() || open.is_empty() {
                    let outer = open.last().copied();
                    let owner = symbol.as_ref().map(|_| self.holders.len() as u32).or(outer.and_then(|outer| outer.1));
                    open.push((self.holders.len(), owner));
                    self.add_holder(operation, symbol, place, outer.map(|outer| outer.0));
                }
            }
            self.statements[place].owner = open.last().and_then(|holder| holder.1);
        }
        let mut counts: HashMap<_, u32> = HashMap::default();
        for holder in &mut self.holders {
            let count = counts.entry((holder.parent, holder.identity)).or_default();
            holder.rank = std::mem::replace(count, *count + 1);
        }
        for holder in (0..self.holders.len()).rev() {
            if let Some(parent) = self.holders[holder].parent {
                self.holders[parent].end = self.holders[parent].end.max(self.holders[holder].end);
            }
        }
    }

    fn add_holder(&mut self, operation: &OperationSpan, symbol: Option<Box<str>>, first: usize, parent: Option<usize>) {
        let end = self.statements.partition_point(|statement| statement.span.start < operation.span.end);
        self.holders.push(Holder {
            name: operation.name,
            identity: mix(hash(&*self.names[operation.name as usize]), symbol.as_deref().map_or(0, hash)),
            symbol,
            statements: first..end.max(first + 1),
            parent,
            end: self.holders.len() + 1,
            rank: 0,
            has_region: operation.has_region,
        });
    }
}
