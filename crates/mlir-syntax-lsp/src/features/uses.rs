//! The uses of an operation, a type, an attribute or a pass, in all of the workspace.

use lsp_types::{Position, Range};
use mlir_syntax::{ColumnUnit, Piece, assist};
use serde::Serialize;

use super::definitions::subject_at;
use crate::file::File;
use crate::protocol::range_in;
use crate::workers::Task;
use crate::workers::search::is_mlir;
use crate::workspace::Workspace;

#[derive(Serialize)]
struct Use<'u> {
    uri: &'u str,
    range: Range,
}

/// `None` if the position is on a name of the document's own, or on nothing.
///
/// The uses in the document that asks come first. A log that is open has a say only if it is that document.
pub(super) fn search(workspace: &Workspace, asking: &File, position: Position) -> Option<Task> {
    let (piece, offset) = asking.piece_at(position).filter(|_| !asking.is_tc)?;
    if piece.document().name_at(offset).is_some() || asking.symbol_in_pattern(position).is_some() {
        return None;
    }
    let name = subject_at(&workspace.definitions, asking, position)?.name;
    let is_searched = |file: &&File| file.uri != asking.uri && file.is_real && file.path.as_deref().is_none_or(is_mlir);
    let open = [asking].into_iter().chain(workspace.files.values().filter(is_searched));
    let open: Vec<_> = open.map(|file| (file.uri.clone(), file.text())).collect();
    let (unopened, unit) = (workspace.unopened(), asking.client.unit);
    Some(Task::search(move |cancellation| {
        let mut files: Vec<_> = open.into_iter().map(|(uri, text)| (uri, ranges(text, &name, unit))).collect();
        files.extend(unopened.map(cancellation, |uri, text| Some((uri, ranges(text, &name, unit)))));
        let uses = files.iter().flat_map(|(uri, ranges)| ranges.iter().map(|&range| Use { uri, range }));
        serde_json::to_string(&uses.collect::<Vec<_>>()).expect("text and numbers are JSON")
    }))
}

fn ranges(text: Vec<u8>, name: &str, unit: ColumnUnit) -> Vec<Range> {
    let spans = assist::uses_of(&text, name);
    if spans.is_empty() {
        return Vec::new();
    }
    let whole = Piece::new(text);
    spans.into_iter().map(|span| range_in(&whole, span, unit)).collect()
}
