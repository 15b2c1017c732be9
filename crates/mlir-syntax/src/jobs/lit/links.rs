//! Which definition each use of a FileCheck variable sees.

use std::collections::BTreeSet;

use super::checklist::{Binding, CheckList};
use super::occurrence::Occurrence;
use crate::Span;

/// Every place that names a variable, under all the calls together.
#[derive(Clone, Debug)]
pub(super) struct Links {
    /// In source order.
    pub(super) occurrences: Vec<Occurrence>,
    /// Each use with each definition that it sees under some call, and the reverse, by index.
    pub(super) links: BTreeSet<(usize, usize)>,
}

impl Links {
    pub(super) fn new(lists: &[CheckList]) -> Self {
        let mut occurrences = Vec::new();
        for list in lists {
            let in_patterns = list.checks.iter().flat_map(|(_, pattern)| &pattern.occurrences);
            occurrences.extend(list.call.definitions.iter().chain(in_patterns).cloned());
        }
        occurrences.sort_by_key(|name| name.span.start);
        occurrences.dedup_by_key(|name| name.span.start);
        let index = |span: &Span| occurrences.partition_point(|name| name.span.start < span.start);
        let links = lists.iter().flat_map(|list| &list.uses).filter_map(|(name, binding)| match binding {
            Binding::Defined(definition) | Binding::Forgotten(definition) => {
                Some((index(&name.span), index(definition)))
            }
            Binding::Undefined => None,
        });
        Self { links: links.flat_map(|(one, other)| [(one, other), (other, one)]).collect(), occurrences }
    }

    pub(super) fn linked(&self, index: usize) -> impl Iterator<Item = usize> {
        self.links.range((index, 0)..(index + 1, 0)).map(|&(_, other)| other)
    }
}
