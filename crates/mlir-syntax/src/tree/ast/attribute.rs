use std::borrow::Cow;

use tree_sitter::Node;

use super::loose;
use crate::syntax::{self, Kind, children, children_of_kind, kind};
use crate::values::{self, ValueError};
use crate::{Document, Element, Elements, Name, NumberType, Type, TypeKind};

/// An attribute. Every method but `span`, `text` and `node` looks through an alias.
#[derive(Clone, Copy)]
pub struct Attribute<'d> {
    pub(crate) document: &'d Document,
    node: Node<'d>,
    /// The type that a custom body writes beside it.
    outer_type: Option<Type<'d>>,
}

view!(Attribute);

/// Which attribute an [`Attribute`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AttributeKind {
    /// `unit`, or a key without a value.
    Unit,
    /// `true` or `false`
    Boolean,
    /// `1 : i32`
    Integer,
    /// `2.5 : f32`, or its bits as in `0x7FC00000 : f32`.
    Float,
    /// `"text"`
    String,
    /// `@a::@b`
    SymbolReference,
    /// `[a, b]`
    Array,
    /// `{key = value}`
    Dictionary,
    /// `array<i64: 1, 2>`, or `[:i64 1, 2]`.
    DenseArray,
    /// `dense<...> : type`
    DenseElements,
    /// `sparse<...> : type`
    SparseElements,
    /// `dense_resource<key> : type`
    DenseResource,
    /// `opaque<"dialect", "0x...">`
    OpaqueElements,
    /// `distinct[0]<...>`
    Distinct,
    /// `strided<...>`
    StridedLayout,
    /// `affine_map<...>`
    AffineMap,
    /// `affine_set<...>`
    AffineSet,
    /// `loc(...)`
    Location,
    /// A type, used as an attribute.
    Type,
    /// A dialect's own attribute.
    Dialect,
    /// An undefined alias, or what LLVM prints for a broken attribute.
    Unknown,
}

impl<'d> Attribute<'d> {
    pub(crate) fn cast(document: &'d Document, node: Node<'d>) -> Option<Self> {
        let known = own_kind(document, node).is_some() && kind(node) != Kind::NamedAttribute;
        (known && !node.is_missing()).then_some(Self { document, node, outer_type: None })
    }

