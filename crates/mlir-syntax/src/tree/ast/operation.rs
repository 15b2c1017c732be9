use std::borrow::Cow;

use crate::text::lines::with_own_lines;
use crate::text::tokens::{lossy, unquote};
use crate::tree::body;
use crate::tree::body::Part;
use crate::tree::syntax::Kind;
use crate::tree::table::Row;
use crate::{Attribute, Name, NameKind, Region, Span, Type};

/// An operation, in generic or custom form.
///
/// Only its dialect knows what the parts of a custom form mean, so the methods give them as they
/// are written: `operands` are the values that it uses, and `types` the types that it spells out.
#[derive(Clone, Copy)]
pub struct Operation<'d> {
    row: Row<'d>,
}

view_of_row!(Operation, Kind::Operation);

const VALUES: &[Kind] = &[Kind::ValueUse, Kind::ArgumentName];

impl<'d> Operation<'d> {
    /// The name as written, without quotes: `arith.addi`, or `return` where the prefix is left out.
    pub fn name(self) -> Cow<'d, str> {
        self.name_row().map_or_else(Cow::default, |name| lossy(unquote(name.text())))
    }

    /// Where its name is written, with any quotes.
    pub fn name_span(self) -> Span {
        self.name_row().unwrap_or(self.row()).span()
    }

    /// The span that deletes it: its whole lines, with a comment that ends the last, or if other
    /// code shares them, itself and the blanks after it. Those of two siblings never overlap.
    pub fn removal_span(self) -> Span {
        with_own_lines(self.document().text(), self.span())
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
        self.name_row().is_some_and(|name| name.kind() == Kind::GenericName)
    }

    /// The names before its `=`. A group such as `%pair:2` is one name.
    pub fn results(self) -> impl Iterator<Item = Name<'d>> {
        self.row().children().filter(|row| row.kind() == Kind::ResultName).filter_map(Name::of_row)
    }

    /// How many results it has: `%a, %pair:2` are three. A custom form without names counts as having none.
    pub fn result_count(self) -> usize {
        match self.results().map(Name::result_count).sum() {
            0 if self.is_generic() => self.types().flat_map(Type::results).count(),
            named => named,
        }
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
        let quoted = || self.attribute("sym_name").map(Attribute::span);
        let span = self.own_rows().find(|row| row.kind() == Kind::SymbolName).map(Row::span).or_else(quoted)?;
        let name = self.document().name_starting_at(span.start)?;
        (name.kind() == NameKind::Symbol && name.is_definition()).then_some(name)
    }

    /// Its regions.
    pub fn regions(self) -> impl Iterator<Item = Region<'d>> {
        self.own_rows().filter_map(Region::of_row)
    }

    /// The types that it spells out, outside attributes and regions. A generic operation has one:
    /// its function type.
    pub fn types(self) -> impl Iterator<Item = Type<'d>> {
        self.own_rows().filter_map(Type::of_row)
    }

    /// Its properties and attributes, with their names: the entries of its dictionaries, and in a
    /// custom form each `name = literal`, `name = word`, `name: literal`, `name(literal)` and `name<...>` too.
    ///
    /// The names are those of the text. A dialect may store `axis = 1` under another. The dictionary of an
    /// argument, as in `%a: i32 {k = 1}`, is among the [`attributes`](Name::attributes) of its name.
    pub fn attributes(self) -> impl Iterator<Item = (Cow<'d, str>, Attribute<'d>)> {
        let generic = self.row().descendants(|kind| kind == Kind::Properties);
        let generic = generic.filter(|row| row.kind() == Kind::Dictionary || row.is_in(Kind::Properties));
        let all = generic.filter_map(body::literal).chain(self.body().into_iter().flat_map(body::attributes));
        all.flat_map(|value| {
            let keyed = value.keyed();
            let entries = keyed.is_none().then(|| value.entries()).flatten();
            keyed.into_iter().chain(entries.into_iter().flatten())
        })
    }

    /// The first of [`attributes`](Self::attributes) with this name.
    pub fn attribute(self, name: &str) -> Option<Attribute<'d>> {
        self.attributes().find(|(key, _)| key == name).map(|(_, value)| value)
    }

    /// The literals that a custom form gives no name, such as the `1 : i32` of `arith.constant 1 : i32`
    /// and of `llvm.mlir.constant(1 : i32)`.
    pub fn unnamed_attributes(self) -> impl Iterator<Item = Attribute<'d>> {
        let all = self.body().into_iter().flat_map(body::attributes);
        all.filter(|value| value.key_span().is_none() && value.entries().is_none())
    }

    /// The bare words of a custom form, such as `private` in `func.func private @f` and `slt` in `arith.cmpi slt, ...`.
    pub fn keywords(self) -> impl Iterator<Item = Cow<'d, str>> {
        self.body().into_iter().flat_map(body::parts).filter_map(|part| match part {
            Part::Word(word) | Part::Clause { word: Some(word), .. } => Some(String::from_utf8_lossy(word.text())),
            _ => None,
        })
    }

    /// Its trailing `loc(...)`.
    pub fn location(self) -> Option<Attribute<'d>> {
        body::literal(self.row().child(Kind::Location)?)
    }

    /// The operation whose region holds it.
    pub fn parent(self) -> Option<Self> {
        self.row().ancestors().find_map(Self::of_row)
    }

    /// This operation and all those within it, each before those in its regions.
    pub fn walk(self) -> impl Iterator<Item = Self> {
        self.row().subtree().filter_map(Self::of_row)
    }

    pub(crate) fn body(self) -> Option<Row<'d>> {
        self.row().child(Kind::CustomBody)
    }

    /// Its rows, going into brackets but not into types, attributes or regions.
    pub(crate) fn own_rows(self) -> impl Iterator<Item = Row<'d>> {
        use Kind::*;
        let enters = |kind: Kind| matches!(kind, CustomBody | OperandList | SuccessorList | RegionList | Argument);
        self.row().descendants(move |kind| kind.is_group() || enters(kind))
    }

    fn name_row(self) -> Option<Row<'d>> {
        self.row().children().find(|row| matches!(row.kind(), Kind::CustomName | Kind::GenericName))
    }

    fn own_names(self, kinds: &'static [Kind]) -> impl Iterator<Item = Name<'d>> {
        self.own_rows().filter(move |row| kinds.contains(&row.kind())).filter_map(Name::of_row)
    }
}
