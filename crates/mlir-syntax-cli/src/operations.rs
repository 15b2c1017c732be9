//! `mlir-syntax operations`

use std::collections::HashMap;
use std::fmt::Write as _;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use globset::{Glob, GlobSet};
use mlir_syntax::highlight::escape_controls;
use mlir_syntax::{Name, Operation, Piece, Position};
use serde_json::json;

use crate::input::{Input, MemoryLimit};
use crate::report::{self, Format, Place, Report};
use crate::{search, stream};

const EXAMPLES: &str = "\
Examples:
  mlir-syntax operations model.mlir
  mlir-syntax operations --name 'linalg.*' --format json model.mlir
  mlir-syntax operations --count test/";

/// A few bytes such as `%x:4000000000` can ask for any number of results. A piece may have this
/// many, and one more for each of its bytes.
const SPARE_RESULTS: usize = 1 << 16;

/// The length of the longest bar of `--count`, in characters.
const BAR: usize = 30;

/// List operations, with their operands and the types of their results
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Files, folders, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// What to write
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// Only operations whose name matches, as 'arith.*' or '*.{load,store}'; may be repeated
    #[arg(long, value_name = "GLOB")]
    name: Vec<Glob>,
    /// Print how often each operation occurs, the most frequent first
    #[arg(long)]
    count: bool,
    #[command(flatten)]
    limit: MemoryLimit,
}

impl Arguments {
    pub fn run(self, out: &mut impl Write, report: &mut Report) -> Result<()> {
        let inputs = search::find_mlir(&self.paths, report);
        let names = GlobSet::new(&self.name)?;
        let is_wanted = |operation: &Operation| names.is_empty() || names.is_match(&*operation.name());
        if !self.count {
            let list = |input: &Input, piece: Piece| {
                let lines = self.list(&input.name, &piece, is_wanted);
                stream::release(&inputs, input, piece);
                lines
            };
            return stream::each(&inputs, self.limit, out, report, list, |_, lines, out, _| {
                Ok(out.write_all(lines.as_bytes())?)
            });
        }
        let count = |input: &Input, piece: Piece| {
            let mut counts = HashMap::new();
            piece.document().walk().filter(is_wanted).for_each(|it| *counts.entry(it.name()).or_insert(0) += 1);
            let counts: Vec<_> = counts.into_iter().map(|(name, count)| (name.into_owned(), count)).collect();
            stream::release(&inputs, input, piece);
            Ok(counts)
        };
        let mut totals = HashMap::new();
        stream::each(&inputs, self.limit, out, report, count, |_, counts, _, _| {
            counts.into_iter().for_each(|(name, count)| *totals.entry(name).or_insert(0) += count);
            Ok(())
        })?;
        self.print_counts(totals.into_iter().collect(), out)
    }

    fn list(&self, file: &str, piece: &Piece, is_wanted: impl Fn(&Operation) -> bool) -> Result<String> {
        let (mut lines, mut open_ends) = (String::new(), Vec::new());
        let mut spare = SPARE_RESULTS + piece.text().len();
        for operation in piece.document().walk() {
            while open_ends.pop_if(|end| *end <= operation.span().start).is_some() {}
            let depth = open_ends.len();
            open_ends.push(operation.span().end);
            if is_wanted(&operation) {
                let (position, count) = (piece.position(operation.name_span().start), operation.result_count());
                ensure!(count <= spare, "{}: {count} results are too many to list", Place(file, position));
                spare -= count;
                let entry = Entry::new(operation, position, depth);
                writeln!(lines, "{}", if self.format == Format::Json { entry.json(file) } else { entry.text(file) })?;
            }
        }
        Ok(lines)
    }

    fn print_counts(&self, mut counts: Vec<(String, usize)>, out: &mut impl Write) -> Result<()> {
        counts.sort_by(|left, right| right.1.cmp(&left.1).then_with(|| left.0.cmp(&right.0)));
        let most = counts.first().map_or(1, |&(_, count)| count);
        let (digits, has_bars) = (most.to_string().len(), io::stdout().is_terminal());
        for (name, count) in counts {
            match self.format {
                Format::Json => writeln!(out, "{}", report::json(&json!({"name": name, "count": count})))?,
                _ if has_bars => writeln!(out, "{count:digits$} {:BAR$} {}", bar(count, most), escape_controls(&name))?,
                _ => writeln!(out, "{count:digits$} {}", escape_controls(&name))?,
            }
        }
        Ok(())
    }
}

/// In eighths of a character, rounded up so that no count is left without a mark.
fn bar(count: usize, most: usize) -> String {
    let eighths = (count * BAR * 8).div_ceil(most);
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

struct Entry {
    position: Position,
    name: String,
    depth: usize,
    results: Vec<String>,
    operands: Vec<String>,
    result_types: Vec<Option<String>>,
}

impl Entry {
    fn new(operation: Operation, position: Position, depth: usize) -> Self {
        let numbered = |name: Name, number: Option<usize>| number.map_or(name.to_string(), |at| format!("{name}#{at}"));
        let results = operation.results().flat_map(|name| {
            (0..name.result_count()).map(move |at| numbered(name, Some(at).filter(|_| name.result_count() > 1)))
        });
        Self {
            position,
            name: operation.name().into(),
            depth,
            results: results.collect(),
            operands: operation.operands().map(|it| numbered(it, it.result_number().map(|at| at as usize))).collect(),
            result_types: operation.result_types().map(|ty| Some(ty?.text().into())).collect(),
        }
    }

    fn json(&self, file: &str) -> String {
        report::json(&json!({
            "file": file,
            "line": self.position.line,
            "column": self.position.column,
            "name": self.name,
            "depth": self.depth,
            "results": self.results,
            "operands": self.operands,
            "result_types": self.result_types,
        }))
    }

    /// `a.mlir:7:10:   %x = acme.add %a, %b -> i32`, with `?` for a type that is not known.
    fn text(&self, file: &str) -> String {
        let on_one_line = |ty: &str| ty.lines().map(str::trim).collect::<Vec<_>>().join(" ");
        let types: Vec<_> = self.result_types.iter().map(|ty| ty.as_deref().map_or("?".into(), on_one_line)).collect();
        let list = |before: &str, items: &[String], after: &str| match items {
            [] => String::new(),
            _ => [before, &items.join(", "), after].concat(),
        };
        let (results, operands) = (list("", &self.results, " = "), list(" ", &self.operands, ""));
        let summary = escape_controls(&format!("{results}{}{operands}{}", self.name, list(" -> ", &types, "")));
        // Room for a line of five digits and a column of two keeps the indentation in line.
        let place = format!("{}:", Place(file, self.position));
        let (width, indent) = (file.chars().count() + ":12345:12:".len(), report::indent(self.depth));
        format!("{place:width$} {indent}{summary}")
    }
}

#[test]
fn bars_are_to_scale_and_never_empty() {
    assert_eq!([bar(600, 600), bar(50, 600), bar(1, 600)], ["█".repeat(BAR), "██▌".into(), "▏".into()]);
}
