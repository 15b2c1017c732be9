//! What an editor shows at a place in a document. Offsets and spans count the document's bytes.
//!
//! ```
//! use mlir_syntax::{Document, assist};
//!
//! let document = Document::parse("acme.halt loc(#here)\n#here = loc(\"net.py\":12:3)");
//! assert_eq!(assist::hover(&document, 15).unwrap().1, "#here = loc(\"net.py\":12:3)");
//! assert_eq!(assist::origins(&document, 15).unwrap().1[0].file, "net.py");
//! ```

mod comments;
mod expectation;
mod hover;
mod nesting;
mod origins;
#[cfg(feature = "lit")]
mod patterns;
mod search;
mod structure;
mod terms;
mod vocabulary;

use tree_sitter::Node;

pub use comments::is_in_comment;
pub use expectation::expected_word;
pub use hover::{defining_line, hover, operand_types};
pub use origins::{Origin, origins};
pub use structure::{FoldKind, folds, selections};
pub use vocabulary::{WordKind, words};
// The rest is for the language server.
#[doc(hidden)]
pub use expectation::is_in_pattern;
#[cfg(feature = "lit")]
#[doc(hidden)]
pub use patterns::{symbol_in_pattern, symbol_mentions};
#[doc(hidden)]
pub use search::{shortest_symbol_with, uses_of};
#[doc(hidden)]
pub use terms::{Term, term_at, untyped_result};
#[doc(hidden)]
pub use vocabulary::{builtin_words, is_integer_type};

use crate::Document;

/// The nodes that cover a byte, from the root inwards.
fn path_to(document: &Document, offset: usize) -> Vec<Node<'_>> {
    let root = document.tree().root_node();
    let inner = root.descendant_for_byte_range(offset, offset).unwrap_or(root);
    std::iter::successors(Some(root), |&node| node.child_with_descendant(inner).filter(|_| node != inner)).collect()
}
