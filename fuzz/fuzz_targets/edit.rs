//! Parses any bytes, edits them, and asks the library all that it can answer.

#![no_main]

use mlir_syntax::diff::{self, Code, Locations};
use mlir_syntax::elide::Elider;
use mlir_syntax::format::Formatter;
use mlir_syntax::log::History;
use mlir_syntax::{Document, Pieces, Scalar, assist, lit};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [text @ .., start, len] = data else { return };
    let mut document = Document::parse(text);
    look_at(&document);
    // Text that is cut out and put back must give the same tree, if that has no error.
    let start = text.len() * usize::from(*start) / 256;
    let end = (start + usize::from(*len % 32)).min(text.len());
    let original = document.tree().clone();
    document.edit(start..end, "").unwrap();
    look_at(&document);
    do_jobs(text, document.text());
    document.edit(start..start, &text[start..end]).unwrap();
    if !original.root_node().has_error() {
        assert_eq!(document.tree().root_node().to_sexp(), original.root_node().to_sexp());
    }
});

fn look_at(document: &Document) {
    for diagnostic in document.diagnostics() {
        assert!(document.text().get(diagnostic.span()).is_some());
    }
    for operation in document.walk() {
        operation.types().for_each(|ty| _ = (ty.shape(), ty.element_type()));
        operation.attributes().for_each(|(_, value)| _ = (value.kind(), value.value::<Scalar>()));
        operation.result_types().take(16).for_each(drop);
        let _ = (operation.symbol(), operation.operands().count(), operation.unnamed_attributes().count());
    }
    for elements in document.constants().filter_map(|constant| constant.elements().ok()) {
        elements.values::<Scalar>().unwrap().take(16).for_each(|value| _ = value.to_string());
    }
    document.names().for_each(|name| _ = (name.aliased(), name.uses().count()));
    let _ = (document.symbols().count(), document.completions(document.text().len() / 2));
}

fn do_jobs(text: &[u8], edited: &[u8]) {
    let (pieces, mut history) = (Pieces::new(text), History::default());
    for piece in pieces.iter() {
        let (document, middle) = (piece.document(), piece.text().len() / 2);
        let _ = (assist::hover(document, middle), assist::origins(document, middle));
        let indents = Formatter::for_file([text]).edits(piece).unwrap_or_default();
        document.clone().edit_all(indents).unwrap();
        document.clone().edit_all(Elider::default().larger_than(0).splat(true).locations(true).edits(piece)).unwrap();
        history.push(piece, Code::read(piece, Locations::Ignored)).iter().for_each(|step| _ = step.diff(1));
    }
    let read = |pieces: &Pieces| Vec::from_iter(pieces.iter().map(|piece| Code::read(piece, Locations::Compared)));
    let code = read(&pieces);
    assert!(diff::compare(&code, &code, 1).is_empty());
    diff::compare(&code, &read(&Pieces::new(edited)), 1);
    for found in lit::Test::new([text]).iter().flat_map(lit::Test::diagnostics) {
        assert!(text.get(found.span()).is_some());
    }
}
