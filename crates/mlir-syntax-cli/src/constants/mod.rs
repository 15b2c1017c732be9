//! `mlir-syntax constants`

mod choice;
mod entry;
mod export;
mod print;

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use bytesize::ByteSize;
use clap::Args;
use mlir_syntax::{Piece, ValueErrorKind};

use crate::input::{Input, Language, MemoryLimit};
use crate::recent::Recent;
use crate::report::{Format, Offset, Place, Report, note};
use crate::{search, stream};
use choice::Choice;
use entry::Constant;
use export::Export;
pub use print::json_value;

const EXAMPLES: &str = "\
Examples:
  mlir-syntax constants model.mlir
  mlir-syntax constants model.mlir --values --format json
  mlir-syntax constants model.mlir --export weights.safetensors --export-limit 16GiB
  mlir-syntax constants model.mlir --export encoder.safetensors --name 'encoder.*' --larger-than 1KiB";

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
    choice: Choice,
    #[command(flatten)]
    limit: MemoryLimit,
}

impl Arguments {
    pub fn run(self, out: &mut impl Write, report: &mut Report) -> Result<()> {
        let replaces = self.export.as_ref().is_some_and(|path| path.is_file());
        let inputs = search::find(&self.paths, Some(Language::Mlir), report);
        let mut export = self.export.as_ref().map(|path| Export::new(path, &inputs, self.export_limit)).transpose()?;
        let has_listing = self.export.as_ref().is_none_or(|path| path.as_os_str() != "-");
        let is_export = export.is_some();
        let named_paths: HashSet<_> = self.paths.iter().map(PathBuf::as_path).collect();
        let (recent, is_chosen) = (Recent::default(), self.choice.test()?);
        let decode = |input: &Input, piece: Piece| {
            let is_named = input.path().is_none_or(|path| named_paths.contains(path));
            let must_be_ir = is_export && is_named && piece.offset() == 0 && piece.is_last();
            let read = || Arc::new(Contents::of(&piece, is_export, must_be_ir, replaces));
            let contents = recent.get(&piece, read, |contents| contents.size);
            let constants = contents.constants.iter().map(|constant| constant.within(&piece));
            let constants: Vec<_> = constants.filter(|constant| is_chosen(&input.name, constant)).collect();
            let damage = contents.damage.clone().map(|(offset, message)| (offset.position(&piece), message));
            stream::release(&inputs, input, piece);
            Ok((constants, damage))
        };
        let print = if self.format == Format::Json { print::json } else { print::text };
        let out = &mut Listing { out, outlasts_reader: is_export };
        let mut has_constants = false;
        stream::each(&inputs, self.limit, out, report, decode, |input, (constants, damage), out, report| {
            has_constants |= !constants.is_empty();
            if let Some((position, message)) = damage {
                report.finding();
                note(format_args!("{}: {message}", Place(&input.name, position)));
            }
            for constant in constants {
                if has_listing {
                    print(&input.name, &constant, self.values, out)?;
                }
                if let Err((position, error)) = &constant.elements {
                    let is_invalid = error.kind() == ValueErrorKind::Invalid;
                    if is_invalid {
                        report.finding();
                    }
                    if is_invalid || self.values || is_export {
                        let effect = if is_export && !is_invalid { "skipped" } else { "no values" };
                        note(format_args!("{}: {effect}: {error}", Place(&input.name, *position)));
                    }
                }
                if let Some(export) = &mut export {
                    export.add(&input.name, constant)?;
                }
            }
            Ok(())
        })?;
        // An export that lacks weights must not replace an earlier one that has them.
        match export {
            Some(export) if !report.is_clean() => export.abandon("an input is unreadable or has an error"),
            Some(export) if !has_constants => {
                report.finding();
                export.abandon(if self.choice.is_all() {
                    "the inputs hold no constant"
                } else {
                    "no constant is chosen"
                });
            }
            Some(export) => export.write()?,
            None => {}
        }
        Ok(())
    }
}

/// What a piece holds. Dumps with the same body share it.
struct Contents {
    constants: Vec<Constant<Offset>>,
    /// A sign that these are not all, as when the file is cut off.
    damage: Option<(Offset, String)>,
    /// About how much memory it takes.
    size: usize,
}

impl Contents {
    fn of(piece: &Piece, is_export: bool, must_be_ir: bool, replaces_an_export: bool) -> Self {
        let (document, mut size) = (piece.document(), 0);
        let constants = document.named_constants().map(|(name, attribute)| {
            size += 2 * size_of::<Constant>() + attribute.span().len() + attribute.blob().map_or(0, |blob| blob.len());
            Constant::new(piece, name.map(Into::into), attribute)
        });
        let constants = constants.collect();
        let damage = match document.syntax_error().filter(|error| is_export || !error.is_expected()) {
            Some(error) => Some((error.span().start, format!("{}; constants may be missing", error.message()))),
            None if must_be_ir && !document.has_ir() => Some((0, "this file holds no MLIR".into())),
            None => replaces_an_export.then(|| document.constant_without_resources()).flatten().map(|constant| {
                let message = "the file ends without its resources; to export without them, remove the old export";
                (constant.span().start, message.into())
            }),
        };
        Self { constants, damage: damage.map(|(offset, message)| (Offset::new(piece, offset), message)), size }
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
