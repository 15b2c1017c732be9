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

#[test]
fn many_edits_are_made_at_once_or_not_at_all() {
    let mut document = Document::parse("x.a 1, 2");
    assert_eq!(document.edit_all([(0..3, ""), (2..5, "")]), Err(EditError::Overlap));
    assert_eq!(document.edit_all([(0..3, ""), (7..9, "")]), Err(EditError::OutOfRange));
    document.edit_all([(7..8, "two"), (2..3, "b"), (4..4, "0"), (4..4, ", ")]).unwrap();
    assert_eq!(document.text(), b"x.b 0, 1, two");
    assert_eq!(document.operations().next().unwrap().name(), "x.b");
}

#[test]
fn an_operation_is_removed_with_its_lines() {
    for (text, left) in [
        ("x.f {\r\n  x.gone // why\r\n  x.b\r\n}", "x.f {\r\n  x.b\r\n}"),
        ("x.a\nx.gone {\n  x.b\n}", "x.a\n"),
        ("x.f { %0 = x.gone %1 = x.b }", "x.f { %1 = x.b }"),
        ("x.gone // -----\nx.b", "// -----\nx.b"),
    ] {
        let mut document = Document::parse(text);
        let span = document.walk().find(|operation| operation.name() == "x.gone").unwrap().removal_span();
        document.edit(span, "").unwrap();
        assert_eq!(String::from_utf8_lossy(document.text()), left);
    }
}

#[test]
fn a_node_is_cast_only_to_its_own_view_in_its_own_document() {
    use mlir_syntax::{Attribute, Block, Operation, Region, Type};
    let [document, other] = [(); 2].map(|()| Document::parse("%r = x.a {k = 1} : i1 {\n  x.b\n}"));
    let operation = document.operations().next().unwrap();
    let (ty, attribute) = (operation.types().next().unwrap(), operation.attribute("k").unwrap());
    let region = operation.regions().next().unwrap();
    let block = region.blocks().next().unwrap();
    assert_eq!(Operation::from_node(&document, operation.node()), Some(operation));
    assert_eq!(Type::from_node(&document, ty.node()), Some(ty));
    assert_eq!(Attribute::from_node(&document, attribute.node()), Some(attribute));
    assert_eq!(Region::from_node(&document, region.node()), Some(region));
    assert_eq!(Block::from_node(&document, block.node()), Some(block));
    assert_eq!(Name::from_node(&document, operation.node().child(0).unwrap()), operation.results().next());
    assert_eq!(Name::from_node(&document, operation.node()), None);
    assert_eq!(Operation::from_node(&document, block.node()), None);
    assert_eq!(Operation::from_node(&other, operation.node()), None);
}

#[test]
fn types_are_the_same_through_aliases_and_blanks() {
    let same = |types: &str| {
        let document =
            Document::parse(format!("#e = \"a b\"\n!e = f32\n!t = tensor<2x!e, #e>\n!c = tuple<!c, !c>\nx.a {types}"));
        let [left, right] = document.operations().next().unwrap().types().collect::<Vec<_>>()[..] else { panic!() };
        left.is_same_as(right)
    };
    assert!(same("!t, tensor<2 x f32, \"a b\">"));
    assert!(same("!x.box<!e>, !x.box<f32>"));
    assert!(same("!c, !c"));
    assert!(!same("!t, tensor<2xf32, \"ab\">"));
    assert!(!same("!e, f64"));
}

#[test]
fn a_custom_body_gives_all_its_attributes() {
    let text =
        "x.a slt <{k = 1}> mode = fast, order = [up, down] flags<nsw> dim(3) (pad = 0) offset: [2] {\"a b\"} : uint<8>";
    let document = Document::parse(text);
    let operation = document.operations().next().unwrap();
    let describe =
        |(_, value): (_, mlir_syntax::Attribute)| format!("{} {}", &text[value.key_span().unwrap()], value.text());
    assert_eq!(
        operation.attributes().map(describe).collect::<Vec<_>>(),
        ["k 1", "mode fast", "order [up, down]", "flags <nsw>", "dim 3", "pad 0", "offset [2]", "\"a b\" \"a b\""]
    );
    assert_eq!(operation.attribute("mode").unwrap().kind(), AttributeKind::Keyword);
    assert_eq!(operation.attribute("order").unwrap().items().unwrap().count(), 2);
    assert_eq!(operation.keywords().next().unwrap(), "slt");
}

#[test]
fn a_literal_in_parentheses_is_a_value() {
    let document = Document::parse("%0 = llvm.mlir.constant(7 : i16) : i16");
    let values = document.operations().next().unwrap().unnamed_attributes().map(|it| it.value::<i16>());
    assert_eq!(values.collect::<Vec<_>>(), [Ok(7)]);
}

#[test]
fn an_argument_keeps_its_attributes_to_itself() {
    let document = Document::parse("x.f @f(%a: i1 {x.hint = 3}) -> (i1 {x.result}) attributes {own} {\n}");
    let function = document.operations().next().unwrap();
    let (key, value) = function.arguments().next().unwrap().attributes().next().unwrap();
    assert_eq!((&*key, value.value::<i64>()), ("x.hint", Ok(3)));
    assert_eq!(function.attributes().map(|(key, _)| key).collect::<Vec<_>>(), ["own"]);
}

#[test]
fn an_id_leads_back_to_its_view_on_any_thread() {
    use mlir_syntax::{Block, Name, Operation, Region};
    let document = std::sync::Arc::new(Document::parse("x.f {\n  %a = x.one\n  x.use %a\n}"));
    let region = document.walk().next().unwrap().regions().next().unwrap();
    let (block, last) = (region.blocks().next().unwrap(), document.walk().last().unwrap());
    assert_eq!(Region::from_id(&document, region.id()), Some(region));
    assert_eq!(Block::from_id(&document, block.id()), Some(block));
    assert_eq!([region.id(), u32::MAX].map(|id| Operation::from_id(&document, id)), [None, None]);
    assert_eq!(Name::from_id(&document, 2), None);
    let (shared, operation, name) = (document.clone(), last.id(), last.operands().next().unwrap().id());
    let describe = move || {
        format!("{} {}", Operation::from_id(&shared, operation).unwrap().name(), Name::from_id(&shared, name).unwrap())
    };
    assert_eq!(std::thread::spawn(describe).join().unwrap(), "x.use %a");
}
