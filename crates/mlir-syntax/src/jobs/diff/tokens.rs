//! The tokens of a statement.
//!
//! They are not the tree's leaves: one attribute has other leaves in an alias, a custom body and a
//! dialect's body, yet must have one key.

use super::key::{KeyBuilder, Space, hash};
use super::tables::{Definition, Override, Tables};
use crate::Span;
use crate::text::tokens::string_len;

#[derive(Clone, Copy)]
pub(crate) enum Token {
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
    pub(crate) fn tokens(&self, span: Span) -> impl Iterator<Item = (Span, Token)> {
        let mut location_depth = 0_usize;
        let text = &self.text[..span.end];
        let first = self.overrides.partition_point(|(special, _)| special.start < span.start);
        let mut overrides = self.overrides[first..].iter().peekable();
        let (mut at, mut previous): (usize, [&[u8]; 2]) = (span.start, Default::default());
        std::iter::from_fn(move || {
            while at < text.len() {
                if let Some((span, special)) = overrides.next_if(|(span, _)| span.start <= at) {
                    at = at.max(span.end);
                    let token = match *special {
                        Override::Nothing => continue,
                        Override::Word(word) => Token::Word(word),
                        Override::Results => Token::Word(ERASED),
                        Override::Use(definition) => Token::Use(definition),
                    };
                    previous = Default::default();
                    return Some((span.clone(), token));
                }
                if text[at].is_ascii_whitespace() || text[at] == 0 {
                    at += 1;
                    continue;
                }
                let limit = overrides.peek().map_or(text.len(), |(span, _)| span.start.min(text.len()));
                let span = at..at + token_len(&text[at..limit], previous[1]);
                match text[at] {
                    b'(' if location_depth > 0 || previous[1] == b"loc" => location_depth += 1,
                    b')' => location_depth = location_depth.saturating_sub(1),
                    _ => {}
                }
                let token = match self.classify(&text[span.clone()], previous, text.get(span.end)) {
                    Token::Alias(place) if location_depth > 0 && self.aliases[place].is_location => {
                        Token::Alias(place + 1)
                    }
                    token => token,
                };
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

    pub(super) fn key_of(&self, tokens: impl Iterator<Item = (Span, Token)>) -> KeyBuilder {
        let (mut key, mut spacing) = (KeyBuilder::default(), Spacing::default());
        tokens.for_each(|(span, token)| self.add_to(&mut key, token, spacing.before(&self.text, &span, token)));
        key
    }

    pub(super) fn add_to(&self, key: &mut KeyBuilder, token: Token, space: Space) {
        key.add_space(space);
        match token {
            Token::Word(word) => key.add(word),
            Token::Prefix(word) => key.add_prefix(word),
            Token::Alias(place) => key.add_alias(&self.aliases[place].value, space.is_in_body),
            Token::Use(_) => key.add(ERASED),
            Token::Distinct(number) => key.add_distinct(&[number]),
        }
    }
}

/// Follows a row of tokens, to tell what stands between them.
#[derive(Default)]
pub(super) struct Spacing {
    /// Where the last token ends.
    end: Option<usize>,
    follows_prefix: bool,
    /// How many `<` are open, from that of a dialect's body on.
    depth: usize,
}

impl Spacing {
    /// Takes the next token.
    pub(super) fn before(&mut self, text: &[u8], span: &Span, token: Token) -> Space {
        let hash = match text.get(self.end.replace(span.end).unwrap_or(span.start)..span.start).unwrap_or_default() {
            [] => 0,
            [b' '] => 1,
            space if space.contains(&b'\r') => {
                hash(String::from_utf8_lossy(space).replace("\r\n", "\n").replace('\r', "\n"))
            }
            space => hash(space),
        };
        let is_in_body = self.depth > 0;
        if self.follows_prefix || is_in_body {
            // `->` and the `<=` and `>=` of an integer set are no brackets.
            match text[span.start - 1..] {
                [b'-', b'>', ..] | [b' ', b'<' | b'>', b'=', ..] => {}
                [_, b'<', ..] => self.depth += 1,
                [_, b'>', ..] => self.depth = self.depth.saturating_sub(1),
                _ => {}
            }
        }
        self.follows_prefix = matches!(token, Token::Prefix(_));
        Space { hash, is_in_body }
    }
}

/// The tokens of a text that needs no tree: a location, or what the user searches for.
pub(crate) fn words(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let mut word: &[u8] = &[];
    std::iter::from_fn(move || {
        let rest = Some(text.trim_ascii_start()).filter(|rest| !rest.is_empty())?;
        (word, text) = rest.split_at(token_len(rest, word));
        Some(word)
    })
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
