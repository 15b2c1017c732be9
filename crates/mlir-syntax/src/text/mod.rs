//! The first layer: bytes and lines, without a tree.

pub(crate) mod memory;
pub(crate) mod position;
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
