//! The search among the symbols of the workspace, in files that are open or not.

use mlir_syntax::highlight::escape_controls;
use mlir_syntax::{ColumnUnit, Piece, Pieces, assist};
use rayon::prelude::*;
use serde_json::json;

use super::keep_shallowest;
use super::outline::{self, FlatSymbol};
use crate::file::symbols_of;
use crate::protocol::{Location, path_of, range_in, read_as_an_editor};
use crate::workers::search::Unopened;
use crate::workers::{Cancellation, Task};
use crate::workspace::Workspace;

const MAX_MATCHES: usize = 1000;

/// Once there are enough matches, no more text than this is parsed in search of better ones.
const PARSE_BUDGET: usize = 2 << 20;

/// This much text is parsed in parallel, before the matches are counted again.
const BATCH_LEN: usize = 1 << 20;

/// A tree takes twenty times the memory of its text, so a longer piece is parsed only while it is open.
const MAX_PIECE_LEN: usize = 4 << 20;

/// The symbols whose names hold the query, or if they are too many, those with the shortest names.
pub(super) fn search(workspace: &Workspace, unit: ColumnUnit, query: &str) -> Task {
    let (query, unopened) = (query.trim_start_matches('@').to_lowercase(), workspace.unopened());
    let open = workspace.files.values().filter(|file| file.is_real);
    let mut matches: Vec<_> = open.flat_map(|file| outline::matching(file, &query, MAX_MATCHES)).collect();
    Task::search(move |cancellation| {
        matches.extend(on_disk(&unopened, &query, unit, cancellation));
        keep_shallowest(&mut matches, MAX_MATCHES, |symbol| symbol.name.len());
        json!(matches).to_string()
    })
}

/// Only files that spell out a matching name are parsed, and first those with the shortest. Each is
/// read again for that, since keeping their texts would take as much memory as the workspace has text.
fn on_disk(unopened: &Unopened, query: &str, unit: ColumnUnit, cancellation: &Cancellation) -> Vec<FlatSymbol> {
    let mut candidates =
        unopened.map(cancellation, |uri, text| Some((assist::shortest_symbol_with(&text, query)?, text.len(), uri)));
    candidates.sort();
    let (mut matches, mut parsed, mut rest) = (Vec::new(), 0, candidates.into_iter().peekable());
    while rest.peek().is_some()
        && !cancellation.is_requested()
        && (matches.len() < MAX_MATCHES || parsed < PARSE_BUDGET)
    {
        let (mut batch, end) = (Vec::new(), parsed + BATCH_LEN);
        while let Some((_, len, uri)) = rest.next_if(|_| parsed < end) {
            parsed += len;
            batch.push(uri);
        }
        matches.par_extend(batch.par_iter().flat_map_iter(|uri| in_file(uri, query, unit)));
    }
    matches
}

fn in_file(uri: &str, query: &str, unit: ColumnUnit) -> Vec<FlatSymbol> {
    let pieces = Pieces::new(path_of(uri).and_then(|path| read_as_an_editor(&path).ok()).unwrap_or_default());
    let may_match = |piece: &&Piece| {
        piece.text().len() <= MAX_PIECE_LEN && assist::shortest_symbol_with(piece.text(), query).is_some()
    };
    // The tree of a copy is freed before the next is built.
    pieces.iter().filter(may_match).flat_map(|piece| in_piece(uri, &piece.clone(), query, unit)).collect()
}

fn in_piece(uri: &str, piece: &Piece, query: &str, unit: ColumnUnit) -> Vec<FlatSymbol> {
    let (mut matches, mut outer) = (Vec::new(), Vec::new());
    for entry in symbols_of(piece.document()) {
        outer.truncate(entry.depth);
        let name = escape_controls(&entry.name);
        if name.to_lowercase().contains(query) {
            let location = Location { uri: uri.into(), range: range_in(piece, entry.span, unit) };
            let container_name = outer.last().cloned();
            matches.push(FlatSymbol { name: name.clone(), kind: entry.kind, location, container_name });
        }
        outer.push(name);
    }
    matches
}
