//! The tree as a flat table.
//!
//! A step of a tree-sitter cursor is dear, and finding a parent or a node by its offset takes a step
//! for each sibling on the way. So the tree is walked once, and all else reads the rows of that walk.

mod splice;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use tree_sitter::{InputEdit, Node, Point, Tree};

use crate::tree::syntax::{Field, Kind, field, kind};
use crate::{Document, Span};

/// A longer type or attribute is entered without a look at its text, which keeps deep nesting linear.
const LONGEST_SCAN: usize = 256;

const NO_NODE: u32 = u32::MAX;

#[derive(Clone, Copy)]
struct Entry {
    kind: Kind,
    start: u32,
    end: u32,
    parent: u32,
    /// The first row that is not within it.
    after: u32,
    node: u32,
}

/// A row for each node in source order, but for comments, brackets, missing nodes, and the insides
/// of types and attributes that hold no name and no constant. The first row is the root.
pub(crate) struct Table<'t> {
    entries: Vec<Entry>,
    /// The nodes that a view can stand for.
    nodes: Vec<Node<'t>>,
    /// Its nodes are of several small trees, and many rows may share one.
    pub(crate) is_spliced: bool,
}

/// What the nodes of a table belong to.
pub(crate) enum Source {
    Tree(Arc<Tree>),
    /// The frame, and then the batches.
    Parts(Vec<Arc<OwnedTable>>),
}

impl OwnedTable {
    pub(crate) fn of_tree(tree: Arc<Tree>, text: &[u8]) -> Self {
        Self::new(Source::Tree(tree), |source| match source {
            Source::Tree(tree) => Table::new(tree, text),
            Source::Parts(_) => unreachable!("the source is the tree above"),
        })
    }
}

self_cell::self_cell! {
    /// A table, with a handle on the trees that its nodes are of.
    pub(crate) struct OwnedTable {
        owner: Source,
        #[covariant]
        dependent: Table,
    }
}

impl<'t> Table<'t> {
    fn new(tree: &'t Tree, text: &[u8]) -> Self {
        let mut table = Self { entries: Vec::new(), nodes: Vec::new(), is_spliced: false };
        let (mut cursor, mut parent) = (tree.walk(), 0);
        loop {
            let at = table.entries.len() as u32;
            if table.add(cursor.node(), parent, text) && cursor.goto_first_child() {
                parent = at;
                continue;
            }
            while !cursor.goto_next_sibling() {
                if !cursor.goto_parent() {
                    return table;
                }
                let after = table.entries.len() as u32;
                let left = &mut table.entries[parent as usize];
                (left.after, parent) = (after, left.parent);
            }
        }
    }

    /// Gives a node a row if it needs one. Returns whether its children do.
    fn add(&mut self, node: Node<'t>, parent: u32, text: &[u8]) -> bool {
        use Kind::*;
        let kind = kind(node);
        let outer = self.entries.get(parent as usize).map_or(SourceFile, |outer| outer.kind);
        let is_wanted = match kind {
            _ if kind.is_comment() || kind == CompilerMessage => false,
            Arrow | Colon | Comma | Equals => outer.is_group() || matches!(outer, CustomBody | Error),
            CloseBrace => outer == Region,
            Other => node.child_count() > 0,
            _ => true,
        };
        if !is_wanted {
            return false;
        }
        let span = node.byte_range();
        if span.is_empty() && node.is_missing() {
            return false;
        }
        let is_token = matches!(
            kind,
            Arrow
                | Colon
                | Comma
                | Equals
                | CloseBrace
                | ValueUse
                | ResultName
                | ArgumentName
                | CustomName
                | GenericName
        );
        let has_view = !is_token && !matches!(kind, CustomBody | OperandList | TypeList | Argument);
        self.entries.push(Entry {
            kind,
            start: span.start as u32,
            end: span.end as u32,
            parent,
            after: self.entries.len() as u32 + 1,
            node: if has_view { self.nodes.len() as u32 } else { NO_NODE },
        });
        if has_view {
            self.nodes.push(node);
        }
        !is_token && (has_rows_within(kind, &text[span]) || may_hold_unknown_type(kind, node))
    }
}

/// Most types and attributes hold no name and no constant, and their text tells so sooner than a walk.
fn has_rows_within(kind: Kind, text: &[u8]) -> bool {
    use Kind::*;
    let holds = |is_sign: fn(&u8) -> bool| text.len() > LONGEST_SCAN || text.iter().skip(1).any(is_sign);
    match kind {
        AffineMap | AffineSet | ElementList | Strided | String | PrettyLocation => false,
        IntegerType | FloatType | IndexType | Integer | Float | Identifier | AttributeName => false,
        TensorType | MemrefType | VectorType | TupleType | ComplexType => {
            holds(|byte| matches!(byte, b'@' | b'#' | b'!' | b':'))
        }
        Location => holds(|byte| matches!(byte, b'@' | b'#' | b'!' | b'<')),
        DialectType | DialectAttribute | IntegerAttribute | FloatAttribute | StringAttribute | DenseElements
        | DenseArray => holds(|byte| matches!(byte, b'@' | b'#' | b'!')),
        _ => true,
    }
}

/// A type that the grammar knows by one word is a leaf, and an unknown one is not.
fn may_hold_unknown_type(kind: Kind, node: Node) -> bool {
    use Kind::*;
    let inner = match kind {
        TupleType => return true,
        TensorType | MemrefType | VectorType | ComplexType => field(node, Field::Element),
        IntegerAttribute | FloatAttribute | StringAttribute | DenseElements => field(node, Field::Type),
        _ => None,
    };
    inner.is_some_and(|inner| inner.child_count() > 0)
}

