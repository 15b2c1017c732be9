//! Long lists of numbers in any other spelling: `array<f32: ...>`, `[1.5, ...]`, or a dialect's own.
//!
//! Their operation may check how many there are, so each number becomes a zero. Floats and bytes are taken for
//! weights. Wider integers are often indices, which must stay, so they go only from where data is kept.

use super::{Elision, Kept, LONGEST_ORDINARY, place};
use crate::text::lines::{contains, lines};
use crate::text::tokens::is_word_byte;
use crate::{Document, Span};

/// The parameters of an element's type, as in `!cir.int<s, 32>`, take at most this many bytes.
const LONGEST_PARAMETERS: usize = 32;

pub(super) fn elide(limit: usize, document: &Document, elision: &mut Elision) {
    zero_lists(limit, document, elision);
    name_the_rest(limit.max(LONGEST_ORDINARY), document.text(), elision);
}

fn zero_lists(limit: usize, document: &Document, elision: &mut Elision) {
    let text = document.text();
    let gaps = elision.gaps(text.len());
    let kept_constants: Vec<_> = elision.kept.iter().filter(|(_, why)| *why == Kept::Integers).cloned().collect();
    for gap in gaps {
        for list in lists(&text[..gap.end], gap.start).filter(|list| list.len() > limit) {
            let (before, own) = (&text[list.start.saturating_sub(24)..list.start], &text[list.clone()]);
            let is_one_element = !own.contains(&b',') || before.ends_with(b"dense<(");
            if (is_one_element && own.len() <= LONGEST_ORDINARY) || super::around(&kept_constants, &list).is_some() {
                continue;
            }
            let is_cut_off_constant =
                ["dense<", "sparse<"].iter().any(|start| contains(before, start)) && !before.contains(&b'>');
            let has_floats = numbers(text, list.clone()).any(|number| text[number].contains(&b'.'));
            let is_data = has_floats || contains(own, "i8") || contains(before, "i8:") || is_cut_off_constant;
            let is_data = is_data || (list.len() > LONGEST_ORDINARY && place::holds_data(document, list.start));
            let is_in_type = place::is_in_type(document, list.start);
            if is_data && !is_in_type {
                elision.edits.push((list, zeroed(own)));
            } else if is_data || list.len() > LONGEST_ORDINARY {
                elision.kept.push((list, if is_in_type { Kept::InType } else { Kept::Integers }));
            }
        }
    }
}

/// Names each line that still has this many bytes of numbers, in a spelling that is no list: keyed, quoted or summed.
fn name_the_rest(limit: usize, text: &[u8], elision: &mut Elision) {
    let mut rest = Vec::new();
    for gap in elision.gaps(text.len()) {
        for line in lines(&text[gap.clone()]).filter(|line| line.len() > limit) {
            let numbers = numbers(text, gap.start + line.start..gap.start + line.end);
            let mut unnamed = numbers.filter(|it| super::around(&elision.kept, it).is_none());
            let first = unnamed.next();
            rest.extend(first.filter(|first| first.len() + unnamed.map(|it| it.len()).sum::<usize>() > limit));
        }
    }
    elision.kept.extend(rest.into_iter().map(|first| (first, Kept::Numbers)));
}

fn numbers(text: &[u8], mut span: Span) -> impl Iterator<Item = Span> {
    let tokens = std::iter::from_fn(move || {
        let start = Some(span.start).filter(|_| !span.is_empty())?;
        span.start += token_len(&text[span.clone()]);
        Some(start..span.start)
    });
    tokens.filter(|token| is_number(&text[token.clone()]))
}

/// Each stretch from a number to a number that holds only numbers, their types and punctuation.
fn lists(text: &[u8], mut at: usize) -> impl Iterator<Item = Span> {
    std::iter::from_fn(move || {
        let mut list: Option<Span> = None;
        while let Some(&first) = text.get(at) {
            let token = at..at + token_len(&text[at..]);
            at = token.end;
            match &text[token.clone()] {
                word if is_number(word) => list = Some(list.map_or(token.start, |list| list.start)..token.end),
                // A list in a comment has `//` on each line.
                _ if b" \t\r\n,:[](){}/>".contains(&first) => {}
                // An array of small constants is one list.
                word if word == b"dense<" || word.ends_with(b">") => {}
                [b'f' | b'i', b'0'..=b'9', ..] | [b's' | b'u', b'i', b'0'..=b'9', ..] | b"bf16" => {}
                // Each number may have an attribute around it, as in `[#cir.fp<1.5> : !cir.float, ...]`.
                [b'#', .., b'<'] => {}
                [b'!', _, ..] if text.get(at) != Some(&b'<') => {}
                _ if list.is_some() => break,
                _ => {}
            }
        }
        list
    })
}

/// The text with a zero for each number, written so that it fits the same types.
pub(super) fn zeroed(mut text: &[u8]) -> Vec<u8> {
    let mut zeros = Vec::new();
    while !text.is_empty() {
        let token;
        (token, text) = text.split_at(token_len(text));
        zeros.extend_from_slice(match token {
            _ if !is_number(token) => token,
            b"true" | b"false" => b"false",
            _ if token.contains(&b'x') => b"0x0",
            _ if token.contains(&b'.') => b"0.0",
            _ => b"0",
        });
    }
    zeros
}

fn is_number(token: &[u8]) -> bool {
    match token.strip_prefix(b"-").unwrap_or(token) {
        [b'0', b'x', digits @ ..] => digits.iter().all(u8::is_ascii_hexdigit),
        decimal @ [b'0'..=b'9', ..] => decimal.iter().all(|byte| byte.is_ascii_digit() || b".eE+-".contains(byte)),
        word => word == b"true" || word == b"false",
    }
}

/// The length of what starts a text: a number, a word, a name, `dense<`, `#name<` or a short type.
/// Otherwise it is 1.
fn token_len(text: &[u8]) -> usize {
    if text.starts_with(b"dense<") {
        return "dense<".len();
    }
    if let Some(inside) = text.strip_prefix(b"vector<").or(text.strip_prefix(b"tensor<"))
        && let [b'>', rest @ ..] = &inside[inside.iter().take_while(|byte| is_word_byte(byte)).count()..]
    {
        return text.len() - rest.len();
    }
    if !is_word_byte(&text[0]) && !b"-%#^@!".contains(&text[0]) {
        return 1;
    }
    let goes_on = |pair: &&[u8]| is_word_byte(&pair[1]) || matches!(pair, [b'e' | b'E', b'+' | b'-']);
    let len = 1 + text.windows(2).take_while(goes_on).count();
    match (text[0], text.get(len)) {
        (b'#', Some(b'<')) => len + 1,
        (b'!', Some(b'<')) => {
            let bracket = text[len + 1..].iter().take(LONGEST_PARAMETERS).position(|byte| b"<>".contains(byte));
            bracket.map(|at| len + 2 + at).filter(|&end| text[end - 1] == b'>').unwrap_or(len)
        }
        _ => len,
    }
}
