//! Lines and columns.

use super::lines::mark_len;

/// A place in a text, as people count: from line 1, column 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The line. LF, CRLF and a lone CR each end one.
    pub line: usize,
    /// The column.
    pub column: usize,
}

/// What a column counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ColumnUnit {
    /// Unicode characters, leaving out a byte-order mark.
    Character,
    /// Bytes of UTF-8.
    Utf8,
    /// Code units of UTF-16.
    Utf16,
}

/// Bytes between two running totals, so that a column costs the same on a line of any length.
const STRIDE: usize = 512;

#[derive(Clone, Debug)]
pub(crate) struct LineIndex {
    starts: Vec<u32>,
    /// Characters and UTF-16 units before each stride; empty for ASCII.
    totals: Vec<[u32; 2]>,
}

impl LineIndex {
    pub(crate) fn new(text: &[u8]) -> Self {
        let starts = [0].into_iter().chain(line_ends(text).map(|at| at as u32 + 1)).collect();
        let mut totals = Vec::new();
        if !text.is_ascii() {
            let mut total = [0, 0];
            totals.push(total);
            for chunk in text.chunks_exact(STRIDE) {
                total[0] += count(chunk, ColumnUnit::Character) as u32;
                total[1] = total[1].saturating_add(count(chunk, ColumnUnit::Utf16) as u32);
                totals.push(total);
            }
        }
        Self { starts, totals }
    }

    /// Follows an edit that is about to be made, if it is of ASCII within one line. Returns whether it did.
    pub(crate) fn shift(&mut self, text: &[u8], span: crate::Span, replacement: &[u8]) -> bool {
        let is_plain = |bytes: &[u8]| bytes.iter().all(|byte| byte.is_ascii() && !b"\r\n".contains(byte));
        let plain = self.totals.is_empty() && is_plain(&text[span.clone()]) && is_plain(replacement);
        if !plain || text[..span.start].ends_with(b"\r") {
            return false;
        }
        let later = self.starts.partition_point(|&start| start as usize <= span.start);
        let growth = replacement.len().wrapping_sub(span.len()) as u32;
        self.starts[later..].iter_mut().for_each(|start| *start = start.wrapping_add(growth));
        true
    }
}

/// How far a text moves a position.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    pub(crate) lines: usize,
    /// The characters of its last line.
    pub(crate) columns: usize,
}

impl Extent {
    pub(crate) fn of(text: &[u8]) -> Self {
        let (lines, last) = line_ends(text).fold((0, 0), |(lines, _), end| (lines + 1, end + 1));
        let line = &text[last..];
        Self { lines, columns: count(&line[mark_len(line)..], ColumnUnit::Character) }
    }

    pub(crate) fn after(self, start: Position) -> Position {
        Position {
            line: start.line + self.lines,
            column: self.columns + if self.lines == 0 { start.column } else { 1 },
        }
    }
}

/// The last byte of each line break.
fn line_ends(text: &[u8]) -> impl Iterator<Item = usize> {
    memchr::memchr2_iter(b'\n', b'\r', text).filter(|&at| !text[at..].starts_with(b"\r\n"))
}

fn width(byte: u8, unit: ColumnUnit) -> usize {
    match (byte, unit) {
        (_, ColumnUnit::Utf8) => 1,
        (0x80..0xC0, _) => 0,
        (0xF0.., ColumnUnit::Utf16) => 2,
        _ => 1,
    }
}

fn count(text: &[u8], unit: ColumnUnit) -> usize {
    text.iter().map(|&byte| width(byte, unit)).sum()
}

/// Converts between byte offsets and positions.
#[derive(Clone, Copy, Debug)]
pub struct Lines<'d> {
    pub(crate) text: &'d [u8],
    pub(crate) index: &'d LineIndex,
}

impl Lines<'_> {
    /// The position of a byte, or of the end of the text if `offset` is past it.
    pub fn position(self, offset: usize, unit: ColumnUnit) -> Position {
        let offset = offset.min(self.text.len());
        let line = self.index.starts.partition_point(|&start| start as usize <= offset);
        let start = self.first_column(line, unit).min(offset);
        Position { line, column: self.units_before(offset, unit) - self.units_before(start, unit) + 1 }
    }

    /// The byte at a position. A column past the end of its line means that end, and a line past
    /// the last gives `None`.
    pub fn offset(self, position: Position, unit: ColumnUnit) -> Option<usize> {
        let end = self.span(position.line)?.end;
        let mut offset = self.first_column(position.line, unit);
        let mut left = position.column.saturating_sub(1);
        while offset < end && width(self.text[offset], unit) <= left {
            left -= width(self.text[offset], unit);
            offset += 1;
        }
        Some(offset)
    }

    /// The bytes of a line, without its line break.
    pub fn span(self, line: usize) -> Option<crate::Span> {
        let start = *self.index.starts.get(line.checked_sub(1)?)? as usize;
        let end = match self.index.starts.get(line) {
            Some(&next) if self.text[start..next as usize].ends_with(b"\r\n") => next as usize - 2,
            Some(&next) => next as usize - 1,
            None => self.text.len(),
        };
        Some(start..end)
    }

    fn first_column(self, line: usize, unit: ColumnUnit) -> usize {
        let skips_mark = line == 1 && unit == ColumnUnit::Character;
        if skips_mark { mark_len(self.text) } else { self.index.starts[line - 1] as usize }
    }

    fn units_before(self, offset: usize, unit: ColumnUnit) -> usize {
        if unit == ColumnUnit::Utf8 || self.index.totals.is_empty() {
            return offset;
        }
        let total = self.index.totals[offset / STRIDE][usize::from(unit == ColumnUnit::Utf16)];
        total as usize + count(&self.text[offset - offset % STRIDE..offset], unit)
    }
}
