//! Holds back a dump that could be of several operations, until the dumps after it tell which.

use foldhash::{HashMap, HashSet};

use super::blame::Blame;
use super::order::{Address, Shown, Sighting, addresses};
use super::sketch::Sketch;
use super::{Step, When};
use crate::diff::key::{hash, mix};
use crate::diff::{MODULE, View};

/// The order is not followed through more text than this between two dumps of the outermost module.
const MOST_BYTES: usize = 8 << 20;

/// What a dump counts for besides its text.
const BYTES_OF_A_DUMP: usize = 1 << 10;

#[derive(Clone, Copy, PartialEq)]
enum Doubt {
    /// Several known operations have the dump's name. The next dump of the outermost module ends the wait.
    Namesakes,
    /// The log's first pass runs again, maybe on a namesake in a module that no dump has shown yet. A dump of a
    /// module that is higher than this ends the wait.
    Restart(usize),
}

#[derive(Default)]
pub(super) struct Queue {
    pub(super) blame: Blame,
    /// A module without a name is taken for the outermost at once, so that no row waits for one around it.
    pub(super) is_live: bool,
    /// The dumps since the outermost module's last, or since the start while a module around all may yet turn up.
    trail: Vec<Sighting>,
    bytes: usize,
    /// The place in the trail of the last dump of an outermost module.
    opening: Option<usize>,
    is_past_start: bool,
    has_after_dumps: bool,
    doubt: Option<Doubt>,
    held: Vec<(Step, Option<usize>)>,
}

impl Queue {
    /// Takes a dump, and the holder that it shows, unless it is cut off.
    pub(super) fn push(&mut self, step: Step, root: Option<usize>) {
        if self.bytes > MOST_BYTES {
            self.flush();
            (self.trail, self.bytes, self.opening, self.is_past_start) = (Vec::new(), 0, None, true);
        }
        self.bytes += BYTES_OF_A_DUMP;
        let Some(root) = root.filter(|_| !step.header.is_inner) else {
            return if self.doubt.is_some() { self.held.push((step, root)) } else { self.blame.push(step, root) };
        };
        let dump = Sighting {
            index: step.index,
            code: step.code.clone(),
            root,
            pass: mix(hash(&step.header.pass), step.header.when as u64),
            height: Shown(&step.code, root).height(),
            is_inliner: step.name().to_ascii_lowercase().contains("inline"),
        };
        self.has_after_dumps |= step.header.when == When::After;
        if self.doubt.is_none() && self.shows_namesakes_first(&dump) {
            self.doubt = Some(Doubt::Restart(0));
        }
        if self.doubt.is_some_and(|doubt| self.ends(doubt, &dump)) {
            self.release(Some(&dump));
        }
        if self.doubt.is_none() {
            self.doubt = self.doubt_about(&dump);
        }
        let is_repeat = self.trail.last().is_some_and(|last| std::ptr::eq(last.code.tables(), dump.code.tables()));
        self.bytes += if is_repeat { 0 } else { dump.code.tables().text.len() };
        self.trail.push(dump);
        if self.doubt.is_some() {
            return self.held.push((step, Some(root)));
        }
        let index = step.index;
        self.blame.push(step, Some(root));
        self.blame.program.addresses.clear();
        if self.blame.program.last_module.is_some_and(|place| place.dump == index) {
            self.is_past_start |= self.bytes > MOST_BYTES / 2;
            if self.is_past_start {
                self.trail.drain(..self.trail.len() - 1);
                self.bytes = 0;
            }
            self.opening = Some(self.trail.len() - 1);
        }
    }

    pub(super) fn end_run(&mut self) {
        self.flush();
        self.blame.end_run();
        *self = Self { blame: std::mem::take(&mut self.blame), is_live: self.is_live, ..Self::default() };
    }

    fn flush(&mut self) {
        while self.doubt.is_some() {
            self.release(None);
        }
        self.blame.program.addresses.clear();
    }

    /// Whether it is the first dump of a module around those so far, and has namesakes of theirs.
    fn shows_namesakes_first(&self, dump: &Sighting) -> bool {
        let is_higher = self.opening.is_none_or(|at| self.trail[at].height < dump.height);
        !self.is_past_start && is_higher && dump.shown().name() == MODULE && {
            let namesakes = repeated(dump.shown().within());
            self.trail.iter().any(|earlier| namesakes.contains(&earlier.shown().holder().identity))
        }
    }

    fn doubt_about(&self, dump: &Sighting) -> Option<Doubt> {
        if self.blame.program.addresses.contains_key(&dump.index) {
            return None;
        }
        let known = self.blame.program.places(dump.shown().holder().identity).take(2).count();
        let opening = self.opening.map(|at| &self.trail[at]);
        let is_taken_as_outermost = self.is_live && opening.is_some_and(|it| it.shown().holder().symbol.is_none());
        let restarts = |first: &Sighting| {
            first.pass == dump.pass && first.shown().name() == dump.shown().name() && first.height == dump.height
        };
        let may_have_namesakes = known > 0 || dump.shown().name() == MODULE;
        if !self.is_past_start
            && !is_taken_as_outermost
            && may_have_namesakes
            && self.trail.first().is_some_and(restarts)
        {
            return Some(Doubt::Restart(self.trail.iter().map(|dump| dump.height).max().unwrap_or(0)));
        }
        (known > 1 && opening.is_some() && !self.ends(Doubt::Namesakes, dump)).then_some(Doubt::Namesakes)
    }

