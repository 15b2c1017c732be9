//! Turns one printed line into the pattern of a directive.

use crate::text::lit::directive::is_word_part;
use crate::text::tokens::{is_word_byte, string_len};
use crate::words::{LIT_KEYWORDS, LONG_CONSTANTS, is_among};
use crate::{Document, NameKind, Span};

/// A constant or a string with more bytes than this is not spelt out.
const LONGEST_CONSTANT: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    Text(Span),
    /// A value, a block or an alias, with its sigil.
    Name(Span),
    /// The inside of a location or of a long constant.
    Skipped(Span),
}

/// The tokens of a line that has no blanks at its ends, up to any comment.
pub(super) fn tokens(document: &Document, line: Span, is_alias: impl Fn(&[u8]) -> bool) -> Vec<Token> {
    let text = &document.text()[..line.end];
    let (mut tokens, mut from, mut at) = (Vec::new(), line.start, line.start);
    while let Some(&byte) = text.get(at).filter(|_| !text[at..].starts_with(b"//")) {
        let word = |start: usize| start + text[start..].iter().take_while(|byte| is_word_byte(byte)).count();
        let (token, end) = match byte {
            b'"' => {
                let end = at + string_len(&text[at..]);
                ((end - at > LONGEST_CONSTANT).then(|| Token::Skipped(at + 1..end - 1)), end)
            }
            b'%' | b'^' | b'#' | b'!' => {
                let known = document
                    .name_starting_at(at)
                    .filter(|name| matches!(name.kind(), NameKind::Value | NameKind::Block));
                let end = known.map_or(word(at + 1), |name| name.span().end);
                let is_name = known.is_some() || (byte == b'%' && end > at + 1) || is_alias(&text[at..end]);
                (is_name.then_some(Token::Name(at..end)), end)
            }
            _ if is_word_byte(&byte) => {
                let end = word(at);
                let is_location = &text[at..end] == b"loc" && text.get(end) == Some(&b'(');
                let is_constant = is_among(&text[at..end], LONG_CONSTANTS) && text.get(end) == Some(&b'<');
                match (is_location || is_constant).then(|| group_end(text, end)).flatten() {
                    Some(close) if is_location || close - end > LONGEST_CONSTANT => {
                        (Some(Token::Skipped(end + 1..close)), close)
                    }
                    _ => (None, end),
                }
            }
            _ => (None, at + 1),
        };
        if let Some(ref token @ (Token::Name(ref span) | Token::Skipped(ref span))) = token {
            tokens.extend([Token::Text(from..span.start), token.clone()]);
            from = span.end;
        }
        at = end;
    }
    tokens.push(Token::Text(from..from + text[from..at].trim_ascii_end().len()));
    tokens.retain(|token| !matches!(token, Token::Text(span) if span.is_empty()));
    tokens
}

/// Where the `(` or `<` at `open` is closed.
fn group_end(text: &[u8], open: usize) -> Option<usize> {
    let close = if text[open] == b'(' { b')' } else { b'>' };
    let (mut depth, mut at) = (0, open);
    loop {
        match *text.get(at)? {
            b'"' => at += string_len(&text[at..]) - 1,
            byte if byte == text[open] => depth += 1,
            byte if byte == close && depth == 1 => return Some(at),
            byte if byte == close => depth -= 1,
            _ => {}
        }
        at += 1;
    }
}

/// The regex that captures a name before this byte. `.+` could run on into the rest of the line.
pub(super) fn capture(next: Option<u8>) -> String {
    match next {
        None => ".+".into(),
        Some(next) if b" :,()<>#=}".contains(&next) => format!("[^{}]+", char::from(next)),
        Some(_) => "[a-zA-Z0-9_$.-]+".into(),
    }
}

/// Appends text so that it matches itself, and so that neither lit, FileCheck nor the compiler takes
/// it for an order. `prefixes` are those of the test.
pub(super) fn push_text(pattern: &mut String, text: &[u8], prefixes: &[&str]) {
    for chunk in text.utf8_chunks() {
        let mut rest = chunk.valid();
        while let Some(next) = rest.chars().next() {
            let run = if matches!(next, '[' | '{') {
                rest.len() - rest.trim_start_matches(next).len()
            } else {
                next.len_utf8()
            };
            match next {
                '[' | '{' if run > 1 => push_regex(pattern, &format!("\\{next}").repeat(run)),
                ':' if is_order(pattern, prefixes) => push_regex(pattern, ":"),
                // `expected-error` and the marker between cases count wherever they stand.
                '-' if pattern.ends_with("expected") || pattern.ends_with("// ") => push_regex(pattern, "-"),
                _ if next.is_control() && next != '\t' => push_regex(pattern, ".+"),
                _ => pattern.push(next),
            }
            rest = &rest[run..];
        }
        if !chunk.invalid().is_empty() {
            push_regex(pattern, ".+");
        }
    }
}

pub(super) fn push_regex(pattern: &mut String, regex: &str) {
    // FileCheck would take a brace before it for the start of the regex.
    let brace = if pattern.ends_with('{') { pattern.pop().map_or("", |_| "\\{") } else { "" };
    pattern.extend(["{{", brace, regex, "}}"]);
}

/// Whether a colon after this text would make a keyword of lit, or a directive of the test.
pub(super) fn is_order(text: &str, prefixes: &[&str]) -> bool {
    let word = &text[text.len() - text.bytes().rev().take_while(|&byte| is_word_part(byte)).count()..];
    LIT_KEYWORDS.iter().any(|keyword| word.ends_with(keyword))
        || prefixes
            .iter()
            .any(|prefix| word.strip_prefix(prefix).is_some_and(|rest| rest.is_empty() || rest.starts_with('-')))
}
