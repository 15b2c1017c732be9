//! Definitions and uses of values, blocks, symbols and aliases.

mod complete;
mod index;
mod rename;
mod resolve;
mod symbols;
mod values;

use std::borrow::Cow;
use std::fmt;

use tree_sitter::Node;

pub use complete::Completions;
use index::{Entry, Id, Role};
pub(crate) use index::{Fault, Index};
pub use rename::RenameError;

use crate::text::tokens::{lossy, unquote};
use crate::tree::body;
use crate::tree::syntax::Kind;
use crate::tree::table::Row;
use crate::{Attribute, Document, Operation, Span, Type};

/// What a name is the name of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum NameKind {
    /// `%value`
    Value,
    /// `^block`
    Block,
    /// `@symbol`, or the string of a `sym_name` attribute.
    Symbol,
    /// `#alias`
    AttributeAlias,
    /// `!alias`
    TypeAlias,
}

impl NameKind {
    /// The character that starts such a name.
    pub fn sigil(self) -> char {
        match self {
            Self::Value => '%',
            Self::Block => '^',
            Self::Symbol => '@',
            Self::AttributeAlias => '#',
            Self::TypeAlias => '!',
        }
    }
}

/// One occurrence of a name: its definition or a use.
#[derive(Clone, Copy)]
pub struct Name<'d> {
    document: &'d Document,
    id: Id,
}

impl<'d> Name<'d> {
    /// The name that a node is, such as a query's capture. `None` for any other node, and for one
    /// of another document's tree.
    pub fn from_node(document: &'d Document, node: Node<'d>) -> Option<Self> {
        document
            .name_starting_at(node.start_byte())
            .filter(|name| document.owns(node) && name.span() == node.byte_range())
    }

    /// A number that stands for this occurrence until its document is edited. Later ones have greater numbers.
    #[doc(hidden)]
    pub fn id(self) -> u32 {
        self.id.place() as u32
    }

    /// The occurrence that has this [`id`](Self::id).
    #[doc(hidden)]
    pub fn from_id(document: &'d Document, id: u32) -> Option<Self> {
        Some(Self { document, id: document.index().entries.id_at(id as usize)? })
    }

    /// What it names.
    pub fn kind(self) -> NameKind {
        self.entry().kind
    }

    /// Where it is written, with its sigil. Of `%x#1` this is `%x`.
    pub fn span(self) -> Span {
        self.entry().span()
    }

    /// The name without its sigil, quotes or escapes.
    pub fn bare(self) -> Cow<'d, str> {
        lossy(index::bare(&self.document.text()[self.span()]))
    }

    /// Whether this occurrence is the definition.
    pub fn is_definition(self) -> bool {
        self.entry().role != Role::Use
    }

    /// Whether it defines or uses an argument of a function, region or block.
    pub fn is_argument(self) -> bool {
        self.definition().is_some_and(|definition| definition.entry().role == Role::Argument)
    }

    /// The `1` of `%x#1`.
    pub fn result_number(self) -> Option<u32> {
        self.entry().number.filter(|_| !self.is_definition())
    }

    /// How many values its definition stands for: the `2` of `%pair:2`, and otherwise 1.
    pub fn result_count(self) -> usize {
        let group = self.definition().filter(|name| name.entry().role == Role::Definition);
        group.and_then(|name| name.entry().number).map_or(1, |count| count as usize)
    }

    /// The definition; for a definition, itself. `None` if the document has none in scope.
    pub fn definition(self) -> Option<Self> {
        Some(Self { id: self.entry().definition?, ..self })
    }

    /// The uses of its definition, in source order.
    pub fn uses(self) -> impl Iterator<Item = Self> {
        let first = self.definition().and_then(Self::next_use);
        std::iter::successors(first, |name| name.next_use())
    }

    /// The innermost operation that it is written in.
    pub fn operation(self) -> Option<Operation<'d>> {
        self.row().ancestors().find_map(Operation::of_row)
    }

    /// What an alias stands for, through any other aliases. For a type alias see [`Attribute::ty`].
    pub fn aliased(self) -> Option<Attribute<'d>> {
        Attribute::cast(self.document, self.document.alias_value(self)?)
    }

    /// The type written after an argument's name.
    pub fn declared_type(self) -> Option<Type<'d>> {
        self.argument()?.children().find_map(Type::of_row)
    }

    /// The attributes written after an argument's type, as in `%a: i32 {acme.hint = 1}`.
    pub fn attributes(self) -> impl Iterator<Item = (Cow<'d, str>, Attribute<'d>)> {
        let dictionary = self.argument().and_then(|argument| argument.child(Kind::Dictionary));
        dictionary.and_then(body::literal).and_then(Attribute::entries).into_iter().flatten()
    }

    /// The name that a row starts with.
    pub(crate) fn of_row(row: Row<'d>) -> Option<Self> {
        let name = Self { document: row.document, id: row.document.index().entries.first_from_row(row.at)? };
        (name.span().start == row.span().start).then_some(name)
    }

    /// Of `%x#1`, all of it.
    pub(crate) fn span_with_number(self) -> Span {
        let row = self.result_number().map(|_| self.row());
        let number = row.and_then(Row::next).filter(|next| next.kind() == Kind::ResultNumber);
        self.span().start..number.or(row).map_or(self.span().end, |last| last.span().end)
    }

    pub(crate) fn row(self) -> Row<'d> {
        self.document.row(self.entry().row)
    }

    /// The declaration of the argument that it defines or uses.
    pub(crate) fn argument(self) -> Option<Row<'d>> {
        self.definition()?.row().parent().filter(|parent| parent.kind() == Kind::Argument)
    }

    fn entry(self) -> &'d Entry {
        &self.document.index().entries[self.id]
    }

    fn next_use(self) -> Option<Self> {
        Some(Self { id: self.entry().next?, ..self })
    }
}

