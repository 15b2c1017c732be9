//! Takes the dumps in order, and blames each change on a pass.

use std::iter::successors;

use super::identify::{Arrival, counterparts};
use super::program::{NO_MODULE, Node, Past, Place, Program};
use super::{Header, Step, When};
use crate::Piece;
use crate::diff::key::hash;
use crate::diff::{Code, MODULE, View};

/// Follows a log, piece by piece. It keeps the latest state of the program, and not the log.
#[derive(Default)]
pub struct History {
    program: Program,
    dumps: usize,
    /// The last dump that was cut off. What its pass did is not known.
    last_cut: usize,
    /// The outermost module of the last dump.
    module: usize,
    settled: Vec<Step>,
}

/// Where a later dump shows an operation.
type Sighting<'a> = (&'a Code, usize);

impl History {
    /// Takes the next piece of the log. `code` is read from it, or from a piece with the same body.
    ///
    /// Returns the steps that are now settled. Each dump gives one step, but not always in order: a
    /// `before` dump waits until its operation is dumped again.
    pub fn push(&mut self, piece: &Piece, mut code: Code) -> Vec<Step> {
        code.first_line = piece.start().line;
        let root = code.tables().root();
        let whole = root.filter(|&root| code.tables().is_whole(root));
        if let Some(header) = piece.header().and_then(Header::parse) {
            self.dumps += 1;
            let step = Step::new(self.dumps, header, &code, root);
            match whole {
                Some(root) => self.place(step, &code, root),
                None => {
                    self.last_cut = self.dumps;
                    self.settled.push(step);
                }
            }
        } else if piece.header().is_none() && whole.is_some_and(|root| code.tables().name_of(root) == MODULE) {
            // This is the compiler's result, so any later dump is of another run.
            self.end_run();
        }
        std::mem::take(&mut self.settled)
    }

    /// Ends the log, and returns the steps that were still waiting.
    pub fn finish(mut self) -> Vec<Step> {
        self.end_run();
        self.settled
    }

    /// How many operations each dialect has in the whole module that the last dump is part of.
    pub fn dialects(&self) -> impl Iterator<Item = (&str, usize)> {
        self.program.dialects(self.module)
    }

    fn end_run(&mut self) {
        for place in self.program.all_outermost() {
            self.retire(place, None);
        }
        self.program = Program::default();
    }

    fn place(&mut self, mut step: Step, code: &Code, root: usize) {
        let view = View::of(code, root, Vec::new());
        let pass = hash(&step.header.pass);
        let known = self.program.identify(&Arrival { code, root, view: &view, pass }, self.module);
        let is_module = code.tables().name_of(root) == MODULE;
        let mut node = Node {
            code: code.clone(),
            root,
            parent: None,
            children: Default::default(),
            module: if is_module { step.index } else { NO_MODULE },
            first_seen: view.clone(),
            waiting: None,
            past: Past { first: pass, last: pass, change: None },
            sketches: Default::default(),
        };
        match known {
            Some(place) => self.replace(place, &mut node, &mut step),
            None => self.program.count(node.module, &view, 1),
        }
        self.module = node.module;
        match step.header.when {
            When::Before => node.waiting = Some(step),
            When::After => self.settled.push(step),
        }
        self.program.insert(self.dumps, node);
        self.adopt(code, Place { dump: self.dumps, holder: root });
    }

    /// Forgets the operations that were dumped with nothing known around them, and that a new dump holds.
    fn adopt(&mut self, code: &Code, place: Place) {
        let around = successors(Some(place), |place| self.program.nodes[&place.dump].parent);
        let outermost = around.last().unwrap_or(place).dump;
        for holder in place.holder + 1..code.tables().holders[place.holder].end {
            if let Some(orphan) = self.program.orphan(code, holder, outermost) {
                self.program.count(self.program.nodes[&orphan.dump].module, &self.program.view(orphan), -1);
                self.retire(orphan, Some((code, holder)));
            }
        }
    }

    /// Puts a new dump in the place of the operation that it shows.
    fn replace(&mut self, place: Place, node: &mut Node, step: &mut Step) {
        let (earlier, view) = (self.program.view(place), node.first_seen.clone());
        let is_same = earlier.is_same(&view);
        node.module = self.program.nodes[&place.dump].module;
        let change = (!is_same).then(|| (node.past.last, self.program.sketch(place).fingerprint));
        if !is_same {
            self.program.count(node.module, &earlier, -1);
            self.program.count(node.module, &view, 1);
        }
        if step.header.when == When::After {
            // Between the two dumps of one pass lies all that it did, by the passes that it ran too.
            let own = self.program.nodes.get_mut(&place.dump).filter(|own| own.root == place.holder);
            match own.and_then(|own| own.waiting.take_if(|waiting| waiting.header.pass == step.header.pass)) {
                Some(mut waiting) => {
                    waiting.settle(view, true);
                    (step.changed, step.states) = (waiting.changed, waiting.states.clone());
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
            }
            self.settled.push(step);
        }
        (view, node)
    }
}
