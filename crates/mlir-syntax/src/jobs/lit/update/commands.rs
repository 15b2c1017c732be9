//! Has the caller's shell run the RUN lines of a test, and FileCheck.

use std::fmt::Write as _;
use std::process::Output;

use super::request::{Note, Update};
use super::sites::{self, Site};
use super::substitute::{Paths, needs_lit, quoted};
use crate::Span;
use crate::jobs::lit::test::Test;
use crate::text::lines::lines;
use crate::text::lit::programs::{is_filecheck, split_wrappers};
use crate::text::lit::shell::{Command, Traced};
use crate::text::quote::{LONGEST_QUOTE, shorten};

/// How much of what a failed command printed is passed on.
const MOST_LINES: usize = 20;

/// The shell's exit status for a program that it does not find.
const NOT_FOUND: i32 = 127;

pub(super) type Run<'a> = dyn FnMut(&str, &[u8]) -> Result<Output, String> + 'a;

/// What FileCheck made of some directives.
pub(super) enum Verdict {
    Passes,
    /// What it printed. It calls the file of the directives [`CHECK_FILE`].
    Fails(String),
}

pub(super) const CHECK_FILE: &str = "directives";

pub(super) struct Shell<'a> {
    test: &'a Test,
    run: &'a mut Run<'a>,
    path: &'a str,
    scratch: &'a str,
    /// How often the RUN lines have run. Each run has a folder of its own.
    runs: usize,
    pub(super) sites: Vec<Site>,
    /// No directive is to be kept, so the update can do without FileCheck. All then pass.
    pub(super) may_lack_filecheck: bool,
    pub(super) lacks_filecheck: bool,
}

impl<'a> Shell<'a> {
    pub(super) fn new(test: &'a Test, update: &Update<'a>, run: &'a mut Run<'a>) -> Result<Self, Note> {
        let paths = update.path.to_str().zip(update.scratch.to_str());
        let (path, scratch) = paths.ok_or_else(|| Note::new(0..0, "a path that is not UTF-8 cannot stand for `%s`"))?;
        let temporary = format!("{scratch}/test.tmp");
        let sites = sites::find(test, update, Paths { test: path, text: path, temporary: &temporary, line: 0 })?;
        Ok(Self { test, run, path, scratch, runs: 0, sites, may_lack_filecheck: false, lacks_filecheck: false })
    }

    /// Keeps a given output where [`judge`](Self::judge) looks for it.
    pub(super) fn keep(&mut self, output: &[u8]) -> Result<(), Note> {
        let command = format!("cat > {}", quoted(&self.output_file(0)));
        let done = self.call(&command, output)?;
        if done.status.success() {
            Ok(())
        } else {
            Err(quoting(0..0, "cannot keep the output for FileCheck", &done.stderr))
        }
    }

    fn output_file(&self, site: usize) -> String {
        format!("{}/output-{}-{site}", self.scratch, self.runs)
    }

