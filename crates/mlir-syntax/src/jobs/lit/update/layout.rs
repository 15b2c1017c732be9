//! The cases and functions of a test, and which of its directives belong to which.

use std::collections::{HashMap, HashSet};

use super::printed::functions;
use crate::jobs::lit::checklist::{Binding, CheckList};
use crate::jobs::lit::directive::Directive;
use crate::text::lines::contains;
use crate::text::lit::directive::Kind;
use crate::text::tokens::is_word_byte;
use crate::{Document, Span};

/// Keeps a prefix in use that has nothing of its own to check. It matches without taking any text.
pub(super) const PLACEHOLDER: &str = "{{^}}";

pub(super) struct Function {
    pub(super) name: String,
    /// It is empty, and at its first directive, for a function that the source does not have.
    pub(super) span: Span,
    pub(super) case: usize,
    /// How many functions of its case have its name and come before it.
    pub(super) rank: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    /// It checks this function.
    Function(usize),
    /// It stands after this function, whose directives start above it. It may check something else.
    After(usize),
    /// It captures one alias.
    Alias,
    /// It checks the case, but no one function.
    Case,
    Placeholder,
}

/// Directives in a row that stay or go together.
pub(super) struct Group<'t> {
    pub(super) directives: Vec<&'t Directive>,
    pub(super) role: Role,
    pub(super) case: usize,
    /// The variables that it uses and does not define.
    pub(super) borrowed: HashSet<&'t [u8]>,
    /// Where the last of those is defined. A failure before that place can make it fail too.
    pub(super) borrows_until: usize,
}

pub(super) struct Layout<'t> {
    text: &'t [u8],
    pub(super) cases: Vec<Span>,
    /// Those of the source come first, in order.
    pub(super) functions: Vec<Function>,
    in_source: usize,
    by_name: HashMap<String, Vec<usize>>,
    pub(super) groups: Vec<Group<'t>>,
    /// The cases of a definition and of a use in a later case, where a new label between the two would
    /// make FileCheck forget the variable. A project's lit may ask for that, and we cannot see it.
    pub(super) bridges: HashSet<(usize, usize)>,
}

impl<'t> Layout<'t> {
    /// `pieces` are the parsed parts of the source with their offsets. `is_printed` tells whether a
    /// case's output has a function of some name.
    pub(super) fn new(
        text: &'t [u8],
        cases: Vec<Span>,
        pieces: &[(usize, Document)],
        lists: &'t [CheckList],
        is_printed: impl Fn(usize, &str) -> bool,
    ) -> Self {
        let mut layout = Self {
            text,
            cases,
            functions: Vec::new(),
            in_source: 0,
            by_name: HashMap::new(),
            groups: Vec::new(),
            bridges: HashSet::new(),
        };
        for (start, document) in pieces {
            for function in functions(document) {
                layout.add(function.name.bare().into(), start + function.span.start..start + function.span.end);
            }
        }
        layout.in_source = layout.functions.len();
        let mut directives: Vec<_> =
            lists.iter().flat_map(|list| &list.checks).map(|(directive, _)| directive).collect();
        directives.retain(|directive| directive.kind != Kind::Comment);
        directives.sort_by_key(|directive| directive.name.start);
        directives.dedup_by_key(|directive| directive.end);
        let headers: Vec<_> = directives.iter().map(|directive| layout.header(directive, &is_printed)).collect();
        layout.group(&directives, &headers);
        let labels: Vec<usize> = directives.iter().filter(|it| it.kind == Kind::Label).map(|it| it.end).collect();
        let block = |at: usize| labels.partition_point(|&end| end < at);
        for (name, binding) in lists.iter().flat_map(|list| &list.uses) {
            let user = layout.group_at(name.span.start);
            let defined = if let Binding::Defined(definition) = binding { definition.start } else { usize::MAX };
            let cases = (layout.case_at(defined), layout.case_at(name.span.start));
            if cases.0 < cases.1 && block(defined) == block(name.span.start) && text[name.span.start] != b'$' {
                layout.bridges.insert(cases);
            }
            if let Some(user) = user.filter(|&user| layout.group_at(defined) != Some(user)) {
                let group = &mut layout.groups[user];
                group.borrowed.insert(&text[name.span.clone()]);
                group.borrows_until = group.borrows_until.max(defined);
            }
        }
        layout
    }

