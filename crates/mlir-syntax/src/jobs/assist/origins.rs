//! The places in other files that a location names.

use std::borrow::Cow;

use foldhash::HashSet;
use tree_sitter::Node;

use super::path_to;
use crate::text::tokens::{lossy, unquote};
use crate::tree::syntax::{self, Kind, kind};
use crate::{Document, Position, Span};

/// A fused location of an optimised program can name thousands.
const MAX_ORIGINS: usize = 16;

/// A place in the source that some IR was made from.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Origin<'d> {
    /// The path as it is written, which may be relative.
    pub file: Cow<'d, str>,
    /// The line and the column as they are written. A column that is left out is 1.
    pub position: Position,
    /// The nearest name around it, as `main` is in `"main"("net.py":3:1)`.
    pub name: Option<Cow<'d, str>>,
    /// Whether it follows the `at` of a `callsite`.
    pub is_caller: bool,
}

/// The location at a byte, and the first 16 places that it leads to through aliases, names, call
/// sites and fusions. A callee comes before its caller. Within a location, the innermost part counts.
pub fn origins(document: &Document, offset: usize) -> Option<(Span, Vec<Origin<'_>>)> {
    let start = path_to(document, offset).into_iter().rev().find(|&node| may_be_location(node))?;
    let (mut found, mut followed) = (Vec::new(), HashSet::default());
    let mut pending = vec![(start, None, false)];
    while let Some((node, name, is_caller)) = pending.pop().filter(|_| found.len() < MAX_ORIGINS) {
        let field = |name| node.child_by_field_name(name);
        let text = |node: Node| lossy(unquote(&document.text()[node.byte_range()]));
        let mut add = |(file, position)| {
            let is_new = !found.iter().any(|old: &Origin| old.file == file && old.position == position);
            found.extend(is_new.then(|| Origin { file, position, name: name.map(text), is_caller }));
        };
        match kind(node) {
            Kind::FileLocation => {
                let number = |name| text(field(name)?).parse().ok();
                let position = number("line").map(|line| Position { line, column: number("column").unwrap_or(1) });
                field("file").map(text).zip(position).into_iter().for_each(add);
            }
            Kind::NameLocation => pending.extend(field("child").map(|child| (child, field("name"), is_caller))),
            Kind::CallsiteLocation => {
                pending.extend(field("caller").map(|caller| (caller, None, true)));
                pending.extend(field("callee").map(|callee| (callee, name, is_caller)));
            }
            Kind::Location | Kind::FusedLocation => {
                let parts: Vec<_> = syntax::children(node).filter(|&part| Some(part) != field("metadata")).collect();
                pending.extend(parts.into_iter().rev().map(|part| (part, name, is_caller)));
            }
            Kind::AttributeAlias | Kind::AttributeAliasName => {
                let target = document.alias_target(node).filter(|target| followed.insert(target.id()));
                pending.extend(target.map(|target| (target, name, is_caller)));
            }
            _ if is_printed(node) => printed(&document.text()[node.byte_range()]).take(MAX_ORIGINS).for_each(&mut add),
            _ => {}
        }
    }
    found.truncate(MAX_ORIGINS);
    (!found.is_empty()).then(|| (start.byte_range(), found))
}

fn may_be_location(node: Node) -> bool {
    use Kind::*;
    let is_part = matches!(kind(node), FileLocation | NameLocation | CallsiteLocation | FusedLocation);
    is_part || matches!(kind(node), Location | AttributeAlias | AttributeAliasName) || is_printed(node)
}

/// Whether it is one token in the form that LLVM prints for people, as `"main"(net.py:3:1)`.
fn is_printed(node: Node) -> bool {
    kind(node) == Kind::PrettyLocation || node.kind() == "message_location"
}

fn printed(text: &[u8]) -> impl Iterator<Item = (Cow<'_, str>, Position)> {
    text.split(|byte| byte.is_ascii_whitespace() || b"()[],".contains(byte)).filter_map(|word| {
        let (rest, column) = str::from_utf8(word).ok()?.trim_end_matches(':').rsplit_once(':')?;
        let (file, line) = rest.rsplit_once(':')?;
        Some((file.trim_matches('"').into(), Position { line: line.parse().ok()?, column: column.parse().ok()? }))
    })
}
