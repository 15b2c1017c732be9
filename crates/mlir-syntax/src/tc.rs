//! Linalg's Tensor Comprehension files, `*.tc`.

use std::borrow::Cow;

use tree_sitter::Tree;

use crate::jobs::diagnostics;
use crate::text::position::LineIndex;
use crate::tree::document::parseable;
use crate::tree::syntax;
use crate::{Diagnostic, Lines, Span};

/// A `.tc` text, parsed.
///
/// ```
/// let text = "ods_def<CopyOp>: def copy(A: f32(M)) -> (B: f32(M)) { B(m) = A(m); }";
/// let document = mlir_syntax::tc::Document::parse(text);
/// assert!(document.diagnostics().is_empty());
/// assert_eq!(document.definitions().next().unwrap().name, "copy");
/// ```
#[derive(Clone, Debug)]
pub struct Document {
    text: Vec<u8>,
    tree: Tree,
    lines: LineIndex,
}

/// An operation that a `.tc` file defines.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Definition<'d> {
    /// The name after `def`.
    pub name: Cow<'d, str>,
    /// Where that name is.
    pub name_span: Span,
    /// The C++ class, named in `ods_def<...>`.
    pub class: Cow<'d, str>,
    /// Where the class is named.
    pub class_span: Span,
}

impl Document {
    /// Parses any bytes. Text longer than [`MAX_LEN`](crate::source::MAX_LEN) gives an empty tree.
    pub fn parse(text: impl Into<Vec<u8>>) -> Self {
        let text = text.into();
        let tree = syntax::parse(tree_sitter_mlir::tc::LANGUAGE.into(), parseable(&text), None);
        Self { lines: LineIndex::new(parseable(&text)), text, tree }
    }

    /// The whole text.
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// The untyped tree, for queries.
    pub fn tree(&self) -> &Tree {
        &self.tree
    }

    /// Converts between offsets and positions.
    pub fn lines(&self) -> Lines<'_> {
        Lines { text: parseable(&self.text), index: &self.lines }
    }

    /// The first syntax error of each definition, in source order.
    pub fn diagnostics(&self) -> Vec<Diagnostic> {
        let mut errors = diagnostics::syntax::errors(self.tree.root_node(), &self.text);
        let starts: Vec<usize> = memchr::memmem::find_iter(&self.text, b"ods_def").collect();
        errors.dedup_by_key(|error| starts.partition_point(|&start| start <= error.span().start));
        errors
    }

    /// The definitions, in source order.
    pub fn definitions(&self) -> impl Iterator<Item = Definition<'_>> {
        let nodes = syntax::descendants(self.tree.root_node(), |node| node.is_error());
        nodes.filter(|node| node.kind() == "definition").filter_map(|node| {
            let text = |span: Span| String::from_utf8_lossy(&self.text[span]);
            let name_span = node.child_by_field_name("name")?.byte_range();
            let class_span = node.child_by_field_name("class")?.byte_range();
            Some(Definition { name: text(name_span.clone()), name_span, class: text(class_span.clone()), class_span })
        })
    }
}
