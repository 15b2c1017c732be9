//! What LLVM's parser refuses in every dialect, and one node is enough to tell.

use foldhash::{HashMap, HashMapExt};

use super::{Diagnostic, DiagnosticKind};
use crate::text::quote::excerpt;
use crate::text::tokens::{gap_len, is_word_byte, unquote};
use crate::tree::body::{self, Link, Part};
use crate::tree::syntax::Kind;
use crate::tree::table::Row;
use crate::words::{self, is_among};
use crate::{Attribute, Document, Name, Operation, Scalar, Span, Type, TypeKind, ValueErrorKind};

/// The rows that the rules hold for. Within its own type or attribute, a dialect has its own.
pub(super) fn rows(document: &Document) -> impl Iterator<Item = Row<'_>> {
    document.row(0).descendants(|kind| kind != Kind::DialectBody)
}

pub(super) fn check(row: Row, found: &mut Vec<Diagnostic>) {
    match row.kind() {
        Kind::Dictionary if is_whole(row) => repeated_keys(row, found),
        Kind::AffineMap | Kind::AffineSet if is_whole(row) => affine_variables(row, found),
        Kind::UnknownType => found.extend(row.first_child().map(unknown_type)),
        Kind::StrippedType if must_be_whole(row) => found.extend(row.first_child().map(unknown_type)),
        Kind::GenericName => found.extend(row.parent().and_then(Operation::of_row).and_then(wrong_count)),
        _ => found.extend(constant(row).and_then(misfit)),
    }
}

