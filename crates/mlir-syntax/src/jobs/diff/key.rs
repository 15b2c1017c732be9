//! A hash of a row of tokens that can be put together from the hashes of its parts.
//!
//! So `#map` has the key of what it stands for without being written out, which could take
//! exponential time.

use xxhash_rust::xxh3::xxh3_64;

/// Past this many, the distinct attributes of one statement are compared only by their content.
const MOST_DISTINCT: usize = 64;

const PRIME: u64 = (1 << 61) - 1;
const BASE: u64 = 0x0B5A_D4EC_EDA1_CE2B;

pub(crate) fn hash(bytes: impl AsRef<[u8]>) -> u64 {
    xxh3_64(bytes.as_ref())
}

/// A hash of two hashes, in their order.
pub(crate) fn mix(first: u64, second: u64) -> u64 {
    hash((u128::from(first) << 64 | u128::from(second)).to_le_bytes())
}

/// The tokens as the digits of a number, modulo a prime.
#[derive(Clone, Copy)]
struct Digits {
    value: u64,
    /// The base to the power of their count.
    power: u64,
}

impl Default for Digits {
    fn default() -> Self {
        Self { value: 0, power: 1 }
    }
}

impl Digits {
    fn of(token: u64) -> Self {
        Self { value: token % PRIME, power: BASE }
    }

    fn append(&mut self, other: Self) {
        let times = |a: u64, b: u64| {
            let product = u128::from(a) * u128::from(b);
            (product as u64 & PRIME) + (product >> 61) as u64
        };
        self.value = (times(self.value, other.power) + other.value) % PRIME;
        self.power = times(self.power, other.power) % PRIME;
    }
}

/// A key while its tokens are added.
#[derive(Clone, Default)]
pub(super) struct KeyBuilder {
    tokens: Digits,
    prefixes: Digits,
    prefix_count: u32,
    has_alias: bool,
    /// The numbers of its `distinct[N]` attributes, which each printing gives out anew.
    pub(super) distinct: Vec<u32>,
}

impl KeyBuilder {
    pub(super) fn add(&mut self, token: u64) {
        self.tokens.append(Digits::of(token));
    }

    pub(super) fn add_prefix(&mut self, token: u64) {
        self.prefixes.append(Digits::of(token));
        self.prefix_count = self.prefix_count.saturating_add(1);
    }

    pub(super) fn add_distinct(&mut self, numbers: &[u32]) {
        self.distinct.extend(numbers.iter().take(MOST_DISTINCT - self.distinct.len()));
    }

    pub(super) fn add_alias(&mut self, value: &Self) {
        self.tokens.append(value.tokens);
        self.prefixes.append(value.prefixes);
        self.prefix_count = self.prefix_count.saturating_add(value.prefix_count);
        self.add_distinct(&value.distinct);
        self.has_alias = true;
    }

    pub(super) fn key(&self) -> Key {
        let Self { tokens, prefixes, prefix_count, has_alias, .. } = *self;
        Key { tokens: tokens.value, prefixes: prefixes.value, prefix_count, has_alias }
    }
}

/// What a statement says, without its local names.
#[derive(Clone, Copy, Default)]
pub(crate) struct Key {
    /// All but the prefixes. A prefix is the `#acme.layout` of `#acme.layout<...>`.
    pub(crate) tokens: u64,
    prefixes: u64,
    prefix_count: u32,
    has_alias: bool,
}

impl Key {
    /// An operation may print `layout(<4>)` where, given an alias, it prints `layout(#a)` for
    /// `#a = #acme.layout<4>`. So a prefix that only an alias brings is no difference.
    pub(super) fn agrees_with(self, other: Self) -> bool {
        let longer = if self.prefix_count > other.prefix_count { self } else { other };
        self.tokens == other.tokens
            && if self.prefix_count == other.prefix_count { self.prefixes == other.prefixes } else { longer.has_alias }
    }

    /// A hash of all of it.
    pub(super) fn exact(self) -> u64 {
        mix(self.tokens, self.prefixes)
    }
}
