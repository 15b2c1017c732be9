//! Colours text for a terminal or a web page, in time linear in its length.
//!
//! ```
//! use mlir_syntax::highlight::{Format, Highlighter, Language};
//!
//! let mut page = Vec::new();
//! Highlighter::new(Language::Mlir, Format::Html).write(b"acme.halt", &mut page)?;
//! assert_eq!(page, br#"<span class="function-builtin">acme.halt</span>"#);
//! # Ok::<(), std::io::Error>(())
//! ```

mod paint;
mod table;
mod theme;
mod walk;

use std::convert::Infallible;
use std::io::{self, Write};

use crate::source::{MAX_LEN, ReadError};
use crate::text::split;
use crate::tree::syntax;
use crate::{Document, Span};
use paint::{Painter, Wrapping};
pub use paint::{escape_controls, escape_html};
pub use theme::{class_of, classes, stylesheet};
use walk::{Queries, Stretch};

/// A grammar.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// MLIR.
    Mlir,
    /// Linalg's Tensor Comprehensions.
    #[cfg(feature = "tc")]
    Tc,
}

/// How colours are written. In every format, control characters become visible symbols.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// No colours.
    Plain,
    /// A terminal's escape sequences, reset at the end of each line.
    Ansi,
    /// The content of a `<pre>`, with the classes of [`stylesheet`].
    Html,
}

/// Writes coloured text.
pub struct Highlighter {
    language: Language,
    format: Format,
    elide: Option<usize>,
    /// For each capture, its style in code and its style in a directive.
    wrappings: Vec<[Wrapping; 2]>,
}

impl Highlighter {
    /// It can be used for any number of texts, on any number of threads.
    pub fn new(language: Language, format: Format) -> Self {
        let captures = Queries::of(language).highlights.captures.iter();
        let wrappings = captures.map(|name| [Wrapping::new(format, name), Wrapping::in_directive(format, name)]);
        Self { language, format, elide: None, wrappings: wrappings.collect() }
    }

    /// Shortens each constant's payload to this many bytes, where that saves any.
    #[must_use]
    pub fn elide(self, bytes: usize) -> Self {
        Self { elide: Some(bytes), ..self }
    }

    /// Writes all of `text`, whatever its syntax errors or encoding. It parses one piece at a time.
    pub fn write(&self, text: &[u8], out: &mut impl Write) -> io::Result<()> {
        if text.len() > MAX_LEN {
            return Err(io::Error::other(ReadError::TooLarge));
        }
        match self.language {
            _ if self.format == Format::Plain && self.elide.is_none() => self.write_uncoloured(text, out),
            Language::Mlir => split::spans(text).into_iter().try_for_each(|(span, is_mlir)| match is_mlir {
                true => self.write_piece(&text[span], out),
                false => self.write_uncoloured(&text[span], out),
            }),
            #[cfg(feature = "tc")]
            Language::Tc => self.write_piece(text, out),
        }
    }

    /// Writes text that is in no language, such as a piece that [is no MLIR](crate::Piece::is_mlir).
    pub fn write_uncoloured(&self, text: &[u8], out: &mut impl Write) -> io::Result<()> {
        Painter::new(text, self.format, out).paint(0..text.len(), &Wrapping::default())
    }

    fn write_piece(&self, text: &[u8], out: &mut impl Write) -> io::Result<()> {
        let queries = Queries::of(self.language);
        let tree = syntax::parse(queries.language.clone(), text, None);
        let (mut painter, plain) = (Painter::new(text, self.format, out), Wrapping::default());
        walk::stretches(queries, tree.root_node(), text, 0..text.len(), |stretch| {
            let Stretch { span, capture, payload, in_directive } = stretch;
            let wrapping = capture.map_or(&plain, |capture| &self.wrappings[capture][usize::from(in_directive)]);
            let Some(gap) = payload.zip(self.elide).and_then(|(payload, most)| elided(text, payload, most)) else {
                return painter.paint(span, wrapping);
            };
            painter.paint(span.start..span.end.min(gap.start), wrapping)?;
            if span.contains(&gap.start) {
                painter.note(&format!("…({} bytes elided)", gap.len()))?;
            }
            painter.paint(span.start.max(gap.end)..span.end, wrapping)
        })
    }
}

/// What to leave out of a payload, unless the note in its place would be as long.
fn elided(text: &[u8], payload: Span, most: usize) -> Option<Span> {
    const NOTE_LEN: usize = "(99 bytes elided)".len() + 2;
    let cut = Some(payload.start.saturating_add(most)).filter(|cut| cut.saturating_add(NOTE_LEN) < payload.end)?;
    let start = (payload.start..=cut).rev().find(|&at| text[at] & 0xC0 != 0x80).unwrap_or(cut);
    // The closing quote or bracket stays.
    Some(start..payload.end - usize::from(matches!(text[payload.end - 1], b'"' | b']')))
}

/// The captures of `queries/highlights.scm` within a span of a document, in order and without
/// overlap. Text that has none is left out, and a use of an argument is a `variable.parameter`.
///
/// ```
/// let document = mlir_syntax::Document::parse("acme.halt 1");
/// let found = mlir_syntax::highlight::captures(&document, 0..11);
/// assert_eq!(found, [(0..9, "function.builtin"), (10..11, "number")]);
/// ```
pub fn captures(document: &Document, span: Span) -> Vec<(Span, &'static str)> {
    let (queries, text) = (Queries::of(Language::Mlir), document.text());
    let mut found = Vec::new();
    let within = span.start..span.end.min(text.len());
    let Ok(()) =
        walk::stretches(queries, document.tree().root_node(), text, within, |Stretch { span, capture, .. }| {
            // Its definition may lie before the span.
            let is_argument = || document.name_at(span.start).is_some_and(|name| name.is_argument());
            found.extend(capture.map(|capture| match queries.highlights.captures[capture] {
                "variable" if text[span.start] == b'%' && is_argument() => (span.clone(), "variable.parameter"),
                name => (span.clone(), name),
            }));
            Ok::<(), Infallible>(())
        });
    found
}

#[test]
fn the_comments_that_are_coloured_as_patterns_are_those_that_the_library_reads() {
    for row in include_str!("../../../../../test/directive-lines.txt").lines().filter(|row| !row.starts_with('#')) {
        let (answer, line) = row.split_once('|').unwrap();
        let in_scanner = Document::parse(line).tree().root_node().to_sexp().contains("check_directive");
        let in_library = crate::text::lit::directive::pattern_of(line.as_bytes()).is_some();
        assert_eq!([in_scanner, in_library], [answer == "yes"; 2], "{line}");
    }
}
