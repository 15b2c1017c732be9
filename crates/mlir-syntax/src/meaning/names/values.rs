//! Binds values as LLVM's parser does: a use takes the definition in scope, or else waits for one.

use foldhash::HashMap;

use super::index::{Fault, Id, Index};

/// The occurrences of one spelling, each a chain through `Entry::next`, latest first.
#[derive(Default)]
struct Chains {
    visible: Option<Id>,
    waiting: Option<Id>,
}

struct Open {
    scope: u32,
    defined_from: usize,
    /// A name in any scope from this one inwards cannot be defined again here, in any dialect.
    certain_from: u32,
}

pub(super) struct Values<'d> {
    text: &'d [u8],
    by_name: HashMap<&'d [u8], Chains>,
    defined: Vec<Id>,
    open: Vec<Open>,
}

impl<'d> Values<'d> {
    pub(super) fn new(text: &'d [u8]) -> Self {
        Self { text, by_name: HashMap::default(), defined: Vec::new(), open: Vec::new() }
    }

    /// A custom operation may give its regions names of their own, so only some scopes are
    /// `joined` to the one around them.
    pub(super) fn open(&mut self, scope: u32, joined: bool) {
        let certain_from = self.open.last().filter(|_| joined).map_or(scope, |outer| outer.certain_from);
        self.open.push(Open { scope, defined_from: self.defined.len(), certain_from });
    }

    pub(super) fn close(&mut self, index: &Index) {
        let Some(open) = self.open.pop() else { return };
        for id in self.defined.drain(open.defined_from..).rev() {
            let entry = &index.entries[id];
            self.by_name.entry(&self.text[entry.span()]).or_default().visible = entry.next;
        }
    }

    /// The definition in scope of a name with its sigil.
    pub(super) fn visible(&self, name: &[u8]) -> Option<Id> {
        self.by_name.get(name)?.visible
    }

    pub(super) fn refer(&mut self, index: &mut Index, id: Id) {
        let entry = &mut index.entries[id];
        let chains = self.by_name.entry(&self.text[entry.span()]).or_default();
        entry.definition = chains.visible;
        if chains.visible.is_none() {
            entry.next = chains.waiting.replace(id);
        }
    }

    /// Binds a name from `bound_at` on, and gives it to the waiting uses from `claims_from` on.
    /// Returns the definition that it certainly repeats.
    pub(super) fn define(&mut self, index: &mut Index, id: Id, claims_from: usize, bound_at: usize) -> Option<Fault> {
        let open = self.open.last()?;
        let entries = &mut index.entries;
        let chains = self.by_name.entry(&self.text[entries[id].span()]).or_default();
        let hidden = chains.visible.replace(id);
        (entries[id].next, entries[id].scope, entries[id].bound_at) = (hidden, open.scope, bound_at as u32);
        self.defined.push(id);
        while let Some(waiting) = chains.waiting.filter(|&waiting| entries[waiting].start as usize >= claims_from) {
            entries[waiting].definition = Some(id);
            chains.waiting = entries[waiting].next;
        }
        index.clashes += usize::from(hidden.is_some());
        hidden.filter(|&hidden| entries[hidden].scope >= open.certain_from).map(Fault::Redefined)
    }
}
