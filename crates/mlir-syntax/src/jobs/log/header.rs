//! The line that starts a dump.

use std::fmt;

use crate::text::split::log::HeaderText;

/// What `-debug` writes in place of a pass, above the dumps that it prints while a pass rewrites.
const REWRITES: [&str; 2] = ["Pattern Application", "Successful Folding"];

/// Which side of its pass a dump shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum When {
    /// What the pass was given.
    Before,
    /// What the pass left.
    After,
}

/// `before` or `after`.
impl fmt::Display for When {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::Before { "before" } else { "after" })
    }
}

/// What a dump header says, in the spelling of any release.
///
/// ```
/// use mlir_syntax::log::{Header, When};
///
/// let header = Header::parse(b"// -----// IR Dump After CSE Failed (cse) //----- //").unwrap();
/// assert_eq!((header.when, header.failed), (When::After, true));
/// assert_eq!((header.pass.as_str(), header.argument.as_deref()), ("CSE", Some("cse")));
/// assert_eq!(header.to_string(), "After CSE (cse), failed");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Header {
    /// Which side of the pass the dump shows.
    pub when: When,
    /// The name of the pass, as `Canonicalizer`.
    pub pass: String,
    /// Its name on the command line, as `canonicalize`. Old releases do not print it.
    pub argument: Option<String>,
    /// Its options, without their braces. Only new releases print them.
    pub options: Option<String>,
    /// Whether the pass failed.
    pub failed: bool,
    /// The operation that the pass ran on, as `func.func`. Only `--mlir-print-ir-module-scope` prints it.
    pub operation: Option<String>,
    /// The symbol of that operation, without its `@`.
    pub symbol: Option<String>,
    /// Whether the dump was printed from within a pass or by a logger, and not between two passes.
    /// [`pass`](Self::pass) is then the name of that stage.
    pub is_inner: bool,
}

impl Header {
    /// Reads a line, such as a [`Piece::header`](crate::Piece::header). `None` if it is no dump header,
    /// or is cut off before it says when.
    pub fn parse(line: &[u8]) -> Option<Self> {
        let text = HeaderText::of(line.trim_ascii())?;
        let title = String::from_utf8_lossy(text.title);
        let (when, rest) = split_when(title.trim_end_matches(text.end))?;
        let rest = rest.trim_start_matches(':');
        let (rest, operation, symbol) = split_anchor(rest.trim());
        let (rest, failed_last) = split_failed(rest.trim_end_matches("***").trim_end());
        let (pass, argument, options) = split_pass(rest);
        let (pass, failed) = split_failed(pass);
        let owned = |text: &str| (!text.is_empty()).then(|| text.to_owned());
        Some(Self {
            when,
            pass: pass.into(),
            argument: owned(argument),
            options: owned(options),
            failed: failed || failed_last,
            operation: owned(operation),
            symbol: owned(symbol),
            is_inner: !text.owner.is_empty() || REWRITES.contains(&pass),
        })
    }

    /// Stands in for the header of a module that follows a logger's line, as `12:00 a.cc:9| After import:`.
    pub(super) fn announced_by(line: &[u8]) -> Self {
        const LONGEST: usize = 80;
        let line = line.trim_ascii_end();
        let line = line.strip_suffix(b":").unwrap_or(line);
        let ends_stamp = |at: &usize| matches!(line[*at..], [b'|' | b']', ..] | [b':', b' ' | b'A'..=b'Z', ..]);
        let words = &line[(0..line.len()).rfind(ends_stamp).map_or(0, |at| at + 1)..];
        let pass = crate::text::quote::shorten(words.trim_ascii(), LONGEST);
        let (argument, options, operation, symbol) = Default::default();
        Self { when: When::After, pass, argument, options, failed: false, operation, symbol, is_inner: true }
    }
}

/// A short title, as `After CSE (cse) on @main`.
impl fmt::Display for Header {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", if self.when == When::Before { "Before" } else { "After" }, self.pass)?;
        if let Some(argument) = &self.argument {
            write!(f, " ({argument})")?;
        }
        if let Some(symbol) = &self.symbol {
            write!(f, " on @{symbol}")?;
        }
        f.write_str(if self.failed { ", failed" } else { "" })
    }
}

fn split_when(text: &str) -> Option<(When, &str)> {
    let before = text.strip_prefix("Before").map(|rest| (When::Before, rest));
    before.or_else(|| Some((When::After, text.strip_prefix("After")?)))
}

/// Takes `('func.func' operation: @f)` from the end.
fn split_anchor(text: &str) -> (&str, &str, &str) {
    let parts = || {
        let (start, symbol) = text.strip_suffix(')')?.rsplit_once("' operation")?;
        let (rest, operation) = start.rsplit_once("('")?;
        Some((rest.trim_end(), operation, symbol.strip_prefix(": @").unwrap_or_default()))
    };
    parts().unwrap_or((text, "", ""))
}

fn split_failed(text: &str) -> (&str, bool) {
    text.strip_suffix(" Failed").map_or((text, false), |rest| (rest, true))
}

/// Reads `CSEPass: cse{options}`, `CSE (cse)` or `CSE`. A name may hold `::` and `(anonymous namespace)`.
fn split_pass(text: &str) -> (&str, &str, &str) {
    if let Some((pass, pipeline)) = text.split_once(": ").or_else(|| Some((text.strip_suffix(':')?, ""))) {
        let (argument, options) = pipeline.split_once('{').unwrap_or((pipeline, ""));
        // This is how a pipeline spells a pass that has no name on the command line.
        let argument = if argument.starts_with("unknown<") { "" } else { argument };
        return (pass, argument, options.strip_suffix('}').unwrap_or(options).trim());
    }
    let (pass, argument) = text.strip_suffix(')').and_then(|text| text.rsplit_once(" (")).unwrap_or((text, ""));
    (pass, argument, "")
}
