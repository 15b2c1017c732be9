//! Compares each dump with the latest state of its operation, and so blames each change on a pass.

use std::iter::successors;

use foldhash::HashMap;

use super::doubts::Doubts;
use super::identify::{Arrival, counterparts};
use super::program::{NO_MODULE, Node, Past, Place, Program};
use super::totals::Totals;
use super::{Step, When};
use crate::diff::key::{hash, mix};
use crate::diff::{Code, MODULE, View};

#[derive(Default)]
pub(super) struct Blame {
    pub(super) program: Program,
    pub(super) totals: Totals,
    /// The last dump that was cut off. What its pass did is not known.
    last_cut: usize,
    /// The outermost module of the last dump.
    pub(super) module: usize,
    /// The last inner dump of each operation since the last dump between passes, by the operation's identity.
    inner: HashMap<u64, (Option<Place>, View)>,
    pub(super) doubts: Doubts,
    pub(super) settled: Vec<Step>,
}

/// Where a later dump shows an operation.
type Sighting<'a> = (&'a Code, usize);

impl Blame {
    /// Takes a dump, and the holder that it shows, unless it is cut off.
    pub(super) fn push(&mut self, mut step: Step, root: Option<usize>) {
        let code = step.code.clone();
        match root {
            Some(root) if step.header.is_inner => self.compare_inner(&mut step, &code, root),
            Some(root) => return self.place(step, &code, root),
            None if step.header.is_inner => {}
            None => self.last_cut = step.index,
        }
        step.dialect_changes = self.totals.changes();
        self.settled.push(step);
    }

    pub(super) fn end_run(&mut self) {
        // A compiler that stops amid a pass leaves an inner dump as the last word on it.
        for (place, view) in std::mem::take(&mut self.inner).into_values() {
            let node =
                place.and_then(|place| self.program.nodes.get_mut(&place.dump).filter(|it| it.root == place.holder));
            node.and_then(|node| node.waiting.as_mut()).into_iter().for_each(|step| step.settle(view.clone(), false));
        }
        for place in self.program.all_outermost() {
            self.retire(place, None);
        }
        (self.program, self.doubts) = Default::default();
    }

    /// An inner dump leaves the program as it was, so that its change still counts for the pass around it.
    fn compare_inner(&mut self, step: &mut Step, code: &Code, root: usize) {
        let view = View::of(code, root, Vec::new());
        let arrival = Arrival { dump: step.index, code, root, view: &view, pass: hash(&step.header.pass) };
        let place = self.program.identify(&arrival, self.module).map(|known| known.place);
        let last = self.inner.insert(code.tables().holders[root].identity, (place, view.clone()));
        let between_passes = || place.filter(|place| place.dump > self.last_cut).map(|place| self.program.view(place));
        step.states[0] = last.map(|(_, earlier)| earlier).or_else(between_passes);
        step.changed = step.states[0].as_ref().map(|earlier| !earlier.is_same(&view));
        if self.program.nodes.is_empty() {
            self.totals.start_with(&view);
        }
    }

    fn place(&mut self, mut step: Step, code: &Code, root: usize) {
        self.inner.clear();
        if self.program.nodes.is_empty() {
            self.totals.clear();
        }
        let (dump, view) = (step.index, View::of(code, root, Vec::new()));
        let pass = hash(&step.header.pass);
        let known = self.program.identify(&Arrival { dump, code, root, view: &view, pass }, self.module);
        let is_module = code.tables().name_of(root) == MODULE;
        let identity = code.tables().holders[root].identity;
        let mut node = Node {
            namesake: self.program.namesake(identity, known.map(|known| known.place)),
            code: code.clone(),
            root,
            parent: None,
            children: Default::default(),
            module: if is_module { dump } else { NO_MODULE },
            first_seen: view.clone(),
            waiting: None,
            past: Past { first: pass, last: pass, change: None },
            sketches: Default::default(),
        };
        match known {
            Some(known) => {
                let is_first_doubt = !known.is_sure && step.symbol.as_ref().is_some_and(|it| self.doubts.add_alike(it));
                self.replace(known.place, &mut node, &mut step);
                // A dump that differs from every namesake shows a change, whichever of them it is of.
                if !(is_first_doubt && step.changed == Some(true)) {
                    self.doubts.weigh(&mut step, known.is_sure);
                }
            }
            None => self.totals.add_outermost(node.module, &view, pass, step.symbol.is_some()),
        }
        let is_outermost_module = node.parent.is_none() && is_module;
        step.lineage = if is_outermost_module { 0 } else { mix(identity, node.namesake as u64) };
        self.module = node.module;
        self.program.insert(dump, node);
        let changed_members = self.adopt(code, Place { dump, holder: root });
        step.dialect_changes = self.totals.changes();
        if step.header.when == When::Before {
            self.program.nodes.entry(dump).and_modify(|node| node.waiting = Some(step));
        } else {
            if known.is_none() && !changed_members.is_empty() {
                (step.changed, step.states[0]) = (Some(true), Some(View::of(code, root, changed_members)));
                self.doubts.weigh(&mut step, true);
            }
            self.settled.push(step);
        }
        if is_outermost_module {
            self.doubts.end_at(dump);
        }
    }

