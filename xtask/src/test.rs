//! `cargo xtask test`

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::{python, tools};

/// The suites that drive an editor or a browser, or build the wheel, and so take minutes.
const SLOW: [&str; 6] = ["neovim", "helix", "emacs", "vscode", "chromium", "python"];

pub fn run(shell: &Shell, slow: bool, require_tools: bool) -> Result<()> {
    let is_at_least = |program, least: (u32, u32)| {
        let text = tools::version(program, "--version").unwrap_or_default();
        let mut numbers = text.split(|c: char| !c.is_ascii_digit()).filter_map(|number| number.parse().ok());
        numbers.next().zip(numbers.next()).is_some_and(|found| found >= least)
    };
    let are_there = |programs: &[&str]| programs.iter().all(|program| tools::version(program, "--version").is_some());
    let [mlir_opt, filecheck] = ["mlir-opt", "FileCheck"].map(tools::llvm);
    // The Rust tests of each are marked `#[ignore]`, and named `in_SUITE_...`.
    let suites = [
        ("llvm", "mlir-opt and FileCheck 22", mlir_opt.is_some() && filecheck.is_some()),
        ("pre_commit", "pre-commit and git", are_there(&["pre-commit", "git"])),
        ("wasm", "clang and lld", are_there(&["clang", "wasm-ld"])),
        ("neovim", "nvim 0.12 or later", is_at_least("nvim", (0, 12))),
        ("helix", "hx 25.07 or later, and tmux", is_at_least("hx", (25, 7)) && tools::version("tmux", "-V").is_some()),
        ("emacs", "emacs 30 or later, and git", is_at_least("emacs", (30, 0)) && are_there(&["git"])),
        ("vscode", "code-server, chromium and npm", are_there(&["code-server", "chromium", "npm"])),
        ("chromium", "chromium and npm", are_there(&["chromium", "npm"])),
        ("python", "python3 3.10 or later", is_at_least("python3", (3, 10))),
    ];
    let mut skipped = Vec::new();
    for (name, needs, is_possible) in suites {
        if SLOW.contains(&name) && !slow {
            skipped.push((name, "they run with --slow".to_owned()));
        } else if !is_possible {
            ensure!(!require_tools, "the {name} tests need {needs} on PATH");
            skipped.push((name, format!("they need {needs} on PATH")));
        }
    }

    for grammar in [".", "tc"] {
        let _inside = shell.push_dir(grammar);
        tools::tree_sitter(shell)?.args(["test", "--overview-only"]).run()?;
    }
    shell.set_var("MLIR_OPT", mlir_opt.unwrap_or_default());
    shell.set_var("FILECHECK", filecheck.unwrap_or_default());
    let filters = skipped.iter().flat_map(|(name, _)| ["--skip".into(), format!("in_{name}_")]);
    cmd!(shell, "cargo test --workspace --all-features --no-fail-fast -- --include-ignored {filters...}").run()?;
    if skipped.iter().all(|(name, _)| *name != "python") {
        python::test(shell)?;
    }
    skipped.iter().for_each(|(name, reason)| println!("Skipped the {name} tests: {reason}."));
    Ok(())
}
