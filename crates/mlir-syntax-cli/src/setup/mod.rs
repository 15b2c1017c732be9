//! `mlir-syntax setup`

mod action;
mod embedded;
mod helix;
mod languages;
mod mark;
mod neovim;
mod parser;
mod plan;
mod system;
mod vscode;
mod zed;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::{Args, ValueEnum};
use mlir_syntax::highlight::escape_controls;

use parser::{Grammar, MLIR, TC};
use plan::Plan;
use system::System;

const EXAMPLES: &str = "\
Examples:
  mlir-syntax setup neovim
  mlir-syntax setup helix --no-lsp --dry-run
  mlir-syntax setup helix --remove
  mlir-syntax setup vscode --program code-insiders

The parser is built with the C compiler that CC names, or else the system's.
VS Code needs no parser, but npm.
Zed's parser needs clang and lld, and its language server needs Rust's target wasm32-unknown-unknown.

It writes to the editor's own folders, and heeds the XDG variables and NVIM_APPNAME.
Another grammar's file is renamed to NAME.before-mlir-syntax, and --remove puts it back.
A file of ours that you may have edited is first copied to NAME.edited.
If a file is read-only, as under Nix, nothing is changed, and the lines to add are printed.";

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
    /// For VS Code: its command [default: the first of code, codium and code-server on PATH]
    #[arg(long, value_name = "COMMAND")]
    program: Option<String>,
    #[arg(skip)]
    own_path: Option<PathBuf>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Editor {
    /// 0.11 or later
    #[value(alias = "nvim")]
    Neovim,
    /// 25.07 or later
    #[value(alias = "hx")]
    Helix,
    /// 1.91 or later; also VSCodium and code-server
    #[value(alias = "code")]
    Vscode,
    /// Tried with 0.226
    Zed,
}

/// Says what each of an editor's files should become.
type Planner = fn(&Wanted, System) -> Result<Plan>;

impl Editor {
    fn name(self) -> &'static str {
        match self {
            Self::Neovim => "Neovim",
            Self::Helix => "Helix",
            Self::Vscode => "VS Code",
            Self::Zed => "Zed",
        }
    }
}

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
    pub fn run(mut self, own_path: Option<PathBuf>, out: &mut impl Write) -> Result<()> {
        self.own_path = own_path;
        // Nothing is printed until the end, so that a closed pipe cannot stop it halfway.
        let mut lines = Vec::new();
        let result = self.set_up(System::HERE, &mut lines);
        let printed = lines.iter().try_for_each(|line| writeln!(out, "{}", escape_controls(line)));
        result.and(printed.map_err(Into::into))
    }

    /// An editor that is not started from a shell may have another PATH, so it is given the whole path.
    fn server(&self) -> Result<String> {
        let path = self.own_path.as_ref().context("cannot find this program's own path")?;
        path.to_str().map(Into::into).context("this program's path is not UTF-8; use --no-lsp")
    }

    fn plan(&self, plan: Planner, system: System) -> Result<Plan> {
        let server = (!self.remove && !self.no_lsp).then(|| self.server()).transpose()?;
        let mut wanted = Wanted { mlir: !self.remove, tc: self.tc, server };
        // Once asked for, the second grammar is kept up to date.
        wanted.tc |= !self.remove && plan(&wanted, system)?.removes_parser(TC);
        plan(&wanted, system)
    }

    fn change_files(&self, planner: Planner, system: System, lines: &mut Vec<String>) -> Result<()> {
        ensure!(self.program.is_none(), "--program is only for VS Code");
        let plan = self.plan(planner, system).and_then(|plan| plan.check(lines)).context("nothing was changed")?;
        plan.carry_out(self.dry_run, lines)
            .with_context(|| format!("stopped with {} of its changes made", lines.len()))?;
        if !lines.is_empty() {
            lines.extend(plan.remarks);
        }
        Ok(())
    }

    fn change_extension(&self, system: System) -> Result<Option<String>> {
        ensure!(!self.no_lsp && !self.tc, "VS Code gets everything from the server, so it takes no --no-lsp or --tc");
        let editor = vscode::Editor::find(self.program.as_deref(), system)?;
        if self.remove { editor.remove(self.dry_run) } else { editor.install(&self.server()?, self.dry_run).map(Some) }
    }

    /// `lines` gains what to print, whether it fails or not.
    fn set_up(&self, system: System, lines: &mut Vec<String>) -> Result<()> {
        match self.editor {
            Editor::Neovim => self.change_files(neovim::plan, system, lines)?,
            Editor::Helix => self.change_files(helix::plan, system, lines)?,
            Editor::Zed => self.change_files(zed::plan, system, lines)?,
            Editor::Vscode => lines.extend(self.change_extension(system)?),
        }
        let name = self.editor.name();
        lines.extend(match (lines.is_empty(), self.remove) {
            (true, true) => Some(format!("Nothing was set up for {name}.")),
            (true, false) => Some(format!("{name} is already set up.")),
            (false, _) if self.dry_run => None,
            (false, _) => Some(format!("Done. Restart {name} if it is running.")),
        });
        Ok(())
    }
}
