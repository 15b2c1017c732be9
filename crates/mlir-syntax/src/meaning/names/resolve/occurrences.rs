//! What each token that is a name adds to the index.

use super::Resolver;
use crate::meaning::names::index::{Fault, Id, Role, ScopeKind};
use crate::text::tokens::{string_len, unquote};
use crate::tree::syntax::Kind;
use crate::tree::table::Row;
use crate::words::{self, is_among};
use crate::{NameKind, Span};

impl<'d> Resolver<'d> {
    fn add(&mut self, row: Row, kind: NameKind, role: Role) -> Id {
        self.index.entries.push(row.at, row.span(), kind, role)
    }

    pub(super) fn result(&mut self, row: Row) {
        let id = self.add(row, NameKind::Value, Role::Definition);
        self.index.entries[id].number = number_after(row, Kind::ResultCount);
        match self.frames.last_mut().filter(|_| row.is_in(Kind::Operation)) {
            Some(frame) => frame.results.push(id),
            None => self.define_value(id, row.span().end),
        }
    }

    pub(super) fn argument(&mut self, row: Row) {
        let id = self.add(row, NameKind::Value, Role::Argument);
        self.index.entries[id].number = number_after(row, Kind::ResultNumber);
        let in_label = row.ancestors().nth(2).is_some_and(|outer| outer.kind() == Kind::BlockLabel);
        match self.frames.last_mut().filter(|_| !in_label) {
            Some(frame) => frame.arguments.push(id),
            None => self.define_value(id, row.span().end),
        }
    }

    pub(super) fn value_use(&mut self, row: Row) {
        let id = self.add(row, NameKind::Value, Role::Use);
        self.index.entries[id].number = number_after(row, Kind::ResultNumber);
        self.piece.values.refer(&mut self.index, id);
        if self.index.entries[id].definition.is_none() && self.may_come_with_an_argument(row) {
            self.piece.excused.insert(id);
        }
        let frame = self.frames.last_mut().filter(|frame| !frame.generic);
        let (None, Some(frame)) = (self.index.entries[id].definition, frame) else { return };
        if !is_only_used(row) {
            frame.unbound_uses.push(id);
        }
        // A declaration may name its arguments in any shape.
        if (frame.symbol.is_some() && !frame.in_function) || may_be_a_label(row) {
            self.piece.excused.insert(id);
        }
    }

    /// A custom header may declare more than it shows: in TensorFlow's graphs, `%gain` brings `%gain.ctl`.
    fn may_come_with_an_argument(&self, value: Row) -> bool {
        let stem = memchr::memrchr(b'.', value.text()).map(|dot| &value.text()[..dot]);
        let definition = stem.and_then(|stem| self.piece.values.visible(stem));
        definition.is_some_and(|id| self.index.scopes[self.index.entries[id].scope as usize].kind == ScopeKind::Header)
    }

    /// A block or an alias. Their uses are bound when the piece ends, since they may come first.
    pub(super) fn flat_definition(&mut self, row: Row<'d>, kind: NameKind) {
        let id = self.add(row, kind, Role::Definition);
        let scope = if kind == NameKind::Block { self.region() } else { self.regions[0] };
        self.index.entries[id].scope = scope;
        let first = *self.piece.flat.entry((scope, row.text())).or_insert(id);
        if first != id {
            self.index.clashes += 1;
            self.index.faults.push((id, Fault::Redefined(first)));
        }
        if kind != NameKind::Block {
            // For `#a = #b`, the end of the chain from an earlier `#b`.
            let earlier = row.next().and_then(|value| self.piece.flat.get(&(scope, value.text())));
            let target = earlier.and_then(|earlier| self.index.alias_targets.get(earlier));
            self.index.alias_targets.insert(id, target.copied().unwrap_or(id));
            let definition = row.parent().filter(|parent| parent.kind() != Kind::Error);
            self.alias = definition.map(|definition| (id, definition.span().end));
        }
    }

    pub(super) fn block_use(&mut self, row: Row) {
        let id = self.add(row, NameKind::Block, Role::Use);
        self.index.entries[id].scope = self.region();
        if row.is_in(Kind::Error) {
            self.piece.excused.insert(id);
        }
    }

