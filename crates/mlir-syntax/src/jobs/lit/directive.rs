//! Finds the directives that a call sees, by FileCheck's own rules.

use std::cmp::Reverse;

use memchr::memmem;

use super::call::Call;
use crate::Span;
use crate::text::lines::{line_end, trimmed};
use crate::text::lit::directive::{Kind, is_word_part, read_suffix};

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
