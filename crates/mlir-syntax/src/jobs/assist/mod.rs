//! What an editor shows at a place in a document. Offsets and spans count the document's bytes.
//!
//! ```
//! use mlir_syntax::{Document, assist};
//!
//! let document = Document::parse("acme.halt loc(#here)\n#here = loc(\"net.py\":12:3)");
//! assert_eq!(assist::hover(&document, 15).unwrap().1, "#here = loc(\"net.py\":12:3)");
//! assert_eq!(assist::origins(&document, 15).unwrap().1[0].file, "net.py");
//! ```

mod hover;
mod origins;
mod structure;
mod vocabulary;

use tree_sitter::Node;

pub use hover::{defining_line, hover, operand_types};
pub use origins::{Origin, origins};
pub use structure::{FoldKind, folds, selections};
pub use vocabulary::{WordKind, expected_word, is_in_comment, words};

use crate::Document;

/// The nodes that cover a byte, from the root inwards.
fn path_to(document: &Document, offset: usize) -> Vec<Node<'_>> {
    let root = document.tree().root_node();
    let inner = root.descendant_for_byte_range(offset, offset).unwrap_or(root);
    std::iter::successors(Some(root), |&node| node.child_with_descendant(inner).filter(|_| node != inner)).collect()
}
