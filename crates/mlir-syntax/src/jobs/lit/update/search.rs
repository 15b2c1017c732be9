//! Finds what must be written again, by asking FileCheck after each change until it passes.
//! Each failure adds a step to the plan or refuses a case, so the search ends.

use memchr::memmem;

use super::commands::Shell;
use super::draft::Setting;
use super::edits::{Edit, Origin};
use super::family::Member;
use super::layout::{Group, Layout, Role};
use super::plan::{Plan, Step};
use super::request::{Note, Only, Update};
use super::trial::{self, Fault};
use crate::Span;
use crate::text::lines::line_end;
use crate::text::tokens::is_word_byte;

/// What a family of calls needs.
pub(super) struct Outcome {
    pub(super) edits: Vec<Edit>,
    pub(super) notes: Vec<Note>,
    /// Every call has directives, and passes with all of them.
    pub(super) is_passing: bool,
}

struct Search<'t> {
    setting: &'t Setting<'t>,
    only: Only<'t>,
    plan: Plan<'t>,
}

pub(super) fn run(setting: &Setting, update: &Update, shell: &mut Shell) -> Result<Outcome, Note> {
    let mut search = Search { setting, only: update.only, plan: Plan::new(setting, first_steps(setting, update)) };
    // A directive may fail only because one before it matched too late. Such steps are doubtful.
    let (mut blamed, mut doubtful) = (Vec::<(usize, Step)>::new(), Vec::new());
    while let faults = search.ask(shell)?
        && !faults.is_empty()
    {
        let first = if let Origin::Source(at) = faults[0].origin { at } else { 0 };
        for (index, fault) in faults.into_iter().enumerate() {
            match fault.origin {
                Origin::Written(case) if index == 0 => search.retreat(case, &fault.message),
                Origin::Written(_) => {}
                Origin::Source(at) => {
                    if let Some(step) = search.answer(at, &fault.message, first)? {
                        doubtful.extend(blamed.extract_if(.., |(earlier, _)| *earlier > at).map(|(_, step)| step));
                        if let Step::SkipAliases(_) = step { doubtful.push(step) } else { blamed.push((at, step)) }
                    }
                }
            }
        }
    }
    for step in doubtful {
        let before = (search.plan.steps.clone(), search.plan.refused.clone());
        search.plan.steps.retain(|&other| other != step);
        if !search.ask(shell).is_ok_and(|faults| faults.is_empty()) {
            (search.plan.steps, search.plan.refused) = before;
        }
    }
    search.finish()
}

/// What is written whether or not anything fails.
fn first_steps(setting: &Setting, update: &Update) -> Vec<Step> {
    let layout = setting.layout;
    let is_bare = |function: &usize| !layout.groups.iter().any(|group| group.role == Role::Function(*function));
    let needs_none = |member: &Member| member.call.has_implicit_checks && !member.call.names_prefixes;
    match update.only {
        Only::Everything if update.all || (layout.groups.is_empty() && !setting.members.iter().all(needs_none)) => {
            (0..layout.cases.len()).map(Step::WriteCase).collect()
        }
        Only::Everything => Vec::new(),
        Only::Function(name) => {
            layout.named(name).filter(|it| update.all || is_bare(it)).map(Step::WriteFunction).collect()
        }
        Only::CaseAt(at) if update.all || !layout.groups.iter().any(|group| group.case == layout.case_at(at)) => {
            vec![Step::WriteCase(layout.case_at(at))]
        }
        Only::CaseAt(at) => {
            let function = layout.function_from(at).filter(|&it| layout.functions[it].span.contains(&at));
            function.filter(is_bare).map(Step::WriteFunction).into_iter().collect()
        }
    }
}

