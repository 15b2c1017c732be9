//! What the first word of a line tells.

use crate::text::lines::{comment_start, starts_operation};
use crate::text::tokens::{is_word_byte, string_len};
use crate::words;

/// A line without its comment, and with each string emptied.
pub(super) fn code_of(line: &[u8]) -> Vec<u8> {
    let (mut code, mut rest) = (Vec::new(), line[..comment_start(line).unwrap_or(line.len())].trim_ascii_end());
    while let Some(quote) = memchr::memchr(b'"', rest) {
        code.extend_from_slice(&rest[..quote]);
        code.extend_from_slice(b"\"\"");
        rest = &rest[quote + string_len(&rest[quote..])..];
    }
    code.extend_from_slice(rest);
    code
}

/// The start of a line of code, as far as it may be that of an operation.
pub(super) struct Start<'c> {
    pub(super) has_results: bool,
    /// The word after any results. It may be empty.
    pub(super) word: &'c [u8],
    /// What follows that word and the blanks after it.
    pub(super) rest: &'c [u8],
}

impl<'c> Start<'c> {
    pub(super) fn of(code: &'c [u8]) -> Self {
        let results = code.iter().take_while(|byte| is_word_byte(byte) || b"%-:, ".contains(byte)).count();
        let is_list = code.starts_with(b"%") && !code[..results].windows(2).any(|pair| pair == b": ");
        let after = code[results..].strip_prefix(b"=").filter(|_| is_list).map(<[u8]>::trim_ascii_start);
        let name = after.unwrap_or(code);
        let is_word = name.first().is_some_and(|&first| first.is_ascii_alphabetic() || first == b'_');
        let (word, rest) = name.split_at(name.iter().take_while(|byte| is_word && is_word_byte(byte)).count());
        Self { has_results: after.is_some(), word, rest: rest.trim_ascii_start() }
    }

    /// Whether the word may name an operation: it is no key, no item of a list and no type with parameters.
    pub(super) fn is_name(&self) -> bool {
        let is_inner = |next: &u8| b"=,)]>".contains(next) || (*next == b'<' && !self.word.contains(&b'.'));
        !self.word.is_empty() && (self.has_results || !self.rest.first().is_some_and(is_inner))
    }
}

/// Whether a line starts an operation, whatever stands above it. The name of a generic one has been emptied.
pub(super) fn is_plain_start(code: &[u8]) -> bool {
    let start = Start::of(code);
    match start.rest.strip_prefix(b"\"\"").filter(|_| start.word.is_empty()) {
        Some(operands) => operands.trim_ascii_start().starts_with(b"("),
        None => start.is_name() && (starts_operation(code) || words::is_among(start.word, words::CORE_OPERATIONS)),
    }
}

/// Whether a line starts as `#map = ...` does.
pub(in crate::jobs::format) fn defines_alias(code: &[u8]) -> bool {
    let [b'#' | b'!', rest @ ..] = code else { return false };
    let name = rest.iter().take_while(|&byte| is_word_byte(byte) || *byte == b'-').count();
    name > 0 && rest[name..].trim_ascii_start().starts_with(b"=")
}
