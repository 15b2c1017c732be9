//! Decides which statement of one side is which of the other.
//!
//! A statement's key says what it is, but not what it uses, so all in a row of `arith.addi` have one key. To tell
//! them apart, each also gets a hash of all that it is computed from, and one of all that is computed from it. An
//! inserted operation changes the first hash only below itself and the second only above, so one of them still fits.

use foldhash::{HashMap, HashSet};

use super::key::mix;
use super::subsequence::{Gap, Pair, common, common_unique, fill};
use super::view::Listing;

/// Operands that are defined further back than this many statements all look alike.
const NEAR: u32 = 8;

/// The pairs of statements that have equal keys and keep their order.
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
        // These hashes also pair an operation that has moved far, at the cost of all between. So the better result wins.
        let kept = |pairs: &[Pair]| pairs.len() - rebound(sides, gap, pairs);
        if kept(&pairs) > kept(&plain) { pairs } else { plain }
    })
}

/// For each statement, hashes of its key with what it is computed from, with what uses it, and with how far back
/// its operands are defined.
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

/// How many pairs have an operand that leads to different definitions on the two sides, and so would show as changed.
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
