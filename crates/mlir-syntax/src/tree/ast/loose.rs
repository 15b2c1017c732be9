//! Attributes in a custom body, where `name = 1 : i32` is five nodes in a row.

use std::borrow::Cow;

use tree_sitter::Node;

use crate::syntax::{Kind, children, kind};
use crate::{Attribute, Document, Type};

/// The attributes among the children of a custom body or a group, each with its name if it has one.
pub(super) fn attributes<'d>(
    document: &'d Document,
    parent: Node<'d>,
) -> impl Iterator<Item = (Option<Cow<'d, str>>, Attribute<'d>)> {
    let nodes: Vec<Node> = children(parent).collect();
    (0..nodes.len()).filter_map(move |at| {
        let before = |distance: usize| Some(nodes[at.checked_sub(distance)?]);
        let is = |node: Option<Node>, token: &str| node.is_some_and(|node| node.kind() == token);
        let type_of = |node: Option<Node<'d>>| Type::cast(document, node?);
        let assigned = is(before(1), "=");
        let key = before(2).filter(|&key| assigned && matches!(kind(key), Kind::AttributeName | Kind::String));
        let node = nodes[at];
        if type_of(Some(node)).is_some() && key.is_none() || is(nodes.get(at + 1).copied(), "=") {
            return None;
        }
        let attribute = Attribute::cast_loose(document, node)?;
        let ty = if Attribute::is_constant(kind(node)) {
            // `memref.global @g : memref<2xf32> = dense<1.0>`
            type_of(before(2)).filter(|_| assigned)
        } else {
            // After a name, a type at the end may as well be the operation's: `axis = 1 : tensor<4xf32>`.
            let ty = type_of(nodes.get(at + 2).copied()).filter(|_| is(nodes.get(at + 1).copied(), ":"));
            ty.filter(|&ty| attribute.can_have_type(ty))
        };
        Some((key.map(|key| Attribute::key(document, key)), attribute.with_outer_type(ty)))
    })
}
