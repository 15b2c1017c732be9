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

mod depth;
mod paint;
mod theme;

use std::io::{self, Write};
use std::sync::OnceLock;

use foldhash::HashMap;
use tree_sitter_highlight::{HighlightConfiguration, HighlightEvent};

use crate::Span;
use crate::source::{MAX_LEN, ReadError};
use paint::Painter;
pub use paint::{escape_controls, escape_html};
pub use theme::stylesheet;
use theme::{STYLES, Style};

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

/// The `locals` lookup of `tree-sitter-highlight` is quadratic in a long block. These patterns
/// bring the same facts out as events, for a hash table to answer; and they mark payloads.
const STRUCTURE_QUERY: &str = r#"
[(custom_body) (region)] @_scope
(result_name) @_result
(argument_name) @_argument
(value_use) @_use
"#;

const PAYLOAD_QUERY: &str = r#"
(elements_payload) @_numbers
(dense_elements_attribute value: (element_list) @_list)
(sparse_elements_attribute (element_list) @_list)
(dense_array_attribute value: (element_list) @_list)
(dense_elements_attribute value: (string) @_blob)
(sparse_elements_attribute value: (string) @_blob)
(opaque_elements_attribute value: (string) @_blob)
(resource value: (string) @_blob)
"#;

const MARKS: [&str; 7] = ["_scope", "_result", "_argument", "_use", "_numbers", "_list", "_blob"];

/// Writes coloured text.
pub struct Highlighter {
    language: Language,
    format: Format,
    elide: Option<usize>,
    configuration: OnceLock<HighlightConfiguration>,
}

impl Highlighter {
    /// Its first use compiles the queries, which takes some milliseconds: keep it for the next text.
    pub fn new(language: Language, format: Format) -> Self {
        Self { language, format, elide: None, configuration: OnceLock::new() }
    }

    /// Shortens each constant's payload to this many bytes, where that saves any.
    #[must_use]
    pub fn elide(self, bytes: usize) -> Self {
        Self { elide: Some(bytes), configuration: OnceLock::new(), ..self }
    }

    fn configure(&self) -> HighlightConfiguration {
        let configuration = match self.language {
            Language::Mlir => {
                let payloads = if self.elide.is_some() { PAYLOAD_QUERY } else { "" };
                let query = [tree_sitter_mlir::HIGHLIGHTS_QUERY, STRUCTURE_QUERY, payloads].concat();
                HighlightConfiguration::new(tree_sitter_mlir::LANGUAGE.into(), "mlir", &query, "", "")
            }
            #[cfg(feature = "tc")]
            Language::Tc => {
                use tree_sitter_mlir::tc::{HIGHLIGHTS_QUERY, LANGUAGE, LOCALS_QUERY};
                HighlightConfiguration::new(LANGUAGE.into(), "linalg_tc", HIGHLIGHTS_QUERY, "", LOCALS_QUERY)
            }
        };
        let mut configuration = configuration.expect("the queries are tested against the grammar");
        configuration.configure(&STYLES.iter().map(|style| style.capture).chain(MARKS).collect::<Vec<_>>());
        configuration
    }

