//! `cargo xtask bench`. docs/performance.md tells the method.

mod decode;
mod grammars;
mod inputs;
mod probe;
mod server;

use std::path::Path;
use std::time::Instant;

use anyhow::Result;
use mlir_syntax::highlight::{Format, Highlighter, Language};
use xshell::Shell;

pub use probe::Probe;

const RUNS: usize = 3;

pub fn run(shell: &Shell, folder: Option<&Path>) -> Result<()> {
    grammars::run(shell, folder)?;
    highlighter();
    decode::run(shell)?;
    server::run(shell)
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
