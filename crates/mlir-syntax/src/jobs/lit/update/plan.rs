//! The decisions of an update so far, and the edits that they come to.

use std::collections::{BTreeMap, HashSet};

use super::draft::{Choice, Draft, Setting};
use super::edits::{self, Edit};
use super::layout::{Group, PLACEHOLDER, Role};
use crate::jobs::lit::call::Call;
use crate::jobs::lit::directive;
use crate::text::lit::directive::Kind;

/// One decision, about the case, function or group with this index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Step {
    WriteCase(usize),
    WriteFunction(usize),
    DropGroup(usize),
    /// The new directives of a case cannot capture the definitions of its aliases.
    SkipAliases(usize),
    /// The group fails, and the update may not touch it. FileCheck is asked without it.
    HideGroup(usize),
}

pub(super) struct Plan<'t> {
    setting: &'t Setting<'t>,
    pub(super) steps: Vec<Step>,
    /// The cases that cannot be written, and why. They stay as they are, whatever the steps say.
    pub(super) refused: BTreeMap<usize, String>,
    /// The latest draft of each case that has one.
    drafts: BTreeMap<usize, (Choice, Vec<Edit>)>,
}

impl<'t> Plan<'t> {
    pub(super) fn new(setting: &'t Setting<'t>, steps: Vec<Step>) -> Self {
        Self { setting, steps, refused: BTreeMap::new(), drafts: BTreeMap::new() }
    }

    /// Returns whether the step is new.
    pub(super) fn take(&mut self, step: Step) -> bool {
        let is_new = !self.steps.contains(&step);
        self.steps.extend(is_new.then_some(step));
        is_new
    }

    /// Whether some function of the case was written in the latest edits.
    pub(super) fn writes_in(&self, case: usize) -> bool {
        self.drafts.get(&case).is_some_and(|(choice, _)| !choice.written_functions.is_empty())
    }

    pub(super) fn hidden(&self) -> impl Iterator<Item = &'t Group<'t>> {
        let groups = &self.setting.layout.groups;
        self.steps.iter().filter_map(move |step| if let Step::HideGroup(it) = step { Some(&groups[*it]) } else { None })
    }

    fn choices(&self) -> BTreeMap<usize, Choice> {
        let (layout, mut choices) = (self.setting.layout, BTreeMap::<usize, Choice>::new());
        for &step in &self.steps {
            match step {
                Step::WriteCase(case) => choices.entry(case).or_default().is_whole = true,
                Step::WriteFunction(function) => {
                    choices.entry(layout.functions[function].case).or_default().written_functions.insert(function);
                }
                Step::DropGroup(group) => {
                    choices.entry(layout.groups[group].case).or_default().dropped_groups.insert(group);
                }
                Step::SkipAliases(case) => choices.entry(case).or_default().skips_aliases = true,
                Step::HideGroup(_) => {}
            }
        }
        for &(from, to) in &layout.bridges {
            if self.refused.contains_key(&to) || !choices.get(&to).is_some_and(|choice| choice.is_whole) {
                choices.range_mut(from..to).for_each(|(_, choice)| choice.avoids_labels = true);
            }
        }
        choices
    }

    /// The edits, sorted. Those `for_trial` also remove the hidden groups.
    pub(super) fn edits(&mut self, for_trial: bool) -> Vec<Edit> {
        let Setting { layout, source, .. } = *self.setting;
        let (mut all, refusals) = (Vec::new(), self.refused.len());
        for (case, choice) in self.choices() {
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
        // A case that stays may ask something else of those before it.
        if self.refused.len() > refusals {
            return self.edits(for_trial);
        }
        let has_changes = !all.is_empty();
        let placeholders = layout.groups.iter().filter(|group| has_changes && group.role == Role::Placeholder);
        for group in self.hidden().filter(|_| for_trial).chain(placeholders) {
            let removals = group.directives.iter().filter_map(|directive| source.removal(directive));
            all.extend(removals.map(|span| Edit { span, text: String::new(), case: group.case }));
        }
        edits::sort(&mut all);
        all.splice(..0, self.placeholders(&all));
        edits::sort(&mut all);
        all
    }

    /// FileCheck refuses a prefix that has no directive, so each gets one that goes before all others.
    fn placeholders(&self, edits: &[Edit]) -> Option<Edit> {
        let Setting { source, members, layout, .. } = *self.setting;
        let first = layout.groups.first().map_or(usize::MAX, |group| group.directives[0].name.start);
        let place = source.place_above(first.min(edits.first()?.span.start));
        let edited = edits::apply(source.text, members[0].call.range.clone(), edits);
        let (mut text, mut seen) = (String::new(), HashSet::new());
        for call in members.iter().map(|member| &member.call).filter(|call| !call.allows_unused_prefixes) {
            let used = used_prefixes(&edited, call);
            let unused = call.names().filter(|prefix| !used.is_empty() && !used.contains(prefix.as_bytes()));
            for prefix in unused.filter(|prefix| seen.insert(*prefix)) {
                text.extend(["// ", prefix, ": ", PLACEHOLDER, source.line_break]);
            }
        }
        (!text.is_empty()).then(|| Edit { span: place..place, text, case: layout.case_at(place) })
    }
}

/// The prefixes of a call that have a directive in this text.
pub(super) fn used_prefixes<'t>(text: &'t [u8], call: &Call) -> HashSet<&'t [u8]> {
    let directives = directive::find(text, &Call { range: 0..text.len(), ..call.clone() });
    let checks = directives.into_iter().filter(|directive| directive.kind != Kind::Comment);
    checks.map(|directive| &text[directive.prefix]).collect()
}
