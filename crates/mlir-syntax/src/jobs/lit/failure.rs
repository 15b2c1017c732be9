//! Reads what FileCheck prints when a test fails.

use super::test::Test;
use crate::text::lines::trimmed;
use crate::text::lit::programs::file_name;
use crate::text::position::LineIndex;
use crate::text::quote::{LONGEST_QUOTE, shorten};
use crate::{Diagnostic, DiagnosticKind, Lines, Severity, Span};

/// How much of an output is quoted that names no line of the test.
const MOST_LINES: usize = 30;

/// One `error:` with its notes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Failure<'o> {
    pub(super) file: &'o str,
    pub(super) line: usize,
    /// The error, and on further lines the notes that help to see its cause.
    pub(super) message: String,
    /// The line of FileCheck's input that holds what a `-NOT` excludes.
    pub(super) found_at: Option<usize>,
}

/// The file, the line and the rest of `file:line:column: severity: rest`.
fn heading<'o>(line: &'o str, severity: &str) -> Option<(&'o str, usize, &'o str)> {
    let (place, rest) = line.split_once(severity)?;
    let mut parts = place.rsplitn(3, ':');
    parts.next()?.parse::<usize>().ok()?;
    let number = parts.next()?.parse().ok()?;
    Some((parts.next()?, number, rest))
}

pub(super) fn failures(output: &str) -> Vec<Failure<'_>> {
    // lit puts this before each line that a command printed.
    let mut lines = output.lines().map(|line| line.strip_prefix("# | ").unwrap_or(line));
    let mut failures: Vec<Failure> = Vec::new();
    let quote = |text: &str| shorten(text.trim().as_bytes(), LONGEST_QUOTE);
    while let Some(text) = lines.next() {
        if let Some((file, line, message)) = heading(text, ": error: ") {
            failures.push(Failure { file, line, message: quote(message), found_at: None });
        } else if let Some(((_, line, note), last)) = heading(text, ": note: ").zip(failures.last_mut()) {
            if note == "found here" {
                last.found_at = Some(line);
            }
            if note.starts_with("with \"") {
                last.message += &format!("\n{}", quote(note));
            } else if note.ends_with("here") && !note.starts_with("previous") {
                last.message += &format!("\n{note}: {}", quote(lines.next().unwrap_or_default()));
            }
        }
    }
    failures
}

fn test_failed(span: Span, message: String) -> Diagnostic {
    Diagnostic::new(DiagnosticKind::FileCheck, span, message).with_rule("test-failed", Severity::Error)
}

impl Test {
    /// The errors that a failed run of this test printed about its own lines, each on the directive that
    /// failed. `output` is that of FileCheck or of `lit -v`, and `name` is the file's name.
    /// If it names no line, the one finding is on the first RUN line.
    pub fn failures(&self, output: &str, name: &str) -> Vec<Diagnostic> {
        let lines = Lines { text: &self.text, index: &LineIndex::new(&self.text) };
        let own = failures(output).into_iter().filter(|it| file_name(it.file.as_bytes()) == file_name(name.as_bytes()));
        let place = |failure: Failure| {
            // FileCheck counts columns after it has merged blanks, so only the line is of use.
            let line = trimmed(&self.text, lines.span(failure.line)?);
            let directives = self.lists.iter().filter_map(|list| list.directive_from(line.start));
            let start = directives.map(|directive| directive.name.start).find(|start| line.contains(start));
            Some(test_failed(start.unwrap_or(line.start)..line.end, failure.message))
        };
        let mut found: Vec<_> = own.filter_map(place).collect();
        found.dedup();
        if found.is_empty() {
            let line = self.script.lines.first().map_or(0..0, |line| line.span.clone());
            let said: Vec<_> = output.lines().rev().filter(|line| !line.trim().is_empty()).take(MOST_LINES).collect();
            let said: String =
                said.iter().rev().map(|line| format!("\n{}", shorten(line.as_bytes(), LONGEST_QUOTE))).collect();
            found.push(test_failed(line, format!("the test failed{said}")));
        }
        found
    }
}
