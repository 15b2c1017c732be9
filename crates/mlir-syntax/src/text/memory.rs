//! How much memory a text will take once it is parsed.

use super::lines::line_end;
use super::tokens::string_len;

/// The text, its tree and its index, for each byte of ordinary code.
pub(crate) const BYTES_PER_BYTE_OF_CODE: u64 = 28;

/// The grammar makes one token of a list of numbers that is longer than this.
const LARGE_LITERAL: usize = 1024;

/// Strings, comments and the payloads of constants have no nodes within, and count at their own size.
pub(crate) fn estimate(text: &[u8]) -> u64 {
    let (mut at, mut plain) = (0, 0);
    while let Some(start) = memchr::memchr3(b'"', b'/', b'<', &text[at..]).map(|len| at + len) {
        let (before, rest) = text.split_at(start);
        let len = match rest {
            [b'"', ..] => string_len(rest),
            [b'/', b'/', ..] => line_end(rest, 0),
            [b'<', list @ ..] if ["dense", "sparse", "array"].iter().any(|word| before.ends_with(word.as_bytes())) => {
                let len = memchr::memchr3(b'>', b'<', b'"', list).unwrap_or(list.len());
                if len > LARGE_LITERAL { len } else { 1 }
            }
            _ => 1,
        };
        // The first bytes stand for the token's own node.
        plain += len.saturating_sub(4);
        at = start + len;
    }
    (text.len() - plain) as u64 * BYTES_PER_BYTE_OF_CODE + plain as u64
}
