//! `mlir-syntax setup`

mod action;
mod embedded;
mod helix;
mod languages;
mod neovim;
mod parser;
mod plan;
mod system;

use std::env;
use std::io::Write;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use mlir_syntax::highlight::escape_controls;

use embedded::embedded;
use parser::{Grammar, MLIR, TC};
use plan::Plan;
use system::System;

const EXAMPLES: &str = "\
Examples:
  mlir-syntax setup neovim
  mlir-syntax setup helix --no-lsp --dry-run
  mlir-syntax setup helix --remove

The parser is built with the C compiler that CC names, or else the system's.";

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

impl Editor {
    fn name(self) -> &'static str {
        match self {
            Self::Neovim => "Neovim",
            Self::Helix => "Helix",
        }
    }

    fn plan(self, wanted: &Wanted, system: System) -> Result<Plan> {
        match self {
            Self::Neovim => neovim::plan(wanted, system),
            Self::Helix => helix::plan(wanted, system),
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
    const NOTHING: Self = Self { mlir: false, tc: false, server: None };

    fn grammars(&self) -> [(Grammar, bool); 2] {
        [(MLIR, self.mlir), (TC, self.tc)]
    }
}

impl Arguments {
    pub fn run(self, out: &mut impl Write) -> Result<()> {
        // Nothing is printed until the end, so that a closed pipe cannot stop it halfway.
        let mut lines = Vec::new();
        let result = self.set_up(System::HERE, &mut lines);
        let printed = lines.iter().try_for_each(|line| writeln!(out, "{}", escape_controls(line)));
        result.and(printed.map_err(Into::into))
    }

    fn plans(&self, system: System) -> Result<Vec<Plan>> {
        let server = (!self.remove && !self.no_lsp).then(own_path).transpose()?;
        let mut wanted = Wanted { mlir: !self.remove, tc: self.tc, server };
        // Once asked for, the second grammar is kept up to date.
        wanted.tc |= !self.remove && self.editor.plan(&wanted, system)?.removes_parser(TC);
        let mut plans = vec![self.editor.plan(&wanted, system)?];
        if system == System::Windows {
            // Release 0.1.0 wrote to Linux's folders there, where no editor looks.
            let misplaced = self.editor.plan(&Wanted::NOTHING, System::Linux).ok();
            let misplaced = misplaced.filter(|old| old.removes_parser(MLIR) && !old.overlaps(&plans[0]));
            plans.extend(misplaced);
        }
        Ok(plans)
    }

    /// `lines` gains what to print, whether it fails or not.
    fn set_up(&self, system: System, lines: &mut Vec<String>) -> Result<()> {
        let check = |plans: Vec<Plan>| plans.into_iter().map(|plan| plan.check(lines)).collect::<Result<Vec<_>>>();
        for plan in self.plans(system).and_then(check).context("nothing was changed")? {
            plan.carry_out(self.dry_run, lines)
                .with_context(|| format!("stopped with {} of its changes made", lines.len()))?;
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

/// An editor that is not started from a shell may have another PATH.
fn own_path() -> Result<String> {
    let path = env::current_exe().context("cannot find this program's own path")?;
    path.into_os_string().into_string().ok().context("this program's path is not UTF-8; use --no-lsp")
}
