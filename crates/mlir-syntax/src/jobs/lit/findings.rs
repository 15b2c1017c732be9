//! Gathers what is wrong with a test, with one finding for each cause.

use std::collections::{HashMap, HashSet};

use super::pattern::Pattern;
use super::rule::Rule;
use super::test::Test;
use super::{dead, recapture};
use crate::text::lines::{contains, line_end};
use crate::text::lit::directive::{DEFAULT_PREFIX, Kind, Shape};
use crate::{Diagnostic, Document};

/// One fix may bring the next fault to light, but not without end.
const MOST_ROUNDS: usize = 8;

impl Test {
    /// The lines that lit or FileCheck ignores or refuses, in source order. Their kind is
    /// [`FileCheck`](crate::DiagnosticKind::FileCheck), and their rule is one of [`RULES`](super::RULES).
    ///
    /// Each holds whether or not the project's lit configuration turns variable scope on.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let called = &self.lists[..self.script.calls.len()];
        let mut dead = dead::find(&self.text, &self.script, called);
        let mut refused = Vec::new();
        for list in called.iter().filter(|list| list.call.is_certain) {
            refused.extend(list.refusals(&self.text));
            refused.extend(recapture::find(&self.text, list));
        }
        self.blame_run_lines(&mut dead, &mut refused);
        self.drop_echoes(&dead, &mut refused);
        let mut found = [self.script.faults.clone(), one_for_each_prefix(dead), refused].concat();
        found.sort_by_key(|diagnostic| diagnostic.span().start);
        found.dedup_by_key(|diagnostic| diagnostic.span().start);
        found
    }

    /// The text with every [certain](Diagnostic::is_fix_certain) fix made, if there is any. The
    /// findings that [are turned off](Diagnostic::is_turned_off) are left.
    pub fn fixed(&self, disabled: &[String]) -> Option<Vec<u8>> {
        let rounds = std::iter::successors(self.fixed_once(disabled), |test| test.fixed_once(disabled));
        rounds.take(MOST_ROUNDS).last().map(|test| test.text)
    }

    fn fixed_once(&self, disabled: &[String]) -> Option<Self> {
        let mut found = self.diagnostics();
        found.retain(|found| found.is_fix_certain() && !found.is_turned_off(&self.text, disabled));
        let mut edits: Vec<_> = found.iter().flat_map(Diagnostic::edits).cloned().collect();
        edits.sort_by_key(|(span, _)| span.start);
        edits.dedup_by(|(next, _), (span, _)| next.start < span.end);
        edits.first()?;
        let mut fixed = Document::of_piece(self.text.clone());
        fixed.edit_all(edits).ok()?;
        Some(Self::read(fixed.text().into()))
    }

    fn prefix_at(&self, finding: &Diagnostic) -> Option<&str> {
        let shape = Shape::of(str::from_utf8(&self.text[finding.span()]).ok()?)?;
        shape.has_colon.then_some(shape.prefix)
    }

    /// Where no call reads any directive, or a call names a prefix that none has while many have
    /// another, the fault is in the RUN line.
    fn blame_run_lines(&self, dead: &mut Vec<Diagnostic>, refused: &mut Vec<Diagnostic>) {
        if self.script.calls.is_empty() {
            let line = self.script.lines.iter().find(|line| contains(&line.text.bytes, "%s"));
            let Some(line) = line.filter(|_| !dead.is_empty()) else { return };
            let (start, end) = (line.span.start, line.span.end);
            let lines = if dead.len() == 1 { "the directive".into() } else { format!("the {} directives", dead.len()) };
            let found = Rule::MissingCall.finding(
                start..start + "RUN:".len(),
                format!("no RUN line calls FileCheck, so nothing reads {lines} of this test"),
            );
            let is_plain =
                !line.text.bytes.contains(&b'>') && dead.iter().all(|it| self.prefix_at(it) == Some(DEFAULT_PREFIX));
            refused.push(found.with_suggestion(is_plain.then(|| (end..end, " | FileCheck %s".into()))));
            return dead.clear();
        }
        let mut unused = refused.iter_mut().filter(|found| Rule::UnusedPrefix.made(found));
        let (Some(unused), None) = (unused.next(), unused.next()) else { return };
        let is_stray = |prefix: &&str| !self.script.calls.iter().any(|call| call.has_prefix(prefix));
        let strays: Vec<_> = dead.iter().filter_map(|found| self.prefix_at(found)).filter(is_stray).collect();
        if let [stray, _, ..] = strays[..]
            && strays.iter().all(|other| *other == stray)
        {
            let written = String::from_utf8_lossy(&self.text[unused.span()]);
            let meant = if is_stray(&&*written) { format!("{written} --check-prefix={stray}") } else { stray.into() };
            *unused = Rule::UnusedPrefix.misspelling(unused.span(), unused.message(), &meant, false);
            dead.retain(|found| self.prefix_at(found) != Some(stray));
        }
    }

    /// What follows from a directive being dead: its variables are not defined, its prefix may be
    /// unused, and a `-NEXT` may have nothing before it.
    fn drop_echoes(&self, dead: &[Diagnostic], refused: &mut Vec<Diagnostic>) {
        let text = &self.text;
        let mut lost = HashMap::new();
        for span in dead.iter().map(Diagnostic::span) {
            let names = Pattern::read(text, span.end..line_end(text, span.end)).occurrences;
            for name in names.into_iter().filter(|name| name.is_definition) {
                lost.entry(&text[name.span]).or_insert(span.start);
            }
        }
        let misspelt = dead.iter().filter(|found| Rule::MisspeltDirective.made(found));
        let meant: HashSet<_> = misspelt.clone().filter_map(|found| Some(Shape::of(found.fix()?)?.prefix)).collect();
        let first_misspelt = misspelt.map(|found| found.span().start).min().unwrap_or(usize::MAX);
        let firsts = self.lists.iter().filter_map(|list| {
            list.checks.iter().find(|(it, _)| !matches!(it.kind, Kind::Comment | Kind::Dag | Kind::Not))
        });
        let orphans: HashSet<_> = firsts
            .filter(|(it, _)| it.kind.needs_match_before() && !it.pattern.is_empty())
            .map(|(it, _)| it.name.clone())
            .collect();
        refused.retain(|found| {
            let (span, written) = (found.span(), &text[found.span()]);
            let is_lost = Rule::UndefinedVariable.made(found) && lost.get(written).is_some_and(|&at| at < span.start);
            let is_meant = |prefix: &&str| {
                prefix.as_bytes() == written || (*prefix == DEFAULT_PREFIX && contains(written, "FileCheck"))
            };
            let is_unused = Rule::UnusedPrefix.made(found) && meant.iter().any(is_meant);
            let is_orphan = first_misspelt < span.start && orphans.contains(&span);
            !(is_lost || is_unused || is_orphan)
        });
    }
}

/// Of the directives that no call reads, keeps the first of each prefix, and counts the others there.
fn one_for_each_prefix(mut dead: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let mut counts: HashMap<String, usize> = HashMap::new();
    dead.retain(|found| {
        !Rule::UnusedDirective.made(found)
            || *counts.entry(found.message().into()).and_modify(|more| *more += 1).or_default() == 0
    });
    for found in &mut dead {
        if let Some(more) = counts.get(found.message()).filter(|&&more| more > 0) {
            let message = found.message().replacen("this line", &format!("this line and {more} more"), 1);
            *found = Rule::UnusedDirective.finding(found.span(), message);
        }
    }
    dead
}
