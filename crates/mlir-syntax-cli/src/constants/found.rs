//! The constants of a document, decoded and named.

use std::collections::HashMap;

use mlir_syntax::{Attribute, AttributeKind, Dimension, ElementType, Elements, NameKind, Piece, Position};
use mlir_syntax::{SymbolKind, Type, ValueError};

pub struct Constant {
    pub position: Position,
    /// The global, alias or resource that it is the value of.
    pub name: Option<String>,
    pub kind: &'static str,
    pub element_type: Option<String>,
    pub shape: Option<Vec<u64>>,
    pub elements: Result<Elements, (Position, ValueError)>,
}

pub fn constants(piece: &Piece) -> Vec<Constant> {
    let document = piece.document();
    let aliases = document.names().filter(|name| name.kind() == NameKind::AttributeAlias && name.is_definition());
    let mut alias_at = HashMap::new();
    for (alias, value) in aliases.filter_map(|alias| Some((alias, alias.aliased()?))) {
        alias_at.entry(value.span().start).or_insert(alias);
    }
    let globals: Vec<_> = document.symbols().filter(|symbol| symbol.kind == SymbolKind::Variable).collect();
    let name = |attribute: Attribute| {
        let start = attribute.span().start;
        let global = globals[..globals.partition_point(|global| global.span.start <= start)].last();
        let global = global.filter(|global| global.span.contains(&start)).map(|global| global.name);
        let name = global.or_else(|| alias_at.get(&start).copied()).map(|name| name.bare().into_owned());
        name.or_else(|| {
            let key = &document.text()[attribute.node().child_by_field_name("name")?.byte_range()];
            Some(String::from_utf8_lossy(key).trim_matches('"').into())
        })
    };
    document.constants().map(|attribute| decode(piece, attribute, name(attribute))).collect()
}

fn decode(piece: &Piece, attribute: Attribute, name: Option<String>) -> Constant {
    let kind = match attribute.kind() {
        AttributeKind::DenseArray => "array",
        AttributeKind::SparseElements => "sparse",
        AttributeKind::DenseResource => "resource",
        _ => "dense",
    };
    let elements = attribute.elements().map_err(|error| (piece.position(error.span().start), error));
    let written = if kind == "array" { attribute.ty() } else { attribute.ty().and_then(Type::element_type) };
    let element_type = match elements.as_ref().map(Elements::element_type) {
        Ok(ElementType::String) | Err(_) => written.map(|ty| ty.resolve().text().into()),
        Ok(number) => Some(number.to_string()),
    };
    let shape = elements.as_ref().map_or_else(|_| static_shape(attribute), |elements| Some(elements.shape().into()));
    Constant { position: piece.position(attribute.span().start), name, kind, element_type, shape, elements }
}

fn static_shape(attribute: Attribute) -> Option<Vec<u64>> {
    let size = |dimension| if let Dimension::Fixed(size) = dimension { Some(size) } else { None };
    attribute.ty()?.shape()?.into_iter().map(size).collect()
}
