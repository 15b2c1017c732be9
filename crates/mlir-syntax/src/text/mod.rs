//! The first layer: bytes and lines, without a tree.

pub(crate) mod memory;
pub(crate) mod position;
pub(crate) mod runs;
pub mod source;
pub(crate) mod split;

/// The length of the string that starts `text`, with its quotes. One that is not closed ends with its line.
pub(crate) fn string_len(text: &[u8]) -> usize {
    let mut at = 1;
    while let Some(len) = text.get(at..).and_then(|rest| memchr::memchr3(b'"', b'\\', b'\n', rest)) {
        at += len;
        match text[at..] {
            [b'"', ..] => return at + 1,
            [b'\n', ..] => return at,
            [_, b'\n', ..] => return at + 1,
            _ => at += 2,
        }
    }
    text.len()
}

/// A span with its lines if no other code is on them, and else with the blanks after it.
pub(crate) fn with_own_lines(text: &[u8], span: crate::Span) -> crate::Span {
    let is_blank = |byte: &&u8| matches!(byte, b' ' | b'\t');
    let start = span.start - text[..span.start].iter().rev().take_while(is_blank).count();
    let end = span.end + text[span.end..].iter().take_while(is_blank).count();
    let starts_line = matches!(text[..start], [] | [.., b'\n' | b'\r'] | [0xEF, 0xBB, 0xBF]);
    let rest = &text[end..];
    // A split marker is no remark on the code before it.
    let ends_line = matches!(rest, [] | [b'\n' | b'\r', ..] | [b'/', b'/', ..]) && !rest.starts_with(b"// -----");
    if !starts_line || !ends_line {
        return span.start..end;
    }
    let len = memchr::memchr2(b'\n', b'\r', rest)
        .map_or(rest.len(), |at| at + 1 + usize::from(rest[at..].starts_with(b"\r\n")));
    start..end + len
}
