//! Compares two runs of a compiler, such as a good and a bad build.

use foldhash::HashMap;

use super::{Step, When};
use crate::diff::key::{hash, mix};
use crate::diff::subsequence::{Gap, Pair, common, fill, gaps};
use crate::diff::{self, Hunk, View};

/// What is kept of a log to compare it with another: a few hashes for each pass, and no IR.
#[derive(Clone, Debug, Default)]
pub struct Run(Vec<Outcome>);

#[derive(Clone, Debug)]
struct Outcome {
    index: usize,
    /// Hashes that stand for the dumped operation and for the pass.
    subject: u64,
    pass: u64,
    /// Fingerprints of the IR that its `before` dump shows, and of the IR that it left.
    states: [Option<u64>; 2],
    /// Which of them its own dump shows.
    when: When,
    changed: Option<bool>,
    failed: bool,
}

/// A pass of two runs, or of only one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pairing {
    /// The index of its dump in each run.
    pub dumps: [Option<usize>; 2],
    /// Whether the runs differ here: in their IR, or in that the pass failed in one. A pass of one run alone
    /// differs if it changed the IR or failed.
    pub differs: bool,
}

impl Run {
    /// Takes the steps of a log, in any order.
    pub fn push(&mut self, step: &Step) {
        if !step.is_repeat() {
            let [before, after] = &step.states;
            let states = [before.as_ref().filter(|_| step.header.when == When::Before), after.as_ref()];
            self.0.push(Outcome {
                index: step.index,
                subject: step.lineage,
                pass: hash(step.name()),
                states: states.map(|state| state.map(View::fingerprint)),
                when: step.header.when,
                changed: step.changed,
                failed: step.failed,
            });
        }
    }

    /// The passes of both runs, in order. The first that [`differs`](Pairing::differs) is where the runs part.
    ///
    /// The passes of each function are paired apart from the others, since threads dump them in any order.
    pub fn pair(&self, other: &Self) -> Vec<Pairing> {
        let mut by_subject: HashMap<u64, [Vec<&Outcome>; 2]> = HashMap::default();
        for (side, run) in [self, other].into_iter().enumerate() {
            run.0.iter().for_each(|outcome| by_subject.entry(outcome.subject).or_default()[side].push(outcome));
        }
        let mut all = Vec::new();
        for sides in by_subject.values_mut() {
            sides.iter_mut().for_each(|outcomes| outcomes.sort_by_key(|outcome| outcome.index));
            pair_outcomes(sides, &mut all);
        }
        // Threads may have mixed up functions of one name. That cannot matter if both runs dumped the very same.
        if self.dumps() == other.dumps() {
            all.iter_mut().for_each(|pairing| pairing.differs = false);
        }
        // A pass that only the second run has stands before all that follow it there, since it may be their cause.
        all.sort_by_key(|pairing| pairing.dumps[1]);
        let places = all.into_iter().rev().scan(usize::MAX, |next, pairing| {
            if let [Some(first), Some(_)] = pairing.dumps {
                *next = first.min(*next);
            }
            Some((pairing.dumps[0].map_or((*next, 0, pairing.dumps[1]), |first| (first, 1, None)), pairing))
        });
        let mut places: Vec<_> = places.collect();
        places.sort_by_key(|&(place, _)| place);
        places.into_iter().map(|(_, pairing)| pairing).collect()
    }

    /// What its dumps show, in an order that does not depend on threads.
    fn dumps(&self) -> Vec<(u64, Option<u64>, bool)> {
        let shown = |it: &Outcome| (it.pass, it.states[usize::from(it.when == When::After)], it.failed);
        let mut dumps = Vec::from_iter(self.0.iter().map(shown));
        dumps.sort_unstable();
        dumps
    }
}

fn pair_outcomes(sides: &[Vec<&Outcome>; 2], all: &mut Vec<Pairing>) {
    let whole = sides.each_ref().map(|outcomes| 0..outcomes.len());
    let alike = |gap: &Gap, key: fn(&Outcome) -> u64| common(gap, |side, at| Some(key(sides[side][at])));
    let with_result = |outcome: &Outcome| {
        mix(outcome.pass ^ u64::from(outcome.changed == Some(true)), outcome.states[1].unwrap_or(0))
    };
    // Up to where the runs part they go in step. A later pass with the same result must not draw a pair away.
    let same = sides[0]
        .iter()
        .zip(&sides[1])
        .take_while(|(first, second)| first.pass == second.pass && !first.differs(second));
    let mut pairs: Vec<Pair> = (0..same.count()).map(|at| [at; 2]).collect();
    if sides[0].iter().map(|it| it.pass).eq(sides[1].iter().map(|it| it.pass)) {
        pairs = whole[0].clone().map(|at| [at; 2]).collect();
    }
    pairs = fill(&pairs, &whole, |gap| {
        // Results tell which of two `cse` is the extra one, unless that leaves fewer passes paired.
        let by_name = alike(gap, |outcome| outcome.pass);
        let by_result = fill(&alike(gap, with_result), gap, |gap| alike(gap, |outcome| outcome.pass));
        if by_result.len() >= by_name.len() { by_result } else { by_name }
    });
    // One pass in the place of another.
    pairs = fill(&pairs, &whole, |[old, new]| {
        old.clone().zip(new.clone()).filter(|_| old.len() == new.len()).map(Into::into).collect()
    });
    for (gap, pair) in gaps(&pairs, &whole) {
        for (side, alone) in gap.into_iter().enumerate() {
            all.extend(sides[side][alone].iter().map(|outcome| Pairing {
                dumps: [0, 1].map(|own| (own == side).then_some(outcome.index)),
                differs: outcome.changed == Some(true) || outcome.failed,
            }));
        }
        all.extend(pair.map(|[first, second]| {
            let (first, second) = (sides[0][first], sides[1][second]);
            Pairing { dumps: [Some(first.index), Some(second.index)], differs: first.differs(second) }
        }));
    }
}

impl Outcome {
    fn differs(&self, other: &Self) -> bool {
        let states = self.states.iter().zip(other.states);
        self.failed != other.failed
            || states.into_iter().any(|(own, others)| own.zip(others).is_some_and(|(a, b)| a != b))
    }
}

impl Step {
    /// How the IR at this step differs from that at a step of another run. That is the IR which the passes left,
    /// unless `before` dumps show that they were given different IR.
    pub fn diff_against(&self, other: &Self, context: usize) -> Vec<Hunk> {
        let compare = |side: usize| {
            let hunks = diff::compare_views(self.states[side].as_ref()?, other.states[side].as_ref()?, context);
            (!hunks.is_empty()).then_some(hunks)
        };
        let are_before = [self, other].iter().all(|step| step.header.when == When::Before);
        are_before.then(|| compare(0)).flatten().or_else(|| compare(1)).unwrap_or_default()
    }
}
