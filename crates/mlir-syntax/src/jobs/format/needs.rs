//! The white space that a lit test depends on. In doubt, it does: a test that is not formatted still passes.

use crate::text::lines::{comment_start, contains, lines};
use crate::text::lit::programs::{file_name, is_filecheck, is_own_file, split_wrappers};
use crate::text::lit::script::{RunLine, RunReader};
use crate::words::{self, is_among};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Needs {
    /// FileCheck compares the spaces of patterns.
    pub(super) strict_whitespace: bool,
    pub(super) fragile: Fragile,
}

/// What must stay as it is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Fragile {
    #[default]
    Nothing,
    /// The test may check the column of some code in the file.
    Columns,
    /// The test may compare the file's own text, as `diff` does.
    Text,
}

impl Needs {
    /// `texts` are the pieces of a file, in order.
    pub(super) fn of<'t>(texts: impl IntoIterator<Item = &'t [u8]>) -> Self {
        let texts = Vec::from_iter(texts);
        if !texts.iter().any(|text| contains(text, "RUN:")) {
            return Self::default();
        }
        let all_lines = || texts.iter().flat_map(|&text| lines(text).map(move |line| (text, line)));
        let (mut reader, mut script) = (RunReader::default(), Script::default());
        all_lines().filter_map(|(text, line)| reader.read(text, line)).for_each(|line| script.read(&line));
        reader.finish().inspect(|line| script.read(line));

        // A file of an archive may hold directives that are no comments.
        let may_name_column = |line: &[u8]| {
            let start = if script.is_archive { Some(0) } else { comment_start(line) };
            start.is_some_and(|start| names_a_column(&line[start..]))
        };
        let compares_text = script.runs_text_tool && (script.passes_own_text || script.is_archive);
        // A compiler's message quotes its line of code, with the indent.
        let compares_quote = script.strict_whitespace && script.reads_messages;
        let may_cut_out_column = script.reads_messages && (script.runs_text_tool || script.defines_number);
        let fragile = if compares_text || (script.strict_whitespace && (script.is_archive || script.may_echo_text)) {
            Fragile::Text
        } else if script.may_see_columns
            || compares_quote
            || may_cut_out_column
            || all_lines().any(|(text, it)| may_name_column(&text[it]))
        {
            Fragile::Columns
        } else {
            Fragile::Nothing
        };
        Self { strict_whitespace: script.strict_whitespace, fragile }
    }
}

/// What a test's RUN lines do.
#[derive(Default)]
struct Script {
    strict_whitespace: bool,
    is_archive: bool,
    reads_messages: bool,
    runs_text_tool: bool,
    /// The file goes to a program that does not parse it.
    passes_own_text: bool,
    /// It goes to FileCheck, or to a program that may print it as it is written.
    may_echo_text: bool,
    /// FileCheck is given a number, as in `-DCOLUMN=7`.
    defines_number: bool,
    /// They print every location, or hold the output against another file, which may name columns.
    may_see_columns: bool,
}

impl Script {
    fn read(&mut self, line: &RunLine) {
        self.strict_whitespace |= line.has_flag("strict-whitespace");
        self.reads_messages |= contains(&line.text.bytes, "2>") || contains(&line.text.bytes, "|&");
        self.may_see_columns |= words::LOCATION_FLAGS.iter().any(|flag| line.has_flag(flag));
        for command in line.commands() {
            let Some((program, arguments)) = split_wrappers(&command.words).1.split_first() else { continue };
            let (name, files) = (file_name(&program.bytes), || arguments.iter().chain(&command.input));
            let is_text_tool = is_among(name, words::TEXT_TOOLS);
            self.is_archive |= name == b"split-file";
            self.runs_text_tool |= is_text_tool;
            if is_text_tool || is_among(name, words::COPYING_TOOLS) {
                self.passes_own_text |= files().any(|file| is_own_file(&file.bytes));
            }
            let own_files = files().filter(|file| is_own_file(&file.bytes) || file.bytes.ends_with(b"=%s")).count();
            if is_filecheck(&program.bytes) {
                let is_number = |word: &[u8]| word.starts_with(b"-D") && word.last().is_some_and(u8::is_ascii_digit);
                self.defines_number |= arguments.iter().any(|word| is_number(&word.bytes));
                self.may_echo_text |= own_files > 1;
            } else {
                self.may_echo_text |= own_files > 0 && !words::REPRINTING_TOOLS.iter().any(|part| contains(name, part));
            }
            if is_text_tool || is_filecheck(&program.bytes) {
                self.may_see_columns |= files().any(|file| is_beside_test(&file.bytes));
            }
        }
    }
}

/// As `%s.expected` and `%S/Inputs/expected` are.
fn is_beside_test(path: &[u8]) -> bool {
    matches!(path, [b'%', b's', b'.' | b'-' | b'_', ..] | [b'%', b'S' | b'p', b'/', ..])
}

/// FileCheck takes any word as a prefix, so only the colon is certain.
pub(super) fn may_hold_directive(line: &[u8]) -> bool {
    comment_start(line).is_some_and(|comment| line[comment..].contains(&b':'))
}

/// Whether a number follows a colon, as in `[[@LINE+1]]:5` and `:12:5)`, or a word such as `column`, or stands
/// before `: error`.
fn names_a_column(comment: &[u8]) -> bool {
    let starts_number = |text: &[u8]| {
        // FileCheck's numeric block, or a regex.
        let inner = [&b"[[#"[..], b"{{(", b"{{[", b"{{"].iter().find_map(|opening| text.strip_prefix(*opening));
        let is_any = text.starts_with(b"{{[0-9]");
        !is_any && inner.unwrap_or(text).first().is_some_and(u8::is_ascii_digit)
    };
    let (mut brackets, mut word_start) = (0usize, 0);
    (0..comment.len()).any(|at| {
        let (word, rest) = (&comment[word_start..at], &comment[at + 1..]);
        match comment[at] {
            b'[' => brackets += 1,
            b']' => brackets = brackets.saturating_sub(1),
            b' ' | b'\t' => word_start = at + 1,
            // Neither a slice such as `[0:4]`, nor a count of results such as `%0:2 =`. A location may stand in
            // brackets too, but then a quote or a line does.
            b':' if starts_number(rest) => {
                let is_slice =
                    brackets > 0 && !word.ends_with(b"\"") && !word.ends_with(b"]]") && !word.ends_with(b"}}");
                let after = rest[rest.iter().take_while(|byte| byte.is_ascii_digit()).count()..].trim_ascii_start();
                let is_count = after.starts_with(b"=") || after.starts_with(b", %");
                return !is_slice && !is_count;
            }
            b':' if !word.is_empty() && word.iter().all(u8::is_ascii_digit) => {
                return words::SEVERITIES.iter().any(|it| rest.trim_ascii_start().starts_with(it.as_bytes()));
            }
            b'c' | b'C' if at == 0 || !comment[at - 1].is_ascii_alphanumeric() => {
                let length = comment[at..].iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
                let (name, after) = comment[at..].split_at(length);
                let number = &after[after.iter().take_while(|byte| b"\":= ".contains(byte)).count()..];
                return is_among(&name.to_ascii_lowercase(), words::COLUMN_LABELS) && starts_number(number);
            }
            _ => {}
        }
        false
    })
}
