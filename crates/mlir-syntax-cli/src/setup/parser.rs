//! Builds a parser as a shared library, from the embedded sources.

use std::fs;
use std::io::ErrorKind;

use anyhow::{Context, Result, bail, ensure};
use include_dir::Dir;
use mlir_syntax_host::temporary;

use super::embedded;
use super::mark::MARK;

/// The editor runs where this program does.
const TARGET: &str = env!("TARGET");

const LIBRARY: &str = "parser.library";

#[derive(Clone, Copy)]
pub struct Grammar {
    pub name: &'static str,
    sources: &'static Dir<'static>,
}

pub static MLIR: Grammar = Grammar { name: "mlir", sources: &tree_sitter_mlir::SOURCES };
pub static TC: Grammar = Grammar { name: "linalg_tc", sources: &tree_sitter_mlir::tc::SOURCES };

pub fn build(grammar: Grammar) -> Result<Vec<u8>> {
    let folder = temporary::folder()?;
    // Windows' linker drops what is neither used nor exported.
    let mark = format!("#ifdef _WIN32\n__declspec(dllexport)\n#endif\nconst char mlir_syntax_mark[] = \"{MARK}\";\n");
    let mut sources = Vec::new();
    for (name, text) in embedded::files(grammar.sources, "").iter().copied().chain([("mark.c", &*mark)]) {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap_or(folder.path()))?;
        fs::write(&path, text).with_context(|| format!("cannot write {}", path.display()))?;
        sources.extend(name.ends_with(".c").then_some(name));
    }
    let mut build = cc::Build::new();
    build.host(TARGET).target(TARGET).out_dir(folder.path()).cargo_metadata(false).cargo_warnings(false);
    build.opt_level(2).debug(false).warnings(false).std("c11").include(".");
    let compiler = build.try_get_compiler().context("found no C compiler to build the parser")?;
    let mut command = compiler.to_command();
    match compiler.is_like_msvc() {
        true => command.args(["-LD", &format!("-Fe{LIBRARY}")]),
        false => command.args(["-shared", "-o", LIBRARY]),
    };
    let name = compiler.path().display();
    let output = match command.args(sources).current_dir(folder.path()).output() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            bail!("found no C compiler `{name}` to build the parser; install gcc or clang, or name one in CC")
        }
        other => other.with_context(|| format!("cannot run the C compiler `{name}`"))?,
    };
    let messages = [output.stderr, output.stdout].concat();
    let messages = String::from_utf8_lossy(&messages);
    let cause = messages.lines().find(|line| line.contains("error")).or(messages.lines().next());
    let cause = cause.map_or(output.status.to_string(), Into::into);
    ensure!(output.status.success(), "the C compiler `{name}` could not build the parser: {cause}");
    fs::read(folder.path().join(LIBRARY)).with_context(|| format!("the C compiler `{name}` wrote no library"))
}
