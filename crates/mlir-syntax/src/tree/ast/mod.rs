//! Typed views of the tree. Each is `Copy`, and gives `None` or nothing for a part that is missing.

/// What every view has. It needs the functions `cast`, `span`, `document` and `own_node`.
macro_rules! view {
    ($name:ident) => {
        impl<'d> $name<'d> {
            /// The view of a node, such as a query's capture. `None` if the node is of another kind,
            /// or of another document's tree.
            pub fn from_node(document: &'d crate::Document, node: tree_sitter::Node<'d>) -> Option<Self> {
                document.owns(node).then(|| Self::cast(document, node))?
            }

            /// How it is written, with U+FFFD for bytes that are not UTF-8.
            pub fn text(self) -> std::borrow::Cow<'d, str> {
                crate::text::tokens::lossy(self.document().text()[self.span()].into())
            }

            /// The untyped node, in the document's [`tree`](crate::Document::tree).
            pub fn node(self) -> tree_sitter::Node<'d> {
                self.document().in_whole_tree(self.own_node(), self.span())
            }
        }

        impl PartialEq for $name<'_> {
            fn eq(&self, other: &Self) -> bool {
                // A clone of a document shares its table.
                std::ptr::eq(self.document().table(), other.document().table())
                    && self.span() == other.span()
                    && self.own_node().kind_id() == other.own_node().kind_id()
            }
        }

        impl Eq for $name<'_> {}

        impl std::hash::Hash for $name<'_> {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                self.span().hash(state);
            }
        }

        impl std::fmt::Debug for $name<'_> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let text = crate::text::quote::excerpt(&self.document().text()[self.span()]);
                write!(f, "{}({:?}, {text:?})", stringify!($name), self.span())
            }
        }
    };
}

/// A view with the one field `row`, which is of this kind.
macro_rules! view_of_row {
    ($name:ident, $kind:expr) => {
        view!($name);

        impl<'d> $name<'d> {
            /// Where it is written.
            pub fn span(self) -> crate::Span {
                self.row.span()
            }

            /// A number that stands for it until its document is edited. Later ones have greater numbers.
            #[doc(hidden)]
            pub fn id(self) -> u32 {
                self.row.at
            }

            /// The view that has this [`id`](Self::id).
            #[doc(hidden)]
            pub fn from_id(document: &'d crate::Document, id: u32) -> Option<Self> {
                Self::of_row(document.checked_row(id)?)
            }

            pub(crate) fn of_row(row: crate::tree::table::Row<'d>) -> Option<Self> {
                (row.kind() == $kind).then_some(Self { row })
            }

            pub(crate) fn row(self) -> crate::tree::table::Row<'d> {
                self.row
            }

            fn cast(document: &'d crate::Document, node: tree_sitter::Node<'d>) -> Option<Self> {
                Self::of_row(document.row_of(node)?)
            }

            fn document(self) -> &'d crate::Document {
                self.row.document
            }

            fn own_node(self) -> tree_sitter::Node<'d> {
                self.row.node().expect("the table keeps the node of each row that has a view")
            }
        }
    };
}

/// A view with the fields `document` and `node`. The table has no rows within most types and attributes.
macro_rules! view_of_node {
    ($name:ident) => {
        view!($name);

        impl<'d> $name<'d> {
            /// Where it is written.
            pub fn span(self) -> crate::Span {
                self.node.byte_range()
            }

            /// As [`Row::node`](crate::tree::table::Row::node). Unlike `node`, this never needs the whole tree.
            pub(crate) fn own_node(self) -> tree_sitter::Node<'d> {
                self.node
            }

            fn document(self) -> &'d crate::Document {
                self.document
            }
        }
    };
}

mod attribute;
mod operation;
mod region;
mod types;

pub use attribute::{Attribute, AttributeKind};
pub use operation::Operation;
pub use region::{Block, Region};
pub use types::{Dimension, Type, TypeKind};
