//! How much memory a text will take once it is parsed.

use super::lines::line_end;
use super::tokens::{is_word_byte, string_len};

/// The text, its tree and its index, for each byte of ordinary code.
pub(crate) const BYTES_PER_BYTE_OF_CODE: u64 = 28;

/// Code of short tokens, short lines or deep brackets takes more. These are measured on such shapes.
const BYTES_PER_TOKEN: u64 = 90;
const BYTES_PER_LINE: u64 = 300;
const BYTES_PER_LEVEL: u64 = 900;

/// No text is estimated at more than this for each byte.
pub(crate) const MOST_BYTES_PER_BYTE: u64 = BYTES_PER_TOKEN + BYTES_PER_LEVEL;

/// The grammar makes one token of a list of numbers that is longer than this.
const LARGE_LITERAL: usize = 1024;

/// Strings, comments and the payloads of constants have no nodes within, and count at their own size.
pub(crate) fn estimate(text: &[u8]) -> u64 {
    let (mut at, mut plain) = (0, 0);
    let (mut tokens, mut lines, mut depth, mut deepest) = (0, 0, 0_u64, 0);
    while let rest @ [first, ..] = &text[at..] {
        // Most bytes are of words or blanks, which need none of the tests below.
        if is_word_byte(first) || *first == b' ' {
            tokens += u64::from(*first != b' ' && !text[..at].last().is_some_and(|sigil| b"%@#!^".contains(sigil)));
            at += if *first == b' ' { 1 } else { rest.iter().take_while(|byte| is_word_byte(byte)).count() };
            continue;
        }
        let len = match rest {
            [b'"', ..] => string_len(rest),
            [b'/', b'/', ..] => line_end(rest, 0),
            [b'<', list @ ..]
                if ["dense", "sparse", "array"].iter().any(|word| text[..at].ends_with(word.as_bytes())) =>
            {
                let len = memchr::memchr3(b'>', b'<', b'"', list).unwrap_or(list.len());
                if len > LARGE_LITERAL { len } else { 1 }
            }
            _ => 1,
        };
        match first {
            b'\n' => lines += u64::from(!text[..at].ends_with(b"\n")),
            b'(' | b'[' | b'{' | b'<' => depth += 1,
            b')' | b']' | b'}' | b'>' => depth = depth.saturating_sub(1),
            _ => {}
        }
        deepest = deepest.max(depth);
        tokens += u64::from(!first.is_ascii_whitespace());
        // The first bytes stand for the token's own node.
        plain += len.saturating_sub(4);
        at += len;
    }
    let ordinary = (text.len() - plain) as u64 * BYTES_PER_BYTE_OF_CODE;
    ordinary.max(tokens * BYTES_PER_TOKEN + lines * BYTES_PER_LINE + deepest * BYTES_PER_LEVEL) + plain as u64
}
