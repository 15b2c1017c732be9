//! Binds symbols. No dialect is known, so any operation that directly holds symbols is a table. A
//! reference takes the nearest table that has its name, but never leaves a `builtin.module`.

use std::borrow::Cow;

use foldhash::HashMap;

use super::index::{Id, Index, Role, bare};

/// An operation, or a piece, by the order in which it starts.
pub(super) type Table = u32;

struct Waiting {
    id: Id,
    /// Where it is looked up from, which for a symbol in an alias is where the alias is used.
    from: usize,
    /// The modules whose symbols it may name. They differ in a module's own attributes.
    modules: [Table; 2],
}

pub(super) struct Symbols<'d> {
    text: &'d [u8],
    waiting: HashMap<Cow<'d, [u8]>, Vec<Waiting>>,
    /// The definitions of the open tables, and whether each is sure to be one.
    members: Vec<(Id, bool)>,
    tables: HashMap<(Table, Cow<'d, [u8]>), Id>,
    table_of: HashMap<Id, Table>,
    /// Each `@inner` after `::`, with the part before it.
    nested: Vec<(Id, Id)>,
    /// The references in the definitions of aliases, and by alias those of them that still await a use.
    in_aliases: Vec<Id>,
    by_alias: HashMap<Id, Vec<Id>>,
}

impl<'d> Symbols<'d> {
    pub(super) fn new(text: &'d [u8]) -> Self {
        let (waiting, members, tables, table_of, nested, in_aliases, by_alias) = Default::default();
        Self { text, waiting, members, tables, table_of, nested, in_aliases, by_alias }
    }

    pub(super) fn member_count(&self) -> usize {
        self.members.len()
    }

    pub(super) fn refer(&mut self, index: &Index, id: Id, from: usize, modules: [Table; 2]) {
        self.waiting.entry(self.name(index, id)).or_default().push(Waiting { id, from, modules });
    }

    /// A reference in `#alias = @f` means what it would where the alias is first used.
    pub(super) fn refer_in_alias(&mut self, alias: Id, id: Id) {
        self.in_aliases.push(id);
        self.by_alias.entry(alias).or_default().push(id);
    }

    pub(super) fn use_alias(&mut self, index: &Index, alias: Id, from: usize, modules: [Table; 2]) {
        for id in self.by_alias.remove(&alias).unwrap_or_default() {
            self.refer(index, id, from, modules);
        }
    }

    pub(super) fn use_alias_in_alias(&mut self, inner: Id, outer: Id) {
        let Some(mut references) = self.by_alias.remove(&inner) else { return };
        // The longer list stays where it is, so that a chain of aliases takes linear time.
        let own = self.by_alias.entry(outer).or_default();
        if own.len() < references.len() {
            std::mem::swap(own, &mut references);
        }
        own.append(&mut references);
    }

    pub(super) fn refer_within(&mut self, outer: Id, id: Id) {
        self.nested.push((outer, id));
    }

    /// `own` is the table of the defining operation. An operation with nothing but a symbol, such
    /// as `acme.run @main`, is not `sure` to define it, and yields to one that is.
    pub(super) fn define(&mut self, id: Id, own: Table, sure: bool) {
        self.members.push((id, sure));
        self.table_of.insert(id, own);
    }

    /// Ends the table that starts at `start`, whose members are those after the first `from`.
    pub(super) fn close(&mut self, index: &mut Index, table: Table, start: usize, from: usize, module: Table) {
        let mut members = self.members.split_off(from);
        members.sort_by_key(|&(_, sure)| !sure);
        for (id, sure) in members {
            let name = self.name(index, id);
            let first = *self.tables.entry((table, name.clone())).or_insert(id);
            if first != id {
                index.clashes += 1;
                if !sure {
                    (index.entries[id].role, index.entries[id].definition) = (Role::Use, Some(first));
                }
            }
            let Some(waiting) = self.waiting.get_mut(&name) else { continue };
            while let Some(use_) = waiting.pop_if(|use_| use_.from >= start) {
                if use_.modules.contains(&module) {
                    index.entries[use_.id].definition = Some(first);
                }
            }
        }
    }

    /// `outermost` are the tables of the piece and of its top module, where an unused alias looks.
    pub(super) fn finish(self, index: &mut Index, outermost: [Table; 2]) {
        for &id in &self.in_aliases {
            let found = outermost.iter().find_map(|&table| self.tables.get(&(table, self.name(index, id))));
            index.entries[id].definition = index.entries[id].definition.or(found.copied());
        }
        for &(outer, id) in &self.nested {
            let table = index.entries[outer].definition.and_then(|outer| self.table_of.get(&outer));
            let found = table.and_then(|&table| self.tables.get(&(table, self.name(index, id))));
            index.entries[id].definition = found.copied();
        }
    }

    fn name(&self, index: &Index, id: Id) -> Cow<'d, [u8]> {
        bare(&self.text[index.entries[id].span()])
    }
}
