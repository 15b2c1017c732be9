//! `check --fix` and `check --diff`

use std::io::{self, Write};

use anyhow::{Context, Result};
use mlir_syntax::lit::Test;
use mlir_syntax::source;

use crate::input::Input;
use crate::report::{self, Report};
use crate::rewrite;

/// Makes the certain fixes in one input, or with `only_shows` prints them. Standard input goes to standard output.
pub fn run(input: &Input, only_shows: bool, out: &mut impl Write, report: &mut Report) -> Result<()> {
    let text = input.path().map_or_else(|| source::read(io::stdin()), source::read_file).context(input.name.clone())?;
    let fixed = Test::new([&text]).and_then(|test| test.fixed(&input.settings.disable));
    if rewrite::finish(input, &text, fixed.as_ref().unwrap_or(&text), only_shows, out, report)? {
        report::note(format_args!("{}: fixed", input.name));
    }
    Ok(())
}
