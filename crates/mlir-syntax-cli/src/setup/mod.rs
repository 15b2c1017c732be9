//! `mlir-syntax setup`

mod helix;
mod languages;
mod neovim;
mod parser;
mod plan;

use std::env;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};

use plan::Plan;

const EXAMPLES: &str = "\
Examples:
  mlir-syntax setup neovim
  mlir-syntax setup helix --no-lsp --dry-run
  mlir-syntax setup helix --remove

The parser is built with the C compiler that CC names, or else cc.";

/// The C sources and the editors' files, by their paths in the repository.
const EMBEDDED: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/embedded.rs"));

/// Install the parser, the queries and the language server into an editor
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The editor to set up
    editor: Editor,
    /// Print what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
    /// Take out what setup put in
    #[arg(long, conflicts_with_all = ["no_lsp", "tc"])]
    remove: bool,
    /// Leave out the language server
    #[arg(long)]
    no_lsp: bool,
    /// Also install the grammar of Linalg's .tc files
    #[arg(long)]
    tc: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Editor {
    /// 0.11 or later
    #[value(alias = "nvim")]
    Neovim,
    /// 25.07 or later
    #[value(alias = "hx")]
    Helix,
}

#[derive(Clone, Copy, PartialEq)]
struct Grammar {
    name: &'static str,
    sources: &'static str,
}

const MLIR: Grammar = Grammar { name: "mlir", sources: "src" };
const TC: Grammar = Grammar { name: "linalg_tc", sources: "tc/src" };

/// What the editor should have afterwards.
struct Wanted {
    mlir: bool,
    tc: bool,
    /// The command of the language server.
    server: Option<String>,
}

impl Wanted {
    fn grammars(&self) -> [(Grammar, bool); 2] {
        [(MLIR, self.mlir), (TC, self.tc)]
    }
}

impl Arguments {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        let server = (!self.remove && !self.no_lsp).then(own_path).transpose()?;
        let mut wanted = Wanted { mlir: !self.remove, tc: self.tc, server };
        let (plan, name) = match self.editor {
            Editor::Neovim => (neovim::plan as fn(&Wanted) -> Result<Plan>, "Neovim"),
            Editor::Helix => (helix::plan as _, "Helix"),
        };
        // Once asked for, the second grammar is kept up to date.
        wanted.tc |= !self.remove && plan(&wanted)?.removes_parser(TC);
        let changes = plan(&wanted)?.carry_out(self.dry_run)?;
        changes.iter().try_for_each(|change| writeln!(out, "{change}"))?;
        match (changes.is_empty(), self.remove) {
            (true, true) => writeln!(out, "Nothing was set up for {name}.")?,
            (true, false) => writeln!(out, "{name} is already set up.")?,
            (false, _) if self.dry_run => {}
            (false, _) => writeln!(out, "Done. Restart {name} if it is running.")?,
        }
        Ok(())
    }
}

/// An editor that is not started from a shell may have another PATH.
fn own_path() -> Result<String> {
    let path = env::current_exe().context("cannot find this program's own path")?;
    path.into_os_string().into_string().ok().context("this program's path is not UTF-8; use --no-lsp")
}

/// The embedded files under a folder, by their paths within it.
fn embedded(folder: &str) -> impl Iterator<Item = (&'static str, &'static str)> {
    EMBEDDED.iter().filter_map(move |&(path, text)| Some((path.strip_prefix(folder)?.strip_prefix('/')?, text)))
}

/// The folder that an XDG variable names, or else the usual one in the home folder.
fn base_folder(variable: &str, in_home: &str) -> Result<PathBuf> {
    let named = env::var_os(variable).map(PathBuf::from).filter(|path| path.is_absolute());
    let usual = || env::home_dir().filter(|home| home.is_absolute()).map(|home| home.join(in_home));
    named.or_else(usual).with_context(|| format!("cannot find the home folder; set HOME or {variable}"))
}
