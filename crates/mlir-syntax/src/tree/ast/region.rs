use tree_sitter::Node;

use crate::syntax::{Kind, children_of_kind, descendants, kind};
use crate::{Document, Name, Operation};

/// A list of blocks in braces.
#[derive(Clone, Copy)]
pub struct Region<'d> {
    document: &'d Document,
    node: Node<'d>,
}

view!(Region);

impl<'d> Region<'d> {
    pub(crate) fn new(document: &'d Document, node: Node<'d>) -> Self {
        Self { document, node }
    }

    fn cast(document: &'d Document, node: Node<'d>) -> Option<Self> {
        (kind(node) == Kind::Region).then_some(Self { document, node })
    }

    /// Its blocks. `{}` has none.
    pub fn blocks(self) -> impl Iterator<Item = Block<'d>> {
        // Error recovery may wrap the blocks of a region that is not closed.
        let blocks = descendants(self.node, |node| node.is_error()).filter(|&node| kind(node) == Kind::Block);
        blocks.map(move |node| Block { document: self.document, node })
    }
}

/// A list of operations, with a label unless it is the first of its region.
#[derive(Clone, Copy)]
pub struct Block<'d> {
    document: &'d Document,
    node: Node<'d>,
}

view!(Block);

impl<'d> Block<'d> {
    fn cast(document: &'d Document, node: Node<'d>) -> Option<Self> {
        (kind(node) == Kind::Block).then_some(Self { document, node })
    }

    /// Its `^name`.
    pub fn label(self) -> Option<Name<'d>> {
        self.document.name_starting_at(self.label_node()?.start_byte())
    }

    /// The arguments in its label. For those in a custom header see [`Operation::arguments`].
    pub fn arguments(self) -> impl Iterator<Item = Name<'d>> {
        let list = self.label_node().and_then(|label| label.child_by_field_name("arguments"));
        let arguments = list.into_iter().flat_map(|list| children_of_kind(list, Kind::Argument));
        arguments.filter_map(move |argument| self.document.name_starting_at(argument.start_byte()))
    }

    /// Its operations, without those nested in them.
    pub fn operations(self) -> impl Iterator<Item = Operation<'d>> {
        children_of_kind(self.node, Kind::Operation).map(move |node| Operation::new(self.document, node))
    }

    fn label_node(self) -> Option<Node<'d>> {
        self.node.child_by_field_name("label")
    }
}
