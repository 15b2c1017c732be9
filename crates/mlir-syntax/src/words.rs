//! The well-known words: the few places where a name, and not a shape, decides.
//!
//! This file is their one home. `cargo xtask generate` copies them into the scanner, the queries and
//! the Neovim plugin, and tests/words.rs has an example for each word.
#![allow(dead_code, reason = "some lists are read only by the generator")]

/// Operations that files of every dialect write without a prefix. They say nothing about whether
/// the dialect around them drops its own.
pub(crate) const CORE_OPERATIONS: &[&str] = &["call", "module", "return"];

/// Other words that name an operation when they start a line, however it is indented.
pub(crate) const UNPREFIXED_OPERATIONS: &[&str] = &["yield"];

/// Words that go on with the operation above when they start a line, as in `} \n else {`.
pub(crate) const CLAUSES: &[&str] =
    &["as", "at", "attributes", "by", "case", "default", "do", "else", "from", "in", "into", "step", "to", "with"];

/// Words that introduce operands, so that a `{}` before them is a dictionary and no region.
pub(crate) const OPERAND_CLAUSES: &[&str] = &["ins", "outs"];

/// Last parts of the names of operations that may be all of a region, as in `{ acme.yield }`. The
/// first letter may be a capital, and `terminator` may follow an underscore.
pub(crate) const TERMINATORS: &[&str] =
    &["break", "continue", "done", "end", "return", "terminator", "unreachable", "yield"];

/// Last parts of the names of operations that use the symbol after their name, whatever follows it.
pub(crate) const SYMBOL_USERS: &[&str] = &["call", "instance", "ref"];

/// Words that come before a symbol only where it is defined.
pub(crate) const VISIBILITIES: &[&str] = &["nested", "private", "public"];

/// Last parts of the names of operations whose operands never turn out to be their region's arguments.
pub(crate) const CONDITIONALS: &[&str] = &["if", "switch"];

/// The spellings of the builtin module, from within which no outer symbol can be named.
pub(crate) const BUILTIN_MODULES: &[&str] = &["module", "builtin.module", "\"builtin.module\""];

/// A symbol is a variable if its operation's name holds this, as `memref.global` does.
pub(crate) const VARIABLE: &str = "global";

/// Otherwise it is a module if the name holds this, as `gpu.module` does.
pub(crate) const MODULE: &str = "module";

/// Otherwise it is a function if it has a signature, or if the name holds this and it has a body.
/// An operation whose name ends in this word always defines its symbol.
pub(crate) const FUNCTION: &str = "func";

pub(crate) fn is_among(text: &[u8], words: &[&str]) -> bool {
    words.iter().any(|word| word.as_bytes() == text)
}
