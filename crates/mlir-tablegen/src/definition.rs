//! One entry of the table.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

/// What a [`Definition`] defines.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    /// `arith.addi`
    Operation,
    /// `!llvm.ptr`
    Type,
    /// `#arith.fastmath`
    Attribute,
    /// `--cse`
    Pass,
}

impl Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Operation => "operation",
            Self::Type => "type",
            Self::Attribute => "attribute",
            Self::Pass => "pass",
        })
    }
}

/// An operation, a type, an attribute or a pass. What its `def` leaves out, or what could not be evaluated, is `None`
/// or empty.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Definition {
    /// As it is written in IR or on a command line.
    pub name: String,
    /// What it defines.
    pub kind: Kind,
    /// The name of its `def`, from which the C++ class is named.
    pub record: String,
    /// The file of its `def`, or of the `defm` that made it.
    pub file: PathBuf,
    /// The line of the name after `def`, from 1.
    pub line: usize,
    /// The column of that name, in bytes, from 1.
    pub column: usize,
    /// One line.
    pub summary: Option<String>,
    /// Markdown, without the indentation that it has in the file.
    pub description: Option<String>,
    /// Its syntax, in MLIR's declarative notation.
    pub assembly_format: Option<String>,
    /// Of an operation.
    pub operands: Vec<Member>,
    /// Of an operation.
    pub results: Vec<Member>,
    /// Of an operation, with its properties.
    pub attributes: Vec<Member>,
    /// Of an operation.
    pub regions: Vec<Member>,
    /// Of an operation.
    pub successors: Vec<Member>,
    /// Of a type or an attribute. Their constraints are C++ types.
    pub parameters: Vec<Member>,
    /// Traits and interfaces, as TableGen spells them.
    pub traits: Vec<String>,
    /// Of a pass.
    pub options: Vec<PassOption>,
    /// The dialect whose prefix may be left out in this operation's regions.
    pub(crate) default_dialect: Option<String>,
}

impl Definition {
    pub(crate) fn new(name: String, kind: Kind, record: &str, file: &Path, (line, column): (usize, usize)) -> Self {
        Self {
            name,
            kind,
            record: record.into(),
            file: file.into(),
            line,
            column,
            summary: None,
            description: None,
            assembly_format: None,
            operands: Vec::new(),
            results: Vec::new(),
            attributes: Vec::new(),
            regions: Vec::new(),
            successors: Vec::new(),
            parameters: Vec::new(),
            traits: Vec::new(),
            options: Vec::new(),
            default_dialect: None,
        }
    }

    /// The type of result number `index`, in an operation that has `count` results, if the definition allows only one.
    pub fn result_type(&self, index: usize, count: usize) -> Option<&str> {
        let is_fixed = |result: &&Member| !result.is_variadic;
        let leading = self.results.iter().take_while(is_fixed).count();
        let trailing = self.results.iter().rev().take_while(is_fixed).count();
        let fits = if leading == self.results.len() { count == leading } else { count >= leading + trailing };
        let from_end = count.checked_sub(index).filter(|&from_end| fits && from_end > 0)?;
        let at = if index < leading { index } else { (from_end <= trailing).then(|| self.results.len() - from_end)? };
        self.results[at].fixed_type.as_deref()
    }
}

/// An operand, a result, an attribute, a region, a successor or a parameter.
///
/// One with neither a name nor a constraint stands for any number that could not be evaluated.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Member {
    /// Without its `$`.
    pub name: Option<String>,
    /// As TableGen spells it: `Variadic<I32>`.
    pub constraint: Option<String>,
    /// What the definition says of it, or else the constraint in words.
    pub summary: Option<String>,
    /// The keywords that it may be, if it is an enumeration.
    pub cases: Vec<String>,
    /// Whether it may stand for no value, or for several.
    pub(crate) is_variadic: bool,
    pub(crate) fixed_type: Option<String>,
}

/// An option of a pass, such as `max-iterations` in `--canonicalize=max-iterations=3`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PassOption {
    /// As it is written on a command line.
    pub name: String,
    /// Its C++ type.
    pub ty: Option<String>,
    /// A C++ expression.
    pub default: Option<String>,
    /// One line.
    pub summary: Option<String>,
}

/// A fault in a `.td` file. The rest of the file, and the other files, still count.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Problem {
    /// The file that has it.
    pub file: PathBuf,
    /// From 1.
    pub line: usize,
    /// In bytes, from 1.
    pub column: usize,
    /// The cause.
    pub message: String,
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}: {}", self.file.display(), self.line, self.column, self.message)
    }
}
