//! What each token that is a name adds to the index.

use tree_sitter::Node;

use super::Resolver;
use crate::names::index::{Fault, Id, Role};
use crate::syntax::{Kind, kind, unquote};
use crate::{NameKind, Span};

impl Resolver<'_> {
    pub(super) fn result(&mut self, node: Node) {
        let id = self.index.entries.push(node.byte_range(), NameKind::Value, Role::Definition);
        match self.frames.last_mut().filter(|_| self.ancestors.last() == Some(&Kind::Operation)) {
            Some(frame) => frame.results.push(id),
            None => self.define_value(id, node.end_byte()),
        }
    }

    pub(super) fn argument(&mut self, node: Node) {
        let id = self.index.entries.push(node.byte_range(), NameKind::Value, Role::Argument);
        let in_label = self.ancestors.iter().rev().nth(2) == Some(&Kind::BlockLabel);
        match self.frames.last_mut().filter(|_| !in_label) {
            Some(frame) => frame.arguments.push(id),
            None => self.define_value(id, node.end_byte()),
        }
    }

    pub(super) fn value_use(&mut self, node: Node) {
        let id = self.index.entries.push(node.byte_range(), NameKind::Value, Role::Use);
        self.piece.values.refer(&mut self.index, id);
        if let (None, Some(frame)) = (self.index.entries[id].definition, self.frames.last_mut()) {
            let before = self.text[..node.start_byte()].trim_ascii_end();
            // What gives an argument its start, end or step is no argument itself.
            let is_limit = ["=", " to", " step"].iter().any(|word| before.ends_with(word.as_bytes()));
            frame.unbound_uses.extend((!is_limit).then_some(id));
            // A declaration may name its arguments in any shape, and `-> %x` or `%x as !type` may
            // only label a result.
            let declares = frame.symbol.is_some() && !frame.in_function;
            let labels = before.ends_with(b"->") || self.text[node.end_byte()..].starts_with(b" as !");
            if !frame.generic && (declares || labels) {
                self.piece.excused.insert(id);
            }
        }
    }

    /// The `#1` of a use or the `:2` of a result.
    pub(super) fn number(&mut self, node: Node) {
        let Some(entry) = self.index.entries.last().map(|id| &mut self.index.entries[id]) else { return };
        let between = &self.text[entry.span().end..node.start_byte()];
        if entry.kind == NameKind::Value && between.iter().all(|byte| b" \t:".contains(byte)) {
            let text = String::from_utf8_lossy(&self.text[node.byte_range()]);
            let number = match text.strip_prefix("0x") {
                Some(hex) => u32::from_str_radix(hex, 16),
                None => text.trim_start_matches('#').parse(),
            };
            entry.number = Some(number.unwrap_or(u32::MAX));
        }
    }

    /// A block or an alias, whose uses may come first and are all bound when the piece ends.
    pub(super) fn flat_name(&mut self, node: Node, kind: NameKind, role: Role) {
        let id = self.index.entries.push(node.byte_range(), kind, role);
        let scope = if kind == NameKind::Block { self.region() } else { self.regions[0] };
        self.index.entries[id].scope = scope;
        if role == Role::Use {
            // The body of a dialect that LLVM does not know is not searched for aliases.
            if self.dialect_bodies > 0 || self.ancestors.last() == Some(&Kind::Error) {
                self.piece.excused.insert(id);
            }
            return;
        }
        let first = *self.piece.flat.entry((scope, &self.text[node.byte_range()])).or_insert(id);
        if first != id {
            self.index.clashes += 1;
            self.index.faults.push((id, Fault::Redefined(first)));
        }
        if kind != NameKind::Block {
            self.index.alias_targets.insert(id, self.alias_target(node).unwrap_or(id));
        }
    }

    /// For `#a = #b`, the end of the chain from an earlier `#b`.
    fn alias_target(&self, name: Node) -> Option<Id> {
        let after = self.text[name.end_byte()..].trim_ascii_start().strip_prefix(b"=")?.trim_ascii_start();
        let is_part = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_$.-<".contains(byte);
        let len = 1 + after.get(1..)?.iter().take_while(is_part).count();
        let earlier = self.piece.flat.get(&(self.regions[0], &after[..len]))?;
        self.index.alias_targets.get(earlier).copied()
    }

    pub(super) fn symbol_name(&mut self, span: Span) {
        if let Some(frame) = self.frames.last_mut().filter(|frame| frame.symbol.is_none()) {
            frame.symbol = Some(self.index.entries.push(span, NameKind::Symbol, Role::Definition));
        }
    }

    pub(super) fn signature(&mut self, node: Node) {
        if let Some(frame) = self.frames.last_mut().filter(|frame| !frame.has_region) {
            let after_symbol = frame.symbol.map(|id| &self.text[self.index.entries[id].span().end..node.start_byte()]);
            frame.has_signature |=
                after_symbol.is_some_and(|text| matches!(text.trim_ascii_start(), [] | [b'<' | b'/', ..]));
        }
    }

    /// Takes note of `sym_name = "name"` among an operation's own attributes.
    pub(super) fn names_symbol(&mut self, node: Node) -> bool {
        let text = &self.text[node.byte_range()];
        let own =
            matches!(self.ancestors[..], [.., Kind::Operation | Kind::Properties | Kind::CustomBody, Kind::Dictionary]);
        if !own || !text.strip_prefix(b"\"").unwrap_or(text).starts_with(b"sym_name") {
            return false;
        }
        let key = node.child_by_field_name("name").map(|key| unquote(&self.text[key.byte_range()]));
        let value = node.child_by_field_name("value").filter(|&value| kind(value) == Kind::StringAttribute);
        let string = value.and_then(|value| value.child_by_field_name("value"));
        let string = string.filter(|_| key.as_deref() == Some(b"sym_name"));
        string.map(|string| self.symbol_name(string.byte_range())).is_some()
    }

    pub(super) fn symbol_use(&mut self, node: Node) {
        let before = self.index.entries.last().filter(|&id| self.index.entries[id].kind == NameKind::Symbol);
        let is_joined = |&id: &Id| {
            let between = self.text[self.index.entries[id].span().end..node.start_byte()].iter();
            between.filter(|byte| !byte.is_ascii_whitespace()).eq(b"::")
        };
        let outer = before.filter(is_joined);
        let id = self.index.entries.push(node.byte_range(), NameKind::Symbol, Role::Use);
        match outer {
            Some(outer) => self.piece.symbols.refer_within(outer, id),
            None => self.piece.symbols.refer(&self.index, id, self.modules()),
        }
    }
}