    /// Forgets the operations that were dumped with nothing known around them, and that a new dump holds.
    /// Returns the last state of those that it certainly shows changed.
    fn adopt(&mut self, code: &Code, place: Place) -> Vec<(usize, View)> {
        let around = successors(Some(place), |place| self.program.nodes[&place.dump].parent);
        let (outermost, holders) = (around.last().unwrap_or(place).dump, &code.tables().holders);
        let mut changed: Vec<(usize, View)> = Vec::new();
        for holder in place.holder + 1..holders[place.holder].end {
            let Some(orphan) = self.program.orphan(Place { holder, ..place }, outermost) else { continue };
            let earlier = self.program.view(orphan.place);
            self.totals.adopt(self.program.nodes[&orphan.place.dump].module, &earlier, self.module);
            self.retire(orphan.place, orphan.is_sure.then_some((code, holder)));
            let is_apart = changed.last().is_none_or(|&(last, _)| holders[last].end <= holder);
            let is_known = orphan.is_sure && is_apart && orphan.place.dump > self.last_cut;
            if is_known && !earlier.is_same(&View::of(code, holder, Vec::new())) {
                changed.push((holder, earlier));
            }
        }
        changed
    }

    /// Puts a new dump in the place of the operation that it shows.
    fn replace(&mut self, place: Place, node: &mut Node, step: &mut Step) {
        let (earlier, view) = (self.program.view(place), node.first_seen.clone());
        let is_same = earlier.is_same(&view);
        node.module = self.program.nodes[&place.dump].module;
        let change = (!is_same).then(|| (node.past.last, self.program.sketch(place).fingerprint));
        if !is_same {
            self.totals.count(node.module, &earlier, -1);
            self.totals.count(node.module, &view, 1);
        }
        if step.header.when == When::After {
            // Between the two dumps of one pass lies all that it did, by the passes that it ran too.
            let own = self.program.nodes.get_mut(&place.dump).filter(|own| own.root == place.holder);
            match own.and_then(|own| own.waiting.take_if(|waiting| waiting.header.pass == step.header.pass)) {
                Some(mut waiting) => {
                    waiting.settle(view, true);
                    (step.changed, step.states) = (waiting.changed, waiting.states.clone());
                    (step.partner, waiting.partner) = (Some(waiting.index), Some(step.index));
                    self.settled.push(waiting);
                }
                None if is_same || place.dump > self.last_cut => {
                    (step.changed, step.states[0]) = (Some(!is_same), Some(earlier));
                }
                None => {}
            }
        }
        let (seen, own) = self.retire(place, Some((&node.code, node.root)));
        (node.parent, node.first_seen) = (Some(place), seen);
        if let Some(own) = own {
            node.past = Past { last: node.past.last, ..own.past };
            node.parent = own.parent;
            if own.parent.is_some() {
                node.first_seen = own.first_seen;
            }
        }
        node.past.change = change.or(node.past.change);
    }

    /// Forgets an operation, and settles the `before` dumps of it and of all within it.
    ///
    /// Returns its node, and the state in which the last pass on the operation itself left it. Say a
    /// module is dumped before pass A, then its function before pass B, and then the module again. A left
    /// the later module, but with the function as it was before B.
    fn retire(&mut self, place: Place, later: Option<Sighting>) -> (View, Option<Node>) {
        let own_code = self.program.nodes[&place.dump].code.clone();
        let replaced = self.program.replaced_within(place);
        let moved = later.filter(|_| !replaced.is_empty()).map(|later| counterparts((&own_code, place.holder), later));
        let (code, root) = later.unwrap_or((&own_code, place.holder));
        let mut first_seen = Vec::new();
        for (holder, inner) in replaced {
            let holder = moved.as_ref().map_or(Some(holder), |moved| moved.get(&holder).copied());
            let (_, node) = self.retire(inner, later.and(holder).map(|holder| (code, holder)));
            first_seen.extend(holder.zip(node.map(|node| node.first_seen)));
        }
        let view = View::of(code, root, first_seen);
        let mut node = self.program.remove(place);
        if let Some(mut step) = node.as_mut().and_then(|node| node.waiting.take()) {
            if step.index > self.last_cut {
                step.settle(view.clone(), later.is_some());
                self.doubts.weigh(&mut step, false);
            }
            self.settled.push(step);
        }
        (view, node)
    }
}
