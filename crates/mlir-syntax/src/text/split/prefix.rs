//! What a logger puts before each line, such as `2026-03-01T10:00:00Z `, `#8 1.234 ` or `[rank0]: `.
//!
//! No logger is known by name. The text before one dump header is taken as a pattern for the other lines.

use crate::text::lines::contains;

/// Longer text before a header is a dump that was cut off.
const LONGEST: usize = 512;

#[derive(Debug)]
pub(super) struct Prefix {
    /// Its words and its punctuation. Any blanks may stand before each, since numbers are often padded.
    tokens: Vec<Token>,
    /// The blanks that it ends with. Any more are the line's own indent.
    blanks: Box<[u8]>,
}

#[derive(Debug)]
enum Token {
    Exact(Box<[u8]>),
    /// Any word with a digit.
    Number,
    /// Any word, since `INFO` may become `WARN`.
    Word,
}

impl Prefix {
    /// The pattern of the text before a header, unless it is a comment or ends amid a word.
    pub(super) fn like(text: &[u8]) -> Option<Self> {
        if is_in_word(text.last()?) || text.len() > LONGEST || contains(text, "//") || text.contains(&b'\r') {
            return None;
        }
        let spelled: Vec<&[u8]> = tokens(text).collect();
        // A short pattern such as `E` would match code, if its words could be any.
        let is_telling = spelled.len() >= 3 && spelled.iter().any(|token| has_digit(token));
        let tokens = spelled.into_iter().map(|token| match token {
            _ if has_digit(token) => Token::Number,
            [first, ..] if is_telling && first.is_ascii_alphabetic() => Token::Word,
            _ => Token::Exact(token.into()),
        });
        Some(Self { tokens: tokens.collect(), blanks: text[text.trim_ascii_end().len()..].into() })
    }

    /// How many bytes it takes at the start of a line, if the line has it.
    pub(super) fn len_in(&self, line: &[u8]) -> Option<usize> {
        let mut rest = line;
        for token in &self.tokens {
            let spelled;
            (spelled, rest) = first_token(rest)?;
            let fits = match token {
                Token::Exact(own) => **own == *spelled,
                Token::Number => has_digit(spelled),
                Token::Word => is_in_word(&spelled[0]),
            };
            fits.then_some(())?;
        }
        let blanks = rest.iter().zip(&self.blanks).take_while(|(found, own)| found == own).count();
        // An empty line may have lost its trailing blanks.
        let is_whole = blanks == self.blanks.len() || matches!(rest[blanks..], [] | [b'\r' | b'\n', ..]);
        is_whole.then_some(line.len() - rest.len() + blanks)
    }
}

/// The word of a prefix that names one of several processes, as `rank0` and `gw3` do.
pub(super) fn process(prefix: &[u8]) -> Option<&str> {
    let is_numbered = |word: &&[u8]| {
        let (name, number) = word.split_at(word.iter().take_while(|byte| byte.is_ascii_lowercase()).count());
        !name.iter().all(u8::is_ascii_hexdigit) && !number.is_empty() && number.iter().all(u8::is_ascii_digit)
    };
    str::from_utf8(tokens(prefix).find(is_numbered)?).ok()
}

fn tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::successors(first_token(text), |(_, rest)| first_token(rest)).map(|(token, _)| token)
}

/// A word or one other byte, and what follows it.
fn first_token(text: &[u8]) -> Option<(&[u8], &[u8])> {
    let text = &text[text.iter().position(|byte| !matches!(byte, b' ' | b'\t'))?..];
    Some(text.split_at(text.iter().take_while(|byte| is_in_word(byte)).count().max(1)))
}

fn is_in_word(byte: &u8) -> bool {
    matches!(byte, b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' | b'.' | b'_' | b'-' | b'+' | b'/')
}

fn has_digit(word: &[u8]) -> bool {
    word.iter().any(u8::is_ascii_digit)
}
