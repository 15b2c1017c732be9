use std::borrow::Cow;

use tree_sitter::Node;

use super::loose;
use crate::syntax::{self, Kind, children, children_of_kind, descendants, kind};
use crate::{Attribute, Document, Name, NameKind, Region, Span, Type};

/// An operation, in generic or custom form.
///
/// Only its dialect knows what the parts of a custom form mean, so the methods give them as they
/// are written: `operands` are the values that it uses, and `types` the types that it spells out.
#[derive(Clone, Copy)]
pub struct Operation<'d> {
    document: &'d Document,
    node: Node<'d>,
}

view!(Operation);

const VALUES: &[Kind] = &[Kind::ValueUse, Kind::ArgumentName];

impl<'d> Operation<'d> {
    pub(crate) fn new(document: &'d Document, node: Node<'d>) -> Self {
        Self { document, node }
    }

    fn cast(document: &'d Document, node: Node<'d>) -> Option<Self> {
        (kind(node) == Kind::Operation).then_some(Self { document, node })
    }

    pub(crate) fn all_under(document: &'d Document, root: Node<'d>) -> impl Iterator<Item = Self> {
        let holds_operations = |node| {
            matches!(kind(node), Kind::Operation | Kind::Region | Kind::Block | Kind::Error) || is_container(node)
        };
        let nodes = descendants(root, holds_operations).filter(|&node| kind(node) == Kind::Operation);
        nodes.map(move |node| Self::new(document, node))
    }

