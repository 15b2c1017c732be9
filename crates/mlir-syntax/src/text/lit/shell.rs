//! Cuts a RUN line into commands and words, and remembers where in the file each came from.

use std::borrow::Cow;
use std::mem;

use memchr::memmem;

use crate::Span;

/// Text that was put together from several lines, with the file's offset of each byte.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Traced {
    pub(crate) bytes: Vec<u8>,
    origins: Vec<usize>,
}

impl Traced {
    pub(crate) fn append(&mut self, text: &[u8], span: Span) {
        self.bytes.extend(&text[span.clone()]);
        self.origins.extend(span);
    }

    pub(crate) fn copy(&mut self, from: &Self, range: Span) {
        self.bytes.extend(&from.bytes[range.clone()]);
        self.origins.extend(&from.origins[range]);
    }

    pub(crate) fn part(&self, range: Span) -> Self {
        Self { bytes: self.bytes[range.clone()].into(), origins: self.origins[range].into() }
    }

    /// Drops a final backslash, and tells whether there was one.
    pub(crate) fn take_continuation(&mut self) -> bool {
        self.bytes.pop_if(|byte| *byte == b'\\').and_then(|_| self.origins.pop()).is_some()
    }

    pub(crate) fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }

    /// Where it is written, as far as it is written in one stretch.
    pub(crate) fn span(&self) -> Option<Span> {
        let start = *self.origins.first()?;
        Some(start..start + self.origins.iter().zip(start..).take_while(|&(&origin, at)| origin == at).count())
    }
}

/// A program and its arguments, without quotes and redirections.
#[derive(Debug, Default)]
pub(crate) struct Command {
    pub(crate) words: Vec<Traced>,
    /// Its output goes into the next command.
    pub(crate) is_piped: bool,
    /// The `||` before it, unless it reads a file with `<`.
    pub(crate) after_or: Option<Span>,
    /// The file that it reads with `<`.
    pub(crate) input: Option<Traced>,
    /// Where it is in the text of its RUN line, with its redirections.
    pub(crate) extent: Span,
}

impl Command {
    /// The commands within `%if condition %{ one %} %else %{ other %}`, or else the one command.
    pub(crate) fn branches(&self) -> Vec<&[Traced]> {
        if self.words.iter().position(|word| word.bytes == b"%if").is_some_and(|at| at > 0) {
            return vec![&self.words];
        }
        let parts = self.words.split(|word| matches!(&word.bytes[..], b"%if" | b"%{" | b"%}" | b"%else"));
        parts.filter(|part| !part.is_empty()).collect()
    }
}

pub(crate) fn commands(line: &Traced) -> Vec<Command> {
    let (mut commands, mut command, mut at) = (Vec::new(), Command::default(), 0);
    let mut redirection = None;
    while let rest @ [first, ..] = &line.bytes[at..] {
        match rest {
            [b' ' | b'\t', ..] => at += 1,
            [b'<' | b'>', b'&', ..] | [b'&', b'>', ..] | [b'0'..=b'9', b'>', b'&', ..] => {
                (at, redirection) = (at + 2 + usize::from(first.is_ascii_digit()), Some(b'&'));
            }
            [b'<' | b'>', ..] | [b'0'..=b'9', b'>', ..] => {
                command.after_or.take_if(|_| *first == b'<');
                (at, redirection) = (at + 1, Some(*first));
            }
            [b'|' | b'&' | b';' | b'(' | b')', ..] => {
                let after_or = rest.starts_with(b"||").then(|| line.part(at..at + 2).span()).flatten();
                (command.is_piped, command.extent.end) = (*first == b'|' && after_or.is_none(), at);
                at += 1 + usize::from(after_or.is_some());
                commands.push(mem::replace(&mut command, Command { after_or, extent: at..at, ..Command::default() }));
            }
            // The `||` and parentheses of a condition are lit's, and not the shell's.
            [b'%', b'i', b'f', b' ' | b'\t', ..] => {
                command.words.push(line.part(at..at + 3));
                at += memmem::find(rest, b"%{").map_or(rest.len(), |len| len + 2);
            }
            _ => match (read_word(line, &mut at), redirection.take()) {
                (word, None) => command.words.push(word),
                (word, Some(b'<')) => command.input = Some(word),
                _ => {}
            },
        }
    }
    command.extent.end = at;
    commands.push(command);
    commands
}

/// The length of the `%(line)` or `%(line+2)` that starts a text.
pub(crate) fn line_substitution_len(text: &[u8]) -> Option<usize> {
    let rest = text.strip_prefix(b"%(line")?;
    let len = rest.iter().take_while(|byte| b" +-0123456789".contains(byte)).count();
    (rest.get(len) == Some(&b')')).then_some(text.len() - rest.len() + len + 1)
}

fn read_word(line: &Traced, at: &mut usize) -> Traced {
    let (mut word, mut quote) = (Traced::default(), None);
    while let Some(&byte) = line.bytes.get(*at) {
        if let Some(len) = line_substitution_len(&line.bytes[*at..]) {
            word.copy(line, *at..*at + len);
            *at += len;
            continue;
        }
        let next = line.bytes.get(*at + 1);
        match (quote, byte) {
            (None, b' ' | b'\t' | b'|' | b'&' | b';' | b'(' | b')' | b'<' | b'>') => break,
            (None, b'"' | b'\'') => quote = Some(byte),
            (Some(open), _) if open == byte => quote = None,
            (None, b'\\') | (Some(b'"'), b'\\')
                if next.is_some_and(|next| quote.is_none() || b"\"\\".contains(next)) =>
            {
                *at += 1;
                word.copy(line, *at..*at + 1);
            }
            _ => word.copy(line, *at..*at + 1),
        }
        *at += 1;
    }
    word
}
