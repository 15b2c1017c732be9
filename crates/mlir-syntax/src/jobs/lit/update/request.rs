//! What an update is asked for, and what it answers.

use std::path::Path;
use std::{error, fmt};

use crate::Span;

/// How [`Test::update`](crate::lit::Test::update) should write the directives of a test.
#[derive(Clone, Copy, Debug)]
pub struct Update<'a> {
    /// The absolute path of the test, which `%s` and `%S` stand for.
    pub path: &'a Path,
    /// Whether the file holds the text of the test. If not, the commands run on a copy.
    pub is_saved: bool,
    /// The absolute path of an empty folder, in which the commands run and keep their files.
    pub scratch: &'a Path,
    /// Which directives may change.
    pub only: Only<'a>,
    /// Also write again those that pass.
    pub all: bool,
    /// What the compiler printed. If it is given, only FileCheck is run.
    pub output: Option<&'a [u8]>,
    /// Consider only the FileCheck calls that have this prefix.
    pub prefix: Option<&'a str>,
}

/// A part of a test. A function or a case that has no directives gets them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Only<'a> {
    /// The whole test.
    Everything,
    /// The functions of this name, without its `@`.
    Function(&'a str),
    /// The case that holds this byte.
    CaseAt(usize),
}

/// The result of an update. FileCheck has accepted it, unless a note says otherwise.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Updated {
    /// The replacements, in source order. There are none if nothing had to change.
    pub edits: Vec<(Span, String)>,
    /// What was left as it is, and why.
    pub notes: Vec<Note>,
}

/// A remark about a place in a test. As an error, it says why the test must stay as it is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Note {
    /// The place, which is empty and at the start for the file as a whole.
    pub span: Span,
    /// The cause, in words. Further lines quote what a command printed.
    pub message: String,
}

impl Note {
    pub(super) fn new(span: Span, message: impl Into<String>) -> Self {
        Self { span, message: message.into() }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl error::Error for Note {}
