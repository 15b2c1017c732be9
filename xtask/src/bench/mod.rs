//! `cargo xtask bench`. docs/performance.md tells the method.

mod commands;
mod decode;
mod grammars;
mod inputs;
mod keystrokes;
mod neovim;
mod probe;
mod server;
mod typing;
mod workspace;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use clap::{Args, ValueEnum};
use mlir_syntax::highlight::{Format, Highlighter, Language};
use xshell::Shell;

pub use probe::Probe;
pub use typing::Typing;

const RUNS: usize = 3;

#[derive(Args)]
pub struct Arguments {
    /// A folder of .mlir files to parse as one more workload, and to search as a workspace
    folder: Option<PathBuf>,
    /// A pass log to use in place of a generated one
    #[arg(long, value_name = "FILE")]
    log: Option<PathBuf>,
    /// Only these benchmarks
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    only: Vec<Benchmark>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Benchmark {
    Grammars,
    Keystrokes,
    Commands,
    Highlight,
    Decode,
    Server,
    Workspace,
    Neovim,
}

pub fn run(shell: &Shell, arguments: Arguments) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let generated = scratch.path().join("log.mlir");
    let log = match &arguments.log {
        Some(log) => log,
        None => shell.write_file(&generated, inputs::log()).map(|()| &generated)?,
    };
    let chosen = if arguments.only.is_empty() { Benchmark::value_variants() } else { &arguments.only };
    for benchmark in chosen {
        match benchmark {
            Benchmark::Grammars => grammars::run(shell, arguments.folder.as_deref())?,
            Benchmark::Keystrokes => keystrokes::run()?,
            Benchmark::Commands => commands::run(shell, log)?,
            Benchmark::Highlight => highlighter(),
            Benchmark::Decode => decode::run(shell)?,
            Benchmark::Server => server::run(shell, log)?,
            Benchmark::Workspace => arguments.folder.iter().try_for_each(|folder| workspace::run(shell, folder))?,
            Benchmark::Neovim => neovim::run(shell, log)?,
        }
    }
    Ok(())
}

/// The seconds of the quickest run. Dropping the result is not timed.
fn best<T>(mut work: impl FnMut() -> T) -> f64 {
    let once = |_| {
        let start = Instant::now();
        let result = work();
        let seconds = start.elapsed().as_secs_f64();
        drop(result);
        seconds
    };
    (0..RUNS).map(once).fold(f64::INFINITY, f64::min)
}

fn highlighter() {
    let highlighter = Highlighter::new(Language::Mlir, Format::Ansi);
    let [few, many] = [20_000, 200_000].map(|count| {
        let text = inputs::argument_uses(count);
        best(|| highlighter.write(text.as_bytes(), &mut std::io::sink())) * 1e3
    });
    println!(
        "\nmlir-syntax highlight, with locals: 20,000 operations {few:.0} ms, 200,000 {many:.0} ms ({:.1}x)",
        many / few
    );
}