    /// Writes all of `text`, whatever its syntax errors or encoding. One whose tree is over 65,535
    /// levels deep, as 16,000 nested regions are, gets no colour.
    pub fn write(&self, text: &[u8], out: &mut impl Write) -> io::Result<()> {
        if text.len() > MAX_LEN {
            return Err(io::Error::other(ReadError::TooLarge));
        }
        let mut painter = Painter::new(text, self.format, out);
        let is_plain = self.format == Format::Plain && self.elide.is_none();
        let configuration = (!is_plain).then(|| self.configuration.get_or_init(|| self.configure()));
        let Some(configuration) = configuration.filter(|it| depth::is_queryable(&it.language, text)) else {
            return painter.paint(0..text.len(), None);
        };
        let mut highlighter = tree_sitter_highlight::Highlighter::new();
        let events = highlighter.highlight(configuration, text, None, None, |_| None).map_err(io::Error::other)?;
        let mut scopes = Scopes::default();
        let mut open: Vec<(usize, Option<&Style>)> = Vec::new();
        let mut payload: Option<Payload> = None;
        for event in events {
            let (innermost, style) = open.last().copied().unwrap_or((usize::MAX, None));
            match event.map_err(io::Error::other)? {
                HighlightEvent::HighlightStart(highlight) => {
                    let own = match mark(highlight.0) {
                        None => STYLES.get(highlight.0),
                        Some("_scope") => scopes.open(),
                        Some("_numbers") => theme::style("number"),
                        Some("_blob") => theme::style("string"),
                        Some(_) => None,
                    };
                    if matches!(mark(highlight.0), Some("_numbers" | "_list" | "_blob")) && payload.is_none() {
                        payload = Some(Payload { depth: open.len(), parts: Vec::new() });
                    }
                    open.push((highlight.0, own.or(style)));
                }
                HighlightEvent::HighlightEnd => {
                    open.pop();
                    if mark(innermost) == Some("_scope") {
                        scopes.close();
                    }
                    if let Some(payload) = payload.take_if(|payload| payload.depth == open.len()) {
                        payload.paint(&mut painter, text, self.elide.unwrap_or(usize::MAX))?;
                    }
                }
                HighlightEvent::Source { start, end } => {
                    let style = match mark(innermost) {
                        Some(role @ ("_result" | "_argument" | "_use")) => scopes.style(&text[start..end], role),
                        _ => style,
                    };
                    match &mut payload {
                        Some(payload) => payload.parts.push((start..end, style)),
                        None => painter.paint(start..end, style)?,
                    }
                }
            }
        }
        Ok(())
    }
}

fn mark(highlight: usize) -> Option<&'static str> {
    MARKS.get(highlight.checked_sub(STYLES.len())?).copied()
}

/// Which of the values in scope are arguments.
#[derive(Default)]
struct Scopes<'t> {
    is_argument: HashMap<&'t [u8], bool>,
    /// Each change to that table, with what it replaced.
    changes: Vec<(&'t [u8], bool)>,
    starts: Vec<usize>,
}

impl<'t> Scopes<'t> {
    fn open(&mut self) -> Option<&'static Style> {
        self.starts.push(self.changes.len());
        None
    }

    fn close(&mut self) {
        let start = self.starts.pop().unwrap_or(0);
        self.is_argument.extend(self.changes.drain(start..).rev());
    }

    fn style(&mut self, name: &'t [u8], role: &str) -> Option<&'static Style> {
        let known = self.is_argument.get(name) == Some(&true);
        let is_argument = if role == "_use" { known } else { role == "_argument" };
        if is_argument != known {
            self.is_argument.insert(name, is_argument);
            self.changes.push((name, known));
        }
        theme::style(if is_argument { "variable.parameter" } else { "variable" })
    }
}

/// A literal that is held back until its length is known.
struct Payload {
    depth: usize,
    parts: Vec<(Span, Option<&'static Style>)>,
}

impl Payload {
    fn paint(self, painter: &mut Painter<impl Write>, text: &[u8], most: usize) -> io::Result<()> {
        let Some(((first, _), (last, last_style))) = self.parts.first().zip(self.parts.last()) else { return Ok(()) };
        const NOTE_LEN: usize = "(99 bytes elided)".len() + 2;
        let mut cut = Some(first.start.saturating_add(most))
            .filter(|cut| cut.saturating_add(NOTE_LEN) < last.end)
            .unwrap_or(last.end);
        while cut > first.start && cut < last.end && text[cut] & 0xC0 == 0x80 {
            cut -= 1;
        }
        for (span, style) in self.parts.iter().take_while(|(span, _)| span.start < cut) {
            painter.paint(span.start..span.end.min(cut), *style)?;
        }
        // The closing quote or bracket stays.
        let resume = (last.end - usize::from(matches!(text[last.end - 1], b'"' | b']'))).max(cut);
        if resume > cut {
            painter.note(&format!("…({} bytes elided)", resume - cut))?;
        }
        painter.paint(resume..last.end, *last_style)
    }
}
