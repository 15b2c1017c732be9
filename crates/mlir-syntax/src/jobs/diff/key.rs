//! A hash of a row of tokens that can be put together from the hashes of its parts.
//!
//! So `#map` has the key of what it stands for without being written out, which could take
//! exponential time.

use xxhash_rust::xxh3::xxh3_64;

/// Past this many, the distinct attributes of one statement are compared only by their content.
const MOST_DISTINCT: usize = 64;

/// [`KeyBuilder::has_prefixes_of`] forgives a missing prefix only among the first so many of a statement.
const MOST_PREFIXES: usize = 256;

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
        self.value = (times(self.value, other.power) + other.value) % PRIME;
        self.power = times(self.power, other.power);
    }
}

fn times(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    ((product as u64 & PRIME) + (product >> 61) as u64) % PRIME
}

/// The `#acme.layout` of `#acme.layout<...>`.
#[derive(Clone, Copy)]
struct Prefix {
    name: u64,
    /// The base to the power of the number of tokens before it.
    place: u64,
    /// It starts the value of an alias, so a text that writes that value out may lack it.
    is_optional: bool,
}

/// The white space and the comments before a token.
#[derive(Clone, Copy)]
pub(super) struct Space {
    /// 0 if there is none.
    pub(super) hash: u64,
    /// It is within the `<...>` of a dialect's type or attribute. MLIR hands that text to the dialect as it is.
    pub(super) is_in_body: bool,
}

/// A key while its tokens are added.
#[derive(Clone, Default)]
pub(super) struct KeyBuilder {
    tokens: Digits,
    /// The sum of each prefix's name times its place.
    prefixes: u64,
    first_prefixes: Vec<Prefix>,
    /// Likewise for the white space within dialects' bodies.
    body_spaces: u64,
    /// And for all white space, which counts if this is the value of an alias that such a body uses.
    all_spaces: u64,
    /// The numbers of its `distinct[N]` attributes, which each printing gives out anew.
    pub(super) distinct: Vec<u32>,
}

impl KeyBuilder {
    pub(super) fn add(&mut self, token: u64) {
        self.tokens.append(Digits::of(token));
    }

    /// Adds what stands before the next token.
    pub(super) fn add_space(&mut self, space: Space) {
        if space.hash != 0 {
            let term = times(space.hash % PRIME, self.tokens.power);
            self.all_spaces = (self.all_spaces + term) % PRIME;
            self.body_spaces = (self.body_spaces + if space.is_in_body { term } else { 0 }) % PRIME;
        }
    }

    pub(super) fn add_prefix(&mut self, token: u64) {
        let prefix = Prefix { name: token % PRIME, place: self.tokens.power, is_optional: false };
        self.prefixes = (self.prefixes + times(prefix.name, prefix.place)) % PRIME;
        self.first_prefixes.extend((self.first_prefixes.len() < MOST_PREFIXES).then_some(prefix));
    }

    pub(super) fn add_distinct(&mut self, numbers: &[u32]) {
        self.distinct.extend(numbers.iter().take(MOST_DISTINCT - self.distinct.len()));
    }

    pub(super) fn add_alias(&mut self, value: &Self, is_in_body: bool) {
        let start = self.tokens.power;
        let spaces = if is_in_body { value.all_spaces } else { value.body_spaces };
        self.body_spaces = (self.body_spaces + times(spaces, start)) % PRIME;
        self.all_spaces = (self.all_spaces + times(value.all_spaces, start)) % PRIME;
        let inner = value.first_prefixes.iter().take(MOST_PREFIXES - self.first_prefixes.len());
        self.first_prefixes.extend(inner.map(|&Prefix { name, place, is_optional }| Prefix {
            name,
            place: times(place, start),
            is_optional: is_optional || place == 1,
        }));
        self.prefixes = (self.prefixes + times(value.prefixes, start)) % PRIME;
        self.tokens.append(value.tokens);
        self.add_distinct(&value.distinct);
    }

    pub(super) fn key(&self) -> Key {
        Key { tokens: self.tokens.value, prefixes: self.prefixes, spaces: self.body_spaces }
    }

    /// An operation may print `layout(<4>)` where, given an alias, it prints `layout(#a)` for
    /// `#a = #acme.layout<4>`. So the prefix of an alias is no difference where the other text has none.
    pub(super) fn has_prefixes_of(&self, other: &Self) -> bool {
        let sum = |own: &Self, other: &Self| {
            let is_spare = |prefix: &&Prefix| {
                prefix.is_optional && other.first_prefixes.iter().all(|theirs| theirs.place != prefix.place)
            };
            let spare = own.first_prefixes.iter().filter(is_spare);
            spare.fold(own.prefixes, |sum, prefix| (sum + PRIME - times(prefix.name, prefix.place)) % PRIME)
        };
        sum(self, other) == sum(other, self)
    }
}

/// What a statement says, without its local names.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Key {
    /// All but the prefixes and the white space.
    pub(crate) tokens: u64,
    pub(super) prefixes: u64,
    spaces: u64,
}

impl Key {
    /// A hash of all of it.
    pub(crate) fn exact(self) -> u64 {
        mix(self.tokens, self.prefixes ^ self.spaces.rotate_left(1))
    }
}
