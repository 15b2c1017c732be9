//! The large blobs of the builtin dialect, in the `{-# ... #-}` at the end of a file.

use std::borrow::Cow;

use foldhash::HashMap;
use tree_sitter::Node;

use crate::text::tokens::unquote;
use crate::tree::syntax::{Kind, children, kind};
use crate::tree::table::Row;
use crate::{Document, Span};

pub(super) struct Blobs<'d> {
    document: &'d Document,
    limit: usize,
    /// Each string, with its quotes.
    by_key: HashMap<Cow<'d, [u8]>, &'d [u8]>,
    removals: Vec<Span>,
}

impl<'d> Blobs<'d> {
    pub(super) fn larger_than(limit: usize, document: &'d Document) -> Self {
        let mut blobs = Self { document, limit, by_key: HashMap::default(), removals: Vec::new() };
        let all = document.row(0).children().filter(|row| row.kind() == Kind::FileMetadata);
        for metadata in all.filter_map(Row::node).filter(|node| !node.has_error()) {
            if blobs.take_from(metadata) {
                blobs.remove_rest(metadata);
            }
        }
        blobs
    }

    pub(super) fn get(&self, key: &[u8]) -> Option<&'d [u8]> {
        self.by_key.get(&*unquote(key)).copied()
    }

    /// The text that goes with them: their entries, commas, and the groups that held nothing else.
    pub(super) fn removals(&self) -> Vec<Span> {
        self.removals.clone()
    }

    /// Takes the large blobs within a node, and tells whether that empties it. The grammar nests these four deep.
    fn take_from(&mut self, node: Node<'d>) -> bool {
        let field = |name| node.child_by_field_name(name).map_or(&[][..], |part| self.document.bytes(part));
        match (kind(node), field("name")) {
            (Kind::Resource, key) => {
                let blob = field("value");
                let is_large = blob.len() > self.limit && blob.starts_with(b"\"0x");
                if is_large {
                    self.by_key.insert(unquote(key), blob);
                }
                is_large
            }
            (Kind::FileMetadata, _)
            | (Kind::MetadataSection, b"dialect_resources")
            | (Kind::ResourceGroup, b"builtin") => self.take_entries(node),
            _ => false,
        }
    }

    fn take_entries(&mut self, list: Node<'d>) -> bool {
        let (mut has_kept, mut has_taken) = (false, false);
        // Those since the last entry that stays.
        let mut commas = Vec::new();
        for child in children(list) {
            if child.kind() == "," {
                commas.push(child.byte_range());
            } else if self.take_from(child) {
                self.remove_rest(child);
                has_taken = true;
            } else if is_entry(child) {
                self.removals.extend(commas.drain(..).skip(has_kept.into()));
                has_kept = true;
            }
        }
        self.removals.extend(commas);
        has_taken && !has_kept
    }

    /// Removes the tokens of a node whose entries are gone. Comments stay.
    fn remove_rest(&mut self, node: Node) {
        self.removals.extend(children(node).filter(|&child| !is_entry(child)).map(|child| child.byte_range()));
    }
}

fn is_entry(node: Node) -> bool {
    matches!(kind(node), Kind::MetadataSection | Kind::ResourceGroup | Kind::Resource)
}
