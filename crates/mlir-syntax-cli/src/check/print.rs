//! One finding in each format.

use std::fmt::Write as _;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anstyle::{AnsiColor, Style};
use mlir_syntax::highlight::escape_controls;
use mlir_syntax::{Diagnostic, Piece, Span};
use serde_json::json;

use crate::report::{self, Place};

/// Bytes of a line shown on each side of where a fault starts: a line may have millions.
const CONTEXT: usize = 100;

pub struct File<'a> {
    pub name: &'a str,
    pub piece: &'a Piece,
    pub coloured: bool,
}

impl File<'_> {
    pub fn json(&self, diagnostic: &Diagnostic) -> String {
        let [start, end] = [diagnostic.span().start, diagnostic.span().end].map(|at| self.piece.position(at));
        let mut object = json!({
            "file": self.name,
            "line": start.line,
            "column": start.column,
            "end_line": end.line,
            "end_column": end.column,
            "kind": diagnostic.kind().to_string(),
            "rule": diagnostic.rule(),
            "severity": diagnostic.severity().to_string(),
            "fixable": diagnostic.is_fix_certain(),
            "message": diagnostic.message(),
        });
        if let Some(fix) = diagnostic.fix() {
            object["fix"] = fix.into();
        }
        report::json(&object) + "\n"
    }

    /// A workflow command of GitHub Actions. It may give columns only within one line, and its end is inclusive.
    pub fn annotation(&self, diagnostic: &Diagnostic) -> String {
        let [start, end] = [diagnostic.span().start, diagnostic.span().end].map(|at| self.piece.position(at));
        let extent = match start.line == end.line {
            true => format!("col={},endColumn={}", start.column, start.column.max(end.column - 1)),
            false => format!("endLine={}", end.line),
        };
        let escape = |text: &str| escape_controls(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A"));
        let file = escape(self.name.strip_prefix("./").unwrap_or(self.name)).replace(':', "%3A").replace(',', "%2C");
        let (line, rule, message) = (start.line, diagnostic.rule(), escape(diagnostic.message()));
        format!("::{} file={file},line={line},{extent},title=mlir-syntax ({rule})::{message}\n", diagnostic.severity())
    }

    pub fn text(&self, diagnostic: &Diagnostic) -> String {
        let (level, message) =
            (diagnostic.severity().to_string(), format!("{} [{}]", diagnostic.message(), diagnostic.rule()));
        let mut text = self.entry(diagnostic.span(), &level, &message, AnnotationKind::Primary);
        if let Some(first) = diagnostic.related() {
            text += &self.entry(first, "note", "the first definition is here", AnnotationKind::Context);
        }
        text + "\n"
    }

    /// The heading is a compiler's, which editors and terminals know how to follow.
    fn entry(&self, span: Span, level: &str, message: &str, kind: AnnotationKind) -> String {
        let position = self.piece.position(span.start);
        let (place, message) = (Place(self.name, position), escape_controls(message));
        let (colour, style) = match level {
            "error" => (AnsiColor::BrightRed, Level::ERROR),
            "warning" => (AnsiColor::BrightYellow, Level::WARNING),
            _ => (AnsiColor::BrightBlue, Level::ERROR),
        };
        let (bold, colour) =
            if self.coloured { (Style::new().bold(), colour.on_default()) } else { Default::default() };
        let mut entry = format!("{bold}{place}: {colour}{level}:{colour:#}{bold} {message}{bold:#}\n");
        let line = self.piece.document().lines().span(position.line + 1 - self.piece.start().line);
        let (excerpt, marked) = self.excerpt(line.unwrap_or(span.clone()), span);
        let snippet = Snippet::source(&excerpt).line_start(position.line).annotation(kind.span(marked));
        let renderer = if self.coloured { Renderer::styled() } else { Renderer::plain() };
        let _ = writeln!(entry, "{}", renderer.render(&[Group::with_level(style).element(snippet)]));
        entry
    }

    /// The part of a line around a span, fit to print, and where the span is in it.
    fn excerpt(&self, line: Span, span: Span) -> (String, Span) {
        let start = span.start.clamp(line.start, line.end);
        let boundary =
            |at: usize| (at..line.end).take(3).find(|&at| self.piece.text()[at] & 0xC0 != 0x80).unwrap_or(at);
        let from = boundary(start.saturating_sub(CONTEXT).max(line.start));
        let to = boundary((start + CONTEXT).min(line.end));
        let end = span.end.clamp(start, to);
        let show =
            |span: Span| escape_controls(&String::from_utf8_lossy(&self.piece.text()[span]).replace('\u{FEFF}', ""));
        let mut excerpt = if from > line.start { "…".into() } else { String::new() } + &show(from.min(start)..start);
        let marked_from = excerpt.len();
        excerpt += &show(start..end);
        let marked = marked_from..excerpt.len();
        (excerpt + &show(end..to) + if to < line.end { "…" } else { " " }, marked)
    }
}
