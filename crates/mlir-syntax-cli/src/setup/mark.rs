//! How `setup` knows its own files again, and whether the user has edited one.

use std::path::Path;

use xxhash_rust::xxh3::xxh3_64;

/// Stands in every file that setup owns. A file without it is the user's, and is never lost.
pub const MARK: &str = "Written by `mlir-syntax setup`";

pub fn is_marked(bytes: &[u8]) -> bool {
    memchr::memmem::find(bytes, MARK.as_bytes()).is_some()
}

/// The text under a comment that holds the mark and a checksum of the text.
pub fn marked(path: &Path, text: &str) -> String {
    let comment = match path.extension().and_then(|extension| extension.to_str()) {
        Some("lua") => "--",
        Some("toml") => "#",
        _ => ";",
    };
    format!("{comment} {MARK}, with the checksum {:016x}.\n{text}", xxh3_64(text.as_bytes()))
}

/// Whether a marked file is certain to hold no work of the user's: it is a built parser, its checksum
/// holds, or below the mark it equals the text that we have for it.
pub fn is_unedited(path: &Path, bytes: &[u8], ours: Option<&str>) -> bool {
    let Ok(text) = str::from_utf8(bytes) else { return bytes.contains(&0) };
    let Some((first, rest)) = text.split_once('\n') else { return false };
    marked(path, rest) == text || (first.contains(MARK) && ours == Some(rest))
}
