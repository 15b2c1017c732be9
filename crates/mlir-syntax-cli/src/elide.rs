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

/// How many of the things that had to stay are named one by one. Each dump of a log may repeat them.
const MOST_NOTES: usize = 100;

/// Print a file without its weights, as valid MLIR for a bug report
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// A file, or - for standard input
    #[arg(value_name = "FILE", default_value = "-")]
    path: PathBuf,
    /// Elide each constant, blob, list of floats or string of data that takes more text than this
    #[arg(long, value_name = "BYTES", default_value = "1KiB")]
    larger_than: ByteSize,
    /// Write a splat of the first element, which passes can read, and not `dense_resource<__elided__>`
    #[arg(long)]
    splat: bool,
    /// Also strip locations, and the paths in debug information, strings, comments and messages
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
        let work = |_: &Input, piece: Piece| Ok((elider.elide(&piece), piece.document().syntax_error(), piece));
        let (name, mut kept) = (input.name.clone(), 0);
        stream::each(&[input], self.limit, out, report, work, |input, (elision, error, piece), out, report| {
            let edits = elision.edits.iter().map(|(span, replacement)| (span.clone(), replacement));
            verbatim::edited(piece.text(), edits).try_for_each(|part| verbatim::write(out, part))?;
            let place = |offset| Place(&input.name, piece.position(offset));
            for (span, what) in elision.kept.iter().take(MOST_NOTES.saturating_sub(kept)) {
                out.flush()?;
                report::note(format_args!("{}: kept {what} ({})", place(span.start), ByteSize(span.len() as u64)));
            }
            kept += elision.kept.len();
            if let Some(error) = error.filter(|error| !error.is_expected()) {
                out.flush()?;
                report::note(format_args!(
                    "{}: {}; the result has this error too",
                    place(error.span().start),
                    error.message()
                ));
                report.finding();
            }
            Ok(())
        })?;
        if kept > MOST_NOTES {
            out.flush()?;
            report::note(format_args!(
                "{name}: kept {} more; look at the longest lines of the result",
                kept - MOST_NOTES
            ));
        }
        Ok(())
    }
}
