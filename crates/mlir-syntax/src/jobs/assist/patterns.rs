//! The symbols of the code, as the CHECK lines of a test spell them out.

use memchr::memmem;

use crate::lit::Test;
use crate::text::lines::{line_end, line_start};
use crate::{Name, Piece, Span};

/// Of the symbols whose name is at the cursor, only the nearest few are tried.
const MAX_CANDIDATES: usize = 8;

/// Where the patterns of a case name one of its symbols, with any `@`. Spans count from the start of the case.
pub fn symbol_mentions<'t>(test: &Test, case: &'t Piece, symbol: Name) -> impl Iterator<Item = Span> + use<'t> {
    test.rename_symbol(case, symbol, "").into_iter().map(|(span, _)| {
        let [start, end] = [span.start, span.end].map(|at| at - case.offset() as usize);
        start - usize::from(case.text()[..start].ends_with(b"@"))..end
    })
}

/// The mention of a symbol at a byte of a case, as in `CHECK-LABEL: @f`, and the symbol's definition.
pub fn symbol_in_pattern<'c>(test: &Test, case: &'c Piece, offset: usize) -> Option<(Span, Name<'c>)> {
    let line = &case.text()[line_start(case.text(), offset)..line_end(case.text(), offset)];
    let symbols = case.document().symbols().map(|symbol| symbol.name);
    let mut named: Vec<_> = symbols.filter(|name| memmem::find(line, name.bare().as_bytes()).is_some()).collect();
    named.sort_by_key(|name| name.span().start.abs_diff(offset));
    named.into_iter().take(MAX_CANDIDATES).find_map(|name| {
        Some((symbol_mentions(test, case, name).find(|span| span.start <= offset && offset <= span.end)?, name))
    })
}
