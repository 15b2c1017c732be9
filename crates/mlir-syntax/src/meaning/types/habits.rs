//! What is known of all the operations of one name: from the name, and from the uses in a piece.

use std::borrow::Cow;

use foldhash::HashMap;

use crate::Operation;
use crate::words::{self, Returns, is_among};

/// How far out the dialect of a name without a prefix is looked for.
const MOST_LEVELS: usize = 8;

pub(super) struct Habit {
    pub(super) returns: Option<Returns>,
    pub(super) is_arithmetic: bool,
    /// It seems to move data into an operand.
    pub(super) is_store: bool,
    pub(super) counts_indices: bool,
    /// A use has borne out the guess for such an operation, or has shown it to be wrong.
    pub(super) is_confirmed: bool,
    pub(super) is_refuted: bool,
}

#[derive(Default)]
pub(super) struct Habits<'d> {
    pub(super) all: Vec<Habit>,
    by_name: HashMap<Cow<'d, str>, usize>,
}

impl<'d> Habits<'d> {
    /// The place of an operation's habit in `all`.
    pub(super) fn of(&mut self, operation: Operation<'d>) -> usize {
        let mut name = operation.name();
        if !name.contains('.') {
            // Within `pdl.pattern`, `type` is `pdl.type`.
            let around = std::iter::successors(operation.parent(), |outer| outer.parent());
            if let Some(dialect) = around.take(MOST_LEVELS).find_map(Operation::dialect) {
                name = format!("{dialect}.{name}").into();
            }
        }
        *self.by_name.entry(name).or_insert_with_key(|name| {
            self.all.push(Habit::new(name));
            self.all.len() - 1
        })
    }
}

impl Habit {
    fn new(name: &str) -> Self {
        let upstream = words::UPSTREAM.iter().find(|(_, names)| names.iter().any(|start| name.starts_with(start)));
        Self {
            returns: upstream.map(|&(returns, _)| returns),
            is_arithmetic: is_arithmetic(name),
            is_store: name.split(['.', '_']).skip(1).any(|word| is_among(word.as_bytes(), words::STORES)),
            counts_indices: is_among(name.as_bytes(), words::INDEX_LOOPS),
            is_confirmed: false,
            is_refuted: false,
        }
    }
}

/// Whether the name after the dialect is a word such as `add`, with or without a type: `addi`, `fadd`, `add.i32`.
fn is_arithmetic(name: &str) -> bool {
    let own = name.split('.').nth(1).unwrap_or_default();
    let stems = ["", "f", "i", "s", "u", "si", "ui"].iter();
    let mut stems = stems.flat_map(|sort| [own.strip_suffix(sort), own.strip_prefix(sort)]).flatten();
    stems.any(|stem| is_among(stem.as_bytes(), words::ARITHMETIC))
}
