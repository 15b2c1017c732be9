//! `mlir-syntax check`

use std::fmt::Write as _;
use std::io::Write;
use std::path::PathBuf;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anstyle::{AnsiColor, Style};
use anyhow::Result;
use clap::{Args, ValueEnum};
use mlir_syntax::highlight::escape_controls;
use mlir_syntax::lit::TestReader;
use mlir_syntax::{Diagnostic, Piece, Span, tc};
use serde_json::json;

use crate::input::{Input, Language, MemoryLimit};
use crate::recent::Recent;
use crate::report::{self, Color, Place, Report};
use crate::{search, stream};

const EXAMPLES: &str = "\
Examples:
  mlir-syntax check model.mlir test/
  mlir-syntax check --filecheck --format github test/
  mlir-syntax check --format json - < model.mlir";

/// Bytes of a line shown on each side of where a fault starts: a line may have millions.
const CONTEXT: usize = 100;

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// For people
    Text,
    /// One object per line
    Json,
    /// Annotations for GitHub Actions
    Github,
}

/// Report syntax errors, undefined or redefined names, and constants that do not fit their type
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Files, folders, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// What to write
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// When the text format has colours
    #[arg(long, value_enum, value_name = "WHEN", default_value = "auto")]
    color: Color,
    /// Also check the pieces of a test that are marked `expected-error`
    #[arg(long)]
    include_expected: bool,
    /// Also report the lines of a lit test that FileCheck ignores or refuses
    #[arg(long)]
    filecheck: bool,
    /// Read files as this, and in folders only those of this language
    #[arg(long, value_enum)]
    language: Option<Language>,
    #[command(flatten)]
    limit: MemoryLimit,
}

impl Arguments {
    pub fn run(self, out: &mut impl Write, report: &mut Report) -> Result<()> {
        let inputs = search::without_excluded(search::find(&self.paths, self.language, report));
        let recent = Recent::default();
        let findings = |input: &Input, piece: Piece| {
            let diagnostics = match input.language {
                Language::Mlir if recent.get(&piece, || piece.document().is_clean(), |_| 0) => Vec::new(),
                Language::Mlir => piece.document().diagnostics(),
                Language::Tc => tc::Document::parse(piece.text()).diagnostics(),
            };
            let findings = self.describe(diagnostics, &input.name, &piece);
            if self.filecheck && input.language == Language::Mlir {
                return Ok((findings, Some(piece)));
            }
            stream::release(&inputs, input, piece);
            Ok((findings, None))
        };
        // The RUN lines at the top govern every piece, so a test is judged once all of it is read.
        let mut reader = TestReader::default();
        stream::each(&inputs, self.limit, out, report, findings, |input, (mut findings, piece), out, report| {
            if let Some(piece) = piece {
                findings += &self.follow_test(&mut reader, &input.name, &piece);
            }
            if !findings.is_empty() {
                report.finding();
            }
            Ok(out.write_all(findings.as_bytes())?)
        })
    }

    /// Adds a piece to the test, and after the last one describes FileCheck's findings.
    fn follow_test(&self, reader: &mut TestReader, name: &str, piece: &Piece) -> String {
        // The file before may have been given up halfway.
        if piece.offset() == 0 {
            *reader = TestReader::default();
        }
        reader.push(piece.text());
        let test = piece.is_last().then(|| std::mem::take(reader).finish()).flatten();
        match test.map(|test| (test.diagnostics(), test)) {
            Some((found, test)) if !found.is_empty() => self.describe(found, name, &Piece::new(test.text())),
            _ => String::new(),
        }
    }

    fn describe(&self, diagnostics: Vec<Diagnostic>, name: &str, piece: &Piece) -> String {
        let file = File { name, piece, coloured: self.color.is_on() };
        let wanted = diagnostics.iter().filter(|diagnostic| self.include_expected || !diagnostic.is_expected());
        let describe = |found| match self.format {
            Format::Text => file.text(found),
            Format::Json => file.json(found),
            Format::Github => file.annotation(found),
        };
        wanted.map(describe).collect()
    }
}

fn level(diagnostic: &Diagnostic) -> &'static str {
    if diagnostic.is_warning() { "warning" } else { "error" }
}

struct File<'a> {
    name: &'a str,
    piece: &'a Piece,
    coloured: bool,
}

impl File<'_> {
    fn json(&self, diagnostic: &Diagnostic) -> String {
        let [start, end] = [diagnostic.span().start, diagnostic.span().end].map(|at| self.piece.position(at));
        let mut object = json!({
            "file": self.name,
            "line": start.line,
            "column": start.column,
            "end_line": end.line,
            "end_column": end.column,
            "kind": diagnostic.kind().to_string(),
            "message": diagnostic.message(),
        });
        if let Some(fix) = diagnostic.fix() {
            object["fix"] = fix.into();
        }
        report::json(&object) + "\n"
    }

    /// A workflow command of GitHub Actions. It may give columns only within one line, and its end is inclusive.
    fn annotation(&self, diagnostic: &Diagnostic) -> String {
        let [start, end] = [diagnostic.span().start, diagnostic.span().end].map(|at| self.piece.position(at));
        let extent = match start.line == end.line {
            true => format!("col={},endColumn={}", start.column, start.column.max(end.column - 1)),
            false => format!("endLine={}", end.line),
        };
        let escape = |text: &str| escape_controls(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A"));
        let file = escape(self.name.strip_prefix("./").unwrap_or(self.name)).replace(':', "%3A").replace(',', "%2C");
        let (line, kind, message) = (start.line, diagnostic.kind(), escape(diagnostic.message()));
        format!("::{} file={file},line={line},{extent},title=mlir-syntax ({kind})::{message}\n", level(diagnostic))
    }

    fn text(&self, diagnostic: &Diagnostic) -> String {
        let mut text = self.entry(diagnostic.span(), level(diagnostic), diagnostic.message(), AnnotationKind::Primary);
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
