//! VS Code, as code-server in Chromium, after `mlir-syntax setup vscode`. It shares the scripts of the tests.

use std::path::Path;

use anyhow::Result;
use xshell::{Shell, cmd};

pub fn retype(shell: &Shell, home: &Path, binary: &Path, functions: &[Vec<String>]) -> Result<Vec<String>> {
    cmd!(shell, "cp -R crates/mlir-syntax-cli/tests/vscode/. {home}").read()?;
    let _inside = shell.push_dir(home);
    cmd!(shell, "{binary} setup vscode --program {home}/editor").read()?;
    cmd!(shell, "npm install --ignore-scripts --no-audit --no-fund").read()?;
    shell.write_file("functions.json", serde_json::to_string(functions)?)?;
    cmd!(shell, "node retype.mjs").read()?;
    Ok(serde_json::from_str(&shell.read_file("typed.json")?)?)
}
