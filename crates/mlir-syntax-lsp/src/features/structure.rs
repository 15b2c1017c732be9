//! Folds and selection ranges.

use lsp_types::{FoldingRange, FoldingRangeKind, Position, Range, SelectionRange};
use mlir_syntax::assist::{self, FoldKind};
use serde::Deserialize;

use super::keep_shallowest;
use crate::file::File;
use crate::protocol::Whole;

const MAX_FOLDS: usize = 20_000;

/// Each step is a level of JSON, and readers limit nesting.
const MAX_SELECTIONS: usize = 64;

#[derive(Deserialize)]
pub(super) struct Positions {
    positions: Vec<Position>,
}

/// Folds are of whole lines, which every client can show.
pub(super) fn folds(file: &File, _: Whole) -> Vec<FoldingRange> {
    let mut open_ends = Vec::new();
    let spans = file
        .pieces()
        .flat_map(|piece| piece.folds().iter().map(move |(span, kind)| (piece.in_file(span.clone()), kind)));
    let with_depths = spans.map(|(span, kind)| {
        while open_ends.pop_if(|end| *end <= span.start).is_some() {}
        open_ends.push(span.end);
        (span, kind, open_ends.len())
    });
    let mut folds: Vec<_> = with_depths.collect();
    keep_shallowest(&mut folds, file.client.fold_limit.unwrap_or(MAX_FOLDS).min(MAX_FOLDS), |(.., depth)| *depth);
    let ranges = folds.into_iter().map(|(span, kind, _)| FoldingRange {
        start_line: file.position(span.start).line,
        end_line: file.position(span.end).line,
        kind: match kind {
            FoldKind::Comments => Some(FoldingRangeKind::Comment),
            FoldKind::Aliases => Some(FoldingRangeKind::Imports),
            FoldKind::Dump => Some(FoldingRangeKind::Region),
            _ => None,
        },
        ..FoldingRange::default()
    });
    ranges.collect()
}

pub(super) fn selections(file: &File, Positions { positions }: Positions) -> Vec<SelectionRange> {
    let around = |position| {
        let (piece, offset) = file.piece_at(position)?;
        let spans = assist::selections(piece.document(), offset).into_iter().take(MAX_SELECTIONS);
        spans.rfold(None, |outer, span| Some(SelectionRange { range: piece.range(span), parent: outer.map(Box::new) }))
    };
    let nothing = |position| SelectionRange { range: Range::new(position, position), parent: None };
    positions.into_iter().map(|position| around(position).unwrap_or_else(|| nothing(position))).collect()
}
