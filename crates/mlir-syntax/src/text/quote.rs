//! Parts of the user's text, short enough to show.

use super::lines::{line_end, line_start};

/// The most characters that a hover quotes from one place.
pub(crate) const LONGEST_QUOTE: usize = 400;

/// At most this many characters, and `…` if there are more.
pub(crate) fn shorten(text: &[u8], most: usize) -> String {
    let start = String::from_utf8_lossy(&text[..text.len().min(4 * most + 4)]);
    match start.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &start[..end]),
        None => start.into(),
    }
}

/// The start of some text, for a message.
pub(crate) fn excerpt(text: &[u8]) -> String {
    const MOST: usize = 40;
    let start = &text[..text.len().min(4 * MOST + 4)];
    shorten(start[..line_end(start, 0)].trim_ascii_end(), MOST)
}

/// The line of a byte. If the byte is far into a long line, the quote starts there.
pub(crate) fn line_at(text: &[u8], at: usize) -> String {
    let near = at.saturating_sub(LONGEST_QUOTE / 2);
    let start = near + line_start(&text[near..], at - near);
    let is_far = start > 0 && start == near;
    let rest = &text[if is_far { at } else { start }..text.len().min(at + 8 * LONGEST_QUOTE)];
    let line = shorten(rest[..line_end(rest, 0)].trim_ascii(), LONGEST_QUOTE);
    if is_far { format!("…{line}") } else { line }
}
