//! The `mlir-syntax` command: arguments and printing, over the crate of that name.
//!
//! It is a library so that the Python wheel can run it too. Any release may change its items.

pub mod allocator;
mod check;
mod constants;
mod ctags;
mod definitions;
mod diff;
mod elide;
mod fmt;
mod highlight;
mod hunks;
mod input;
mod operations;
mod outline;
mod passes;
mod progress;
mod recent;
mod report;
mod rewrite;
mod search;
mod setup;
mod stream;
mod update_checks;
mod verbatim;

use std::ffi::OsString;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use report::Report;

const EXAMPLES: &str = "\
Examples:
  mlir-syntax highlight model.mlir
  mlir-syntax check --filecheck test/
  mlir-syntax passes compile.log --changed
  mlir-syntax diff before.mlir after.mlir
  mlir-syntax constants model.mlir --export weights.safetensors
  mlir-syntax setup neovim

Exit status: 0 clean, 1 findings, 2 misuse or unreadable input.";

/// Read, check, compare and format MLIR in any dialect, without LLVM
#[derive(Parser)]
#[command(name = "mlir-syntax", bin_name = "mlir-syntax", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Highlight(highlight::Arguments),
    Outline(outline::Arguments),
    Operations(operations::Arguments),
    Constants(constants::Arguments),
    Definitions(definitions::Arguments),
    Check(check::Arguments),
    UpdateChecks(update_checks::Arguments),
    Fmt(fmt::Arguments),
    Passes(passes::Arguments),
    Diff(diff::Arguments),
    Elide(elide::Arguments),
    /// Run the language server on standard input and output
    #[command(after_help = "An editor starts this. To register it:\n  mlir-syntax setup helix")]
    Lsp {
        /// Changes nothing; some clients always pass it
        #[arg(long)]
        stdio: bool,
        /// Changes nothing: the server ends when its input does
        #[arg(long = "clientProcessId", value_name = "ID")]
        client_process_id: Option<String>,
    },
    Setup(setup::Arguments),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(mlir-syntax completions bash)")]
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },
}

/// Runs a command line, whose first word is the program's name, and gives the exit status.
/// `own_path` is the program that `setup` tells editors to start.
pub fn main(words: impl IntoIterator<Item = OsString>, own_path: Option<PathBuf>) -> u8 {
    let command = match Arguments::try_parse_from(words) {
        Ok(arguments) => arguments.command,
        Err(help_or_misuse) => {
            let _ = help_or_misuse.print();
            return if help_or_misuse.use_stderr() { 2 } else { 0 };
        }
    };
    let mut report = Report::default();
    if let Err(error) = report::without_panic("the command", || run(command, own_path, &mut report))
        && error.downcast_ref::<io::Error>().is_none_or(|error| error.kind() != io::ErrorKind::BrokenPipe)
    {
        report.failure(format_args!("{error:#}"));
    }
    report.status()
}

fn run(command: Command, own_path: Option<PathBuf>, report: &mut Report) -> Result<()> {
    let out = &mut BufWriter::with_capacity(1 << 16, io::stdout());
    match command {
        Command::Highlight(arguments) => arguments.run(out, report)?,
        Command::Check(arguments) => arguments.run(out, report)?,
        Command::UpdateChecks(arguments) => arguments.run(out, report)?,
        Command::Outline(arguments) => arguments.run(out, report)?,
        Command::Constants(arguments) => arguments.run(out, report)?,
        Command::Operations(arguments) => arguments.run(out, report)?,
        Command::Definitions(arguments) => arguments.run(out, report)?,
        Command::Diff(arguments) => arguments.run(out, report)?,
        Command::Passes(arguments) => arguments.run(out, report)?,
        Command::Fmt(arguments) => arguments.run(out, report)?,
        Command::Elide(arguments) => arguments.run(out, report)?,
        Command::Lsp { .. } => {
            if !mlir_syntax_lsp::serve(io::BufReader::new(io::stdin()), &mut *out)? {
                report.finding();
            }
        }
        Command::Setup(arguments) => arguments.run(own_path, out)?,
        Command::Completions { shell } => {
            // clap_complete panics on a closed pipe.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Arguments::command(), "mlir-syntax", &mut script);
            out.write_all(&script)?;
        }
    }
    Ok(out.flush()?)
}
