//! MLIR, in any dialect, for the [tree-sitter](https://tree-sitter.github.io/) parsing library.
//!
//! ```
//! let mut parser = tree_sitter::Parser::new();
//! parser.set_language(&tree_sitter_mlir::LANGUAGE.into())?;
//! let tree = parser.parse("%0 = acme.load %p : i32\nacme.print %0", None).unwrap();
//! assert!(!tree.root_node().has_error());
//! assert_eq!(tree.root_node().named_child_count(), 2);
//! # Ok::<(), tree_sitter::LanguageError>(())
//! ```
//!
//! The crate `mlir-syntax` adds typed nodes, names and attribute values.

use tree_sitter_language::LanguageFn;

unsafe extern "C" {
    fn tree_sitter_mlir() -> *const ();
}

/// The tree-sitter [`LanguageFn`] for this grammar.
// SAFETY: the function is the entry point that tree-sitter generated.
pub const LANGUAGE: LanguageFn = unsafe { LanguageFn::from_raw(tree_sitter_mlir) };

/// The content of `node-types.json`: every node kind, with its fields.
pub const NODE_TYPES: &str = include_str!("../../src/node-types.json");

/// The syntax highlighting query.
pub const HIGHLIGHTS_QUERY: &str = include_str!("../../queries/highlights.scm");

/// The language injection query.
pub const INJECTIONS_QUERY: &str = include_str!("../../queries/injections.scm");

/// The local variable query.
pub const LOCALS_QUERY: &str = include_str!("../../queries/locals.scm");

/// The symbol tagging query.
pub const TAGS_QUERY: &str = include_str!("../../queries/tags.scm");

/// The folder of the parser's C sources.
#[cfg(feature = "sources")]
#[doc(hidden)]
pub static SOURCES: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/src");

/// The grammar `linalg_tc`, of Linalg's Tensor Comprehension files. Needs the feature `tc`.
#[cfg(feature = "tc")]
pub mod tc {
    use tree_sitter_language::LanguageFn;

    unsafe extern "C" {
        fn tree_sitter_linalg_tc() -> *const ();
    }

    /// The tree-sitter [`LanguageFn`] for this grammar.
    // SAFETY: the function is the entry point that tree-sitter generated.
    pub const LANGUAGE: LanguageFn = unsafe { LanguageFn::from_raw(tree_sitter_linalg_tc) };

    /// The content of `node-types.json`: every node kind, with its fields.
    pub const NODE_TYPES: &str = include_str!("../../tc/src/node-types.json");

    /// The syntax highlighting query.
    pub const HIGHLIGHTS_QUERY: &str = include_str!("../../tc/queries/highlights.scm");

    /// The local variable query.
    pub const LOCALS_QUERY: &str = include_str!("../../tc/queries/locals.scm");

    /// The symbol tagging query.
    pub const TAGS_QUERY: &str = include_str!("../../tc/queries/tags.scm");

    /// The folder of the parser's C sources.
    #[cfg(feature = "sources")]
    #[doc(hidden)]
    pub static SOURCES: include_dir::Dir = include_dir::include_dir!("$CARGO_MANIFEST_DIR/tc/src");
}
