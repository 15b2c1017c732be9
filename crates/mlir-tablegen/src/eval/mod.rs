//! TableGen's meaning: statements make records, and a record's fields are evaluated when they are asked for.
//!
//! Evaluation is lazy, so the C++ snippets and predicates that fill most of a `.td` file cost nothing. It is also
//! tolerant: a missing name or a wrong operand gives [`Value::Unknown`]. Only work without end is an error.

mod expressions;
mod globals;
mod operators;
mod records;
mod statements;
mod value;

use bumpalo::Bump;
use foldhash::HashMap;

use crate::syntax::{FileId, Sources};
use globals::Globals;
pub use records::Record;
pub use statements::Def;
pub use value::Value;

/// How deep evaluation may recurse.
const DEEPEST: usize = 2000;
/// Enough for [`DEEPEST`] levels, and the parser's, in a build without optimisation.
pub const STACK_SIZE: usize = 128 << 20;

/// The steps that a file may take, and those that each of its bytes adds. A step evaluates one expression, or builds
/// one item of a list or [`BYTES_PER_STEP`] of a string, so this limits memory too.
const STEPS_PER_FILE: usize = 4_000_000;
const STEPS_PER_BYTE: usize = 20;
const BYTES_PER_STEP: usize = 16;
/// What a task may take even if those before it have used up their file's steps.
const STEPS_PER_TASK: usize = 1000;

/// The task took too many steps, or recursed too deep.
pub struct Endless;

pub type Evaluated<T> = Result<T, Endless>;

pub struct Evaluator<'a> {
    arena: &'a Bump,
    pub sources: Sources<'a>,
    globals: Globals<'a>,
    /// Every `def`, in the order in which they were run.
    pub defs: Vec<Def<'a>>,
    /// By the address of the record.
    known_fields: HashMap<(usize, &'a str), Value<'a>>,
    /// For each file.
    has_run: Vec<bool>,
    has_recursion: Vec<bool>,
    steps_of_file: Vec<usize>,
    /// What is left to the present task.
    steps: usize,
    depth: usize,
}

impl<'a> Evaluator<'a> {
    /// `fallback` is the file whose classes stand in for those that no included file has.
    pub fn new(arena: &'a Bump, sources: Sources<'a>, fallback: FileId) -> Self {
        Self {
            arena,
            globals: Globals::new(fallback),
            defs: Vec::new(),
            known_fields: HashMap::default(),
            has_run: vec![false; sources.files.len()],
            has_recursion: vec![false; sources.files.len()],
            steps_of_file: sources.files.iter().map(|file| STEPS_PER_FILE + STEPS_PER_BYTE * file.text.len()).collect(),
            sources,
            steps: 0,
            depth: 0,
        }
    }

    /// Runs one task on a quarter of the steps that its file has left, so that an endless one leaves the others enough.
    /// If it runs out, that is reported at `at`.
    pub fn task<T>(&mut self, file: FileId, at: usize, run: impl FnOnce(&mut Self) -> Evaluated<T>) -> Option<T> {
        let allowed = self.steps_of_file[file] / 4 + STEPS_PER_TASK;
        let outer = std::mem::replace(&mut self.steps, allowed);
        let outcome = run(self);
        let spent = allowed - std::mem::replace(&mut self.steps, outer);
        self.steps_of_file[file] = self.steps_of_file[file].saturating_sub(spent);
        if outcome.is_err() {
            self.sources.report(file, at, "this expands without end, or too far to follow".into());
        }
        outcome.ok()
    }

    fn spend(&mut self, steps: usize) -> Evaluated<()> {
        self.steps = self.steps.checked_sub(steps).ok_or(Endless)?;
        Ok(())
    }

    /// Pays for copying or searching so many bytes.
    pub fn spend_bytes(&mut self, bytes: usize) -> Evaluated<()> {
        self.spend(1 + bytes / BYTES_PER_STEP)
    }

    /// Takes one step, a level deeper.
    pub fn deeper<T>(&mut self, run: impl FnOnce(&mut Self) -> Evaluated<T>) -> Evaluated<T> {
        self.spend(1)?;
        if self.depth == DEEPEST {
            return Err(Endless);
        }
        self.depth += 1;
        let outcome = run(self);
        self.depth -= 1;
        outcome
    }
}
