//! `cargo xtask conformance`

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use mlir_syntax::{ColumnUnit, DiagnosticKind, Document, Operation, Position, Span};
use xshell::{Shell, cmd};

use crate::pieces::{self, Piece};
use crate::tools;

const SEPARATOR: &str = "// -----\n";

/// Where each operation's name starts, and its parent's.
type Nesting = BTreeMap<usize, Option<usize>>;

#[derive(Default)]
struct Tally {
    right: usize,
    all: usize,
}

impl Tally {
    fn add(&mut self, right: bool) {
        self.right += usize::from(right);
        self.all += 1;
    }

    fn print(&self, what: &str) {
        println!("{what:52}{:>7} of {}", self.right, self.all);
    }
}

pub fn run(folder: &Path, mlir_opt: Option<PathBuf>) -> Result<()> {
    let mlir_opt = mlir_opt.or_else(|| tools::llvm("mlir-opt"));
    let [mut clean, mut starts, mut nested] = <[Tally; 3]>::default();
    for (path, pieces) in pieces::under(folder)? {
        let listings = mlir_opt.as_ref().map(|program| generic_forms(program, &pieces)).transpose()?;
        let mut first_line = 1;
        for (at, piece) in pieces.iter().enumerate() {
            let document = Document::parse(piece.text.as_str());
            let complain = |offset, what: &str| {
                let Position { line, column } = document.position(offset);
                println!("{}:{}:{column}: {}", path.display(), piece.first_line + line - 1, what.escape_debug());
            };
            let error = document.diagnostics().into_iter().find(|found| found.kind() == DiagnosticKind::Syntax);
            clean.add(error.inspect(|error| complain(error.span().start, error.message())).is_none());
            let listing = listings.iter().flatten().nth(at).filter(|listing| !listing.trim().is_empty());
            // Where the source gives locations, mlir-opt prints those, and not where the operation stands.
            if let Some(listing) = listing.filter(|_| !spells_a_location(&document)) {
                let (ours, theirs) = (our_nesting(&document), their_nesting(listing, &document, first_line));
                theirs.keys().for_each(|start| starts.add(ours.contains_key(start)));
                let difference = theirs.keys().chain(ours.keys()).filter(|at| ours.get(at) != theirs.get(at)).min();
                nested.add(difference.inspect(|&&at| complain(at, "mlir-opt builds other operations here")).is_none());
            }
            first_line += piece.text.lines().count() + 1;
        }
    }
    clean.print("pieces that parse without an error");
    if mlir_opt.is_some() {
        starts.print("operations of mlir-opt's that start where ours do");
        nested.print("pieces with the same operations, nested alike");
    } else {
        println!("Nothing was compared: found no mlir-opt 22. Install it, or name a program with --mlir-opt.");
    }
    ensure!(clean.right == clean.all && nested.right == nested.all, "some pieces are parsed wrongly");
    Ok(())
}

/// Each piece as mlir-opt prints it, or nothing where it refuses one. None at all if it crashes.
fn generic_forms(program: &Path, pieces: &[Piece]) -> Result<Vec<String>> {
    let shell = Shell::new()?;
    let input = pieces.iter().map(|piece| piece.text.as_str()).collect::<Vec<_>>().join(SEPARATOR);
    let output = cmd!(shell, "{program} --split-input-file --allow-unregistered-dialect --mlir-disable-threading")
        .args(["--mlir-print-op-generic", "--mlir-print-debuginfo", "--mlir-print-local-scope"])
        .stdin(input)
        .ignore_status()
        .output()
        .with_context(|| format!("cannot run {}", program.display()))?;
    let listings: Vec<String> = String::from_utf8_lossy(&output.stdout).split(SEPARATOR).map(Into::into).collect();
    Ok(if listings.len() == pieces.len() { listings } else { Vec::new() })
}

fn spells_a_location(document: &Document) -> bool {
    let text = document.text();
    let mut keywords = (0..text.len()).filter(|&at| text[at..].starts_with(b"loc"));
    keywords.any(|at| {
        document.tree().root_node().descendant_for_byte_range(at, at + 3).is_some_and(|node| node.kind() == "loc")
    })
}

/// `start` says where an operation stands in the source, if it does.
fn nesting<'d>(document: &'d Document, start: impl Fn(Operation<'d>) -> Option<usize>) -> Nesting {
    let mut found = Nesting::new();
    let mut nearest: HashMap<Span, Option<usize>> = HashMap::new();
    for operation in document.walk() {
        let parent = operation.parent().and_then(|parent| nearest[&parent.span()]);
        let own = start(operation).filter(|start| !found.contains_key(start));
        found.extend(own.map(|own| (own, parent)));
        nearest.insert(operation.span(), own.or(parent));
    }
    found
}

fn our_nesting(document: &Document) -> Nesting {
    nesting(document, |operation| Some(operation.node().child_by_field_name("name")?.start_byte()))
}

/// Leaves out what the source only implies, such as terminators: its name is not at its location.
fn their_nesting(listing: &str, source: &Document, first_line: usize) -> Nesting {
    nesting(&Document::parse(listing), |operation| {
        let location = operation.location()?.text();
        let (line, column) = location.strip_prefix("loc(\"<stdin>\":")?.strip_suffix(')')?.split_once(':')?;
        let line = (line.parse::<usize>().ok()? + 1).checked_sub(first_line)?;
        let start = source.lines().offset(Position { line, column: column.parse().ok()? }, ColumnUnit::Utf8)?;
        let (rest, name) = (&source.text()[start..], operation.name());
        let written = match rest.strip_prefix(b"\"") {
            Some(quoted) => quoted.split(|&byte| byte == b'"').next()?,
            None => rest.split(|byte| !byte.is_ascii_alphanumeric() && !b"_$.".contains(byte)).next()?,
        };
        let unprefixed = name.split_once('.').map_or("", |(_, rest)| rest);
        [&*name, unprefixed].map(str::as_bytes).contains(&written).then_some(start)
    })
}

#[test]
fn implied_operations_are_dropped_and_a_swallowed_one_is_noticed() {
    let source = Document::parse("a.outer {\n  b.first second\n}\n");
    let listing = r#""builtin.module"() ({
      "a.outer"() ({
        "b.first"() : () -> () loc("<stdin>":2:3)
        "a.second"() : () -> () loc("<stdin>":2:11)
        "a.yield"() : () -> () loc("<stdin>":1:1)
      }) : () -> () loc("<stdin>":1:1)
    }) : () -> () loc("<stdin>":0:0)"#;
    assert_eq!(their_nesting(listing, &source, 1), [(0, None), (12, Some(0)), (20, Some(0))].into());
    assert_eq!(our_nesting(&source), [(0, None), (12, Some(0))].into());
}
