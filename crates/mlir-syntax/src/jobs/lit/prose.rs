//! Tells a pattern from a sentence, so that a comment which starts like a directive raises no alarm.

use crate::text::lit::directive::is_word_part;
use crate::words::{SENTENCE_WORDS, is_among};

/// Only the start of a long line is looked at.
const MAX_WORDS: usize = 24;

/// What a text looks like, from the least like a pattern to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Look {
    /// Mostly plain words, with some that only sentences have.
    Sentence,
    /// Mostly plain words. So is an error message that a test expects.
    Words,
    Unclear,
    /// It starts as a line of MLIR does.
    Code,
    /// It has a variable or a regex.
    Pattern,
}

pub(super) fn look(text: &str) -> Look {
    let words: Vec<&str> = text.split_ascii_whitespace().take(MAX_WORDS).collect();
    let plain: Vec<&str> = words.iter().filter_map(|word| plain_word(word)).collect();
    let joining = plain.iter().filter(|word| is_among(word.to_ascii_lowercase().as_bytes(), SENTENCE_WORDS)).count();
    let is_wordy = plain.len() >= 2 && plain.len() * 2 > words.len();
    let starts_as_code = words.first().is_some_and(|first| starts_code(first));
    // As in `gpu.launch is lowered later`.
    let is_about_code = joining > 0 && plain.len() >= 3 && plain.len() + 1 == words.len();
    let ends_sentence = plain.len() == words.len() && text.trim_end().ends_with('.');
    if (joining > usize::from(starts_as_code) && is_wordy) || is_about_code || ends_sentence {
        Look::Sentence
    } else if has_block(text) {
        Look::Pattern
    } else if joining > 1 || (joining > 0 && !starts_as_code && plain.len() >= 3) {
        Look::Sentence
    } else if starts_as_code {
        Look::Code
    } else if is_wordy {
        Look::Words
    } else {
        Look::Unclear
    }
}

/// A word of letters, without the punctuation of a sentence around it.
fn plain_word(word: &str) -> Option<&str> {
    let word = word.trim_start_matches('(').trim_end_matches(['.', ',', ';', ':', ')', '?', '!']);
    let is_plain =
        word.starts_with(char::is_alphabetic) && word.chars().all(|c| c.is_alphabetic() || "-'/".contains(c));
    is_plain.then_some(word)
}

/// `{{regex}}` or `[[NAME`. Two brackets before a digit are only a nested list.
fn has_block(text: &str) -> bool {
    let is_variable = |(at, _)| text[at + 2..].starts_with(|c: char| c.is_ascii_uppercase() || "$#@".contains(c));
    text.contains("{{") || text.match_indices("[[").any(is_variable)
}

/// A name with a sigil, a closing brace, or the dotted name of an operation.
fn starts_code(word: &str) -> bool {
    let is_name = |part: &str| part.len() > 1 && part.starts_with(|c: char| c.is_ascii_lowercase());
    let dialect = word.trim_start_matches('"').split_once('.');
    word.starts_with(['%', '@', '^', '#', '!', '}'])
        || matches!(word, "return" | "module")
        || dialect.is_some_and(|(dialect, name)| is_name(dialect) && is_name(name) && dialect.bytes().all(is_word_part))
}
