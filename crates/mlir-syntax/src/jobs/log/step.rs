//! One dump, and what its pass did.

use super::{Header, When};
use crate::diff::{self, Code, Hunk, View};

/// One dump of a log, and what its pass did.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step {
    /// Which dump of the log it is, from 1.
    pub index: usize,
    /// The line of its header.
    pub line: usize,
    /// What its header says.
    pub header: Header,
    /// The full name of the operation that it shows, as `func.func`.
    pub operation: Option<String>,
    /// The symbol of that operation, without its `@`.
    pub symbol: Option<String>,
    /// How many operations it shows, at any depth.
    pub operations: usize,
    /// Whether the pass changed the IR. `None` where the log does not tell.
    pub changed: Option<bool>,
    /// The operation before the pass and after it, where each is known.
    pub(super) states: [Option<View>; 2],
}

impl Step {
    pub(super) fn new(index: usize, header: Header, code: &Code, root: Option<usize>) -> Self {
        let view = root.map(|root| View::of(code, root, Vec::new()));
        Self {
            index,
            line: code.first_line,
            operation: root.map(|root| code.tables().name_of(root).into()),
            symbol: root.and_then(|root| code.tables().holders[root].symbol.as_deref()).map(Into::into),
            operations: view.iter().flat_map(View::entries).filter(|entry| entry.name().is_some()).count(),
            changed: None,
            states: if header.when == When::Before { [view, None] } else { [None, view] },
            header,
        }
    }

    /// Takes the state after the pass. Unless all of it has been seen, only a change is certain.
    pub(super) fn settle(&mut self, after: View, is_all_seen: bool) {
        let differs = self.states[0].as_ref().is_some_and(|before| !before.is_same(&after));
        if differs || is_all_seen {
            (self.changed, self.states[1]) = (Some(differs), Some(after));
        }
    }

    /// What the pass did, as [`diff::compare`] gives it, with the lines of the log. A function is
    /// indented alike whether its text comes from its own dump or from a module's.
    pub fn diff(&self, context: usize) -> Vec<Hunk> {
        match (self.changed, &self.states) {
            (Some(true), [Some(before), Some(after)]) => diff::compare_views(before, after, context),
            _ => Vec::new(),
        }
    }

    /// How many operations `text` names before the pass and after it, where each is known.
    ///
    /// `arith.addi` names that operation, and `@main` the one that defines that symbol. Any other text
    /// names those with these whole words in their name or symbol, as `arith` and `dispatch_0` do.
    pub fn count(&self, text: &str) -> [Option<usize>; 2] {
        let is_named = |name: &str, symbol: Option<&str>| match text.strip_prefix('@') {
            Some(wanted) => symbol == Some(wanted.trim_matches('"')),
            None if text.trim_matches('.').contains('.') => name == text || symbol == Some(text),
            None => has_words(name, text) || symbol.is_some_and(|symbol| has_words(symbol, text)),
        };
        self.states.each_ref().map(|state| {
            let entries = state.as_ref()?.entries();
            Some(entries.filter(|entry| entry.name().is_some_and(|name| is_named(name, entry.symbol()))).count())
        })
    }
}

fn has_words(name: &str, words: &str) -> bool {
    let splits_word =
        |at: usize| name[..at].ends_with(char::is_alphanumeric) && name[at..].starts_with(char::is_alphanumeric);
    name.match_indices(words).any(|(at, _)| !splits_word(at) && !splits_word(at + words.len()))
}
