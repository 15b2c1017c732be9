//! Finds the parts of a line. LF, CRLF and a lone CR each end one.

use super::tokens::string_len;
use crate::Span;

/// What parts the cases of a test.
pub(crate) const MARKER: &[u8] = b"// -----";

/// The length of the byte-order mark that starts a text, or 0.
pub(crate) fn mark_len(text: &[u8]) -> usize {
    if text.starts_with("\u{FEFF}".as_bytes()) { 3 } else { 0 }
}

pub(crate) fn contains(text: &[u8], word: &str) -> bool {
    memchr::memmem::find(text, word.as_bytes()).is_some()
}

/// Each line, without its break. A CRLF leaves an empty span between its two bytes.
pub(crate) fn lines(text: &[u8]) -> impl Iterator<Item = Span> {
    let ends = memchr::memchr2_iter(b'\n', b'\r', text).chain([text.len()]);
    ends.scan(0, |start, end| Some(std::mem::replace(start, end + 1)..end))
}

/// Where the line of a byte starts.
pub(crate) fn line_start(text: &[u8], at: usize) -> usize {
    memchr::memrchr2(b'\n', b'\r', &text[..at]).map_or(0, |end| end + 1)
}

/// Where the line of a byte ends, before its break.
pub(crate) fn line_end(text: &[u8], at: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &text[at..]).map_or(text.len(), |len| at + len)
}

/// Where the line after that of a byte starts, or the end of the text.
pub(crate) fn next_line(text: &[u8], at: usize) -> usize {
    let end = line_end(text, at);
    text.len().min(end + if text[end..].starts_with(b"\r\n") { 2 } else { 1 })
}

/// A span with the spaces and tabs on both sides of it.
pub(crate) fn with_blanks(text: &[u8], span: Span) -> Span {
    let is_blank = |byte: &&u8| matches!(byte, b' ' | b'\t');
    let start = span.start - text[..span.start].iter().rev().take_while(is_blank).count();
    start..span.end + text[span.end..].iter().take_while(is_blank).count()
}

/// A span without the blanks at its ends.
pub(crate) fn trimmed(text: &[u8], span: Span) -> Span {
    let rest = text[span.clone()].trim_ascii_start();
    let start = span.end - rest.len();
    start..start + rest.trim_ascii_end().len()
}

/// Whether only blanks stand before a byte on its line.
pub(crate) fn starts_line(text: &[u8], at: usize) -> bool {
    let before = &text[..with_blanks(&text[..at], at..at).start];
    matches!(before[mark_len(before)..], [] | [.., b'\n' | b'\r'])
}

/// Where the `//` of a line's comment is. One within a string starts none.
pub(crate) fn comment_start(line: &[u8]) -> Option<usize> {
    let mut at = 0;
    loop {
        at += memchr::memchr2(b'/', b'"', &line[at..])?;
        match line[at..] {
            [b'/', b'/', ..] => return Some(at),
            [b'"', ..] => at += string_len(&line[at..]),
            _ => at += 1,
        }
    }
}

/// What to delete so that some code is gone. If no other code shares its lines, that is the whole
/// lines, with any comment at their end. Otherwise it is the code and the blanks after it.
pub(crate) fn with_own_lines(text: &[u8], span: Span) -> Span {
    let wide = with_blanks(text, span.clone());
    let rest = &text[wide.end..];
    // A split marker is no remark on the code before it.
    let ends_line = matches!(rest, [] | [b'\n' | b'\r', ..] | [b'/', b'/', ..]) && !rest.starts_with(MARKER);
    if starts_line(text, span.start) && ends_line {
        wide.start..next_line(text, wide.end)
    } else {
        span.start..wide.end
    }
}
