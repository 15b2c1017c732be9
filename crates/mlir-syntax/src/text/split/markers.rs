//! Whether `// -----` splits a file, as its RUN lines decide.

use std::sync::Arc;

use memchr::memmem;

use crate::words;

pub(crate) const MARKER: &[u8] = b"// -----";

/// What `split-file` puts before each file of an archive.
pub(crate) const PART: &[u8] = b"//--- ";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Markers {
    has_run_line: bool,
    /// The marker of `--split-input-file`.
    anywhere: Option<Arc<[u8]>>,
    is_archive: bool,
    /// The first marker has passed, so later RUN lines change nothing.
    is_decided: bool,
}

impl Markers {
    /// Takes note of a line, and tells whether it is the last of its piece.
    pub(super) fn splits_at(&mut self, line: &[u8]) -> bool {
        if !self.is_decided
            && let Some(command) = command(line)
        {
            self.read(command);
            return false;
        }
        let splits = match &self.anywhere {
            Some(marker) => memchr::memchr_iter(marker[0], line).any(|at| line[at..].starts_with(marker)),
            None => self.are_a_guess() && is_at_margin(line),
        };
        self.is_decided |= splits || is_at_margin(line);
        splits
    }

    /// Whether a line is the heading of a file in an archive, and so the first of its piece.
    pub(super) fn starts_part(&mut self, line: &[u8]) -> bool {
        let starts = self.is_archive && line.starts_with(PART);
        self.is_decided |= starts;
        starts
    }

    /// Whether no RUN line says if the file is split.
    pub(super) fn are_a_guess(&self) -> bool {
        !self.has_run_line
    }

    fn read(&mut self, command: &[u8]) {
        const FLAG: &[u8] = b"-split-input-file";
        self.has_run_line = true;
        self.is_archive |= command.split(u8::is_ascii_whitespace).any(|word| word == b"split-file");
        if let Some(at) = memmem::find(command, FLAG) {
            // Only a marker that is a comment leaves a text that parses.
            let own = match &command[at + FLAG.len()..] {
                [b'=', quote @ (b'"' | b'\''), value @ ..] => value.split(|byte| byte == quote).next(),
                _ => None,
            };
            self.anywhere.get_or_insert_with(|| own.filter(|own| own.starts_with(b"//")).unwrap_or(MARKER).into());
        }
    }
}

/// What follows `RUN:`, or a `DEFINE:` whose text a RUN line may use.
pub(crate) fn command(line: &[u8]) -> Option<&[u8]> {
    let comment = line.trim_ascii_start().strip_prefix(b"//")?;
    let text = &comment[comment.iter().take_while(|byte| b"/ \t".contains(byte)).count()..];
    words::LIT_COMMANDS.iter().find_map(|keyword| text.strip_prefix(keyword.as_bytes()))
}

/// A longer rule of dashes, and a title between two rules, are decoration.
pub(super) fn is_at_margin(line: &[u8]) -> bool {
    let rest = line.strip_prefix(MARKER).map(<[u8]>::trim_ascii_end);
    rest.is_some_and(|rest| rest.first().is_none_or(u8::is_ascii_whitespace) && !rest.ends_with(b"-"))
}

/// Whether the heading of a file in an archive has a name such as `library.c`.
pub(super) fn names_other_language(heading: &[u8]) -> bool {
    let name = heading[PART.len()..].trim_ascii();
    name.contains(&b'.') && !name.ends_with(b"mlir")
}
