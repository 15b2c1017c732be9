//! The types of values. `// -> A; B` ends each line whose results are tested, and `?` is unknown.

use mlir_syntax::{Document, Type};

fn spelled(ty: Option<Type>) -> String {
    ty.map_or("?".into(), |ty| ty.text().into())
}

#[track_caller]
fn assert_types(text: &str) {
    let document = Document::parse(text);
    let mut tested = 0;
    for operation in document.walk() {
        let line = text.lines().nth(document.position(operation.span().start).line - 1).unwrap();
        if let Some((_, expected)) = line.split_once("// -> ") {
            assert_eq!(operation.result_types().map(spelled).collect::<Vec<_>>().join("; "), expected, "{line}");
            tested += 1;
        }
    }
    assert_eq!(tested, text.matches("// -> ").count());
}

#[test]
fn a_mark_points_at_the_results() {
    assert_types(
        r#""x.generic"() : () -> (i1, f32) // -> i1; f32
        %a:2 = x.split %p, %q#1 : (!row, i32) -> (!row, f32) // -> !row; f32
        %b = x.load %p : !x.ptr -> i8 // -> i8
        %c = x.cast %p : i8 to i16 // -> i16
        %d = x.put %p, %q : f32 into vector<2xf32> // -> vector<2xf32>
        %e = x.view %p : i8 as i32 // -> i32
        %f = x.take %p[0] : f32 from vector<2xf32> // -> f32
        %g = x.fill ins(%p : f32) outs(%q : tensor<2xf32>) // -> tensor<2xf32>
        %token = x.launch outs(%q : tensor<2xf32>) : !x.token // -> ?
        %h, %i = x.alloc : !x.buffer{%p} => !x.fence // -> !x.buffer; !x.fence
        %j = x.import %p : i8 -> tensor<2xi8> in !x.buffer // -> !x.buffer
        %k = x.update %c : (i16) -> %c // -> i16
        %l:2 = x.instance @m(in: %c: i16) -> (sum: i16, carry: i1) // -> i16; i1"#,
    );
}

#[test]
fn a_mark_may_point_at_a_destination() {
    assert_types(
        "x.f @f(%from: memref<4xf32>, %to: memref<4xf32, 3>, %t: tensor<4xf32>, %f: f32, %i: index) {
           %a = x.move %from[%i], %to[%i] : memref<4xf32> to memref<4xf32, 3> // -> ?
           %b = x.move %from, %from : memref<4xf32> -> memref<4xf32> // -> ?
           %c = x.async_store %p, %q : tensor<4xf32> -> !x.buffer // -> ?
           %d = x.view %from[%i] : memref<4xf32> to memref<4xf32> // -> memref<4xf32>
           %e = x.insert %f, %t[%i] : f32 into tensor<4xf32> // -> tensor<4xf32>
           %g = x.copy %from : memref<4xf32> -> memref<4xf32, 3> // -> memref<4xf32, 3>
           %h:2 = x.write %p -> %i[0] : !x.data => !x.fence // -> !x.data; !x.fence
           %j = x.send %p : !x.data from(1) -> to(2) !x.other // -> ?
         }
         pdl.pattern {
           %k = type : i32 // -> ?
         }",
    );
}

#[test]
fn a_lone_type_is_the_result_only_if_it_can_be_no_operands() {
    assert_types(
        "%a = x.constant 1 : i8 // -> i8
        %b = x.constant dense<1> : tensor<2xi8> // -> tensor<2xi8>
        %c = x.splat %a : vector<2xi8> // -> vector<2xi8>
        %d = x.cmp eq, %a, %a : i8 // -> ?
        %e = x.size %unknown : !x.list // -> ?
        %f = x.addi %a, %a : i8 // -> i8
        %g = x.fmul.fast %p, %p : f32 // -> f32
        %h = x.address %a : i8 // -> ?",
    );
}

#[test]
fn what_is_not_all_of_a_type_is_unknown() {
    assert_types(
        "%a = x.load %p : !x.ptr -> <4xf32> // -> ?
        %b:2 = x.pair %p : (i1) -> (uint<8>, i1) // -> ?; i1
        %c:2 = x.one %p : i1 -> i1 // -> ?; ?
        %d = x.constant @f : (i1) -> i1 // -> ?
        %e = x.make -> (%p : !x.type) // -> ?",
    );
}