    /// The name as written, without quotes: `arith.addi`, or `return` where the prefix is left out.
    pub fn name(self) -> Cow<'d, str> {
        let name = self.node.child_by_field_name("name");
        name.map_or_else(Cow::default, |name| syntax::lossy(syntax::unquote(self.document.bytes(name))))
    }

    /// Where its name is written, with any quotes.
    pub fn name_span(self) -> Span {
        self.node.child_by_field_name("name").unwrap_or(self.node).byte_range()
    }

    /// The span that deletes it: its whole lines, with a comment that ends the last, or if other
    /// code shares them, itself and the blanks after it. Those of two siblings never overlap.
    pub fn removal_span(self) -> Span {
        crate::text::with_own_lines(self.document.text(), self.span())
    }

    /// How many results it has: `%a, %pair:2` are three. A custom form without names counts as having none.
    pub fn result_count(self) -> usize {
        match self.results().map(Name::result_count).sum() {
            0 if self.is_generic() => self.types().flat_map(Type::results).count(),
            named => named,
        }
    }

    /// The type of each result, or `None` where the text leaves it open.
    pub fn result_types(self) -> impl Iterator<Item = Option<Type<'d>>> {
        let nodes: Vec<_> = self.body().into_iter().flat_map(children).collect();
        let arrow = nodes.iter().rposition(|node| node.kind() == "->" || self.document.bytes(*node) == b"to");
        let is_bare = self.operands().next().is_none() || self.name().contains("add");
        let from = arrow.or_else(|| nodes.iter().rposition(|node| is_bare && node.kind() == ":"));
        let after = from.into_iter().flat_map(|at| &nodes[at..]);
        let flat =
            after.flat_map(|&node| descendants(node, is_container).take(if is_container(node) { 999 } else { 1 }));
        let mut types: Vec<_> = flat.filter_map(|node| Type::cast(self.document, node)).collect();
        types.extend(self.types().filter(|_| self.is_generic()).flat_map(Type::results));
        let count = self.result_count();
        (0..count).map(move |at| (types.len() == count).then(|| types[at]))
    }

    /// The name up to its first dot. `None` if it has no prefix, as `return` has none.
    pub fn dialect(self) -> Option<Cow<'d, str>> {
        match self.name() {
            Cow::Borrowed(name) => Some(name.split_once('.')?.0.into()),
            Cow::Owned(name) => Some(name.split_once('.')?.0.to_owned().into()),
        }
    }

    /// Whether it is in the generic form, `"dialect.name"(...) : ...`.
    pub fn is_generic(self) -> bool {
        self.node.child_by_field_name("name").is_some_and(|name| kind(name) == Kind::GenericName)
    }

    /// The names before its `=`. A group such as `%pair:2` is one name.
    pub fn results(self) -> impl Iterator<Item = Name<'d>> {
        self.names(children_of_kind(self.node, Kind::ResultName))
    }

    /// The values that it uses, outside its regions.
    pub fn operands(self) -> impl Iterator<Item = Name<'d>> {
        self.own_names(VALUES).filter(|name| !name.is_definition())
    }

    /// The arguments that a custom form declares for its regions, as `func.func` and `scf.for` do.
    pub fn arguments(self) -> impl Iterator<Item = Name<'d>> {
        self.own_names(VALUES).filter(|name| name.is_definition())
    }

    /// The blocks that it may branch to.
    pub fn successors(self) -> impl Iterator<Item = Name<'d>> {
        self.own_names(&[Kind::BlockUse])
    }

    /// The symbol that it defines, as `@name` or by `sym_name`.
    pub fn symbol(self) -> Option<Name<'d>> {
        let quoted = || self.attribute("sym_name").map(Attribute::node);
        let node = self.parts().find(|&node| kind(node) == Kind::SymbolName).or_else(quoted)?;
        let name = self.document.name_starting_at(node.start_byte())?;
        (name.kind() == NameKind::Symbol && name.is_definition()).then_some(name)
    }

    /// Its regions.
    pub fn regions(self) -> impl Iterator<Item = Region<'d>> {
        self.parts().filter(|&node| kind(node) == Kind::Region).map(move |node| Region::new(self.document, node))
    }

    /// The types that it spells out, outside attributes and regions. A generic operation has one:
    /// its function type.
    pub fn types(self) -> impl Iterator<Item = Type<'d>> {
        self.parts().filter_map(move |node| Type::cast(self.document, node))
    }

    /// Its properties and attributes, with their names: the entries of its dictionaries, and in a
    /// custom form each `name = literal` too.
    pub fn attributes(self) -> impl Iterator<Item = (Cow<'d, str>, Attribute<'d>)> {
        let document = self.document;
        let properties = children_of_kind(self.node, Kind::Properties).flat_map(children);
        let dictionaries = properties.chain(children_of_kind(self.node, Kind::Dictionary));
        let generic = dictionaries.filter_map(move |node| Attribute::cast(document, node)?.entries()).flatten();
        let custom = self.body().into_iter().flat_map(move |body| loose::attributes(document, body));
        generic.chain(custom.flat_map(|(name, value)| {
            let entries = name.is_none().then(|| value.entries()).flatten();
            name.map(|name| (name, value)).into_iter().chain(entries.into_iter().flatten())
        }))
    }

    /// The first of [`attributes`](Self::attributes) with this name.
    pub fn attribute(self, name: &str) -> Option<Attribute<'d>> {
        self.attributes().find(|(key, _)| key == name).map(|(_, value)| value)
    }

    /// The literals that a custom form gives no name, such as the `1 : i32` of `arith.constant`.
    pub fn unnamed_attributes(self) -> impl Iterator<Item = Attribute<'d>> {
        let all = self.body().into_iter().flat_map(move |body| loose::attributes(self.document, body));
        all.filter(|(name, value)| name.is_none() && value.entries().is_none()).map(|(_, value)| value)
    }

    /// Its trailing `loc(...)`.
    pub fn location(self) -> Option<Attribute<'d>> {
        Attribute::cast(self.document, self.node.child_by_field_name("location")?)
    }

    /// The operation whose region holds it. This searches down from the root.
    pub fn parent(self) -> Option<Self> {
        syntax::enclosing(self.document.root(), self.node, Kind::Operation).map(|node| Self::new(self.document, node))
    }

    /// This operation and all those within it, each before those in its regions.
    pub fn walk(self) -> impl Iterator<Item = Self> {
        Self::all_under(self.document, self.node)
    }

    fn body(self) -> Option<Node<'d>> {
        self.node.child_by_field_name("body")
    }

    /// Its nodes, going into brackets but not into types, attributes or regions.
    fn parts(self) -> impl Iterator<Item = Node<'d>> {
        descendants(self.node, is_container)
    }

    fn own_names(self, kinds: &'static [Kind]) -> impl Iterator<Item = Name<'d>> {
        self.names(self.parts().filter(move |&node| kinds.contains(&kind(node))))
    }

    fn names(self, nodes: impl Iterator<Item = Node<'d>>) -> impl Iterator<Item = Name<'d>> {
        nodes.filter_map(move |node| self.document.name_starting_at(node.start_byte()))
    }
}

fn is_container(node: Node) -> bool {
    use Kind::*;
    matches!(
        kind(node),
        CustomBody
            | OperandList
            | SuccessorList
            | RegionList
            | ArgumentList
            | Argument
            | ParenGroup
            | SquareGroup
            | AngleGroup
            | BraceGroup
    )
}
