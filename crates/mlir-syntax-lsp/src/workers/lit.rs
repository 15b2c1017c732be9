//! Runs a lit test, or its RUN lines for new CHECK lines. Nothing else in the server starts a program.

use std::env;
use std::path::PathBuf;
use std::sync::Arc;

use mlir_syntax::Piece;
use mlir_syntax::lit::{Note, Only, Test, Update};
use mlir_syntax_host::settings::Settings;
use mlir_syntax_host::{process, temporary};

use super::{Outcome, Snapshot};
use crate::protocol::read_as_an_editor;

/// A test as the editor had it when the user gave a command.
pub(crate) struct TestCopy {
    pub(crate) test: Test,
    pub(crate) path: PathBuf,
    pub(crate) settings: Arc<Settings>,
    pub(crate) of: Snapshot,
}

impl TestCopy {
    pub(crate) fn run(self) -> Result<Outcome, String> {
        let name = self.path.file_name().unwrap_or_default().to_string_lossy();
        let lit = self.settings.lit.as_ref().ok_or("No `lit` is named in mlir-syntax.toml.")?;
        if !self.is_saved() {
            return Err(format!("Save {name} first: lit runs the file that is on disk."));
        }
        // The path is an argument of the shell, so that nothing in it is run.
        let mut command = process::shell(&format!("{} \"$1\"", lit.trim_end()), &self.settings.tools);
        command.arg("lit").arg(&self.path).current_dir(&self.settings.folder);
        // Without `-v`, lit does not print why a test failed.
        command.env("LIT_OPTS", format!("{} -v", env::var("LIT_OPTS").unwrap_or_default()));
        let done = process::output(&mut command, &[]).map_err(|error| format!("{error:#}"))?;
        let output = String::from_utf8_lossy(&[done.stdout, done.stderr].concat()).into_owned();
        let failures = if done.status.success() { Vec::new() } else { self.test.failures(&output, &name) };
        let has_status = |status| output.lines().any(|line| line.starts_with(status));
        let verdict = match failures.first() {
            Some(first) => {
                let cause = first.message().lines().next().unwrap_or_default();
                format!("{name}, line {}: {cause}", self.line_of(first.span().start))
            }
            None if has_status("UNSUPPORTED: ") => format!("{name} did not run: lit finds it unsupported here."),
            None if has_status("XFAIL: ") => format!("{name} failed, as it is expected to."),
            None => format!("{name} passed."),
        };
        Ok(Outcome::TestRun { of: self.of, verdict, failures, output })
    }

    /// Updates the case that holds a byte.
    pub(crate) fn update_checks(self, offset: usize) -> Result<Outcome, String> {
        let scratch = temporary::folder().map_err(|error| format!("{error:#}"))?;
        let update = Update {
            path: &self.path,
            is_saved: self.is_saved(),
            scratch: scratch.path(),
            only: Only::CaseAt(offset),
            all: false,
            output: None,
            prefix: None,
        };
        let run = |line: &str, input: &[u8]| process::output(&mut process::shell(line, &self.settings.tools), input);
        let updated = self.test.update(&update, run);
        let updated = updated.map_err(|note| format!("The CHECK lines were not updated. {}", self.placed(&note)))?;
        let notes = updated.notes.iter().map(|note| self.placed(note)).collect();
        Ok(Outcome::Edits { of: self.of, edits: updated.edits, notes })
    }

    /// An editor may add the last line break, or keep the breaks in its own way.
    fn is_saved(&self) -> bool {
        let plain = |text: &[u8]| Vec::from_iter(text.trim_ascii_end().iter().copied().filter(|&byte| byte != b'\r'));
        read_as_an_editor(&self.path).is_ok_and(|saved| plain(&saved) == plain(self.test.text()))
    }

    fn placed(&self, note: &Note) -> String {
        format!("Line {}: {note}", self.line_of(note.span.start))
    }

    fn line_of(&self, offset: usize) -> usize {
        Piece::new(self.test.text()).position(offset).line
    }
}
