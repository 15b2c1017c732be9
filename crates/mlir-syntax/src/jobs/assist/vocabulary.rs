//! The words that a document uses, and those that MLIR itself has.

use crate::tree::syntax::{Kind, descendants, kind};
use crate::words::CORE_OPERATIONS;
use crate::{Document, FloatFormat, Span, Type};

/// Nobody picks a longer one from a menu.
const MAX_LEN: usize = 120;

/// The builtin types that hold others.
pub(super) const CONTAINER_TYPES: &[&str] = &["tensor", "memref", "vector", "complex", "tuple"];

const SCALAR_TYPES: &[&str] = &[
    "f32", "i32", "index", "i64", "i1", "f16", "bf16", "f64", "i8", "i16", "si8", "si16", "si32", "si64", "ui8",
    "ui16", "ui32", "ui64",
];

/// What `--verify-diagnostics` reads.
const EXPECTATIONS: &[&str] = &["expected-error", "expected-warning", "expected-note", "expected-remark"];

/// What a word is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum WordKind {
    /// The name of an operation, without quotes.
    Operation,
    /// A whole type, as `tensor<4xf32>`. An alias is a [`Name`](crate::Name) instead.
    Type,
    /// The name of a dialect's attribute, as `#arith.overflow`.
    Attribute,
    /// The key of an attribute.
    Key,
    /// The type of the elements, after the shape in `tensor<4x`. It is only ever expected.
    ElementType,
    /// The first word of a comment, as `CHECK:` or `expected-error`. It is only ever expected.
    Directive,
}

/// Every occurrence of a word, in source order.
pub fn words(document: &Document) -> impl Iterator<Item = (Span, WordKind)> {
    let holds_words = |node| !matches!(kind(node), Kind::DirectiveComment | Kind::ElementList | Kind::FileMetadata);
    descendants(document.tree().root_node(), holds_words).filter_map(move |node| {
        let span = node.byte_range();
        let word = match kind(node) {
            Kind::GenericName => (span.start + 1..span.end.saturating_sub(1), WordKind::Operation),
            Kind::CustomName => (span, WordKind::Operation),
            Kind::DialectAttributeName => (span, WordKind::Attribute),
            // In a custom body, a word before `<` has this kind too.
            Kind::AttributeName if !document.text()[span.end..].starts_with(b"<") => (span, WordKind::Key),
            Kind::TypeAlias | Kind::FunctionType => return None,
            _ => (Type::cast(document, node).filter(|_| !node.has_error())?.span(), WordKind::Type),
        };
        let is_short = |text: &[u8]| (1..=MAX_LEN).contains(&text.len()) && !text.iter().any(u8::is_ascii_control);
        document.text().get(word.0.clone()).is_some_and(is_short).then_some(word)
    })
}

/// The words of a kind that MLIR itself has, the most common first. Those of a directive are the
/// ones that need no RUN line to name them.
pub fn builtin_words(kind: WordKind) -> Vec<&'static str> {
    let floats = FloatFormat::NAMES.iter().copied().filter(|name| !SCALAR_TYPES.contains(name));
    let scalars = SCALAR_TYPES.iter().copied();
    match kind {
        WordKind::Operation => [CORE_OPERATIONS, &["func.func"]].concat(),
        WordKind::Type => [CONTAINER_TYPES, &["none"]].concat().into_iter().chain(scalars).chain(floats).collect(),
        WordKind::ElementType => scalars.chain(["complex", "vector"]).chain(floats).collect(),
        WordKind::Directive => EXPECTATIONS.into(),
        WordKind::Attribute | WordKind::Key => Vec::new(),
    }
}

/// Whether a word is an integer type. There is one for every width, so no list holds them all.
pub fn is_integer_type(word: &str) -> bool {
    let width = word.strip_prefix(['s', 'u']).unwrap_or(word).strip_prefix('i');
    width.is_some_and(|width| !width.is_empty() && width.bytes().all(|byte| byte.is_ascii_digit()))
}

#[test]
fn the_scalars_that_are_offered_are_types() {
    for word in builtin_words(WordKind::Type).into_iter().filter(|word| !CONTAINER_TYPES.contains(word)) {
        let document = Document::parse(format!("!t = {word}"));
        assert_eq!(words(&document).collect::<Vec<_>>(), [(5..5 + word.len(), WordKind::Type)], "{word}");
    }
}
