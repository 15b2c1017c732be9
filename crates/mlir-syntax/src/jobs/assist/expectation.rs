//! Which kind of word is wanted at a cursor, in code or in a CHECK line.

use super::comments::{first_word, is_in_comment, pattern};
use super::path_to;
use super::vocabulary::{CONTAINER_TYPES, WordKind};
use crate::text::lines::{line_start, mark_len};
use crate::text::tokens::{is_word_byte, string_len};
use crate::tree::syntax::{Kind, kind};
use crate::words::{CONVERSIONS, is_among};
use crate::{Document, Span};

/// How far back on its line the place of a cursor is judged.
pub(super) const CONTEXT: usize = 4096;

/// What is typed just before a cursor, and the kind of word that would stand there. The pattern of a
/// CHECK line is read as code.
pub fn expected_word(document: &Document, offset: usize) -> Option<(Span, WordKind)> {
    let line = line_before(document.text(), Some(offset).filter(|&it| it <= document.text().len())?);
    let (len, kind) = if !is_in_comment(document, offset) {
        let in_dictionary = || {
            let mut around = path_to(document, offset.saturating_sub(1)).into_iter().rev().map(kind);
            around.find(|kind| matches!(kind, Kind::Dictionary | Kind::Region)) == Some(Kind::Dictionary)
        };
        in_code(line, in_dictionary)?
    } else if let Some(pattern) = pattern(line) {
        in_pattern(pattern)?
    } else {
        (first_word(line).filter(|(_, rest)| rest.is_empty())?.0.len(), WordKind::Directive)
    };
    Some((offset - len..offset, kind))
}

/// Whether a cursor is in the pattern of a CHECK line.
pub fn is_in_pattern(document: &Document, offset: usize) -> bool {
    pattern(line_before(document.text(), offset)).is_some()
}

/// The line of a byte, up to that byte.
pub(super) fn line_before(text: &[u8], offset: usize) -> &[u8] {
    let before = text.get(offset.saturating_sub(CONTEXT)..offset).unwrap_or_default();
    let line = &before[line_start(before, before.len())..];
    &line[mark_len(line)..]
}

fn split_last_word(line: &[u8]) -> (&[u8], &[u8]) {
    line.split_at(line.len() - line.iter().rev().take_while(|byte| is_word_byte(byte)).count())
}

/// From the line up to the cursor: how much of its end is the typed word, and the word's kind.
fn in_code(line: &[u8], in_dictionary: impl Fn() -> bool) -> Option<(usize, WordKind)> {
    if let Some(element) = typed_element(line) {
        return Some((element.len(), WordKind::ElementType));
    }
    let (lead, word) = split_last_word(line);
    let (bracket, list) = innermost_bracket(lead);
    let kind = match (lead, lead.trim_ascii()) {
        _ if word.first().is_some_and(u8::is_ascii_digit) => return None,
        ([.., b'%' | b'^' | b'@'], _) => return None,
        // The number of a result, as in `%pair#1`.
        ([.., name, b'#'], _) if is_word_byte(name) => return None,
        ([.., b'!'], _) => return Some((word.len() + 1, WordKind::Type)),
        ([.., b'#'], _) => return Some((word.len() + 1, WordKind::Attribute)),
        (_, []) if in_dictionary() => WordKind::Key,
        _ if precedes_operation(lead) => WordKind::Operation,
        (_, [.., b':'] | [.., b'-', b'>']) => WordKind::Type,
        (_, [.., b'{' | b',']) if bracket == Some(b'{') || bracket.is_none() && in_dictionary() => WordKind::Key,
        (_, [.., b'(' | b',']) if lists_types(lead, list) => WordKind::Type,
        _ if follows_conversion(lead) => WordKind::Type,
        (_, [.., b',']) => WordKind::Key,
        _ => return None,
    };
    Some((word.len(), kind))
}

/// A pattern may start anywhere in a line of code, and its results are variables or regexes.
fn in_pattern(pattern: &[u8]) -> Option<(usize, WordKind)> {
    let last = |mark: &str| memchr::memmem::rfind(pattern, mark.as_bytes());
    if last("[[") > last("]]") || last("{{") > last("}}") {
        return None;
    }
    let (lead, word) = split_last_word(pattern);
    let results = lead.strip_suffix(b"\"").unwrap_or(lead).trim_ascii_end().strip_suffix(b"=");
    let follows_results = results.is_some_and(|results| matches!(results.trim_ascii_end(), [.., b']' | b'}']));
    if follows_results { Some((word.len(), WordKind::Operation)) } else { in_code(pattern, || false) }
}

/// The end of a line that stops within an element type, as `f3` is of `tensor<4x?xf3`.
fn typed_element(line: &[u8]) -> Option<&[u8]> {
    let open = memchr::memrchr(b'<', line)?;
    let mut rest = &line[open + 1..];
    while let [dimension @ .., b'x'] = rest.split_inclusive(|&byte| byte == b'x').next().unwrap_or_default()
        && dimension.iter().all(|byte| byte.is_ascii_digit() || b"?*[]".contains(byte))
    {
        rest = &rest[dimension.len() + 1..];
    }
    let is_word = rest.iter().all(u8::is_ascii_alphanumeric) && !rest.first().is_some_and(u8::is_ascii_digit);
    (is_word && is_among(split_last_word(&line[..open]).1, CONTAINER_TYPES)).then_some(rest)
}

/// Whether it ends as `: f32 to ` does.
fn follows_conversion(lead: &[u8]) -> bool {
    let (before, word) = split_last_word(lead.trim_ascii_end());
    is_among(word, CONVERSIONS) && before.iter().rfind(|byte| b":%".contains(byte)) == Some(&b':')
}

/// Whether the start of a line holds at most results with their `=`, and an opening quote.
pub(super) fn precedes_operation(lead: &[u8]) -> bool {
    let is_result = |result: &[u8]| {
        let result = result.trim_ascii();
        result.starts_with(b"%") && !result.iter().any(u8::is_ascii_whitespace)
    };
    match lead.strip_suffix(b"\"").unwrap_or(lead).trim_ascii() {
        [results @ .., b'='] => results.split(|&byte| byte == b',').all(is_result),
        rest => rest.is_empty(),
    }
}

/// The last bracket that is still open, and where its content starts.
fn innermost_bracket(lead: &[u8]) -> (Option<u8>, usize) {
    let (mut open, mut at) = (Vec::new(), 0);
    while let Some(&byte) = lead.get(at) {
        at += if byte == b'"' { string_len(&lead[at..]) } else { 1 };
        match byte {
            b'(' | b'[' | b'{' => open.push((Some(byte), at)),
            b')' | b']' | b'}' => drop(open.pop()),
            _ => {}
        }
    }
    open.pop().unwrap_or_default()
}

/// Whether the list that starts at `start` follows a `:` or an arrow, or has one and no value after it.
fn lists_types(lead: &[u8], start: usize) -> bool {
    let (outside, list) = lead.split_at(start);
    let opens_types = matches!(outside[..start.saturating_sub(1)].trim_ascii_end(), [.., b':'] | [.., b'-', b'>']);
    opens_types || list.iter().rfind(|byte| b":%".contains(byte)) == Some(&b':')
}
