//! The FileCheck calls that the RUN lines of a test make.

use std::collections::{HashMap, HashSet};

use super::call::Call;
use super::rule::Rule;
use super::slips;
use crate::text::lines::{contains, lines};
use crate::text::lit::directive::comment;
use crate::text::lit::programs::{is_filecheck, is_script, is_unknown_substitution, split_wrappers};
use crate::text::lit::script::{RunLine, RunReader, archive_parts, keyword, run_lines};
use crate::text::lit::shell::{self, Command, Traced};
use crate::{Diagnostic, Span};

/// Each call reads the whole file once for each of its prefixes. Calls past this many prefixes in all count as hidden.
pub(super) const MAX_PREFIXES: usize = 256;

#[derive(Clone, Debug, Default)]
pub(super) struct Script {
    pub(super) lines: Vec<RunLine>,
    /// The distinct calls.
    pub(super) calls: Vec<Call>,
    /// A RUN line names this file. One with only `RUN: true` is input for another test, which may check it.
    pub(super) reads_itself: bool,
    /// FileCheck may be called in a way that the file does not show, so any prefix may be in use.
    pub(super) may_hide_calls: bool,
    /// The prefixes of RUN lines that are commented out.
    pub(super) disabled_prefixes: HashSet<String>,
    /// Where the comments start that were meant as RUN lines.
    pub(super) ignored_lines: HashSet<usize>,
    pub(super) faults: Vec<Diagnostic>,
}

impl Script {
    pub(super) fn read(text: &[u8]) -> Self {
        let mut script = Self::default();
        let parts = archive_parts(text);
        let (mut reader, mut has_unknown_word) = (RunReader::default(), false);
        let run_lines = run_lines(text, &mut reader);
        for line in slips::join_broken(text, run_lines.clone(), &mut script.faults) {
            script.reads_itself |= contains(&line.text.bytes, "%s") || contains(&line.text.bytes, "%/s");
            // What such a line was meant to call is not known.
            if let Some(fault) = slips::stray_backslash(text, &line) {
                script.faults.push(fault);
                script.may_hide_calls = true;
                continue;
            }
            for command in line.commands() {
                has_unknown_word |= command.words.iter().any(|word| is_unknown_substitution(&word.bytes));
                script.read_command(&command, &parts, text.len());
            }
        }
        script.lines = run_lines;
        script.may_hide_calls |= reader.has_given_up() || (has_unknown_word && script.calls.is_empty());
        let mut is_continued = false;
        for line in lines(text) {
            match keyword(text, line.clone()) {
                Some(("END.", _)) => break,
                Some(_) => {}
                None => script.read_comment(text, line, &mut is_continued),
            }
        }
        script
    }

    fn read_command(&mut self, command: &Command, parts: &HashMap<&[u8], Span>, len: usize) {
        for words in command.branches() {
            let (wrappers, words) = split_wrappers(words);
            let Some(program) = words.first() else { continue };
            if !is_filecheck(&program.bytes) {
                // What feeds a pipe is not the one that checks.
                let names_filecheck = words.iter().any(|word| contains(&word.bytes.to_ascii_lowercase(), "filecheck "));
                self.may_hide_calls |= names_filecheck
                    || words.iter().any(|word| is_filecheck(&word.bytes))
                    || (!command.is_piped && is_script(&program.bytes));
                continue;
            }
            let mut faults = Vec::new();
            if let Some(or) =
                command.after_or.clone().filter(|_| !words.iter().any(|word| contains(&word.bytes, "-input-file")))
            {
                faults.push(Rule::InvalidCall.misspelling(
                    or,
                    "FileCheck runs only if the command before it fails",
                    "|",
                    true,
                ));
            }
            let mut call = Call::read(words, parts, len, &mut faults);
            let has_more_options = wrappers.iter().any(|word| word.bytes.starts_with(b"FILECHECK_OPTS="));
            call.has_unknown_options |= has_more_options;
            if (has_more_options && call.is_certain) || wrappers.iter().any(|word| word.bytes == b"not") {
                call.is_certain = false;
            } else {
                self.faults.extend(faults);
            }
            self.add(call);
        }
    }

    fn add(&mut self, call: Call) {
        self.may_hide_calls |= call.has_unknown_options;
        if self.calls.iter().any(|earlier| earlier.reads_like(&call)) {
            return;
        }
        if self.calls.iter().chain([&call]).map(Call::prefix_count).sum::<usize>() > MAX_PREFIXES {
            self.may_hide_calls = true;
        } else {
            self.calls.push(call);
        }
    }

    /// Looks for a RUN line that lit does not see, by design or by a slip.
    fn read_comment(&mut self, text: &[u8], line: Span, is_continued: &mut bool) {
        let Some(comment) = comment(text, line) else { return };
        let words = &text[comment.clone()];
        if matches!(words, [b'R' | b'r' | b'U' | b'N', ..]) {
            let prefixes: Vec<_> = self.calls.iter().flat_map(Call::names).collect();
            let slip = slips::ignored_run_line(text, comment.clone(), &prefixes);
            if slip.is_some() || *is_continued {
                self.ignored_lines.insert(comment.start);
                // The lines that one `\` joins have one cause, unless each can be mended for certain.
                self.faults.extend(slip.filter(|slip| !*is_continued || slip.is_fix_certain()));
                *is_continued = words.ends_with(b"\\");
            }
        }
        if !contains(words, "FileCheck") && !contains(words, "-check-prefix") {
            return;
        }
        let mut command = Traced::default();
        command.append(text, comment);
        for Command { words, .. } in shell::commands(&command) {
            let call = Call::read(&words, &HashMap::new(), 0, &mut Vec::new());
            if words.iter().any(|word| word.bytes == b"%s" || contains(&word.bytes, "-check-prefix"))
                && (call.names_prefixes || words.iter().any(|word| is_filecheck(&word.bytes)))
            {
                self.disabled_prefixes.extend(call.prefixes.into_iter().map(|prefix| prefix.name));
            }
        }
    }
}
