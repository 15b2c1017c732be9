//! Writes the directives of a test from what its compiler prints.
//!
//! `commands` gets the outputs, and `layout` tells which directives belong to which function.
//! `search` then holds a `trial` with FileCheck, adds what fails to its `plan`, and tries again.
//! For each case of the plan, `draft` places the lines that `writer` makes of the output.

mod commands;
mod draft;
mod edits;
mod family;
mod layout;
mod naming;
mod neighbours;
mod pattern;
mod plan;
mod printed;
mod request;
mod search;
mod sites;
mod substitute;
mod trial;
mod variables;
mod writer;

use std::fmt::Display;
use std::process::Output;

use memchr::memmem;

pub use request::{Note, Only, Update, Updated};

use super::checklist::CheckList;
use super::test::Test;
use crate::text::lines::{contains, line_end};
use crate::text::split;
use crate::{Document, Span};
use commands::{Shell, Verdict, quoting};
use draft::Setting;
use edits::Source;
use family::Member;
use layout::Layout;
use printed::Printed;
use search::Outcome;
use sites::Site;

impl Test {
    /// The edits that make the directives match what the compiler prints now. Those of a function
    /// that still pass stay as they are.
    ///
    /// This runs the commands of the test, so call it only when the user asks for that. `run` must
    /// hand a command to a POSIX shell with `pipefail` set, with the given bytes as its input.
    pub fn update<E: Display>(
        &self,
        update: &Update,
        mut run: impl FnMut(&str, &[u8]) -> Result<Output, E>,
    ) -> Result<Updated, Note> {
        if let Some(span) = self.expected_failure().filter(|_| !update.all && update.only == Only::Everything) {
            let note = Note::new(span, "this test is meant to fail, so it is left as it is; `--all` updates it");
            return Ok(Updated { edits: Vec::new(), notes: vec![note] });
        }
        let mut run = |command: &str, input: &[u8]| run(command, input).map_err(|error| format!("{error:#}"));
        let mut shell = Shell::new(self, update, &mut run)?;
        let outputs = match update.output {
            Some(output) => shell.keep(output).map(|()| vec![output.into()])?,
            None => shell.outputs((!update.is_saved).then_some(&self.text))?,
        };
        let calls: Vec<_> = shell.sites.iter().map(|site| &site.call).collect();
        let mut families = family::families(&calls);
        families.retain(|family| {
            update.prefix.is_none_or(|prefix| family.iter().any(|&site| calls[site].has_prefix(prefix)))
        });
        let mut outcomes = Vec::new();
        for family in families {
            outcomes
                .extend(self.update_family(&family, &outputs, update, &mut shell)?.map(|outcome| (family, outcome)));
        }
        if let (Only::Function(name), []) = (update.only, &outcomes[..]) {
            return Err(Note::new(0..0, format!("there is no function `@{name}`")));
        }
        let mut all: Vec<_> = outcomes.iter().flat_map(|(_, outcome)| outcome.edits.clone()).collect();
        edits::sort(&mut all);
        let edited = edits::apply(&self.text, 0..self.text.len(), &all);
        let edits = edits::merge(&self.text, all);
        if !edits.is_empty() && update.output.is_none() {
            self.confirm(&edited, &outcomes, &outputs, &mut shell)?;
        }
        let mut notes: Vec<_> = outcomes.into_iter().flat_map(|(_, outcome)| outcome.notes).collect();
        notes.sort_by_key(|note| note.span.start);
        notes.dedup();
        notes.extend(
            shell
                .lacks_filecheck
                .then(|| Note::new(0..0, "FileCheck was not found, so it has not tried the new directives")),
        );
        Ok(Updated { edits, notes })
    }

    /// Its `XFAIL: *`.
    fn expected_failure(&self) -> Option<Span> {
        let mut lines = memmem::find_iter(&self.text, b"XFAIL:").map(|at| at..line_end(&self.text, at));
        lines.find(|line| self.text[line.clone()].trim_ascii_end().ends_with(b"*"))
    }

    /// It is `None` if the part of the test that should be updated is not this family's.
    fn update_family(
        &self,
        family: &[usize],
        outputs: &[Vec<u8>],
        update: &Update,
        shell: &mut Shell,
    ) -> Result<Option<Outcome>, Note> {
        let (text, range) = (&self.text[..], shell.sites[family[0]].call.range.clone());
        let within = |(span, is_mlir): (Span, bool)| (span.start.max(range.start)..span.end.min(range.end), is_mlir);
        let spans: Vec<_> = split::spans(text).into_iter().map(within).filter(|(span, _)| !span.is_empty()).collect();
        let parse = |(span, _): &(Span, bool)| (span.start, Document::of_piece(text[span.clone()].into()));
        let pieces: Vec<_> = spans.iter().filter(|(_, is_mlir)| *is_mlir).map(parse).collect();
        let printed = family.iter().map(|&site| Printed::all(&outputs[site])).collect();
        let (cases, printed) = family::pair(spans.into_iter().map(|(span, _)| span).collect(), printed);
        let member = |(&site, printed): (&usize, Vec<Vec<Printed>>)| {
            let Site { call, span, .. } = &shell.sites[site];
            let has_stray_messages =
                contains(&text[span.clone()], "2>&1") && printed.iter().flatten().any(Printed::has_messages);
            Member { site, call: call.clone(), output: &outputs[site], has_stray_messages, printed }
        };
        let members: Vec<_> = family.iter().zip(printed).map(member).collect();
        let lists: Vec<_> = members.iter().map(|member| CheckList::new(text, member.call.clone())).collect();
        let layout = Layout::new(text, cases, &pieces, &lists, |case, name| {
            members.iter().any(|member| member.prints(case, name))
        });
        match update.only {
            Only::Function(name) if layout.named(name).next().is_none() => return Ok(None),
            Only::CaseAt(at) if !(range.start..=range.end).contains(&at) => return Ok(None),
            _ => {}
        }
        let keeps_none = layout.groups.is_empty() || (update.all && update.only == Only::Everything);
        shell.may_lack_filecheck = update.output.is_some() && keeps_none;
        let setting = Setting {
            source: &Source::new(text),
            pieces: &pieces,
            prefixes: &self.prefixes(),
            members: &members,
            layout: &layout,
        };
        search::run(&setting, update, shell).map(Some)
    }

    /// Runs the edited test. Its output may name lines, which have moved, or may differ from run to run.
    fn confirm(
        &self,
        edited: &[u8],
        outcomes: &[(Vec<usize>, Outcome)],
        outputs: &[Vec<u8>],
        shell: &mut Shell,
    ) -> Result<(), Note> {
        let again = shell.outputs(Some(edited));
        let again = again.map_err(|note| Note::new(note.span, format!("with the new directives, {}", note.message)))?;
        for (family, outcome) in outcomes.iter().filter(|(_, outcome)| outcome.is_passing) {
            let range = shell.sites[family[0]].call.range.clone();
            let part = (range.len() < self.text.len()).then(|| edits::apply(&self.text, range, &outcome.edits));
            for &site in family.iter().filter(|&&site| again[site] != outputs[site]) {
                if let Verdict::Fails(said) = shell.judge(site, part.as_deref().unwrap_or(edited))? {
                    let cause = "with the new directives, this RUN line prints something else, which FileCheck refuses";
                    return Err(quoting(shell.sites[site].span.clone(), cause, said.as_bytes()));
                }
            }
        }
        Ok(())
    }
}
