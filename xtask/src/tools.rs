//! Finds the programs that the tasks run.

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};
use xshell::{Cmd, Shell, cmd};

/// Generated files differ between releases of the CLI.
const TREE_SITTER_VERSION: &str = "0.27.1";

/// What a program prints for `flag`, if it can be run.
pub fn version(program: impl Into<PathBuf>, flag: &str) -> Option<String> {
    let output = Command::new(program.into()).arg(flag).output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).into())
}

/// One of LLVM 22's programs, under Debian's name or its own.
pub fn llvm(name: &str) -> Option<PathBuf> {
    let is_right = |program: &String| version(program, "--version").is_some_and(|text| text.contains("version 22."));
    [format!("{name}-22"), name.into()].into_iter().find(is_right).map(Into::into)
}

/// The pinned CLI: the one on PATH, or else one installed under target/.
pub fn tree_sitter(shell: &Shell) -> Result<Cmd<'_>> {
    let tools = crate::root().join("target/tools");
    let installed = tools.join("bin/tree-sitter");
    let is_pinned = |program: &PathBuf| {
        version(program, "--version").is_some_and(|text| text.split_whitespace().nth(1) == Some(TREE_SITTER_VERSION))
    };
    let found = [PathBuf::from("tree-sitter"), installed.clone()].into_iter().find(is_pinned);
    if found.is_none() {
        eprintln!("Installing tree-sitter-cli {TREE_SITTER_VERSION} under target/, which takes a few minutes, once.");
        // Its default features need libclang.
        cmd!(shell, "cargo install tree-sitter-cli --version {TREE_SITTER_VERSION} --locked --no-default-features")
            .args(["--force".as_ref(), "--root".as_ref(), tools.as_os_str()])
            // Its own settings take several times as long to build, and gain little here.
            .envs([("CARGO_PROFILE_RELEASE_LTO", "off"), ("CARGO_PROFILE_RELEASE_OPT_LEVEL", "1")])
            .env("CARGO_PROFILE_RELEASE_CODEGEN_UNITS", "16")
            .run()
            .context("cannot install the tree-sitter CLI")?;
    }
    // The CLI's own cache goes by the grammar's name, which other MLIR grammars share.
    Ok(shell.cmd(found.unwrap_or(installed)).env("TREE_SITTER_LIBDIR", tools.join("parsers")))
}

/// What `cargo metadata` says of the package or workspace in the shell's folder.
pub fn metadata(shell: &Shell) -> Result<serde_json::Value> {
    Ok(serde_json::from_str(&cmd!(shell, "cargo metadata --format-version 1").read()?)?)
}

/// The folder of the sources of a package among that metadata.
pub fn package_folder(metadata: &serde_json::Value, name: &str) -> Result<PathBuf> {
    let package = metadata["packages"].as_array().into_iter().flatten().find(|package| package["name"] == name);
    let manifest = package.and_then(|package| package["manifest_path"].as_str()).context("no such package")?;
    Ok(PathBuf::from(manifest).with_file_name(""))
}