/// The constant to check at a row. LLVM does not check a resource against its type.
fn constant(row: Row<'_>) -> Option<Attribute<'_>> {
    match row.kind() {
        Kind::CustomName => lone_number(row),
        Kind::IntegerAttribute if fits_at_sight(row.text()) => None,
        Kind::IntegerAttribute | Kind::FloatAttribute | Kind::DenseElements | Kind::Sparse | Kind::DenseArray => {
            body::literal(row)
        }
        _ => None,
    }
}

fn is_whole(row: Row) -> bool {
    row.node().is_some_and(|node| !node.has_error())
}

pub(super) fn repeated(span: Span, first: Span, message: String) -> Diagnostic {
    Diagnostic::new(DiagnosticKind::Redefined, span, message).with_related(first)
}

/// Whether a type stands directly in an operation that is known to spell its types out.
fn must_be_whole(ty: Row) -> bool {
    let is_part = |kind| matches!(kind, Kind::Argument | Kind::ArgumentList | Kind::ParenGroup | Kind::CustomBody);
    let owner = ty.ancestors().take(5).find(|row| !is_part(row.kind()));
    let name = owner.and_then(|owner| owner.child(Kind::CustomName));
    name.is_some_and(|name| words::WHOLE_TYPES.iter().any(|dialect| name.text().starts_with(dialect.as_bytes())))
}

/// The grammar takes any word in a type's place, so that the tree around it stays whole.
fn unknown_type(name: Row) -> Diagnostic {
    let message = format!("`{}` is no builtin type, and a dialect's type starts with `!`", excerpt(name.text()));
    Diagnostic::new(DiagnosticKind::Syntax, name.span(), message)
}

fn repeated_keys(dictionary: Row, found: &mut Vec<Diagnostic>) {
    if dictionary.children().nth(1).is_none() {
        return;
    }
    // In a custom body, `{a, a}` may be a dialect's list of words.
    let is_loose = dictionary.parent().is_some_and(|outer| outer.kind() == Kind::CustomBody || outer.kind().is_group());
    let keys = dictionary.children().filter_map(Row::first_child).filter(|key| !is_loose || key.next().is_some());
    let mut seen = HashMap::new();
    for key in keys {
        let first = seen.entry(unquote(key.text())).or_insert(key.span());
        if *first != key.span() {
            let message = format!("the dictionary already has the key `{}`", excerpt(key.text()));
            found.push(repeated(key.span(), first.clone(), message));
        }
    }
}

/// Reads the text, in which the words before `->` or `:` are declared and those after it are used.
fn affine_variables(map: Row, found: &mut Vec<Diagnostic>) {
    let (text, end) = (map.document.text(), map.span().end);
    let mut at = map.span().start + "affine_map".len();
    let (mut declared, mut is_declaring) = (HashMap::new(), true);
    while at < end {
        let len = text[at..end].iter().take_while(|byte| is_word_byte(byte)).count();
        let (word, span) = (&text[at..at + len], at..at + len);
        if word.first().is_none_or(u8::is_ascii_digit) {
            is_declaring &= !matches!(text[at], b'-' | b':');
        } else if is_declaring {
            if let Some(first) = declared.insert(word, span.clone()) {
                found.push(repeated(span, first, format!("`{}` is already defined", excerpt(word))));
            }
        } else if !declared.contains_key(word) && !is_among(word, crate::words::AFFINE_OPERATORS) {
            let message = format!("`{}` is not among the dimensions and symbols", excerpt(word));
            found.push(Diagnostic::new(DiagnosticKind::Undefined, span, message));
        }
        at += len.max(1);
        at += gap_len(&text[at..end]);
    }
}

/// The type of a generic operation has an input for each operand, and a result for each name.
fn wrong_count(operation: Operation) -> Option<Diagnostic> {
    let row = operation.row();
    let ty = row.child(Kind::FunctionType).filter(|&ty| is_whole(ty))?;
    let (operands, inputs) = (row.child(Kind::OperandList)?, ty.first_child()?);
    let count = |list: Row| match list.kind() {
        Kind::TypeList | Kind::OperandList => list.children().filter(|item| item.kind() != Kind::ResultNumber).count(),
        _ => 1,
    };
    // `<<NULL VALUE>>` may stand for a result's name.
    let named =
        if row.child(Kind::Placeholder).is_some() { 0 } else { operation.results().map(Name::result_count).sum() };
    let (what, written, typed, span) = match (count(operands), count(inputs), count(inputs.next()?)) {
        (written, typed, _) if written != typed => ("operand", written, typed, operands.span()),
        (_, _, typed) if named > 0 && named != typed => ("result", named, typed, row.first_child()?.span()),
        _ => return None,
    };
    let plural = if written == 1 { "" } else { "s" };
    let message = format!("the operation has {written} {what}{plural}, and its type has {typed}");
    is_whole(row).then(|| Diagnostic::new(DiagnosticKind::Syntax, span, message))
}

/// Most integers are a few digits of a wide type, and need no decoding.
fn fits_at_sight(integer: &[u8]) -> bool {
    let digits = integer.iter().take_while(|byte| byte.is_ascii_digit()).count();
    digits <= 9 && matches!(&integer[digits..], b"" | b" : i32" | b" : i64" | b" : index")
}

/// The number of `x.constant 1 : i8`. Any other number in a custom body its dialect may read as it likes.
fn lone_number(name: Row<'_>) -> Option<Attribute<'_>> {
    let prefix = name.text().strip_suffix(words::CONSTANT.as_bytes())?;
    let body = name.next().filter(|body| prefix.ends_with(b".") && body.kind() == Kind::CustomBody)?;
    let mut parts = body::parts(Some(body).filter(|body| !fits_at_sight(body.text()))?);
    let [Some(Part::Literal(number)), Some(Part::Link(Link::Colon)), Some(Part::Type(ty)), None] =
        [(); 4].map(|()| parts.next())
    else {
        return None;
    };
    let is_number = matches!(body.first_child()?.kind(), Kind::Integer | Kind::Float);
    let ty = Type::of_row(ty).filter(|ty| is_number && matches!(ty.kind(), TypeKind::Number(_) | TypeKind::Unknown))?;
    Some(number.with_outer_type(Some(ty)))
}

fn misfit(constant: Attribute) -> Option<Diagnostic> {
    let error = if constant.has_elements() { constant.elements().err() } else { constant.value::<Scalar>().err() }?;
    // Only its dialect knows how elements of its own type are written.
    let is_foreign = constant.ty().and_then(Type::element_type).is_some_and(|ty| ty.kind() == TypeKind::Dialect);
    if error.kind() != ValueErrorKind::Invalid || is_foreign || constant.own_node().has_error() {
        return None;
    }
    // The fault may lie in the definition of a type alias.
    let span = Some(error.span()).filter(|span| span.start >= constant.span().start).unwrap_or(constant.span());
    Some(Diagnostic::new(DiagnosticKind::Constant, span, error.to_string()))
}
