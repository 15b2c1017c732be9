//! A whole test, and how a file is told to be one.

use super::call::Call;
use super::checklist::CheckList;
use super::dead;
use super::links::Links;
use super::script::Script;
use crate::source::MAX_LEN;
use crate::text::lines::{contains, lines};
use crate::text::lit::directive::comment;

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
    pub(super) text: Vec<u8>,
    pub(super) script: Script,
    /// One for each call of the script, and then one for each prefix that no call names.
    pub(super) lists: Vec<CheckList>,
    pub(super) variables: Links,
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

    /// Takes any text as a test, even one that has no RUN line or directive yet.
    pub fn of(text: impl Into<Vec<u8>>) -> Self {
        Self::read(text.into())
    }

    pub(super) fn read(text: Vec<u8>) -> Self {
        let script = Script::read(&text);
        let mut lists: Vec<_> = script.calls.iter().map(|call| CheckList::new(&text, call.clone())).collect();
        // Variables can be followed even where no RUN line shows who reads them.
        let strays = dead::stray_prefixes(&text, &lists);
        lists.extend(strays.iter().map(|prefix| CheckList::new(&text, Call::guess(prefix, &strays))));
        Self { variables: Links::new(&lists), text, script, lists }
    }

    /// Whether a RUN line calls FileCheck, or may do so out of sight.
    pub fn calls_filecheck(&self) -> bool {
        !self.script.calls.is_empty() || self.script.may_hide_calls
    }

    /// The text of the file.
    pub fn text(&self) -> &[u8] {
        &self.text
    }
}
