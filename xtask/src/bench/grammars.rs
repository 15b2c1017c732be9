//! This grammar beside the published one. They share a name and a C symbol, so each is built as a
//! library, with the same flags, and measured in a process of its own.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::{Shell, cmd};

use super::inputs;
use crate::tools;

const PEER: &str = "0.2.0";

pub fn run(shell: &Shell, folder: Option<&Path>) -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let mut grammars = Vec::new();
    for (name, sources) in [("ours.so", crate::root().into()), ("peer.so", fetch_peer(shell, scratch.path())?)] {
        let (library, _inside) = (scratch.path().join(name), shell.push_dir(&sources));
        cmd!(shell, "cc -O2 -shared -fPIC -Isrc src/parser.c src/scanner.c -o {library}").quiet().run()?;
        grammars.push((library, sources.join("queries/highlights.scm")));
    }
    let mut workloads = vec![
        ("custom", inputs::custom(), &["parse", "keystroke", "highlight", "memory"][..]),
        ("generic", inputs::generic(), &["parse", "memory"]),
        ("decimal weights", inputs::decimal_weights(300_000), &["parse", "memory"]),
        ("hex weights", inputs::hex_weights(2_000_000), &["parse", "memory"]),
    ];
    if let Some(folder) = folder {
        workloads.push(("files", inputs::files(folder)?, &["parse", "highlight", "memory"]));
    }
    println!("| Input | MB | Measure | This grammar | tree-sitter-mlir {PEER} | Ratio |\n|---|--:|---|--:|--:|--:|");
    let (xtask, input) = (std::env::current_exe()?, scratch.path().join("input.mlir"));
    for (name, text, measures) in workloads {
        shell.write_file(&input, &text)?;
        for measure in measures {
            let mut figures = [f64::INFINITY; 2];
            // In turn, so that a slow spell of the machine meets both.
            for turn in [0, 1].repeat(4) {
                let (library, query) = &grammars[turn];
                let figure = cmd!(shell, "{xtask} probe {measure} {library} {query} {input}").read()?;
                figures[turn] = figures[turn].min(figure.parse()?);
            }
            let ([ours, peer], megabytes) = (figures, text.len() as f64 / 1e6);
            let (unit, ratio) = match *measure {
                "memory" if ours < 1.0 => ("B/B", String::new()),
                "memory" => ("B/B", format!("{:.1}", peer / ours)),
                _ => ("ms", format!("{:.1}", peer / ours)),
            };
            println!("| {name} | {megabytes:.1} | {measure} | {ours:.1} {unit} | {peer:.1} {unit} | {ratio} |");
        }
    }
    Ok(())
}

/// Has cargo download it, by way of a package that depends on it.
fn fetch_peer(shell: &Shell, scratch: &Path) -> Result<PathBuf> {
    let _inside = shell.push_dir(scratch);
    let package = "[package]\nname = \"fetch\"\nedition = \"2024\"\n[workspace]";
    shell.write_file("Cargo.toml", format!("{package}\n[dependencies]\ntree-sitter-mlir = \"={PEER}\"\n"))?;
    shell.write_file("src/lib.rs", "")?;
    tools::package_folder(&tools::metadata(shell)?, "tree-sitter-mlir")
}
