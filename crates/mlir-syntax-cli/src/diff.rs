//! `mlir-syntax diff`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use mlir_syntax::diff::{self, Code};

use crate::hunks;
use crate::input::{Input, Language, MemoryLimit};
use crate::report::Report;

const EXAMPLES: &str = "\
Examples:
  mlir-syntax diff before.mlir after.mlir
  mlir-opt model.mlir --cse | mlir-syntax diff model.mlir -
  git difftool --no-prompt --extcmd 'mlir-syntax diff' -- '*.mlir'

Exit status: 0 the same IR, 1 a difference, 2 misuse or unreadable input.";

/// Compare two files as IR: the names of values, blocks and aliases, layout and comments do not count
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The first file, or - for standard input
    before: PathBuf,
    /// The second file, or - for standard input
    after: PathBuf,
    #[command(flatten)]
    options: hunks::Options,
    #[command(flatten)]
    limit: MemoryLimit,
}

impl Arguments {
    pub fn run(self, out: &mut impl Write, report: &mut Report) -> Result<()> {
        let [before, after] = [&self.before, &self.after].map(|path| Input::new(path, Some(Language::Mlir)));
        ensure!(before.path().or(after.path()).is_some(), "only one of the two files can be standard input");
        let read = |input: &Input| -> Result<Vec<Code>> {
            input.pieces(self.limit).map(|piece| Ok(Code::read(&piece?, self.options.locations()))).collect()
        };
        let (old, new) = rayon::join(|| read(&before), || read(&after));
        let hunks = diff::compare(&old?, &new?, self.options.context);
        if !hunks.is_empty() {
            report.finding();
        }
        Ok(self.options.print([&before.name, &after.name], &hunks, out)?)
    }
}
