//! Writes the lists of well-known words in each language that needs them.

use std::path::PathBuf;

use anyhow::Result;

/// The path and the text of each derived file.
pub fn derive() -> Result<Vec<(PathBuf, String)>> {
    Ok(Vec::new())
}
