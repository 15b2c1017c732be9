//! `cargo xtask generate`

mod emacs;
mod textmate;

use std::fs;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use walkdir::WalkDir;
use xshell::Shell;

use crate::{editors, extensions, picture, root, tools, words};

pub fn run(shell: &Shell, check: bool) -> Result<()> {
    let mut files = [words::derive()?, parser(shell, "")?, parser(shell, "tc")?, editors::derive()?].concat();
    files.extend(extensions::derive()?);
    files.extend(emacs::derive()?);
    files.extend(textmate::derive(shell)?);
    files.push(picture::draw()?);
    files.retain(|(path, text)| fs::read_to_string(path).ok().as_ref() != Some(text));
    for (path, text) in &files {
        println!("{} {}", if check { "stale:" } else { "wrote" }, path.strip_prefix(root())?.display());
        if !check {
            shell.write_file(path, text)?;
        }
    }
    ensure!(!check || files.is_empty(), "run `cargo xtask generate`");
    Ok(())
}

fn parser(shell: &Shell, grammar: &str) -> Result<Vec<(PathBuf, String)>> {
    let out = tempfile::tempdir()?;
    let _inside = shell.push_dir(grammar);
    tools::tree_sitter(shell)?.args(["generate", "--output"]).arg(out.path()).quiet().run()?;
    let mut files = Vec::new();
    for entry in WalkDir::new(&out) {
        let path = entry?.into_path();
        if path.is_file() {
            files.push((root().join(grammar).join("src").join(path.strip_prefix(&out)?), fs::read_to_string(path)?));
        }
    }
    Ok(files)
}
