//! Copies the file extensions of MLIR from their one list, `file-types` in tree-sitter.json.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::root;

/// The path and the text of each file that has the list.
pub fn derive() -> Result<Vec<(PathBuf, String)>> {
    let grammar: serde_json::Value = serde_json::from_str(&fs::read_to_string(root().join("tree-sitter.json"))?)?;
    let list: Vec<String> = serde_json::from_value(grammar["grammars"][0]["file-types"].clone())?;
    // Each copy is a line, known by its start.
    let lines = [
        ("crates/mlir-syntax/src/text/source.rs", "pub const EXTENSIONS: &[&str] = &", format!("{list:?};")),
        ("editors/helix/languages.toml", "file-types = [\"mlir\"", format!("{list:?}").replacen("[\"mlir\"", "", 1)),
        ("editors/neovim/lua/mlir_syntax/detect.lua", "M.EXTENSIONS = ", format!("{{ '{}' }}", list.join("', '"))),
        ("editors/vscode/package.json", "        \"extensions\": ", format!("[\".{}\"],", list.join("\", \"."))),
        (
            "docs/neovim.md",
            "vim.filetype.add({ extension = ",
            format!("{{ {} = 'mlir' }} }})", list.join(" = 'mlir', ")),
        ),
        ("editors/zed/languages/mlir/config.toml", "path_suffixes = ", format!("{list:?}")),
        (".pre-commit-hooks.yaml", "  files: \\.(", format!("{})$", list.join("|"))),
    ];
    let rewrite = |(name, start, rest): (&str, &str, String)| {
        let text = fs::read_to_string(root().join(name))?;
        let old = text.lines().find(|line| line.starts_with(start)).with_context(|| format!("{name} has no list"))?;
        Ok((root().join(name), text.replace(old, &format!("{start}{rest}"))))
    };
    lines.into_iter().map(rewrite).collect()
}
