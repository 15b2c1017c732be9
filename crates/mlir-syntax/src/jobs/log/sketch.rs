//! A small summary of an operation, by which to pick among several of one name.

use crate::diff::key::{hash, mix};
use crate::diff::{MODULE, View};

/// How often each thing occurs. Things that share a bucket pass for the same.
#[derive(Clone)]
struct Counts([u32; 256]);

impl Counts {
    fn add(&mut self, thing: u64) {
        self.0[usize::from(thing as u8)] += 1;
    }

    fn total(&self) -> u32 {
        self.0.iter().sum()
    }

    /// From 0 for the same things to 1 for none in common.
    fn distance(&self, other: &Self) -> f64 {
        let unshared: u32 = self.0.iter().zip(other.0).map(|(ours, theirs)| ours.abs_diff(theirs)).sum();
        f64::from(unshared) / f64::from((self.total() + other.total()).max(1))
    }
}

#[derive(Clone)]
pub(super) struct Sketch {
    /// The same for the same IR.
    pub(super) fingerprint: u64,
    /// The key of its first statement, which holds a function's signature.
    head: u64,
    /// Statements, and the names of operations.
    code: Counts,
    /// The symbols and modules within it, which outlast most passes.
    members: Counts,
}

impl Sketch {
    pub(super) fn of(view: &View) -> Self {
        let mut sketch = Self {
            fingerprint: 0,
            head: view.entries().next().map_or(0, |first| first.statement().key.tokens),
            code: Counts([0; _]),
            members: Counts([0; _]),
        };
        for (at, entry) in view.entries().enumerate() {
            let key = entry.statement().key.tokens;
            sketch.fingerprint = mix(sketch.fingerprint, key);
            sketch.code.add(key);
            if let Some(name) = entry.name() {
                sketch.code.add(hash(name));
                if at > 0 && (name == MODULE || entry.symbol().is_some()) {
                    sketch.members.add(entry.symbol().map_or(0, hash));
                }
            }
        }
        sketch
    }

    /// Whether one pass could well turn it into the other: they have one signature, and mostly the same members.
    pub(super) fn may_become(&self, other: &Self) -> bool {
        self.head == other.head && self.members.distance(&other.members) < 0.3
    }

    /// From 0 for the same statements to 1 for nothing in common.
    pub(super) fn distance(&self, other: &Self) -> f64 {
        let code = self.code.distance(&other.code);
        if self.members.total() + other.members.total() == 0 {
            return code;
        }
        f64::midpoint(code, self.members.distance(&other.members))
    }
}
