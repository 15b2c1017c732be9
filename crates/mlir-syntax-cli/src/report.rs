//! What every command prints alike: messages, JSON lines, colour and the exit status.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};

use anyhow::{Result, bail};
use clap::ValueEnum;
use mlir_syntax::highlight::escape_controls;
use mlir_syntax::{Piece, Position};

/// The worst that has happened so far.
#[derive(Default)]
pub struct Report {
    status: u8,
}

impl Report {
    pub fn finding(&mut self) {
        self.status = self.status.max(1);
    }

    pub fn failure(&mut self, message: impl Display) {
        self.status = 2;
        note(message);
    }

    pub fn is_clean(&self) -> bool {
        self.status == 0
    }

    pub fn status(&self) -> u8 {
        self.status
    }
}

/// Turns a panic into an error that names what was being worked on.
pub fn without_panic<T>(subject: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        bail!("{subject}: stopped by a bug in this program: {}", cause.unwrap_or("no cause is known"))
    })
}

/// One line on standard error, which may be closed.
pub fn note(message: impl Display) {
    let _ = writeln!(io::stderr(), "mlir-syntax: {}", escape_controls(&message.to_string()));
}

/// The spaces that show nesting. They stop growing at some depth, or the output would be quadratic.
pub fn indent(depth: usize) -> &'static str {
    const SPACES: &str = "                                                                ";
    &SPACES[..SPACES.len().min(2 * depth)]
}

/// `file:line:column`
pub struct Place<'a>(pub &'a str, pub Position);

impl Display for Place<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", escape_controls(self.0), self.1.line, self.1.column)
    }
}

/// A place in a piece that also holds for any dump with the same body, so that such dumps can share a result.
/// It counts from the end, since their headers differ in length.
#[derive(Clone, Copy)]
pub struct Offset(usize);

impl Offset {
    pub fn new(piece: &Piece, offset: usize) -> Self {
        Self(piece.text().len().saturating_sub(offset))
    }

    pub fn position(self, piece: &Piece) -> Position {
        piece.position(piece.text().len().saturating_sub(self.0))
    }
}

/// JSON text in which no character can drive a terminal: serde_json leaves DEL and the C1 controls raw.
pub fn json(value: &serde_json::Value) -> String {
    let text = value.to_string();
    if !text.contains(char::is_control) {
        return text;
    }
    text.chars().map(|c| if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.into() }).collect()
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    /// For people
    Text,
    /// One object per line
    Json,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Color {
    /// On a terminal, unless NO_COLOR is set
    Auto,
    /// Also into a pipe or a file
    Always,
    /// Plain text
    Never,
}

impl Color {
    pub fn is_on(self) -> bool {
        match self {
            Self::Always => true,
            Self::Never => false,
            Self::Auto => anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never,
        }
    }
}
