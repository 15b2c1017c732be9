//! `mlir-syntax elide`

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use bytesize::ByteSize;
use clap::Args;
use mlir_syntax::Piece;
use mlir_syntax::elide::Elider;

use crate::input::{Input, MemoryLimit};
use crate::report::{self, Place, Report};
use crate::{stream, verbatim};

const EXAMPLES: &str = "\
Examples:
  mlir-syntax elide model.mlir > small.mlir
  mlir-syntax elide model.mlir --splat --locations --larger-than 200 > small.mlir";

/// Print a file without its large constants, as valid MLIR for a bug report
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A file, or - for standard input
    #[arg(value_name = "FILE", default_value = "-")]
    path: PathBuf,
    /// Elide each dense constant whose elements, or whose blob, take more text than this
    #[arg(long, value_name = "BYTES", default_value = "1KiB")]
    larger_than: ByteSize,
    /// Write a splat of the first element, which passes can read, and not `dense_resource<__elided__>`
    #[arg(long)]
    splat: bool,
    /// Also strip the locations of operations and arguments, and the aliases that only they used
    #[arg(long)]
    locations: bool,
    #[command(flatten)]
    limit: MemoryLimit,
}

impl Arguments {
    pub fn run(self, out: &mut impl Write, report: &mut Report) -> Result<()> {
        let input = Input::new(&self.path, None);
        input.require_mlir()?;
        let bytes = self.larger_than.0.try_into().unwrap_or(usize::MAX);
        let elider = Elider::default().larger_than(bytes).splat(self.splat).locations(self.locations);
        let work = |_: &Input, piece: Piece| Ok((elider.edits(&piece), piece.document().syntax_error(), piece));
        stream::each(&[input], self.limit, out, report, work, |input, (edits, error, piece), out, report| {
            let edits = edits.iter().map(|(span, replacement)| (span.clone(), replacement));
            verbatim::edited(piece.text(), edits).try_for_each(|part| verbatim::write(out, part))?;
            if let Some(error) = error.filter(|error| !error.is_expected()) {
                let place = Place(&input.name, piece.position(error.span().start));
                out.flush()?;
                report::note(format_args!("{place}: {}; the result has this error too", error.message()));
                report.finding();
            }
            Ok(())
        })
    }
}
