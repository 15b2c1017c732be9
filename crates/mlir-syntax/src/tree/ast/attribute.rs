use std::borrow::Cow;

use tree_sitter::Node;

use crate::meaning::values::{self, ValueError};
use crate::text::tokens::{lossy, unquote};
use crate::tree::body;
use crate::tree::syntax::{Field, Kind, children, children_of_kind, field, kind};
use crate::tree::table::Row;
use crate::{Document, Element, Elements, Name, NumberType, Span, Type, TypeKind};

/// An attribute. Every method but `span`, `key_span`, `text` and `node` looks through an alias.
#[derive(Clone, Copy)]
pub struct Attribute<'d> {
    pub(crate) document: &'d Document,
    node: Node<'d>,
    /// The type that a custom body writes beside it.
    outer_type: Option<Type<'d>>,
    /// The start and the end of its key.
    key: Option<[u32; 2]>,
}

view_of_node!(Attribute);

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
    /// A dialect's own attribute, or in a custom body just its `<...>`.
    Dialect,
    /// An undefined alias, or what LLVM prints for a broken attribute.
    Unknown,
    /// A bare word in a custom body, as the `fast` of `mode = fast`.
    Keyword,
}

impl<'d> Attribute<'d> {
    pub(crate) fn cast(document: &'d Document, node: Node<'d>) -> Option<Self> {
        let own = kind(node);
        let needs_a_key =
            matches!(own, Kind::NamedAttribute | Kind::Identifier | Kind::AttributeName | Kind::AngleGroup);
        (own_kind(own).is_some() && !needs_a_key && !node.is_missing()).then(|| Self::new(document, node))
    }

    /// The view of a row that only its place makes an attribute.
    pub(crate) fn unchecked(row: Row<'d>) -> Option<Self> {
        Some(Self::new(row.document, row.node()?))
    }

    fn new(document: &'d Document, node: Node<'d>) -> Self {
        Self { document, node, outer_type: None, key: None }
    }

    pub(crate) fn with_key(self, key: Span) -> Self {
        Self { key: Some([key.start as u32, key.end as u32]), ..self }
    }

    /// With its key, without quotes or escapes.
    pub(crate) fn keyed(self) -> Option<(Cow<'d, str>, Self)> {
        Some((lossy(unquote(&self.document.text()[self.key_span()?])), self))
    }

    pub(crate) fn with_outer_type(self, outer_type: Option<Type<'d>>) -> Self {
        Self { outer_type, ..self }
    }

    pub(crate) fn can_have_type(self, ty: Type) -> bool {
        match (kind(self.node), ty.kind()) {
            (Kind::Float, TypeKind::Number(number)) => matches!(number, NumberType::Float(_)),
            (Kind::Integer, TypeKind::Number(NumberType::Float(_))) => self.text().contains('x'),
            (Kind::Integer, TypeKind::Number(_)) => true,
            _ => false,
        }
    }

    pub(crate) fn has_elements(self) -> bool {
        Self::is_constant(kind(self.node))
    }

    pub(crate) fn is_constant(kind: Kind) -> bool {
        matches!(kind, Kind::DenseElements | Kind::Sparse | Kind::DenseResource | Kind::DenseArray)
    }

    /// Where its key is written, if it was found under one: by [`Operation::attributes`](crate::Operation::attributes),
    /// [`entries`](Self::entries), or the like.
    pub fn key_span(self) -> Option<Span> {
        self.key.map(|[start, end]| start as usize..end as usize)
    }

    /// What an alias stands for. Any other attribute, and an undefined alias, gives itself.
    pub fn resolve(self) -> Self {
        let target = (kind(self.node) == Kind::AttributeAlias).then(|| self.document.alias_target(self.node));
        target.flatten().and_then(|node| Self::cast(self.document, node)).unwrap_or(self)
    }

    /// Which attribute it is.
    pub fn kind(self) -> AttributeKind {
        let this = self.resolve();
        match own_kind(kind(this.node)).unwrap_or(AttributeKind::Unknown) {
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
        let own = field(this.node, Field::Type).and_then(|node| Type::cast(self.document, node));
        Type::cast(self.document, this.node).or(own).or(this.outer_type)
    }

    /// The value of a number, a boolean or a string. `T` must have the attribute's kind and width,
    /// which without a type is `i64` or `f64`; [`Scalar`](crate::Scalar) takes any.
    pub fn value<T: Element>(self) -> Result<T, ValueError> {
        values::scalar(self.resolve())
    }

    /// Decodes a dense, sparse or resource constant, or a dense array, to the bits that LLVM 22 gives it.
    ///
    /// Decimal text is read as an `f64` and rounded once, so `f80` and `f128` get their full precision only from
    /// hex. Hex data of `i1` is read as packed bits wherever that size fits, and otherwise as a byte for each.
    /// Integers of over 4,096 bits are not decoded. Unlike in LLVM, `array<ui32: -1>` is an error.
    pub fn elements(self) -> Result<Elements, ValueError> {
        values::elements(self.resolve())
    }

    /// The items of an array of attributes.
    pub fn items(self) -> Option<impl Iterator<Item = Self>> {
        let (document, node) = (self.document, self.resolve().node);
        let strict =
            (kind(node) == Kind::Array).then(|| children(node).filter_map(move |item| Self::cast(document, item)));
        let group = (kind(node) == Kind::SquareGroup).then(|| document.row_of(node).into_iter().flat_map(body::items));
        (strict.is_some() || group.is_some()).then(|| strict.into_iter().flatten().chain(group.into_iter().flatten()))
    }

    /// The entries of a dictionary, in the order written.
    pub fn entries(self) -> Option<impl Iterator<Item = (Cow<'d, str>, Self)>> {
        let (document, node) = (self.document, self.resolve().node);
        let entries = (kind(node) == Kind::Dictionary).then(|| children_of_kind(node, Kind::NamedAttribute))?;
        Some(entries.filter_map(move |entry| {
            let value = match field(entry, Field::Value) {
                Some(value) => Self::cast(document, value)?,
                None => Self::new(document, entry),
            };
            value.with_key(field(entry, Field::Name)?.byte_range()).keyed()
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

fn own_kind(kind: Kind) -> Option<AttributeKind> {
    Some(match kind {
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
        Kind::DialectAttribute | Kind::AngleGroup => AttributeKind::Dialect,
        Kind::Identifier | Kind::AttributeName => AttributeKind::Keyword,
        Kind::AttributeAlias | Kind::Placeholder => AttributeKind::Unknown,
        other => return other.is_type().then_some(AttributeKind::Type),
    })
}
