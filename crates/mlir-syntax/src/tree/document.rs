//! A text and its tree.

use std::sync::{Arc, OnceLock};
use std::{error, fmt};

use tree_sitter::{InputEdit, Node, Point, Tree};

use crate::meaning::names::Index;
use crate::meaning::types::Types;
use crate::source::MAX_LEN;
use crate::text::position::LineIndex;
use crate::text::split;
use crate::tree::body;
use crate::tree::syntax;
use crate::tree::table::{OwnedTable, Table};
use crate::{Attribute, ColumnUnit, Lines, Operation, Position, Span};

/// A shorter text is parsed as one tree, on one thread.
const LEAST_BYTES_APART: usize = 1 << 20;

/// MLIR text, parsed. Names, lines and diagnostics are worked out when first asked for.
#[derive(Clone)]
pub struct Document {
    text: Vec<u8>,
    /// The last tree that was built, with the edits since then marked in it.
    edited: Option<Tree>,
    /// It is the text of one piece, so nothing in it starts another.
    is_piece: bool,
    /// Any other text has an empty tree.
    pub(crate) is_mlir: bool,
    tree: OnceLock<Arc<Tree>>,
    lines: OnceLock<LineIndex>,
    table: OnceLock<Arc<OwnedTable>>,
    names: OnceLock<Arc<Index>>,
    types: OnceLock<Arc<Types>>,
}

/// Why an edit was refused. The document is unchanged.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EditError {
    /// The span is reversed, or ends after the text.
    OutOfRange,
    /// The text would be longer than [`MAX_LEN`].
    TooLarge,
    /// Two edits change the same byte.
    Overlap,
}

impl fmt::Display for EditError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::OutOfRange => "the edit lies outside the text",
            Self::TooLarge => "the edit would make the text longer than 4 GiB",
            Self::Overlap => "two edits overlap",
        })
    }
}

impl error::Error for EditError {}

impl Document {
    /// Parses any bytes. Text longer than [`MAX_LEN`] gives an empty tree and a diagnostic.
    ///
    /// A text of a megabyte or more is parsed in parts, on the threads of the caller's rayon pool or else of a
    /// pool that ends with the call. Its one whole [`tree`](Self::tree) is then built only if that is asked for.
    pub fn parse(text: impl Into<Vec<u8>>) -> Self {
        let document = Self { is_piece: false, ..Self::of_piece(text.into()) };
        document.has_syntax_error();
        document
    }

    /// As [`parse`](Self::parse), on this thread alone.
    pub(crate) fn parse_whole(text: Vec<u8>) -> Self {
        let document = Self { is_piece: false, ..Self::of_piece(text) };
        document.tree();
        document
    }

    /// The document of one piece, not yet parsed.
    pub(crate) fn of_piece(text: Vec<u8>) -> Self {
        let (tree, lines, table, names, types) = Default::default();
        Self { text, edited: None, is_piece: true, is_mlir: true, tree, lines, table, names, types }
    }

    /// The same text, with nothing worked out yet.
    pub(crate) fn unparsed(&self) -> Self {
        Self { is_piece: self.is_piece, is_mlir: self.is_mlir, ..Self::of_piece(self.text.clone()) }
    }

    /// Its pieces, which add up to the text, and whether each is MLIR. Names start afresh in each.
    pub(crate) fn piece_spans(&self) -> Vec<(Span, bool)> {
        let text = parseable(&self.text);
        if self.is_piece { vec![(0..text.len(), self.is_mlir)] } else { split::spans(text) }
    }

    /// Replaces a span of the text. What that affects is reparsed when the tree is next needed, so
    /// many edits in a row cost one parse.
    pub fn edit(&mut self, span: Span, replacement: impl AsRef<[u8]>) -> Result<(), EditError> {
        let replacement = replacement.as_ref();
        let old = self.text.get(span.clone()).ok_or(EditError::OutOfRange)?;
        if self.text.len().max(self.text.len() - old.len() + replacement.len()) > MAX_LEN {
            return Err(EditError::TooLarge);
        }
        (self.table, self.names, self.types) = Default::default();
        self.edited = self.tree.take().map(Arc::unwrap_or_clone).or(self.edited.take());
        if let Some(tree) = &mut self.edited {
            let start_position = point_after(Point::default(), &self.text[..span.start]);
            tree.edit(&InputEdit {
                start_byte: span.start,
                old_end_byte: span.end,
                new_end_byte: span.start + replacement.len(),
                start_position,
                old_end_position: point_after(start_position, old),
                new_end_position: point_after(start_position, replacement),
            });
        }
        if !self.lines.get_mut().is_some_and(|lines| lines.shift(&self.text, span.clone(), replacement)) {
            self.lines.take();
        }
        self.text.splice(span, replacement.iter().copied());
        Ok(())
    }

    /// Makes many edits at once, in any order. Each span is of the text as it is now, and insertions
    /// at one place keep their order. If any edit is refused, none is made.
    pub fn edit_all<T: AsRef<[u8]>>(&mut self, edits: impl IntoIterator<Item = (Span, T)>) -> Result<(), EditError> {
        let mut edits: Vec<_> = edits.into_iter().collect();
        edits.sort_by_key(|(span, _)| (span.start, span.end));
        let Some(start) = edits.first().map(|(span, _)| span.start) else { return Ok(()) };
        let (mut changed, mut end) = (Vec::new(), start);
        for (span, replacement) in edits {
            self.text.get(span.clone()).ok_or(EditError::OutOfRange)?;
            changed.extend_from_slice(self.text.get(end..span.start).ok_or(EditError::Overlap)?);
            changed.extend_from_slice(replacement.as_ref());
            end = span.end;
        }
        self.edit(start..end, changed)
    }

