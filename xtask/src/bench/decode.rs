//! Decoding a constant, beside mlir-opt on the same file.

use anyhow::{Context, Result};
use mlir_syntax::Document;
use xshell::{Shell, cmd};

use super::{best, inputs};
use crate::tools;

const WEIGHTS: usize = 4_000_000;

pub fn run(shell: &Shell) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let (path, mlir_opt) = (scratch.path().join("weights.mlir"), tools::llvm("mlir-opt"));
    println!("\n| Constant | MB | Decode | Parse and decode | mlir-opt |\n|---|--:|--:|--:|--:|");
    for (name, text) in [("hex", inputs::hex_weights(WEIGHTS)), ("decimal", inputs::decimal_weights(WEIGHTS))] {
        let megabytes = text.len() as f64 / 1e6;
        let sum = |document: &Document| -> Result<f32> {
            let elements = document.constants().next().context("no constant")?.elements()?;
            Ok(std::hint::black_box(elements.values::<f32>()?.sum()))
        };
        let document = Document::parse(text.as_str());
        sum(&document)?;
        let [decode, both] = [best(|| sum(&document)), best(|| sum(&Document::parse(text.as_str())))];
        shell.write_file(&path, &text)?;
        let theirs = match &mlir_opt {
            Some(program) => {
                let command = cmd!(shell, "{program} {path} --mlir-elide-elementsattrs-if-larger=8");
                command.read()?;
                format!("{:.0} MB/s", megabytes / best(|| command.read()))
            }
            None => "not installed".into(),
        };
        println!(
            "| {name} | {megabytes:.0} | {:.0} MB/s | {:.0} MB/s | {theirs} |",
            megabytes / decode,
            megabytes / both
        );
    }
    Ok(())
}
