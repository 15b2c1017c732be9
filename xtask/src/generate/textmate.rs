//! Writes VS Code's TextMate grammars from their sources in editors/textmate.

use std::path::PathBuf;

use anyhow::Result;
use xshell::{Shell, cmd};

/// The path and the text of each grammar.
pub fn derive(shell: &Shell) -> Result<Vec<(PathBuf, String)>> {
    let grammars: Vec<(String, String)> =
        serde_json::from_str(&cmd!(shell, "node editors/textmate/generate.mjs").read()?)?;
    let folder = crate::root().join("editors/vscode/syntaxes");
    Ok(grammars.into_iter().map(|(name, text)| (folder.join(format!("{name}.json")), text)).collect())
}
