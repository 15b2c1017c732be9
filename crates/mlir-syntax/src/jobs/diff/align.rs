//! Decides which statement of one side is which of the other.
//!
//! Keys alone cannot tell in a row of `arith.addi`. There, a statement is also known by all that it
//! is computed from, and by all that is computed from it. An edit changes the first only after
//! itself, and the second only before.

use std::ops::Range;

use foldhash::{HashMap, HashSet};
use imara_diff::{Algorithm, Diff, InternedInput};

use super::key::mix;
use super::view::Listing;

/// A number on each side.
pub(super) type Pair = [usize; 2];

/// Numbers on each side.
pub(super) type Gap = [Range<usize>; 2];

/// Operands that are defined further back than this many statements all look alike.
const NEAR: u32 = 8;

/// The statements with equal keys that stay, in order.
pub(super) fn align(sides: &[Listing; 2]) -> Vec<Pair> {
    let key = |side: usize, number: usize| sides[side].statement(number).key.tokens;
    let all = [0..sides[0].len(), 0..sides[1].len()];
    let symbol = |side: usize, number: usize| sides[side].entries[number].symbol().map(|_| key(side, number));
    let symbols = common(&all, symbol);
    let mut flows = None;
    fill(&symbols, &all, |gap| {
        let plain = common(gap, |side, number| Some(key(side, number)));
        if rebound(sides, gap, &plain) == 0 {
            return plain;
        }
        let flows: &[Flow; 2] = flows.get_or_insert_with(|| sides.each_ref().map(Flow::of));
        let mut pairs = common_unique(gap, |side, at| mix(flows[side].sources[at], flows[side].users[at]));
        pairs = fill(&pairs, gap, |gap| common_unique(gap, |side, at| flows[side].sources[at]));
        pairs = fill(&pairs, gap, |gap| common_unique(gap, |side, at| flows[side].users[at]));
        pairs = fill(&pairs, gap, |gap| common(gap, |side, at| Some(flows[side].distances[at])));
        pairs = fill(&pairs, gap, |gap| common(gap, |side, at| Some(key(side, at))));
        // An operation that has moved is known for sure too, and can lead all the others astray.
        let kept = |pairs: &[Pair]| pairs.len() - rebound(sides, gap, pairs);
        if kept(&pairs) > kept(&plain) { pairs } else { plain }
    })
}

/// Keys that take in a statement's surroundings.
struct Flow {
    sources: Vec<u64>,
    users: Vec<u64>,
    distances: Vec<u64>,
}

impl Flow {
    fn of(listing: &Listing) -> Self {
        let keys: Vec<u64> = listing.entries.iter().map(|entry| entry.statement().key.tokens).collect();
        let (mut sources, mut users, mut distances) = (keys.clone(), keys.clone(), keys);
        for number in 0..listing.len() {
            for used in listing.local_uses(number) {
                let distance = (number as u32).abs_diff(used.statement).min(NEAR);
                sources[number] = mix(sources[number], mix(sources[used.statement as usize], used.ordinal.into()));
                distances[number] = mix(distances[number], mix(distance.into(), used.ordinal.into()));
            }
        }
        for number in (0..listing.len()).rev() {
            for (operand, used) in listing.local_uses(number).enumerate() {
                let source = used.statement as usize;
                users[source] =
                    users[source].wrapping_add(mix(users[number], mix(operand as u64, used.ordinal.into())));
            }
        }
        Self { sources, users, distances }
    }
}

/// How many of the pairs use, within the gap, definitions that are paired with others.
fn rebound(sides: &[Listing; 2], gap: &Gap, pairs: &[Pair]) -> usize {
    let partners: HashMap<usize, usize> = pairs.iter().map(|&[old, new]| (old, new)).collect();
    let taken: HashSet<usize> = partners.values().copied().collect();
    let is_rebound = |&&[old, new]: &&Pair| {
        sides[0].local_uses(old).zip(sides[1].local_uses(new)).any(|(old, new)| {
            let (from, to) = (old.statement as usize, new.statement as usize);
            match partners.get(&from) {
                Some(&partner) => partner != to || old.ordinal != new.ordinal,
                None if gap[0].contains(&from) => taken.contains(&to) || !gap[1].contains(&to),
                None => gap[1].contains(&to) || old.ordinal != new.ordinal,
            }
        })
    };
    pairs.iter().filter(is_rebound).count()
}

/// What lies before each pair, and after the last.
pub(super) fn gaps(pairs: &[Pair], within: &Gap) -> impl Iterator<Item = (Gap, Option<Pair>)> {
    let (mut from, end) = (within.clone().map(|side| side.start), within.clone().map(|side| side.end));
    pairs.iter().copied().map(Some).chain([None]).map(move |pair| {
        let to = pair.unwrap_or(end);
        let gap = [from[0]..to[0], from[1]..to[1]];
        from = to.map(|number| number + 1);
        (gap, pair)
    })
}

/// The pairs, and those that `find` gives between them.
pub(super) fn fill(pairs: &[Pair], within: &Gap, mut find: impl FnMut(&Gap) -> Vec<Pair>) -> Vec<Pair> {
    let mut all = Vec::new();
    for (gap, pair) in gaps(pairs, within) {
        if !gap[0].is_empty() && !gap[1].is_empty() {
            all.extend(find(&gap));
        }
        all.extend(pair);
    }
    all
}

/// A long common subsequence of the numbers that have a key. `key` takes a side and a number.
pub(super) fn common(gap: &Gap, key: impl Fn(usize, usize) -> Option<u64>) -> Vec<Pair> {
    let keyed = |side: usize| gap[side].clone().filter_map(|number| Some((number, key(side, number)?))).unzip();
    let [(old, old_keys), (new, new_keys)]: [(Vec<usize>, Vec<u64>); 2] = [keyed(0), keyed(1)];
    let mut input = InternedInput::default();
    input.update_before(old_keys.into_iter());
    input.update_after(new_keys.into_iter());
    let mut diff = Diff::compute(Algorithm::Myers, &input);
    diff.postprocess_no_heuristic(&input);
    let old = old.into_iter().zip(0..).filter(|&(_, at)| !diff.is_removed(at));
    let new = new.into_iter().zip(0..).filter(|&(_, at)| !diff.is_added(at));
    old.zip(new).map(|(old, new)| [old.0, new.0]).collect()
}

/// As [`common`], of the keys that each side has once.
fn common_unique(gap: &Gap, key: impl Fn(usize, usize) -> u64) -> Vec<Pair> {
    let mut counts: HashMap<u64, [usize; 2]> = HashMap::default();
    for (side, numbers) in gap.iter().enumerate() {
        numbers.clone().for_each(|number| counts.entry(key(side, number)).or_default()[side] += 1);
    }
    common(gap, |side, number| Some(key(side, number)).filter(|key| counts[key] == [1, 1]))
}