impl Search<'_> {
    fn ask(&mut self, shell: &mut Shell) -> Result<Vec<Fault>, Note> {
        let edits = self.plan.edits(true);
        trial::faults(self.setting, shell, edits, self.only != Only::Everything || !self.plan.refused.is_empty())
    }

    /// The new directives of a case fail. They are tried once more without the definitions of aliases.
    fn retreat(&mut self, case: usize, message: &str) {
        if !self.plan.take(Step::SkipAliases(case)) {
            self.plan.refused.insert(case, format!("FileCheck would refuse the new directives\n{message}"));
        }
    }

    /// Decides what to do about a directive that fails. It may be an echo of the `first` failure of its run.
    fn answer(&mut self, at: usize, message: &str, first: usize) -> Result<Option<Step>, Note> {
        let (layout, place) = (self.setting.layout, at..line_end(self.setting.source.text, at));
        let is_here = |&index: &usize| layout.groups[index].directives.iter().any(|it| it.end == place.end);
        let Some(index) = layout.group_at(at).filter(is_here) else {
            return Err(Note::new(place, format!("this directive fails, and other calls read it too\n{message}")));
        };
        let group = &layout.groups[index];
        let step = match group.role {
            _ if at != first && group.borrows_until > first => return Ok(None),
            _ if !may_touch(layout, self.only, group) => Step::HideGroup(index),
            _ if self.plan.refused.contains_key(&group.case) => {
                let reason = &self.plan.refused[&group.case];
                return Err(Note::new(
                    place,
                    format!("this directive fails, and its case cannot be written: {reason}"),
                ));
            }
            Role::After(function) if self.plan.steps.contains(&Step::WriteFunction(function)) => Step::DropGroup(index),
            Role::Function(function) | Role::After(function) => Step::WriteFunction(function),
            // A new directive for another alias may have got in its way.
            Role::Alias
                if self.plan.writes_in(group.case) && !self.plan.steps.contains(&Step::SkipAliases(group.case)) =>
            {
                Step::SkipAliases(group.case)
            }
            Role::Alias => Step::DropGroup(index),
            Role::Case | Role::Placeholder => Step::WriteCase(group.case),
        };
        match self.plan.take(step) {
            false if at == first => Err(Note::new(place, message)),
            is_new => Ok(is_new.then_some(step)),
        }
    }

    fn finish(mut self) -> Result<Outcome, Note> {
        let edits = self.plan.edits(false);
        let hidden = self.plan.hidden().map(|group| group.directives[0].name.clone()).min_by_key(|name| name.start);
        let is_passing = hidden.is_none() && (self.only == Only::Everything || self.setting.members.len() == 1);
        let mut notes = Vec::from_iter(hidden.map(|name| Note::new(name, "other directives still fail, from here on")));
        for (&case, reason) in &self.plan.refused {
            let note = Note::new(self.first_line(case), format!("this case is left as it is: {reason}"));
            if edits.is_empty() && (self.setting.layout.groups.is_empty() || self.only != Only::Everything) {
                return Err(note);
            }
            notes.push(note);
        }
        notes.extend(self.unchecked_functions(&edits));
        Ok(Outcome { edits, notes, is_passing })
    }

    /// A function that the compiler has removed gets no directives. Where some named it, the test now checks less.
    fn unchecked_functions(&self, edits: &[Edit]) -> Vec<Note> {
        let Setting { source, layout, members, .. } = *self.setting;
        let mut notes = Vec::new();
        for function in &layout.functions {
            let symbol = format!("@{}", function.name);
            let names_it = |edit: &&Edit| {
                let old = &source.text[edit.span.clone()];
                memmem::find_iter(old, &symbol).any(|at| !old.get(at + symbol.len()).is_some_and(is_word_byte))
            };
            if !members.iter().any(|member| member.prints(function.case, &function.name))
                && let Some(edit) = edits.iter().filter(|edit| edit.case == function.case).find(names_it)
            {
                let message = format!("`{symbol}` is not in the output, so no new directive checks it");
                notes.push(Note::new(edit.span.clone(), message));
            }
        }
        notes
    }

    fn first_line(&self, case: usize) -> Span {
        let (text, span) = (self.setting.source.text, &self.setting.layout.cases[case]);
        let start = span.end - text[span.clone()].trim_ascii_start().len();
        start..line_end(text, start)
    }
}

fn may_touch(layout: &Layout, only: Only, group: &Group) -> bool {
    match (only, group.role) {
        (Only::Everything, _) => true,
        (Only::CaseAt(at), _) => layout.case_at(at) == group.case,
        (Only::Function(name), Role::Function(own) | Role::After(own)) => layout.functions[own].name == name,
        // What a case shares may go only if no other function of it has directives.
        (Only::Function(name), _) => {
            let is_other = |role| matches!(role, Role::Function(own) if layout.functions[own].name != name);
            layout.named(name).any(|own| layout.functions[own].case == group.case)
                && !layout.groups.iter().any(|other| other.case == group.case && is_other(other.role))
        }
    }
}
