//! What is gathered over one piece, and how the names that are still unbound at its end are settled.

use std::mem;

use foldhash::{HashMap, HashSet};

use super::Resolver;
use crate::NameKind;
use crate::meaning::names::index::{Fault, Id, Role, Scope, ScopeKind, bare};
use crate::meaning::names::symbols::{Symbols, Table};
use crate::meaning::names::values::Values;
use crate::meaning::values::Blob;
use crate::text::tokens::unquote;
use crate::tree::syntax::Kind;
use crate::tree::table::Row;

/// What is known of the current piece.
pub(super) struct Bindings<'d> {
    pub(super) values: Values<'d>,
    pub(super) symbols: Symbols<'d>,
    /// Blocks by their region, and aliases by their piece.
    pub(super) flat: HashMap<(u32, &'d [u8]), Id>,
    /// A use that is a definition after all if nothing else defines it, and how far it would reach.
    pub(super) candidates: HashMap<Id, usize>,
    /// Uses that need no definition.
    pub(super) excused: HashSet<Id>,
    /// Uses of aliases that no later definition can serve.
    pub(super) early: HashSet<Id>,
    /// The names that broken text may have defined.
    in_errors: HashSet<&'d [u8]>,
    pub(super) unbalanced: bool,
    pub(super) table: Table,
    /// The last `builtin.module` at the top level, or else `table`.
    pub(super) top_module: Table,
}

impl<'d> Bindings<'d> {
    pub(super) fn new(text: &'d [u8], table: Table) -> Self {
        let (flat, candidates, excused, early, in_errors, unbalanced) = Default::default();
        let (values, symbols) = (Values::new(text), Symbols::new(text));
        Self { values, symbols, flat, candidates, excused, early, in_errors, unbalanced, table, top_module: table }
    }
}

impl<'d> Resolver<'d> {
    pub(super) fn start_piece(&mut self, start: usize) {
        self.index.piece_starts.push(start);
        self.regions = vec![self.open_scope(ScopeKind::Piece, start..start, false)];
    }

    pub(super) fn resources(&mut self, group: Row) {
        if group.first_child().is_none_or(|name| name.text() != b"builtin") {
            return;
        }
        let piece = self.index.scopes[self.regions[0] as usize].span.start;
        for key in group.children().filter(|row| row.kind() == Kind::Resource).filter_map(Row::first_child) {
            if let Some(value) = key.next().filter(|value| value.kind() != Kind::Error) {
                self.index.resources.insert((piece, unquote(key.text()).into_owned()), Blob::new(value.span()));
            }
        }
    }

    pub(super) fn error(&mut self, row: Row<'d>) {
        if row.span().start < self.error_end {
            return;
        }
        self.error_end = row.span().end;
        let text = row.text();
        self.piece.unbalanced |= text.contains(&b'{') != text.contains(&b'}');
        let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || b"%^#!_$.-".contains(byte);
        self.piece.in_errors.extend(text.split(|byte| !is_part(byte)));
    }

    pub(super) fn end_piece(&mut self, end: usize) {
        self.tables += 1;
        let mut piece = mem::replace(&mut self.piece, Bindings::new(self.text, self.tables));
        let (text, index) = (self.text, &mut self.index);
        let span = &mut index.scopes[self.regions[0] as usize].span;
        span.end = end;
        let start = span.start;
        piece.symbols.close(index, piece.table, start, 0, piece.table);
        piece.symbols.finish(index, [piece.table, piece.top_module]);

        let mut promoted = HashMap::default();
        for id in index.entries.ids_from(start) {
            let entry = &index.entries[id];
            let (kind, written) = (entry.kind, &text[entry.span()]);
            let definition = entry.definition.or_else(|| match kind {
                NameKind::Value | NameKind::Symbol => {
                    let &(candidate, reach) = promoted.get(&(kind, bare(written)))?;
                    (entry.span().start < reach).then_some(candidate)
                }
                _ => piece.flat.get(&(entry.scope, written)).copied(),
            });
            index.entries[id].definition = definition;
            if let Some(definition) = definition {
                if index.entries[definition].role == Role::Use && kind == NameKind::Value {
                    index.entries.promote(definition, Role::Argument);
                    let span = index.entries[definition].span().start..piece.candidates[&definition];
                    index.entries[definition].scope = index.scopes.len() as u32;
                    index.scopes.push(Scope { kind: ScopeKind::Header, span });
                }
                let count = index.entries[definition].number.unwrap_or(1);
                let is_result = index.entries[definition].role == Role::Definition && definition != id;
                if is_result && index.entries[id].number.is_some_and(|number| number >= count) {
                    index.faults.push((id, Fault::NoSuchResult(count)));
                } else if kind != NameKind::Value && piece.early.contains(&id) && !piece.in_errors.contains(written) {
                    index.faults.push((id, Fault::TooEarly));
                }
            } else if let Some(&reach) = piece.candidates.get(&id) {
                promoted.insert((kind, bare(written)), (id, reach));
                if kind == NameKind::Symbol {
                    index.entries.promote(id, Role::Definition);
                }
            } else if kind != NameKind::Symbol && !piece.unbalanced {
                let excused = piece.excused.contains(&id) || piece.in_errors.contains(written);
                index.faults.extend((!excused).then_some((id, Fault::Undefined)));
            }
        }
    }
}
