//! Cuts a RUN line into commands and words, and remembers where in the file each came from.

use std::borrow::Cow;
use std::mem;

use crate::Span;

/// Text that was put together from several lines, with the file's offset of each byte.
#[derive(Clone, Debug, Default)]
pub(super) struct Traced {
    pub(super) bytes: Vec<u8>,
    origins: Vec<usize>,
}

impl Traced {
    pub(super) fn append(&mut self, text: &[u8], span: Span) {
        self.bytes.extend(&text[span.clone()]);
        self.origins.extend(span);
    }

    pub(super) fn copy(&mut self, from: &Self, range: Span) {
        self.bytes.extend(&from.bytes[range.clone()]);
        self.origins.extend(&from.origins[range]);
    }

    pub(super) fn part(&self, range: Span) -> Self {
        Self { bytes: self.bytes[range.clone()].into(), origins: self.origins[range].into() }
    }

    /// Drops a final backslash, and tells whether there was one.
    pub(super) fn take_continuation(&mut self) -> bool {
        self.bytes.pop_if(|byte| *byte == b'\\').and_then(|_| self.origins.pop()).is_some()
    }

    pub(super) fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.bytes)
    }

    /// Where it is written, as far as it is written in one stretch.
    pub(super) fn span(&self) -> Option<Span> {
        let start = *self.origins.first()?;
        Some(start..start + self.origins.iter().zip(start..).take_while(|&(&origin, at)| origin == at).count())
    }
}

/// A program and its arguments, without quotes and redirections.
#[derive(Debug, Default)]
pub(super) struct Command {
    pub(super) words: Vec<Traced>,
    /// Its output goes into the next command.
    pub(super) is_piped: bool,
    /// The `||` before it, unless it reads a file with `<`.
    pub(super) after_or: Option<Span>,
}

pub(super) fn commands(line: &Traced) -> Vec<Command> {
    let (mut commands, mut command, mut at) = (Vec::new(), Command::default(), 0);
    let mut is_redirection = false;
    while let rest @ [first, ..] = &line.bytes[at..] {
        match rest {
            [b' ' | b'\t', ..] => at += 1,
            [b'<' | b'>', b'&', ..] | [b'&', b'>', ..] | [b'0'..=b'9', b'>', b'&', ..] => {
                (at, is_redirection) = (at + 2 + usize::from(first.is_ascii_digit()), true);
            }
            [b'<' | b'>', ..] | [b'0'..=b'9', b'>', ..] => {
                command.after_or.take_if(|_| *first == b'<');
                (at, is_redirection) = (at + 1, true);
            }
            [b'|', b'|', ..] => {
                let next = Command { after_or: line.part(at..at + 2).span(), ..Command::default() };
                commands.push(mem::replace(&mut command, next));
                at += 2;
            }
            [b'|' | b'&' | b';' | b'(' | b')', ..] => {
                command.is_piped = *first == b'|';
                commands.push(mem::take(&mut command));
                at += 1;
            }
            _ => {
                let word = read_word(line, &mut at);
                if !mem::take(&mut is_redirection) {
                    command.words.push(word);
                }
            }
        }
    }
    commands.push(command);
    commands
}

fn read_word(line: &Traced, at: &mut usize) -> Traced {
    let (mut word, mut quote) = (Traced::default(), None);
    while let Some(&byte) = line.bytes.get(*at) {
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
