//! Makes the edits for one case, once it is decided what of it is written again.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::edits::{Edit, Source};
use super::family::{Member, comment, share};
use super::layout::{Group, Layout, Role};
use super::naming::source_names;
use super::neighbours::{Neighbours, value_of};
use super::printed::Printed;
use super::writer::{Line, Writer};
use crate::text::lines::{next_line, starts_line};
use crate::{Document, NameKind, Operation};

/// All that is known about a family of calls and its test.
pub(super) struct Setting<'t> {
    pub(super) source: &'t Source<'t>,
    pub(super) pieces: &'t [(usize, Document)],
    /// Those of the whole test.
    pub(super) prefixes: &'t [&'t str],
    pub(super) members: &'t [Member<'t>],
    pub(super) layout: &'t Layout<'t>,
}

/// What is done with one case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Choice {
    /// All its directives are written anew.
    pub(super) is_whole: bool,
    pub(super) written_functions: HashSet<usize>,
    pub(super) dropped_groups: HashSet<usize>,
    pub(super) skips_aliases: bool,
    pub(super) avoids_labels: bool,
}

/// The lines of one call, by the place where they go. The three lists of a place are shared apart:
/// the aliases, what leads up to a function, and the function.
type Placed = BTreeMap<usize, [Vec<Line>; 3]>;

pub(super) struct Draft<'t> {
    setting: &'t Setting<'t>,
    case: usize,
    choice: &'t Choice,
    is_whole: bool,
    kept: Vec<&'t Group<'t>>,
    dropped: Vec<&'t Group<'t>>,
}

impl<'t> Draft<'t> {
    pub(super) fn new(setting: &'t Setting<'t>, case: usize, choice: &'t Choice) -> Self {
        let layout = setting.layout;
        let mut functions = (0..layout.functions.len()).filter(|&index| layout.functions[index].case == case);
        let is_written = |function: usize| choice.written_functions.contains(&function);
        let is_whole = choice.is_whole || (!choice.written_functions.is_empty() && functions.all(is_written));
        let (mut kept, mut dropped) = (Vec::new(), Vec::new());
        for (index, group) in
            layout.groups.iter().enumerate().filter(|(_, it)| it.case == case && it.role != Role::Placeholder)
        {
            let goes = is_whole
                || choice.dropped_groups.contains(&index)
                || matches!(group.role, Role::Function(own) if is_written(own));
            if goes { &mut dropped } else { &mut kept }.push(group);
        }
        Self { setting, case, choice, is_whole, kept, dropped }
    }

    /// The error says why the case cannot be written.
    pub(super) fn edits(&self) -> Result<Vec<Edit>, &'static str> {
        let Setting { source, members, .. } = self.setting;
        let directives = self.dropped.iter().flat_map(|group| &group.directives);
        let removals: Option<Vec<_>> = directives.map(|directive| source.removal(directive)).collect();
        let removals = removals
            .ok_or("one of its directives is part of the code, of a sentence, or of an `expected-*` comment")?;
        let mut edits: Vec<_> =
            removals.into_iter().map(|span| Edit { span, text: String::new(), case: self.case }).collect();

