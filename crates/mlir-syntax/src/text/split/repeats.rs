//! Tells from its names that a test is split, where its RUN lines do not show that.
//!
//! If a case defines a name at the top level that an earlier one has defined, the two cannot be one
//! module. Until then they may be, and a case may use what an earlier one defines.

use std::collections::HashMap;

use super::log::opened_braces;
use super::markers::is_at_margin;

#[derive(Default)]
pub(super) struct Repeats {
    /// Where the case starts that first defines each name.
    names: HashMap<Vec<u8>, usize>,
    case: usize,
    depth: isize,
}

impl Repeats {
    /// Takes a line, and where the next starts. If it repeats a name, gives the start of its case.
    pub(super) fn follow(&mut self, line: &[u8], next: usize) -> Option<usize> {
        if is_at_margin(line) {
            (self.case, self.depth) = (next, 0);
        }
        let is_top = self.depth <= 0;
        self.depth += opened_braces(line);
        let mut names = defined_names(line.trim_ascii()).into_iter().filter(|_| is_top);
        names.any(|name| *self.names.entry(name.into()).or_insert(self.case) < self.case).then_some(self.case)
    }
}

/// An alias, the results of an operation, or the symbol of one that opens a region.
fn defined_names(line: &[u8]) -> Vec<&[u8]> {
    let (head, sigils): (_, &[u8]) = match line {
        [b'#' | b'!' | b'%', ..] => (&line[..memchr::memchr(b'=', line).unwrap_or(0)], b"#!%"),
        [b'a'..=b'z', .., b'{'] => (&line[..memchr::memchr(b'(', line).unwrap_or(line.len())], b"@"),
        _ => return Vec::new(),
    };
    let words = head.split(|byte| b" \t,:".contains(byte));
    words.filter(|word| word.first().is_some_and(|first| sigils.contains(first))).collect()
}
