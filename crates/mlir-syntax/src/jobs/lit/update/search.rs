//! Finds what must be written again, by asking FileCheck after each change until it passes.

use std::collections::{BTreeMap, HashSet};

use super::commands::{CHECK_FILE, Shell, Verdict, quoting};
use super::draft::{Choice, Draft, Setting};
use super::edits::{self, Edit, Origin};
use super::family::Member;
use super::layout::{PLACEHOLDER, Role};
use super::request::{Note, Only, Update};
use crate::Span;
use crate::jobs::lit::directive;
use crate::jobs::lit::failure::{Failure, failures};
use crate::text::lines::{line_end, lines};
use crate::text::lit::directive::Kind;

/// One decision. Each failure adds one, so the search ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Step {
    WriteCase(usize),
    WriteFunction(usize),
    DropGroup(usize),
    SkipAliases(usize),
    /// The group fails, and the update may not touch it. FileCheck is asked without it.
    HideGroup(usize),
}

/// Where a failure lies, and what FileCheck said.
struct Fault {
    origin: Origin,
    message: String,
}

pub(super) struct Search<'t> {
    setting: &'t Setting<'t>,
    update: &'t Update<'t>,
    outputs: &'t [Vec<u8>],
    steps: Vec<Step>,
    /// The cases that cannot be written, and why.
    refused: BTreeMap<usize, String>,
    /// The latest draft of each case that has one.
    drafts: BTreeMap<usize, (Choice, Vec<Edit>)>,
    pub(super) notes: Vec<Note>,
}

impl<'t> Search<'t> {
    pub(super) fn new(setting: &'t Setting<'t>, update: &'t Update<'t>, outputs: &'t [Vec<u8>]) -> Self {
        let (layout, mut steps) = (setting.layout, Vec::new());
        let has = |role: Role| layout.groups.iter().any(|group| group.role == role);
        let is_complete = |member: &Member| member.call.has_implicit_checks && !member.call.names_prefixes;
        match update.only {
            Only::Everything
                if update.all || (layout.groups.is_empty() && !setting.members.iter().all(is_complete)) =>
            {
                steps.extend((0..layout.cases.len()).map(Step::WriteCase));
            }
            Only::Everything => {}
            Only::Function(name) => {
                steps.extend(
                    layout.named(name).filter(|&it| update.all || !has(Role::Function(it))).map(Step::WriteFunction),
                );
            }
            Only::CaseAt(at) if update.all || !layout.groups.iter().any(|group| group.case == layout.case_at(at)) => {
                steps.push(Step::WriteCase(layout.case_at(at)));
            }
            Only::CaseAt(at) => {
                let function = layout.function_from(at).filter(|&it| layout.functions[it].span.contains(&at));
                steps.extend(function.filter(|&it| !has(Role::Function(it))).map(Step::WriteFunction));
            }
        }
        Self { setting, update, outputs, steps, refused: BTreeMap::new(), drafts: BTreeMap::new(), notes: Vec::new() }
    }

    /// The edits with which FileCheck passes, but for the directives that may not be touched.
    pub(super) fn run(&mut self, shell: &mut Shell) -> Result<Vec<Edit>, Note> {
        // A directive may fail only because one before it matched too late. Such steps are tried again.
        let (mut blamed, mut doubtful) = (Vec::<(usize, Step)>::new(), Vec::new());
        loop {
            let faults = self.ask(shell)?;
            if faults.is_empty() {
                break;
            }
            for (index, fault) in faults.into_iter().enumerate() {
                let at = if let Origin::Source(at) = fault.origin { Some(at) } else { None };
                if let Some((step, at)) = self.answer(fault, index == 0)?.zip(at) {
                    doubtful.extend(blamed.extract_if(.., |(earlier, _)| *earlier > at).map(|(_, step)| step));
                    blamed.push((at, step));
                }
            }
        }
        for step in doubtful {
            self.steps.retain(|&other| other != step);
            let refused = self.refused.clone();
            if !self.ask(shell)?.is_empty() {
                self.steps.push(step);
                self.refused = refused;
            }
        }
        let edits = self.edits(false);
        let layout = self.setting.layout;
        let hidden =
            self.steps.iter().filter_map(|step| if let Step::HideGroup(group) = step { Some(group) } else { None });
        self.notes.extend(hidden.min().map(|&group| {
            Note::new(
                layout.groups[group].directives[0].name.clone(),
                "the directives from here on were not to be updated, and some fail",
            )
        }));
        for (&case, reason) in &self.refused {
            let note = Note::new(self.start_of(case), format!("this case is left as it is: {reason}"));
            if edits.is_empty() && (layout.groups.is_empty() || self.update.only != Only::Everything) {
                return Err(note);
            }
            self.notes.push(note);
        }
        Ok(edits)
    }

