//! What two rows of keys have in common, in time that is linear in their length.
//!
//! Myers' algorithm is quadratic on long rows that differ all along. So long rows are first cut at the keys
//! that each has once, and what is still long is compared through a sliding window.

use std::ops::Range;

use foldhash::HashMap;
use imara_diff::{Algorithm, Diff, InternedInput};

/// A number on each side.
pub(crate) type Pair = [usize; 2];

/// Numbers on each side.
pub(crate) type Gap = [Range<usize>; 2];

/// The most keys of each side that Myers' algorithm is given at once.
const WINDOW: usize = 1024;

/// How often a long gap between anchors is cut again.
const MOST_CUTS: usize = 4;

/// What lies before each pair, and after the last.
pub(crate) fn gaps(pairs: &[Pair], within: &Gap) -> impl Iterator<Item = (Gap, Option<Pair>)> {
    let (mut from, end) = (within.clone().map(|side| side.start), within.clone().map(|side| side.end));
    pairs.iter().copied().map(Some).chain([None]).map(move |pair| {
        let to = pair.unwrap_or(end);
        let gap = [from[0]..to[0], from[1]..to[1]];
        from = to.map(|number| number + 1);
        (gap, pair)
    })
}

/// The pairs, and those that `find` gives between them.
pub(crate) fn fill(pairs: &[Pair], within: &Gap, mut find: impl FnMut(&Gap) -> Vec<Pair>) -> Vec<Pair> {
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
pub(crate) fn common(gap: &Gap, key: impl Fn(usize, usize) -> Option<u64>) -> Vec<Pair> {
    among(gap, key, |keys| pair_up(keys, MOST_CUTS))
}

/// As [`common`], of the keys that each side has once.
pub(super) fn common_unique(gap: &Gap, key: impl Fn(usize, usize) -> u64) -> Vec<Pair> {
    among(gap, |side, number| Some(key(side, number)), anchors)
}

/// Runs `find` on the keys that there are, and gives its pairs as numbers of the gap.
fn among(
    gap: &Gap,
    key: impl Fn(usize, usize) -> Option<u64>,
    find: impl FnOnce([&[u64]; 2]) -> Vec<Pair>,
) -> Vec<Pair> {
    let keyed = |side: usize| gap[side].clone().filter_map(|number| Some((number, key(side, number)?))).unzip();
    let [(old, old_keys), (new, new_keys)]: [(Vec<usize>, Vec<u64>); 2] = [keyed(0), keyed(1)];
    find([&old_keys, &new_keys]).into_iter().map(|pair| [old[pair[0]], new[pair[1]]]).collect()
}

fn pair_up(keys: [&[u64]; 2], cuts: usize) -> Vec<Pair> {
    if keys.iter().all(|keys| keys.len() <= WINDOW) {
        return myers(keys);
    }
    let [old, new] = keys;
    let front = old.iter().zip(new).take_while(|(old, new)| old == new).count();
    let back = old[front..].iter().rev().zip(new[front..].iter().rev()).take_while(|(old, new)| old == new).count();
    let middle = keys.map(|keys| front..keys.len() - back);
    let counts = counts([0, 1].map(|side| &keys[side][middle[side].clone()]));
    let shared = |side: usize, at: usize| Some(keys[side][at]).filter(|key| !counts[key].contains(&0));
    let inner = among(&middle, shared, |keys| {
        let mut fixed = anchors(keys);
        // A few keys that are unique by chance may have moved, and would lead all the others astray.
        if fixed.len() < keys[0].len().min(keys[1].len()) / WINDOW {
            fixed.clear();
        }
        if fixed.is_empty() || cuts == 0 {
            return slide(keys);
        }
        let within = |gap: &Gap| among(gap, |side, at| Some(keys[side][at]), |keys| pair_up(keys, cuts - 1));
        fill(&fixed, &keys.map(|keys| 0..keys.len()), within)
    });
    let last = (0..back).map(|at| middle.clone().map(|side| side.end + at));
    (0..front).map(|at| [at; 2]).chain(inner).chain(last).collect()
}

fn counts(keys: [&[u64]; 2]) -> HashMap<u64, Pair> {
    let mut counts: HashMap<u64, Pair> = HashMap::default();
    for (side, keys) in keys.into_iter().enumerate() {
        keys.iter().for_each(|&key| counts.entry(key).or_default()[side] += 1);
    }
    counts
}

/// Of the keys that each side has once, the longest row that is in order on both sides.
fn anchors(keys: [&[u64]; 2]) -> Vec<Pair> {
    let counts = counts(keys);
    let places: HashMap<u64, usize> =
        keys[1].iter().copied().zip(0..).filter(|(key, _)| counts[key] == [1, 1]).collect();
    // Each pair with the one before it in its row, and for each length the row that ends soonest.
    let (mut links, mut ends): (Vec<(Pair, Option<usize>)>, Vec<usize>) = Default::default();
    for (old, key) in keys[0].iter().enumerate() {
        let Some(&new) = places.get(key) else { continue };
        let len = ends.partition_point(|&link| links[link].0[1] < new);
        match ends.get_mut(len) {
            Some(end) => *end = links.len(),
            None => ends.push(links.len()),
        }
        links.push(([old, new], len.checked_sub(1).map(|shorter| ends[shorter])));
    }
    let row = std::iter::successors(ends.last().copied(), |&link| links[link].1);
    let mut row: Vec<Pair> = row.map(|link| links[link].0).collect();
    row.reverse();
    row
}

/// Keeps the first half of each window's pairs, since the rest were chosen without seeing what follows.
fn slide(keys: [&[u64]; 2]) -> Vec<Pair> {
    let (mut pairs, mut from) = (Vec::new(), [0, 0]);
    while (0..2).all(|side| from[side] < keys[side].len()) {
        let left = [0, 1].map(|side| keys[side].len() - from[side]);
        let mut found = myers([0, 1].map(|side| &keys[side][from[side]..][..left[side].min(WINDOW)]));
        let is_last = left.iter().all(|&left| left <= WINDOW);
        if !is_last {
            let half = found.iter().position(|pair| pair.iter().any(|&at| at >= WINDOW / 2));
            found.truncate(half.map_or(WINDOW, |half| half + 1));
        }
        pairs.extend(found.iter().map(|pair| [from[0] + pair[0], from[1] + pair[1]]));
        match found.last() {
            _ if is_last => break,
            Some(last) => from = [0, 1].map(|side| from[side] + last[side] + 1),
            None => from[usize::from(left[1] > left[0])] += WINDOW / 2,
        }
    }
    pairs
}

fn myers([old, new]: [&[u64]; 2]) -> Vec<Pair> {
    let mut input = InternedInput::default();
    input.update_before(old.iter().copied());
    input.update_after(new.iter().copied());
    let mut diff = Diff::compute(Algorithm::Myers, &input);
    diff.postprocess_no_heuristic(&input);
    let old = (0..old.len()).filter(|&at| !diff.is_removed(at as u32));
    old.zip((0..new.len()).filter(|&at| !diff.is_added(at as u32))).map(Into::into).collect()
}

#[test]
fn long_rows_keep_nearly_all_that_an_edit_left() {
    let mut random = fastrand::Rng::with_seed(26);
    for kinds in [2, 30, 100_000] {
        let old: Vec<u64> = (0..6000).map(|_| random.u64(..kinds)).collect();
        let mut new = old.clone();
        for _ in 0..100 {
            new.remove(random.usize(..new.len()));
            new.insert(random.usize(..new.len()), random.u64(..kinds));
        }
        let pairs = common(&[0..old.len(), 0..new.len()], |side, at| Some([&old, &new][side][at]));
        assert!(pairs.iter().all(|pair| old[pair[0]] == new[pair[1]]));
        assert!(pairs.is_sorted_by(|a, b| a[0] < b[0] && a[1] < b[1]));
        assert!(pairs.len() >= 5800, "{kinds}: {}", pairs.len());
    }
}