    fn add(&mut self, name: String, span: Span) -> usize {
        let case = self.case_at(span.start);
        let namesakes = self.by_name.entry(name.clone()).or_default();
        let rank = namesakes.iter().rev().take_while(|&&other| self.functions[other].case == case).count();
        namesakes.push(self.functions.len());
        self.functions.push(Function { name, span, case, rank });
        self.functions.len() - 1
    }

    pub(super) fn case_at(&self, offset: usize) -> usize {
        self.cases.partition_point(|case| case.end <= offset).min(self.cases.len() - 1)
    }

    /// The group of the directive on the line of this byte, or else of the next one.
    pub(super) fn group_at(&self, offset: usize) -> Option<usize> {
        let index = self.groups.partition_point(|group| group.directives.last().is_some_and(|last| last.end < offset));
        (index < self.groups.len()).then_some(index)
    }

    /// The function of the source that holds a byte, or else the next one of its case.
    pub(super) fn function_from(&self, offset: usize) -> Option<usize> {
        let index = self.functions[..self.in_source].partition_point(|function| function.span.end <= offset);
        (index < self.in_source && self.functions[index].case == self.case_at(offset)).then_some(index)
    }

    pub(super) fn find(&self, case: usize, name: &str, rank: usize) -> Option<usize> {
        self.named(name).find(|&index| (self.functions[index].case, self.functions[index].rank) == (case, rank))
    }

    pub(super) fn named(&self, name: &str) -> impl Iterator<Item = usize> + Clone + use<'_, 't> {
        self.by_name.get(name).into_iter().flatten().copied()
    }

    /// The function that a directive names as the start of its checks.
    fn header(&mut self, directive: &Directive, is_printed: impl Fn(usize, &str) -> bool) -> Option<usize> {
        let (pattern, at) = (&self.text[directive.pattern.clone()], directive.name.start);
        let (before, name) = symbol_in(pattern)?;
        let is_label = directive.kind == Kind::Label;
        let defines =
            ["func", "module", "global"].iter().any(|word| contains(before, word)) && !contains(before, "call");
        // A bare `@f` may also stand for a call, unless `f` is the function that it is in or above.
        let is_bare = before == b"@" && self.function_from(at).is_some_and(|own| self.functions[own].name == name);
        let may_start = matches!(directive.kind, Kind::Plain | Kind::Dag | Kind::Next)
            && (is_bare || (defines && !before.contains(&b'=')));
        if !is_label && !may_start {
            return None;
        }
        let case = self.case_at(at);
        let distance = |&index: &usize| {
            let Span { start, end } = self.functions[index].span;
            start.saturating_sub(at).max(at.saturating_sub(end))
        };
        let is_here = |&index: &usize| self.functions[index].case == case;
        if let Some(own) = self.named(name).filter(is_here).min_by_key(distance) {
            return Some(own);
        }
        if is_printed(case, name) {
            return Some(self.add(name.into(), at..at));
        }
        // A label may hold a part of a name only, or stand in another case.
        let next = self.functions[..self.in_source].partition_point(|function| function.span.end <= at);
        let around = (next.saturating_sub(1)..self.in_source.min(next + 1)).filter(is_here);
        let alike = around.filter(|&index| self.functions[index].name.contains(name)).min_by_key(distance);
        alike.or(self.named(name).next().filter(|_| self.named(name).count() == 1)).filter(|_| is_label)
    }