impl PartialEq for Name<'_> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.document, other.document) && self.id == other.id
    }
}

impl Eq for Name<'_> {}

impl std::hash::Hash for Name<'_> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

/// With its sigil, and a symbol in quotes where it needs them.
impl fmt::Display for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written = String::from_utf8_lossy(&self.document.text()[self.span()]);
        match self.bare() {
            _ if !written.starts_with('"') => f.write_str(&written),
            text if rename::is_bare_id(&text) => write!(f, "@{text}"),
            _ => write!(f, "@{written}"),
        }
    }
}

impl fmt::Debug for Name<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Name({:?}, {self})", self.span())
    }
}

/// What a symbol seems to be, by the name and the shape of its operation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum SymbolKind {
    /// It has a signature.
    Function,
    /// It holds other operations.
    Module,
    /// Any other, such as a global.
    Variable,
}

/// `function`, `module` or `variable`.
impl fmt::Display for SymbolKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Function => "function",
            Self::Module => "module",
            Self::Variable => "variable",
        })
    }
}

/// An entry of a document's outline.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Symbol<'d> {
    /// Its definition.
    pub name: Name<'d>,
    /// What it seems to be.
    pub kind: SymbolKind,
    /// The name of the operation that defines it.
    pub operation_name: Cow<'d, str>,
    /// The whole of that operation.
    pub span: Span,
    /// How many other symbols it lies within.
    pub depth: usize,
}

impl Document {
    /// Every occurrence of a name, in source order.
    pub fn names(&self) -> impl Iterator<Item = Name<'_>> {
        self.index().entries.ids().map(|id| Name { document: self, id })
    }

    /// The name that covers a byte, or else ends just before it, as under an editor's cursor.
    pub fn name_at(&self, offset: usize) -> Option<Name<'_>> {
        let name = Name { document: self, id: self.index().entries.last_starting_by(offset)? };
        (offset <= name.span_with_number().end).then_some(name)
    }

    /// The symbols of any dialect, each before those within it.
    pub fn symbols(&self) -> impl Iterator<Item = Symbol<'_>> {
        let mut open_ends: Vec<usize> = Vec::new();
        self.index().symbols.iter().filter_map(move |symbol| {
            let name = Some(Name { document: self, id: symbol.id }).filter(|name| name.is_definition())?;
            while open_ends.pop_if(|end| *end <= symbol.span.start).is_some() {}
            open_ends.push(symbol.span.end);
            Some(Symbol {
                name,
                kind: symbol.kind,
                operation_name: lossy(unquote(&self.text()[symbol.operation.clone()])),
                span: symbol.span.clone(),
                depth: open_ends.len() - 1,
            })
        })
    }

    /// The symbol at a path of names without sigils, outermost first: `["library", "f"]` is
    /// `@library::@f`. A module without a name adds nothing to the path. Of several, this is the first.
    pub fn symbol(&self, path: &[&str]) -> Option<Symbol<'_>> {
        let mut matched = 0;
        self.symbols().find(|symbol| {
            matched = matched.min(symbol.depth);
            let goes_on = matched == symbol.depth && path.get(matched).is_some_and(|&part| symbol.name.bare() == part);
            matched += usize::from(goes_on);
            goes_on && matched == path.len()
        })
    }

    /// The occurrences that start within a span, in source order.
    pub fn names_in(&self, span: Span) -> impl Iterator<Item = Name<'_>> {
        let names = self.index().entries.ids_from(span.start).map(|id| Name { document: self, id });
        names.take_while(move |name| name.span().start < span.end)
    }

    pub(crate) fn name_starting_at(&self, offset: usize) -> Option<Name<'_>> {
        self.name_at(offset).filter(|name| name.span().start == offset)
    }

    pub(crate) fn alias_target(&self, alias: Node) -> Option<Node<'_>> {
        self.alias_value(self.name_starting_at(alias.start_byte())?)
    }

    fn alias_value(&self, alias: Name) -> Option<Node<'_>> {
        let last = self.index().alias_targets.get(&alias.definition()?.id)?;
        Name { document: self, id: *last }.row().next().filter(|value| value.kind() != Kind::Error)?.node()
    }

    pub(crate) fn name_faults(&self) -> impl Iterator<Item = (Name<'_>, Fault<Name<'_>>)> {
        let name = |id| Name { document: self, id };
        self.index().faults.iter().map(move |&(id, fault)| (name(id), fault.map(name)))
    }
}
