//! What is kept of a piece once its tree is dropped.

use std::ops::Range;
use std::sync::OnceLock;

use foldhash::HashMap;

use super::key::{Key, KeyBuilder, hash};
use crate::text::lines::{starts_line, with_blanks};
use crate::text::position::LineIndex;
use crate::{ColumnUnit, Lines, Span};

/// The unit of comparison: what MLIR prints on one line, however this text lays it out. It is an
/// operation up to its first region, what lies between two regions or after the last, or a block's label.
#[derive(Default)]
pub(crate) struct Statement {
    pub(crate) span: Span,
    pub(crate) key: Key,
    /// Of one that starts an operation, its place in [`Tables::names`].
    pub(crate) name: Option<u32>,
    /// The innermost holder with a symbol that it is part of.
    pub(super) owner: Option<u32>,
    /// How many values and blocks it defines.
    pub(super) definitions: u32,
    /// Its part of [`Tables::uses`].
    pub(super) uses: Range<u32>,
    /// How many more brackets it opens than it closes.
    pub(super) brackets: i32,
}

/// A value or a block, without its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Definition {
    pub(super) statement: u32,
    /// Which of the statement's definitions. `%pair:2` counts for two.
    pub(super) ordinal: u32,
}

#[derive(Clone, Copy)]
pub(super) enum Use {
    Local(Definition),
    /// The number of a `distinct[N]` attribute.
    Distinct(u32),
}

/// Text that does not count as it is spelled.
#[derive(Clone, Copy)]
pub(super) enum Override {
    /// A comment, a message or a location.
    Nothing,
    /// One token with this hash: an operation's full name, or a name that is being defined.
    Word(u64),
    /// The results before an operation's name. Only their number counts.
    Results,
    Use(Definition),
}

/// The name that a statement gives to one of its definitions, or to several in a row as `%pair:2` does.
pub(super) struct LocalName {
    pub(super) first: Definition,
    pub(super) count: u32,
    pub(super) span: Range<u32>,
}

/// A *holder* is an operation that a pass may run on: one with a region or a symbol, or at the top level.
pub(crate) struct Holder {
    /// Its place in [`Tables::names`].
    pub(super) name: u32,
    pub(crate) symbol: Option<Box<str>>,
    /// A hash of its name and its symbol.
    pub(crate) identity: u64,
    pub(crate) statements: Range<usize>,
    pub(crate) parent: Option<usize>,
    /// The first holder after those within it.
    pub(crate) end: usize,
    /// How many holders before it have the same parent and identity.
    pub(crate) rank: u32,
    pub(super) has_region: bool,
}

pub(crate) struct Alias {
    /// Its whole definition.
    pub(crate) span: Span,
    pub(super) value: KeyBuilder,
    /// Within a `loc(...)`, the alias of a location stands for it without its own `loc(` and `)`. The next
    /// alias in the list is then this one again, with that value.
    pub(super) is_location: bool,
}

#[derive(Default)]
pub(crate) struct Tables {
    pub(crate) text: Vec<u8>,
    /// How much of the text is a dump header. Pieces with the same body share their tables, whatever their headers.
    pub(crate) header_len: usize,
    /// The first syntax error: its offset and its message.
    pub(crate) error: Option<(usize, String)>,
    /// In source order, without overlap.
    pub(super) overrides: Vec<(Span, Override)>,
    pub(super) statements: Vec<Statement>,
    pub(super) uses: Vec<Use>,
    /// In order.
    pub(super) local_names: Vec<LocalName>,
    /// The location of each operation that has one, by the statement that starts the operation. In order.
    pub(super) locations: Vec<(u32, Range<u32>)>,
    /// The names of operations, each with its dialect.
    pub(super) names: Vec<Box<str>>,
    /// Each before those within it.
    pub(crate) holders: Vec<Holder>,
    pub(crate) aliases: Vec<Alias>,
    /// By the hash of the name.
    pub(super) alias_places: HashMap<u64, usize>,
    /// The first alias of each value, by the hash of that.
    pub(super) alias_values: HashMap<u64, usize>,
    pub(super) lines: OnceLock<LineIndex>,
}

impl Tables {
    pub(crate) fn name_of(&self, holder: usize) -> &str {
        &self.names[self.holders[holder].name as usize]
    }

    /// The alias with this name, which includes its `#` or `!`.
    pub(crate) fn alias_named(&self, name: &[u8]) -> Option<usize> {
        self.alias_places.get(&hash(name)).copied()
    }

    /// The operation that a dump shows. Stray text before it may have been read as operations too.
    pub(crate) fn root(&self) -> Option<usize> {
        let is_solid = |holder: &Holder| holder.has_region || holder.symbol.is_some();
        self.holders.iter().position(is_solid).or((!self.holders.is_empty()).then_some(0))
    }

    /// Where the statement at this place starts in the text.
    pub(crate) fn start_of(&self, statement: usize) -> usize {
        self.statements[statement].span.start
    }

    /// Whether the text goes on to the end of a top-level holder.
    pub(crate) fn is_whole(&self, holder: usize) -> bool {
        let holder = &self.holders[holder];
        let statements = &self.statements[..holder.statements.end];
        let ends_line = statements.last().is_some_and(|last| self.text[last.span.end..].contains(&b'\n'));
        let open: i64 = statements.iter().map(|statement| i64::from(statement.brackets)).sum();
        // A text that is cut after the `}` may end in the `l` of `loc(...)`, or before the type of a generic form.
        let ends_well = statements.last().is_some_and(|last| b"})".contains(&self.text[last.span.end - 1]));
        open == 0 && (ends_line || (holder.has_region && ends_well && self.error.is_none()))
    }

    /// The line of a byte, from 1, and the span of that line.
    pub(crate) fn line_at(&self, offset: usize) -> (usize, Span) {
        let lines = Lines { text: &self.text, index: self.lines.get_or_init(|| LineIndex::new(&self.text)) };
        let line = lines.position(offset, ColumnUnit::Utf8).line;
        (line, lines.span(line).unwrap_or(offset..offset))
    }

    /// The blanks before a holder, if it starts its line.
    pub(super) fn indent_of(&self, holder: usize) -> usize {
        let start = self.statements[self.holders[holder].statements.start].span.start;
        if starts_line(&self.text, start) { with_blanks(&self.text, start..start).len() } else { 0 }
    }
}
