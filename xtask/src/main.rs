//! The project's own tasks: `cargo xtask --help`.

mod bench;
mod conformance;
mod editors;
mod extensions;
mod fuzz;
mod generate;
mod packages;
mod picture;
mod pieces;
mod python;
mod scanner;
mod test;
mod tools;
mod words;

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Parser;
use xshell::{Shell, cmd};

/// The project's own tasks
#[derive(Parser)]
#[command(name = "cargo xtask")]
enum Task {
    /// Run the grammars' tests and the Rust tests
    Test {
        /// Also run the tests that drive the editors and Chromium, and those of the Python wheel
        #[arg(long)]
        slow: bool,
        /// Fail where a test would be skipped for want of a program
        #[arg(long)]
        require_tools: bool,
    },
    /// Regenerate the parsers, the editors' queries and the README's picture
    Generate {
        /// Change nothing, and fail if a file is stale
        #[arg(long)]
        check: bool,
    },
    /// Run the pinned tree-sitter CLI
    #[command(disable_help_flag = true)]
    TreeSitter {
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Compare the operations and their nesting with mlir-opt's, on your own files
    Conformance {
        /// A folder of .mlir files, or one file
        folder: PathBuf,
        /// The program to compare with, such as your own dialect's
        #[arg(long, value_name = "PROGRAM")]
        mlir_opt: Option<PathBuf>,
    },
    /// Measure speed and memory, beside the published grammar and LLVM's tools
    Bench(bench::Arguments),
    /// Have real editors retype functions, and count the lines that `fmt` then moves
    Typing(bench::Typing),
    #[command(hide = true)]
    Probe(bench::Probe),
    /// Build each package from the last commit, install it elsewhere, and use it
    Packages {
        /// Only these
        only: Vec<packages::Package>,
        /// A folder with the cargo and rustc of the oldest Rust that Cargo.toml claims, to build with
        #[arg(long, value_name = "FOLDER")]
        rust: Option<PathBuf>,
    },
    /// Run `tree-sitter fuzz`, and then `cargo fuzz` with the scanner under AddressSanitizer
    Fuzz {
        /// How long `cargo fuzz` runs; with 0 it does not
        #[arg(long, default_value = "15")]
        minutes: u32,
        /// The seed of `cargo fuzz`; with 0 it picks one
        #[arg(long, default_value = "0")]
        seed: u32,
    },
}

fn main() -> Result<()> {
    let shell = Shell::new()?;
    let task = Task::parse();
    if cfg!(debug_assertions) && matches!(task, Task::Bench(_)) {
        let arguments = std::env::args_os().skip(1);
        return Ok(cmd!(shell, "cargo run --release --package xtask -- {arguments...}").quiet().run()?);
    }
    if !matches!(task, Task::TreeSitter { .. }) {
        shell.change_dir(root());
    }
    match task {
        Task::Test { slow, require_tools } => test::run(&shell, slow, require_tools),
        Task::Generate { check } => generate::run(&shell, check),
        Task::TreeSitter { arguments } => Ok(tools::tree_sitter(&shell)?.args(arguments).quiet().run()?),
        Task::Conformance { folder, mlir_opt } => conformance::run(&folder, mlir_opt),
        Task::Bench(arguments) => bench::run(&shell, arguments),
        Task::Typing(typing) => typing.run(&shell),
        Task::Probe(probe) => probe.run(),
        Task::Packages { only, rust } => packages::run(&shell, &only, rust.as_deref()),
        Task::Fuzz { minutes, seed } => fuzz::run(&shell, minutes, seed),
    }
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("xtask is a folder of the workspace")
}