        let is_silent = members.iter().flat_map(|member| &member.printed[self.case]).all(Printed::is_empty);
        if is_silent && (!self.dropped.is_empty() || self.setting.layout.cases.len() == 1) {
            return Err("nothing was printed for it");
        }
        let placed: Vec<_> = members.iter().map(|member| self.place(member)).collect::<Result<_, _>>()?;
        let places: HashSet<_> = placed.iter().flat_map(|lines| lines.keys().copied()).collect();
        for place in places {
            let is_in_line = !starts_line(source.text, place);
            let (indent, mut text) = (source.indent_at(place), source.line_break.repeat(is_in_line.into()));
            for list in 0..3 {
                let lines: Vec<_> =
                    placed.iter().map(|all| all.get(&place).map_or(&[][..], |lists| &lists[list])).collect();
                let shared = share(members, &lines)
                    .ok_or("calls that print different text for it have no prefixes of their own")?;
                for (prefix, line) in
                    shared.into_iter().flat_map(|(prefix, lines)| lines.iter().map(move |line| (prefix, line)))
                {
                    let keeps_blanks = members.iter().any(|it| it.call.keeps_blanks && it.call.has_prefix(prefix));
                    text.extend([&indent, &comment(prefix, line, keeps_blanks), source.line_break]);
                }
            }
            edits.push(Edit { span: place..place, text, case: self.case });
        }
        Ok(edits)
    }

    /// Where the directives of a function go: where its old ones started, or above it if that is within it.
    fn place_of(&self, function: usize) -> usize {
        let span = &self.setting.layout.functions[function].span;
        let old = self.dropped.iter().find(|group| group.role == Role::Function(function));
        let is_astray = |old: &usize| self.choice.is_whole && self.setting.layout.case_at(*old) != self.case;
        let old = old.map(|group| group.directives[0].name.start).filter(|old| !is_astray(old));
        let is_crossed =
            |old: usize| self.kept.iter().any(|group| (span.start..old).contains(&group.directives[0].name.start));
        self.setting
            .source
            .place_above(old.filter(|&old| !span.contains(&old) || is_crossed(old)).unwrap_or(span.start))
    }

    /// Where the directives go of a case without functions: as the old ones did, or above its code.
    fn place_of_case(&self) -> Option<usize> {
        let case = &self.setting.layout.cases[self.case];
        let pieces = self.setting.pieces.iter().filter(|(start, _)| case.contains(start));
        let mut code = pieces.flat_map(|(start, document)| {
            document.operations().map(move |it| start + it.span().start..start + it.span().end)
        });
        let old = self.dropped.first().map(|group| group.directives[0].name.start);
        let Some(first) = code.next() else {
            // A test without code has its input in another file. A case without code is only a heading.
            let place = old.map_or(case.end, |old| self.setting.source.place_above(old));
            return (self.setting.layout.cases.len() == 1).then_some(place);
        };
        let is_outside = |old: &usize| !(first.start..code.last().map_or(first.end, |last| last.end)).contains(old);
        Some(self.setting.source.place_above(old.filter(is_outside).unwrap_or(first.start)))
    }

    /// How late the directive may go for the alias that was printed at `start`. The `kept` ones must
    /// still match in the order of the output, where aliases come first.
    fn place_of_alias(&self, kept: &[&Group], printed: &Printed, start: usize) -> usize {
        let (source, output) = (self.setting.source, printed.document.text());
        let is_earlier = |group: &Group| {
            let value = value_of(&source.text[group.directives[0].pattern.clone()]);
            printed.aliases.values().any(|line| line.start < start && value_of(&output[line.clone()]) == value)
        };
        let after = kept.iter().rposition(|group| group.role == Role::Alias && is_earlier(group));
        let old = self.dropped.first().filter(|group| kept.is_empty() && group.role == Role::Alias);
        let next = old.or(kept.first());
        match after.map(|index| kept[index].directives[kept[index].directives.len() - 1].end) {
            Some(end) => source.place_above(next_line(source.text, end)),
            None => next.map_or(usize::MAX, |group| source.place_above(group.directives[0].name.start)),
        }
    }

    fn place(&self, member: &Member) -> Result<Placed, &'static str> {
        let Setting { layout, source, prefixes, .. } = *self.setting;
        let is_read = |group: &&Group| {
            member.call.has_prefix(&String::from_utf8_lossy(&source.text[group.directives[0].prefix.clone()]))
        };
        let kept: Vec<_> = self.kept.iter().copied().filter(is_read).collect();
        let mut neighbours = Neighbours::new(source.text, &kept, &self.dropped);
        neighbours.skips_aliases = self.choice.skips_aliases;
        neighbours.avoids_labels |= self.choice.avoids_labels;
        let outputs: Vec<_> = member.printed[self.case].iter().filter(|printed| !printed.is_empty()).collect();
        let mut placed = Placed::new();
        if member.has_stray_messages || !outputs.iter().all(|printed| printed.is_mlir()) {
            return Err("what was printed for it is not MLIR alone");
        }
        // `waiting` holds the lines that come before the next function of the source.
        let (mut ranks, mut waiting, mut last) = (HashMap::new(), Vec::new(), None);
        for printed in outputs {
            let mut writer = Writer::new(printed, &member.call, prefixes, &neighbours);
            let (mut sections, mut is_written) = (Vec::new(), self.is_whole);
            for section in &printed.sections {
                let function = section.function.as_ref().and_then(|(name, start)| {
                    let rank = ranks.entry(name).and_modify(|rank| *rank += 1).or_insert(0);
                    Some((layout.find(self.case, name, *rank)?, *start))
                });
                // A function that the compiler made goes with the one before it.
                is_written =
                    self.is_whole || function.map_or(is_written, |(it, _)| self.choice.written_functions.contains(&it));
                if is_written && (self.is_whole || section.function.is_some()) {
                    let names = function.and_then(|(function, start)| self.names(function, printed, start));
                    sections.push((function, writer.section(section, names.unwrap_or_default())));
                }
            }
            let own = sections.iter().find_map(|(function, _)| Some(self.place_of(function.as_ref()?.0)));
            let own = own.or_else(|| self.place_of_case()).filter(|_| last.is_none() && waiting.is_empty());
            for (start, line) in writer.aliases() {
                match own {
                    Some(own) => {
                        placed.entry(own.min(self.place_of_alias(&kept, printed, start))).or_default()[0].push(line)
                    }
                    None => waiting.push(line),
                }
            }
            for (function, lines) in sections {
                match (function.map(|(function, _)| self.place_of(function)), last) {
                    (None, _) if self.is_whole => waiting.extend(lines),
                    (Some(place), _) if last.is_none_or(|last| last < place) => {
                        let lists = placed.entry(*last.insert(place)).or_default();
                        lists[1].append(&mut waiting);
                        lists[2] = lines;
                    }
                    // The directives must keep the order of the output, though the source has another.
                    (_, last) => {
                        let lines = waiting.drain(..).chain(lines);
                        placed.entry(last.unwrap_or_default()).or_default()[2].extend(lines);
                    }
                }
            }
        }
        if let Some(place) = last.or_else(|| self.place_of_case()).filter(|_| !waiting.is_empty()) {
            placed.entry(place).or_default()[2].append(&mut waiting);
        }
        Ok(placed)
    }

    /// The source's names for the values of the function that was printed at `start`.
    fn names(&self, function: usize, printed: &Printed, start: usize) -> Option<HashMap<usize, String>> {
        let (pieces, at) = (self.setting.pieces, self.setting.layout.functions[function].span.start);
        let (offset, source) = &pieces[pieces.partition_point(|(start, _)| *start <= at).checked_sub(1)?];
        let texts = [printed.document.text(), source.text()];
        let [printed, source] =
            [(&printed.document, start), (source, at - offset)].map(|(document, at)| operation_at(document, at));
        Some(source_names(printed?, source?, texts))
    }
}

/// The operation that defines a symbol and starts at this byte.
fn operation_at(document: &Document, start: usize) -> Option<Operation<'_>> {
    let mut symbols = document.names_in(start..document.text().len()).filter(|name| name.is_definition());
    symbols.find(|name| name.kind() == NameKind::Symbol)?.operation().filter(|it| it.span().start == start)
}