    /// The whole text. It need not be UTF-8.
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// The untyped tree, for queries.
    pub fn tree(&self) -> &Tree {
        self.shared_tree()
    }

    /// The operations at the top level.
    pub fn operations(&self) -> impl Iterator<Item = Operation<'_>> {
        self.row(0).children().filter_map(Operation::of_row)
    }

    /// Every operation at any depth, each before those in its regions.
    pub fn walk(&self) -> impl Iterator<Item = Operation<'_>> {
        self.row(0).subtree().filter_map(Operation::of_row)
    }

    /// Every dense, sparse and resource constant and every dense array, where it is written out.
    pub fn constants(&self) -> impl Iterator<Item = Attribute<'_>> {
        let rows = self.row(0).descendants(|kind| !Attribute::is_constant(kind));
        rows.filter(|row| Attribute::is_constant(row.kind())).filter_map(body::literal)
    }

    /// The innermost dense, sparse or resource constant, or dense array, that covers a byte.
    pub fn constant_at(&self, offset: usize) -> Option<Attribute<'_>> {
        body::literal(self.rows_at(offset).find(|row| Attribute::is_constant(row.kind()))?)
    }

    /// The line of a byte, and its column in characters.
    pub fn position(&self, offset: usize) -> Position {
        self.lines().position(offset, ColumnUnit::Character)
    }

    /// Converts between offsets and positions, in any unit.
    pub fn lines(&self) -> Lines<'_> {
        let text = parseable(&self.text);
        Lines { text, index: self.lines.get_or_init(|| LineIndex::new(text)) }
    }

    /// Whether it pays to parse it in parts.
    pub(crate) fn is_large_and_unparsed(&self) -> bool {
        let is_unparsed = self.is_mlir && self.tree.get().is_none() && self.edited.is_none();
        is_unparsed && (LEAST_BYTES_APART..=MAX_LEN).contains(&self.text.len())
    }

    /// Whether its table is spliced from parts, which shows that it has no syntax error. This tries that if it pays.
    pub(crate) fn is_spliced(&self) -> bool {
        (self.table.get().is_some() || self.is_large_and_unparsed()) && self.table().is_spliced
    }

    pub(crate) fn has_syntax_error(&self) -> bool {
        !self.is_spliced() && self.root().has_error()
    }

    /// The node of the whole tree for one that a view holds.
    pub(crate) fn in_whole_tree<'d>(&'d self, node: Node<'d>, span: Span) -> Node<'d> {
        let mut cursor = self.root().walk();
        while node.into_raw().tree != cursor.node().into_raw().tree
            && cursor.goto_first_child_for_byte(span.start).is_some()
        {
            if cursor.node().byte_range() == span && cursor.node().kind_id() == node.kind_id() {
                return cursor.node();
            }
        }
        node
    }

    pub(crate) fn root(&self) -> Node<'_> {
        self.tree().root_node()
    }

    /// Whether a node is of this document's tree, and stands for text that is there.
    pub(crate) fn owns(&self, node: Node) -> bool {
        node.into_raw().tree == self.root().into_raw().tree && !node.is_missing()
    }

    pub(crate) fn bytes(&self, node: Node) -> &[u8] {
        &self.text[node.byte_range()]
    }

    fn shared_tree(&self) -> &Arc<Tree> {
        self.tree.get_or_init(|| {
            let (text, old) =
                if self.is_mlir { (parseable(&self.text), self.edited.as_ref()) } else { (&[][..], None) };
            syntax::parse(tree_sitter_mlir::LANGUAGE.into(), text, old).into()
        })
    }

    pub(crate) fn table(&self) -> &Table<'_> {
        self.shared_table().borrow_dependent()
    }

    pub(crate) fn shared_table(&self) -> &Arc<OwnedTable> {
        self.table.get().unwrap_or_else(|| {
            // No lock may be held here. A thread that waits for the parts takes on other work of its pool,
            // and that work may ask for this same table.
            let spliced = self.is_large_and_unparsed().then(|| OwnedTable::spliced(&self.text)).flatten();
            let whole = || OwnedTable::of_tree(self.shared_tree().clone(), &self.text);
            self.table.get_or_init(|| spliced.unwrap_or_else(whole).into())
        })
    }

    pub(crate) fn types(&self) -> &Types {
        let root = self.row(0);
        self.types.get_or_init(|| Types::new(root.document).into())
    }

    pub(crate) fn index(&self) -> &Index {
        self.names.get().unwrap_or_else(|| {
            let root = self.row(0);
            self.names.get_or_init(|| Index::new(root).into())
        })
    }
}

impl fmt::Debug for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Document").field("len", &self.text.len()).finish_non_exhaustive()
    }
}

pub(crate) fn parseable(text: &[u8]) -> &[u8] {
    if text.len() > MAX_LEN { &[] } else { text }
}

fn point_after(start: Point, text: &[u8]) -> Point {
    match memchr::memrchr(b'\n', text) {
        Some(last) => Point::new(start.row + memchr::memchr_iter(b'\n', text).count(), text.len() - last - 1),
        None => Point::new(start.row, start.column + text.len()),
    }
}