    pub(super) fn hides_failures(&self) -> bool {
        self.steps.iter().any(|step| matches!(step, Step::HideGroup(_)))
    }

    fn start_of(&self, case: usize) -> Span {
        let (text, span) = (self.setting.source.text, &self.setting.layout.cases[case]);
        let start = span.end - text[span.clone()].trim_ascii_start().len();
        start..line_end(text, start)
    }

    /// Decides what to do about a failure. Only the first of a run is sure to be no echo of another.
    fn answer(&mut self, fault: Fault, is_first: bool) -> Result<Option<Step>, Note> {
        let layout = self.setting.layout;
        let at = match fault.origin {
            Origin::Written(_) if !is_first => return Ok(None),
            Origin::Written(case) => {
                if !self.take(Step::SkipAliases(case)) {
                    let reason = format!("FileCheck would refuse the new directives\n{}", fault.message);
                    if self.refused.insert(case, reason.clone()).is_some() {
                        return Err(Note::new(self.start_of(case), reason));
                    }
                }
                return Ok(None);
            }
            Origin::Source(at) => at,
        };
        let place = at..line_end(self.setting.source.text, at);
        let index = layout.group_at(at).ok_or_else(|| Note::new(place.clone(), &fault.message))?;
        let group = &layout.groups[index];
        if !is_first && !group.borrowed.is_empty() {
            return Ok(None);
        }
        let step = match group.role {
            _ if !self.may_touch(index) => Step::HideGroup(index),
            _ if self.refused.contains_key(&group.case) => {
                let message =
                    format!("this directive fails, and its case cannot be written: {}", self.refused[&group.case]);
                return Err(Note::new(place, message));
            }
            Role::Function(function) => Step::WriteFunction(function),
            Role::After(function) if !self.steps.contains(&Step::WriteFunction(function)) => {
                Step::WriteFunction(function)
            }
            Role::After(_) | Role::Alias => Step::DropGroup(index),
            Role::Case | Role::Placeholder => Step::WriteCase(group.case),
        };
        match self.take(step) {
            false if is_first => Err(Note::new(place, fault.message)),
            is_new => Ok(is_new.then_some(step)),
        }
    }

    fn take(&mut self, step: Step) -> bool {
        let is_new = !self.steps.contains(&step);
        self.steps.extend(is_new.then_some(step));
        is_new
    }

    fn may_touch(&self, group: usize) -> bool {
        let layout = self.setting.layout;
        let group = &layout.groups[group];
        match (self.update.only, group.role) {
            (Only::Everything, _) => true,
            (Only::CaseAt(at), _) => layout.case_at(at) == group.case,
            (Only::Function(name), Role::Function(own) | Role::After(own)) => layout.functions[own].name == name,
            // What the case shares may go only if no other function has directives.
            (Only::Function(name), _) => {
                let is_other = |role| matches!(role, Role::Function(own) if layout.functions[own].name != name);
                layout.named(name).any(|own| layout.functions[own].case == group.case)
                    && !layout.groups.iter().any(|other| other.case == group.case && is_other(other.role))
            }
        }
    }

    /// The sorted edits of the steps so far. Those `for_trial` also remove the hidden groups.
    fn edits(&mut self, for_trial: bool) -> Vec<Edit> {
        let Setting { layout, source, .. } = *self.setting;
        let (mut choices, mut hidden) = (BTreeMap::<usize, Choice>::new(), Vec::new());
        for &step in &self.steps {
            match step {
                Step::WriteCase(case) => choices.entry(case).or_default().is_whole = true,
                Step::WriteFunction(it) => {
                    _ = choices.entry(layout.functions[it].case).or_default().written_functions.insert(it)
                }
                Step::DropGroup(it) => _ = choices.entry(layout.groups[it].case).or_default().dropped_groups.insert(it),
                Step::SkipAliases(case) => choices.entry(case).or_default().skips_aliases = true,
                Step::HideGroup(group) => hidden.extend(for_trial.then_some(&layout.groups[group])),
            }
        }
        let mut all = Vec::new();
        for (case, choice) in choices {
            if !self.refused.contains_key(&case) && self.drafts.get(&case).is_none_or(|(known, _)| *known != choice) {
                match Draft::new(self.setting, case, &choice).edits() {
                    Ok(edits) => _ = self.drafts.insert(case, (choice, edits)),
                    Err(reason) => _ = self.refused.insert(case, reason.into()),
                }
            }
            if !self.refused.contains_key(&case) {
                all.extend(self.drafts[&case].1.iter().cloned());
            }
        }
        let placeholders = layout.groups.iter().filter(|group| group.role == Role::Placeholder);
        for group in hidden.into_iter().chain(placeholders.filter(|_| !all.is_empty()).collect::<Vec<_>>()) {
            let removals = group.directives.iter().filter_map(|directive| source.removal(directive));
            all.extend(removals.map(|span| Edit { span, text: String::new(), case: group.case }));
        }
        edits::sort(&mut all);
        if !all.is_empty() {
            all.splice(..0, self.placeholders(&all));
            edits::sort(&mut all);
        }
        all
    }

