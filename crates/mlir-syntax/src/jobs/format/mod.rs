//! Indents lines and removes trailing space. Nothing else changes, and no line break moves.
//!
//! ```
//! use mlir_syntax::Piece;
//! use mlir_syntax::format::{self, Formatter};
//!
//! let piece = Piece::new("acme.kernel @f() {  \nacme.add(%a,\n         %b)\n   }\n");
//! let edits = Formatter::default().edits(&piece)?;
//! assert_eq!(format::apply(piece.text(), &edits), b"acme.kernel @f() {\n  acme.add(%a,\n           %b)\n}\n");
//! # Ok::<(), format::FormatError>(())
//! ```

mod rules;
mod survey;

use std::{error, fmt};

use memchr::memmem;

use crate::{Diagnostic, DiagnosticKind, Piece, Span};
use rules::Layout;
use survey::{Line, Role};

/// No line is moved beyond this column. Without a limit, the result could be quadratic in the text.
pub const MAX_INDENT: usize = 1000;

/// Puts spaces in place of the blanks at the start or the end of a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    span: Span,
    spaces: usize,
}

impl Edit {
    /// The blanks to replace, in the piece's text. There may be none.
    pub fn span(&self) -> Span {
        self.span.clone()
    }

    /// What replaces them.
    pub fn replacement(&self) -> String {
        " ".repeat(self.spaces)
    }

    /// The edit that indents a line, unless it would change nothing.
    fn indenting(line: &Line, spaces: usize) -> Option<Self> {
        let span = line.span.start..line.text.start;
        // The two widths differ if there is a tab.
        let differs = line.indent != spaces || span.len() != spaces;
        (differs && !matches!(line.role, Role::Fixed)).then_some(Self { span, spaces })
    }
}

/// Why a piece is left as it is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FormatError {
    /// The first of its syntax errors.
    Syntax(Diagnostic),
    /// The line that starts at this byte would be indented beyond [`MAX_INDENT`].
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
    is_strict: bool,
}

impl Formatter {
    /// The formatter for a file, given as one text or as the texts of all its pieces.
    ///
    /// If a RUN line has `--strict-whitespace`, it leaves alone each comment that may be a directive.
    pub fn for_file<'t>(texts: impl IntoIterator<Item = &'t [u8]>) -> Self {
        let flag = memmem::Finder::new("-strict-whitespace");
        let is_in_command = |before: &[u8]| {
            let line = &before[memchr::memrchr2(b'\n', b'\r', before).map_or(0, |at| at + 1)..];
            ["RUN:", "DEFINE:"].iter().any(|keyword| memmem::find(line, keyword.as_bytes()).is_some())
        };
        let has_flag = |text: &[u8]| {
            let mut from = 0;
            flag.find_iter(text).any(|at| is_in_command(&text[std::mem::replace(&mut from, at)..at]))
        };
        Self { is_strict: texts.into_iter().any(has_flag) }
    }

    /// The edits that format a piece, in order. None spans a line break, so those that touch some
    /// lines can be applied alone.
    pub fn edits(self, piece: &Piece) -> Result<Vec<Edit>, FormatError> {
        let (document, text) = (piece.document(), piece.text());
        if document.root().has_error()
            && let Some(first) = document.diagnostics().into_iter().find(|it| it.kind() == DiagnosticKind::Syntax)
        {
            return Err(FormatError::Syntax(first));
        }
        let mut edits = Vec::new();
        for (line, indent) in Layout::of(document).place_all() {
            if indent > MAX_INDENT.max(line.indent) {
                return Err(FormatError::TooDeep(line.text.start));
            }
            let is_pattern = self.is_strict && may_hold_directive(&text[line.text.clone()]);
            if !(is_pattern && matches!(line.role, Role::Comment(_))) {
                edits.extend(Edit::indenting(&line, indent));
            }
            if line.text.end < line.span.end && !line.keeps_end && !is_pattern {
                edits.push(Edit { span: line.text.end..line.span.end, spaces: 0 });
            }
        }
        Ok(edits)
    }
}

/// FileCheck takes any word as a prefix, so only the colon is certain.
fn may_hold_directive(line: &[u8]) -> bool {
    memmem::find(line, b"//").is_some_and(|comment| line[comment..].contains(&b':'))
}

/// The edit that indents the line of a byte while it is being typed, or `None` if it is in its place.
///
/// The line may be blank and the piece may have errors. The lines above are taken as they stand.
///
/// ```
/// use mlir_syntax::{Piece, format};
///
/// let piece = Piece::new("acme.kernel @f() {\n  acme.if %c {\n");
/// assert_eq!(format::indent(&piece, piece.text().len()).unwrap().replacement(), "    ");
/// ```
pub fn indent(piece: &Piece, offset: usize) -> Option<Edit> {
    let (line, indent) = Layout::of(piece.document()).place_one(offset)?;
    Edit::indenting(&line, indent)
}

/// The text after the edits that were made for it.
///
/// # Panics
///
/// If the edits are out of order, or lie outside the text.
pub fn apply(text: &[u8], edits: &[Edit]) -> Vec<u8> {
    let (mut result, mut from) = (Vec::with_capacity(text.len()), 0);
    for edit in edits {
        result.extend_from_slice(&text[from..edit.span.start]);
        result.resize(result.len() + edit.spaces, b' ');
        from = edit.span.end;
    }
    result.extend_from_slice(&text[from..]);
    result
}
