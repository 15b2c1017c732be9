//! tree-sitter's queries count depth in 16 bits, and beyond that take quadratic time.

use crate::syntax::{self, Step, Walk};

/// Whether queries can run on the tree of a text. Only a text that might be too deep is parsed here.
pub(super) fn is_queryable(language: &tree_sitter::Language, text: &[u8]) -> bool {
    if !may_be_deep(text) {
        return true;
    }
    let tree = syntax::parse(language.clone(), text, None);
    let mut depth = 0_u32;
    Walk::new(tree.root_node()).all(|step| {
        match step {
            Step::Enter(node) => depth += u32::from(node.child_count() > 0),
            Step::Leave(_) => depth -= 1,
        }
        depth < u32::from(u16::MAX)
    })
}

/// A bracket makes a few levels, and an operator one; `m` and `v` stand for `mod` and the divisions.
/// Strings and comments count too, so this errs towards `true`.
fn may_be_deep(text: &[u8]) -> bool {
    let (mut brackets, mut operators) = (0_u32, 0_u32);
    text.iter().any(|byte| {
        match byte {
            b'(' | b'[' | b'{' => brackets += 1,
            b')' | b']' | b'}' => brackets = brackets.saturating_sub(1),
            b'+' | b'-' | b'*' | b'<' | b'm' | b'v' => operators += 1,
            b',' | b'=' => operators = 0,
            _ => return false,
        }
        brackets > 8000 || operators > 8000
    })
}
