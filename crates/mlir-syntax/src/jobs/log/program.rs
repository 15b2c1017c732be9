//! The program as the dumps so far show it: a module's last dump, with the later dumps of its
//! functions put in.

use std::collections::{BTreeMap, BTreeSet};
use std::iter::successors;

use foldhash::HashMap;

use super::Step;
use super::order::Address;
use super::sketch::Sketch;
use crate::diff::{Code, MODULE, View};

/// Names an operation: the index of the dump that last showed it, and its place among that dump's holders. A holder
/// is an operation that a pass may run on, and its identity is a hash of its name and symbol.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub(super) dump: usize,
    pub(super) holder: usize,
}

/// A dump that is still the latest state of some operation.
pub(super) struct Node {
    pub(super) code: Code,
    /// The holder that it shows.
    pub(super) root: usize,
    /// Which of the operations with its name and symbol it shows, in the order of the program.
    pub(super) namesake: usize,
    /// The operation in an earlier dump, as a function in that of its module, of which this is the newer state.
    pub(super) parent: Option<Place>,
    /// For each holder in it that has been dumped again since, the index of that dump.
    pub(super) children: BTreeMap<usize, usize>,
    /// Which outermost module it is in, or [`NO_MODULE`].
    pub(super) module: usize,
    /// The operation as it was first seen after the dump of its parent.
    pub(super) first_seen: View,
    /// The step of a `before` dump, until the operation is seen again.
    pub(super) waiting: Option<Step>,
    pub(super) past: Past,
    pub(super) sketches: HashMap<usize, Sketch>,
}

/// Hashes of the passes that have dumped an operation.
#[derive(Clone, Copy)]
pub(super) struct Past {
    pub(super) first: u64,
    pub(super) last: u64,
    /// The last pass whose dump differed, and the fingerprint of what it differed from.
    pub(super) change: Option<(u64, u64)>,
}

/// Stands for the module around the functions that no dump of a module has shown yet.
pub(super) const NO_MODULE: usize = 0;

#[derive(Default)]
pub(super) struct Program {
    /// By the index of the dump.
    pub(super) nodes: HashMap<usize, Node>,
    /// Every known operation, by its identity.
    places: HashMap<u64, BTreeSet<Place>>,
    /// Those that lie within no other, by their identity.
    outermost: HashMap<u64, BTreeSet<Place>>,
    /// The last dump of an outermost module.
    pub(super) last_module: Option<Place>,
    /// While the dumps that were held back are placed: where the order of the dumps puts each, by its index.
    pub(super) addresses: HashMap<usize, Address>,
}

impl Program {
    pub(super) fn places(&self, identity: u64) -> impl DoubleEndedIterator<Item = Place> {
        self.places.get(&identity).into_iter().flatten().copied()
    }

    pub(super) fn outermost(&self, identity: u64) -> impl DoubleEndedIterator<Item = Place> {
        self.outermost.get(&identity).into_iter().flatten().copied()
    }

    pub(super) fn all_outermost(&self) -> Vec<Place> {
        self.outermost.values().flatten().copied().collect()
    }

    /// The dump that shows just this operation.
    pub(super) fn own_node(&self, place: Place) -> Option<&Node> {
        Some(&self.nodes[&place.dump]).filter(|node| node.root == place.holder)
    }

    pub(super) fn is_outermost(&self, place: Place) -> bool {
        self.own_node(place).is_some_and(|node| node.parent.is_none())
    }

    pub(super) fn is_module(&self, place: Place) -> bool {
        self.nodes[&place.dump].code.tables().name_of(place.holder) == MODULE
    }

    /// The holders within an operation that later dumps have replaced, each with the root of that dump.
    pub(super) fn replaced_within(&self, place: Place) -> Vec<(usize, Place)> {
        let node = &self.nodes[&place.dump];
        let children = node.children.range(place.holder..node.code.tables().holders[place.holder].end);
        children.map(|(&holder, &dump)| (holder, Place { dump, holder: self.nodes[&dump].root })).collect()
    }

    /// The latest state of an operation.
    pub(super) fn view(&self, place: Place) -> View {
        let replaced = self.replaced_within(place).into_iter().map(|(holder, later)| (holder, self.view(later)));
        View::of(&self.nodes[&place.dump].code, place.holder, replaced.collect())
    }

    pub(super) fn sketch(&mut self, place: Place) -> &Sketch {
        if !self.nodes[&place.dump].sketches.contains_key(&place.holder) {
            let sketch = Sketch::of(&self.view(place));
            self.nodes.entry(place.dump).and_modify(|node| node.sketches.extend([(place.holder, sketch)]));
        }
        &self.nodes[&place.dump].sketches[&place.holder]
    }

    pub(super) fn insert(&mut self, dump: usize, node: Node) {
        let holders = &node.code.tables().holders;
        for (holder, found) in holders.iter().enumerate().take(holders[node.root].end).skip(node.root) {
            self.places.entry(found.identity).or_default().insert(Place { dump, holder });
        }
        match node.parent {
            Some(parent) => {
                self.nodes.entry(parent.dump).and_modify(|outer| outer.children.extend([(parent.holder, dump)]));
            }
            None => {
                let place = Place { dump, holder: node.root };
                self.outermost.entry(holders[node.root].identity).or_default().insert(place);
                self.last_module = (node.module != NO_MODULE).then_some(place).or(self.last_module);
            }
        }
        let mut around = node.parent;
        while let Some((place, outer)) = around.and_then(|place| Some((place, self.nodes.get_mut(&place.dump)?))) {
            let holders = &outer.code.tables().holders;
            for holder in successors(Some(place.holder), |&holder| holders[holder].parent) {
                outer.sketches.remove(&holder);
            }
            around = outer.parent;
        }
        self.nodes.insert(dump, node);
    }

    /// Forgets an operation, once the later dumps within it are forgotten. Returns its own node.
    pub(super) fn remove(&mut self, place: Place) -> Option<Node> {
        let node = self.nodes.get_mut(&place.dump)?;
        let holders = &node.code.tables().holders;
        let forget = |index: &mut HashMap<u64, BTreeSet<Place>>, holder: usize| {
            let identity = holders[holder].identity;
            if index.get_mut(&identity).is_some_and(|all| all.remove(&Place { holder, ..place }) && all.is_empty()) {
                index.remove(&identity);
            }
        };
        forget(&mut self.outermost, place.holder);
        for holder in place.holder..holders[place.holder].end {
            forget(&mut self.places, holder);
            node.children.remove(&holder);
        }
        if node.root == place.holder { self.nodes.remove(&place.dump) } else { None }
    }

    /// The holders on the way to an operation. These sort as the operations stand in the program.
    pub(super) fn path(&self, place: Place) -> Vec<usize> {
        let mut path =
            Vec::from_iter(successors(Some(place), |place| self.nodes[&place.dump].parent).map(|it| it.holder));
        path.reverse();
        path
    }

    /// Where an operation lies, if the order of the dumps has told that for one around it.
    pub(super) fn address(&self, place: Place) -> Option<Address> {
        let node = &self.nodes[&place.dump];
        let start = self.addresses.get(&place.dump).copied().or_else(|| self.address(node.parent?))?;
        let holders = &node.code.tables().holders;
        let path =
            successors(Some(place.holder), |&holder| holders[holder].parent).take_while(|&holder| holder != node.root);
        Some(Vec::from_iter(path).into_iter().rev().fold(start, |outer, holder| outer.of(&holders[holder])))
    }
}
