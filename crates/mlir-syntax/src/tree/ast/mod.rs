//! Typed views of the tree. Each is `Copy`, and gives `None` or nothing for a part that is missing.

/// What every view has. It needs the fields `document` and `node`, and the function `cast`.
///
/// A view that has the field `row` too, and stands for one kind of node, gets its `cast` from here.
macro_rules! view {
    ($name:ident, row: $kind:expr) => {
        view!($name);

        impl<'d> $name<'d> {
            /// A number that stands for it until its document is edited. Later ones have greater numbers.
            #[doc(hidden)]
            pub fn id(self) -> u32 {
                self.row
            }

            /// The view that has this [`id`](Self::id).
            #[doc(hidden)]
            pub fn from_id(document: &'d crate::Document, id: u32) -> Option<Self> {
                Self::of_row(document.checked_row(id)?)
            }

            fn cast(document: &'d crate::Document, node: tree_sitter::Node<'d>) -> Option<Self> {
                Self::of_row(document.row_of(node)?)
            }

            pub(crate) fn of_row(row: crate::tree::table::Row<'d>) -> Option<Self> {
                (row.kind() == $kind).then(|| Some(Self { document: row.document, node: row.node()?, row: row.at }))?
            }

            pub(crate) fn row(self) -> crate::tree::table::Row<'d> {
                self.document.row(self.row)
            }
        }
    };
    ($name:ident) => {
        impl<'d> $name<'d> {
            /// The view of a node, such as a query's capture. `None` if the node is of another kind,
            /// or of another document's tree.
            pub fn from_node(document: &'d crate::Document, node: tree_sitter::Node<'d>) -> Option<Self> {
                document.owns(node).then(|| Self::cast(document, node))?
            }

            /// Where it is written.
            pub fn span(self) -> crate::Span {
                self.node.byte_range()
            }

            /// How it is written, with U+FFFD for bytes that are not UTF-8.
            pub fn text(self) -> std::borrow::Cow<'d, str> {
                String::from_utf8_lossy(self.document.bytes(self.node))
            }

            /// The untyped node.
            pub fn node(self) -> tree_sitter::Node<'d> {
                self.node
            }
        }

        impl PartialEq for $name<'_> {
            fn eq(&self, other: &Self) -> bool {
                self.node == other.node
            }
        }

        impl Eq for $name<'_> {}

        impl std::hash::Hash for $name<'_> {
            fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
                self.node.hash(state);
            }
        }

        impl std::fmt::Debug for $name<'_> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                let text = crate::text::quote::excerpt(self.document.bytes(self.node));
                write!(f, "{}({:?}, {text:?})", stringify!($name), self.span())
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