    /// FileCheck refuses a prefix that has no directive. These go before all others.
    fn placeholders(&self, edits: &[Edit]) -> Option<Edit> {
        let Setting { source, members, layout, .. } = *self.setting;
        let edited = edits::apply(source.text, members[0].call.range.clone(), edits);
        let (mut text, mut seen) = (String::new(), HashSet::new());
        for call in members.iter().map(|member| &member.call).filter(|call| !call.allows_unused_prefixes) {
            let used = used_prefixes(&edited, call);
            for prefix in call
                .names()
                .filter(|prefix| !used.is_empty() && !used.contains(prefix.as_bytes()) && seen.insert(*prefix))
            {
                text += &format!("// {prefix}: {PLACEHOLDER}{}", source.line_break);
            }
        }
        let first = layout.groups.first().map_or(usize::MAX, |group| group.directives[0].name.start);
        let place = source.place_above(first.min(edits[0].span.start));
        (!text.is_empty()).then(|| Edit { span: place..place, text, case: layout.case_at(place) })
    }

    /// The failures of the first call that has any.
    fn ask(&mut self, shell: &mut Shell) -> Result<Vec<Fault>, Note> {
        let Setting { source, members, layout, .. } = *self.setting;
        let (edits, range) = (self.edits(true), members[0].call.range.clone());
        let edited = edits::apply(source.text, range.clone(), &edits);
        for member in members {
            // With a part of the test to update, another call may have nothing to check yet.
            if used_prefixes(&edited, &member.call).is_empty()
                && (self.update.only != Only::Everything || !self.refused.is_empty())
            {
                continue;
            }
            let said = match shell.judge(member.site, &edited)? {
                Verdict::Passes => continue,
                Verdict::Fails(said) => said,
                Verdict::NoFileCheck(note)
                    if self.update.output.is_some()
                        && (layout.groups.is_empty() || (self.update.all && self.update.only == Only::Everything)) =>
                {
                    self.notes
                        .push(Note::new(note.span, "FileCheck was not found, so it has not tried the new directives"));
                    continue;
                }
                Verdict::NoFileCheck(note) => return Err(note),
            };
            let starts: Vec<_> =
                std::iter::once(0).chain(memchr::memchr_iter(b'\n', &edited).map(|end| end + 1)).collect();
            let trace = |failure: Failure| {
                let origin = match failure.file {
                    CHECK_FILE => edits::origin(range.start, &edits, *starts.get(failure.line.checked_sub(1)?)?),
                    _ => self.owner_of_line(member, failure.found_at?)?,
                };
                Some(Fault { origin, message: failure.message })
            };
            let faults: Vec<_> = failures(&said).into_iter().filter_map(trace).collect();
            if faults.is_empty() {
                return Err(quoting(
                    shell.sites[member.site].span.clone(),
                    "FileCheck refuses this test",
                    said.as_bytes(),
                ));
            }
            return Ok(faults);
        }
        Ok(Vec::new())
    }

    /// The directives that should have matched a line of the output, at which `--implicit-check-not` stopped.
    fn owner_of_line(&self, member: &Member, line: usize) -> Option<Origin> {
        let (layout, output) = (self.setting.layout, &self.outputs[member.site]);
        let at = lines(output).filter(|line| output.get(line.end) != Some(&b'\r')).nth(line.checked_sub(1)?)?.start;
        let cases =
            member.printed.iter().enumerate().flat_map(|(case, all)| all.iter().map(move |printed| (case, printed)));
        let (case, printed) = cases.rev().find(|(_, printed)| printed.start <= at)?;
        let section = printed.sections.iter().find(|section| section.lines.contains(&(at - printed.start)));
        let function = section.and_then(|section| layout.find(case, &section.function.as_ref()?.0, 0));
        let group =
            layout.groups.iter().find(|group| function.is_some_and(|function| group.role == Role::Function(function)));
        group.map(|group| Origin::Source(group.directives[0].name.start))
    }
}

fn used_prefixes<'t>(text: &'t [u8], call: &crate::jobs::lit::call::Call) -> HashSet<&'t [u8]> {
    let call = crate::jobs::lit::call::Call { range: 0..text.len(), ..call.clone() };
    let directives = directive::find(text, &call).into_iter().filter(|directive| directive.kind != Kind::Comment);
    directives.map(|directive| &text[directive.prefix]).collect()
}
