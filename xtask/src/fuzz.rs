//! `cargo xtask fuzz`

use anyhow::{Result, ensure};
use xshell::{Shell, cmd};

use crate::tools;

pub fn run(shell: &Shell, minutes: u32, seed: u32) -> Result<()> {
    for grammar in [".", "tc"] {
        let _inside = shell.push_dir(grammar);
        let output =
            tools::tree_sitter(shell)?.args(["fuzz", "--iterations", "30"]).env("TREE_SITTER_SEED", "1").output()?;
        let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        // It exits with 0 whatever it finds. After an edit and its undo, it wants the very tree that it
        // started with. For broken text that cannot hold: how tree-sitter recovers depends on what it reuses.
        let recoveries = printed.matches("Incorrect parse for mlir - corpus - recovery - ").count();
        let failures = printed.lines().find(|line| line.ends_with("failed fuzzing"));
        let failures = failures.map_or(Ok(0), |line| line.split(' ').next().unwrap_or(line).parse())?;
        let failed = failures != recoveries
            || printed.matches("Incorrect").count() != recoveries
            || ["Unexpected", "panicked", "leak"].iter().any(|word| printed.contains(word));
        ensure!(!failed && printed.contains("1."), "tree-sitter fuzz found a fault in {grammar}:\n{printed}");
        println!("tree-sitter fuzz is clean in {grammar}");
    }
    if minutes == 0 {
        return Ok(());
    }
    // The two targets share the time.
    let seconds = (30 * minutes).to_string();
    let mlir = ["test/corpus", "test/highlight", "test/indent", "examples"];
    let tablegen = ["crates/mlir-tablegen/tests/reader", "crates/mlir-tablegen/src/ods"];
    for (target, samples) in [("edit", &mlir[..]), ("tablegen", &tablegen[..])] {
        shell.create_dir(format!("fuzz/corpus/{target}"))?;
        cmd!(shell, "cargo fuzz run {target} fuzz/corpus/{target} {samples...} --")
            .args([&format!("-max_total_time={seconds}"), &format!("-seed={seed}"), "-timeout=10"])
            // The scanner changes its ways past 1,024 and 2,048 characters. Without `-len_control=0`, libFuzzer
            // would start with short inputs and grow them slowly.
            .args(["-max_len=6000", "-len_control=0"])
            // Sanitizers are not stable in Rust, and only clang instruments C for libFuzzer.
            .env("RUSTC_BOOTSTRAP", "1")
            .env("CC", "clang")
            .env("CFLAGS", "-fsanitize=address,fuzzer-no-link")
            .run()?;
    }
    Ok(())
}
