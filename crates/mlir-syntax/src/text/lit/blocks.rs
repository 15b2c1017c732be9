//! The parts of a FileCheck pattern that are not plain text: `{{regex}}` and `[[variable]]`.

use memchr::memmem;

use crate::Span;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Block {
    /// `{{...}}`
    Regex,
    /// `[[...]]`, of a string or a number.
    Variable,
    /// A `{{` that nothing ends. Like the two below, it is the last block of its pattern.
    OpenRegex,
    /// A `[[` that nothing ends.
    OpenVariable,
    /// A `[[` up to a single `]`, as in `dense<[[1], [2]]>`.
    NestedList,
}

/// The blocks of a pattern, with their brackets.
pub(crate) fn blocks(pattern: &[u8]) -> impl Iterator<Item = (Block, Span)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        let (block, span) = loop {
            at += memchr::memchr2(b'{', b'[', &pattern[at..])?;
            match pattern[at..] {
                [b'{', b'{', ..] => break regex(pattern, at),
                [b'[', b'[', b'[', ..] => at += 1,
                [b'[', b'[', ..] => break variable(pattern, at),
                _ => at += 1,
            }
        };
        at = if matches!(block, Block::Regex | Block::Variable) { span.end } else { pattern.len() };
        Some((block, span))
    })
}

fn regex(pattern: &[u8], start: usize) -> (Block, Span) {
    match memmem::find(&pattern[start..], b"}}") {
        Some(len) => (Block::Regex, start..start + len + 2),
        None => (Block::OpenRegex, start..start + 2),
    }
}

/// The regex of a definition may hold brackets of its own.
fn variable(pattern: &[u8], start: usize) -> (Block, Span) {
    let (mut at, mut depth) = (start + 2, 0);
    loop {
        match pattern.get(at..).unwrap_or_default() {
            [b']', b']', ..] if depth == 0 => return (Block::Variable, start..at + 2),
            [b']', ..] if depth == 0 => return (Block::NestedList, start..at + 1),
            [] => return (Block::OpenVariable, start..start + 2),
            [b']', ..] => depth -= 1,
            [b'[', ..] => depth += 1,
            [b'\\', ..] => at += 1,
            _ => {}
        }
        at += 1;
    }
}

/// The length of the variable name that starts a text, with any `$`, or 0.
pub(crate) fn name_len(text: &[u8]) -> usize {
    let name = text.strip_prefix(b"$").unwrap_or(text);
    let len = name.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'_').count();
    if len == 0 || name[0].is_ascii_digit() { 0 } else { text.len() - name.len() + len }
}
