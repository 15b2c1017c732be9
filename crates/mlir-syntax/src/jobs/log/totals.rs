//! How many operations each dialect has in the whole program.

use std::collections::{BTreeMap, BTreeSet};

use foldhash::HashMap;

use super::program::NO_MODULE;
use crate::diff::{View, dialect_of};

type Tally = BTreeMap<Box<str>, isize>;

/// A module is known by the index of its first dump.
#[derive(Default)]
pub(super) struct Totals {
    /// For each outermost module, and for the functions that are in none yet.
    by_module: HashMap<usize, Tally>,
    /// The modules that make up the program. A compiler may run a pipeline on a module of its own making, as IREE
    /// does to evaluate constants, and that is none of them.
    members: foldhash::HashSet<usize>,
    /// A hash of the pass that dumped the first of them.
    first_pass: Option<u64>,
    /// The sum over the members and the loose functions, and what the last step was told of it.
    sum: Tally,
    reported: Tally,
    /// The dialects in which the two may differ.
    touched: BTreeSet<Box<str>>,
}

impl Totals {
    /// Takes the first dump of an operation that no known one holds.
    pub(super) fn add_outermost(&mut self, module: usize, view: &View, pass: u64, has_symbol: bool) {
        // The same first pass starts on a sibling, or, for a module without a name, on the next input.
        if module != NO_MODULE && *self.first_pass.get_or_insert(pass) == pass {
            if !has_symbol {
                self.members.clear();
                self.touched.extend(self.sum.keys().cloned());
                self.sum = self.by_module.get(&NO_MODULE).cloned().unwrap_or_default();
            }
            self.members.insert(module);
        }
        self.count(module, view, 1);
    }

    pub(super) fn clear(&mut self) {
        let reported = std::mem::take(&mut self.reported);
        *self = Self { touched: reported.keys().cloned().collect(), reported, ..Self::default() };
    }

    /// For a log that has only inner dumps.
    pub(super) fn start_with(&mut self, view: &View) {
        self.clear();
        self.count(NO_MODULE, view, 1);
    }

    /// Takes an operation out of `module`, since `outer` has turned out to hold it.
    pub(super) fn adopt(&mut self, module: usize, view: &View, outer: usize) {
        self.count(module, view, -1);
        if self.members.contains(&module) && outer != NO_MODULE && self.members.insert(outer) {
            for (dialect, count) in self.by_module.get(&outer).into_iter().flatten() {
                add(&mut self.sum, dialect, *count);
                self.touched.insert(dialect.clone());
            }
        }
    }

    /// Counts the operations of a view in (1) or out (-1).
    pub(super) fn count(&mut self, module: usize, view: &View, sign: isize) {
        let mut counts: HashMap<&str, isize> = HashMap::default();
        view.entries().filter_map(|entry| entry.name()).for_each(|name| *counts.entry(name).or_default() += sign);
        let is_member = module == NO_MODULE || self.members.contains(&module);
        for (name, count) in counts {
            add(self.by_module.entry(module).or_default(), dialect_of(name), count);
            add(&mut self.sum, dialect_of(name), if is_member { count } else { 0 });
            self.touched.insert(dialect_of(name).into());
        }
    }

    pub(super) fn of_module(&self, module: usize) -> impl Iterator<Item = (&str, usize)> {
        self.by_module.get(&module).into_iter().flatten().map(|(dialect, count)| (&**dialect, count.unsigned_abs()))
    }

    /// The dialects whose count has changed since the last call, with their new counts.
    pub(super) fn changes(&mut self) -> Vec<(Box<str>, usize)> {
        let changes = std::mem::take(&mut self.touched).into_iter().filter_map(|dialect| {
            let [old, new] = [&self.reported, &self.sum].map(|tally| tally.get(&dialect).copied().unwrap_or(0));
            add(&mut self.reported, &dialect, new - old);
            (old != new).then_some((dialect, new.unsigned_abs()))
        });
        changes.collect()
    }
}

fn add(tally: &mut Tally, dialect: &str, count: isize) {
    let total = tally.remove(dialect).unwrap_or(0) + count;
    tally.extend((total != 0).then(|| (dialect.into(), total)));
}