    /// Runs every RUN line, on the file or on this other text for it, and gives the input of each site.
    pub(super) fn outputs(&mut self, text: Option<&[u8]>) -> Result<Vec<Vec<u8>>, Note> {
        self.runs += 1;
        let folder = format!("{}/run-{}", self.scratch, self.runs);
        // The path of the copy ends in that of the test, which a directive may look for.
        let copy = format!("{folder}/copy{}", self.path);
        let (temporary, errors) = (format!("{folder}/test.tmp"), quoted(&format!("{folder}/errors")));
        let mut script =
            format!("mkdir -p \"$(dirname {0})\" && cat > {0} && cd {1} || exit\n", quoted(&copy), quoted(&folder));
        let paths = Paths {
            test: self.path,
            text: if text.is_some() { &copy } else { self.path },
            temporary: &temporary,
            line: 0,
        };
        for (index, line) in self.test.script.lines.iter().enumerate() {
            if line.is_unfinished {
                return Err(Note::new(line.span.clone(), "this RUN line ends in `\\`, and none continues it"));
            }
            let paths = paths.at(&self.test.text, line.span.start);
            let filled = self.without_filecheck(index, &paths).map_err(|unknown| needs_lit(&line.span, &unknown))?;
            let on_failure = format!("echo {index} $?; cat {errors} >&2; exit 1");
            let _ = writeln!(script, "eval {} >/dev/null 2>{errors} || {{ {on_failure}; }}", quoted(&filled));
        }
        if self.sites.is_empty() {
            let message = "no RUN line calls FileCheck on this file; give the compiler's output with `--from`";
            return Err(Note::new(self.test.run_lines().first().cloned().unwrap_or_default(), message));
        }
        let done = self.call(&script, text.unwrap_or_default())?;
        if !done.status.success() {
            let said = String::from_utf8_lossy(&done.stdout);
            let (index, status) = said.trim().split_once(' ').unwrap_or_default();
            let line = index.parse().ok().and_then(|index: usize| self.test.script.lines.get(index));
            let cause = if status.parse() == Ok(NOT_FOUND) { NO_PROGRAM } else { "this RUN line failed" };
            return Err(quoting(line.map_or(0..0, |line| line.span.clone()), cause, &done.stderr));
        }
        let read = |(index, site): (usize, &Site)| {
            let output = std::fs::read(self.output_file(index));
            output.map_err(|_| Note::new(site.span.clone(), "this RUN line did not reach its FileCheck call"))
        };
        self.sites.iter().enumerate().map(read).collect()
    }

    /// A RUN line for the shell, with a `cat` in place of each FileCheck call.
    fn without_filecheck(&self, index: usize, paths: &Paths) -> Result<String, String> {
        let line = &self.test.script.lines[index];
        let (mut filled, mut at) = (String::new(), 0);
        for Command { words, input, extent, .. } in line.commands() {
            let (_, words) = split_wrappers(&words);
            if !words.first().is_some_and(|program| is_filecheck(&program.bytes)) {
                continue;
            }
            let site = self.sites.iter().position(|site| site.span == line.span && site.start == extent.start);
            let input: Option<&Traced> =
                site.and_then(|site| self.sites[site].call.input_file.as_ref()).or(input.as_ref());
            let source = input.map(|file| paths.in_word(file)).transpose()?.unwrap_or_default();
            let target = site.map_or("/dev/null".into(), |site| quoted(&self.output_file(site)));
            filled += &paths.in_shell_text(&line.text.bytes[at..extent.start])?;
            let _ = write!(filled, " cat {source} > {target} ");
            at = extent.end;
        }
        Ok(filled + &paths.in_shell_text(&line.text.bytes[at..])?)
    }

    /// Runs the FileCheck of a site with these directives, on the site's latest input.
    pub(super) fn judge(&mut self, site: usize, directives: &[u8]) -> Result<Verdict, Note> {
        let (Site { invocation, span, .. }, input) = (&self.sites[site], quoted(&self.output_file(site)));
        let command =
            format!("cd {} && cat > {CHECK_FILE} && {invocation} {CHECK_FILE} < {input}", quoted(self.scratch));
        let span = span.clone();
        let done = self.call(&command, directives)?;
        Ok(match done.status.code() {
            Some(0) => Verdict::Passes,
            Some(NOT_FOUND) if self.may_lack_filecheck => {
                self.lacks_filecheck = true;
                Verdict::Passes
            }
            Some(NOT_FOUND) => return Err(quoting(span, NO_PROGRAM, &done.stderr)),
            // The FileCheck that is written in Python reports on standard output.
            _ => Verdict::Fails(String::from_utf8_lossy(&[done.stderr, done.stdout].concat()).into()),
        })
    }

    fn call(&mut self, command: &str, input: &[u8]) -> Result<Output, Note> {
        (self.run)(command, input).map_err(|message| Note::new(0..0, message))
    }
}

const NO_PROGRAM: &str = "a program was not found; put its folder on PATH, or under `tools` in mlir-syntax.toml";

/// A note that ends with the start of what a command printed.
pub(super) fn quoting(span: Span, cause: &str, printed: &[u8]) -> Note {
    let said = lines(printed).filter(|line| !line.is_empty()).take(MOST_LINES);
    Note::new(span, said.fold(cause.into(), |all: String, line| all + "\n" + &shorten(&printed[line], LONGEST_QUOTE)))
}
