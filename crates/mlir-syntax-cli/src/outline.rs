//! `mlir-syntax outline`

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use clap::{Args, ValueEnum};
use mlir_syntax::highlight::escape_controls;
use mlir_syntax::log::Header;
use mlir_syntax::{Piece, Position, tc};
use serde_json::json;

use crate::input::{Input, Language, MemoryLimit};
use crate::recent::Recent;
use crate::report::{self, Offset, Place, Report};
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
    offset: Offset,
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
        let (recent, print) = (Recent::default(), if self.format == Format::Json { print_json } else { print_text });
        let describe = |input: &Input, piece: Piece| {
            let dump = piece.header().and_then(Header::parse).map(|header| (piece.start(), header.to_string()));
            let size =
                |entries: &Arc<[Entry]>| entries.iter().map(|entry| size_of::<Entry>() + 2 * entry.name.len()).sum();
            let entries = match input.language {
                Language::Mlir => recent.get(&piece, || symbols(&piece), size),
                Language::Tc => definitions(&piece),
            };
            let (placed, mut lines) = (entries.iter().map(|entry| (entry, entry.offset.position(&piece))), Vec::new());
            print(&input.name, dump, &placed.collect::<Vec<_>>(), &mut lines)?;
            stream::release(&inputs, input, piece);
            Ok(lines)
        };
        stream::each(&inputs, self.limit, out, report, describe, |_, lines, out, _| Ok(out.write_all(&lines)?))
    }
}

fn symbols(piece: &Piece) -> Arc<[Entry]> {
    let entries = piece.document().symbols().map(|symbol| Entry {
        name: symbol.name.bare().into(),
        written: symbol.name.to_string(),
        kind: symbol.kind.to_string(),
        operation: symbol.operation_name.into(),
        offset: Offset::new(piece, symbol.name.span().start),
        depth: symbol.depth,
    });
    entries.collect()
}

fn definitions(piece: &Piece) -> Arc<[Entry]> {
    let document = tc::Document::parse(piece.text());
    let entries = document.definitions().map(|definition| Entry {
        name: definition.name.to_string(),
        written: definition.name.into(),
        kind: "function".into(),
        operation: definition.class.into(),
        offset: Offset::new(piece, definition.name_span.start),
        depth: 0,
    });
    entries.collect()
}

fn print_json(file: &str, dump: Option<Dump>, entries: &[(&Entry, Position)], out: &mut Vec<u8>) -> Result<()> {
    for (entry, position) in entries {
        let mut object = json!({
            "file": file,
            "line": position.line,
            "column": position.column,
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

fn print_text(file: &str, dump: Option<Dump>, entries: &[(&Entry, Position)], out: &mut Vec<u8>) -> Result<()> {
    let places: Vec<String> = entries.iter().map(|&(_, position)| format!("{}:", Place(file, position))).collect();
    let width = places.iter().map(|place| place.chars().count()).max().unwrap_or(0);
    if let Some((position, title)) = &dump {
        writeln!(out, "{:width$} {}", format!("{}:", Place(file, *position)), escape_controls(title))?;
    }
    for ((entry, _), place) in entries.iter().zip(places) {
        let indent = report::indent(entry.depth + usize::from(dump.is_some()));
        let (name, operation) = (escape_controls(&entry.written), escape_controls(&entry.operation));
        writeln!(out, "{place:width$} {indent}{name} ({}, {operation})", entry.kind)?;
    }
    Ok(())
}