    pub(super) fn alias_use(&mut self, row: Row<'d>, kind: NameKind) {
        let (id, start) = (self.add(row, kind, Role::Use), row.span().start);
        self.index.entries[id].scope = self.regions[0];
        let (earlier, within) = (self.piece.flat.get(&(self.regions[0], row.text())).copied(), self.alias_around(row));
        match (earlier.filter(|_| earlier != within), within) {
            (Some(earlier), Some(outer)) => self.piece.symbols.use_alias_in_alias(earlier, outer),
            (Some(earlier), None) => self.piece.symbols.use_alias(&self.index, earlier, start, self.modules()),
            // The body of a dialect that LLVM does not know is not searched for aliases.
            (None, _) if start < self.dialect_body_end || row.is_in(Kind::Error) => _ = self.piece.excused.insert(id),
            // Only the location of an operation or an argument may be defined after its use.
            (None, None) if start < self.location_end => {}
            (None, _) => _ = self.piece.early.insert(id),
        }
    }

    fn alias_around(&self, row: Row) -> Option<Id> {
        self.alias.filter(|&(_, end)| row.span().start < end).map(|(id, _)| id)
    }

    pub(super) fn symbol_name(&mut self, row: Row, span: Span) {
        if let Some(frame) = self.frames.last_mut().filter(|frame| frame.symbol.is_none()) {
            frame.symbol = Some(self.index.entries.push(row.at, span, NameKind::Symbol, Role::Definition));
        }
    }

    /// Takes note of `sym_name = "name"` among an operation's own attributes.
    pub(super) fn quoted_symbol_name(&mut self, value: Row) {
        let Some(entry) = value.parent().filter(|entry| entry.kind() == Kind::NamedAttribute) else { return };
        let owner = entry.ancestors().nth(1).map(Row::kind);
        if matches!(owner, Some(Kind::Operation | Kind::Properties | Kind::CustomBody))
            && entry.first_child().is_some_and(|key| *unquote(key.text()) == *b"sym_name")
        {
            let start = value.span().start;
            self.symbol_name(value, start..start + string_len(value.text()));
        }
    }

    pub(super) fn signature(&mut self, list: Row) {
        let is_symbol = |row: Row| row.kind() == Kind::SymbolName;
        if let Some(frame) = self.frames.last_mut().filter(|frame| frame.symbol.is_some() && !frame.has_region) {
            // Parameters may stand between: `@name<...>(...)`.
            let before =
                list.previous().and_then(|row| if row.kind() == Kind::AngleGroup { row.previous() } else { Some(row) });
            frame.has_signature |= before.is_some_and(is_symbol);
        }
    }

    pub(super) fn symbol_use(&mut self, row: Row) {
        let is_nested =
            row.is_in(Kind::SymbolReference) && row.previous().is_some_and(|it| it.kind() == Kind::SymbolUse);
        let outer = self.index.entries.last().filter(|_| is_nested);
        let id = self.add(row, NameKind::Symbol, Role::Use);
        match (outer, self.alias_around(row)) {
            (Some(outer), _) => self.piece.symbols.refer_within(outer, id),
            (None, Some(alias)) => self.piece.symbols.refer_in_alias(alias, id),
            (None, None) => self.piece.symbols.refer(&self.index, id, row.span().start, self.modules()),
        }
    }
}

/// The `#1` of a use or the `:2` of a result.
fn number_after(name: Row, kind: Kind) -> Option<u32> {
    let text = String::from_utf8_lossy(name.next().filter(|next| next.kind() == kind)?.text());
    let number = match text.strip_prefix("0x") {
        Some(hex) => u32::from_str_radix(hex, 16),
        None => text.trim_start_matches('#').parse(),
    };
    Some(number.unwrap_or(u32::MAX))
}

/// Whether the place of a value in a header shows that it is no argument of the region: it gives a
/// loop its start, end or step, or stands in `ins(...)`.
fn is_only_used(value: Row) -> bool {
    let is_limit = |before: Row| before.kind() == Kind::Equals || is_among(before.text(), words::LOOP_LIMITS);
    let clause = value.parent().filter(|group| group.kind() == Kind::ParenGroup).and_then(Row::previous_token);
    value.previous().is_some_and(is_limit) || clause.is_some_and(|word| is_among(word.text(), words::OPERAND_CLAUSES))
}

/// `-> %x` and `%x as !type` may only label a result, and `(%x, %y) in (%w = %n, ...)` names indices and sizes even
/// where no region follows.
fn may_be_a_label(value: Row) -> bool {
    fn follows<'d>(row: Row<'d>, word: &[u8]) -> Option<Row<'d>> {
        row.next().filter(|next| next.text() == word)
    }
    let group = value.parent().filter(|group| group.kind() == Kind::ParenGroup);
    value.previous().is_some_and(|before| before.kind() == Kind::Arrow)
        || (group.is_some() && follows(value, b"=").is_some())
        || follows(value, b"as").and_then(Row::next).is_some_and(|ty| ty.text().starts_with(b"!"))
        || group
            .and_then(|group| follows(group, b"in"))
            .and_then(Row::next)
            .is_some_and(|sizes| sizes.kind().is_group())
}
