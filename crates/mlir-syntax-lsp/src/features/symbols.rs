//! The search among the symbols of the workspace, in files that are open or not.

use mlir_syntax::highlight::escape_controls;
use mlir_syntax::{ColumnUnit, Piece, Pieces, assist};
use rayon::prelude::*;
use serde_json::json;

use super::keep_shallowest;
use super::outline::{self, FlatSymbol};
use crate::file::symbols_of;
use crate::protocol::{Location, range_in};
use crate::workers::search::Unopened;
use crate::workers::{Cancellation, Task};
use crate::workspace::Workspace;

const MAX_MATCHES: usize = 1000;

/// Once there are enough matches, no more text than this is parsed in search of better ones.
const PARSE_BUDGET: usize = 2 << 20;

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

/// Only pieces that spell out a matching name are parsed, and first those with the shortest.
fn on_disk(unopened: &Unopened, query: &str, unit: ColumnUnit, cancellation: &Cancellation) -> Vec<FlatSymbol> {
    let files = unopened.map(cancellation, |uri, text| {
        assist::shortest_symbol_with(&text, query)?;
        let candidate = |piece: &Piece| Some((assist::shortest_symbol_with(piece.text(), query)?, piece.clone()));
        let pieces = Pieces::new(text);
        Some((uri, Vec::from_iter(pieces.iter().filter(|it| it.text().len() <= MAX_PIECE_LEN).filter_map(candidate))))
    });
    let (uris, pieces): (Vec<_>, Vec<_>) = files.into_iter().unzip();
    let candidates = uris.iter().zip(pieces).flat_map(|(uri, pieces)| pieces.into_iter().map(move |it| (uri, it)));
    let mut candidates: Vec<_> = candidates.collect();
    candidates.sort_by_key(|(_, (shortest, piece))| (*shortest, piece.text().len()));
    // A batch is parsed in parallel, and its size bounds the memory of the trees.
    let (mut matches, mut parsed, mut rest) = (Vec::new(), 0, candidates.into_iter().peekable());
    while rest.peek().is_some()
        && !cancellation.is_requested()
        && (matches.len() < MAX_MATCHES || parsed < PARSE_BUDGET)
    {
        let (mut batch, end) = (Vec::new(), parsed + BATCH_LEN);
        while let Some((uri, (_, piece))) = rest.next_if(|_| parsed < end) {
            parsed += piece.text().len();
            batch.push((uri, piece));
        }
        matches.par_extend(batch.into_par_iter().flat_map_iter(|(uri, piece)| in_piece(uri, &piece, query, unit)));
    }
    matches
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
