//! The words that a document uses, and which kind is wanted at a cursor. With no dialect known,
//! these are all that there is to complete from.

use super::path_to;
use crate::text::lines::{line_start, mark_len};
use crate::text::tokens::{is_word_byte, string_len};
use crate::tree::syntax::{Kind, descendants, kind};
use crate::{Document, Span, Type};

/// Nobody picks a longer one from a menu.
const MAX_LEN: usize = 120;

/// How far back on its line the place of a cursor is judged.
const CONTEXT: usize = 4096;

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

/// What is typed just before a cursor, and the kind of word that would stand there.
pub fn expected_word(document: &Document, offset: usize) -> Option<(Span, WordKind)> {
    let before = document.text().get(offset.saturating_sub(CONTEXT)..offset)?;
    let line = &before[line_start(before, before.len())..];
    let line = &line[mark_len(line)..];
    let (lead, word) = line.split_at(line.len() - line.iter().rev().take_while(|byte| is_word_byte(byte)).count());
    let start = offset - word.len();
    if is_in_comment(document, offset) {
        return None;
    }
    let in_dictionary = || {
        let mut around = path_to(document, offset.saturating_sub(1)).into_iter().rev().map(kind);
        around.find(|kind| matches!(kind, Kind::Dictionary | Kind::Region)) == Some(Kind::Dictionary)
    };
    let (bracket, part) = innermost_bracket(lead);
    let kind = match (lead, lead.trim_ascii()) {
        ([.., b'%' | b'^' | b'@'], _) => return None,
        ([.., b'!'], _) => return Some((start - 1..offset, WordKind::Type)),
        ([.., b'#'], _) => return Some((start - 1..offset, WordKind::Attribute)),
        (_, []) if in_dictionary() => WordKind::Key,
        _ if precedes_operation(lead) => WordKind::Operation,
        (_, [.., b':'] | [.., b'-', b'>']) => WordKind::Type,
        (_, [.., b'{' | b',']) if bracket == Some(b'{') || bracket.is_none() && in_dictionary() => WordKind::Key,
        (_, [.., b'(' | b',']) if lists_types(lead, part) => WordKind::Type,
        (_, [.., b',']) => WordKind::Key,
        _ => return None,
    };
    Some((start..offset, kind))
}

/// Whether a cursor at this byte is within a comment, or at its end.
pub fn is_in_comment(document: &Document, offset: usize) -> bool {
    let path = path_to(document, offset.saturating_sub(1));
    path.into_iter().any(|node| kind(node).is_comment() && node.start_byte() < offset)
}

/// Whether the start of a line holds at most results with their `=`, and an opening quote.
fn precedes_operation(lead: &[u8]) -> bool {
    let is_result = |result: &[u8]| {
        let result = result.trim_ascii();
        result.starts_with(b"%") && !result.iter().any(u8::is_ascii_whitespace)
    };
    match lead.strip_suffix(b"\"").unwrap_or(lead).trim_ascii() {
        [results @ .., b'='] => results.split(|&byte| byte == b',').all(is_result),
        rest => rest.is_empty(),
    }
}

/// The last bracket that is still open, and where its content starts.
fn innermost_bracket(lead: &[u8]) -> (Option<u8>, usize) {
    let (mut open, mut at) = (Vec::new(), 0);
    while let Some(&byte) = lead.get(at) {
        at += if byte == b'"' { string_len(&lead[at..]) } else { 1 };
        match byte {
            b'(' | b'[' | b'{' => open.push((Some(byte), at)),
            b')' | b']' | b'}' => drop(open.pop()),
            _ => {}
        }
    }
    open.pop().unwrap_or_default()
}

/// Whether the list that starts at `part` follows a `:` or an arrow, or has one and no value after it.
fn lists_types(lead: &[u8], part: usize) -> bool {
    let (outside, list) = lead.split_at(part);
    let opens_types = matches!(outside[..part.saturating_sub(1)].trim_ascii_end(), [.., b':'] | [.., b'-', b'>']);
    opens_types || list.iter().rfind(|byte| b":%".contains(byte)) == Some(&b':')
}
