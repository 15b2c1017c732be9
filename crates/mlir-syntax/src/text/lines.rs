//! Finds the parts of a line. LF, CRLF and a lone CR each end one.

use super::tokens::{is_word_byte, string_len};
use crate::Span;
use crate::words::{BUILTIN_MODULES, is_among};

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

/// Whether a line starts an operation, whatever stands above it: `dialect.name`, `"dialect.name"(` or
/// `module`, with or without results. A name without a dialect, such as `return`, needs a tree to tell.
///
/// test/line-starts.txt holds this, the scanner and the Neovim plugin to the same examples.
pub(crate) fn starts_operation(line: &[u8]) -> bool {
    let mut rest = line.trim_ascii_start();
    if rest.starts_with(b"%") {
        let results = rest.iter().take_while(|byte| is_word_byte(byte) || b"%-:, ".contains(byte)).count();
        rest = rest[results..].strip_prefix(b"=").unwrap_or_default().trim_ascii_start();
    }
    if rest.starts_with(b"\"") {
        let (name, after) = rest.split_at(string_len(rest).min(rest.len()));
        return name.contains(&b'.') && after.starts_with(b"(");
    }
    let (name, after) = rest.split_at(rest.iter().take_while(|byte| is_word_byte(byte)).count());
    let is_dotted =
        matches!(name, [b'a'..=b'z' | b'A'..=b'Z' | b'_', .., last] if *last != b'.') && name.contains(&b'.');
    // `acme.key = 1` is an entry of a dictionary, and `model.py:3` a place in a file.
    let is_other = after.trim_ascii_start().starts_with(b"=") || matches!(after, [b':' | b',' | b'/' | b'-', ..]);
    (is_dotted || is_among(name, BUILTIN_MODULES)) && !is_other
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

#[test]
fn the_lines_that_start_an_operation_are_those_of_the_table_and_of_the_parser() {
    for row in include_str!("../../../../test/line-starts.txt").lines().filter(|row| !row.starts_with('#')) {
        let (answer, line) = row.split_once('|').unwrap();
        assert_eq!(starts_operation(line.as_bytes()), answer.trim() == "yes", "{line}");
        if answer.trim() == "yes" {
            let above = "acme.first %x : i32\n";
            let document = crate::Document::parse(format!("{above}{line}\n"));
            let start = above.len() + line.len() - line.trim_start().len();
            assert!(document.walk().any(|operation| operation.span().start == start), "{line}");
        }
    }
}
