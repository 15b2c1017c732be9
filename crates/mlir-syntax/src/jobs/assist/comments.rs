//! What a comment holds.

use super::path_to;
use crate::Document;
use crate::text::lit::directive::{comment, is_word_part, pattern_of};
use crate::tree::syntax::kind;
use crate::words::{PROSE_LABELS, is_among};

/// Whether a cursor at this byte is within a comment, or at its end.
pub fn is_in_comment(document: &Document, offset: usize) -> bool {
    let path = path_to(document, offset.saturating_sub(1));
    path.into_iter().any(|node| kind(node).is_comment() && node.start_byte() < offset)
}

/// The first word of the comment on a line, which may be empty, and what follows it.
pub(super) fn first_word(line: &[u8]) -> Option<(&[u8], &[u8])> {
    let words = &line[comment(line, 0..line.len())?.start..];
    Some(words.split_at(words.iter().take_while(|&&byte| is_word_part(byte)).count()))
}

/// The pattern of a line that looks like a directive of FileCheck, with any prefix but one such as `TODO`.
pub(super) fn pattern(line: &[u8]) -> Option<&[u8]> {
    pattern_of(line).filter(|_| !first_word(line).is_some_and(|(word, _)| is_among(word, PROSE_LABELS)))
}
