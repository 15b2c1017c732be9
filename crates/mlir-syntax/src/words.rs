//! The well-known words: the few places where a name, and not a shape, decides.
//!
//! This file is their one home. `cargo xtask generate` copies them into the scanner and the queries,
//! and xtask/tests/words.rs has an example for each word that decides a tree or a symbol's kind.
#![allow(dead_code, reason = "some lists are read only by the generator")]

// The tree, and the kinds of symbols.

/// Operations that files of every dialect write without a prefix. They say nothing about whether
/// the dialect around them drops its own.
pub(crate) const CORE_OPERATIONS: &[&str] = &["call", "module", "return"];

/// Other words that name an operation when they start a line, however it is indented.
pub(crate) const UNPREFIXED_OPERATIONS: &[&str] = &["yield"];

/// Words that go on with the operation above when they start a line, as in `} \n else {`.
pub(crate) const CLAUSES: &[&str] =
    &["as", "at", "attributes", "by", "case", "default", "do", "else", "from", "in", "into", "step", "to", "with"];

/// Clauses that head a region of their own, as `case 2 {` does. When typed, they stay under their operation.
pub(crate) const BRANCHES: &[&str] = &["case", "default", "do", "else"];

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

/// Operations after whose name `{ acme.add }` names an operation. After any other it is a dictionary.
pub(crate) const PAYLOAD_OPERATIONS: &[&str] = &["linalg.map", "linalg.reduce"];

/// Operations in which [`ATTRIBUTIONS`] declare arguments. In `acc.parallel`, `private(%a : T)` uses `%a`.
pub(crate) const ATTRIBUTING_OPERATIONS: &[&str] = &["gpu.launch"];

/// Words before the buffers that such an operation allocates for its region.
pub(crate) const ATTRIBUTIONS: &[&str] = &["private", "workgroup"];

/// Words within a dialect's type that have the shape of a type or of a field's name, and are neither.
pub(crate) const TYPE_FLAGS: &[&str] = &["flip", "mutable", "opaque", "packed"];

/// Dialects that write only whole types, so that `: f33` is a typo and no short form.
pub(crate) const WHOLE_TYPES: &[&str] = &["arith.", "cf.", "func.", "math.", "memref.", "scf.", "tensor."];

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

/// The words in an affine expression that are no variables.
pub(crate) const AFFINE_OPERATORS: &[&str] = &["ceildiv", "floordiv", "mod"];

/// What follows the place in a compiler's message.
pub(crate) const SEVERITIES: &[&str] = &["error:", "note:", "remark:", "warning:"];

// Lit tests.

/// What starts a command, or a text that a command may use.
pub(crate) const LIT_COMMANDS: &[&str] = &["DEFINE:", "REDEFINE:", "RUN:"];

/// The keywords of lit, which look like directives of FileCheck.
pub(crate) const LIT_KEYWORDS: &[&str] =
    &["ALLOW_RETRIES", "DEFINE", "REDEFINE", "REQUIRES", "RUN", "UNSUPPORTED", "XFAIL"];

/// What follows `%` in the substitutions that lit itself makes. Any other may stand for a whole command.
pub(crate) const LIT_SUBSTITUTIONS: &[&str] = &["S", "T", "basename", "else", "if", "p", "s", "t"];

/// Programs for which the white space of a file counts.
pub(crate) const TEXT_TOOLS: &[&str] = &["awk", "cmp", "cut", "diff", "grep", "md5sum", "sed", "sha256sum", "wc"];

/// Programs that may hand the text of a file on to one of those.
pub(crate) const COPYING_TOOLS: &[&str] = &["cat", "cp", "head", "tail", "tr"];

/// Parts of the names of tools that print MLIR in a layout of their own, whatever that of their input.
pub(crate) const REPRINTING_TOOLS: &[&str] = &["compile", "opt", "translate"];

/// What LLVM, the C library or a shell prints when a compiler crashes.
pub(crate) const CRASH_MARKS: &[&str] = &[
    ": Assertion `",
    "Assertion failed: ",
    "LLVM ERROR: ",
    "Segmentation fault",
    "Stack dump:",
    "UNREACHABLE executed",
];

/// Parts of the options with which a tool prints the line and column of each operation.
pub(crate) const LOCATION_FLAGS: &[&str] = &["print-debuginfo", "pretty-debuginfo"];

/// Words before the number of a column, as in `!DILocation(line: 3, column: 8)`.
pub(crate) const COLUMN_LABELS: &[&str] = &["character", "col", "column"];

/// Programs that only run the rest of their command.
pub(crate) const COMMAND_WRAPPERS: &[&str] = &["env", "not"];

/// Programs that run a script, which may call FileCheck.
pub(crate) const INTERPRETERS: &[&str] = &["bash", "python", "python3", "sh"];

/// What may follow a prefix and a `-`, besides `COUNT-` with a number.
pub(crate) const FILECHECK_SUFFIXES: &[&str] = &["DAG", "EMPTY", "LABEL", "NEXT", "NOT", "SAME"];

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

/// Further words that switch a RUN line off when they follow `RUN-`.
pub(crate) const RUN_SWITCHES: &[&str] = &["FAIL", "FAILS", "LATER", "NO", "NOT", "OFF", "WIP", "XFAIL"];

