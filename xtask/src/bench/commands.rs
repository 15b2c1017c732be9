//! The commands as whole processes, on a module, a pass log and a model.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use xshell::{Shell, cmd};

use super::{RUNS, inputs};
use crate::tools;

pub fn run(shell: &Shell, log: &Path) -> Result<()> {
    if tools::version("time", "--version").is_none() {
        println!("\nSkipped the commands: it needs GNU time on PATH.");
        return Ok(());
    }
    cmd!(shell, "cargo build --quiet --release --package mlir-syntax-cli").run()?;
    let binary = std::env::current_exe()?.with_file_name("mlir-syntax");
    let scratch = tempfile::tempdir()?;
    let [module, model, prefixed] = ["module.mlir", "model.mlir", "ci.log"].map(|name| scratch.path().join(name));
    let lines = shell.read_file(log)?;
    shell.write_file(&prefixed, String::from_iter(lines.lines().map(|line| format!("#8 1.234 {line}\n"))))?;
    shell.write_file(&module, inputs::argument_uses(250_000))?;
    let (mut out, weight) = (BufWriter::new(File::create(&model)?), inputs::hex_weights(250_000));
    (0..250).try_for_each(|at| write!(out, "%w{at}{}", &weight["%w".len()..]))?;
    out.flush()?;

    println!("\n| Input | MB | Command | Time | Peak memory |\n|---|--:|---|--:|--:|");
    let row = |name: &str, file: &Path, program: &Path, arguments: &str| -> Result<()> {
        let runs = (0..RUNS).map(|_| measure(program, arguments, file)).collect::<Result<Vec<_>>>()?;
        let (seconds, megabytes) = runs.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).context("no run")?;
        let (size, program) = (file.metadata()?.len() as f64 / 1e6, program.file_name().unwrap_or_default().display());
        let command = format!("{program} {arguments}");
        println!("| {name} | {size:.0} | `{}` | {seconds:.2} s | {megabytes:.0} MB |", command.trim_end());
        Ok(())
    };
    if let Some(mlir_opt) = tools::llvm("mlir-opt") {
        row("module", &module, &mlir_opt, "")?;
    }
    row("module", &module, &binary, "check")?;
    row("module", &module, &binary, "fmt --check")?;
    for arguments in ["check", "highlight --color always", "passes", "passes --html -", "fmt --check", "operations"] {
        row("log", log, &binary, arguments)?;
    }
    row("log with prefixes", &prefixed, &binary, "passes")?;
    row("model", &model, &binary, "elide")
}

/// The seconds and the peak megabytes of one run.
fn measure(program: &Path, arguments: &str, file: &Path) -> Result<(f64, f64)> {
    let mut command = Command::new("time");
    command.args(["-f", "%e %M"]).arg(program).args(arguments.split_whitespace()).arg(file);
    let output = command.stdout(Stdio::null()).output()?;
    let printed = String::from_utf8_lossy(&output.stderr);
    // `fmt --check` exits with 1 for the trailing space that printers leave.
    ensure!(matches!(output.status.code(), Some(0 | 1)), "{arguments} failed: {printed}");
    let (seconds, kibibytes) = printed.lines().last().and_then(|line| line.split_once(' ')).context("no figures")?;
    Ok((seconds.parse()?, kibibytes.parse::<f64>()? * 1024.0 / 1e6))
}
