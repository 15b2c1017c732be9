//! Parses any bytes, edits them, and asks the library all that it can answer.

#![no_main]

use mlir_syntax::{Document, Scalar};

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
        let _ = (operation.symbol(), operation.operands().count(), operation.unnamed_attributes().count());
    }
    for elements in document.constants().filter_map(|constant| constant.elements().ok()) {
        elements.values::<Scalar>().unwrap().take(16).for_each(|value| _ = value.to_string());
    }
    document.names().for_each(|name| _ = (name.aliased(), name.uses().count()));
    let _ = (document.symbols().count(), document.completions(document.text().len() / 2));
}
