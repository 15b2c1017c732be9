//! Takes back the verdicts that may rest on a mix-up of two operations with one symbol.

use foldhash::HashMap;

use super::Step;
use crate::diff::Entry;

/// The symbols whose dumps may have been taken for those of a namesake.
#[derive(Default)]
pub(super) struct Doubts(HashMap<String, Doubt>);

#[derive(Clone, Copy)]
enum Doubt {
    /// The text of a dump fitted several.
    Alike,
    /// The log has namesakes that it shows only later, in the dump with this index.
    Unseen(usize),
}

impl Doubts {
    /// Returns whether the symbol was free of doubt so far.
    pub(super) fn add_alike(&mut self, symbol: &str) -> bool {
        let is_new = !self.has(symbol);
        self.0.entry(symbol.into()).or_insert(Doubt::Alike);
        is_new
    }

    pub(super) fn add_unseen(&mut self, symbol: &str, until: usize) {
        self.0.insert(symbol.into(), Doubt::Unseen(until));
    }

    pub(super) fn has(&self, symbol: &str) -> bool {
        self.0.contains_key(symbol)
    }

    /// A dump of the outermost module shows every operation in its place.
    pub(super) fn end_at(&mut self, dump: usize) {
        self.0.retain(|_, doubt| matches!(*doubt, Doubt::Unseen(until) if until > dump));
    }

    /// `is_sure` tells whether the text of the dump that settled the step fitted one operation alone.
    pub(super) fn weigh(&self, step: &mut Step, is_sure: bool) {
        let own = step.symbol.as_ref().and_then(|symbol| self.0.get(symbol));
        let is_in_doubt = match (step.changed, &step.states) {
            _ if self.0.is_empty() || step.partner.is_some() => false,
            (Some(true), [Some(before), Some(after)]) => {
                let is_doubted = |entry: &Entry| entry.owner().is_some_and(|(_, symbol)| self.has(symbol));
                let [old, new] = [before, after]
                    .map(|view| view.entries().filter(|it| !is_doubted(it)).map(|it| it.statement().key.tokens));
                before.entries().any(|entry| is_doubted(&entry)) && old.eq(new)
            }
            (Some(false), _) => own.is_some_and(|doubt| !is_sure || matches!(doubt, Doubt::Unseen(_))),
            _ => false,
        };
        if is_in_doubt {
            step.changed = None;
            step.states[usize::from(step.header.when == super::When::Before)] = None;
        }
    }
}
