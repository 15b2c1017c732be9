//! What is listed of a constant. It outlives its piece.

use mlir_syntax::{Attribute, AttributeKind, Dimension, ElementType, Elements, Piece, Position, ValueError};

pub struct Constant {
    pub position: Position,
    /// The global, alias or resource that it is the value of.
    pub name: Option<String>,
    pub kind: &'static str,
    pub element_type: Option<String>,
    pub shape: Option<Vec<u64>>,
    /// Where the data of a resource stands.
    pub blob: Option<Position>,
    pub elements: Result<Elements, (Position, ValueError)>,
}

impl Constant {
    pub fn new(piece: &Piece, name: Option<String>, attribute: Attribute) -> Self {
        let kind = match attribute.kind() {
            AttributeKind::DenseArray => "array",
            AttributeKind::SparseElements => "sparse",
            AttributeKind::DenseResource => "resource",
            _ => "dense",
        };
        let elements = attribute.elements().map_err(|error| (piece.position(error.span().start), error));
        let element_type = match elements.as_ref().map(Elements::element_type) {
            Ok(ElementType::String) | Err(_) => attribute.element_type().map(|ty| ty.resolve().text().into()),
            Ok(number) => Some(number.to_string()),
        };
        let shape = elements.as_ref().map_or_else(|_| static_shape(attribute), |it| Some(it.shape().into()));
        let blob = attribute.blob().map(|blob| piece.position(blob.start));
        Self { position: piece.position(attribute.span().start), name, kind, element_type, shape, blob, elements }
    }
}

fn static_shape(attribute: Attribute) -> Option<Vec<u64>> {
    let size = |dimension| if let Dimension::Fixed(size) = dimension { Some(size) } else { None };
    attribute.ty()?.shape()?.into_iter().map(size).collect()
}
