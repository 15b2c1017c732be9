//! Pairs the definitions of the two sides, and so finds the statements whose uses lead elsewhere.

use std::collections::BTreeMap;

use foldhash::HashMap;

use super::align::align;
use super::key::{hash, mix};
use super::subsequence::{Gap, Pair, common, fill, gaps};
use super::tables::{Definition, Use};
use super::view::Listing;

/// What has become of a statement.
#[derive(Clone, Copy)]
pub(super) enum Row {
    Same(Pair),
    Edited(Pair),
    /// A side and a number: removed from side 0, or added to side 1.
    Alone(usize, usize),
    /// One end of a move: the side, and the number on each side.
    Moved(usize, Pair),
}

/// Whether the sides are the same IR, statement by statement.
pub(super) fn is_same(sides: &[Listing; 2]) -> bool {
    let mut pairing = Pairing::new(sides);
    let len = sides[0].len();
    len == sides[1].len() && {
        (0..len).for_each(|number| pairing.join([number; 2]));
        (0..len).all(|number| pairing.agrees([number; 2]))
    }
}

pub(super) struct Pairing<'a> {
    sides: &'a [Listing<'a>; 2],
    /// For each statement, the one of the other side that defines the same values.
    partners: [Vec<Option<usize>>; 2],
    /// For each statement that is removed or added, the number of the gap between kept statements that it is in.
    runs: [Vec<usize>; 2],
    /// Definitions of statements without a partner, paired by their first use.
    replaced: BTreeMap<Definition, Definition>,
    /// Which `distinct[N]` of the other side each stands for. The key is the side, the two pieces and N.
    distinct: HashMap<(usize, Pair, u32), u32>,
}

