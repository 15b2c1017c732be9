//! `mlir-syntax fmt`

use std::borrow::Cow;
use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use mlir_syntax::format::{FormatError, Formatter, is_plainly_mlir};
use mlir_syntax::highlight::escape_controls;
use mlir_syntax::{Piece, Span, diff};
use mlir_syntax_host::write;

use crate::input::{Input, Language, MemoryLimit};
use crate::recent::Recent;
use crate::report::{self, Place, Report};
use crate::{search, stream, verbatim};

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

/// A piece with the edits of its header and of its body. They are apart, since a log repeats its dumps
/// under other headers.
struct EditedPiece {
    piece: Piece,
    edits: [Edits; 2],
}

type Edits = Result<Arc<[(Span, &'static str)]>, FormatError>;

impl Arguments {
    pub fn run(self, out: &mut impl Write, report: &mut Report) -> Result<()> {
        let inputs = search::find_to_rewrite(&self.paths, report);
        let recent = Recent::default();
        let work = |_: &Input, piece| {
            let size = |edits: &Edits| edits.as_deref().map_or(0, size_of_val);
            let [header, body] = halves(&piece).map(|text| || edits(Formatter::default(), &piece, text));
            Ok(EditedPiece { edits: [header(), recent.get(&piece, body, size)], piece })
        };
        let mut file = Vec::new();
        stream::each(&inputs, self.limit, out, report, work, |input, edited, out, report| {
            // A file that could not be read to its end leaves its first pieces here.
            if edited.piece.offset() == 0 {
                file.clear();
            }
            let is_last = edited.piece.is_last();
            file.push(edited);
            if is_last { self.finish(input, std::mem::take(&mut file), out, report) } else { Ok(()) }
        })
    }

    fn finish(
        &self,
        input: &Input,
        mut file: Vec<EditedPiece>,
        out: &mut impl Write,
        report: &mut Report,
    ) -> Result<()> {
        let has_unknown_name = input.path().is_some_and(|path| path.is_file() && Language::of(path).is_none());
        if has_unknown_name && !file.iter().any(|edited| is_plainly_mlir(&edited.piece)) {
            let advice = "to format it all the same, give it to `fmt -`";
            report.failure(format_args!("{}: neither its name nor its first line shows MLIR; {advice}", input.name));
            return Ok(());
        }
        // Any piece may hold the RUN line that changes how the others are formatted.
        let formatter = Formatter::for_file(file.iter().map(|edited| edited.piece.text()));
        for edited in &mut file {
            if formatter != Formatter::default() {
                edited.edits = halves(&edited.piece).map(|text| edits(formatter, &edited.piece, text));
            }
            if let Err(error) = &edited.edits[1] {
                let place = Place(&input.name, edited.piece.position(halves(&edited.piece)[0].len() + error.offset()));
                out.flush()?;
                report::note(format_args!("{place}: {error}; this piece is left as it is"));
                if !matches!(error, FormatError::Syntax(diagnostic) if diagnostic.is_expected()) {
                    report.finding();
                }
            }
        }
        let mut results = file.iter().map(EditedPiece::result);
        match input.path() {
            None if !self.check => results.try_for_each(|text| verbatim::write(out, &text))?,
            _ if !file.iter().any(EditedPiece::changes) => {}
            Some(path) if !self.check => {
                if let Err(error) = write::file(path, |new| results.try_for_each(|text| new.write_all(&text))) {
                    report.failure(format_args!("{error:#}"));
                }
            }
            _ => {
                report.finding();
                let before = file.iter().map(|edited| edited.piece.text()).collect::<Vec<_>>().concat();
                let (after, name) = (results.collect::<Vec<_>>().concat(), escape_controls(&input.name));
                verbatim::write(out, &diff::unified([&name, &name], &before, &after))?;
            }
        }
        Ok(())
    }
}

/// The dump header, which may be empty, and the body.
fn halves(piece: &Piece) -> [&[u8]; 2] {
    piece.text().split_at(piece.text().len() - piece.body().len()).into()
}

/// It parses a copy, so that the pieces which wait for the end of their file hold no tree.
fn edits(formatter: Formatter, piece: &Piece, half: &[u8]) -> Edits {
    if piece.is_mlir() { formatter.edits(&Piece::new(half)).map(Arc::from) } else { Ok(Arc::default()) }
}

impl EditedPiece {
    /// With the offsets of the whole piece. A piece that cannot be formatted has none.
    fn edits(&self) -> impl Iterator<Item = (Span, &str)> {
        let [header, body] = self.edits.each_ref().map(|edits| edits.as_deref().unwrap_or_default());
        let start = halves(&self.piece)[0].len();
        let body = body.iter().map(move |(span, spaces)| (start + span.start..start + span.end, *spaces));
        header.iter().filter(|_| self.edits[1].is_ok()).cloned().chain(body)
    }

    fn changes(&self) -> bool {
        self.edits().next().is_some()
    }

    fn result(&self) -> Cow<'_, [u8]> {
        let parts = || verbatim::edited(self.piece.text(), self.edits()).collect::<Vec<_>>();
        if self.changes() { parts().concat().into() } else { self.piece.text().into() }
    }
}
