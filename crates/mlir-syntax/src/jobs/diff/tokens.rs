//! The tokens of a statement.
//!
//! They are not the tree's leaves: one attribute has other leaves in an alias, a custom body and a
//! dialect's body, yet must have one key.

use super::key::{KeyBuilder, hash};
use super::tables::{Definition, Reading, Tables};
use crate::Span;
use crate::text::tokens::string_len;

#[derive(Clone, Copy)]
pub(super) enum Token {
    Word(u64),
    /// The `#acme.layout` of `#acme.layout<...>`.
    Prefix(u64),
    /// By its place among the aliases.
    Alias(usize),
    Use(Definition),
    /// The number of `distinct[N]`.
    Distinct(u32),
}

/// What stands for a name that is erased.
pub(super) const ERASED: u64 = 1;

impl Tables {
    pub(super) fn tokens(&self, span: Span) -> impl Iterator<Item = (Span, Token)> {
        let text = &self.text[..span.end];
        let first = self.readings.partition_point(|(reading, _)| reading.start < span.start);
        let mut readings = self.readings[first..].iter().peekable();
        let (mut at, mut previous): (usize, [&[u8]; 2]) = (span.start, Default::default());
        std::iter::from_fn(move || {
            while at < text.len() {
                if let Some((span, reading)) = readings.next_if(|(span, _)| span.start <= at) {
                    at = at.max(span.end);
                    let token = match *reading {
                        Reading::Nothing => continue,
                        Reading::Word(word) => Token::Word(word),
                        Reading::Results => Token::Word(ERASED),
                        Reading::Use(definition) => Token::Use(definition),
                    };
                    previous = Default::default();
                    return Some((span.clone(), token));
                }
                if text[at].is_ascii_whitespace() || text[at] == 0 {
                    at += 1;
                    continue;
                }
                let limit = readings.peek().map_or(text.len(), |(span, _)| span.start.min(text.len()));
                let span = at..at + token_len(&text[at..limit], previous[1]);
                let token = self.classify(&text[span.clone()], previous, text.get(span.end));
                (at, previous) = (span.end, [previous[1], &text[span.clone()]]);
                return Some((span, token));
            }
            None
        })
    }

    fn classify(&self, word: &[u8], previous: [&[u8]; 2], next: Option<&u8>) -> Token {
        let key = hash(word);
        match word {
            [b'#' | b'!', _, ..] if next == Some(&b'<') => Token::Prefix(key),
            [b'#' | b'!', _, ..] => self.alias_places.get(&key).map_or(Token::Word(key), |&place| Token::Alias(place)),
            [b'0'..=b'9', ..] if matches!(previous, [b"distinct", b"["]) => Token::Distinct(key as u32),
            _ => Token::Word(key),
        }
    }

    pub(super) fn add_to(&self, key: &mut KeyBuilder, token: Token) {
        match token {
            Token::Word(word) => key.add(word),
            Token::Prefix(word) => key.add_prefix(word),
            Token::Alias(place) => key.add_alias(&self.aliases[place].value),
            Token::Use(_) => key.add(ERASED),
            Token::Distinct(number) => key.add_distinct(&[number]),
        }
    }
}

fn token_len(text: &[u8], previous: &[u8]) -> usize {
    let is_letter = |byte: u8| byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | b'.' | 0x80..);
    match text[0] {
        b'"' => string_len(text).min(text.len()),
        b'0'..=b'9' => number_len(text),
        // `4xf32` is `4 x f32`.
        b'x' if matches!(previous, [b'0'..=b'9' | b'?' | b'*' | b']', ..]) => 1,
        b'#' | b'!' | b'%' | b'^' => end_of_run(text, 1, |byte| is_letter(byte) || byte == b'-'),
        first if first == b'@' || is_letter(first) => end_of_run(text, 1, is_letter),
        _ => 1,
    }
}

fn number_len(text: &[u8]) -> usize {
    let digits = |from| end_of_run(text, from, |byte| byte.is_ascii_digit());
    let whole = digits(0);
    if text.get(whole) != Some(&b'.') {
        return whole;
    }
    let fraction = digits(whole + 1);
    match text[fraction..] {
        [b'e' | b'E', b'+' | b'-' | b'0'..=b'9', ..] => digits(fraction + 2),
        _ => fraction,
    }
}

fn end_of_run(text: &[u8], from: usize, belongs: impl Fn(u8) -> bool) -> usize {
    from + text[from..].iter().take_while(|&&byte| belongs(byte)).count()
}
