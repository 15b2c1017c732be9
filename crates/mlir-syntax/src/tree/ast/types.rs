use tree_sitter::Node;

use crate::text::tokens::gap_len;
use crate::tree::syntax::{Field, Kind, children, field, kind};
use crate::tree::table::Row;
use crate::{Document, ElementType, FloatFormat, NumberType, Signedness};

/// A type. Every method but `span`, `text` and `node` looks through an alias.
#[derive(Clone, Copy)]
pub struct Type<'d> {
    pub(crate) document: &'d Document,
    node: Node<'d>,
}

view_of_node!(Type);

/// Which type a [`Type`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TypeKind {
    /// An integer, a float or `index`.
    Number(NumberType),
    /// `none`
    None,
    /// `token`
    Token,
    /// `complex<T>`
    Complex,
    /// `tuple<...>`
    Tuple,
    /// `(...) -> ...`
    Function,
    /// `tensor<...>`
    Tensor,
    /// `memref<...>`
    Memref,
    /// `vector<...>`
    Vector,
    /// A dialect's own type.
    Dialect,
    /// An undefined alias, a float format that this crate does not know, or a broken type.
    Unknown,
}

/// One size of a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Dimension {
    /// `4`
    Fixed(u64),
    /// `?`
    Dynamic,
    /// `[4]`: a multiple of this that is known only at run time.
    Scalable(u64),
}

impl<'d> Type<'d> {
    pub(crate) fn cast(document: &'d Document, node: Node<'d>) -> Option<Self> {
        (kind(node).is_type() && !node.is_missing()).then_some(Self { document, node })
    }

    pub(crate) fn of_row(row: Row<'d>) -> Option<Self> {
        Some(Self { document: row.document, node: row.node().filter(|_| row.kind().is_type())? })
    }

    /// What an alias stands for. Any other type, and an undefined alias, gives itself.
    pub fn resolve(self) -> Self {
        let target = (kind(self.node) == Kind::TypeAlias).then(|| self.document.alias_target(self.node));
        target.flatten().and_then(|node| Self::cast(self.document, node)).unwrap_or(self)
    }

    /// Which type it is.
    pub fn kind(self) -> TypeKind {
        let this = self.resolve();
        match kind(this.node) {
            Kind::IntegerType => integer_type(&this.text()).map_or(TypeKind::Unknown, TypeKind::Number),
            Kind::FloatType => FloatFormat::from_name(&this.text())
                .map_or(TypeKind::Unknown, |format| TypeKind::Number(NumberType::Float(format))),
            Kind::IndexType => TypeKind::Number(NumberType::Index),
            Kind::NoneType => TypeKind::None,
            Kind::TokenType => TypeKind::Token,
            Kind::ComplexType => TypeKind::Complex,
            Kind::TupleType => TypeKind::Tuple,
            Kind::FunctionType => TypeKind::Function,
            Kind::TensorType => TypeKind::Tensor,
            Kind::MemrefType => TypeKind::Memref,
            Kind::VectorType => TypeKind::Vector,
            Kind::DialectType | Kind::StrippedType => TypeKind::Dialect,
            _ => TypeKind::Unknown,
        }
    }

    /// The sizes of a tensor, memref or vector. `None` for any other type, and for `tensor<*xT>`.
    pub fn shape(self) -> Option<Vec<Dimension>> {
        let node = self.resolve().node;
        if !matches!(kind(node), Kind::TensorType | Kind::MemrefType | Kind::VectorType) {
            return None;
        }
        field(node, Field::Shape).map_or(Some(Vec::new()), |list| dimensions(self.document.bytes(list)))
    }

    /// The elements' type of a tensor, memref, vector or complex type.
    pub fn element_type(self) -> Option<Self> {
        let node = self.resolve().node;
        let element = field(node, Field::Element).filter(|_| kind(node) != Kind::TupleType)?;
        Some(Self::cast(self.document, element)?.resolve())
    }

    /// The members of a tuple.
    pub fn members(self) -> impl Iterator<Item = Self> {
        self.types_in(Some(self.resolve().node).filter(|&node| kind(node) == Kind::TupleType))
    }

    /// The inputs of a function type.
    pub fn inputs(self) -> impl Iterator<Item = Self> {
        self.types_in(field(self.resolve().node, Field::Inputs))
    }

    /// The results of a function type.
    pub fn results(self) -> impl Iterator<Item = Self> {
        let results = field(self.resolve().node, Field::Results);
        let single = results.and_then(|node| Self::cast(self.document, node));
        single.into_iter().chain(self.types_in(results.filter(|&node| kind(node) == Kind::TypeList)))
    }

    /// How a constant's elements of this type are decoded. As in LLVM, those of any type that is
    /// no number are strings.
    pub(crate) fn as_element(self) -> Option<ElementType> {
        match self.kind() {
            TypeKind::Number(number) => Some(ElementType::Number(number)),
            TypeKind::Complex => match self.element_type()?.kind() {
                TypeKind::Number(part) => Some(ElementType::Complex(part)),
                _ => None,
            },
            TypeKind::Unknown => None,
            _ => Some(ElementType::String),
        }
    }

    fn types_in(self, list: Option<Node<'d>>) -> impl Iterator<Item = Self> {
        list.into_iter().flat_map(children).filter_map(move |node| Self::cast(self.document, node))
    }
}

fn integer_type(name: &str) -> Option<NumberType> {
    let (prefix, width) = name.split_once('i')?;
    let signedness = match prefix {
        "s" => Signedness::Signed,
        "u" => Signedness::Unsigned,
        _ => Signedness::Signless,
    };
    Some(NumberType::Integer { width: width.parse().ok()?, signedness })
}

fn dimensions(mut text: &[u8]) -> Option<Vec<Dimension>> {
    let mut shape = Vec::new();
    let mut scalable = false;
    loop {
        text = &text[gap_len(text)..];
        let digits = text.iter().take_while(|byte| byte.is_ascii_digit()).count();
        match text.first() {
            None => return Some(shape),
            Some(b'*') => return None,
            Some(b'?') => shape.push(Dimension::Dynamic),
            Some(&bracket @ (b'[' | b']')) => scalable = bracket == b'[',
            Some(b'0'..=b'9') => {
                let size = str::from_utf8(&text[..digits]).ok()?.parse().ok()?;
                shape.push(if scalable { Dimension::Scalable(size) } else { Dimension::Fixed(size) });
            }
            Some(_) => {}
        }
        text = &text[digits.max(1)..];
    }
}
