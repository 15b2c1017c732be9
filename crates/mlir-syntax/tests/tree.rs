//! The typed views, positions and edits.

use mlir_syntax::{AttributeKind, ColumnUnit, Dimension, Document, EditError, Name, Position, TypeKind};

fn spelled<'d>(names: impl Iterator<Item = Name<'d>>) -> String {
    names.map(|name| name.to_string()).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_generic_operation_gives_its_parts() {
    let document = Document::parse(
        r#"%a, %b:2 = "x.y.op"(%p, %q#1)[^next] <{size = 3 : i8}> ({
           ^entry(%n: i1):
             x.inner %n
           }, {}) {flag, "odd key" = "v"} : (i1, i1) -> (f32, i1, i1) loc("f":1:2)"#,
    );
    let operation = document.operations().next().unwrap();
    assert_eq!((&*operation.name(), operation.dialect().as_deref()), ("x.y.op", Some("x")));
    assert!(operation.is_generic());
    assert_eq!(spelled(operation.results()), "%a %b");
    assert_eq!(spelled(operation.operands()), "%p %q");
    assert_eq!(operation.operands().last().unwrap().result_number(), Some(1));
    assert_eq!(spelled(operation.successors()), "^next");
    assert_eq!(operation.attributes().map(|(key, _)| key).collect::<Vec<_>>(), ["size", "flag", "odd key"]);
    assert_eq!(operation.attribute("flag").unwrap().kind(), AttributeKind::Unit);
    assert_eq!(operation.attribute("absent"), None);
    assert_eq!(operation.types().next().unwrap().results().count(), 3);
    assert_eq!(operation.location().unwrap().text(), r#"loc("f":1:2)"#);
    assert_eq!(operation.regions().map(|region| region.blocks().count()).collect::<Vec<_>>(), [1, 0]);

    let block = operation.regions().next().unwrap().blocks().next().unwrap();
    assert_eq!(spelled(block.label().into_iter().chain(block.arguments())), "^entry %n");
    assert_eq!(block.arguments().next().unwrap().declared_type().unwrap().text(), "i1");
    assert_eq!(block.operations().next().unwrap().parent(), Some(operation));
}

#[test]
fn a_custom_operation_gives_its_parts() {
    let document = Document::parse("%r = x.loop %i = %from, axis = 1, 2.5 : f32 {tag = 7 : i16} {\n  return %i\n}");
    let [operation, inner] = document.walk().collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!((spelled(operation.arguments()), spelled(operation.operands())), ("%i".into(), "%from".into()));
    assert_eq!(operation.attribute("axis").unwrap().value::<i64>(), Ok(1));
    assert_eq!(operation.attribute("tag").unwrap().value::<i16>(), Ok(7));
    assert_eq!(operation.unnamed_attributes().map(|value| value.value::<f32>()).collect::<Vec<_>>(), [Ok(2.5)]);
    assert_eq!(inner.dialect(), None);
}

#[test]
fn types_give_shapes_through_aliases() {
    let document =
        Document::parse("!e = bf16\n!v = vector<2x[4]x!e>\n!w = !v\nx.a : !w, memref<?xi1>, tensor<*xi1>, !no");
    let types: Vec<_> = document.operations().next().unwrap().types().collect();
    assert_eq!(types[0].shape().unwrap(), [Dimension::Fixed(2), Dimension::Scalable(4)]);
    assert_eq!(types[0].element_type().unwrap().text(), "bf16");
    assert_eq!(types[1].shape().unwrap(), [Dimension::Dynamic]);
    assert_eq!((types[2].kind(), types[2].shape()), (TypeKind::Tensor, None));
    assert_eq!(types[3].kind(), TypeKind::Unknown);
}

#[test]
fn aliases_that_name_each_other_end() {
    let document = Document::parse("#a = #b\n#b = #a\n!t = !t\nx.a {k = #a} : !t");
    let operation = document.operations().next().unwrap();
    assert_eq!(operation.attribute("k").unwrap().kind(), AttributeKind::Unknown);
    assert_eq!(operation.types().next().unwrap().kind(), TypeKind::Unknown);
}

#[test]
fn an_unclosed_region_keeps_its_operations() {
    let document = Document::parse("x.f {\n  x.a\n");
    let block = document.operations().next().unwrap().regions().next().unwrap().blocks().next().unwrap();
    assert_eq!(block.operations().next().unwrap().name(), "x.a");
}

#[test]
fn ten_thousand_nested_regions_need_no_stack() {
    let document = Document::parse("x.module @m {\n".repeat(10_000) + &"}\n".repeat(10_000));
    assert_eq!(document.walk().count(), 10_000);
    assert_eq!(document.symbols().last().unwrap().depth, 9_999);
    assert_eq!(document.diagnostics(), []);
}

#[test]
fn columns_count_in_each_unit() {
    let document = Document::parse("\u{FEFF}x.a\r\n// é𝄞!");
    let at = document.text().len() - 1;
    for (unit, column) in [(ColumnUnit::Character, 6), (ColumnUnit::Utf16, 7), (ColumnUnit::Utf8, 10)] {
        assert_eq!(document.lines().position(at, unit), Position { line: 2, column });
        assert_eq!(document.lines().offset(Position { line: 2, column }, unit), Some(at));
    }
    assert_eq!(document.position(3), Position { line: 1, column: 1 });
    assert_eq!(document.lines().offset(Position { line: 1, column: 99 }, ColumnUnit::Utf8), Some(6));
    assert_eq!(document.lines().offset(Position { line: 3, column: 1 }, ColumnUnit::Utf8), None);
}

#[test]
fn an_edit_outside_the_text_is_refused() {
    let mut document = Document::parse("x.a");
    assert_eq!(document.edit(2..9, ""), Err(EditError::OutOfRange));
    assert_eq!(document.text(), b"x.a");
}
