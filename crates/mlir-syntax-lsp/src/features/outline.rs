//! The symbols of a file.

use lsp_types::{DocumentSymbol, SymbolKind};
use mlir_syntax::highlight::escape_controls;
use serde::Serialize;
use serde_json::{Value, json};

use super::keep_shallowest;
use crate::file::{Entry, File, OpenPiece};
use crate::protocol::Location;

const MAX_SYMBOLS: usize = 20_000;

/// Deeper symbols are listed at this depth, since JSON readers limit nesting.
const MAX_DEPTH: usize = 32;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct FlatSymbol {
    pub(super) name: String,
    pub(super) kind: SymbolKind,
    pub(super) location: Location,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) container_name: Option<String>,
}

/// An entry, with what depends on its place in the file.
struct Row<'f> {
    file: &'f File,
    piece: OpenPiece<'f>,
    entry: &'f Entry,
    /// The entry that it lies in.
    outer: Option<&'f Entry>,
    /// The number of its dump, as `mlir-syntax passes` counts.
    dump: usize,
}

pub(super) fn of_file(file: &File) -> Value {
    let mut rows: Vec<_> = rows(file).collect();
    keep_shallowest(&mut rows, MAX_SYMBOLS, |row| row.entry.depth);
    if !file.client.nests_symbols {
        return json!(Vec::from_iter(rows.iter().map(Row::flat)));
    }
    let mut roots: Vec<DocumentSymbol> = Vec::new();
    for row in rows {
        let mut siblings = &mut roots;
        for _ in 0..row.entry.depth.min(MAX_DEPTH) {
            let last = siblings.len() - 1;
            siblings = siblings[last].children.get_or_insert_default();
        }
        siblings.push(row.nested());
    }
    json!(roots)
}

/// The symbols whose names in small letters hold the query. Past `limit`, the longest are left out.
pub(super) fn matching(file: &File, query: &str, limit: usize) -> Vec<FlatSymbol> {
    let mut matches: Vec<_> = rows(file).filter(|row| row.entry.name.to_lowercase().contains(query)).collect();
    keep_shallowest(&mut matches, limit, |row| row.entry.name.len());
    matches.iter().map(Row::flat).collect()
}

fn rows(file: &File) -> impl Iterator<Item = Row<'_>> {
    let (mut open, mut dump) = (Vec::new(), 0);
    let entries = file.pieces().flat_map(|piece| piece.outline().iter().map(move |entry| (piece, entry)));
    entries.map(move |(piece, entry)| {
        dump += usize::from(entry.detail.is_none());
        open.truncate(entry.depth);
        let outer = open.last().copied();
        open.push(entry);
        Row { file, piece, entry, outer, dump }
    })
}

impl Row<'_> {
    /// A pass may run hundreds of times, so a dump's name starts with its number.
    fn name_of(&self, entry: &Entry) -> String {
        let name = escape_controls(&entry.name);
        if entry.detail.is_none() { format!("{}. {name}", self.dump) } else { name }
    }

    #[expect(deprecated, reason = "the protocol's type has a field `deprecated`, which must be given")]
    fn nested(&self) -> DocumentSymbol {
        DocumentSymbol {
            name: self.name_of(self.entry),
            kind: self.entry.kind,
            detail: self.entry.detail.as_deref().map(escape_controls),
            range: self.piece.range(self.entry.span.clone()),
            selection_range: self.piece.range(self.entry.name_span.clone()),
            children: None,
            tags: None,
            deprecated: None,
        }
    }

    fn flat(&self) -> FlatSymbol {
        FlatSymbol {
            name: self.name_of(self.entry),
            kind: self.entry.kind,
            location: self.file.location(self.piece.range(self.entry.span.clone())),
            container_name: self.outer.map(|outer| self.name_of(outer)),
        }
    }
}
