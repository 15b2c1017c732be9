//! What can be folded, and how a selection grows.

use tree_sitter::Node;

use super::path_to;
use crate::text::lines::starts_line;
use crate::tree::syntax::{Kind, descendants, kind};
use crate::{Document, Piece, Span};

/// What a fold hides.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FoldKind {
    /// A region, a labelled block, or anything else in brackets.
    Code,
    /// Comments on consecutive lines.
    Comments,
    /// Alias definitions on consecutive lines.
    Aliases,
    /// A dump of a pass log, from its header on.
    Dump,
}

/// The stretches of several lines in a piece that can be folded, in the order in which they start.
///
/// Two folds nest or share no line, and no two start on one line. A line that starts with the
/// closing bracket is no part of the fold, so that `} else {` stays in view.
pub fn folds(piece: &Piece) -> Vec<(Span, FoldKind)> {
    let (document, text) = (piece.document(), piece.text());
    let has_lines = |span: &Span| memchr::memchr2(b'\n', b'\r', &text[span.clone()]).is_some();
    let mut found = Vec::from_iter(piece.header().map(|_| (0..text.trim_ascii_end().len(), FoldKind::Dump)));
    let is_tall = |node: Node| node.start_position().row < node.end_position().row;
    for node in descendants(document.tree().root_node(), is_tall) {
        let span = node.byte_range();
        let fold = match kind(node) {
            Kind::Comment | Kind::DirectiveComment if starts_line(text, span.start) => FoldKind::Comments,
            Kind::AttributeAliasDefinition | Kind::TypeAliasDefinition => FoldKind::Aliases,
            _ => {
                found.extend(is_tall(node).then(|| inside(text, node)).flatten().map(|span| (span, FoldKind::Code)));
                continue;
            }
        };
        match found.last_mut() {
            Some((run, last)) if *last == fold && is_next_line(text, run.end..span.start) => run.end = span.end,
            _ => found.push((span, fold)),
        }
    }
    found.retain(|(span, _)| has_lines(span));
    found.sort_by_key(|(span, _)| span.start);
    found.dedup_by(|(next, _), (kept, _)| !has_lines(&(kept.start..next.start)));
    // A fold that ends on the line where the next starts gives that line up.
    let starts: Vec<usize> = found.iter().map(|(span, _)| span.start).collect();
    for (span, _) in &mut found {
        let next = starts.get(starts.partition_point(|&start| start < span.end));
        if next.is_some_and(|&next| !has_lines(&(span.end..next))) {
            span.end = end_of_line_above(text, span);
        }
    }
    found.retain(|(span, _)| has_lines(span));
    found
}

/// The part of a node that folds, if it is a labelled block or ends with brackets of its own.
fn inside(text: &[u8], node: Node) -> Option<Span> {
    if kind(node) == Kind::Block {
        return node.child_by_field_name("label").map(|label| label.start_byte()..node.end_byte());
    }
    let mut cursor = node.walk();
    let closer =
        node.children(&mut cursor).filter(|child| matches!(child.kind(), "}" | "]" | ")" | ">" | "#-}")).last()?;
    let span = node.start_byte()..closer.start_byte();
    Some(if starts_line(text, span.end) { span.start..end_of_line_above(text, &span) } else { span })
}

fn end_of_line_above(text: &[u8], span: &Span) -> usize {
    let own = &text[span.clone()];
    span.start + own[..memchr::memrchr2(b'\n', b'\r', own).unwrap_or(0)].trim_ascii_end().len()
}

fn is_next_line(text: &[u8], gap: Span) -> bool {
    text.get(gap).is_some_and(|gap| gap.trim_ascii().is_empty() && memchr::memchr_iter(b'\n', gap).count() <= 1)
}

/// The ever larger spans around a byte that are whole parts of the syntax, from its token outwards.
pub fn selections(document: &Document, offset: usize) -> Vec<Span> {
    let mut spans: Vec<Span> = path_to(document, offset).iter().rev().map(Node::byte_range).collect();
    spans.retain(|span| span.start <= offset && offset <= span.end);
    spans.dedup();
    spans
}
