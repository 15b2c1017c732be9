//! Reads RUN lines as lit does: anywhere in a line, joined at a `\`, and with `DEFINE:` expanded.

use std::collections::HashMap;

use memchr::memmem;

use super::programs::file_name;
use super::shell::{self, Command, Traced};
use crate::Span;
use crate::text::lines::{contains, line_end, lines, trimmed};
use crate::words::LIT_COMMANDS;

/// What `split-file` puts before each file of an archive.
pub(crate) const PART: &[u8] = b"//--- ";

/// How many bytes the `DEFINE:` lines of a test may expand to, since they can refer to themselves.
const MAX_EXPANSION: usize = 1 << 20;

/// A `RUN:`, `DEFINE:` or `REDEFINE:` line, with those that continue it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct RunLine {
    /// From the first keyword to the end of the last line.
    pub(crate) span: Span,
    /// The commands, or for a definition its value.
    pub(crate) text: Traced,
    pub(crate) is_definition: bool,
    /// Its last line ends in `\`, and no line continues it.
    pub(crate) is_unfinished: bool,
}

impl RunLine {
    pub(crate) fn commands(&self) -> Vec<Command> {
        shell::commands(&self.text)
    }

    /// Whether it holds this option, which is named without dashes, even within a quoted command.
    pub(crate) fn has_flag(&self, name: &str) -> bool {
        contains(&self.text.bytes, &format!("-{name}"))
    }
}

/// Takes the lines of a file in order. It keeps no text but that of definitions, so it works on a stream.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct RunReader {
    /// The lines so far that end in `\`.
    pending: Option<RunLine>,
    substitutions: HashMap<Vec<u8>, Traced>,
    expanded_len: usize,
    /// `END.` has been read.
    has_ended: bool,
}

impl RunReader {
    /// Gives the RUN line or definition that this line of `text` completes.
    pub(crate) fn read(&mut self, text: &[u8], line: Span) -> Option<RunLine> {
        let (keyword, rest) = keyword(text, line).filter(|_| !self.has_ended)?;
        if keyword == "END." {
            self.has_ended = true;
            return None;
        }
        let (start, end) = (rest.start - keyword.len(), trimmed(text, rest.clone()).end);
        let first = || RunLine { span: start..end, is_definition: keyword != "RUN:", ..RunLine::default() };
        let pending = self.pending.get_or_insert_with(first);
        pending.span.end = end;
        pending.text.append(text, rest.start..end);
        if pending.text.take_continuation() { None } else { self.complete() }
    }

    /// Gives the line that still waits to be continued.
    pub(crate) fn finish(&mut self) -> Option<RunLine> {
        self.complete().map(|line| RunLine { is_unfinished: true, ..line })
    }

    /// Whether definitions were left unexpanded, since they grew past the limit.
    pub(crate) fn has_given_up(&self) -> bool {
        self.expanded_len >= MAX_EXPANSION
    }

    fn complete(&mut self) -> Option<RunLine> {
        let mut line = self.pending.take()?;
        let bytes = &line.text.bytes;
        if !line.is_definition {
            line.text = self.expand(&line.text);
        } else if let Some(equals) = memchr::memchr(b'=', bytes) {
            let value = line.text.part(trimmed(bytes, equals + 1..bytes.len()));
            self.substitutions.insert(bytes[..equals].trim_ascii().into(), value.clone());
            line.text = value;
        }
        Some(line)
    }

    fn expand(&mut self, line: &Traced) -> Traced {
        let (mut expanded, mut open) = (Traced::default(), vec![(line, 0)]);
        while let Some((source, at)) = open.pop() {
            let rest = &source.bytes[at..];
            let known = memmem::find_iter(rest, b"%{").find_map(|start| {
                let end = start + 2 + rest[start + 2..].iter().position(|byte| b"%} ".contains(byte))?;
                Some((start..end + 1, self.substitutions.get(&rest[start..=end])?))
            });
            match known.filter(|_| self.expanded_len < MAX_EXPANSION) {
                Some((name, value)) => {
                    self.expanded_len += value.bytes.len() + 1;
                    expanded.copy(source, at..at + name.start);
                    open.extend([(source, at + name.end), (value, 0)]);
                }
                None => expanded.copy(source, at..source.bytes.len()),
            }
        }
        expanded
    }
}

/// The RUN lines of a whole file, without its definitions.
pub(crate) fn run_lines(text: &[u8], reader: &mut RunReader) -> Vec<RunLine> {
    let mut all: Vec<_> = lines(text).filter_map(|line| reader.read(text, line)).collect();
    all.extend(reader.finish());
    all.retain(|line| !line.is_definition);
    all
}

/// The first of `RUN:`, `DEFINE:`, `REDEFINE:` and `END.` on a line, wherever it stands, and the rest of the line.
pub(crate) fn keyword(text: &[u8], line: Span) -> Option<(&'static str, Span)> {
    memchr::memchr3_iter(b'R', b'D', b'E', &text[line.clone()]).find_map(|at| {
        let rest = &text[line.start + at..line.end];
        let ends = rest.strip_prefix(b"END.").is_some_and(|after| after.trim_ascii_start().is_empty());
        let keyword = LIT_COMMANDS.iter().copied().find(|keyword| rest.starts_with(keyword.as_bytes()));
        keyword.or(ends.then_some("END.")).map(|keyword| (keyword, line.start + at + keyword.len()..line.end))
    })
}

/// The files that `split-file` would take out of a test, by name.
pub(crate) fn archive_parts(text: &[u8]) -> HashMap<&[u8], Span> {
    let is_at_margin = |&at: &usize| text[..at].ends_with(b"\n");
    let starts: Vec<usize> = memmem::find_iter(text, PART).filter(is_at_margin).collect();
    let ends = starts.iter().skip(1).map(|next| next - 1).chain([text.len()]);
    let part = |(&start, end): (&usize, usize)| {
        let name = start + PART.len()..line_end(text, start);
        (file_name(text[name.clone()].trim_ascii()), name.end..end)
    };
    let mut parts = HashMap::new();
    for (name, span) in starts.iter().zip(ends).map(part) {
        // Of two files with one name, in different folders, neither is known for sure.
        parts.entry(name).and_modify(|known| *known = 0..0).or_insert(span);
    }
    parts.retain(|_, span| span.start < span.end);
    parts
}
