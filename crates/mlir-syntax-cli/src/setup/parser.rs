//! Builds a parser as a shared library, from the embedded sources.

use std::io::ErrorKind;
use std::process::Command;
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};

use super::plan::MARK;
use super::{Grammar, embedded};

pub fn build(grammar: Grammar) -> Result<Vec<u8>> {
    let folder = tempfile::tempdir().context("cannot make a temporary folder")?;
    let mark = format!("const char mlir_syntax_mark[] = \"{MARK}\";\n");
    let mut sources = Vec::new();
    for (name, text) in embedded(grammar.sources).map(|(name, text)| (name, text as &str)).chain([("mark.c", &*mark)]) {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder.path()))?;
        fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
        sources.extend(name.ends_with(".c").then_some(name));
    }
    // As with make, CC may hold arguments too.
    let compiler = env::var("CC").ok().filter(|line| !line.trim().is_empty()).unwrap_or("cc".into());
    let mut words = compiler.split_whitespace();
    let mut command = Command::new(words.next().unwrap_or_default());
    command.args(words).args(["-O2", "-std=c11", "-shared", "-fPIC", "-I.", "-o", "parser.so"]).args(sources);
    let output = match command.current_dir(&folder).output() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            bail!("found no C compiler `{compiler}` to build the parser; install gcc or clang, or name one in CC")
        }
        other => other.with_context(|| format!("cannot run the C compiler `{compiler}`"))?,
    };
    let messages = String::from_utf8_lossy(&output.stderr);
    let cause = messages.lines().find(|line| line.contains("error")).or(messages.lines().next());
    let cause = cause.map_or(output.status.to_string(), Into::into);
    ensure!(output.status.success(), "the C compiler `{compiler}` could not build the parser: {cause}");
    fs::read(folder.path().join("parser.so")).with_context(|| format!("the C compiler `{compiler}` wrote no library"))
}
