//! The start and the end of a piece, where the names that are still unbound are settled.

use std::mem;

use foldhash::HashMap;
use tree_sitter::Node;

use super::{Piece, Resolver};
use crate::NameKind;
use crate::names::index::{Fault, Role, Scope, ScopeKind, bare};
use crate::syntax::{children, unquote};

impl Resolver<'_> {
    pub(super) fn start_piece(&mut self, start: usize) {
        self.index.piece_starts.push(start);
        self.regions = vec![self.open_scope(ScopeKind::Piece, start..start, false)];
    }

    pub(super) fn resources(&mut self, group: Node) {
        let text_of = |node: Node, field| node.child_by_field_name(field).map(|part| part.byte_range());
        if text_of(group, "name").is_none_or(|name| &self.text[name] != b"builtin") {
            return;
        }
        let piece = self.index.scopes[self.regions[0] as usize].span.start;
        for resource in children(group) {
            if let Some((key, value)) = text_of(resource, "name").zip(text_of(resource, "value")) {
                self.index.resources.insert((piece, unquote(&self.text[key]).into_owned()), value);
            }
        }
    }

    pub(super) fn error(&mut self, node: Node) {
        if node.start_byte() < self.error_end {
            return;
        }
        self.error_end = node.end_byte();
        let text = &self.text[node.byte_range()];
        self.piece.unbalanced |= text.contains(&b'{') != text.contains(&b'}');
        let is_part = |byte: &u8| byte.is_ascii_alphanumeric() || b"%^#!_$.-".contains(byte);
        self.piece.in_errors.extend(text.split(|byte| !is_part(byte)));
    }

    pub(super) fn end_piece(&mut self, end: usize) {
        self.tables += 1;
        let mut piece = mem::replace(&mut self.piece, Piece::new(self.text, self.tables));
        let (text, index) = (self.text, &mut self.index);
        let span = &mut index.scopes[self.regions[0] as usize].span;
        span.end = end;
        let start = span.start;
        piece.symbols.close(index, piece.table, start, 0, piece.table);
        piece.symbols.finish(index);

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
                if index.entries[definition].role == Role::Use {
                    index.entries.promote(definition, Role::Argument);
                    let span = index.entries[definition].span().start..piece.candidates[&definition];
                    index.entries[definition].scope = index.scopes.len() as u32;
                    index.scopes.push(Scope { kind: ScopeKind::Header, span });
                }
                let count = index.entries[definition].number.unwrap_or(1);
                let is_result = index.entries[definition].role == Role::Definition && definition != id;
                if is_result && index.entries[id].number.is_some_and(|number| number >= count) {
                    index.faults.push((id, Fault::NoSuchResult(count)));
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
