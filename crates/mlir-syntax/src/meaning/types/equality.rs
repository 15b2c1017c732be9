//! Whether two types are the same.

use crate::text::tokens::{gap_len, string_len};
use crate::{Document, NameKind, Span, Type, TypeKind};

/// Each alias may double the length of the next, or name itself, so spelling them out needs an end.
const MOST_BYTES: usize = 1 << 20;

impl Type<'_> {
    /// Whether two types are spelled alike, once aliases at any depth are followed and blanks and
    /// comments are dropped. They may be of different documents. `==` asks whether they are the same node.
    ///
    /// It does not know that `2.0` and `2.00` are one number, or that a memref's identity layout may be left out.
    /// Aliases are followed for up to a megabyte of text. Past that, only the same spelling is the same type.
    pub fn is_same_as(self, other: Type) -> bool {
        self.is_same_within(other, MOST_BYTES)
    }

    pub(super) fn is_same_within(self, other: Type, budget: usize) -> bool {
        let is_alike = self.document.text()[self.span()] == other.document.text()[other.span()];
        let shares_aliases = self.is_written_in(other.document);
        (is_alike && shares_aliases)
            || spelling(self, budget).zip(spelling(other, budget)).map_or(is_alike, |(own, others)| own == others)
    }
}

fn spelling(ty: Type, mut budget: usize) -> Option<Vec<u8>> {
    let mut spelling = Vec::new();
    let mut add = |ty: Type, after: u8| {
        spell_out(ty.document, ty.span(), &mut spelling, &mut budget).map(|()| spelling.push(after))
    };
    if ty.kind() == TypeKind::Function {
        // One result may stand with or without parentheses.
        ty.inputs().try_for_each(|input| add(input, b'('))?;
        ty.results().try_for_each(|result| add(result, b')'))?;
    } else {
        add(ty, b' ')?;
    }
    Some(spelling)
}

fn spell_out(document: &Document, span: Span, spelling: &mut Vec<u8>, budget: &mut usize) -> Option<()> {
    let mut pending = vec![span];
    while let Some(span) = pending.pop() {
        let aliases = document.names_in(span.clone());
        let mut aliases = aliases.filter(|name| matches!(name.kind(), NameKind::TypeAlias | NameKind::AttributeAlias));
        let alias = aliases.find_map(|name| Some((name.span(), name.aliased()?.span())));
        let plain = span.start..alias.as_ref().map_or(span.end, |(name, _)| name.start);
        *budget = budget.checked_sub(plain.len() + 1)?;
        push_without_gaps(&document.text()[plain], spelling);
        pending.extend(alias.into_iter().flat_map(|(name, value)| [name.end..span.end, value]));
    }
    Some(())
}

fn push_without_gaps(mut text: &[u8], spelling: &mut Vec<u8>) {
    loop {
        text = &text[gap_len(text)..];
        let len = match text {
            [] => return,
            [b'"', ..] => string_len(text),
            _ => 1,
        };
        spelling.extend_from_slice(&text[..len]);
        text = &text[len..];
    }
}