#[test]
fn uses_confirm_and_refute() {
    assert_types(
        "%a = x.twice %p : f32 // -> f32
        %b = x.twice %q : f64 // -> f64
        %c = x.literal 1 : i8 // -> !x.int
        %d = x.literal 2 : i8 // -> ?
        %e = x.test %p : i1 // -> i1
        %f = x.test %p : i32 // -> ?
        %g = x.opaque // -> i16
        x.call @f(%g) : (i16) -> ()
        return %a, %c, %e : f32, !x.int, i1
// -----
        %a = x.twice %p : f32 // -> ?",
    );
}

#[test]
fn upstream_operations_are_known_by_name() {
    assert_types(
        "%a = arith.cmpf olt, %p, %p : f32 // -> i1
        %b = arith.cmpi eq, %p, %p : vector<[2]xi8> // -> vector<[2]xi1>
        %c = memref.load %p[] : memref<f16> // -> f16
        %d = tensor.dim %p, %q : tensor<?xi8> // -> index
        %e:2 = affine.delinearize_index %p into (2, 3) // -> index; index
        %f = vector.load %p[%q] : memref<8xi8>, vector<2xi8> // -> vector<2xi8>
        %g = math.fpowi %p, %q : f32, i32 // -> f32
        %h = arith.constant true // -> i1
        %i = pdl.type : i32 // -> ?",
    );
}

#[test]
fn every_occurrence_of_a_value_has_its_type() {
    let document = Document::parse(
        "x.f @f(%n: i32, %t: !tile) {
           %r:2 = x.for %i = %n iter_args(%a = %t) shared_outs(%b = %n) views(%c = %t) -> (f32, f64) {
             affine.for %j = 0 to 4 {
               x.use %i, %a, %b, %c, %j
             }
           }
           x.use %n, %r, %r#1, %r#2, %undefined
         }",
    );
    let operands = document.walk().filter(|it| it.name() == "x.use").flat_map(|it| it.operands());
    let types: Vec<_> = operands.map(|name| name.ty()).collect();
    let texts: Vec<_> = types.iter().copied().map(spelled).collect();
    assert_eq!(texts, ["i32", "!tile", "i32", "?", "index", "i32", "f32", "f64", "?", "?"]);
    assert_eq!([0, 4].map(|at| types[at].unwrap().is_written_in(&document)), [true, false]);
}

#[test]
fn a_huge_group_costs_nothing() {
    let document = Document::parse("%x:4000000000 = affine.apply\nx.use %x#3999999999");
    let [group, user] = document.walk().collect::<Vec<_>>()[..] else { panic!() };
    assert_eq!(group.result_count(), 4_000_000_000);
    assert_eq!(spelled(user.operands().next().unwrap().ty()), "index");
}

#[test]
fn an_implied_type_keeps_the_meaning_of_its_aliases() {
    let case = |lanes| {
        format!(
            "#lanes = {lanes}\n#tiled = #x.layout<#lanes>\n\
             %a = x.make : tensor<8xf32, #tiled>\n%m = arith.cmpf olt, %a, %a : tensor<8xf32, #tiled>\n\
             %n = x.make : tensor<8xi1, #x.layout<4>>\n"
        )
    };
    let document = Document::parse([case(4), case(2)].join("// -----\n"));
    let types: Vec<_> = document.walk().flat_map(|op| op.result_types()).flatten().collect();
    assert_eq!(types[1].text(), "tensor<8xi1, #tiled>");
    assert_eq!([types[1].is_same_as(types[2]), types[4].is_same_as(types[5])], [true, false]);
}

#[test]
fn a_shape_that_only_seems_to_give_the_type_gives_none() {
    for operation in ["x.load %p : !x.ptr<f32>", "x.zero (i32) -> f32", "irdl.is 10 : i32"] {
        let document = Document::parse(format!("x.f @f(%p: !x.ptr<f32, 1>) {{\n  %r = {operation}\n}}"));
        assert_eq!(document.walk().last().unwrap().result_types().collect::<Vec<_>>(), [None], "{operation}");
    }
}
