//! `mlir-syntax elide`

use std::io::Write;

use anyhow::{Result, bail};
use clap::Args;

use crate::report::Report;

#[derive(Args)]
pub struct Arguments {}

impl Arguments {
    pub fn run(self, _out: &mut impl Write, _report: &mut Report) -> Result<()> {
        bail!("not built yet")
    }
}
