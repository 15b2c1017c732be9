//! Indents a line while it is being typed.
//!
//! Unfinished text has no good tree, so this reads only the brackets and the first word of the lines above, and
//! takes their indents as they stand. The Neovim plugin's indent/ does the same, and the examples in
//! test/typing hold both to the same results.

mod nesting;
mod shape;

use super::roles::TAB;
use super::{Edit, indenting};
use crate::text::lines::{line_end, line_start, mark_len, next_line, with_blanks};
use crate::text::split;
use crate::{Piece, Span};
use nesting::Nesting;
pub(super) use shape::defines_alias;
use shape::{code_of, is_plain_start};

/// The keys that may tell where their line belongs.
#[doc(hidden)]
pub const TYPING_KEYS: [&str; 8] = ["\n", "}", ")", "]", "^", "(", "=", ":"];

/// How far up to look for the operation that owns a line's region.
const MOST_LINES: usize = 200;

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
    let line = Typed::at(piece, offset)?;
    line.moved_to(line.place(&line.nesting()))
}

/// The edits, in order, after one of [`TYPING_KEYS`] has left the cursor at `offset`.
///
/// Enter settles the line that it finishes, and indents the new one. It also places the closing bracket that an
/// editor has put below the new line.
#[doc(hidden)]
pub fn on_typing(piece: &Piece, offset: usize, key: char) -> Vec<(Span, &'static str)> {
    let Some(line) = Typed::at(piece, offset) else { return Vec::new() };
    let Some(mut finished) = line.above().filter(|_| key == '\n') else {
        let (nesting, is_first) = (line.nesting(), offset <= line.blanks.end + 1);
        return Vec::from_iter(line.moved_to(if is_first { line.place(&nesting) } else { line.settle(&nesting) }));
    };
    let mut nesting = finished.nesting();
    let settled = finished.settle(&nesting);
    let mut edits = Vec::from_iter(finished.moved_to(settled));
    finished.indent = settled;
    nesting.read(&code_of(finished.own), settled);
    // After a comma, more is to be typed before the brackets that the editor has closed.
    let goes_on = matches!(finished.own, [.., b',' | b':' | b'=']) && line.own.iter().all(|it| b")]}".contains(it));
    edits.extend(line.moved_to(if goes_on { line.guess(&nesting) } else { line.place(&nesting) }));
    let is_pair = |below: &Typed| {
        line.own.is_empty() && matches!((finished.own, below.own), ([.., b'{' | b'(' | b'['], [b'}' | b')' | b']', ..]))
    };
    edits.extend(line.below().filter(is_pair).and_then(|below| below.moved_to(below.place(&nesting))));
    edits
}

/// One line of a text.
#[derive(Clone)]
struct Typed<'t> {
    text: &'t [u8],
    blanks: Span,
    /// The width of the blanks.
    indent: usize,
    /// What follows them, without trailing space.
    own: &'t [u8],
}

impl<'t> Typed<'t> {
    fn at(piece: &'t Piece, offset: usize) -> Option<Self> {
        (piece.is_mlir() && offset <= piece.text().len()).then(|| Self::new(piece.text(), offset))
    }

    fn new(text: &'t [u8], offset: usize) -> Self {
        let is_in_break = text[..offset].ends_with(b"\r") && text[offset..].starts_with(b"\n");
        let start = line_start(text, offset - usize::from(is_in_break)).max(mark_len(text));
        let blanks = start..with_blanks(text, start..start).end;
        let indent = text[blanks.clone()].iter().map(|&byte| if byte == b'\t' { TAB } else { 1 }).sum();
        Self { text, own: text[blanks.end..line_end(text, start)].trim_ascii_end(), blanks, indent }
    }

    fn above(&self) -> Option<Self> {
        (self.blanks.start > mark_len(self.text)).then(|| Self::new(self.text, self.blanks.start - 1))
    }

    fn below(&self) -> Option<Self> {
        let next = next_line(self.text, self.blanks.end);
        (next < self.text.len()).then(|| Self::new(self.text, next))
    }

    fn is_comment(&self) -> bool {
        self.own.starts_with(b"//")
    }

    fn is_code(&self) -> bool {
        !self.own.is_empty() && !self.is_comment()
    }

    fn moved_to(&self, indent: usize) -> Option<Edit> {
        indenting(&self.blanks, self.indent, indent)
    }

    /// What is open where it starts. Reading starts at an operation that is less deep than all code after it, or
    /// else at the furthest within reach.
    fn nesting(&self) -> Nesting {
        let (mut lines, mut count, mut least) = (Vec::new(), 0, None);
        for line in std::iter::successors(self.above(), Self::above).filter(Self::is_code).take(MOST_LINES) {
            let (code, indent) = (code_of(line.own), line.indent);
            let is_start = is_plain_start(&code) && least.is_none_or(|least| indent <= least);
            let is_owner = is_start && (indent == 0 || least.is_some_and(|least| indent < least));
            if is_start || code.starts_with(b"}") {
                least = Some(indent.min(least.unwrap_or(indent)));
            }
            lines.push((code, indent));
            if is_start {
                count = lines.len();
            }
            if is_owner {
                break;
            }
        }
        if count > 0 && lines.len() == MOST_LINES {
            lines.truncate(count);
        }
        let mut nesting = Nesting::new(lines.last().map_or(0, |(_, indent)| *indent));
        lines.iter().rev().for_each(|(code, indent)| nesting.read(code, *indent));
        nesting
    }

    /// The indent that it would get if it were empty.
    fn guess(&self, nesting: &Nesting) -> usize {
        let below = std::iter::successors(self.below(), Self::below).take(MOST_LINES).find(Self::is_code);
        below.filter(|it| nesting.is_aligned(&code_of(it.own), it.indent)).map_or(nesting.guess(), |it| it.indent)
    }

    fn comment_above(&self) -> Option<usize> {
        self.above().filter(Self::is_comment).map(|comment| comment.indent)
    }

    fn place(&self, nesting: &Nesting) -> usize {
        match self.own {
            own if split::depends_on_indent(own) => self.indent,
            [b'/', b'/', ..] => self.comment_above().unwrap_or_else(|| self.guess(nesting)),
            [] => self.guess(nesting),
            own => nesting.place(&code_of(own), self.indent),
        }
    }

    /// As [`Self::place`], for code that still has the indent which its line was opened with. Any other indent
    /// is the author's choice.
    fn settle(&self, nesting: &Nesting) -> usize {
        let is_fresh = self.indent == self.guess(nesting) || Some(self.indent) == self.comment_above();
        if self.is_code() && is_fresh { self.place(nesting) } else { self.indent }
    }
}