    fn group(&mut self, directives: &[&'t Directive], headers: &[Option<usize>]) {
        let named: HashSet<_> = headers.iter().flatten().collect();
        let (mut owner, mut case) = (Role::Case, usize::MAX);
        let mut owner_starts_above = false;
        for (&directive, &header) in directives.iter().zip(headers) {
            let (pattern, at) = (&self.text[directive.pattern.clone()], directive.name.start);
            if std::mem::replace(&mut case, self.case_at(at)) != case {
                owner = Role::Case;
            }
            let unnamed = self.function_from(at).filter(|function| !named.contains(function));
            let is_inside = |function: usize| self.functions[function].span.contains(&at);
            let last = self.groups.last().map(|group| group.role);
            let role = match owner {
                _ if pattern == PLACEHOLDER.as_bytes() => Role::Placeholder,
                _ if header.is_none() && directive.kind != Kind::Same && captures_alias(pattern) => Role::Alias,
                _ if last == Some(Role::Alias) && directive.kind == Kind::Same => Role::Alias,
                _ if header.is_some() => header.map_or(owner, Role::Function),
                Role::Function(own)
                    if directive.kind != Kind::Label && !(owner_starts_above && at > self.functions[own].span.end) =>
                {
                    unnamed.filter(|&other| is_inside(other)).map_or(owner, Role::Function)
                }
                Role::Function(own) | Role::After(own)
                    if unnamed.is_none_or(|next| !is_inside(next) && directive.kind != Kind::Label) =>
                {
                    Role::After(own)
                }
                _ => unnamed.map_or(Role::Case, Role::Function),
            };
            if !matches!(role, Role::Alias | Role::Placeholder) && std::mem::replace(&mut owner, role) != role {
                owner_starts_above =
                    matches!(role, Role::Function(own) if at < self.functions[own].span.end && own < self.in_source);
            }
            let case = if let Role::Function(own) | Role::After(own) = role { self.functions[own].case } else { case };
            let goes_on = role != Role::Alias || directive.kind == Kind::Same;
            match self.groups.last_mut().filter(|group| goes_on && (group.role, group.case) == (role, case)) {
                Some(group) => group.directives.push(directive),
                None => self.groups.push(Group {
                    directives: vec![directive],
                    role,
                    case,
                    borrowed: HashSet::new(),
                    borrows_until: 0,
                }),
            }
        }
    }
}

/// The symbol that a pattern names, as `@f`, as `sym_name = "f"` or as its last word, and the text before it.
fn symbol_in(pattern: &[u8]) -> Option<(&[u8], &str)> {
    let after = |mark: &str| memchr::memmem::find(pattern, mark.as_bytes()).map(|at| at + mark.len());
    let head = pattern.split(|&byte| byte == b'(').next()?.trim_ascii_end();
    let last_word = head.len() - head.iter().rev().take_while(|byte| is_word_byte(byte)).count();
    let start = after("sym_name = \"").or(after("@\"")).or(after("@")).unwrap_or(last_word);
    let is_quoted = pattern[..start].ends_with(b"\"");
    let len =
        pattern[start..].iter().take_while(|&byte| if is_quoted { *byte != b'"' } else { is_word_byte(byte) }).count();
    Some((&pattern[..start], str::from_utf8(&pattern[start..start + len]).ok().filter(|name| !name.is_empty())?))
}

/// As `#[[MAP:.+]] = ...`, `[[MAP:#.+]] = ...` and `#map = ...` do.
fn captures_alias(pattern: &[u8]) -> bool {
    let name = pattern.split(|&byte| byte == b'=').next().unwrap_or_default().trim_ascii();
    let has_sigil = matches!(name, [b'#' | b'!', ..])
        || (name.starts_with(b"[[") && (contains(name, ":#") || contains(name, ":!")));
    let is_one_name = name.ends_with(b"]]")
        || name.ends_with(b"}}")
        || name.iter().skip(1).all(|byte| is_word_byte(byte) && *byte != b'.');
    pattern.contains(&b'=') && is_one_name && (has_sigil || contains(pattern, "]] = affine_"))
}
