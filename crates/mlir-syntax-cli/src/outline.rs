//! `mlir-syntax outline`

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use mlir_syntax::highlight::escape_controls;
use mlir_syntax::log::Header;
use mlir_syntax::{ColumnUnit, Piece, Position, tc};
use serde_json::json;

use crate::input::{Input, Language, MemoryLimit};
use crate::report::{self, Place, Report};
use crate::{ctags, search, stream};

const EXAMPLES: &str = "\
Examples:
  mlir-syntax outline model.mlir
  mlir-syntax outline --format json test/
  mlir-syntax outline --format ctags . > tags";

/// List the symbols that files define, nested as they are
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Files, folders, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// What to write
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Read files as this, and in folders only those of this language
    #[arg(long, value_enum)]
    language: Option<Language>,
    #[command(flatten)]
    limit: MemoryLimit,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// For people
    Text,
    /// One object per line
    Json,
    /// A tags file for Vim, with aliases too
    Ctags,
}

struct Entry {
    name: String,
    /// The name as the language spells it.
    written: String,
    kind: String,
    operation: String,
    position: Position,
    depth: usize,
}

/// Where a dump of a log starts, and its title.
type Dump = (Position, String);

impl Arguments {
    pub fn run(self, out: &mut impl Write, report: &mut Report) -> Result<()> {
        let inputs = search::find(&self.paths, self.language, report);
        if self.format == Format::Ctags {
            return ctags::write(&inputs, self.limit, out, report);
        }
        let entries = |input: &Input, piece: Piece| {
            let dump = piece.header().and_then(Header::parse).map(|header| (piece.start(), header.to_string()));
            let entries = match input.language {
                Language::Mlir => symbols(&piece),
                Language::Tc => definitions(&tc::Document::parse(piece.text())),
            };
            stream::release(&inputs, input, piece);
            Ok((dump, entries))
        };
        let print = if self.format == Format::Json { print_json } else { print_text };
        stream::each(&inputs, self.limit, out, report, entries, |input, (dump, entries), out, _| {
            print(&input.name, dump, &entries, out)
        })
    }
}

fn symbols(piece: &Piece) -> Vec<Entry> {
    let entries = piece.document().symbols().map(|symbol| Entry {
        name: symbol.name.bare().into(),
        written: symbol.name.to_string(),
        kind: symbol.kind.to_string(),
        operation: symbol.operation_name.into(),
        position: piece.position(symbol.name.span().start),
        depth: symbol.depth,
    });
    entries.collect()
}

fn definitions(document: &tc::Document) -> Vec<Entry> {
    let entries = document.definitions().map(|definition| Entry {
        name: definition.name.to_string(),
        written: definition.name.into(),
        kind: "function".into(),
        operation: definition.class.into(),
        position: document.lines().position(definition.name_span.start, ColumnUnit::Character),
        depth: 0,
    });
    entries.collect()
}

fn print_json(file: &str, dump: Option<Dump>, entries: &[Entry], out: &mut impl Write) -> Result<()> {
    for entry in entries {
        let mut object = json!({
            "file": file,
            "line": entry.position.line,
            "column": entry.position.column,
            "name": entry.name,
            "kind": entry.kind,
            "operation": entry.operation,
            "depth": entry.depth,
        });
        if let Some((_, title)) = &dump {
            object["dump"] = title.as_str().into();
        }
        writeln!(out, "{}", report::json(&object))?;
    }
    Ok(())
}

fn print_text(file: &str, dump: Option<Dump>, entries: &[Entry], out: &mut impl Write) -> Result<()> {
    let places: Vec<String> = entries.iter().map(|entry| format!("{}:", Place(file, entry.position))).collect();
    let width = places.iter().map(|place| place.chars().count()).max().unwrap_or(0);
    if let Some((position, title)) = &dump {
        writeln!(out, "{:width$} {}", format!("{}:", Place(file, *position)), escape_controls(title))?;
    }
    for (entry, place) in entries.iter().zip(places) {
        let indent = report::indent(entry.depth + usize::from(dump.is_some()));
        let (name, operation) = (escape_controls(&entry.written), escape_controls(&entry.operation));
        writeln!(out, "{place:width$} {indent}{name} ({}, {operation})", entry.kind)?;
    }
    Ok(())
}
