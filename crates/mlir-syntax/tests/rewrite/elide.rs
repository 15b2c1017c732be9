use mlir_syntax::elide::Elider;
use mlir_syntax::{Document, Piece, Scalar};

use crate::mlir_opt;

fn elided(elider: Elider, text: &str) -> String {
    let piece = Piece::new(text);
    let edits = elider.edits(&piece);
    let mut document = piece.into_document();
    document.edit_all(edits).unwrap();
    String::from_utf8(document.text().into()).unwrap()
}

fn all() -> Elider {
    Elider::default().larger_than(0)
}

#[test]
fn a_constant_goes_only_if_its_elements_take_more_than_the_limit() {
    let list = |len: usize| format!("x.c dense<[1,{}2]> : tensor<2xi8> // kept\n", " ".repeat(len - 5));
    assert_eq!(elided(Elider::default(), &list(1024)), list(1024));
    assert_eq!(elided(Elider::default(), &list(1025)), "x.c dense_resource<__elided__> : tensor<2xi8> // kept\n");
}

#[test]
fn arrays_splats_sparse_constants_and_a_dialects_own_text_stay() {
    for text in [
        "x.c array<i64: 1, 2, 3>",
        "x.c dense<1.5> : tensor<9xf32>",
        "x.c dense<\"0x0000803F\"> : tensor<9xf32>",
        "x.c dense<[[], []]> : tensor<2x0xf32>",
        "x.c sparse<[[0], [1]], [3, 4]> : tensor<9xi8>",
        "x.c dense_resource<absent> : tensor<9xi8>",
        "x.c #x.k<dense<[1, 2]> : tensor<2xi8>>",
        "x.c \"dense<[1, 2]>\" // CHECK: dense<[1, 2]>",
    ] {
        assert_eq!(elided(all(), text), text);
        assert_eq!(elided(all().splat(true), text), text);
    }
}

#[test]
fn a_short_list_of_equal_elements_becomes_the_splat_that_it_is() {
    assert_eq!(elided(all(), "x.c dense<[[1], [1]]> : vector<2x[1]xi8>"), "x.c dense<1> : vector<2x[1]xi8>");
    assert_eq!(elided(all(), "x.c dense<[1, - 1]>"), "x.c dense_resource<__elided__>");
}

