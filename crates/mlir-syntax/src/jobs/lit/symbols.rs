//! Keeps the CHECK lines of a case in step when one of its symbols is renamed.

use memchr::memmem;

use super::directive::Directive;
use super::test::Test;
use crate::text::lines::contains;
use crate::text::lit::directive::Kind;
use crate::text::tokens::is_word_byte;
use crate::{Name, NameKind, Piece, Span};

impl Test {
    /// The replacements in patterns that go with [`Name::rename`] of a symbol, in source order.
    ///
    /// `symbol` belongs to the document of `case`, a piece of this test, and only the directives in
    /// that piece change. They may write it as `@f`, as `sym_name = "f"`, or in a label as plain `f`.
    /// Where several symbols of the case share the name, a directive goes with the nearest.
    pub fn rename_symbol(&self, case: &Piece, symbol: Name, new_name: &str) -> Vec<(Span, String)> {
        let (old, new) = (symbol.bare(), new_name.strip_prefix('@').unwrap_or(new_name));
        if symbol.kind() != NameKind::Symbol || old.is_empty() {
            return Vec::new();
        }
        let start = case.offset() as usize;
        let namesakes = case.document().names().filter(|name| name.kind() == NameKind::Symbol && name.bare() == old);
        let namesakes = namesakes.filter(|name| name.definition().is_some());
        let mut namesakes: Vec<_> =
            namesakes.map(|name| (start + name.span().start, name.definition() == symbol.definition())).collect();
        namesakes.sort_unstable();
        let is_nearest = |at: usize| {
            let next = namesakes.partition_point(|&(start, _)| start < at);
            let around = namesakes.iter().skip(next.saturating_sub(1)).take(2);
            around.min_by_key(|(start, _)| start.abs_diff(at)).is_some_and(|&(_, is_renamed)| is_renamed)
        };
        let mut edits = Vec::new();
        for (directive, _) in self.lists.iter().flat_map(|list| &list.checks) {
            if directive.kind != Kind::Comment && (start..start + case.text().len()).contains(&directive.name.start) {
                edits.extend(mentions(&self.text, directive, &old, new).filter(|(span, _)| is_nearest(span.start)));
            }
        }
        edits.sort_by_key(|(span, _)| span.start);
        edits.dedup();
        edits
    }
}

fn mentions<'a>(
    text: &'a [u8],
    directive: &Directive,
    old: &'a str,
    new: &'a str,
) -> impl Iterator<Item = (Span, String)> + use<'a> {
    let (pattern, start) = (&text[directive.pattern.clone()], directive.pattern.start);
    let is_plain_label = directive.kind == Kind::Label && !contains(pattern, "@");
    memmem::find_iter(pattern, old).filter_map(move |at| {
        let (before, after) = (&pattern[..at], &pattern[at + old.len()..]);
        let is_whole = !after.first().is_some_and(is_word_byte);
        let replacement = match before {
            // `[[@LINE]]` is FileCheck's own.
            [.., b'[' | b'#', b'@'] if old == "LINE" => return None,
            [.., b'@'] if is_whole => new,
            [name @ .., b'"']
                if after.starts_with(b"\"")
                    && (name.ends_with(b"@") || name.ends_with(b"sym_name = ") || is_plain_label) =>
            {
                new.trim_matches('"')
            }
            [] | [.., b' ' | b'\t'] if is_plain_label && matches!(after, [] | [b'(', ..]) => new.trim_matches('"'),
            _ => return None,
        };
        Some((start + at..start + at + old.len(), replacement.into()))
    })
}
