//! Finds the directives that a call sees, by FileCheck's own rules.

use std::cmp::Reverse;

use memchr::memmem;

use super::call::Call;
use super::trimmed;
use crate::Span;
use crate::text::lines::line_end;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// With no suffix, or with `-COUNT-n`.
    Plain,
    Next,
    Same,
    Not,
    Dag,
    Label,
    Empty,
    /// `COM:` or `RUN:`, which hides the rest of its line.
    Comment,
    /// FileCheck takes it for a directive, and stops for this reason.
    Refused(&'static str),
}

pub(super) const SUFFIXES: [(&str, Kind); 6] = [
    ("NEXT", Kind::Next),
    ("SAME", Kind::Same),
    ("NOT", Kind::Not),
    ("DAG", Kind::Dag),
    ("LABEL", Kind::Label),
    ("EMPTY", Kind::Empty),
];

#[derive(Clone, Debug)]
pub(super) struct Directive {
    pub(super) kind: Kind,
    pub(super) prefix: Span,
    /// From the prefix to the colon.
    pub(super) name: Span,
    pub(super) is_literal: bool,
    pub(super) pattern: Span,
    /// The end of its line.
    pub(super) end: usize,
}

pub(super) fn is_word_part(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'-' || byte == b'_'
}

/// A directive may stand anywhere, even outside a comment, and takes the rest of its line.
pub(super) fn find(text: &[u8], call: &Call) -> Vec<Directive> {
    let text = &text[..call.range.end.min(text.len())];
    let checks = call.prefixes.iter().map(|prefix| (&prefix.name, false));
    let mut places = Vec::new();
    for (prefix, is_comment) in checks.chain(call.comment_prefixes.iter().map(|prefix| (prefix, true))) {
        let starts = memmem::find_iter(&text[call.range.start..], prefix).map(|at| call.range.start + at);
        let starts = starts.filter(|&at| !prefix.is_empty() && (at == 0 || !is_word_part(text[at - 1])));
        places.extend(starts.map(|at| (at, Reverse(prefix.len()), is_comment)));
    }
    // Only the longest prefix is tried at a place.
    places.sort_unstable();
    places.dedup_by_key(|(at, ..)| *at);
    let mut directives: Vec<Directive> = Vec::new();
    for (start, Reverse(len), is_comment) in places {
        if directives.last().is_some_and(|last| start < last.end) {
            continue;
        }
        let rest = &text[start + len..];
        let read = if is_comment {
            rest.strip_prefix(b":").map(|rest| (Kind::Comment, false, rest))
        } else {
            read_suffix(rest)
        };
        if let Some((kind, is_literal, rest)) = read {
            let name = start..text.len() - rest.len();
            let end = line_end(text, name.end);
            let pattern = if call.keeps_blanks { name.end..end } else { trimmed(text, name.end..end) };
            directives.push(Directive { kind, prefix: start..start + len, name, is_literal, pattern, end });
        }
    }
    directives
}

/// From after the prefix: the kind, whether it is literal, and the text after the colon.
fn read_suffix(text: &[u8]) -> Option<(Kind, bool, &[u8])> {
    let refused = |reason, name: &'_ [u8]| {
        let len = name.iter().take_while(|&&byte| is_word_part(byte)).count();
        Some((
            Kind::Refused(reason),
            false,
            &text[text.len() - name.len() + len + usize::from(name.get(len) == Some(&b':'))..],
        ))
    };
    let [separator @ (b'-' | b'_'), suffix @ ..] = text else {
        return read_modifiers(text).map(|(is_literal, rest)| (Kind::Plain, is_literal, rest));
    };
    let (kind, rest) = if let Some(count) = suffix.strip_prefix(b"COUNT-") {
        let (digits, rest) = count.split_at(count.iter().take_while(|byte| byte.is_ascii_digit()).count());
        let is_count = str::from_utf8(digits).is_ok_and(|digits| digits.parse::<i32>().is_ok_and(|count| count > 0));
        if !is_count || !matches!(rest, [b':' | b'{', ..]) {
            return refused("`-COUNT-` needs a number above 0, and then a colon", suffix);
        }
        (Kind::Plain, rest)
    } else if combines_not(suffix) {
        return refused("`-NOT` cannot be combined with another suffix", suffix);
    } else {
        SUFFIXES.iter().find_map(|&(name, kind)| Some((kind, suffix.strip_prefix(name.as_bytes())?)))?
    };
    let (is_literal, rest) = read_modifiers(rest)?;
    let kind = if *separator == b'_' { Kind::Refused("a suffix follows `-`, not `_`") } else { kind };
    Some((kind, is_literal, rest))
}

fn combines_not(suffix: &[u8]) -> bool {
    let is_pair = |first: &str, second: &str| {
        [first, "-", second, ":"].iter().try_fold(suffix, |rest, part| rest.strip_prefix(part.as_bytes())).is_some()
    };
    ["DAG", "NEXT", "SAME", "EMPTY"].iter().any(|other| is_pair(other, "NOT") || is_pair("NOT", other))
}

/// `:`, or `{LITERAL}:` with any blanks in the braces.
fn read_modifiers(text: &[u8]) -> Option<(bool, &[u8])> {
    if let Some(rest) = text.strip_prefix(b":") {
        return Some((false, rest));
    }
    let mut rest = text.strip_prefix(b"{")?;
    loop {
        rest = rest.trim_ascii_start().strip_prefix(b"LITERAL")?.trim_ascii_start();
        match rest.strip_prefix(b",") {
            Some(more) => rest = more,
            None => return Some((true, rest.strip_prefix(b"}:")?)),
        }
    }
}
