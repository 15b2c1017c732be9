//! `mlir-syntax operations`

mod count;
mod json;
mod lines;

use std::io::Write;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use clap::Args;
use globset::{Glob, GlobSet};
use mlir_syntax::{Operation, Piece};
use rayon::prelude::*;

use crate::input::{Input, MemoryLimit};
use crate::recent::Recent;
use crate::report::{Format, Offset, Place, Report};
use crate::{search, stream};
use count::Counts;
use lines::Lines;

const EXAMPLES: &str = "\
Examples:
  mlir-syntax operations model.mlir
  mlir-syntax operations --name 'linalg.*' --format json model.mlir
  mlir-syntax operations --count test/";

/// A few bytes such as `%x:4000000000` can ask for any number of results. A piece may have this
/// many, and one more for each of its bytes.
const SPARE_RESULTS: usize = 1 << 16;

/// How many operations of a large piece one thread lists at a time.
const BATCH: usize = 4 << 10;

/// The lines of a piece in batches, or else the operation that has too many results, and how many.
type Listing = Result<Vec<Lines>, (Offset, usize)>;

/// List operations, with their operands and the types of their results
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Files, folders, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// What to write; JSON adds attributes, the parent, and the definition of each operand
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
        let is_wanted = |name: &str| names.is_empty() || names.is_match(name);
        if self.count {
            return Ok(self.count(&inputs, out, report)?.print(is_wanted, self.format, out)?);
        }
        let recent = Recent::default();
        let list = |input: &Input, piece: Piece| {
            let size = |listing: &Arc<Listing>| listing.iter().flatten().map(Lines::size).sum();
            let filled = match &*recent.get(&piece, || self.list(&piece, is_wanted).into(), size) {
                Ok(batches) => {
                    Ok(batches.par_iter().map(|lines| lines.fill(&input.name, &piece, self.format)).collect())
                }
                Err((at, count)) => {
                    Err(anyhow!("{}: {count} results are too many to list", Place(&input.name, at.position(&piece))))
                }
            };
            stream::release(&inputs, input, piece);
            filled
        };
        stream::each(&inputs, self.limit, out, report, list, |_, batches: Vec<Vec<u8>>, out, _| {
            Ok(batches.iter().try_for_each(|lines| out.write_all(lines))?)
        })
    }

    fn count(&self, inputs: &[Input], out: &mut impl Write, report: &mut Report) -> Result<Counts> {
        let (recent, mut totals) = (Recent::default(), Counts::default());
        let count = |input: &Input, piece: Piece| {
            let counts = recent.get(&piece, || Arc::new(Counts::of(piece.document().walk())), |counts| counts.size());
            stream::release(inputs, input, piece);
            Ok(counts)
        };
        stream::each(inputs, self.limit, out, report, count, |_, counts, _, _| {
            totals.add(&counts);
            Ok(())
        })?;
        Ok(totals)
    }

    fn list(&self, piece: &Piece, is_wanted: impl Fn(&str) -> bool) -> Listing {
        let (mut wanted, mut open_ends) = (Vec::new(), Vec::new());
        let mut spare = SPARE_RESULTS + piece.text().len();
        for operation in piece.document().walk() {
            while open_ends.pop_if(|end| *end <= operation.span().start).is_some() {}
            if self.name.is_empty() || is_wanted(&operation.name()) {
                let count = operation.result_count();
                spare =
                    spare.checked_sub(count).ok_or_else(|| (Offset::new(piece, operation.name_span().start), count))?;
                wanted.push((operation, open_ends.len()));
            }
            open_ends.push(operation.span().end);
        }
        let batch = |operations: &[(Operation, usize)]| {
            let mut lines = Lines::default();
            for &(operation, depth) in operations {
                match self.format {
                    Format::Json => json::Writer { piece, lines: &mut lines }.operation(operation, depth),
                    Format::Text => lines.push_summary(piece, operation, depth),
                }
            }
            lines
        };
        Ok(wanted.par_chunks(BATCH).map(batch).collect())
    }
}
