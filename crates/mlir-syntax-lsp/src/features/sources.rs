//! Finds the file and the line that a location names.

use std::fs;
use std::path::{Path, PathBuf};

use lsp_types::{Position, Range};
use mlir_syntax::assist::Origin;
use mlir_syntax::{ColumnUnit, Piece};

use super::{MAX_LINE, shorten};
use crate::file::File;
use crate::protocol::{Location, uri_for};

/// A longer file is not read for one line of it.
const MAX_FILE_LEN: u64 = 16 << 20;

pub(super) struct Source {
    pub(super) location: Location,
    /// It is `…` if the file is too long to read, or has no such line.
    pub(super) line: String,
}

/// `None` if the file is not on this machine.
pub(super) fn find(file: &File, origin: &Origin) -> Option<Source> {
    let path = resolve(file, Path::new(&*origin.file))?;
    let is_short = path.metadata().is_ok_and(|metadata| metadata.len() <= MAX_FILE_LEN);
    let text = Piece::new(is_short.then(|| fs::read(&path).ok()).flatten().unwrap_or_default());
    let lines = text.document().lines();
    // LLVM counts a column in bytes.
    let offset = lines.offset(origin.position, ColumnUnit::Utf8).filter(|_| is_short);
    let at = offset.map_or(origin.position, |offset| lines.position(offset, file.client.unit));
    let [line, column] = [at.line, at.column].map(|from_one| from_one.saturating_sub(1).min(i32::MAX as usize) as u32);
    let at = Position::new(line, column);
    let line = lines.span(origin.position.line).filter(|_| is_short);
    Some(Source {
        location: Location { uri: uri_for(&path)?, range: Range::new(at, at) },
        line: line.map_or("…".into(), |line| shorten(String::from_utf8_lossy(&text.text()[line]).trim(), MAX_LINE)),
    })
}

/// A relative path starts where the compiler ran. That is most likely the document's folder, one
/// above it, or a folder of the workspace.
fn resolve(file: &File, path: &Path) -> Option<PathBuf> {
    let above = file.path.iter().flat_map(|document| document.ancestors().skip(1));
    let folders = above.chain(file.client.roots.iter().map(PathBuf::as_path));
    let candidates = [path.to_owned()].into_iter().chain(folders.map(|folder| folder.join(path)));
    candidates.filter(|path| path.is_absolute()).find(|path| path.is_file()).map(|path| path.components().collect())
}
