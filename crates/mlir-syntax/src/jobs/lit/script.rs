//! The RUN lines of a test, as lit reads them, and the FileCheck calls that they make.

use std::collections::{HashMap, HashSet};

use memchr::memmem;

use super::call::Call;
use super::shell::{self, Command, Traced};
use super::{comment, contains, finding_with_fix, lines, trimmed};
use crate::text::lines::line_end;
use crate::text::split::markers::PART;
use crate::words::{COMMAND_WRAPPERS, INTERPRETERS, LIT_SUBSTITUTIONS, is_among};
use crate::{Diagnostic, Span};

/// Each call reads the whole file once for each of its prefixes. Calls past this many prefixes in all count as hidden.
pub(super) const MAX_PREFIXES: usize = 256;

/// How many bytes the `DEFINE:` lines of a test may expand to, since they can refer to themselves.
const MAX_EXPANSION: usize = 1 << 20;

#[derive(Clone, Debug, Default)]
pub(super) struct Script {
    /// The distinct calls.
    pub(super) calls: Vec<Call>,
    /// A RUN line names this file. One with only `RUN: true` is input for another test, which may check it.
    pub(super) reads_itself: bool,
    /// FileCheck may be called in a way that the file does not show, so any prefix may be in use.
    pub(super) may_hide_calls: bool,
    /// The prefixes of RUN lines that are commented out.
    pub(super) disabled_prefixes: HashSet<String>,
    pub(super) faults: Vec<Diagnostic>,
}

impl Script {
    pub(super) fn read(text: &[u8]) -> Self {
        let mut script = Self::default();
        let parts = archive_parts(text);
        let mut substitutions = Substitutions { values: HashMap::new(), budget: MAX_EXPANSION };
        let (mut pending, mut has_unknown_word) = (Traced::default(), false);
        for line in lines(text) {
            let Some((keyword, rest)) = keyword(text, line.clone()) else {
                script.read_comment(text, line);
                continue;
            };
            if keyword == "END." {
                break;
            }
            pending.append(text, rest.start..trimmed(text, rest).end);
            if pending.take_continuation() {
                continue;
            }
            let whole = std::mem::take(&mut pending);
            if keyword != "RUN:" {
                substitutions.define(&whole);
                continue;
            }
            let expanded = substitutions.expand(&whole);
            script.reads_itself |= contains(&expanded.bytes, "%s") || contains(&expanded.bytes, "%/s");
            for command in shell::commands(&expanded) {
                has_unknown_word |= command.words.iter().any(|word| is_unknown_substitution(&word.bytes));
                script.read_command(&command, &parts, text.len());
            }
        }
        script.may_hide_calls |= substitutions.budget == 0 || (has_unknown_word && script.calls.is_empty());
        script
    }