/// One row of a document's table.
#[derive(Clone, Copy)]
pub(crate) struct Row<'d> {
    pub(crate) document: &'d Document,
    table: &'d Table<'d>,
    pub(crate) at: u32,
}

impl<'d> Row<'d> {
    #[inline]
    pub(crate) fn kind(self) -> Kind {
        self.entry().kind
    }

    #[inline]
    pub(crate) fn span(self) -> Span {
        self.entry().start as usize..self.entry().end as usize
    }

    #[inline]
    pub(crate) fn text(self) -> &'d [u8] {
        &self.document.text()[self.span()]
    }

    /// `None` for values, punctuation and plain lists, which no view stands for.
    ///
    /// In a spliced table it is of another tree, and is moved to the row's first byte. So ask it for what lies
    /// within it, and not for its parent, its siblings or its line.
    pub(crate) fn node(self) -> Option<Node<'d>> {
        let mut node = *self.table.nodes.get(self.entry().node as usize)?;
        if self.table.is_spliced {
            let origin = Point::default();
            node.edit(&InputEdit {
                start_byte: 0,
                old_end_byte: node.start_byte(),
                new_end_byte: self.span().start,
                start_position: origin,
                old_end_position: origin,
                new_end_position: origin,
            });
        }
        Some(node)
    }

    #[inline]
    pub(crate) fn parent(self) -> Option<Self> {
        (self.at > 0).then(|| self.to(self.entry().parent))
    }

    /// The rows around it, innermost first.
    pub(crate) fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |row| row.parent())
    }

    /// Whether it is a child of a row of this kind.
    #[inline]
    pub(crate) fn is_in(self, kind: Kind) -> bool {
        self.parent().is_some_and(|parent| parent.kind() == kind)
    }

    /// Whether a row is this one, or within it.
    #[inline]
    pub(crate) fn holds(self, other: Self) -> bool {
        (self.at..self.entry().after).contains(&other.at)
    }

    #[inline]
    pub(crate) fn first_child(self) -> Option<Self> {
        (self.at + 1 < self.entry().after).then(|| self.to(self.at + 1))
    }

    #[inline]
    pub(crate) fn next(self) -> Option<Self> {
        let after = self.entry().after;
        (after < self.parent()?.entry().after).then(|| self.to(after))
    }

    pub(crate) fn previous(self) -> Option<Self> {
        let (before, parent) = (self.to(self.at.checked_sub(1)?), self.entry().parent);
        let mut inner = std::iter::once(before).chain(before.ancestors()).take_while(|row| row.at > parent);
        inner.find(|row| row.entry().parent == parent)
    }

    /// The sibling before it, if that has no rows within. Unlike `previous`, this takes one step.
    pub(crate) fn previous_token(self) -> Option<Self> {
        Some(self.to(self.at.checked_sub(1)?)).filter(|row| row.at > 0 && row.entry().parent == self.entry().parent)
    }

    pub(crate) fn children(self) -> impl Iterator<Item = Self> + Clone {
        std::iter::successors(self.first_child(), |row| row.next())
    }

    /// Its first child of a kind.
    pub(crate) fn child(self, kind: Kind) -> Option<Self> {
        self.children().find(|child| child.kind() == kind)
    }

    /// This row and all within it.
    pub(crate) fn subtree(self) -> impl DoubleEndedIterator<Item = Self> {
        (self.at..self.entry().after).map(move |at| self.to(at))
    }

    /// The rows within it, going only into those of the kinds that `enter` picks.
    pub(crate) fn descendants(self, enter: impl Fn(Kind) -> bool) -> impl Iterator<Item = Self> {
        std::iter::successors(self.first_child(), move |row| {
            let next = if enter(row.kind()) { row.at + 1 } else { row.entry().after };
            (next < self.entry().after).then(|| self.to(next))
        })
    }

    #[inline]
    fn to(self, at: u32) -> Self {
        Self { at, ..self }
    }

    #[inline]
    fn entry(self) -> &'d Entry {
        &self.table.entries[self.at as usize]
    }
}

impl Document {
    /// Row 0 is the root.
    pub(crate) fn row(&self, at: u32) -> Row<'_> {
        Row { document: self, table: self.table(), at }
    }

    pub(crate) fn checked_row(&self, at: u32) -> Option<Row<'_>> {
        ((at as usize) < self.table().entries.len()).then(|| self.row(at))
    }

    /// The rows that start at or before a byte and end after it, innermost first.
    pub(crate) fn rows_at(&self, offset: usize) -> impl Iterator<Item = Row<'_>> {
        let after = self.table().entries.partition_point(|entry| entry.start as usize <= offset);
        let last = self.row(after.saturating_sub(1) as u32);
        std::iter::once(last).chain(last.ancestors()).filter(move |row| row.span().contains(&offset))
    }

    /// The row of a node that a view stands for.
    pub(crate) fn row_of(&self, node: Node) -> Option<Row<'_>> {
        let mut candidates = self.rows_at(node.start_byte()).take_while(|row| row.span().start == node.start_byte());
        candidates.find(|row| {
            row.span().end == node.end_byte() && row.node().is_some_and(|own| own.kind_id() == node.kind_id())
        })
    }
}