    fn ends(&self, doubt: Doubt, dump: &Sighting) -> bool {
        let identity = dump.shown().holder().identity;
        dump.shown().name() == MODULE
            && match (doubt, self.opening.map(|at| &self.trail[at])) {
                (Doubt::Restart(height), _) => dump.height > height,
                (Doubt::Namesakes, Some(opening)) => {
                    let is_nested = || opening.shown().within().any(|inner| inner.holder().identity == identity);
                    dump.height >= opening.height || (opening.shown().holder().identity == identity && !is_nested())
                }
                (Doubt::Namesakes, None) => true,
            }
    }

    /// Places the dumps that are held. `closing` is the dump of a module around them that follows them.
    fn release(&mut self, closing: Option<&Sighting>) {
        let (doubt, held) = (self.doubt.take(), std::mem::take(&mut self.held));
        let first_held =
            self.trail.partition_point(|dump| held.first().is_none_or(|(first, _)| dump.index < first.index));
        let opening = self.opening.filter(|_| doubt == Some(Doubt::Namesakes));
        let dumps = &self.trail[opening.map_or(0, |at| at + 1)..];
        let opening = opening.map(|at| &self.trail[at]);
        let mut ends = [(opening, false), (closing, true), (closing, false), (opening, true)];
        if !self.has_after_dumps {
            ends.swap(0, 1);
        }
        let mut found =
            ends.into_iter().find_map(|(end, is_backward)| addresses(end?.shown().members(), dumps, is_backward));
        if found.is_none() && opening.is_none() {
            found = Some(highest(dumps))
                .filter(|all| all.len() > 1)
                .and_then(|all| addresses(all, dumps, !self.has_after_dumps));
        }
        if opening.is_none() {
            // A function may have namesakes that no dump had shown yet. Without an address, its dump may be of any.
            let modules = highest(dumps).into_iter().filter(|it| it.name() == MODULE && it.holder().symbol.is_some());
            let mut namesakes = repeated(closing.into_iter().flat_map(|it| it.shown().within()));
            if modules.count() > 1 {
                namesakes.extend(repeated(dumps.iter().map(Sighting::shown)));
            }
            for dump in dumps.iter().filter(|dump| !found.as_ref().is_some_and(|it| it.contains_key(&dump.index))) {
                let holder = dump.shown().holder();
                if let Some(symbol) =
                    holder.symbol.as_ref().filter(|_| dump.height == 0 && namesakes.contains(&holder.identity))
                {
                    self.blame.doubts.add_unseen(symbol, closing.or(dumps.last()).map_or(0, |last| last.index));
                }
            }
        }
        let Some(mut found) = found.or(opening.or(closing).map(|_| HashMap::default())) else {
            // No module around them explains the restart, so the log is read on as that of one module.
            self.trail.truncate(first_held);
            (self.is_past_start, self.bytes) = (true, 0);
            return held.into_iter().for_each(|(step, root)| self.push(step, root));
        };
        if !found.is_empty() {
            found.extend(opening.into_iter().chain(closing).map(|end| (end.index, Address::default())));
        }
        self.blame.program.addresses = found;
        self.distrust_swaps(first_held);
        held.into_iter().for_each(|(step, root)| self.blame.push(step, root));
    }

    /// Threads may dump two namesakes in the other order, and still look like one thread. Their text shows that.
    fn distrust_swaps(&mut self, first_held: usize) {
        /// Threads overtake no more operations than this.
        const REACH: usize = 16;
        let (program, mut seen) = (&mut self.blame.program, HashSet::default());
        let (mut firsts, mut swapped): (HashMap<u64, Vec<[Sketch; 2]>>, HashSet<u64>) = Default::default();
        for dump in &self.trail[first_held..] {
            let identity = dump.shown().holder().identity;
            let address = program.addresses.get(&dump.index).copied().filter(|&address| seen.insert(address));
            let Some(place) = address.and_then(|address| program.at_address(identity, address)) else { continue };
            let (state, shown) =
                (program.sketch(place).clone(), Sketch::of(&View::of(&dump.code, dump.root, Vec::new())));
            let earlier = firsts.entry(identity).or_default();
            let is_swapped = earlier.iter().rev().take(REACH).any(|[other_state, other_shown]| {
                let crossed = [state.distance(other_shown), other_state.distance(&shown)];
                let gain = state.distance(&shown) + other_state.distance(other_shown) - crossed[0] - crossed[1];
                gain > if crossed.contains(&0.0) { 0.05 } else { 0.4 }
            });
            swapped.extend(is_swapped.then_some(identity));
            earlier.push([state, shown]);
        }
        for dump in self.trail[first_held..].iter().filter(|dump| swapped.contains(&dump.shown().holder().identity)) {
            program.addresses.remove(&dump.index);
        }
    }
}

/// The members of a module that no dump shows: the highest operations that are dumped, each once.
fn highest(dumps: &[Sighting]) -> Vec<Shown<'_>> {
    let (height, mut seen) = (dumps.iter().map(|dump| dump.height).max(), HashSet::default());
    let all = dumps.iter().filter(|dump| Some(dump.height) == height).map(Sighting::shown);
    all.filter(|shown| seen.insert(shown.holder().identity)).collect()
}

/// The identities that occur more than once.
fn repeated<'c>(all: impl Iterator<Item = Shown<'c>>) -> HashSet<u64> {
    let mut seen = HashSet::default();
    all.map(|shown| shown.holder().identity).filter(|&identity| !seen.insert(identity)).collect()
}
