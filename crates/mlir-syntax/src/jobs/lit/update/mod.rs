//! Writes the directives of a test from what its compiler prints.
//!
//! `commands` gets the outputs, and `layout` tells which directives belong to which function.
//! `search` then asks FileCheck what fails, has `draft` and `writer` replace that, and asks again.

mod commands;
mod draft;
mod edits;
mod family;
mod layout;
mod naming;
mod pattern;
mod printed;
mod request;
mod search;
mod substitute;
mod writer;

use std::fmt::Display;
use std::process::Output;

pub use request::{Note, Only, Update, Updated};

use super::checklist::CheckList;
use super::test::Test;
use crate::Document;
use commands::{Shell, Verdict, quoting};
use draft::Setting;
use edits::Source;
use family::Member;
use layout::Layout;
use printed::Printed;
use search::Search;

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
        let mut run = |command: &str, input: &[u8]| run(command, input).map_err(|error| format!("{error:#}"));
        let mut shell = Shell::new(self, update, &mut run)?;
        let outputs = match update.output {
            Some(output) => shell.keep(output).map(|()| vec![output.into()])?,
            None => shell.outputs((!update.is_saved).then_some(&self.text))?,
        };
        let (source, prefixes) = (Source::new(&self.text), self.prefixes());
        let spans = crate::text::split::spans(&self.text);
        let calls: Vec<_> = shell.sites.iter().map(|site| site.call.clone()).collect();
        let (mut all, mut notes, mut is_found) = (Vec::new(), Vec::new(), false);
        // The sites that must pass in the end, with the part of the test that each reads.
        let mut complete = Vec::new();
        for family in family::families(&calls.iter().collect::<Vec<_>>()) {
            let range = calls[family[0]].range.clone();
            let spans =
                spans.iter().map(|(span, is_mlir)| (span.start.max(range.start)..span.end.min(range.end), *is_mlir));
            let spans: Vec<_> = spans.filter(|(span, _)| !span.is_empty()).collect();
            let parse = |span: &crate::Span| (span.start, Document::of_piece(self.text[span.clone()].into()));
            let pieces: Vec<_> = spans.iter().filter(|(_, is_mlir)| *is_mlir).map(|(span, _)| parse(span)).collect();
            let printed = family.iter().map(|&site| Printed::all(&outputs[site])).collect();
            let (cases, printed) = family::pair(spans.into_iter().map(|(span, _)| span).collect(), printed);
            let member = |(&site, printed): (&usize, _)| Member { site, call: calls[site].clone(), printed };
            let members: Vec<_> = family.iter().zip(printed).map(member).collect();
            let lists: Vec<_> = members.iter().map(|member| CheckList::new(&self.text, member.call.clone())).collect();
            let is_printed = |case: usize, name: &str| {
                let mut sections = members.iter().flat_map(|member| &member.printed[case]).flat_map(|it| &it.sections);
                sections.any(|section| section.function.as_ref().is_some_and(|(own, _)| own == name))
            };
            let layout = Layout::new(&self.text, cases, &pieces, &lists, is_printed);
            match update.only {
                Only::Function(name) if layout.named(name).next().is_none() => continue,
                Only::CaseAt(at) if !(range.start..=range.end).contains(&at) => continue,
                _ => is_found = true,
            }
            let setting =
                Setting { source: &source, pieces: &pieces, prefixes: &prefixes, members: &members, layout: &layout };
            let mut search = Search::new(&setting, update, &outputs);
            let edits = search.run(&mut shell)?;
            if !search.hides_failures() && (update.only == Only::Everything || family.len() == 1) && !edits.is_empty() {
                let edited = edits::apply(&self.text, range.clone(), &edits);
                complete.extend(family.iter().map(|&site| (site, edited.clone())));
            }
            all.extend(edits);
            notes.append(&mut search.notes);
        }
        if let Only::Function(name) = update.only
            && !is_found
        {
            return Err(Note::new(0..0, format!("there is no function `@{name}`")));
        }
        edits::sort(&mut all);
        let edited = edits::apply(&self.text, 0..self.text.len(), &all);
        let edits = edits::merge(&self.text, all);
        if !edits.is_empty() && update.output.is_none() {
            // The output may name lines, which have now moved, or may differ from run to run.
            let again = shell
                .outputs(Some(&edited))
                .map_err(|note| Note::new(note.span, format!("with the new directives, {}", note.message)))?;
            let is_changed = |site: &usize| again[*site] != outputs[*site];
            for site in (0..calls.len()).filter(is_changed) {
                let own = complete.iter().find(|(own, _)| *own == site).map(|(_, text)| text);
                let is_whole =
                    calls[site].range.len() == self.text.len() && (own.is_some() || update.only == Only::Everything);
                let Some(directives) = is_whole.then_some(&edited).or(own) else { continue };
                if let Verdict::Fails(said) = shell.judge(site, directives)? {
                    let cause = "with the new directives, this RUN line prints something else, which FileCheck refuses";
                    return Err(quoting(shell.sites[site].span.clone(), cause, said.as_bytes()));
                }
            }
        }
        notes.dedup();
        Ok(Updated { edits, notes })
    }
}
