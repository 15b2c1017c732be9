//! Decides which known operation a dump shows. A name does not always tell: an operation may have no
//! symbol, and two modules may each have a `@main`.

use std::cmp::Reverse;
use std::collections::VecDeque;

use foldhash::HashMap;

use super::order::{Address, Shown};
use super::program::{Place, Program};
use super::sketch::Sketch;
use crate::diff::{Code, MODULE, View};

/// Where more operations share a name, only this many of the oldest and of the newest are looked at.
/// Passes go through a module in order, so the next is the one that has waited longest.
const MOST_CANDIDATES: usize = 256;

/// Sketches that are closer than this may well be of one operation.
const CLOSE: f64 = 0.4;

/// A dump that is to be placed.
pub(super) struct Arrival<'a> {
    pub(super) dump: usize,
    pub(super) code: &'a Code,
    pub(super) root: usize,
    pub(super) view: &'a View,
    /// A hash of its pass.
    pub(super) pass: u64,
}

/// The sketches of the namesakes within a dump, and of the whole dump if it has any.
struct Nesting {
    inner: Vec<Sketch>,
    outer: Option<Sketch>,
}

impl Nesting {
    fn of(dump: &Arrival) -> Self {
        let holders = &dump.code.tables().holders;
        let is_nested = |&holder: &usize| holders[holder].identity == holders[dump.root].identity;
        let nested = (dump.root + 1..holders[dump.root].end).filter(is_nested).take(MOST_CANDIDATES);
        let inner = Vec::from_iter(nested.map(|holder| Sketch::of(&View::of(dump.code, holder, Vec::new()))));
        Self { outer: (!inner.is_empty()).then(|| Sketch::of(dump.view)), inner }
    }
}

/// A known operation that a dump shows.
#[derive(Clone, Copy)]
pub(super) struct Match {
    pub(super) place: Place,
    /// False if it may as well be another of the same name.
    pub(super) is_sure: bool,
}

impl Program {
    /// The known operations with this identity, the last dumped first.
    pub(super) fn candidates(&self, identity: u64) -> Vec<Place> {
        let [oldest, newest] = [self.places(identity), self.places(identity)];
        let mut candidates: Vec<Place> =
            oldest.take(MOST_CANDIDATES).chain(newest.rev().take(MOST_CANDIDATES)).collect();
        candidates.sort_by_key(|place| (Reverse(place.dump), place.holder));
        candidates.dedup();
        candidates
    }

    /// The [`Node::namesake`](super::program::Node::namesake) of a known operation, or of a new one.
    pub(super) fn namesake(&self, identity: u64, known: Option<Place>) -> usize {
        let Some(place) = known else { return self.candidates(identity).len() };
        self.own_node(place).map(|node| node.namesake).unwrap_or_else(|| {
            let own = self.path(place);
            self.candidates(identity).into_iter().filter(|&other| self.path(other) < own).count()
        })
    }

    pub(super) fn at_address(&self, identity: u64, address: Address) -> Option<Place> {
        self.candidates(identity).into_iter().find(|&place| self.address(place) == Some(address))
    }

    /// `module` is the one that the dump before this was in.
    pub(super) fn identify(&mut self, dump: &Arrival, module: usize) -> Option<Match> {
        let holder = &dump.code.tables().holders[dump.root];
        let sure = |place| Match { place, is_sure: true };
        let mut candidates = self.candidates(holder.identity);
        if let Some(&address) = self.addresses.get(&dump.dump) {
            if let Some(place) = self.at_address(holder.identity, address) {
                return Some(sure(place));
            }
            candidates.retain(|&place| self.address(place).is_none());
        }
        // A compiler may run a whole pipeline on a second module, and then go on with the first.
        let is_current = |place: &Place| self.nodes[&place.dump].module == module;
        if candidates.iter().any(|place| is_current(place) && !self.is_outermost(*place)) {
            candidates.retain(is_current);
        }
        // A module that is left with little but a nested one resembles that more than its own past.
        if holder.symbol.is_none() && candidates.len() > 1 {
            let (nesting, mut others) = (Nesting::of(dump), candidates.clone());
            others.retain(|&place| self.is_outermost(place) || !self.is_within(&nesting, place));
            candidates = if others.is_empty() { candidates } else { others };
        }
        let place = match candidates[..] {
            [] => return self.renamed_module(dump, module).map(sure),
            [only] => only,
            _ => self.choose(dump, &candidates)?,
        };
        let is_doubtful = holder.symbol.is_none() && self.is_outermost(place);
        if is_doubtful && (self.is_sibling(dump, place) || self.is_around(dump, place)) {
            return None;
        }
        let has_rival = holder.symbol.is_some() && candidates.len() > 1 && self.has_rival(dump, place, &candidates);
        Some(Match { place, is_sure: !has_rival })
    }

    /// Whether another candidate, which holds other IR, could as well have become this dump.
    fn has_rival(&mut self, dump: &Arrival, chosen: Place, candidates: &[Place]) -> bool {
        let (sketch, own) = (Sketch::of(dump.view), self.sketch(chosen).clone());
        let is_equal = own.fingerprint == sketch.fingerprint;
        candidates.iter().any(|&other| {
            let had_pass = self.own_node(other).is_some_and(|node| node.past.last == dump.pass);
            let other = self.sketch(other);
            let is_as_near = other.distance(&sketch) < own.distance(&sketch) + CLOSE / 2.0;
            let could_become = if is_equal { other.may_become(&sketch) && !had_pass } else { is_as_near };
            other.fingerprint != own.fingerprint && could_become
        })
    }

