//! The last step of `check --fix` and `update-checks`: saving a test's new text, or showing it.

use std::io::Write;

use anyhow::{Result, ensure};
use mlir_syntax::diff::unified;
use mlir_syntax::highlight::escape_controls;
use mlir_syntax_host::write;

use crate::input::Input;
use crate::report::Report;
use crate::{search, verbatim};

/// Returns whether a file was written. A diff that is not empty counts as a finding.
pub fn finish(
    input: &Input,
    old: &[u8],
    new: &[u8],
    only_shows: bool,
    out: &mut impl Write,
    report: &mut Report,
) -> Result<bool> {
    match input.path() {
        None if !only_shows => verbatim::write(out, new)?,
        _ if old == new => {}
        Some(path) if !only_shows => {
            search::require_own_name(input)?;
            // A test's commands may run for minutes, while its author goes on typing.
            ensure!(std::fs::read(path)? == old, "{}: it has changed meanwhile, so it is left as it is", input.name);
            write::file(path, |file| file.write_all(new))?;
            return Ok(true);
        }
        _ => {
            report.finding();
            let name = escape_controls(&input.name);
            verbatim::write(out, &unified([&name, &name], old, new))?;
        }
    }
    Ok(false)
}

/// Reports the error of one input, so that the others still get their turn. A closed output stops all.
pub fn survive(result: Result<()>, report: &mut Report) -> Result<()> {
    match result {
        Err(error)
            if error.downcast_ref::<std::io::Error>().is_some_and(|it| it.kind() == std::io::ErrorKind::BrokenPipe) =>
        {
            return Err(error);
        }
        Err(error) => report.failure(format_args!("{error:#}")),
        Ok(()) => {}
    }
    Ok(())
}
