//! A benchmark.

use anyhow::Result;
use xshell::Shell;

pub fn run(_shell: &Shell, _log: &std::path::Path) -> Result<()> {
    Ok(())
}
