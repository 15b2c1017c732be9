//! Navigation among FileCheck's variables.

use std::collections::{BTreeSet, HashSet};

use super::checklist::CheckList;
use super::occurrence::Occurrence;
use super::test::Test;
use crate::text::lines::line_start;
use crate::text::lit::blocks::name_len;
use crate::text::lit::directive::Kind;
use crate::text::quote;
use crate::{Document, RenameError, Span};

/// A place that defines or uses a FileCheck variable: the `X` of `[[X:.*]]`, `[[X]]`, `[[#X+1]]` or `-DX=1`.
#[derive(Clone, Copy, Debug)]
pub struct Variable<'t> {
    test: &'t Test,
    index: usize,
}

impl Test {
    /// The variable whose name a cursor at this byte is in, or touches.
    pub fn variable_at(&self, offset: usize) -> Option<Variable<'_>> {
        let names = &self.variables.occurrences;
        let index = names.partition_point(|name| name.span.end < offset);
        let start = names.get(index)?.span.start;
        // A cursor on the opening brackets counts too.
        let is_near = start <= offset || (start - offset <= 2 && self.text[..start].ends_with(b"[["));
        is_near.then_some(Variable { test: self, index })
    }

    /// For a cursor where the name of a variable is typed: the part that is typed, which may be
    /// empty, and the definitions that FileCheck would know there, the nearest first.
    pub fn completions(&self, offset: usize) -> Option<(Span, Vec<Variable<'_>>)> {
        let before = self.text.get(..offset)?;
        let is_part = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_$".contains(byte);
        let typed = offset - before.iter().rev().take_while(is_part).count()..offset;
        let line = &before[line_start(before, offset)..typed.start];
        let block = &line[memchr::memmem::rfind(line, b"[[")? + 2..];
        let is_numeric = block.starts_with(b"#") && !block.contains(&b']');
        let has_pattern_here = |list: &&CheckList| {
            list.directive_from(offset)
                .is_some_and(|it| it.name.end < offset && !it.is_literal && it.kind != Kind::Comment)
        };
        let mut lists = self.lists.iter().filter(has_pattern_here).peekable();
        lists.peek().filter(|_| is_numeric || block.is_empty())?;
        let mut names: Vec<_> = lists.flat_map(|list| list.definitions_before(&self.text, typed.start)).collect();
        names.sort_by_key(|name| usize::MAX - name.span.start);
        let mut seen = HashSet::new();
        names.retain(|name| name.is_numeric == is_numeric && seen.insert(&self.text[name.span.clone()]));
        Some((typed, names.into_iter().filter_map(|name| self.variable_at(name.span.start)).collect()))
    }
}

impl<'t> Variable<'t> {
    fn occurrence(self) -> &'t Occurrence {
        &self.test.variables.occurrences[self.index]
    }

    /// Its name, with the `$` of a global variable.
    pub fn name(self) -> &'t str {
        str::from_utf8(&self.test.text[self.span()]).unwrap_or_default()
    }

    /// Where its name is.
    pub fn span(self) -> Span {
        self.occurrence().span.clone()
    }

    /// Whether it gets its value here.
    pub fn is_definition(self) -> bool {
        self.occurrence().is_definition
    }

    /// The line that it is on, shortened if it is long. A definition's line is what a hover should show.
    pub fn line(self) -> String {
        quote::line_at(&self.test.text, self.span().start)
    }

    /// Itself, or else the definitions that this use sees: one for each FileCheck call, at most.
    pub fn definitions(self) -> impl Iterator<Item = Self> {
        let linked = self.test.variables.linked(self.index).filter(move |_| !self.is_definition());
        self.is_definition().then_some(self.index).into_iter().chain(linked).map(move |index| Self { index, ..self })
    }

    /// All the definitions and uses that must have the same name as this one, in source order.
    pub fn references(self) -> impl Iterator<Item = Self> {
        let (mut found, mut waiting) = (BTreeSet::from([self.index]), vec![self.index]);
        while let Some(index) = waiting.pop() {
            waiting.extend(self.test.variables.linked(index).filter(|&other| found.insert(other)));
        }
        found.into_iter().map(move |index| Self { index, ..self })
    }

    /// The replacements that rename all its [`references`](Self::references), in source order. A
    /// global variable keeps its `$`, whether or not the new name has one.
    pub fn rename(self, new_name: &str) -> Result<Vec<(Span, String)>, RenameError> {
        self.definitions().next().ok_or(RenameError::Undefined)?;
        let sigil = if self.name().starts_with('$') && !new_name.starts_with('$') { "$" } else { "" };
        let name = format!("{sigil}{new_name}");
        if name.is_empty() || name_len(name.as_bytes()) < name.len() {
            return Err(RenameError::Illegal(name));
        }
        let edits: Vec<_> = self.references().map(|reference| (reference.span(), name.clone())).collect();

        // Trying it is the one test that agrees with every call.
        let mut renamed = Document::of_piece(self.test.text.clone());
        renamed.edit_all(edits.iter().cloned()).map_err(|_| RenameError::Illegal(name.clone()))?;
        let trial = Test::read(renamed.text().into());
        let binds_alike = trial.variables.links == self.test.variables.links;
        if binds_alike && trial.diagnostics().len() <= self.test.diagnostics().len() {
            Ok(edits)
        } else {
            Err(RenameError::Collision(name))
        }
    }
}
