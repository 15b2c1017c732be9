//! The names that may be typed at a place.

use crate::{Document, Name, NameKind, Span};

/// What may be typed at a cursor.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Completions<'d> {
    /// The start of a name that is typed just before the cursor. It may be empty.
    pub typed: Span,
    /// The definitions that could stand there. A sigil picks their kind, and after `@outer::` they
    /// are the symbols within `@outer`. Values are those defined before the cursor.
    pub names: Vec<Name<'d>>,
}

impl Document {
    /// The names in scope for a cursor at a byte.
    pub fn completions(&self, offset: usize) -> Completions<'_> {
        let before = &self.text()[..offset.min(self.text().len())];
        let is_part = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_$.-".contains(byte);
        let word = before.len() - before.iter().rev().take_while(is_part).count();
        let sigil = before[..word].last().copied().filter(|byte| b"%^@#!".contains(byte));
        let typed = word - usize::from(sigil.is_some())..before.len();
        let outer = before[..typed.start].strip_suffix(b"::").and_then(|outer| self.name_at(outer.len()));
        let names = match outer.filter(|outer| outer.kind() == NameKind::Symbol) {
            Some(outer) => self.nested_symbols(outer).collect(),
            None => {
                let visible = self.index().visible_at(typed.start).map(|id| Name { document: self, id });
                let fits = |name: &Name| sigil.is_none_or(|sigil| name.kind().sigil() == char::from(sigil));
                visible.filter(|name| fits(name) && name.span().start != typed.start).collect()
            }
        };
        Completions { typed, names }
    }

    fn nested_symbols<'d>(&'d self, name: Name<'d>) -> impl Iterator<Item = Name<'d>> {
        let mut symbols = self.symbols();
        let outer =
            symbols.find(|symbol| Some(symbol.name) == name.definition()).map_or(usize::MAX, |outer| outer.depth);
        let inside = symbols.take_while(move |symbol| symbol.depth > outer);
        inside.filter(move |symbol| symbol.depth == outer + 1).map(|symbol| symbol.name)
    }
}
