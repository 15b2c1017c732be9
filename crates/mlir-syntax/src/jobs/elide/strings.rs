//! Long strings: hex, escaped bytes and base64 are data, and go. Words and code stay, since a dialect may parse them.

use std::cell::LazyCell;

use foldhash::HashSet;
use memchr::memmem;

use super::{ELIDED, Elision, Kept, LONGEST_ORDINARY};
use crate::text::tokens::{is_word_byte, string_len, unquote};
use crate::{Document, Span};

/// As a blob, this is an alignment of 1 and no data.
const HEX: &[u8] = b"01000000";

/// Wrapped hex has at least this many digits on a line.
const SHORTEST_CHUNK: usize = 16;

pub(super) fn elide(limit: usize, document: &Document, elision: &mut Elision) {
    let text = document.text();
    let sizes = LazyCell::new(|| Sizes::of(text));
    let gaps = elision.gaps(text.len());
    let kept_constants = elision.kept.clone();
    let is_free = |span: &Span| {
        let gap = &gaps[gaps.partition_point(|gap| gap.start <= span.start) - 1];
        span.start < gap.end && super::around(&kept_constants, span).is_none()
    };
    for span in strings(text).filter(|span| span.len() > limit && is_free(span)) {
        let string = &text[span.clone()];
        let is_long = string.len() > LONGEST_ORDINARY;
        let is_data = is_binary(string) || (is_long && is_encoded(string));
        let kept = match () {
            () if string.starts_with(b"\"0x") || !(is_data || is_long) => continue,
            () if is_symbol(document, &span) => Kept::Symbol,
            () if sizes.has_length_of(string) => Kept::SizedString,
            () if !is_data => Kept::Text,
            () => {
                elision.edits.push((span, format!("\"{ELIDED}\"").into()));
                continue;
            }
        };
        elision.kept.push((span, kept));
    }
    // Hex needs no pairing of quotes, so it is also found in prose, in a string and where it is cut off.
    for gap in &gaps {
        for start in memmem::find_iter(&text[gap.clone()], "0x").map(|at| gap.start + at) {
            let digits =
                start + 2..start + 2 + text[start + 2..gap.end].iter().take_while(|it| it.is_ascii_hexdigit()).count();
            let is_quoted = text[..start].ends_with(b"\"") || text[..start].ends_with(br"\22");
            // `dense<"0x...">` that is still here is a splat, with one element.
            let is_splat = text[..start].ends_with(b"dense<\"") && text[digits.end..].starts_with(b"\">");
            let is_large = digits.len() > HEX.len() && digits.len() + "\"0x\"".len() > limit;
            if is_quoted && is_large && !is_splat && is_free(&digits) {
                elision.edits.push((digits, HEX.into()));
            }
        }
    }
}

/// Zeroes hex or base64 that is cut into short pieces, as a wrapped line or a list of strings has it.
pub(super) fn zero_chunks(limit: usize, text: &[u8], elision: &mut Elision) {
    let is_near = |one: &Span, next: &Span| {
        let between = text[one.end..next.start].iter().filter(|byte| !byte.is_ascii_whitespace());
        between.take(SHORTEST_CHUNK).count() < SHORTEST_CHUNK
    };
    for gap in elision.gaps(text.len()) {
        let words = Vec::from_iter(chunks(text, gap).filter(|word| super::around(&elision.kept, word).is_none()));
        for run in words.chunk_by(is_near) {
            // A list of long names is no data: their lengths differ.
            let alike = run.iter().filter(|word| word.len() == run[run.len() / 2].len()).count();
            let bytes: usize = run.iter().map(Span::len).sum();
            if bytes > limit.max(LONGEST_ORDINARY) && alike > 2 && alike + 2 >= run.len() - run.len() / 4 {
                elision.edits.extend(run.iter().map(|word| (word.clone(), vec![b'0'; word.len()])));
            }
        }
    }
}

/// The long words that may be hex or base64, less any `0x`, and that are no part of a name.
fn chunks(text: &[u8], span: Span) -> impl Iterator<Item = Span> {
    let is_digit = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/".contains(byte);
    let mut at = span.start;
    text[span].split(move |byte| !is_digit(byte)).filter_map(move |word| {
        let (start, end) = (at, at + word.len());
        at = end + 1;
        let digits = word.strip_prefix(b"0x").unwrap_or(word);
        let is_long = digits.len() >= 2 * SHORTEST_CHUNK
            || (digits.len() >= SHORTEST_CHUNK && digits.iter().all(u8::is_ascii_hexdigit));
        let is_free = |byte: Option<&u8>| byte.is_none_or(|byte| byte.is_ascii_whitespace() || b"\"=".contains(byte));
        let is_symbol = text[..start].ends_with(b"@\"");
        (is_long && is_free(text[..start].last()) && is_free(text.get(end)) && !is_symbol)
            .then(|| end - digits.len()..end)
    })
}

/// Each string with its quotes, in code, comments and prose alike. One that is not closed ends with its line.
pub(super) fn strings(text: &[u8]) -> impl Iterator<Item = Span> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let start = at + memchr::memchr(b'"', &text[at..])?;
        at = start + string_len(&text[start..]);
        Some(start..at)
    })
}

/// Whether a string names a symbol, which its uses must spell the same.
pub(super) fn is_symbol(document: &Document, string: &Span) -> bool {
    document.name_at(string.start).is_some_and(|name| name.span().end == string.end)
}

/// Whether many of its bytes are no text.
fn is_binary(string: &[u8]) -> bool {
    let bytes = unquote(string);
    let is_control = |byte: &&u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
    // Text may end in a zero byte.
    bytes.iter().filter(is_control).count() > 1 + bytes.len() / 32 || str::from_utf8(&bytes).is_err()
}

/// Whether it is one long word, as base64 is, or holds a long one, as JSON with a serialized kernel does.
fn is_encoded(string: &[u8]) -> bool {
    let is_digit = |byte: &u8| byte.is_ascii_alphanumeric() || b"+/=-_".contains(byte);
    string.split(|byte| !is_digit(byte)).any(|word| word.len() > LONGEST_ORDINARY && !word.starts_with(b"0x"))
}

/// The numbers that a text has before an `x`, as in `!llvm.array<12 x i8>`.
pub(super) struct Sizes(HashSet<usize>);

impl Sizes {
    pub(super) fn of(text: &[u8]) -> Self {
        let size = |x: usize| {
            let before = text[..x].strip_suffix(b" ").unwrap_or(&text[..x]);
            let (rest, digits) =
                before.split_at(before.len() - before.iter().rev().take_while(|it| it.is_ascii_digit()).count());
            rest.last().filter(|byte| !is_word_byte(byte))?;
            str::from_utf8(digits).ok()?.parse().ok()
        };
        Self(memchr::memchr_iter(b'x', text).filter_map(size).collect())
    }

    pub(super) fn has_length_of(&self, string: &[u8]) -> bool {
        self.0.contains(&unquote(string).len())
    }
}