/// Last parts of the names of operations that may name a region's argument as if it were an operand.
pub(crate) const BINDING_OPERATIONS: &[&str] = &["forall", "func", "launch", "module", "parallel"];

/// The attributes whose `<...>` may hold more data than a directive should spell out.
pub(crate) const LONG_CONSTANTS: &[&str] = &["array", "dense", "sparse"];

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

// The types of results.

/// Words between two types that make the second a result's, as in `: f32 to f16`.
pub(crate) const CONVERSIONS: &[&str] = &["as", "into", "to"];

/// Words after which a value's type is given anew, as in `-> %x as f32`.
pub(crate) const RESTATEMENTS: &[&str] = &["as", "in"];

/// The word between two types that makes the first a result's, as in `: f32 from vector<4xf32>`.
pub(crate) const SOURCE: &str = "from";

/// Words before a value that gives a loop its end or its step, and so is no argument of the loop.
pub(crate) const LOOP_LIMITS: &[&str] = &["step", "to"];

/// The last part of the names of operations that are one literal with its type.
pub(crate) const CONSTANT: &str = "constant";

/// The word before the operands whose types the results have, as in `outs(%init : tensor<4xf32>)`.
pub(crate) const DESTINATIONS: &str = "outs";

/// Words before `(%argument = %start)` where the argument has the type of its start.
pub(crate) const CARRIERS: &[&str] = &["iter_args", "shared_outs"];

/// Operations of any dialect whose result has the one type after their operands, by a part of their name.
pub(crate) const ARITHMETIC: &[&str] = &[
    "add", "and", "div", "divide", "max", "maximum", "min", "minimum", "mul", "multiply", "mux", "neg", "negate",
    "not", "or", "rem", "select", "shl", "shr", "sub", "subtract", "xor",
];

/// Words in the names of operations that move data into an operand. A type after `->` or `to` may be that operand's.
pub(crate) const STORES: &[&str] = &["async", "copy", "dma", "memcpy", "scatter", "send", "store", "write"];

/// What an operation of LLVM's own dialects returns, where its shape does not tell.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Returns {
    /// The first type that it spells out.
    First,
    /// The last.
    Last,
    /// The elements' type of the first.
    Element,
    /// `i1`, in the shape of the first.
    Boolean,
    Index,
    /// Never what it seems to.
    Unknown,
}

/// Each name stands for all that start with it. The first match counts.
pub(crate) const UPSTREAM: &[(Returns, &[&str])] = &[
    (Returns::Boolean, &["arith.cmp", "index.cmp", "llvm.fcmp", "llvm.icmp", "math.is"]),
    (Returns::Element, &["affine.load", "memref.load", "tensor.extract", "vector.to_elements"]),
    (
        Returns::Index,
        &[
            "affine.apply",
            "affine.delinearize",
            "affine.max",
            "affine.min",
            "memref.dim",
            "memref.rank",
            "tensor.dim",
            "tensor.rank",
        ],
    ),
    (
        Returns::Last,
        &[
            "affine.linearize",
            "arith.",
            "memref.alloc",
            "tensor.empty",
            "tensor.from_elements",
            "tensor.generate",
            "tensor.insert",
            "vector.load",
            "vector.transfer_",
        ],
    ),
    (Returns::First, &["math."]),
    (Returns::Unknown, &["irdl.", "pdl.", "pdl_interp.create_"]),
];

/// Loops of LLVM's own dialects that count in `index`, unless they say otherwise.
pub(crate) const INDEX_LOOPS: &[&str] = &["affine.for", "affine.parallel", "scf.forall", "scf.parallel"];

// Constants, and what `elide` may do with them.

/// The keys under which an operation holds the data that it stands for.
pub(crate) const VALUE_KEYS: &[&str] = &["data", "init", "initial_value", "initializer", "value", "values"];

/// The keys of constants that are no weights, and whose integers a verifier reads.
pub(crate) const INDEX_KEYS: &[&str] = &[
    "caseValues",
    "case_values",
    "dilations",
    "literals",
    "lowerBoundsGroups",
    "replica_groups",
    "source_target_pairs",
    "strides",
    "upperBoundsGroups",
];

/// How the names start of operations whose constant is a shape, which a verifier reads.
pub(crate) const SHAPE_CONSTANTS: &[&str] = &["shape.", "tosa.const_shape"];

/// How the names start of operations that refuse a `dense_resource`.
pub(crate) const DENSE_ONLY: &[&str] = &["spirv.", "spv."];

/// What opens a location or debug information, in which every string names a source.
pub(crate) const SOURCE_HOLDERS: &[&str] = &["di_file<", "file = <", "loc("];

/// The folders that an absolute path mostly starts with.
pub(crate) const ROOT_FOLDERS: &[&str] = &[
    "Users",
    "Volumes",
    "app",
    "build",
    "content",
    "data",
    "home",
    "media",
    "mnt",
    "nfs",
    "nix",
    "opt",
    "private",
    "root",
    "scratch",
    "src",
    "srv",
    "tmp",
    "usr",
    "var",
    "work",
    "workspace",
];

pub(crate) fn is_among(text: &[u8], words: &[&str]) -> bool {
    words.iter().any(|word| word.as_bytes() == text)
}