    /// An equal one, or else the most similar. The first wins a tie.
    fn choose(&mut self, dump: &Arrival, candidates: &[Place]) -> Option<Place> {
        let sketch = Sketch::of(dump.view);
        let mut all = candidates.iter().copied();
        let is_equal = |program: &mut Self, place| {
            program.sketch(place).fingerprint == sketch.fingerprint && program.view(place).is_same(dump.view)
        };
        if let Some(equal) = all.clone().find(|&place| is_equal(self, place)) {
            return Some(all.find(|&other| self.is_twin_behind(dump, equal, other)).unwrap_or(equal));
        }
        let distances = all.map(|place| (self.sketch(place).distance(&sketch), place));
        distances.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, place)| place)
    }

    /// Whether the dump is of `other`, although it looks like `equal`. Say two initializers are both X,
    /// and a pass has turned the first into Y. When that pass dumps Y again, it has changed the second.
    fn is_twin_behind(&mut self, dump: &Arrival, equal: Place, other: Place) -> bool {
        self.own_node(equal).map(|node| node.past).is_some_and(|past| {
            other != equal
                && (other.dump > equal.dump || past.last == dump.pass)
                && past.change == Some((dump.pass, self.sketch(other).fingerprint))
        })
    }

    /// Whether the pipeline starts again, on another operation in a module that no dump has shown.
    fn is_sibling(&mut self, dump: &Arrival, place: Place) -> bool {
        self.nodes[&place.dump].past.first == dump.pass && {
            let least = if self.is_module(place) { 0.5 } else { CLOSE / 2.0 };
            self.sketch(place).distance(&Sketch::of(dump.view)) > least
        }
    }

    /// Whether the known module was a nested one after all, and this dump shows the module around it.
    fn is_around(&mut self, dump: &Arrival, place: Place) -> bool {
        let identity = dump.code.tables().holders[dump.root].identity;
        self.places(identity).all(|other| self.is_outermost(other)) && self.is_within(&Nesting::of(dump), place)
    }

    /// Whether a known module is more like one within the dump than like the whole dump.
    fn is_within(&mut self, dump: &Nesting, place: Place) -> bool {
        let Some(outer) = &dump.outer else { return false };
        let known = self.sketch(place);
        dump.inner.iter().any(|inner| known.distance(inner) < known.distance(outer))
    }

    /// A pass may give the outermost module a name, or take it away.
    fn renamed_module(&mut self, dump: &Arrival, module: usize) -> Option<Place> {
        if dump.code.tables().name_of(dump.root) != MODULE {
            return None;
        }
        let (place, sketch) = (self.last_module?, Sketch::of(dump.view));
        let is_current = self.nodes.get(&place.dump).is_some_and(|node| node.module == module);
        let is_named = |code: &Code, holder: usize| code.tables().holders[holder].symbol.is_some();
        let is_renamed =
            is_current && is_named(&self.nodes[&place.dump].code, place.holder) != is_named(dump.code, dump.root);
        let is_as_high = is_renamed
            && Shown(&self.nodes[&place.dump].code, place.holder).height() == Shown(dump.code, dump.root).height();
        (is_as_high && self.sketch(place).distance(&sketch) < CLOSE).then_some(place)
    }

    /// An *orphan* was dumped with nothing known around it. This finds the one that a new dump shows again at
    /// `place`. `outermost` is the dump that `place` lies within, which is no orphan.
    pub(super) fn orphan(&mut self, place: Place, outermost: usize) -> Option<Match> {
        let code = &self.nodes[&place.dump].code;
        let holder = &code.tables().holders[place.holder];
        let orphans =
            || self.outermost(holder.identity).filter(|orphan| orphan.dump != outermost).take(MOST_CANDIDATES);
        let first = orphans().next()?;
        if let Some(address) = self.address(place).filter(|_| self.address(first).is_some()) {
            return orphans().find(|&it| self.address(it) == Some(address)).map(|place| Match { place, is_sure: true });
        }
        let is_sure = self.places(holder.identity).nth(2).is_none();
        let sketch = holder.symbol.is_none().then(|| Sketch::of(&View::of(code, place.holder, Vec::new())));
        let is_alike = sketch.is_none_or(|sketch| self.sketch(first).distance(&sketch) < CLOSE);
        is_alike.then_some(Match { place: first, is_sure })
    }
}

/// Given two dumps of one operation, maps each holder within the old dump to the same holder in the new. Holders
/// that share a parent and an identity are paired in order, unless their number has changed.
pub(super) fn counterparts(old: (&Code, usize), new: (&Code, usize)) -> HashMap<usize, usize> {
    let members = |(code, root): (&Code, usize)| {
        let holders = &code.tables().holders;
        let mut members: HashMap<usize, HashMap<u64, Vec<usize>>> = HashMap::default();
        for (place, holder) in holders.iter().enumerate().take(holders[root].end).skip(root + 1) {
            members.entry(holder.parent.unwrap_or(root)).or_default().entry(holder.identity).or_default().push(place);
        }
        members
    };
    let (old_members, new_members) = (members(old), members(new));
    let (mut found, mut next) = (HashMap::default(), VecDeque::from([(old.1, new.1)]));
    while let Some((old, new)) = next.pop_front() {
        found.insert(old, new);
        for (identity, were) in old_members.get(&old).into_iter().flatten() {
            let are = new_members.get(&new).and_then(|members| members.get(identity));
            let are = are.filter(|are| are.len() == were.len()).into_iter().flatten();
            next.extend(were.iter().copied().zip(are.copied()));
        }
    }
    found
}
