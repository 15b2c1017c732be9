//! `mlir-syntax constants`

mod export;
mod found;
mod print;

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use bytesize::ByteSize;
use clap::Args;
use mlir_syntax::{Document, ValueErrorKind};

use crate::input::Language;
use crate::report::{Format, Place, Report, note};
use crate::search;
use export::Export;

const EXAMPLES: &str = "\
Examples:
  mlir-syntax constants model.mlir
  mlir-syntax constants model.mlir --values --format json
  mlir-syntax constants model.mlir --export weights.safetensors --export-limit 16GiB";

/// List dense constants and dense arrays, print their values, or export them
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Files, folders, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// What to write
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Add the values: flat, row-major, and one for a splat
    #[arg(long)]
    values: bool,
    /// Also write the constants to this file
    #[arg(long, value_name = "FILE.safetensors")]
    export: Option<PathBuf>,
    /// Refuse to export more than this: a short splat may claim any size
    #[arg(long, value_name = "SIZE", default_value = "4GiB", requires = "export")]
    export_limit: ByteSize,
}

impl Arguments {
    pub fn run(self, out: &mut impl Write, report: &mut Report) -> Result<()> {
        let mut export = self.export.map(|path| Export::new(path, self.export_limit)).transpose()?;
        let inputs = search::find(&self.paths, Some(Language::Mlir), report);
        let decode = |_: &_, text| Ok(found::constants(&Document::parse(text)));
        let mut unread = inputs.len();
        let mut listing = Ok(());
        search::each(&inputs, &mut std::io::sink(), report, decode, |input, constants, _, report| {
            unread -= 1;
            for constant in constants {
                let print = if self.format == Format::Json { print::json } else { print::text };
                listing = std::mem::replace(&mut listing, Ok(()))
                    .and_then(|()| print(&input.name, &constant, self.values, out));
                match &constant.elements {
                    Err((position, error)) if error.kind() == ValueErrorKind::Invalid => {
                        report.finding();
                        let skipped = if export.is_some() { "skipped: " } else { "" };
                        note(format_args!("{}: {skipped}{error}", Place(&input.name, *position)));
                    }
                    Err((position, error)) if export.is_some() => {
                        note(format_args!("{}: skipped: {error}", Place(&input.name, *position)));
                    }
                    Err((position, error)) if self.values => {
                        note(format_args!("{}: no values: {error}", Place(&input.name, *position)));
                    }
                    _ => {}
                }
                match &mut export {
                    Some(export) => export.add(&input.name, constant)?,
                    // A closed pipe ends the listing, but not an export.
                    None => std::mem::replace(&mut listing, Ok(()))?,
                }
            }
            Ok(())
        })?;
        let listing = listing.and_then(|()| out.flush());
        // With no input read, an empty export would only destroy an earlier one.
        if let Some(export) = export.filter(|_| unread < inputs.len()) {
            export.write()?;
        }
        Ok(listing?)
    }
}
