//! The text of single tokens, and the gaps between them.

use std::borrow::Cow;

/// Whether a byte can be part of a bare word, such as `arith.addi`.
#[inline]
pub(crate) fn is_word_byte(byte: &u8) -> bool {
    matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'0'..=b'9' | b'_' | b'$' | b'.')
}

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

/// The bytes that a string literal stands for. Text without quotes stands for itself.
pub(crate) fn unquote(text: &[u8]) -> Cow<'_, [u8]> {
    let Some(inner) = text.strip_prefix(b"\"") else { return text.into() };
    let mut rest = inner.strip_suffix(b"\"").unwrap_or(inner);
    if memchr::memchr(b'\\', rest).is_none() {
        return rest.into();
    }
    let digit = |byte: u8| char::from(byte).to_digit(16).unwrap_or(0) as u8;
    let mut bytes = Vec::with_capacity(rest.len());
    loop {
        let (byte, len) = match *rest {
            [] => return bytes.into(),
            [b'\\', high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => {
                (digit(high) << 4 | digit(low), 3)
            }
            [b'\\', b'n', ..] => (b'\n', 2),
            [b'\\', b't', ..] => (b'\t', 2),
            [b'\\', byte @ (b'"' | b'\\'), ..] => (byte, 2),
            [byte, ..] => (byte, 1),
        };
        bytes.push(byte);
        rest = &rest[len..];
    }
}

pub(crate) fn lossy(bytes: Cow<'_, [u8]>) -> Cow<'_, str> {
    match bytes {
        // The check alone is several times faster.
        Cow::Borrowed(bytes) => str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes), Cow::from),
        Cow::Owned(bytes) => String::from_utf8_lossy(&bytes).into_owned().into(),
    }
}

/// The digits of a string such as `"0x0102"`.
pub(crate) fn hex_digits(string: &[u8]) -> Option<&[u8]> {
    string.strip_prefix(b"\"0x")?.strip_suffix(b"\"")
}

/// The length of the blanks and comments that start the text.
pub(crate) fn gap_len(text: &[u8]) -> usize {
    let mut at = 0;
    loop {
        match text[at..] {
            [b' ' | b'\t' | b'\n' | b'\r' | 0, ..] => at += 1,
            [b'/', b'/', ..] => at += memchr::memchr2(b'\n', b'\r', &text[at..]).unwrap_or(text.len() - at),
            _ => return at,
        }
    }
}
