use mlir_syntax::elide::{Elider, Kept};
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

fn kept(elider: Elider, text: &str) -> Vec<Kept> {
    elider.elide(&Piece::new(text)).kept.into_iter().map(|(_, why)| why).collect()
}

#[test]
fn what_holds_no_weights_stays() {
    for text in [
        "x.c array<i64: 1, 2, 3>",
        "x.c dense<1.5> : tensor<9xf32>",
        "x.c dense<(1.5, 2.5)> : tensor<9xcomplex<f32>>",
        "x.c dense<\"0x000000000000803F\"> : tensor<9xf64>",
        "x.c dense<[[], []]> : tensor<2x0xf32>",
        "x.c dense_resource<absent> : tensor<9xi8>",
        "x.c %0, %1 {low = 1.5, high = 2.5, name = \"a.long.name\"} : (i8, i8) -> f32",
    ] {
        assert_eq!(elided(all(), text), text);
        assert_eq!(elided(all().splat(true), text), text);
    }
}

#[test]
fn weights_go_wherever_they_stand() {
    for (text, expected) in [
        ("x.c #x.k<dense<[1.5, 2.5]> : tensor<2xf32>>", "x.c #x.k<dense<0.0> : tensor<2xf32>>"),
        ("x.c #x.k<dense<\"0x01020304\"> : tensor<2xi16>>", "x.c #x.k<dense<0> : tensor<2xi16>>"),
        ("!t = tensor<2xf16>\nx.c #x.k<dense<\"0x01020304\"> : !t>", "!t = tensor<2xf16>\nx.c #x.k<dense<0.0> : !t>"),
        (r#"x.c dense<["a", "b"]> : tensor<2x!x.s>"#, r#"x.c dense<""> : tensor<2x!x.s>"#),
        ("x.c sparse<[[0], [1]], [3, 4]> : tensor<9xi8>", "x.c sparse<> : tensor<9xi8>"),
        ("x.c // was dense<[1, 2]>", "x.c // was dense_resource<__elided__>"),
        ("// dense<[1,\n// 2]>", "// dense<[0,\n// 0]>"),
        ("x.c \"y.c dense<[1, 2]>\"", "x.c \"y.c dense_resource<__elided__>\""),
        (
            "a.mlir:1:1: error: no\n  x.c dense<[1, 2]>\n  ^",
            "a.mlir:1:1: error: no\n  x.c dense_resource<__elided__>\n  ^",
        ),
        ("x.c dense<[7, 8, 9", "x.c dense<[0, 0, 0"),
        ("x.c dense<\"0x0102030405", "x.c dense<\"0x01000000"),
        ("x.c array<f32: 1.5, -2.0e-3>", "x.c array<f32: 0.0, 0.0>"),
        ("x.c array<i8: 1, -2>", "x.c array<i8: 0, 0>"),
        ("x.c [1.5 : f32, 0x7FC00000 : f32]", "x.c [0.0 : f32, 0x0 : f32]"),
        ("x.c #x.a<[#x.fp<1.5> : !x.f, #x.fp<2.5> : !x.f]>", "x.c #x.a<[#x.fp<0.0> : !x.f, #x.fp<0.0> : !x.f]>"),
        ("x.c [#x.z<:f32 1.5, 2.5>, #x.z<:f32 3.5, 4.5>]", "x.c [#x.z<:f32 0.0, 0.0>, #x.z<:f32 0.0, 0.0>]"),
        ("x.c #x.blob<\"0x0102030405\">", "x.c #x.blob<\"0x01000000\">"),
        ("x.c opaque<\"x\", \"0x0102030405\">", "x.c opaque<\"x\", \"0x01000000\">"),
        (r#"x.c {code = "BC\C0\DE\00\01"}"#, r#"x.c {code = "__elided__"}"#),
    ] {
        assert_eq!(elided(all(), text), expected);
        assert_eq!(elided(all(), &text.replace('\n', "\r\n")), expected.replace('\n', "\r\n"));
    }
    for template in ["x.c #x.table<[@1]>", "x.Constant [@1]", "x.c {value = array<i32: @1>}"] {
        let list = |item: &str| template.replace("@1", &[item; 400].join(", "));
        assert_eq!(elided(Elider::default(), &list("12")), list("0"));
    }
    for (template, item, zero) in
        [("x.c #x.a<[@1]>", "#x.i<7> : !x.i<s, 32>,", "#x.i<0> : !x.i<s, 32>,"), ("x.c <@1>", "1.5 ", "0.0 ")]
    {
        let list = |item: &str| template.replace("@1", &item.repeat(400));
        assert_eq!(elided(Elider::default(), &list(item)), list(zero));
    }
    let wide = format!("x.constant 0x{} : i8192", "AB".repeat(1024));
    assert_eq!(elided(Elider::default(), &wide), "x.constant 0x0 : i8192");
    let rows = |row: &str| format!("x.c [{}]", [&*format!("dense<{row}> : vector<2xf32>"); 99].join(", "));
    assert_eq!(elided(Elider::default(), &rows("[1.5, 2.5]")), rows("[0.0, 0.0]"));
    let base64 = format!("x.c {{config = \"{{\\22body\\22: \\22{}\\22}}\"}}", "TUxJ".repeat(300));
    assert_eq!(elided(Elider::default(), &base64), "x.c {config = \"__elided__\"}");
}

#[test]
fn a_zero_stands_where_a_resource_cannot() {
    for text in [
        "spirv.Constant dense<[1, 2]> : vector<2xi32>",
        "#c = dense<[1, 2]> : vector<2xi32>\nspirv.Constant #c",
        "\"x.c\"() <{mask = dense<[1, 2]> : vector<2xi32>}> : () -> ()",
    ] {
        assert_eq!(elided(all(), text), text.replace("[1, 2]", "0"));
    }
}

#[test]
fn what_cannot_go_is_named() {
    let [integers, floats, words, bytes] = ["12, ", "1.5, ", "mov r1; ", "\\00"].map(|part| part.repeat(400));
    for (text, why) in [
        (
            format!("\"cf.switch\"() <{{case_values = dense<[{integers}1]>: vector<401xi32>}}> : () -> ()"),
            Kept::Integers,
        ),
        (format!("x.c array<i64: {integers}1>"), Kept::Integers),
        (format!("x.c : !quant.uniform<i8:f32:0, {{{floats}1.0}}>"), Kept::InType),
        (format!("x.c [{}]", "{w = 1.25}, ".repeat(400)), Kept::Numbers),
        (format!("x.c #x.poly<{}1>", "1.25 x**2 + ".repeat(400)), Kept::Numbers),
        (format!("x.c \"{words}\""), Kept::Text),
        (format!("x.c \"{bytes}\" : !llvm.array<400 x i8>"), Kept::SizedString),
        (format!("x.global @\"{bytes}\""), Kept::Symbol),
    ] {
        assert_eq!((elided(Elider::default(), &text), kept(Elider::default(), &text)), (text, vec![why]));
    }
    assert_eq!(kept(all().locations(true), &format!("x.c loc(\"{words}\")")), []);
}

#[test]
fn paths_go_wherever_they_stand() {
    // What stands between the bars goes.
    for text in [
        r#"#f = #llvm.di_file<"|k.c|" in "|build|">"#,
        r#"#u = #llvm.di_compile_unit<file = <"|k.c|" in "|build|">, producer = "cc">"#,
        r#"x.c {at = loc("|name|"("|a.py|":1:2))}"#,
        r#"x.c #x.k<start = loc(fused<#x.y>["|a|":1:2])>"#,
        r#"x.c {why = "failed at |/home/me/net.py|:3\0A|/tmp/x|", in = "|C:\\Users\\me|", by = "-I=|/data/me|"}"#,
        r#"x.c {includePath = "|/big/me|", by = "cc -I|/usr/me|", at = "|/big/Jo Doe/a.py|"} // "|b/a.py|", line 3"#,
        "x.c // from |~/net.py|, as in |lib/net.py|:12",
        "|/home/me/in.mlir|:3:8: error: no\n|in.mlir|:1:1: note: here",
        "Traceback:\n  File \"|/big/me/net.py|\", line 3\n#4 0x7f (|/big/me/libx.so+0x12|)\n|C:\\me\\a.exe| failed",
        r"x.c // |/home/me/My Files/net.py|, |/home/me/a=0.1,b=2/k.cc| and |/usr/bin/cc| -I|/usr/me|",
        r"x.c // |C:\Program Files (x86)\me\a.py| or |\\host\share\a.py|",
        r#"x.c ["|//host/me/a.py|", "-isystem|/home/me|", "@|/home/me/a.rsp|", "https://example.org/a/b.html"]"#,
        r#"#m = #llvm.di_module<name = "m", includePath = "|me/include|">"#,
        r#"x.c {node = "/layer1/conv", on = "/job:a/device:CPU:0", map = affine_map<(a) -> (a)>} // RUN: a %S/b/c.mlir"#,
    ] {
        let parts = text.split('|').enumerate().map(|(at, part)| if at % 2 == 1 { "__elided__" } else { part });
        let text = text.replace('|', "");
        assert_eq!(elided(Elider::default().locations(true), &text), parts.collect::<String>());
        assert_eq!(elided(Elider::default(), &text), text);
    }
    let sized = |path: &str| format!("x.c \"at {path}\\00\" : !llvm.array<16 x i8>");
    assert_eq!(elided(Elider::default().locations(true), &sized("/home/me/a.c")), sized("xxxxxxxxxxxx"));
}

#[test]
fn paths_that_are_keys_stay_distinct() {
    let text = r#"x.c {"/home/me/a.py" = 1, "/home/me/b.py"}"#;
    assert_eq!(elided(Elider::default().locations(true), text), r#"x.c {"__elided__5" = 1, "__elided__26"}"#);
}

#[test]
fn data_in_short_pieces_goes_and_long_names_stay() {
    let (hex, base64) = ("3F80BEEF".repeat(5), "Qk+/7zAb".repeat(5));
    for (start, piece, gap, end) in [("// 0x", &hex, "\n// ", "\nx.c"), ("x.c [\"", &base64, "\", \"", "\"]")] {
        let text = |piece: &str| format!("{start}{}{end}", [piece; 40].join(gap));
        assert_eq!(elided(Elider::default(), &text(piece)), text(&"0".repeat(40)));
    }
    let names = format!("x.c {:?}", Vec::from_iter((32..72).map(|len| "n".repeat(len))));
    assert_eq!(elided(Elider::default(), &names), names);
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
fn other_resources_keep_their_keys_and_lose_their_data() {
    let others = format!("x: {{ k: {LARGE} }} }}, external_resources: {{ builtin: {{ k: {LARGE} }} }} #-}}");
    let text = format!("{{-# dialect_resources: {{ builtin: {{ \"a b\": {LARGE} }}, {others}");
    assert_eq!(elided(all(), &text), format!("{{-# dialect_resources: {{ {others}").replace("0708090A", ""));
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
#kept = loc("__elided__")
x.func @f(%a: i32 {k}, out b : clock) attributes {u = #shared, at = loc(#kept)} {
  "x.g"() ({
  ^bb0(%c: i32):
    x.mark at = loc("__elided__") : i1 // why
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
    let cases: Vec<_> = (0..400).map(|case| format!("{case}: ^end")).collect();
    let switch = format!(
        "func.func @f(%a: i32) {{\n cf.switch %a : i32, [default: ^end, {}]\n^end:\n return\n}}",
        cases.join(", ")
    );
    let generic = mlir_opt(&switch, &["--mlir-print-op-generic"]).unwrap();
    let spirv = "%0 = spirv.Constant dense<[1, 2]> : vector<2xi32>";
    let sparse = "%0 = arith.constant sparse<[[0], [1]], [1.0, 2.0]> : tensor<4xf32>";
    for text in [&generic, spirv, sparse] {
        mlir_opt(&elided(all(), text), &[]).unwrap();
    }
}
