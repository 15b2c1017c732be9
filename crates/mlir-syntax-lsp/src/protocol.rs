//! The parts of messages that hold a URI, or stand beside one.
//!
//! `lsp-types` refuses a URI that is not strictly escaped, and Helix sends `[`, `]` and `^` as they
//! are. So here a URI is a string, which goes back to the client exactly as it came.

use std::path::{Path, PathBuf};

use lsp_types::{Position, Range, TextDocumentContentChangeEvent};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde::{Deserialize, Serialize};
use serde_json::Value;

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
    let path = percent_decode_str(uri.strip_prefix("file:///")?).decode_utf8().ok()?;
    Some(if cfg!(windows) { path.into_owned() } else { format!("/{path}") }.into())
}

/// The URI of an absolute path.
pub(crate) fn uri_for(path: &Path) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');
    let path = path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    format!("file:///{}", utf8_percent_encode(path.trim_start_matches('/'), ESCAPED))
}
