//! Tells from the order of the dumps which operation each shows.
//!
//! On one thread, a pass manager takes the operations of a module in order, and runs a whole nested pipeline on
//! each before it goes on to the next. Operations of one kind all get the same passes. The log does not state that
//! pipeline, so every one that could have printed these dumps is tried. A dump gets an address where they all agree.
//! If none fits, as with threads or `--mlir-print-ir-after-change`, no dump gets one.

use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use crate::diff::key::{hash, mix};
use crate::diff::{Code, Holder, MODULE};

/// The search gives up after this many steps for each dump, which keeps it linear.
const STEPS_PER_DUMP: usize = 20_000;

/// Passes run on modules and functions, which nest no deeper.
const DEEPEST: usize = 16;

/// A hash of the path from the outermost module to an operation.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Address(u64);

impl Address {
    /// The address of a member of this operation.
    pub(super) fn of(self, member: &Holder) -> Self {
        Self(mix(self.0, mix(member.identity, member.rank.into())))
    }
}

/// An operation as one dump shows it.
#[derive(Clone, Copy)]
pub(super) struct Shown<'c>(pub(super) &'c Code, pub(super) usize);

impl<'c> Shown<'c> {
    pub(super) fn holder(self) -> &'c Holder {
        &self.0.tables().holders[self.1]
    }

    pub(super) fn name(self) -> &'c str {
        self.0.tables().name_of(self.1)
    }

    /// All holders within it, at any depth.
    pub(super) fn within(self) -> impl Iterator<Item = Self> {
        (self.1 + 1..self.holder().end).map(move |inner| Self(self.0, inner))
    }

    pub(super) fn members(self) -> Vec<Self> {
        self.within().filter(|inner| inner.holder().parent == Some(self.1)).collect()
    }

    /// How deep modules nest, from it down. This tells a module without a name from one within it.
    pub(super) fn height(self) -> usize {
        let (mut ends, mut height) = (Vec::new(), 0);
        for module in [self].into_iter().chain(self.within()).filter(|shown| shown.name() == MODULE) {
            while ends.pop_if(|end| *end <= module.1).is_some() {}
            ends.push(module.holder().end);
            height = height.max(ends.len());
        }
        height
    }
}

/// What the order needs of a dump.
#[derive(Clone)]
pub(super) struct Sighting {
    pub(super) index: usize,
    pub(super) code: Code,
    pub(super) root: usize,
    /// A hash of its pass, and of which side of the pass it shows.
    pub(super) pass: u64,
    pub(super) height: usize,
    /// Its pass runs others on the functions within, as often and in whatever order it likes.
    pub(super) is_inliner: bool,
}

impl Sighting {
    pub(super) fn shown(&self) -> Shown<'_> {
        Shown(&self.code, self.root)
    }
}

/// One way to explain the dumps so far.
#[derive(Clone, Default)]
struct Guess {
    /// How many dumps it explains.
    len: usize,
    /// The last of their addresses, as a place in [`Search::picks`].
    pick: Option<usize>,
    /// The passes that each kind of operation gets. A kind is a name at one place in the pipeline.
    pipelines: Rc<HashMap<u64, Rc<[u64]>>>,
}

struct Search<'d> {
    dumps: Vec<&'d Sighting>,
    /// The names of the dumped operations.
    names: HashSet<&'d str>,
    is_backward: bool,
    /// The addresses that guesses have given, each with the one before it.
    picks: Vec<(Address, Option<usize>)>,
    steps_left: usize,
}

/// The addresses of the dumps that lie between two dumps of a module with these members, by their index.
///
/// A `before` dump shows what the passes before it ran on, so such a log is read backward.
pub(super) fn addresses(members: Vec<Shown>, dumps: &[Sighting], is_backward: bool) -> Option<HashMap<usize, Address>> {
    let names = dumps.iter().map(|dump| dump.shown().name()).collect();
    let steps_left = STEPS_PER_DUMP * dumps.len();
    let mut search = Search { dumps: dumps.iter().collect(), names, is_backward, picks: Vec::new(), steps_left };
    if is_backward {
        search.dumps.reverse();
    }
    let guesses = search.members(members, Address::default(), (0, 0), Guess::default())?;
    let mut agreed: Option<Vec<Option<Address>>> = None;
    for guess in guesses.iter().filter(|guess| guess.len == dumps.len()) {
        let picks =
            std::iter::successors(guess.pick, |&pick| search.picks[pick].1).map(|pick| Some(search.picks[pick].0));
        agreed = Some(match agreed {
            Some(others) => picks.zip(others).map(|(own, other)| own.filter(|_| own == other)).collect(),
            None => picks.collect(),
        });
    }
    Some(search.dumps.iter().rev().zip(agreed?).filter_map(|(dump, address)| Some((dump.index, address?))).collect())
}

