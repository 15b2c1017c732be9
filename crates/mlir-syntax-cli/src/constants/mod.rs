//! `mlir-syntax constants`

mod export;
mod found;
mod print;

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use bytesize::ByteSize;
use clap::Args;
use mlir_syntax::ValueErrorKind;

use crate::input::{Language, MemoryLimit};
use crate::report::{Format, Place, Report, note};
use crate::{search, stream};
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
    #[command(flatten)]
    limit: MemoryLimit,
}

impl Arguments {
    pub fn run(self, out: &mut impl Write, report: &mut Report) -> Result<()> {
        let mut export = self.export.map(|path| Export::new(path, self.export_limit)).transpose()?;
        let inputs = search::find(&self.paths, Some(Language::Mlir), report);
        let decode = |_: &_, piece| Ok(found::constants(&piece));
        let print = if self.format == Format::Json { print::json } else { print::text };
        let out = &mut Listing { out, outlasts_reader: export.is_some() };
        let mut has_read = false;
        stream::each(&inputs, self.limit, out, report, decode, |input, constants, out, report| {
            has_read = true;
            for constant in constants {
                print(&input.name, &constant, self.values, out)?;
                if let Err((position, error)) = &constant.elements {
                    let is_invalid = error.kind() == ValueErrorKind::Invalid;
                    if is_invalid {
                        report.finding();
                    }
                    if is_invalid || self.values || export.is_some() {
                        let effect = if export.is_some() { "skipped" } else { "no values" };
                        note(format_args!("{}: {effect}: {error}", Place(&input.name, *position)));
                    }
                }
                if let Some(export) = &mut export {
                    export.add(&input.name, constant)?;
                }
            }
            Ok(())
        })?;
        // With no input read, an empty export would only destroy an earlier one.
        export.filter(|_| has_read).map_or(Ok(()), Export::write)
    }
}

/// Standard output. A closed pipe ends a listing, but must not end an export.
struct Listing<W> {
    out: W,
    outlasts_reader: bool,
}

impl<W: Write> Listing<W> {
    fn forgive<T>(&self, result: io::Result<T>, instead: T) -> io::Result<T> {
        match result {
            Err(error) if self.outlasts_reader && error.kind() == io::ErrorKind::BrokenPipe => Ok(instead),
            other => other,
        }
    }
}

impl<W: Write> Write for Listing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let result = self.out.write(bytes);
        self.forgive(result, bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        let result = self.out.flush();
        self.forgive(result, ())
    }
}
