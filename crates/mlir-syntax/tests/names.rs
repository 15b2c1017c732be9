//! Definitions, uses, the outline, completion and renaming.

use mlir_syntax::{Document, RenameError, SymbolKind};

/// `«` marks a use, and `»` the definition that it must have, if any.
#[track_caller]
fn assert_binding(marked: &str) {
    let offset = |mark| marked.find(mark).map(|at| marked[..at].replace(['«', '»'], "").len());
    let document = Document::parse(marked.replace(['«', '»'], ""));
    let name = document.name_at(offset('«').unwrap()).unwrap();
    assert_eq!(name.definition().map(|definition| definition.span().start), offset('»'));
    assert_eq!(name.uses().any(|other| other == name), offset('»').is_some());
}

#[test]
fn values_bind_by_scope() {
    assert_binding("»%x:2 = x.a\nx.b «%x#1");
    assert_binding("x.graph {\n  x.b «%later\n  »%later = x.a\n}");
    assert_binding("x.f {\n  %x = x.a\n}\nx.g {\n  x.b «%x\n}");
    assert_binding("%x = x.a\nx.f @f(»%x: i1) {\n  x.b «%x\n}");
    assert_binding("»%x = x.a {\n  %x = x.b\n}\nx.c «%x");
}

#[test]
fn headers_declare_arguments() {
    assert_binding("x.for %i = %a carry(»%c = %b) {\n  x.use «%c\n}");
    assert_binding("x.for %i = %a {\n}\nx.for »%i = %a {\n  x.use «%i\n}");
    assert_binding("%a = x.a\nx.run(%r = %a)[»%id: index] {\n  x.use «%id\n}");
    assert_binding("x.each »%i, %j {\n  x.use «%i\n}");
    assert_binding("x.f {\n^b(»%a: i1):\n  x.use «%a\n}");
}

#[test]
fn blocks_belong_to_their_region() {
    assert_binding("x.f {\n  x.br «^b\n»^b:\n  x.halt\n}");
    assert_binding("x.f {\n^b:\n  x.g {\n    x.br «^b\n  }\n}");
}

#[test]
fn symbols_bind_by_table() {
    assert_binding("x.f @g() {\n  x.call «@f() : () -> ()\n}\nx.f »@f()");
    assert_binding("x.f @f()\nmodule @m {\n  x.f »@f()\n}\nx.call @m::«@f");
    assert_binding("x.f @f()\nmodule {\n  x.call «@f\n}");
    assert_binding("\"x.f\"() <{sym_name = »\"a b\"}> : () -> ()\nx.call «@\"a\\20b\"");
    assert_binding("%t = x.tile\nx.fifo »@q(%t) : !x.fifo\n%c = x.core {\n  x.release «@q(Consume, 1)\n}");
    assert_binding("x.global »@g : i1\nx.f @f() {\n  x.touch «@g\n}");
}

#[test]
fn aliases_may_be_defined_later_but_not_in_another_piece() {
    assert_binding("x.a loc(«#l)\n»#l = loc(unknown)");
    assert_binding("»!t = i1\nx.a : !x.box<«!t>");
    assert_binding("#a = 1\n// -----\nx.a «#a");
    assert_binding("%v = x.a\n// -----// IR Dump After X (x) //----- //\nx.b «%v");
}

#[test]
fn the_outline_nests() {
    let document = Document::parse("x.lib @l {\n  x.global @g : i1\n  x.kernel @k(%a: i1) {\n  }\n}\nx.kernel @last()");
    let symbols: Vec<_> = document.symbols().map(|it| (it.name.bare().into_owned(), it.kind, it.depth)).collect();
    use SymbolKind::*;
    let expected = [("l", Module, 0), ("g", Variable, 1), ("k", Function, 1), ("last", Function, 0)];
    assert_eq!(symbols, expected.map(|(name, kind, depth)| (name.into(), kind, depth)));
}

#[test]
fn completions_are_in_scope_and_of_the_typed_kind() {
    let complete = |typed: &str| {
        let before = format!(
            "#m = 1\nmodule @lib {{\n  x.f @in(%gone: i1) {{\n  }}\n}}\nx.f @f(%a: i1) {{\n  %b = x.a\n  x.b {typed}"
        );
        let document = Document::parse(format!("{before}\n  %after = x.c\n^end:\n}}\n"));
        document.completions(before.len()).names.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(complete("%"), "%a %b");
    assert_eq!(complete("^"), "^end");
    assert_eq!(complete("#"), "#m");
    assert_eq!(complete("%a, @l"), "@lib @f");
    assert_eq!(complete("%a, @lib::@"), "@in");
}

#[test]
fn a_rename_must_be_legal_and_change_no_binding() {
    let document = Document::parse("%a = x.a\n%b = x.b %a {\n  %c = x.c\n  x.d %a, %none\n}\n// -----\n%a = x.a");
    let name = document.name_at(0).unwrap();
    assert_eq!(name.rename("new").unwrap(), [0..2, 18..20, 40..42].map(|span| (span, "%new".into())));
    for taken in ["%b", "%c", "%none"] {
        assert_eq!(name.rename(taken), Err(RenameError::Collision(taken.into())));
    }
    for illegal in ["%", "%1a", "%a b"] {
        assert_eq!(name.rename(illegal), Err(RenameError::Illegal(illegal.into())));
    }
    assert_eq!(document.name_at(45).unwrap().rename("x"), Err(RenameError::Undefined));
}

#[test]
fn a_symbol_is_renamed_in_both_spellings() {
    let document = Document::parse("x.call @f\n\"x.f\"() {sym_name = \"f\"} : () -> ()");
    let edits = document.name_at(8).unwrap().rename("@g").unwrap();
    assert_eq!(edits.into_iter().map(|(_, text)| text).collect::<Vec<_>>(), ["@g", "\"g\""]);
}

#[test]
fn a_symbol_in_an_alias_binds_where_the_alias_is_used() {
    assert_binding("#s = «@f\nmodule {\n  x.f »@f()\n}");
    assert_binding("#s = «@f\n#t = [#s]\nmodule {\n  x.f @f()\n  module {\n    x.a {k = #t}\n    x.f »@f()\n  }\n}");
    assert_binding("#s = @m::«@f\nmodule {\n  module @m {\n    x.f »@f()\n  }\n  x.a {k = #s}\n}");
}

#[test]
fn a_symbol_is_found_by_its_path() {
    let document = Document::parse("module {\nmodule @a {\n  x.f @g()\n}\nmodule @b {\n  x.f @f()\n}\nx.f @f()\n}");
    let line = |path: &[&str]| Some(document.position(document.symbol(path)?.span.start).line);
    assert_eq!([line(&["b", "f"]), line(&["f"]), line(&["a"])], [Some(6), Some(8), Some(2)]);
    assert_eq!([line(&["a", "f"]), line(&["g"]), line(&[])], [None; 3]);
}
