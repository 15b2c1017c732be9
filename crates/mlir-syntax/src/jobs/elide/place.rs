//! What may stand in the place of a constant, so that its operation stays valid.

use crate::text::tokens::unquote;
use crate::tree::body;
use crate::tree::syntax::Kind;
use crate::tree::table::Row;
use crate::words::{self, is_among};
use crate::{Document, Name, Operation};

/// In order from the most freedom to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Takes {
    /// Any constant, so also a resource without data.
    Any,
    /// Only `dense<...>`.
    Dense,
    /// Only the very same integers.
    Itself,
}

/// For the constant that starts at a byte.
pub(super) fn takes(document: &Document, start: usize) -> Takes {
    let Some(row) = document.rows_at(start).next() else { return Takes::Any };
    let definition = row.parent().filter(|parent| parent.kind() == Kind::AttributeAliasDefinition);
    let uses = definition.and_then(Name::of_row).into_iter().flat_map(Name::uses);
    uses.map(Name::row).chain([row]).map(at_row).max().unwrap_or(Takes::Any)
}

/// Whether a byte lies within a type.
pub(super) fn is_in_type(document: &Document, offset: usize) -> bool {
    within_operation(document.rows_at(offset)).any(|row| row.kind().is_type())
}

/// Whether a byte lies where an operation keeps its data: in a dialect's attribute, under a key such as `value`,
/// or anywhere in a constant or a global.
pub(super) fn holds_data(document: &Document, offset: usize) -> bool {
    let has_key = |row: Row, words| body::key(row).is_some_and(|key| is_among(&unquote(key.text()), words));
    let rows = || within_operation(document.rows_at(offset));
    let name = document.rows_at(offset).find_map(Operation::of_row).map(|it| it.name().to_ascii_lowercase());
    let is_constant = name.is_some_and(|name| name.ends_with(words::CONSTANT) || name.contains(words::VARIABLE));
    !rows().any(|row| has_key(row, words::INDEX_KEYS))
        && (is_constant || rows().any(|row| row.kind() == Kind::DialectAttribute || has_key(row, words::VALUE_KEYS)))
}

fn at_row(row: Row) -> Takes {
    // A comment or a message has no row, so this is the block around it.
    if matches!(row.kind(), Kind::SourceFile | Kind::Region | Kind::Block | Kind::Operation | Kind::Error) {
        return Takes::Any;
    }
    let key = body::key(row).map(|key| unquote(key.text()));
    let key_is_among = |words| key.as_ref().is_some_and(|key| is_among(key, words));
    let operation = row.ancestors().find_map(Operation::of_row).map(Operation::name).unwrap_or_default();
    let is_named = |starts: &[&str]| starts.iter().any(|start| operation.starts_with(start));
    let is_read_by_dialect =
        within_operation(std::iter::once(row).chain(row.ancestors())).any(|outer| match outer.kind() {
            Kind::DialectAttribute => true,
            // A property has the kind of attribute that its operation declares.
            Kind::Properties => !key_is_among(words::VALUE_KEYS),
            Kind::AngleGroup => !key_is_among(words::VALUE_KEYS),
            kind => kind.is_type(),
        });
    match () {
        () if key_is_among(words::INDEX_KEYS) || is_named(words::SHAPE_CONSTANTS) => Takes::Itself,
        () if is_read_by_dialect || is_named(words::DENSE_ONLY) => Takes::Dense,
        () => Takes::Any,
    }
}

fn within_operation<'d>(rows: impl Iterator<Item = Row<'d>>) -> impl Iterator<Item = Row<'d>> {
    rows.take_while(|row| !matches!(row.kind(), Kind::Operation | Kind::Block))
}