    fn read_command(&mut self, command: &Command, parts: &HashMap<&[u8], Span>, len: usize) {
        for words in branches(&command.words) {
            let is_wrapper = |word: &&Traced| {
                is_among(&word.bytes, COMMAND_WRAPPERS) || word.bytes.starts_with(b"-") || word.bytes.contains(&b'=')
            };
            let (wrappers, words) = words.split_at(words.iter().take_while(is_wrapper).count());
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
                faults.push(finding_with_fix(or, "FileCheck runs only if the command before it fails", "|"));
            }
            let mut call = Call::read(words, parts, len, &mut faults);
            if wrappers.iter().any(|word| word.bytes == b"not") {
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

    /// Looks for a RUN line that lit does not see, by design or for want of a colon.
    fn read_comment(&mut self, text: &[u8], line: Span) {
        let Some(comment) = comment(text, line) else { return };
        let words = &text[comment.clone()];
        if let [b'R', b'U', b'N', b' ' | b'\t' | b';', rest @ ..] = words
            && rest.split(u8::is_ascii_whitespace).any(|word| word == b"%s")
        {
            let len = words.len() - rest.trim_ascii_start().len();
            let len = if words[len] == b':' { len + 1 } else { 3 + usize::from(words[3] == b';') };
            let message = "lit ignores this line, since no colon follows `RUN`";
            self.faults.push(finding_with_fix(comment.start..comment.start + len, message, "RUN:"));
        }
        let (word, rest) = words.split_at(words.iter().take_while(|byte| byte.is_ascii_alphabetic()).count());
        if is_misspelt_run(word) && rest.starts_with(b":") && contains(rest, "%s") {
            let message = format!("lit ignores `{}:`", String::from_utf8_lossy(word));
            self.faults.push(finding_with_fix(comment.start..comment.start + word.len() + 1, &message, "RUN:"));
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

/// In the wrong case, or with letters swapped or doubled. `XUN` and `UN` are how people switch a line off.
fn is_misspelt_run(word: &[u8]) -> bool {
    let mut letters = word.to_ascii_uppercase();
    letters.dedup();
    letters.sort_unstable();
    word.len() <= 4 && letters == b"NRU"
}

/// The first of lit's keywords on a line, wherever it stands, and the rest of the line.
fn keyword(text: &[u8], line: Span) -> Option<(&'static str, Span)> {
    memchr::memchr3_iter(b'R', b'D', b'E', &text[line.clone()]).find_map(|at| {
        let rest = &text[line.start + at..line.end];
        let ends = rest.strip_prefix(b"END.").is_some_and(|after| after.trim_ascii_start().is_empty());
        let keyword = crate::words::LIT_COMMANDS.iter().copied().find(|keyword| rest.starts_with(keyword.as_bytes()));
        keyword.or(ends.then_some("END.")).map(|keyword| (keyword, line.start + at + keyword.len()..line.end))
    })
}

/// The commands within `%if condition %{ one %} %else %{ other %}`, or else the one command.
fn branches(words: &[Traced]) -> Vec<&[Traced]> {
    if words.first().is_none_or(|first| first.bytes != b"%if") && words.iter().any(|word| word.bytes == b"%if") {
        return vec![words];
    }
    let parts = words.split(|word| matches!(&word.bytes[..], b"%{" | b"%}" | b"%else"));
    parts.filter(|part| part.first().is_some_and(|first| first.bytes != b"%if")).collect()
}

fn file_name(path: &[u8]) -> &[u8] {
    path.rsplit(|&byte| byte == b'/').next().unwrap_or(path)
}

/// Also `FileCheck-22`, `FileCheck.exe` and the `filecheck` that is written in Python.
fn is_filecheck(program: &[u8]) -> bool {
    let name = file_name(program).to_ascii_lowercase();
    let version = name.strip_prefix(b"filecheck");
    version.is_some_and(|version| version == b".exe" || version.iter().all(|byte| b"-0123456789".contains(byte)))
}

/// Whether the program is one that the project wrote around its tools, or a substitution such as `ROUNDTRIP`.
fn is_script(program: &[u8]) -> bool {
    let name = file_name(program).to_ascii_lowercase();
    matches!(program, [b'%' | b'$', ..])
        || program.iter().all(|byte| byte.is_ascii_uppercase() || *byte == b'_')
        || is_among(&name, INTERPRETERS)
        || name.ends_with(b".sh")
        || name.ends_with(b".py")
        || contains(&name, "filecheck")
}

/// Whether a word starts with a substitution that only the project's configuration knows.
pub(super) fn is_unknown_substitution(word: &[u8]) -> bool {
    word.strip_prefix(b"%").is_some_and(|name| {
        let letters = name.iter().take_while(|byte| byte.is_ascii_alphabetic()).count();
        let is_lits = is_among(&name[..letters], LIT_SUBSTITUTIONS) || matches!(name, b"{" | b"}" | [b'/', ..]);
        !is_lits
    })
}

/// The files that `split-file` would take out of the test, by name.
fn archive_parts(text: &[u8]) -> HashMap<&[u8], Span> {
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

/// The values of `DEFINE:` and `REDEFINE:` so far.
struct Substitutions {
    values: HashMap<Vec<u8>, Traced>,
    budget: usize,
}

impl Substitutions {
    fn define(&mut self, line: &Traced) {
        if let Some(equals) = memchr::memchr(b'=', &line.bytes) {
            let value = trimmed(&line.bytes, equals + 1..line.bytes.len());
            self.values.insert(line.bytes[..equals].trim_ascii().into(), line.part(value));
        }
    }

    fn expand(&mut self, line: &Traced) -> Traced {
        let (mut expanded, mut open) = (Traced::default(), vec![(line, 0)]);
        while let Some((source, at)) = open.pop() {
            let rest = &source.bytes[at..];
            let known = memmem::find_iter(rest, b"%{").find_map(|start| {
                let end = start + 2 + rest[start + 2..].iter().position(|byte| b"%} ".contains(byte))?;
                Some((start..end + 1, self.values.get(&rest[start..=end])?))
            });
            match known.filter(|_| self.budget > 0) {
                Some((name, value)) => {
                    self.budget = self.budget.saturating_sub(value.bytes.len() + 1);
                    expanded.copy(source, at..at + name.start);
                    open.extend([(source, at + name.end), (value, 0)]);
                }
                None => expanded.copy(source, at..source.bytes.len()),
            }
        }
        expanded
    }
}
