//! Compares two texts as IR.
//!
//! The names of values, blocks and aliases, the layout and the comments do not count. What a name
//! leads to does.
//!
//! ```
//! use mlir_syntax::Piece;
//! use mlir_syntax::diff::{Change, Code, Locations, compare};
//!
//! let read = |text: &str| [Code::read(&Piece::new(text), Locations::Ignored)];
//! let before = read("%0 = acme.one\n%1 = acme.neg %0\nacme.print %1");
//! let after = read("%0 = acme.two\n%1 = acme.one\n%2 = acme.neg %1\nacme.print %2");
//! assert!(compare(&before, &before, 0).is_empty());
//!
//! let lines = &compare(&before, &after, 0)[0].lines;
//! assert_eq!(lines.len(), 1);
//! assert_eq!((lines[0].change, lines[0].text.as_str()), (Change::Added, "%0 = acme.two"));
//! ```
//!
//! A text is cut into statements, each of which gets a key in which its local names are erased. The
//! keys are aligned, and the definitions of aligned statements are paired. A statement whose uses
//! do not lead to paired definitions has changed after all.

mod align;
mod cuts;
mod hunks;
pub(super) mod key;
mod marks;
mod names;
mod pairing;
mod plain;
mod read;
mod show;
pub(super) mod subsequence;
mod tables;
pub(super) mod tokens;
mod view;

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

pub use plain::unified;
pub use show::{Role, paint, render};
pub(super) use tables::{Holder, Tables};
pub(super) use view::{Entry, View};

use crate::{Piece, Span};

/// The full name of the operation that MLIR puts around a file.
pub(super) const MODULE: &str = "builtin.module";

/// Whether the locations of operations and arguments count.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Locations {
    /// They are like comments.
    #[default]
    Ignored,
    /// They are like attributes.
    Compared,
}

/// A piece, made ready to be compared. It needs the piece no longer, and is cheap to clone.
#[derive(Clone)]
pub struct Code {
    tables: Arc<Tables>,
    pub(super) first_line: usize,
}

impl Code {
    /// Parses the piece. Text with a syntax error is compared token by token.
    pub fn read(piece: &Piece, locations: Locations) -> Self {
        Self { tables: Arc::new(Tables::read(piece, locations)), first_line: piece.start().line }
    }

    pub(super) fn tables(&self) -> &Tables {
        &self.tables
    }

    fn is_module(&self) -> bool {
        self.tables
            .holders
            .first()
            .is_some_and(|first| self.tables.name_of(0) == MODULE && self.tables.holders.len() == first.end)
    }

    /// The ranges of its statements. With `unwrap`, a plain `module {` and `}` around the file are left out.
    fn statements(&self, unwrap: bool) -> Vec<Range<usize>> {
        let all = &self.tables.statements;
        let has_tokens = |at: usize, count| self.tables.tokens(all[at].span.clone()).take(3).count() == count;
        let module =
            self.tables.holders.first().map(|first| first.statements.clone()).filter(|_| unwrap && self.is_module());
        match module.filter(|own| own.start == 0 && own.len() > 1 && has_tokens(0, 2) && has_tokens(own.end - 1, 1)) {
            // The file's resources follow the module.
            Some(own) => vec![1..own.end - 1, own.end..all.len()],
            None => std::iter::once(0..all.len()).collect(),
        }
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Code").field("first_line", &self.first_line).finish_non_exhaustive()
    }
}

/// What has become of a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Change {
    /// It is shown for context, as the second text has it.
    Kept,
    /// Only the first text has it.
    Removed,
    /// Only the second text has it.
    Added,
}

/// A line of a [`Hunk`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Line {
    /// What has become of it.
    pub change: Change,
    /// Its number in its file, from 1.
    pub line: usize,
    /// As it is written, without its line break.
    pub text: String,
    /// The parts of `text` that differ, in order, where the other text has the line in another form.
    pub marks: Vec<Span>,
    /// Its number in the other file, if it is kept or has only moved.
    pub counterpart: Option<usize>,
    /// For an added line that is a removed one in another form, the number of that one.
    pub replaces: Option<usize>,
    /// Names to show in place of parts of a removed line, in order. They are set where a name in `text` stands for
    /// another value elsewhere in the hunk. A value gets its name in the second text, or a `'` if it is gone.
    pub renames: Vec<(Span, String)>,
}

/// Changed lines that are near each other, and the lines around them. Lines without code are left out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hunk {
    /// Where it starts in the first text.
    pub before_line: usize,
    /// Where it starts in the second.
    pub after_line: usize,
    /// The innermost operation with a symbol around its first change, as `func.func @main`.
    pub within: Option<String>,
    /// In each run of changed lines, the removed ones come first.
    pub lines: Vec<Line>,
}

/// How two files differ, given the pieces of each. There is no hunk if they are the same IR.
///
/// A hunk has up to `context` unchanged lines at each end. The definitions of changed aliases come first.
pub fn compare(before: &[Code], after: &[Code], context: usize) -> Vec<Hunk> {
    // A file need not write the module around it.
    let unwrap = before.iter().any(Code::is_module) != after.iter().any(Code::is_module);
    let view = |pieces: &[Code]| {
        View::of_pieces(pieces.iter().flat_map(|code| code.statements(unwrap).into_iter().map(move |run| (code, run))))
    };
    compare_views(&view(before), &view(after), context)
}

pub(super) fn compare_views(before: &View, after: &View, context: usize) -> Vec<Hunk> {
    if before.is_same(after) { Vec::new() } else { hunks::hunks([before, after], context) }
}

pub(super) fn dialect_of(name: &str) -> &str {
    name.split_once('.').map_or(name, |(dialect, _)| dialect)
}
