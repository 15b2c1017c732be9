//! The FileCheck variable that stands for each printed value, block and alias.

use std::collections::{HashMap, HashSet};

use super::naming::{Taken, printed_name};
use super::neighbours::{Neighbours, Variable, value_of};
use super::pattern::Token;
use super::printed::Printed;
use crate::Span;

/// A value or a block by where it is defined, and any other name by its text.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Key<'p> {
    Defined(usize),
    Written(&'p [u8]),
}

pub(super) struct Variables<'p> {
    printed: &'p Printed,
    prefixes: &'p [&'p str],
    neighbours: &'p Neighbours,
    /// The variables that outlive a label, and the others.
    globals: HashMap<Key<'p>, Variable>,
    locals: HashMap<Key<'p>, Variable>,
    taken_globally: Taken,
    taken_locally: Taken,
    /// The aliases that have a variable, and whose definition is still to be written.
    used_aliases: HashSet<&'p [u8]>,
    /// By where each value is defined.
    pub(super) source_names: HashMap<usize, String>,
}

impl<'p> Variables<'p> {
    pub(super) fn new(printed: &'p Printed, prefixes: &'p [&'p str], neighbours: &'p Neighbours) -> Self {
        let (globals, locals, used_aliases, source_names) = Default::default();
        let (taken_globally, taken_locally) = (neighbours.taken.clone(), neighbours.taken.clone());
        Self {
            printed,
            prefixes,
            neighbours,
            globals,
            locals,
            taken_globally,
            taken_locally,
            used_aliases,
            source_names,
        }
    }

    /// The name of the variable that the definition of this alias must capture.
    pub(super) fn of_used_alias(&self, alias: &'p [u8]) -> Option<&str> {
        Some(&self.globals.get(&Key::Written(alias)).filter(|_| self.used_aliases.contains(alias))?.name)
    }

    /// With `--enable-var-scope`, FileCheck does the same at a label.
    pub(super) fn forget(&mut self) {
        self.locals.clear();
        self.taken_locally = self.neighbours.taken.clone();
    }

    /// Whether these tokens use a variable that they capture, or that is among the `captured`.
    pub(super) fn uses_again(&self, tokens: &[Token], captured: &HashSet<Key<'p>>) -> bool {
        let mut seen = captured.clone();
        let mut keys =
            tokens.iter().filter_map(|token| if let Token::Name(span) = token { Some(self.key(span)) } else { None });
        keys.any(|key| {
            !self.locals.contains_key(&key) && !self.globals.contains_key(&key) && !seen.insert(key)
                || captured.contains(&key)
        })
    }

    pub(super) fn key(&self, name: &Span) -> Key<'p> {
        let written = &self.printed.document.text()[name.clone()];
        let definition = self.printed.document.name_starting_at(name.start).and_then(|name| name.definition());
        definition
            .filter(|_| matches!(written[0], b'%' | b'^'))
            .map_or(Key::Written(written), |name| Key::Defined(name.span().start))
    }

    /// The variable of a name, and whether it must be captured here.
    pub(super) fn of(&mut self, key: Key<'p>, span: &Span) -> (Variable, bool) {
        if let Some(known) = self.locals.get(&key).or(self.globals.get(&key)) {
            return (known.clone(), false);
        }
        let (document, printed) = (&self.printed.document, self.printed);
        let written = &document.text()[span.clone()];
        let definition = if let Key::Defined(at) = key { document.name_starting_at(at) } else { None };
        let wish = definition.and_then(|name| self.source_names.get(&name.span().start).cloned());
        let wish = wish.unwrap_or_else(|| printed_name(&String::from_utf8_lossy(&written[1..]), definition));
        let value = printed.aliases.get(written).and_then(|line| value_of(&document.text()[line.clone()]));
        let theirs = value.and_then(|value| self.neighbours.aliases.get(value));
        if let Some(Some(theirs)) = theirs {
            return (theirs.clone(), false);
        }
        let is_defined_above = theirs.is_none()
            && !self.neighbours.skips_aliases
            && value.is_some_and(|value| !value.starts_with(b"loc("));
        // Only a value outside every function is used after a label.
        let is_shared = definition.is_some_and(|name| {
            let section = |at: usize| printed.sections.partition_point(|section| section.lines.end <= at);
            name.uses().any(|used| section(used.span().start) != section(name.span().start))
        });
        let is_global = is_defined_above || is_shared;
        let (taken, known) = if is_global {
            (&mut self.taken_globally, &mut self.globals)
        } else {
            (&mut self.taken_locally, &mut self.locals)
        };
        let variable = Variable { name: taken.take(&wish, is_global, self.prefixes), has_sigil: false };
        known.insert(key, variable.clone());
        self.used_aliases.extend(is_defined_above.then_some(written));
        (variable, !is_defined_above)
    }
}