#[test]
fn a_splat_holds_the_first_element() {
    for (literal, element, first) in [
        ("[[-1.5e3, 2.0]]", "f32", "-1.5e3"),
        ("[ // rows\n [7 // seven\n, 8]]", "i8", "7"),
        ("[[(1, 2), (3, 4)]]", "complex<i8>", "(1, 2)"),
        (r#"[["a,\"]", "b"]]"#, "!x.string", r#""a,\"]""#),
        ("\"0xFE01\"", "i8", "-2"),
        ("\"0xFE01\"", "ui8", "254"),
        ("\"0x0100\"", "i1", "true"),
        ("\"0x0000C03F00000000\"", "f32", "1.5"),
        ("\"0x0100C07F00000000\"", "f32", "0x7FC00001"),
        ("\"0x0080E03779C341430000000000000000\"", "f64", "1.0e16"),
        ("\"0x0100000000000080FF3F00000000000000000000\"", "f80", "0x3FFF8000000000000001"),
    ] {
        let constant = |value: &str| format!("x.c dense<{value}> : tensor<1x2x{element}>");
        assert_eq!(elided(all().splat(true), &constant(literal)), constant(first));
    }
    let global = |value| format!("!t = memref<2xi8>\nmemref.global @g : !t = dense<{value}>");
    assert_eq!(elided(all().splat(true), &global("\"0x0708\"")), global("7"));
    assert_eq!(elided(all().splat(true), "x.c dense<\"0x0708\"> : !x.t"), "x.c dense_resource<__elided__> : !x.t");
}

#[test]
fn the_spelling_with_the_type_first_is_elided() {
    let text = "x.c dense<tensor<1x2xi32> : [[9 : i32, 8 : i32]]>";
    assert_eq!(elided(all(), text), "x.c dense_resource<__elided__> : tensor<1x2xi32>");
    assert_eq!(elided(all().splat(true), text), "x.c dense<tensor<1x2xi32> : 9 : i32>");
}

const LARGE: &str = "\"0x010000000708090A\"";
const SMALL: &str = "\"0x0100000005\"";

/// A constant for each blob, and the blobs as LLVM prints them.
fn with_blobs(constants: &[String], blobs: &[(usize, &str)]) -> String {
    let operation = |constant: &String| format!("\"x.c\"() {{v = {constant}}} : () -> ()\n");
    let entries: Vec<_> = blobs.iter().map(|(key, blob)| format!("      b{key}: {blob}")).collect();
    let metadata =
        format!("{{-#\n  dialect_resources: {{\n    builtin: {{\n{}\n    }}\n  }}\n#-}}\n", entries.join(",\n"));
    constants.iter().map(operation).collect::<String>() + if blobs.is_empty() { "" } else { &metadata }
}

/// Three blobs, each large or small, with what must be left of them.
fn blob_cases(large: &str) -> impl Iterator<Item = (String, String)> {
    (0..8).map(move |choice| {
        let blobs: Vec<_> = (0..3).map(|key| (key, if choice >> key & 1 == 1 { LARGE } else { SMALL })).collect();
        let constant =
            |&(key, blob): &(usize, &str)| format!("dense_resource<b{key}> : tensor<{}xi8>", blob.len() / 2 - 6);
        let left =
            |blob: &(usize, &str)| if blob.1 == LARGE { format!("{large} : tensor<4xi8>") } else { constant(blob) };
        let small: Vec<_> = blobs.iter().copied().filter(|&(_, blob)| blob == SMALL).collect();
        let [before, after] = [blobs.iter().map(constant).collect::<Vec<_>>(), blobs.iter().map(left).collect()];
        (with_blobs(&before, &blobs), with_blobs(&after, &small))
    })
}

#[test]
fn large_blobs_go_with_their_commas_and_with_what_held_only_them() {
    let elider = Elider::default().larger_than(SMALL.len());
    for (splat, large) in [(false, "dense_resource<__elided__>"), (true, "dense<7>")] {
        for (text, expected) in blob_cases(large) {
            assert_eq!(elided(elider.splat(splat), &text), expected);
            assert_eq!(elided(elider.splat(splat), &text.replace('\n', "\r\n")), expected.replace('\n', "\r\n"));
        }
    }
}

#[test]
fn other_resources_stay() {
    let others = format!("x: {{ k: {LARGE} }} }}, external_resources: {{ builtin: {{ k: {LARGE} }} }} #-}}");
    let text = format!("{{-# dialect_resources: {{ builtin: {{ \"a b\": {LARGE} }}, {others}");
    assert_eq!(elided(all(), &text), format!("{{-# dialect_resources: {{ {others}"));
}

#[test]
fn locations_go_with_the_aliases_that_only_they_used() {
    let text = r#"#file = #x.file<"a.c">
#scope = #x.scope<#file, !only>
!only = i8
#shared = #x.unit<1>
#idle = 3
#kept = loc("kept")
#loc = loc("a.py":1:2)
x.func @f(%a: i32 {k} loc(#loc), out b : clock loc(#loc)) attributes {u = #shared, at = loc(#kept)} {
  "x.g"() ({
  ^bb0(%c: i32 loc(unknown)):
    x.mark at = loc("value") : i1 loc(fused<dense<[1, 2]> : tensor<2xi8>>[#loc]) // why
  }) : () -> ()
    loc(#loc1)
} loc(callsite(#loc at #kept))
#loc1 = loc(fused<[#scope, #shared]>[#loc])
#loc2 = loc("unused")
"#;
    let expected = r#"#shared = #x.unit<1>
#idle = 3
#kept = loc("kept")
x.func @f(%a: i32 {k}, out b : clock) attributes {u = #shared, at = loc(#kept)} {
  "x.g"() ({
  ^bb0(%c: i32):
    x.mark at = loc("value") : i1 // why
  }) : () -> ()
}
"#;
    assert_eq!(elided(all().locations(true), text), expected);
    assert_eq!(elided(Elider::default(), text), text);
}

#[test]
#[ignore = "needs mlir-opt"]
fn in_llvm_a_splat_has_the_bits_of_the_first_element() {
    let types = [("i7", 1), ("si8", 1), ("ui16", 2), ("index", 8), ("i128", 16), ("f16", 2), ("bf16", 2), ("f32", 4)];
    let more = [("f64", 8), ("f8E5M2", 1), ("f8E4M3FNUZ", 1), ("complex<f32>", 8), ("complex<i16>", 4)];
    let (mut random, mut text) = (fastrand::Rng::with_seed(17), String::new());
    for (element, size) in [types.as_slice(), &more].concat().repeat(40) {
        let most = if element == "i7" { 127 } else { 255 };
        let digits: String = (0..3 * size).map(|_| format!("{:02X}", random.u8(..=most))).collect();
        text += &format!("\"x.c\"() {{v = dense<\"0x{digits}\"> : tensor<3x{element}>}} : () -> ()\n");
    }
    let firsts = |text: &str| {
        let first = |constant: mlir_syntax::Attribute| constant.elements().unwrap().get::<Scalar>(0).unwrap();
        Document::parse(text).constants().map(first).collect::<Vec<_>>()
    };
    let splats = elided(all().splat(true), &text);
    assert!(!splats.contains("\"0x"));
    assert_eq!(firsts(&mlir_opt(&splats, &[]).unwrap()), firsts(&text));
}

#[test]
#[ignore = "needs mlir-opt"]
fn in_llvm_the_result_is_accepted_and_is_what_it_elides_itself() {
    let text = "memref.global @g : memref<3xi8> = dense<[1, 2, 3]>
        func.func @f(%a: f32) -> tensor<2xf32> {
          %0 = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
          %1 = arith.constant dense<[4, 4]> : vector<[2]xi8>
          affine.for %i = 0 to 8 {}
          cf.br ^next(%a : f32)
        ^next(%b: f32):
          return %0 : tensor<2xf32>
        }";
    let located = mlir_opt(text, &["--mlir-print-debuginfo"]).unwrap();
    let own = mlir_opt(text, &["--mlir-elide-elementsattrs-if-larger=1"]).unwrap();
    assert_eq!(elided(all().locations(true), &located), own);
    assert_eq!(mlir_opt(&elided(all(), text), &[]).unwrap(), own);
    for (text, _) in blob_cases("") {
        mlir_opt(&elided(Elider::default().larger_than(SMALL.len()), &text), &[]).unwrap();
    }
    let spirv = "%0 = spirv.Constant dense<[1, 2]> : vector<2xi32>";
    assert!(mlir_opt(&elided(all(), spirv), &[]).is_err());
    mlir_opt(&elided(all().splat(true), spirv), &[]).unwrap();
}
