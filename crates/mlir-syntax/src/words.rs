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

/// Last parts of the names of operations that repeat their region. Only text objects ask.
pub(crate) const LOOPS: &[&str] = &["for", "forall", "foreach", "loop", "parallel", "repeat", "while"];

/// The spellings of the builtin module, from within which no outer symbol can be named.
pub(crate) const BUILTIN_MODULES: &[&str] = &["module", "builtin.module", "\"builtin.module\""];

/// A symbol is a variable if its operation's name holds this, as `memref.global` does.
pub(crate) const VARIABLE: &str = "global";

/// Otherwise it is a module if the name holds this, as `gpu.module` does.
pub(crate) const MODULE: &str = "module";

/// Otherwise it is a function if it has a signature, or if the name holds this and it has a body.
/// An operation whose name ends in this word always defines its symbol.
pub(crate) const FUNCTION: &str = "func";

/// The keywords of lit, which look like directives of FileCheck.
pub(crate) const LIT_KEYWORDS: &[&str] =
    &["ALLOW_RETRIES", "DEFINE", "REDEFINE", "REQUIRES", "RUN", "UNSUPPORTED", "XFAIL"];

/// What follows `%` in the substitutions that lit itself makes. Any other may stand for a whole command.
pub(crate) const LIT_SUBSTITUTIONS: &[&str] = &["S", "T", "basename", "else", "if", "p", "s", "t"];

/// Programs that only run the rest of their command.
pub(crate) const COMMAND_WRAPPERS: &[&str] = &["env", "not"];

/// Programs that run a script, which may call FileCheck.
pub(crate) const INTERPRETERS: &[&str] = &["bash", "python", "python3", "sh"];

/// The options of FileCheck that take a value.
pub(crate) const FILECHECK_OPTIONS: &[&str] = &[
    "D",
    "check-prefix",
    "check-prefixes",
    "comment-prefixes",
    "dump-input",
    "dump-input-context",
    "dump-input-filter",
    "implicit-check-not",
    "input-file",
];

/// Those that take none.
pub(crate) const FILECHECK_FLAGS: &[&str] = &[
    "allow-deprecated-dag-overlap",
    "allow-empty",
    "allow-unused-prefixes",
    "color",
    "enable-var-scope",
    "ignore-case",
    "match-full-lines",
    "strict-whitespace",
    "v",
    "vv",
];

/// The functions of a numeric expression in a pattern.
pub(crate) const FILECHECK_FUNCTIONS: &[&str] = &["add", "div", "max", "min", "mul", "sub"];

/// The classes of a POSIX regex, as in `[[:alnum:]]`.
pub(crate) const REGEX_CLASSES: &[&str] =
    &["alnum", "alpha", "blank", "cntrl", "digit", "graph", "lower", "print", "punct", "space", "upper", "xdigit"];

/// Words in capitals that start a remark, and are no prefix.
pub(crate) const PROSE_LABELS: &[&str] =
    &["BUG", "COM", "FIXME", "HACK", "IMPORTANT", "NB", "NOTE", "TODO", "WARNING", "XXX"];

/// Words that often introduce a sample of code in a comment, though some tests have them as prefixes.
pub(crate) const EXAMPLE_LABELS: &[&str] =
    &["AFTER", "BEFORE", "EXAMPLE", "IN", "INPUT", "NEW", "OLD", "OUT", "OUTPUT"];

/// Words that switch a directive off on purpose when they are put into its name.
pub(crate) const DISABLING_WORDS: &[&str] =
    &["BROKEN", "COM", "DIS", "DISABLE", "DISABLED", "DONT", "FIXME", "IGNORE", "IGNORED", "SKIP", "SKIPPED", "TODO"];

/// Words that are common in sentences and rare in MLIR.
pub(crate) const SENTENCE_WORDS: &[&str] = &[
    "a",
    "above",
    "an",
    "are",
    "be",
    "because",
    "below",
    "but",
    "can",
    "cannot",
    "directive",
    "directives",
    "does",
    "has",
    "have",
    "here",
    "is",
    "it",
    "line",
    "lines",
    "must",
    "of",
    "only",
    "prefix",
    "should",
    "that",
    "the",
    "these",
    "this",
    "was",
    "we",
    "when",
    "whether",
    "which",
    "will",
    "would",
];

pub(crate) fn is_among(text: &[u8], words: &[&str]) -> bool {
    words.iter().any(|word| word.as_bytes() == text)
}
