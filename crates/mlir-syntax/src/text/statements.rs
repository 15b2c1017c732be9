//! Cuts a large text into statements that can be parsed alone.
//!
//! A statement is an operation with its regions, or an alias definition, as whole lines. The cuts are a guess
//! from braces and the starts of lines. Whoever parses the statements must verify them.

use xxhash_rust::xxh3::xxh3_128;

use super::lines::starts_operation;
use super::tokens::{is_word_byte, string_len};
use crate::Span;

/// A text that nests deeper is not cut.
const MOST_LEVELS: usize = 256;

/// A line that is longer holds weights, which are quick to parse and dear to copy.
const LONGEST_LINE: usize = 16 << 20;

/// The statement that is being read within one open brace, or at the top level.
#[derive(Clone, Copy)]
struct Open {
    start: usize,
    indent: usize,
    /// How many statements were found before it. Any later ones lie in its regions.
    found_before: usize,
    is_first: bool,
}

struct Finder {
    longest: usize,
    found: Vec<Span>,
    levels: Vec<Option<Open>>,
}

/// Statements in order. An operation of over `longest` bytes gives those in its regions, and not itself.
///
/// The first and the last of each block are left out. The parser tells a region from a dictionary by the
/// first, and needs what follows the last to see where that ends.
pub(crate) fn find(text: &[u8], longest: usize) -> Option<Vec<Span>> {
    let mut finder = Finder { longest, found: Vec::new(), levels: vec![None] };
    let (mut start, mut goes_on) = (0, false);
    for end in memchr::memchr_iter(b'\n', text) {
        let line = text[start..end].trim_ascii_start();
        if line.len() > LONGEST_LINE {
            return None;
        }
        if line.starts_with(b"^") {
            finder.end_block(start)?;
        } else if !goes_on && (starts_operation(line) || (finder.levels.len() == 1 && defines_alias(&text[start..end])))
        {
            finder.start_statement(start, end - start - line.len())?;
        }
        let code = finder.follow_braces(line, end)?.trim_ascii_end();
        if !code.is_empty() {
            goes_on = matches!(code, [.., b',' | b'=' | b'(' | b'['] | [.., b'-', b'>'])
                || (code.ends_with(b":") && code[0] != b'^');
        }
        start = end + 1;
    }
    Some(finder.found)
}

impl Finder {
    fn start_statement(&mut self, start: usize, indent: usize) -> Option<()> {
        let level = self.levels.last_mut()?;
        match *level {
            // A line that is indented more may go on with the operation above.
            Some(open) if indent > open.indent => return Some(()),
            Some(open) if start - open.start <= self.longest || self.found.len() == open.found_before => {
                self.found.truncate(open.found_before);
                self.found.extend((!open.is_first).then_some(open.start..start));
            }
            _ => {}
        }
        *level = Some(Open { start, indent, found_before: self.found.len(), is_first: level.is_none() });
        Some(())
    }

    fn end_block(&mut self, end: usize) -> Option<()> {
        if let Some(last) = self.levels.last_mut()?.take().filter(|last| end - last.start <= self.longest) {
            self.found.truncate(last.found_before);
        }
        Some(())
    }

    /// Returns the line without its comment. `end` is where it ends in the text.
    fn follow_braces<'t>(&mut self, line: &'t [u8], end: usize) -> Option<&'t [u8]> {
        let mut at = 0;
        // Most lines have no brace and no comment, and then their strings do not matter.
        if memchr::memchr3(b'{', b'}', b'/', line).is_none() {
            return Some(line);
        }
        while let Some(len) = line[at..].iter().position(|byte| matches!(byte, b'{' | b'}' | b'"' | b'/')) {
            at += len;
            match line[at..] {
                [b'"', ..] => at += string_len(&line[at..]) - 1,
                [b'/', b'/', ..] => return Some(&line[..at]),
                [b'{', ..] => (self.levels.len() < MOST_LEVELS).then(|| self.levels.push(None))?,
                [b'}', ..] => {
                    self.end_block(end)?;
                    self.levels.pop();
                }
                _ => {}
            }
            at += 1;
        }
        Some(line)
    }
}

/// `#name =` or `!name =`, at the margin.
fn defines_alias(line: &[u8]) -> bool {
    let [b'#' | b'!', rest @ ..] = line else { return false };
    rest.iter().find(|byte| !is_word_byte(byte) && !b"- ".contains(byte)) == Some(&b'=')
}

/// A hash that statements share if they differ only in digits that cannot change a tree, as `%12 = x.load %3[8]`
/// and `%47 = x.load %5[2]` do. Such statements have the same nodes at the same offsets.
///
/// The digits that can are those of a keyword, such as `f32`, and the `0` of `0x`. `scratch` saves allocations.
pub(crate) fn shape(statement: &[u8], scratch: &mut Vec<u8>) -> (usize, u128) {
    scratch.clear();
    scratch.extend_from_slice(statement);
    let (mut at, len) = (0, statement.len());
    while let Some(gap) = statement[at..].iter().position(u8::is_ascii_digit) {
        let start = at + gap;
        // A keyword is short, so a look at the bytes just before is enough.
        let mut before = statement[start.saturating_sub(16)..start].iter().rev();
        let follows_letter = before.clone().next().is_some_and(|&byte| byte.is_ascii_alphabetic() && byte != b'x');
        let may_be_keyword = follows_letter
            && before.find(|byte| !byte.is_ascii_alphanumeric()).is_none_or(|byte| !b"%#@^_".contains(byte));
        at = start + statement[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        if !may_be_keyword && !statement[start..].starts_with(b"0x") {
            scratch[start..at].fill(b'1');
        }
    }
    (len, xxh3_128(scratch))
}

#[test]
fn a_shape_ignores_only_the_digits_that_no_tree_depends_on() {
    let of = |text: &str| shape(text.as_bytes(), &mut Vec::new());
    assert_eq!(
        of("%v12 = x.a %3[8] : tensor<4x8xf32> loc(#loc7)"),
        of("%v47 = x.a %5[0] : tensor<2x3xf32> loc(#loc9)")
    );
    for [one, other] in [["f32", "f33"], ["4xf16", "4xf17"], ["f8E5M2", "f8E5M3"], ["0x10", "1x10"], ["%1", "%12"]] {
        assert_ne!(of(one), of(other));
    }
}
