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

mod comments;
mod needs;
mod roles;
mod rules;
mod typing;

use std::{error, fmt};

use crate::text::lines::{contains, lines, mark_len, starts_operation};
use crate::text::split;
use crate::tree::apart::Apart;
use crate::{Diagnostic, Piece, Span};
use comments::Row;
use needs::{Fragile, Needs, may_hold_directive};
use roles::{Line, Role};
use rules::{Layout, closes_bracket};
pub use typing::{TYPING_KEYS, indent, on_typing};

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
    /// be a directive. If the test may check a column, as `[[@LINE+1]]:5` does, it is every indent. If it
    /// compares its own text, as `diff - %s` does, it is the whole file.
    pub fn for_file<'t>(texts: impl IntoIterator<Item = &'t [u8]>) -> Self {
        Self { needs: Needs::of(texts) }
    }

    /// The blanks to replace in a piece's text, in order, each with the spaces that replace them. None
    /// spans a line break, so those that touch some lines can be applied alone.
    pub fn edits(self, piece: &Piece) -> Result<Vec<(Span, &'static str)>, FormatError> {
        let document = piece.document();
        if !piece.is_mlir() || self.needs.fragile == Fragile::Text {
            return Ok(Vec::new());
        }
        if let Some(edits) = Apart::of(document).and_then(|apart| self.edits_in_runs(&apart)) {
            return Ok(edits);
        }
        match document.syntax_error() {
            Some(first) => Err(FormatError::Syntax(first)),
            None => Ok(self.draft(document.text(), Layout::of(document, 0).place_all())?.finish()),
        }
    }

    /// Each run is formatted alone, at the indent that its line gets in the frame.
    fn edits_in_runs(self, apart: &Apart) -> Option<Vec<Edit>> {
        let (mut stand_ins, mut margins) = (apart.stand_ins.iter().peekable(), Vec::new());
        let lines = Layout::of(&apart.frame, 0).place_all().filter(|(line, indent)| {
            let is_stand_in = stand_ins.next_if(|stand_in| stand_in.start == line.text.start).is_some();
            margins.extend(indent.filter(|_| is_stand_in));
            !is_stand_in
        });
        let mut whole = Draft::default();
        whole.append(self.draft(apart.frame.text(), lines).ok()?, |offset| apart.in_whole(offset));
        let runs = apart.each_run(|at, run| {
            let mut draft = self.draft(run.text(), Layout::of(run, *margins.get(at)?).place_all()).ok()?;
            draft.rows.dedup_by(|row, above| row.repeats(above));
            draft.rows.shrink_to_fit();
            Some(draft)
        })?;
        for (draft, run) in runs.into_iter().zip(&apart.runs) {
            whole.append(draft, |offset| run.start + offset);
        }
        whole.rows.sort_by_key(|row| row.blanks.start);
        Some(whole.finish())
    }

    fn draft(self, text: &[u8], lines: impl Iterator<Item = (Line, Option<usize>)>) -> Result<Draft, FormatError> {
        let mut draft = Draft::default();
        for (line, placed) in lines {
            if placed > Some(MAX_INDENT.max(line.indent)) {
                return Err(FormatError::TooDeep(line.text.start));
            }
            let own = &text[line.text.clone()];
            let is_pattern = self.needs.strict_whitespace && may_hold_directive(own);
            let is_comment = matches!(line.role, Role::Comment);
            let stays = self.needs.fragile == Fragile::Columns
                || matches!(line.role, Role::Fixed)
                || (is_comment && (is_pattern || split::depends_on_indent(own)));
            if !stays {
                let blanks = line.span.start..line.text.start;
                let row = Row { blanks, written: line.indent, placed, closes: closes_bracket(own) };
                draft.edits.extend(placed.and_then(|placed| indenting(&row.blanks, row.written, placed)));
                if placed.is_none() || !(is_comment || own.is_empty()) {
                    draft.rows.push(row);
                }
            }
            if line.text.end < line.span.end && !line.keeps_end && !is_pattern {
                draft.edits.push((line.text.end..line.span.end, ""));
            }
        }
        Ok(draft)
    }
}

/// Whether a piece is a dump of a log, or starts with a line that only MLIR has. Most any text parses as MLIR, so
/// a file whose name does not tell is rewritten only then.
#[doc(hidden)]
pub fn is_plainly_mlir(piece: &Piece) -> bool {
    let text = &piece.text()[mark_len(piece.text())..];
    let first = lines(text).map(|line| text[line].trim_ascii()).find(|it| !it.is_empty() && !it.starts_with(b"//"));
    let has_sign = |line: &[u8]| matches!(line, [b'%' | b'"', ..] | [.., b'{']) || contains(line, " @");
    let is_alias = |line: &[u8]| {
        typing::defines_alias(line) && (line.starts_with(b"!") || line.ends_with(b">") || contains(line, "= loc("))
    };
    piece.header().is_some() || first.is_some_and(|line| (starts_operation(line) && has_sign(line)) || is_alias(line))
}

/// A text whose code is placed, and whose comments are still to be.
#[derive(Default)]
struct Draft {
    edits: Vec<Edit>,
    rows: Vec<Row>,
}

impl Draft {
    /// Takes in the draft of a part. `moved` gives the place in the whole of an offset in that part.
    fn append(&mut self, part: Self, moved: impl Fn(usize) -> usize) {
        let moved = |span: &Span| moved(span.start)..moved(span.end);
        self.edits.extend(part.edits.into_iter().map(|(span, spaces)| (moved(&span), spaces)));
        self.rows.extend(part.rows.into_iter().map(|row| Row { blanks: moved(&row.blanks), ..row }));
    }

    fn finish(mut self) -> Vec<Edit> {
        comments::place(&self.rows, |row, placed| self.edits.extend(indenting(&row.blanks, row.written, placed)));
        self.edits.sort_by_key(|(span, _)| span.start);
        self.edits
    }
}

/// The edit that makes the blanks before a line, which are `written` columns wide, `placed` spaces. `None` if it
/// would change nothing.
fn indenting(blanks: &Span, written: usize, placed: usize) -> Option<Edit> {
    // The length is less than the width if there is a tab.
    (written != placed || blanks.len() != placed).then_some((blanks.clone(), SPACES.get(..placed)?))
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
