//! `mlir-syntax fmt`

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use mlir_syntax::Piece;
use mlir_syntax::format::{self, Edit, FormatError, Formatter};
use mlir_syntax::highlight::escape_controls;
use similar::TextDiff;

use crate::input::{Input, Language, MemoryLimit};
use crate::recent::Recent;
use crate::report::{self, Place, Report};
use crate::{atomic, search, stream, verbatim};

const EXAMPLES: &str = "\
Examples:
  mlir-syntax fmt kernel.mlir test/
  mlir-syntax fmt --check test/
  mlir-syntax fmt - < kernel.mlir";

/// Indent files in place and remove trailing space; comments, names and line breaks stay
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Files, folders, or - to format standard input to standard output
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Change no file: print a diff of what would change, and exit with 1 if anything would
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    limit: MemoryLimit,
}

/// The edits of a piece's body. A log repeats most of its dumps, under other headers.
type Edits = Result<Arc<[Edit]>, FormatError>;

impl Arguments {
    pub fn run(self, out: &mut impl Write, report: &mut Report) -> Result<()> {
        let mut inputs = search::find(&self.paths, Some(Language::Mlir), report);
        inputs.retain(|input| {
            let is_tc = input.path().and_then(Language::of) == Some(Language::Tc);
            if is_tc {
                report.failure(format_args!("{}: only MLIR can be formatted", input.name));
            }
            !is_tc
        });
        let recent = Recent::default();
        let size = |edits: &Edits| edits.as_deref().map_or(0, size_of_val);
        let work = |_: &Input, piece| Ok((recent.get(&piece, || edits(Formatter::default(), &piece), size), piece));
        let mut file = Vec::new();
        stream::each(&inputs, self.limit, out, report, work, |input, part: (Edits, Piece), out, report| {
            // A file that could not be read to its end leaves its first pieces here.
            if part.1.offset() == 0 {
                file.clear();
            }
            let is_last = part.1.is_last();
            file.push(part);
            if is_last { self.finish(input, std::mem::take(&mut file), out, report) } else { Ok(()) }
        })
    }

    fn finish(
        &self,
        input: &Input,
        file: Vec<(Edits, Piece)>,
        out: &mut impl Write,
        report: &mut Report,
    ) -> Result<()> {
        // Any piece may hold the RUN line that makes the others special.
        let formatter = Formatter::for_file(file.iter().map(|(_, piece)| piece.text()));
        let (mut before, mut after) = (Vec::new(), Vec::new());
        for (usual, piece) in file {
            let header = header(&piece);
            match if formatter == Formatter::default() { usual } else { edits(formatter, &piece) } {
                Ok(edits) => {
                    after.extend_from_slice(header.trim_ascii_end());
                    after.extend(format::apply(piece.body(), &edits));
                }
                Err(error) => {
                    let place = Place(&input.name, piece.position(header.len() + error.offset()));
                    out.flush()?;
                    report::note(format_args!("{place}: {error}; this piece is left as it is"));
                    if !matches!(error, FormatError::Syntax(diagnostic) if diagnostic.is_expected()) {
                        report.finding();
                    }
                    after.extend_from_slice(piece.text());
                }
            }
            before.extend_from_slice(piece.text());
        }
        match input.path() {
            None if !self.check => verbatim::write(out, &after)?,
            _ if before == after => {}
            Some(path) if !self.check => {
                if let Err(error) = atomic::write(path, |file| file.write_all(&after)) {
                    report.failure(format_args!("{error:#}"));
                }
            }
            _ => {
                report.finding();
                let (name, mut diff) = (escape_controls(&input.name), Vec::new());
                TextDiff::from_lines(&before, &after).unified_diff().header(&name, &name).to_writer(&mut diff)?;
                verbatim::write(out, &diff)?;
            }
        }
        Ok(())
    }
}

/// It parses a copy, so that the pieces which wait for the end of their file hold no tree.
fn edits(formatter: Formatter, piece: &Piece) -> Edits {
    formatter.edits(&Piece::new(piece.body())).map(Arc::from)
}

fn header(piece: &Piece) -> &[u8] {
    &piece.text()[..piece.text().len() - piece.body().len()]
}