    /// As `cast`, in a custom body, where brackets are an array only if they hold just literals.
    pub(super) fn cast_loose(document: &'d Document, node: Node<'d>) -> Option<Self> {
        let is_literal = |node: Node<'d>| match node.kind() {
            "[" | "]" | "," | ":" => true,
            _ => own_kind(document, node).is_some(),
        };
        let mut parts = syntax::descendants(node, |part| kind(part) == Kind::SquareGroup);
        (kind(node) != Kind::SquareGroup || parts.all(is_literal)).then(|| Self::cast(document, node))?
    }

    pub(crate) fn with_outer_type(self, outer_type: Option<Type<'d>>) -> Self {
        Self { outer_type, ..self }
    }

    pub(super) fn can_have_type(self, ty: Type) -> bool {
        match (kind(self.node), ty.kind()) {
            (Kind::Float, TypeKind::Number(number)) => matches!(number, NumberType::Float(_)),
            (Kind::Integer, TypeKind::Number(NumberType::Float(_))) => self.text().contains('x'),
            (Kind::Integer, TypeKind::Number(_)) => true,
            _ => false,
        }
    }

    pub(super) fn key(document: &'d Document, node: Node) -> Cow<'d, str> {
        syntax::lossy(syntax::unquote(document.bytes(node)))
    }

    pub(crate) fn is_constant(kind: Kind) -> bool {
        matches!(kind, Kind::DenseElements | Kind::Sparse | Kind::DenseResource | Kind::DenseArray)
    }

    pub(crate) fn constants_under(document: &'d Document, root: Node<'d>) -> impl Iterator<Item = Self> {
        let mut walk = syntax::Walk::new(root);
        // The last two leaves or types, for `type = dense<...>`.
        let mut before: [Option<Node>; 2] = [None; 2];
        std::iter::from_fn(move || {
            loop {
                let node = match walk.next()? {
                    syntax::Step::Enter(node) if Self::is_constant(kind(node)) => node,
                    syntax::Step::Enter(node) => {
                        if node.child_count() == 0 && !node.is_extra() {
                            before = [before[1], Some(node)];
                        }
                        continue;
                    }
                    syntax::Step::Leave(node) => {
                        before[1] = Some(node).filter(|node| !node.is_extra()).or(before[1]);
                        continue;
                    }
                };
                walk.skip_children();
                let assigned = before[1].is_some_and(|token| token.kind() == "=");
                let outer_type = before[0].filter(|_| assigned).and_then(|ty| Type::cast(document, ty));
                before = [None; 2];
                return Some(Self { document, node, outer_type });
            }
        })
    }

    /// What an alias stands for. Any other attribute, and an undefined alias, gives itself.
    pub fn resolve(self) -> Self {
        let target = (kind(self.node) == Kind::AttributeAlias).then(|| self.document.alias_target(self.node));
        target.flatten().and_then(|node| Self::cast(self.document, node)).unwrap_or(self)
    }

    /// Which attribute it is.
    pub fn kind(self) -> AttributeKind {
        let this = self.resolve();
        match own_kind(self.document, this.node).unwrap_or(AttributeKind::Unknown) {
            AttributeKind::Integer
                if matches!(this.ty().map(Type::kind), Some(TypeKind::Number(NumberType::Float(_)))) =>
            {
                AttributeKind::Float
            }
            other => other,
        }
    }

    /// The type written with it; of a dense array, its elements' type; of a type, that type.
    pub fn ty(self) -> Option<Type<'d>> {
        let this = self.resolve();
        let own = this.node.child_by_field_name("type").and_then(|node| Type::cast(self.document, node));
        Type::cast(self.document, this.node).or(own).or(this.outer_type)
    }

    /// The value of a number, a boolean or a string. `T` must have the attribute's kind and width,
    /// which without a type is `i64` or `f64`; [`Scalar`](crate::Scalar) takes any.
    pub fn value<T: Element>(self) -> Result<T, ValueError> {
        values::scalar(self.resolve())
    }

    /// Decodes a dense, sparse or resource constant, or a dense array.
    pub fn elements(self) -> Result<Elements, ValueError> {
        values::elements(self.resolve())
    }

    /// The items of an array of attributes.
    pub fn items(self) -> Option<impl Iterator<Item = Self>> {
        let (document, node) = (self.document, self.resolve().node);
        let strict =
            (kind(node) == Kind::Array).then(|| children(node).filter_map(move |item| Self::cast(document, item)));
        let group = (kind(node) == Kind::SquareGroup).then(|| loose::attributes(document, node).map(|(_, item)| item));
        (strict.is_some() || group.is_some()).then(|| strict.into_iter().flatten().chain(group.into_iter().flatten()))
    }

    /// The entries of a dictionary, in the order written.
    pub fn entries(self) -> Option<impl Iterator<Item = (Cow<'d, str>, Self)>> {
        let (document, node) = (self.document, self.resolve().node);
        let entries = (kind(node) == Kind::Dictionary).then(|| children_of_kind(node, Kind::NamedAttribute))?;
        Some(entries.filter_map(move |entry| {
            let value = match entry.child_by_field_name("value") {
                Some(value) => Self::cast(document, value)?,
                None => Self { document, node: entry, outer_type: None },
            };
            Some((Self::key(document, entry.child_by_field_name("name")?), value))
        }))
    }

    /// The entry of a dictionary with this name.
    pub fn get(self, name: &str) -> Option<Self> {
        self.entries()?.find(|(key, _)| key == name).map(|(_, value)| value)
    }

    /// The last symbol of a reference such as `@module::@function`.
    pub fn symbol(self) -> Option<Name<'d>> {
        let last = children_of_kind(self.resolve().node, Kind::SymbolUse).last()?;
        self.document.name_starting_at(last.start_byte())
    }
}

fn own_kind(document: &Document, node: Node) -> Option<AttributeKind> {
    Some(match kind(node) {
        Kind::Unit | Kind::NamedAttribute => AttributeKind::Unit,
        Kind::Boolean => AttributeKind::Boolean,
        Kind::Integer | Kind::IntegerAttribute => AttributeKind::Integer,
        Kind::Float | Kind::FloatAttribute => AttributeKind::Float,
        Kind::String | Kind::StringAttribute => AttributeKind::String,
        Kind::SymbolReference => AttributeKind::SymbolReference,
        Kind::Array | Kind::SquareGroup => AttributeKind::Array,
        Kind::Dictionary => AttributeKind::Dictionary,
        Kind::DenseArray => AttributeKind::DenseArray,
        Kind::DenseElements => AttributeKind::DenseElements,
        Kind::Sparse => AttributeKind::SparseElements,
        Kind::DenseResource => AttributeKind::DenseResource,
        Kind::Opaque => AttributeKind::OpaqueElements,
        Kind::Distinct => AttributeKind::Distinct,
        Kind::Strided => AttributeKind::StridedLayout,
        Kind::AffineMap => AttributeKind::AffineMap,
        Kind::AffineSet => AttributeKind::AffineSet,
        Kind::Location => AttributeKind::Location,
        Kind::DialectAttribute => AttributeKind::Dialect,
        Kind::AttributeAlias | Kind::Placeholder => AttributeKind::Unknown,
        _ => return Type::cast(document, node).map(|_| AttributeKind::Type),
    })
}
