//! The parts of messages that hold a URI, or stand beside one.
//!
//! `lsp-types` refuses a URI that is not strictly escaped, and Helix sends `[`, `]` and `^` as they
//! are. So here a URI is a string, which goes back to the client exactly as it came.

use std::path::{Path, PathBuf};

use lsp_server::ErrorCode;
use lsp_types::{Position, Range, TextDocumentContentChangeEvent};
use mlir_syntax::highlight::escape_controls;
use mlir_syntax::source::{self, ReadError};
use mlir_syntax::{ColumnUnit, Piece, Span};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use url::Url;

/// The parameters of a request about a place.
#[derive(Deserialize)]
pub(crate) struct At {
    pub(crate) position: Position,
}

/// The parameters of a request about a range.
#[derive(Deserialize)]
pub(crate) struct Within {
    pub(crate) range: Range,
}

/// The parameters of a request about a whole document.
#[derive(Deserialize)]
pub(crate) struct Whole {}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Opened {
    pub(crate) uri: String,
    pub(crate) language_id: String,
    pub(crate) version: i32,
    pub(crate) text: String,
    /// The server is to read the file in place of `text`. This extension of the protocol spares an
    /// editor the copying of a huge buffer.
    #[serde(default)]
    pub(crate) from_disk: bool,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Changed {
    pub(crate) text_document: Versioned,
    pub(crate) content_changes: Vec<TextDocumentContentChangeEvent>,
}

#[derive(Deserialize)]
pub(crate) struct Versioned {
    pub(crate) uri: String,
    pub(crate) version: i32,
}

#[derive(Serialize)]
pub(crate) struct Location {
    pub(crate) uri: String,
    pub(crate) range: Range,
}

/// The document that the parameters of a message are about.
pub(crate) fn uri_of(params: &Value) -> Option<&str> {
    params["textDocument"]["uri"].as_str()
}

/// The local file that a URI names.
pub(crate) fn path_of(uri: &str) -> Option<PathBuf> {
    Url::parse(uri).ok().filter(|url| url.scheme() == "file")?.to_file_path().ok()
}

/// The URI of a path, if that is absolute.
pub(crate) fn uri_for(path: &Path) -> Option<String> {
    Url::from_file_path(path).ok().map(String::from)
}

/// Whether a URI names a file that the user can edit, saved or not. An editor also opens views, such as
/// the old side of a diff, under schemes of its own.
pub(crate) fn is_real_file(uri: &str) -> bool {
    Url::parse(uri).is_ok_and(|url| matches!(url.scheme(), "file" | "untitled"))
}

/// The result of a request, or why there is none.
pub(crate) type Answer = Result<Value, (ErrorCode, String)>;

/// The text of a file as an editor holds it, which is without a byte-order mark.
pub(crate) fn read_as_an_editor(path: &Path) -> Result<Vec<u8>, ReadError> {
    let mut text = source::read_file(path)?;
    text.drain(..if text.starts_with("\u{FEFF}".as_bytes()) { 3 } else { 0 });
    Ok(text)
}

/// Where in its file a span of a piece is, for a file that is not open.
pub(crate) fn range_in(piece: &Piece, span: Span, unit: ColumnUnit) -> Range {
    let [start, end] = [span.start, span.end].map(|offset| {
        let own = piece.document().lines().position(offset, unit);
        Position::new((piece.start().line + own.line - 2) as u32, own.column as u32 - 1)
    });
    Range::new(start, end)
}

/// Makes control characters visible, but for the line breaks.
pub(crate) fn escape_lines(text: &str) -> String {
    Vec::from_iter(text.lines().map(escape_controls)).join("\n")
}
