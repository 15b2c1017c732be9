//! `mlir-syntax update-checks`

use std::io::{self, Write};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::Args;
use mlir_syntax::Piece;
use mlir_syntax::highlight::escape_controls;
use mlir_syntax::lit::{Note, Only, Test, Update};
use mlir_syntax::source;
use mlir_syntax_host::{process, temporary};

use crate::input::Input;
use crate::report::{self, Place, Report};
use crate::{rewrite, search, verbatim};

const EXAMPLES: &str = "\
Examples:
  mlir-syntax update-checks test/canonicalize.mlir
  mlir-syntax update-checks test/fold.mlir --function add_zero --all --diff
  bazel run //tools:opt -- -cse $PWD/cse.mlir | mlir-syntax update-checks cse.mlir --from -

Without --from, this runs the commands in the test's RUN lines.
Exit status: 0 done, 1 --diff shows a change, 2 a test could not be updated and is left as it was.";

/// Write the CHECK lines of tests from what the compiler prints; those that still pass stay
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Files, or folders of them
    #[arg(value_name = "TEST", required = true)]
    paths: Vec<PathBuf>,
    /// Take the compiler's output from this file, or - for standard input, and run only FileCheck
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Also write again the directives that pass, and give some to every case
    #[arg(long)]
    all: bool,
    /// Change only the directives of this function, and give it some if it has none
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
    /// Consider only the FileCheck calls with this prefix; with --from, the call that the output is for
    #[arg(long, value_name = "NAME")]
    prefix: Option<String>,
    /// Change no file: print a diff of what would change
    #[arg(long)]
    diff: bool,
}

impl Arguments {
    pub fn run(self, out: &mut impl Write, report: &mut Report) -> Result<()> {
        ensure!(
            !self.paths.iter().any(|path| path == Path::new("-")),
            "a test must be a file; to pipe the compiler's output, use `--from -`"
        );
        let inputs = search::find_to_rewrite(&self.paths, report);
        ensure!(
            self.from.is_none() || inputs.len() <= 1,
            "the output of `--from` is for one test, and {} are named",
            inputs.len()
        );
        let read = |path: &PathBuf| {
            let output = if path == Path::new("-") { source::read(io::stdin()) } else { source::read_file(path) };
            output.with_context(|| Input::new(path, None).name)
        };
        let output = self.from.as_ref().map(read).transpose()?;
        for input in &inputs {
            let result = self.update(input, output.as_deref(), out, report);
            rewrite::survive(result, report)?;
            out.flush()?;
        }
        Ok(())
    }

    fn update(&self, input: &Input, output: Option<&[u8]>, out: &mut impl Write, report: &mut Report) -> Result<()> {
        let test = Test::of(source::read_file(input.argument()).context(input.name.clone())?);
        // A folder also holds the inputs of other tests, and tests that do without FileCheck.
        if !test.calls_filecheck() && !self.paths.iter().any(|named| named == input.argument()) {
            return Ok(());
        }
        let scratch = temporary::folder()?;
        let update = Update {
            path: &path::absolute(input.argument())?,
            is_saved: true,
            scratch: scratch.path(),
            only: self
                .function
                .as_deref()
                .map_or(Only::Everything, |name| Only::Function(name.trim_start_matches('@'))),
            all: self.all,
            output,
            prefix: self.prefix.as_deref(),
        };
        let run = |line: &str, bytes: &[u8]| process::output(&mut process::shell(line, &input.settings.tools), bytes);
        let updated = match test.update(&update, run) {
            Ok(updated) => updated,
            Err(note) => {
                tell(input, &test, &note, |first| report.failure(first));
                return Ok(());
            }
        };
        updated.notes.iter().for_each(|note| tell(input, &test, note, report::note));
        let edits = updated.edits.iter().map(|(span, new)| (span.clone(), new));
        let new = verbatim::edited(test.text(), edits).collect::<Vec<_>>().concat();
        if rewrite::finish(input, test.text(), &new, self.diff, out, report)? {
            writeln!(out, "{}: updated", escape_controls(&input.name))?;
        }
        Ok(())
    }
}

/// Hands the first line of a note to `start`, with its place, and prints what it quotes below that.
fn tell(input: &Input, test: &Test, note: &Note, start: impl FnOnce(String)) {
    let mut lines = note.message.lines();
    let first = lines.next().unwrap_or_default();
    start(match note.span.end {
        0 => format!("{}: {first}", input.name),
        _ => format!("{}: {first}", Place(&input.name, Piece::new(test.text()).position(note.span.start))),
    });
    lines.for_each(|line| _ = writeln!(io::stderr(), "  {}", escape_controls(line)));
}