impl<'a> Pairing<'a> {
    pub(super) fn new(sides: &'a [Listing<'a>; 2]) -> Self {
        let partners = sides.each_ref().map(|side| vec![None; side.len()]);
        let runs = sides.each_ref().map(|side| vec![0; side.len()]);
        Self { sides, partners, runs, replaced: BTreeMap::new(), distinct: HashMap::default() }
    }

    /// Every statement of both sides, in order.
    pub(super) fn rows(&mut self) -> Vec<Row> {
        let all = self.sides.each_ref().map(|side| 0..side.len());
        let kept = align(self.sides);
        for (run, (gap, pair)) in gaps(&kept, &all).enumerate() {
            self.runs.iter_mut().zip(gap).for_each(|(runs, numbers)| runs[numbers].fill(run));
            pair.into_iter().for_each(|pair| self.join(pair));
        }
        self.join_moved();
        let pairs = fill(&kept, &all, |gap| self.edited(gap));
        let mut rows = Vec::new();
        for (gap, pair) in gaps(&pairs, &all) {
            rows.extend((0..2).flat_map(|side| gap[side].clone().map(move |number| Row::Alone(side, number))));
            rows.extend(pair.map(|pair| if self.agrees(pair) { Row::Same(pair) } else { Row::Edited(pair) }));
        }
        let mut moved = HashMap::default();
        for row in &mut rows {
            if let Row::Alone(side, number) = *row
                && let Some(partner) = self.partners[side][number]
            {
                let pair = if side == 0 { [number, partner] } else { [partner, number] };
                if *moved.entry(pair).or_insert_with(|| self.agrees(pair)) {
                    *row = Row::Moved(side, pair);
                }
            }
        }
        rows
    }

    /// The definition of the new side that stands for one of the old.
    pub(super) fn counterpart(&self, old: Definition) -> Option<Definition> {
        match self.partners[0][old.statement as usize] {
            Some(partner) => Some(Definition { statement: partner as u32, ..old }),
            None => self.replaced.get(&old).copied(),
        }
    }

    fn join(&mut self, [old, new]: Pair) {
        (self.partners[0][old], self.partners[1][new]) = (Some(new), Some(old));
    }

    /// A statement that has moved within its function still defines the same values. It is known by its key
    /// where that is unique, or else by its key and its operands, or else by following one that has moved.
    fn join_moved(&mut self) {
        let key = |side: usize, number: usize| {
            let entry = self.sides[side].entries[number];
            mix(entry.owner().map_or(0, |(_, symbol)| hash(symbol)), entry.statement().key.tokens)
        };
        let [old, new] = [0, 1].map(|side| {
            let is_free = |&number: &usize| self.partners[side][number].is_none();
            Vec::from_iter((0..self.sides[side].len()).filter(is_free).map(|number| (number, key(side, number))))
        });
        let mut by_key: HashMap<u64, [Vec<usize>; 2]> = HashMap::default();
        for (side, free) in [&old, &new].into_iter().enumerate() {
            free.iter().for_each(|&(number, key)| by_key.entry(key).or_default()[side].push(number));
        }
        for [old, new] in by_key.values() {
            if let (&[old], &[new]) = (&old[..], &new[..])
                && (self.sides[0].statement(old).definitions > 0 || self.sides[0].entries[old].symbol().is_some())
            {
                self.join([old, new]);
            }
        }
        let with_use = |key: u64, used: Definition| mix(key, mix(used.statement.into(), used.ordinal.into()));
        let mut by_uses: HashMap<u64, Vec<usize>> = HashMap::default();
        for &(number, key) in new.iter().rev().filter(|(number, _)| self.partners[1][*number].is_none()) {
            by_uses.entry(self.sides[1].local_uses(number).fold(key, with_use)).or_default().push(number);
        }
        let mut last_move: Option<Pair> = None;
        for (number, key) in old {
            if self.partners[0][number].is_none() {
                let is_free = |&new: &usize| self.partners[1].get(new).is_some_and(Option::is_none);
                let next = last_move.filter(|last| last[0] + 1 == number).map(|last| last[1] + 1).filter(is_free);
                let follows =
                    next.filter(|&new| self.sides[1].statement(new).key == self.sides[0].statement(number).key);
                let full = self.sides[0]
                    .local_uses(number)
                    .try_fold(key, |key, used| Some(with_use(key, self.counterpart(used)?)));
                let alike = full.filter(|&full| full != key).and_then(|full| by_uses.get_mut(&full));
                let partner = follows.or_else(|| alike.and_then(|all| std::iter::from_fn(|| all.pop()).find(is_free)));
                partner.into_iter().for_each(|new| self.join([number, new]));
            }
            last_move = self.partners[0][number].map(|new| [number, new]);
        }
    }

    /// Pairs the removed and added statements of a gap that are edits of each other: first by the name of their
    /// operation, and then by position where as many are removed as added.
    fn edited(&mut self, gap: &Gap) -> Vec<Pair> {
        let is_free = |side: usize, number: usize| self.partners[side][number].is_none();
        let name = |side: usize, number: usize| self.sides[side].entries[number].name().map_or(0, hash);
        let named = common(gap, |side, number| is_free(side, number).then(|| name(side, number)));
        let pairs = fill(&named, gap, |[old, new]| {
            let is_swap = old.len() == new.len();
            let pairs =
                old.clone().zip(new.clone()).filter(|&(old, new)| is_swap && is_free(0, old) && is_free(1, new));
            pairs.map(Into::into).collect()
        });
        for &[old, new] in &pairs {
            if self.sides[0].statement(old).definitions == self.sides[1].statement(new).definitions {
                self.join([old, new]);
            }
        }
        pairs
    }

    fn agrees(&mut self, [old, new]: Pair) -> bool {
        let [before, after] = self.sides;
        let parts = [before.entries[old].part, after.entries[new].part];
        let (was, is) = (before.statement(old), after.statement(new));
        before.entries[old].says_the_same_as(after.entries[new])
            && was.uses.len() == is.uses.len()
            && before.uses(old).zip(after.uses(new)).all(|uses| match uses {
                (Use::Local(old), Use::Local(new)) => match self.counterpart(old) {
                    Some(counterpart) => counterpart == new,
                    None => self.replace(old, new),
                },
                (Use::Distinct(old), Use::Distinct(new)) => {
                    *self.distinct.entry((0, parts, old)).or_insert(new) == new
                        && *self.distinct.entry((1, parts, new)).or_insert(old) == old
                }
                _ => false,
            })
    }

    /// Where some statements are rewritten as others, the users of their results have not changed.
    /// The results must keep their order, or swapped operands would pass.
    fn replace(&mut self, old: Definition, new: Definition) -> bool {
        let (from, to) = (old.statement as usize, new.statement as usize);
        let fits = self.partners[1][to].is_none()
            && self.runs[0][from] == self.runs[1][to]
            && self.replaced.range(..old).next_back().is_none_or(|(_, &earlier)| earlier < new)
            && self.replaced.range(old..).next().is_none_or(|(_, &later)| new < later);
        if fits {
            self.replaced.insert(old, new);
        }
        fits
    }
}
