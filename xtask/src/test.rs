//! `cargo xtask test`

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::tools;

pub fn run(shell: &Shell, require_tools: bool) -> Result<()> {
    let is_at_least = |program, least: (u32, u32)| {
        let text = tools::version(program, "--version").unwrap_or_default();
        let mut numbers = text.split(|c: char| !c.is_ascii_digit()).filter_map(|number| number.parse().ok());
        numbers.next().zip(numbers.next()).is_some_and(|found| found >= least)
    };
    let is_there = |program| tools::version(program, "--version").is_some();
    let [mlir_opt, filecheck] = ["mlir-opt", "FileCheck"].map(tools::llvm);
    // The tests of each are marked `#[ignore]`, and named `in_SUITE_...`.
    let suites = [
        ("llvm", "mlir-opt and FileCheck 22", mlir_opt.is_some() && filecheck.is_some()),
        ("pre_commit", "pre-commit and git", is_there("pre-commit") && is_there("git")),
        ("chromium", "chromium", is_there("chromium")),
        ("vscode", "code-server, chromium and npm", ["code-server", "chromium", "npm"].into_iter().all(is_there)),
        ("neovim", "nvim 0.11 or later", is_at_least("nvim", (0, 11))),
        ("helix", "hx 25.07 or later, and tmux", is_at_least("hx", (25, 7)) && tools::version("tmux", "-V").is_some()),
    ];
    for (name, needs, found) in suites {
        ensure!(found || !require_tools, "the {name} tests need {needs} on PATH");
    }

    for grammar in [".", "tc"] {
        let _inside = shell.push_dir(grammar);
        tools::tree_sitter(shell)?.args(["test", "--overview-only"]).run()?;
    }
    shell.set_var("MLIR_OPT", mlir_opt.unwrap_or_default());
    shell.set_var("FILECHECK", filecheck.unwrap_or_default());
    let skipped = suites.iter().filter(|(_, _, found)| !found);
    let filters = skipped.clone().flat_map(|(name, ..)| ["--skip".into(), format!("in_{name}_")]);
    cmd!(shell, "cargo test --workspace --all-features --no-fail-fast -- --include-ignored {filters...}").run()?;
    skipped.for_each(|(name, needs, _)| println!("Skipped the {name} tests: they need {needs} on PATH."));
    Ok(())
}
