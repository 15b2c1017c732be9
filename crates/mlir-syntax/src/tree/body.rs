//! The one reading of a custom body.
//!
//! The grammar gives a body as a flat row of nodes, in which `axis = 1 : i32` is five. Here they
//! become parts, which attributes, constants, names and the types of values are all built on.

use crate::tree::syntax::Kind;
use crate::tree::table::Row;
use crate::words::{self, is_among};
use crate::{Attribute, Type};

#[derive(Clone, Copy)]
pub(crate) enum Part<'d> {
    /// `%x` or `%x#1`
    Operand(Row<'d>),
    /// The `%i` of `%i = %start`, or `%a: i32` in a signature.
    Declared(Row<'d>),
    /// `axis = 1`, `mode = fast`, `offset: [0]` or `fastmath<fast>`
    Keyed(Attribute<'d>),
    /// A literal or a dictionary without a key. A type after a literal is also a part of its own.
    Literal(Attribute<'d>),
    /// Brackets that are no literal. Parentheses take the word before them, as in `outs(...)`.
    Clause {
        word: Option<Row<'d>>,
        group: Row<'d>,
    },
    /// What introduces types.
    Link(Link),
    Type(Row<'d>),
    /// What stands where a type should, but is not all of one: `<4xf32>` or `uint<8>`.
    Stripped,
    Word(Row<'d>),
    Comma,
    /// A region, a symbol's name, a successor or an operator.
    Other,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Link {
    /// `:`
    Colon,
    /// `->`
    Arrow,
    /// `=>`
    Also,
    /// `to`, `into` or `as`, after a type.
    To,
    /// `from`, after a type.
    From,
}

/// The parts of a custom body, or of brackets within one.
pub(crate) fn parts(list: Row<'_>) -> Parts<'_> {
    Parts { next: list.first_child(), follows_type: false, awaits_type: false }
}

#[derive(Clone)]
pub(crate) struct Parts<'d> {
    next: Option<Row<'d>>,
    follows_type: bool,
    awaits_type: bool,
}

impl<'d> Iterator for Parts<'d> {
    type Item = Part<'d>;

    fn next(&mut self) -> Option<Part<'d>> {
        let (part, last) = self.read(self.next?);
        self.next = last.next();
        (self.awaits_type, self.follows_type) = match part {
            Part::Link(_) => (true, false),
            Part::Comma => (self.follows_type, false),
            Part::Type(_) | Part::Stripped => (false, true),
            // A list of types, or the sizes after one: `tensor<?xf32>{%n}`.
            Part::Clause { word: None, .. } => (false, self.awaits_type || self.follows_type),
            _ => (false, false),
        };
        Some(part)
    }
}

impl<'d> Parts<'d> {
    /// The part that starts with a row, and its last row.
    fn read(&self, row: Row<'d>) -> (Part<'d>, Row<'d>) {
        let next = |kind| row.next().filter(|next| next.kind() == kind);
        let part = match row.kind() {
            Kind::ValueUse => return (Part::Operand(row), next(Kind::ResultNumber).unwrap_or(row)),
            Kind::Argument => Part::Declared(row),
            Kind::Comma => Part::Comma,
            Kind::Colon => Part::Link(Link::Colon),
            Kind::Arrow => Part::Link(Link::Arrow),
            Kind::Operator if row.text() == b"=>" => Part::Link(Link::Also),
            Kind::Identifier | Kind::AttributeName | Kind::OperationReference => return self.read_word(row),
            Kind::String if next(Kind::Equals).is_some() => return self.read_word(row),
            Kind::AngleGroup if self.awaits_type => Part::Stripped,
            Kind::StrippedType => Part::Stripped,
            kind if kind.is_type() => Part::Type(row),
            kind => match literal(row) {
                Some(value) if next(Kind::Equals).is_none() => Part::Literal(value),
                _ if kind.is_group() => Part::Clause { word: None, group: row },
                _ => Part::Other,
            },
        };
        (part, row)
    }

    fn read_word(&self, word: Row<'d>) -> (Part<'d>, Row<'d>) {
        let keyed = |value: Option<Attribute<'d>>, last| Some((Part::Keyed(value?.with_key(word.span())), last));
        let longer = word.next().and_then(|next| match next.kind() {
            Kind::Equals => next.next().and_then(|value| keyed(keyed_value(value), value)),
            _ if self.follows_type && is_among(word.text(), words::CONVERSIONS) => Some((Part::Link(Link::To), word)),
            _ if self.follows_type && word.text() == words::SOURCE.as_bytes() => Some((Part::Link(Link::From), word)),
            Kind::AngleGroup if self.awaits_type => Some((Part::Stripped, next)),
            Kind::AngleGroup if !holds_values(next) && !next.text().starts_with(b"<{") => {
                keyed(Attribute::unchecked(next), next)
            }
            Kind::Colon => next.next().and_then(|value| keyed(literal(value), value)),
            Kind::ParenGroup | Kind::ArgumentList => Some((Part::Clause { word: Some(word), group: next }, next)),
            _ => None,
        });
        longer.unwrap_or((Part::Word(word), word))
    }
}

/// The attribute that a row is, with any type that the body writes beside it.
pub(crate) fn literal(row: Row<'_>) -> Option<Attribute<'_>> {
    if row.kind().is_type() || (row.kind() == Kind::SquareGroup && !is_array(row, |_| false)) {
        return None;
    }
    let attribute = Attribute::cast(row.document, row.node()?)?;
    let ty = if Attribute::is_constant(row.kind()) {
        // `memref.global @g : memref<2xf32> = dense<1.0>`
        row.previous().filter(|sign| sign.kind() == Kind::Equals).and_then(Row::previous).and_then(Type::of_row)
    } else {
        // The type at the end may as well be the operation's: `axis = 1 : tensor<4xf32>`.
        let ty = row.next().filter(|sign| sign.kind() == Kind::Colon).and_then(Row::next).and_then(Type::of_row);
        ty.filter(|&ty| attribute.can_have_type(ty))
    };
    Some(attribute.with_outer_type(ty))
}

/// The `name` of `name = value`, in a dictionary or in a custom body.
pub(crate) fn key(value: Row<'_>) -> Option<Row<'_>> {
    match value.previous()? {
        key if value.is_in(Kind::NamedAttribute) => Some(key),
        sign => sign.previous_token().filter(|_| sign.kind() == Kind::Equals),
    }
}

/// After a key, a word, a type and `<...>` are values too.
fn keyed_value(row: Row<'_>) -> Option<Attribute<'_>> {
    let row = if row.kind() == Kind::OperationReference { row.first_child()? } else { row };
    let is_value = match row.kind() {
        Kind::Identifier | Kind::AttributeName => true,
        Kind::AngleGroup => !holds_values(row),
        Kind::SquareGroup => is_array(row, |kind| kind == Kind::Identifier),
        kind => kind.is_type(),
    };
    if is_value { Attribute::unchecked(row) } else { literal(row) }
}

/// Brackets are an array only if they hold just literals, and what `allows` picks.
fn is_array(group: Row, allows: fn(Kind) -> bool) -> bool {
    group.descendants(|kind| kind == Kind::SquareGroup).all(|item| match item.kind() {
        Kind::Comma | Kind::Colon => true,
        kind => allows(kind) || item.node().and_then(|node| Attribute::cast(item.document, node)).is_some(),
    })
}

fn holds_values(group: Row) -> bool {
    group.descendants(Kind::is_group).any(|row| matches!(row.kind(), Kind::ValueUse | Kind::Argument | Kind::Region))
}

/// The literal of `(1 : i32)`, if that is all that the parentheses hold.
fn lone_literal(group: Row<'_>) -> Option<Attribute<'_>> {
    let mut parts = parts(Some(group).filter(|group| group.kind() == Kind::ParenGroup)?);
    match [(); 4].map(|()| parts.next()) {
        [Some(Part::Literal(value)), None, ..]
        | [Some(Part::Literal(value)), Some(Part::Link(Link::Colon)), Some(Part::Type(_)), None] => Some(value),
        _ => None,
    }
}

/// The attributes of a custom body, keyed or not. A dictionary without a key is given whole.
pub(crate) fn attributes(body: Row<'_>) -> impl Iterator<Item = Attribute<'_>> {
    parts(body).flat_map(|part| {
        let (own, group) = match part {
            Part::Keyed(value) | Part::Literal(value) => (Some(value), None),
            Part::Clause { word, group } => match lone_literal(group) {
                Some(value) => (Some(word.map_or(value, |word| value.with_key(word.span()))), None),
                None => (None, Some(group)),
            },
            _ => (None, None),
        };
        // In parentheses a dictionary belongs to an argument or a result. `<{...}>` holds properties.
        let inner = group.into_iter().flat_map(|group| {
            parts(group).filter_map(move |part| match part {
                Part::Keyed(value) if group.kind() != Kind::ArgumentList => Some(value),
                Part::Literal(value) if group.kind() == Kind::AngleGroup => value.entries().map(|_| value),
                _ => None,
            })
        });
        own.into_iter().chain(inner)
    })
}

/// The items of an array that a custom body writes as plain brackets.
pub(crate) fn items(group: Row<'_>) -> impl Iterator<Item = Attribute<'_>> {
    parts(group).filter_map(|part| match part {
        Part::Literal(value) | Part::Keyed(value) => Some(value),
        Part::Word(row) | Part::Clause { word: None, group: row } => keyed_value(row),
        Part::Type(row) if row.previous().is_none_or(|before| before.kind() != Kind::Colon) => keyed_value(row),
        _ => None,
    })
}
