//! The paths that are left when the locations of operations are gone: in other locations, in debug information,
//! in strings and comments, and in the messages and stack traces of a log.

use std::cell::LazyCell;

use memchr::memmem;

use super::strings::{Sizes, is_symbol, strings};
use super::{ELIDED, Elision, Kept};
use crate::text::lines::line_end;
use crate::text::tokens::{is_word_byte, string_len, unquote};
use crate::words::{self, is_among};
use crate::{Document, Span};

pub(super) fn elide(document: &Document, elision: &mut Elision) {
    let text = document.text();
    let sizes = LazyCell::new(|| Sizes::of(text));
    for start in words::SOURCE_HOLDERS {
        elision.edits.extend(strings_after(text, start).map(|string| (string, format!("\"{ELIDED}\"").into())));
    }
    let mut from = 0;
    for string in strings(text).chain(std::iter::once(text.len()..text.len())) {
        elision.edits.extend(paths(text, from..string.start, false).map(|path| (path, ELIDED.into())));
        from = string.end;
        // `"model.py":4:1` is a location, wherever it stands.
        let place = text[string.end..].strip_prefix(b":").filter(|place| place.first().is_some_and(u8::is_ascii_digit));
        if place.is_some() && has_extension(&unquote(&text[string.clone()])) {
            elision.edits.push((string, format!("\"{ELIDED}\"").into()));
            continue;
        }
        let mut own = paths(text, string.clone(), true).peekable();
        if own.peek().is_some() && is_symbol(document, &string) {
            elision.kept.push((string, Kept::Symbol));
        } else if own.peek().is_some() && sizes.has_length_of(&text[string]) {
            elision.edits.extend(own.map(|path| (path.clone(), masked(&text[path]))));
        } else {
            elision.edits.extend(own.map(|path| (path, ELIDED.into())));
        }
    }
}

/// The strings within each bracket that `start` opens, as `loc(` does. One that is not closed ends with its line.
fn strings_after<'t>(text: &'t [u8], start: &'static str) -> impl Iterator<Item = Span> + 't {
    let mut at = 0;
    memmem::find_iter(text, start).flat_map(move |found| {
        let mut own = Vec::new();
        if found < at || text[..found].last().is_some_and(|byte| is_word_byte(byte) && *byte != b'.') {
            return own;
        }
        at = found + start.len();
        let (mut depth, mut on_first_line, end_of_line) = (1, None, LazyCell::new(|| line_end(text, found)));
        while depth > 0 && at < text.len() {
            match text[at] {
                b'"' => {
                    own.push(at..at + string_len(&text[at..]));
                    at += string_len(&text[at..]) - 1;
                }
                b'(' | b'<' => depth += 1,
                b')' | b'>' if text[at - 1] != b'-' => depth -= 1,
                b'\n' => _ = on_first_line.get_or_insert(own.len()),
                // No location holds a value, so this is the next operation.
                b'%' => break,
                _ => {}
            }
            at += 1;
        }
        if depth > 0 {
            own.truncate(on_first_line.unwrap_or(own.len()));
            at = at.min(*end_of_line);
        }
        own
    })
}

/// The paths within a string, or within other text.
fn paths(text: &[u8], span: Span, is_string: bool) -> impl Iterator<Item = Span> {
    let mut at = span.start;
    std::iter::from_fn(move || {
        while at < span.end {
            let start = at;
            while let Some(len) = path_char_len(&text[at..span.end], &text[start..at], is_string) {
                at += len;
            }
            if is_path(&text[start..at], &text[at..span.end], is_string) {
                return Some(start..at);
            }
            // Past what ended the word, which may be an escape.
            at += match text[at..span.end] {
                [b'\\', high, low, ..] if high.is_ascii_hexdigit() && low.is_ascii_hexdigit() => 3,
                [b'\\', _, ..] => 2,
                _ => 1,
            };
        }
        None
    })
}

/// The length of the character that starts `rest`, if it goes on with `word` as a path would.
fn path_char_len(rest: &[u8], word: &[u8], is_string: bool) -> Option<usize> {
    match *rest {
        [b':', b'\\' | b'/', ..] if word.len() == 1 => Some(1),
        [b'\\', b'\\', ..] if is_string => Some(2),
        // An escaped backslash, or a byte of a character that is not ASCII.
        [b'\\', b'5', b'C', ..] | [b'\\', b'8'..=b'9' | b'A'..=b'F', b'0'..=b'9' | b'A'..=b'F', ..] if is_string => {
            Some(3)
        }
        [b'\\', ..] => (!is_string || word.get(1) == Some(&b':') && !matches!(rest, [_, b'0'..=b'9', ..])).then_some(1),
        [byte, ..] => (is_word_byte(&byte) || !byte.is_ascii() || b"/-+~%@".contains(&byte)).then_some(1),
        [] => None,
    }
}

/// A string may hold names such as `/layer1/conv`, so there a path must start or end as only a path does.
fn is_path(word: &[u8], after: &[u8], is_string: bool) -> bool {
    let folders = || word.split(|&byte| byte == b'/').filter(|folder| !folder.is_empty());
    let starts_name = |byte: u8| byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"._".contains(&byte);
    match *word {
        [b'~', b'/', _, ..] => true,
        [drive, b':', b'\\' | b'/', _, ..] => drive.is_ascii_alphabetic(),
        // `file:///home/...`
        [b'/', b'/', b'/', first, ..] | [b'/', first, ..] if starts_name(first) && folders().nth(1).is_some() => {
            !is_string
                || has_extension(word)
                || folders().next().is_some_and(|root| is_among(root, words::ROOT_FOLDERS))
        }
        [b'%' | b'@', ..] => false,
        _ => matches!(after, [b':', b'0'..=b'9', ..]) && has_extension(word),
    }
}

fn has_extension(name: &[u8]) -> bool {
    let extension = memchr::memrchr(b'.', name).map_or(&[][..], |dot| &name[dot + 1..]);
    matches!(extension, [b'a'..=b'z' | b'A'..=b'Z', rest @ ..] if rest.len() < 5 && rest.iter().all(u8::is_ascii_alphanumeric))
}

/// Text that is as long as a path within a string, both as it is written and once its escapes are read.
fn masked(path: &[u8]) -> Vec<u8> {
    let mut mask = vec![b'x'; path.len()];
    let mut at = 0;
    while let Some(gap) = memchr::memchr(b'\\', &path[at..]) {
        let escape: &[u8] = if path[at + gap..].starts_with(br"\\") { br"\\" } else { br"\78" };
        let end = path.len().min(at + gap + escape.len());
        mask[at + gap..end].copy_from_slice(&escape[..end - at - gap]);
        at = end;
    }
    mask
}
