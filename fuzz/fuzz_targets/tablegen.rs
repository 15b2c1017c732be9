//! Reads any text as a `.td` file, and writes the page of each definition.

#![no_main]

use mlir_tablegen::Definitions;

/// With this in front, a few bytes can define an operation, whose fields are then evaluated.
const DIALECT: &str =
    "def D : Dialect { let name = \"d\"; } class O<string s = \"\"> : Op<D, \"o\"> { let summary = s; }\n";

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let text = format!("{DIALECT}{}", String::from_utf8_lossy(data));
    let definitions = Definitions::from_text("a.td", &text);
    let lines = text.split('\n').count();
    assert!(definitions.problems().iter().all(|problem| problem.line <= lines));
    for entry in definitions.iter() {
        assert!(entry.line <= lines && definitions.get(&entry.name).is_some());
        let _ = (entry.markdown(), entry.sections(), entry.result_type(0, 1));
    }
});
