//! Indents lines and removes trailing space. Nothing else changes, and no line break moves.
//!
//! ```
//! use mlir_syntax::Piece;
//! use mlir_syntax::format::Formatter;
//!
//! let piece = Piece::new("acme.kernel @f() {  \nacme.add(%a,\n         %b)\n   }\n");
//! let edits = Formatter::default().edits(&piece)?;
//! let mut document = piece.into_document();
//! document.edit_all(edits)?;
//! assert_eq!(document.text(), b"acme.kernel @f() {\n  acme.add(%a,\n           %b)\n}\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod needs;
mod rules;
mod survey;

use std::{error, fmt};

use crate::tree::apart::Apart;
use crate::{Diagnostic, Piece, Span};
use needs::{Needs, may_hold_directive};
use rules::Layout;
use survey::{Line, Role};

/// No line is moved beyond this column. Without a limit, the result could be quadratic in the text.
const MAX_INDENT: usize = 1000;

/// Every replacement is a part of this.
static SPACES: &str = match str::from_utf8(&[b' '; MAX_INDENT]) {
    Ok(spaces) => spaces,
    Err(_) => unreachable!(),
};

type Edit = (Span, &'static str);

/// Why a piece is left as it is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FormatError {
    /// The first of its syntax errors.
    Syntax(Diagnostic),
    /// The line that starts at this byte would be indented by more than 1,000 columns.
    TooDeep(usize),
}

impl FormatError {
    /// The byte of the piece at which the cause lies.
    pub fn offset(&self) -> usize {
        match self {
            Self::Syntax(diagnostic) => diagnostic.span().start,
            Self::TooDeep(offset) => *offset,
        }
    }
}

impl fmt::Display for FormatError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Syntax(diagnostic) => f.write_str(diagnostic.message()),
            Self::TooDeep(_) => write!(f, "this line would be indented by more than {MAX_INDENT} columns"),
        }
    }
}

impl error::Error for FormatError {}

/// Formats the pieces of one file. The default suits any file that is not a lit test.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Formatter {
    needs: Needs,
}

impl Formatter {
    /// The formatter for a file, given as one text or as the texts of all its pieces.
    ///
    /// It leaves alone what a lit test depends on. With `--strict-whitespace`, that is each comment that may
    /// be a directive. If a directive names a column, as `[[@LINE+1]]:5` does, it is every indent.
    pub fn for_file<'t>(texts: impl IntoIterator<Item = &'t [u8]>) -> Self {
        Self { needs: Needs::of(texts) }
    }

    /// The blanks to replace in a piece's text, in order, each with the spaces that replace them. None
    /// spans a line break, so those that touch some lines can be applied alone.
    pub fn edits(self, piece: &Piece) -> Result<Vec<(Span, &'static str)>, FormatError> {
        let document = piece.document();
        if !piece.is_mlir() {
            return Ok(Vec::new());
        }
        if let Some(edits) = Apart::of(document).and_then(|apart| self.edits_in_runs(&apart)) {
            return Ok(edits);
        }
        match document.syntax_error() {
            Some(first) => Err(FormatError::Syntax(first)),
            None => self.edits_of_lines(document.text(), Layout::of(document, 0).place_all()),
        }
    }

    /// Each run is formatted alone, at the indent that its line gets in the frame.
    fn edits_in_runs(self, apart: &Apart) -> Option<Vec<Edit>> {
        let (mut stand_ins, mut margins) = (apart.stand_ins.iter().peekable(), Vec::new());
        let lines = Layout::of(&apart.frame, 0).place_all().filter(|(line, indent)| {
            let is_stand_in = stand_ins.next_if(|stand_in| stand_in.start == line.text.start).is_some();
            margins.extend(is_stand_in.then_some(*indent));
            !is_stand_in
        });
        let mut edits = self.edits_of_lines(apart.frame.text(), lines).ok()?;
        edits.iter_mut().for_each(|(span, _)| *span = apart.in_whole(span.start)..apart.in_whole(span.end));
        let runs = apart
            .each_run(|at, run| self.edits_of_lines(run.text(), Layout::of(run, *margins.get(at)?).place_all()).ok())?;
        for (own, run) in runs.into_iter().zip(&apart.runs) {
            edits.extend(own.into_iter().map(|(span, spaces)| (run.start + span.start..run.start + span.end, spaces)));
        }
        edits.sort_by_key(|(span, _)| span.start);
        Some(edits)
    }

    fn edits_of_lines(self, text: &[u8], lines: impl Iterator<Item = (Line, usize)>) -> Result<Vec<Edit>, FormatError> {
        let mut edits = Vec::new();
        for (line, indent) in lines {
            if indent > MAX_INDENT.max(line.indent) {
                return Err(FormatError::TooDeep(line.text.start));
            }
            let is_pattern = self.needs.strict_whitespace && may_hold_directive(&text[line.text.clone()]);
            if !(self.needs.columns || (is_pattern && matches!(line.role, Role::Comment(_)))) {
                edits.extend(indenting(&line, indent));
            }
            if line.text.end < line.span.end && !line.keeps_end && !is_pattern {
                edits.push((line.text.end..line.span.end, ""));
            }
        }
        Ok(edits)
    }
}

/// The edit that indents the line of a byte while it is being typed, or `None` if it is in its place.
///
/// The line may be blank and the piece may have errors. The lines above are taken as they stand.
///
/// ```
/// use mlir_syntax::{Piece, format};
///
/// let piece = Piece::new("acme.kernel @f() {\n  acme.if %c {\n");
/// assert_eq!(format::indent(&piece, piece.text().len()).unwrap().1, "    ");
/// ```
pub fn indent(piece: &Piece, offset: usize) -> Option<(Span, &'static str)> {
    let (line, indent) = Layout::of(piece.document(), 0).place_one(offset)?;
    indenting(&line, indent).filter(|_| piece.is_mlir())
}

/// The edit that indents a line, unless it would change nothing.
fn indenting(line: &Line, spaces: usize) -> Option<Edit> {
    let span = line.span.start..line.text.start;
    // The two widths differ if there is a tab.
    let differs = line.indent != spaces || span.len() != spaces;
    (differs && !matches!(line.role, Role::Fixed)).then_some((span, SPACES.get(..spaces)?))
}

/// `MLIR_CORPUS` names a folder of further files.
#[test]
fn a_text_gets_the_same_edits_in_runs_as_whole() {
    let own = concat!(env!("CARGO_MANIFEST_DIR"), "/../../test/indent");
    let mut folders: Vec<std::path::PathBuf> =
        std::env::var("MLIR_CORPUS").into_iter().chain([own.into()]).map(Into::into).collect();
    let mut compared = 0;
    while let Some(path) = folders.pop() {
        folders.extend(path.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()));
        let Ok(text) = std::fs::read_to_string(&path) else { continue };
        let flat: String = text.lines().flat_map(|line| [line.trim_start(), "\n"]).collect();
        for (text, size) in [(&text, 1), (&text, 300), (&flat, 80)] {
            let in_runs =
                Apart::with_runs_of(size, text.as_bytes()).and_then(|it| Formatter::default().edits_in_runs(&it));
            if let Some(edits) = in_runs {
                assert!(Ok(edits) == Formatter::default().edits(&Piece::new(&**text)), "{}, {size}", path.display());
                compared += 1;
            }
        }
    }
    assert!(compared > 10, "{compared}");
}
