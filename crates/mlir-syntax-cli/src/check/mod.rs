//! `mlir-syntax check`

mod fix;
mod print;

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::{Args, ValueEnum};
use mlir_syntax::lit::TestReader;
use mlir_syntax::{Diagnostic, Piece, tc};

use crate::input::{Input, Language, MemoryLimit};
use crate::recent::Recent;
use crate::report::{Color, Report};
use crate::{rewrite, search, stream};
use print::File;

const EXAMPLES: &str = "\
Examples:
  mlir-syntax check model.mlir test/
  mlir-syntax check --filecheck --format github test/
  mlir-syntax check --fix test/
  mlir-syntax check --format json - < model.mlir

Each finding ends with the name of its rule. To turn a rule off, list it under `disable` in
mlir-syntax.toml, or write `// mlir-syntax: ignore RULE` above the line.";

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
    /// Make the fixes that are certain, and report what is left; implies --filecheck
    #[arg(long)]
    fix: bool,
    /// Change no file: print only a diff of what --fix would change, and exit with 1 if anything would
    #[arg(long)]
    diff: bool,
    /// Read files as this, and in folders only those of this language
    #[arg(long, value_enum)]
    language: Option<Language>,
    #[command(flatten)]
    limit: MemoryLimit,
}

impl Arguments {
    pub fn run(self, out: &mut impl Write, report: &mut Report) -> Result<()> {
        let mut inputs = search::without_excluded(search::find(&self.paths, self.language, report));
        if self.fix || self.diff {
            let mut remaining = Vec::new();
            for input in inputs {
                let result =
                    if input.language == Language::Mlir { fix::run(&input, self.diff, out, report) } else { Ok(()) };
                remaining.extend((result.is_ok() && !self.diff && input.path().is_some()).then_some(input));
                rewrite::survive(result, report)?;
            }
            inputs = remaining;
        }
        let recent = Recent::default();
        let findings = |input: &Input, piece: Piece| {
            let diagnostics = match input.language {
                Language::Mlir if recent.get(&piece, || piece.document().is_clean(), |_| 0) => Vec::new(),
                Language::Mlir => piece.document().diagnostics(),
                Language::Tc => tc::Document::parse(piece.text()).diagnostics(),
            };
            let findings = self.describe(diagnostics, input, &piece);
            if (self.filecheck || self.fix) && input.language == Language::Mlir {
                return Ok((findings, Some(piece)));
            }
            stream::release(&inputs, input, piece);
            Ok((findings, None))
        };
        // The RUN lines at the top govern every piece, so a test is judged once all of it is read.
        let mut reader = TestReader::default();
        stream::each(&inputs, self.limit, out, report, findings, |input, (mut findings, piece), out, report| {
            if let Some(piece) = piece {
                findings += &self.follow_test(&mut reader, input, &piece);
            }
            if !findings.is_empty() {
                report.finding();
            }
            Ok(out.write_all(findings.as_bytes())?)
        })
    }

    /// Adds a piece to the test, and after the last one describes FileCheck's findings.
    fn follow_test(&self, reader: &mut TestReader, input: &Input, piece: &Piece) -> String {
        // The file before may have been given up halfway.
        if piece.offset() == 0 {
            *reader = TestReader::default();
        }
        reader.push(piece.text());
        let test = piece.is_last().then(|| std::mem::take(reader).finish()).flatten();
        match test.map(|test| (test.diagnostics(), test)) {
            Some((found, test)) if !found.is_empty() => self.describe(found, input, &Piece::new(test.text())),
            _ => String::new(),
        }
    }

    fn describe(&self, diagnostics: Vec<Diagnostic>, input: &Input, piece: &Piece) -> String {
        let file = File { name: &input.name, piece, coloured: self.color.is_on() };
        let wanted = diagnostics.iter().filter(|diagnostic| self.include_expected || !diagnostic.is_expected());
        let wanted = wanted.filter(|diagnostic| !diagnostic.is_turned_off(piece.text(), &input.settings.disable));
        let describe = |found| match self.format {
            Format::Text => file.text(found),
            Format::Json => file.json(found),
            Format::Github => file.annotation(found),
        };
        wanted.map(describe).collect()
    }
}
