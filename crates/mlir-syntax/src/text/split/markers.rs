//! Whether `// -----` splits a file, as its RUN lines decide.

use std::sync::Arc;

use crate::text::lines::MARKER;
use crate::text::lit::programs::{is_own_file, is_script, is_unknown_substitution, split_wrappers};
pub(crate) use crate::text::lit::script::PART;
use crate::text::lit::script::{RunLine, RunReader, keyword};
use crate::text::lit::shell::{Command, Traced};

const SPLIT_FLAG: &str = "split-input-file";

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Markers {
    /// Shared, since every piece keeps a copy of this state.
    reader: Option<Arc<RunReader>>,
    has_run_line: bool,
    /// A script or a substitution may add the flag where we cannot see it.
    may_hide_flag: bool,
    /// The names of the cases have shown that it does.
    has_repeated_name: bool,
    /// The marker of `--split-input-file`.
    anywhere: Option<Arc<[u8]>>,
    is_archive: bool,
    /// The first marker has passed, so later RUN lines change nothing.
    is_decided: bool,
}

impl Markers {
    /// Takes note of a line, and tells whether it is the last of its piece.
    pub(super) fn splits_at(&mut self, line: &[u8]) -> bool {
        if !self.is_decided && keyword(line, 0..line.len()).is_some() {
            if let Some(run) = Arc::make_mut(self.reader.get_or_insert_default()).read(line, 0..line.len()) {
                self.read(&run);
            }
            return false;
        }
        if is_at_margin(line) {
            self.decide();
        }
        let splits = match &self.anywhere {
            Some(marker) => memchr::memchr_iter(marker[0], line).any(|at| line[at..].starts_with(marker)),
            None => self.are_a_guess() && is_at_margin(line),
        };
        if splits {
            self.decide();
        }
        splits
    }

    /// Whether a line is the heading of a file in an archive, and so the first of its piece.
    pub(super) fn starts_part(&mut self, line: &[u8]) -> bool {
        let starts = self.is_archive && line.starts_with(PART);
        if starts {
            self.decide();
        }
        starts
    }

    /// Whether no RUN line shows if the file is split.
    pub(super) fn are_a_guess(&self) -> bool {
        self.anywhere.is_none() && (!self.has_run_line || self.has_repeated_name)
    }

    /// Whether a RUN line may split the file out of sight, and nothing has shown yet that it does.
    pub(super) fn are_in_doubt(&self) -> bool {
        self.may_hide_flag && self.anywhere.is_none() && !self.has_repeated_name
    }

    pub(super) fn end_doubt(&mut self) {
        self.has_repeated_name = true;
    }

    fn decide(&mut self) {
        self.is_decided = true;
        if let Some(unfinished) = self.reader.take().and_then(|reader| Arc::unwrap_or_clone(reader).finish()) {
            self.read(&unfinished);
        }
    }

    /// A definition counts too, since the RUN line that uses it may come after the first marker.
    fn read(&mut self, run: &RunLine) {
        let commands = run.commands();
        let mut words = commands.iter().flat_map(|command| &command.words);
        self.has_run_line = true;
        self.is_archive |= words.clone().any(|word| word.bytes == b"split-file");
        if run.has_flag(SPLIT_FLAG) {
            self.anywhere.get_or_insert_with(|| words.find_map(own_marker).unwrap_or(MARKER).into());
        }
        let mut is_fed = false;
        for command in commands.iter().filter(|_| !run.is_definition) {
            self.may_hide_flag |= may_hide_flag(command, is_fed);
            is_fed = command.is_piped;
        }
    }
}

/// The value of `--split-input-file=MARKER`. Only one that is a comment leaves a text that parses.
fn own_marker(word: &Traced) -> Option<&[u8]> {
    let flag = word.bytes.strip_prefix(b"--").or(word.bytes.strip_prefix(b"-"))?;
    flag.strip_prefix(SPLIT_FLAG.as_bytes())?.strip_prefix(b"=").filter(|marker| marker.starts_with(b"//"))
}

/// A command that `is_fed` by a pipe reads another's output, and not the test.
fn may_hide_flag(command: &Command, is_fed: bool) -> bool {
    command.branches().into_iter().any(|words| {
        let (_, words) = split_wrappers(words);
        let reads_test = words.iter().chain(&command.input).any(|word| is_own_file(&word.bytes));
        !is_fed
            && (words.first().is_some_and(|program| is_script(&program.bytes))
                || (reads_test && words.iter().any(|word| is_unknown_substitution(&word.bytes))))
    })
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