/// The kind of an operation, and how deep it lies.
type Kind = (u64, usize);

impl<'d> Search<'d> {
    /// The ways to go on from `guess` through each member in turn. `None` once the search has given up.
    fn members(&mut self, mut members: Vec<Shown<'d>>, outer: Address, kind: Kind, guess: Guess) -> Option<Vec<Guess>> {
        if self.is_backward {
            members.reverse();
        }
        let mut guesses = vec![guess];
        for member in members {
            self.spend(member.holder().end - member.1)?;
            if kind.1 < DEEPEST && [member].into_iter().chain(member.within()).any(|it| self.names.contains(it.name()))
            {
                let (address, kind) = (outer.of(member.holder()), (mix(kind.0, hash(member.name())), kind.1 + 1));
                let ways: Option<Vec<_>> =
                    guesses.into_iter().map(|guess| self.operation(member, address, kind, guess)).collect();
                guesses = ways?.concat();
            }
        }
        Some(guesses)
    }

    /// The ways to go on through one operation: the pipelines of its members, a pass of its own, and so on.
    fn operation(&mut self, first: Shown<'d>, address: Address, kind: Kind, guess: Guess) -> Option<Vec<Guess>> {
        let (known, height) = (guess.pipelines.get(&kind.0).cloned(), first.height());
        let is_own =
            |dump: &Sighting| dump.shown().holder().identity == first.holder().identity && dump.height == height;
        // Each has the operation's latest state, and the passes that it has had.
        let (mut open, mut done) = (vec![(guess, first, Vec::new())], Vec::new());
        while let Some((guess, shown, passes)) = open.pop() {
            self.spend(shown.holder().end - shown.1 + passes.len() + guess.pipelines.len())?;
            let inlined = self.inlined(shown, address, &guess, is_own);
            let may_end = known.as_ref().is_none_or(|known| known.len() == passes.len());
            let stage = (mix(kind.0, passes.len() as u64), kind.1);
            let regular = self.members(shown.members(), address, stage, guess)?;
            for (mut guess, may_end) in regular.into_iter().map(|it| (it, may_end)).chain(inlined.map(|it| (it, false)))
            {
                let is_due =
                    |dump: &Sighting| known.as_ref().is_none_or(|known| known.get(passes.len()) == Some(&dump.pass));
                if let Some(&dump) = self.dumps.get(guess.len).filter(|dump| is_own(dump) && is_due(dump)) {
                    open.push((self.pick(guess.clone(), address), dump.shown(), [&passes[..], &[dump.pass]].concat()));
                }
                if may_end {
                    if known.is_none() {
                        Rc::make_mut(&mut guess.pipelines).insert(kind.0, passes.as_slice().into());
                    }
                    done.push(guess);
                }
            }
        }
        Some(done)
    }

    /// The guess that the next dumps are of this operation's members, if its inliner's dump follows them.
    fn inlined(
        &mut self,
        shown: Shown,
        address: Address,
        guess: &Guess,
        is_own: impl Fn(&Sighting) -> bool,
    ) -> Option<Guess> {
        let members = shown.members();
        let member = |dump: &Sighting| members.iter().find(|it| it.holder().identity == dump.shown().holder().identity);
        let inner: Vec<_> = self.dumps[guess.len..].iter().map_while(|dump| member(dump)).collect();
        self.spend(inner.len() * members.len())?;
        self.dumps.get(guess.len + inner.len()).filter(|dump| !inner.is_empty() && dump.is_inliner && is_own(dump))?;
        Some(inner.into_iter().fold(guess.clone(), |guess, member| self.pick(guess, address.of(member.holder()))))
    }

    fn pick(&mut self, guess: Guess, address: Address) -> Guess {
        self.picks.push((address, guess.pick));
        Guess { len: guess.len + 1, pick: Some(self.picks.len() - 1), ..guess }
    }

    fn spend(&mut self, steps: usize) -> Option<()> {
        self.steps_left = self.steps_left.saturating_sub(steps);
        (self.steps_left > 0).then_some(())
    }
}
