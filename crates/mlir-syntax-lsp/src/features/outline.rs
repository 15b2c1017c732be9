//! The symbols of a file, and the search among those of all open files.

use lsp_types::DocumentSymbol;
use mlir_syntax::highlight::escape_controls;
use serde_json::{Value, json};

use super::keep_shallowest;
use crate::file::{Entry, File, Part};
use crate::server::Files;

const MAX_SYMBOLS: usize = 20_000;
const MAX_MATCHES: usize = 1000;

/// Deeper symbols are listed at this depth, since JSON readers limit nesting.
const MAX_DEPTH: usize = 32;

pub(super) fn of_file(file: &File) -> Value {
    let mut entries: Vec<_> = entries(file).collect();
    keep_shallowest(&mut entries, MAX_SYMBOLS, |(_, entry)| entry.depth);
    if !file.client.nests_symbols {
        return with_containers(entries.into_iter())
            .map(|(part, entry, outer)| flat(file, part, entry, outer))
            .collect();
    }
    let mut roots: Vec<DocumentSymbol> = Vec::new();
    let mut dumps = (1..).map(|number| format!("dump {number}"));
    for (part, entry) in entries {
        let mut siblings = &mut roots;
        for _ in 0..entry.depth.min(MAX_DEPTH) {
            let last = siblings.len() - 1;
            siblings = siblings[last].children.get_or_insert_default();
        }
        siblings.push(nested(part, entry, entry.detail.as_deref().map(escape_controls).or_else(|| dumps.next())));
    }
    json!(roots)
}

/// The symbols whose names hold the query, or if they are too many, those with the shortest names.
pub(super) fn search(files: &Files, query: &str) -> Value {
    let query = query.to_lowercase();
    let all = files.values().flat_map(|file| with_containers(entries(file)).map(move |found| (file, found)));
    let mut matches: Vec<_> = all.filter(|(_, (_, entry, _))| entry.name.to_lowercase().contains(&query)).collect();
    keep_shallowest(&mut matches, MAX_MATCHES, |(_, (_, entry, _))| entry.name.len());
    matches.into_iter().map(|(file, (part, entry, outer))| flat(file, part, entry, outer)).collect()
}

fn entries(file: &File) -> impl Iterator<Item = (Part<'_>, &Entry)> {
    file.parts().flat_map(|part| part.outline().iter().map(move |entry| (part, entry)))
}

/// Adds to each entry the one that it lies in.
fn with_containers<'f>(
    entries: impl Iterator<Item = (Part<'f>, &'f Entry)>,
) -> impl Iterator<Item = (Part<'f>, &'f Entry, Option<&'f Entry>)> {
    let mut open: Vec<&Entry> = Vec::new();
    entries.map(move |(part, entry)| {
        open.truncate(entry.depth);
        let outer = open.last().copied();
        open.push(entry);
        (part, entry, outer)
    })
}

#[expect(deprecated, reason = "the protocol's type has a field `deprecated`, which must be given")]
fn nested(part: Part, entry: &Entry, detail: Option<String>) -> DocumentSymbol {
    DocumentSymbol {
        name: escape_controls(&entry.name),
        kind: entry.kind,
        detail,
        range: part.range(entry.span.clone()),
        selection_range: part.range(entry.name_span.clone()),
        children: None,
        tags: None,
        deprecated: None,
    }
}

fn flat(file: &File, part: Part, entry: &Entry, outer: Option<&Entry>) -> Value {
    let location = file.location(part.range(entry.span.clone()));
    let mut symbol = json!({"name": escape_controls(&entry.name), "kind": entry.kind, "location": location});
    if let Some(outer) = outer {
        symbol["containerName"] = escape_controls(&outer.name).into();
    }
    symbol
}
