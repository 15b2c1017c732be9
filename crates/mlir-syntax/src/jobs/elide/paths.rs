//! The paths that are left when the locations of operations are gone: in other locations, in debug information,
//! in strings and comments, and in the messages and stack traces of a log.

use std::cell::LazyCell;

use memchr::memmem;

use super::strings::{Sizes, is_symbol, strings};
use super::{ELIDED, Elision, Kept};
use crate::text::lines::{contains, line_end};
use crate::text::tokens::{is_word_byte, string_len, unquote};
use crate::tree::syntax::Kind;
use crate::words::{self, is_among};
use crate::{Document, Span};

/// The name of a folder is followed past a blank for this many bytes.
const LONGEST_FOLDER: usize = 64;

#[derive(Clone, Copy, PartialEq)]
enum Within {
    Text,
    String,
    /// A string under a key such as `includePath`.
    PathString,
}

pub(super) fn elide(document: &Document, elision: &mut Elision) {
    let text = document.text();
    let sizes = LazyCell::new(|| Sizes::of(text));
    for start in words::SOURCE_HOLDERS {
        elision.edits.extend(strings_after(text, start).map(|string| (string, format!("\"{ELIDED}\"").into())));
    }
    let mut from = 0;
    for string in strings(text).chain(std::iter::once(text.len()..text.len())) {
        elision.edits.extend(paths(text, from..string.start, Within::Text).map(|path| (path, ELIDED.into())));
        from = string.end;
        let is_sized = || sizes.has_length_of(&text[string.clone()]);
        // The keys of a dictionary must stay distinct.
        let stand_in = || if is_key(document, &string) { format!("{ELIDED}{}", string.start) } else { ELIDED.into() };
        if names_a_source(text, &string, is_sized) && !is_symbol(document, &string) {
            elision.edits.push((string.clone(), format!("\"{}\"", stand_in()).into()));
            continue;
        }
        let within = if has_key_of_a_path(&text[..string.start]) { Within::PathString } else { Within::String };
        let mut own = paths(text, string.clone(), within).peekable();
        if own.peek().is_some() && is_symbol(document, &string) {
            elision.kept.push((string, Kept::Symbol));
        } else if own.peek().is_some() && is_sized() {
            elision.edits.extend(own.map(|path| (path.clone(), masked(&text[path]))));
        } else {
            elision.edits.extend(own.map(|path| (path, stand_in().into())));
        }
    }
}

fn is_key(document: &Document, string: &Span) -> bool {
    let entry = document.rows_at(string.start).find(|row| row.kind() == Kind::NamedAttribute);
    entry.is_some_and(|entry| entry.span().start == string.start)
}

/// Whether all of a string is the name of a source: in `"model.py":4:1`, in Python's `"model.py", line 4`,
/// or as a path with blanks in it.
fn names_a_source(text: &[u8], string: &Span, is_sized: impl Fn() -> bool) -> bool {
    let (name, after) = (unquote(&text[string.clone()]), &text[string.end..]);
    let has_place = matches!(after, [b':', b'0'..=b'9', ..]) || after.starts_with(b", line ");
    let has_blanks = || name.starts_with(b"/") && name.contains(&b' ') && !is_sized();
    has_extension(&name) && (has_place || has_blanks())
}

fn has_key_of_a_path(before: &[u8]) -> bool {
    let Some(key) = before.trim_ascii_end().strip_suffix(b"=").map(<[u8]>::trim_ascii_end) else { return false };
    let key = key[key.len() - key.iter().rev().take_while(|byte| is_word_byte(byte)).count()..].to_ascii_lowercase();
    ["dir", "file", "path"].iter().any(|part| contains(&key, part))
}

/// The strings within each bracket that `start` opens, as `loc(` does. One that is not closed ends with its line.
fn strings_after<'t>(text: &'t [u8], start: &'static str) -> impl Iterator<Item = Span> + 't {
    // Text that an open bracket has been followed through is read once more at most, line by line.
    let (mut at, mut open_until) = (0, 0);
    memmem::find_iter(text, start).flat_map(move |found| {
        let mut own = Vec::new();
        if found < at || text[..found].last().is_some_and(|byte| is_word_byte(byte) && *byte != b'.') {
            return own;
        }
        at = found + start.len();
        let (mut depth, mut on_first_line, end_of_line) = (1, None, LazyCell::new(|| line_end(text, found)));
        let end = if found < open_until { *end_of_line } else { text.len() };
        while depth > 0 && at < end {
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
            (at, open_until) = (at.min(*end_of_line), open_until.max(at));
        }
        own
    })
}

