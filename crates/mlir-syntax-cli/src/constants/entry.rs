//! What is listed of a constant. It outlives its piece.

use mlir_syntax::{Attribute, AttributeKind, ElementType, Elements, Piece, Position, ValueError};

use crate::report::Offset;

/// `P` is how its places are given.
pub struct Constant<P = Position> {
    pub position: P,
    /// The global, alias or resource that it is the value of.
    pub name: Option<String>,
    pub kind: &'static str,
    pub element_type: Option<String>,
    pub shape: Option<Vec<u64>>,
    /// Where the data of a resource stands.
    pub blob: Option<P>,
    pub elements: Result<Elements, (P, ValueError)>,
}

impl Constant<Offset> {
    pub fn new(piece: &Piece, name: Option<String>, attribute: Attribute) -> Self {
        let kind = match attribute.kind() {
            AttributeKind::DenseArray => "array",
            AttributeKind::SparseElements => "sparse",
            AttributeKind::DenseResource => "resource",
            _ => "dense",
        };
        let elements = attribute.elements().map_err(|error| (Offset::new(piece, error.span().start), error));
        let element_type = match elements.as_ref().map(Elements::element_type) {
            Ok(ElementType::String) | Err(_) => attribute.element_type().map(|ty| ty.resolve().text().into()),
            Ok(number) => Some(number.to_string()),
        };
        let shape = elements.as_ref().map_or_else(|_| attribute.static_shape(), |it| Some(it.shape().into()));
        let blob = attribute.blob().map(|blob| Offset::new(piece, blob.start));
        Self { position: Offset::new(piece, attribute.span().start), name, kind, element_type, shape, blob, elements }
    }

    /// With its places in this piece. The copy shares its data.
    pub fn within(&self, piece: &Piece) -> Constant {
        Constant {
            position: self.position.position(piece),
            name: self.name.clone(),
            kind: self.kind,
            element_type: self.element_type.clone(),
            shape: self.shape.clone(),
            blob: self.blob.map(|blob| blob.position(piece)),
            elements: self.elements.clone().map_err(|(offset, error)| (offset.position(piece), error)),
        }
    }
}
