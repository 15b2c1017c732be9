//! Reads a lit test: its RUN lines, the FileCheck calls in them, and the directives that each call sees.
//!
//! A [`Test`] spans a whole file, since the RUN lines at the top govern every case below. All its
//! offsets count from the start of the file.
//!
//! ```
//! use mlir_syntax::lit::Test;
//!
//! let text = "\
//! // RUN: acme-opt %s | FileCheck %s
//! // CHECK: %[[SUM:.*]] = acme.add
//! // CHECK-NXT: acme.print
//! // CHECK: return %[[SUM]]
//! ";
//! let test = Test::new([text]).unwrap();
//!
//! let dead = &test.diagnostics()[0];
//! assert_eq!((&text[dead.span()], dead.fix()), ("CHECK-NXT:", Some("CHECK-NEXT:")));
//!
//! let sum = test.variable_at(text.rfind("SUM").unwrap()).unwrap();
//! assert_eq!(sum.definitions().next().unwrap().line(), "// CHECK: %[[SUM:.*]] = acme.add");
//! assert_eq!(sum.rename("TOTAL")?.len(), 2);
//! # Ok::<(), mlir_syntax::RenameError>(())
//! ```

mod call;
mod dead;
mod directive;
mod numeric;
mod pattern;
mod prose;
mod reading;
mod regex;
mod script;
mod shell;
mod spelling;
mod symbols;
mod variables;

pub use variables::Variable;

use crate::source::MAX_LEN;
use crate::text::lines::{comment_start, contains, line_end, line_start, lines};
use crate::{Diagnostic, DiagnosticKind, Span};
use call::Call;
use reading::Reading;
use script::Script;
use variables::Variables;

/// A file is a test only if it shows that within this many bytes, so a huge module costs nothing.
const HEAD_LEN: usize = 1 << 20;

/// Gathers the text of a file as it is read, and stops as soon as it is known to be no test.
#[derive(Clone, Debug, Default)]
pub struct TestReader {
    text: Vec<u8>,
    /// Unknown until the head of the file is complete.
    is_test: Option<bool>,
}

impl TestReader {
    /// Takes the next part of the file, such as the text of a piece. Returns whether it wants more.
    pub fn push(&mut self, mut part: &[u8]) -> bool {
        if self.is_test.is_none() {
            let head;
            (head, part) = part.split_at(part.len().min(HEAD_LEN - self.text.len()));
            self.text.extend(head);
            self.is_test = (self.text.len() == HEAD_LEN).then(|| starts_a_test(&self.text));
        }
        if self.is_test == Some(false) || self.text.len() + part.len() > MAX_LEN {
            *self = Self { text: Vec::new(), is_test: Some(false) };
            return false;
        }
        self.text.extend(part);
        true
    }

    /// The test, if the file is one.
    pub fn finish(self) -> Option<Test> {
        self.is_test.unwrap_or_else(|| starts_a_test(&self.text)).then(|| Test::read(self.text))
    }
}

fn starts_a_test(head: &[u8]) -> bool {
    let is_named = |text: &[u8]| contains(text, "RUN:") || contains(text, "CHECK");
    is_named(head) && lines(head).any(|line| comment(head, line).is_some_and(|comment| is_named(&head[comment])))
}

/// A lit test, as FileCheck would read it under each of its RUN lines.
#[derive(Clone, Debug)]
pub struct Test {
    text: Vec<u8>,
    script: Script,
    /// One for each call of the script, and then one for each prefix that no call names.
    readings: Vec<Reading>,
    variables: Variables,
}

impl Test {
    /// Reads a file from its parts, in order: the whole text, or the texts of its pieces.
    ///
    /// It is `None` unless a comment in the first MiB holds `RUN:` or `CHECK`. The rest of such a
    /// file is not looked at.
    pub fn new(parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Option<Self> {
        let mut reader = TestReader::default();
        parts.into_iter().all(|part| reader.push(part.as_ref())).then(|| reader.finish())?
    }

    fn read(text: Vec<u8>) -> Self {
        let script = Script::read(&text);
        let mut readings: Vec<_> = script.calls.iter().map(|call| Reading::new(&text, call.clone())).collect();
        // Variables can be followed even where no RUN line shows who reads them.
        let strays = dead::stray_prefixes(&text, &readings);
        readings.extend(strays.iter().map(|prefix| Reading::new(&text, Call::guess(prefix, &strays))));
        Self { variables: Variables::new(&readings), text, script, readings }
    }

    /// The text of the file.
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// The lines that FileCheck ignores or refuses, in source order, as [`DiagnosticKind::FileCheck`].
    ///
    /// Each holds whether or not the project's lit configuration turns variable scope on.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let mut found = self.script.faults.clone();
        let (called, _) = self.readings.split_at(self.script.calls.len());
        found.extend(dead::find(&self.text, &self.script, called));
        for reading in called.iter().filter(|reading| reading.call.is_certain) {
            found.extend(reading.refusals(&self.text));
        }
        found.sort_by_key(|diagnostic| diagnostic.span().start);
        found.dedup_by_key(|diagnostic| diagnostic.span());
        found
    }
}

fn finding(span: Span, message: impl Into<String>) -> Diagnostic {
    Diagnostic::new(DiagnosticKind::FileCheck, span, message)
}

/// A finding that ends by offering what was probably meant.
fn finding_with_fix(span: Span, message: &str, fix: &str) -> Diagnostic {
    let mut found = finding(span, format!("{message}; did you mean `{fix}`?"));
    found.fix = Some(fix.into());
    found
}

/// The line that holds a byte.
fn line_around(text: &[u8], at: usize) -> Span {
    line_start(text, at)..line_end(text, at)
}

/// A span without the blanks at its ends.
fn trimmed(text: &[u8], span: Span) -> Span {
    let rest = text[span.clone()].trim_ascii_start();
    let start = span.end - rest.len();
    start..start + rest.trim_ascii_end().len()
}

/// The words of the comment on a line, without the slashes and blanks around them.
fn comment(text: &[u8], line: Span) -> Option<Span> {
    let mut at = line.start + comment_start(&text[line.clone()])?;
    at += text[at..line.end].iter().take_while(|byte| b"/ \t".contains(byte)).count();
    Some(trimmed(text, at..line.end))
}