/// The paths within a string, or within other text.
fn paths(text: &[u8], span: Span, within: Within) -> impl Iterator<Item = Span> {
    let mut at = span.start;
    std::iter::from_fn(move || {
        while at < span.end {
            let start = at + option_len(&text[at..span.end]);
            let word_end = |mut at: usize| {
                while let Some(len) = path_char_len(&text[at..span.end], &text[start..at], within != Within::Text) {
                    at += len;
                }
                at
            };
            at = word_end(start);
            let is_url = text[..start].ends_with(b":")
                && !text[start..at].starts_with(b"///")
                && text[start..at].starts_with(b"//");
            if !is_url && is_path(&text[start..at], &text[at..span.end], within) {
                while let Some(len) = folder_tail_len(&text[start..at], &text[at..span.end])
                    && let end = word_end(at + len)
                    && end > at + len
                {
                    at = end;
                }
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

/// The length of what stands before the path in `-I/usr/include`, `-isystem/usr/include` and `@/tmp/options`.
fn option_len(text: &[u8]) -> usize {
    let len = match text {
        [b'-', name @ ..] => 1 + name.iter().take_while(|byte| byte.is_ascii_alphabetic()).count(),
        [b'@', ..] => 1,
        _ => 0,
    };
    if text.get(len) == Some(&b'/') { len } else { 0 }
}

/// If a path has stopped within the name of a folder, as in `My Documents/` or `rate=0.1,size=2/`, the length of
/// the rest of that name.
fn folder_tail_len(path: &[u8], rest: &[u8]) -> Option<usize> {
    let is_part = |byte: &&u8| is_word_byte(byte) || !byte.is_ascii() || b" =,()-+&".contains(byte);
    let tail = &rest[..rest.iter().take(LONGEST_FOLDER).take_while(is_part).count()];
    let is_separator = rest.get(tail.len()).is_some_and(|byte| b"/\\".contains(byte) && path.contains(byte));
    let starts_another = tail.last().is_none_or(|byte| b" =,(".contains(byte)) || contains(tail, " -");
    (is_separator && !starts_another && !has_extension(path)).then_some(tail.len())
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
        [b'\\', ..] => {
            let is_windows = matches!(word, [_, b':', ..] | [b'\\', b'\\', ..]);
            (!is_string || is_windows && !matches!(rest, [_, b'0'..=b'9', ..])).then_some(1)
        }
        [byte, ..] => (is_word_byte(&byte) || !byte.is_ascii() || b"/-+~%@".contains(&byte)).then_some(1),
        [] => None,
    }
}

/// A string may hold names such as `/layer1/conv`, so there a path must start or end as only a path does.
fn is_path(word: &[u8], after: &[u8], within: Within) -> bool {
    let folders = || word.split(|&byte| byte == b'/').filter(|folder| !folder.is_empty());
    let starts_name = |byte: u8| byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"._".contains(&byte);
    match *word {
        [b'~', b'/', _, ..] => true,
        [drive, b':', b'\\' | b'/', _, ..] => drive.is_ascii_alphabetic(),
        // `\\server\share`
        [b'\\', b'\\' | b'5', ..] => word.split(|&byte| byte == b'\\').filter(|folder| folder.len() > 2).count() > 1,
        // Outside a string, two slashes start a comment.
        [b'/', b'/', first, ..] if within != Within::Text && starts_name(first) => is_path(&word[1..], after, within),
        // `file:///home/...`
        [b'/', b'/', b'/', first, ..] | [b'/', first, ..] if starts_name(first) && folders().nth(1).is_some() => {
            within != Within::String
                || has_extension(word)
                || folders().next().is_some_and(|root| is_among(root, words::ROOT_FOLDERS))
        }
        [b'%' | b'@', ..] => false,
        _ if within == Within::PathString && folders().nth(1).is_some() => true,
        _ => matches!(after, [b':', b'0'..=b'9', ..]) && has_extension(word),
    }
}

fn has_extension(name: &[u8]) -> bool {
    const LONGEST_EXTENSION: usize = 5;
    let end = &name[name.len().saturating_sub(LONGEST_EXTENSION + 1)..];
    let extension = memchr::memrchr(b'.', end).map_or(&[][..], |dot| &end[dot + 1..]);
    matches!(extension, [b'a'..=b'z' | b'A'..=b'Z', rest @ ..] if rest.iter().all(u8::is_ascii_alphanumeric))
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
