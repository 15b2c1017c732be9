//! Typed views of the tree. Each is `Copy`, and gives `None` or nothing for a part that is missing.

/// What every view has. It needs the fields `document` and `node`, and the function `cast`.
macro_rules! view {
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
                let text = crate::syntax::excerpt(self.document.bytes(self.node));
                write!(f, "{}({:?}, {text:?})", stringify!($name), self.span())
            }
        }
    };
}

mod attribute;
mod loose;
mod operation;
mod region;
mod types;

pub use attribute::{Attribute, AttributeKind};
pub use operation::Operation;
pub use region::{Block, Region};
pub use types::{Dimension, Type, TypeKind};
