//! Completion, in code and in the comments of a test.

use serde_json::json;

use crate::client::*;

fn labels(marked: &str) -> Vec<String> {
    serde_json::from_value(each(&answer_at("completion", marked)["items"], "/label")).unwrap()
}

#[test]
fn completion_replaces_what_is_typed() {
    let list = answer_at("completion", "x.f @f(%first: i1) {\n  x.a %fi|\n}");
    assert_eq!(each(&list["items"], "/textEdit"), json!([{"range": range(1, 6, 9), "newText": "%first"}]));
}

#[test]
fn completion_offers_the_words_of_all_open_files_first() {
    let other =
        "x.add {fast, mode = #x.mode<up>} : tensor<4xf32>\n// -----\n\"x.mul\"() : () -> !x.int\nx.mul axis = 1";
    let (operations, types) = (json!(["x.mul", "x.add"]), json!(["!x.int", "f32", "tensor<4xf32>"]));
    let keys = json!(["axis", "fast", "mode"]);
    for (marked, expected) in [
        ("x.m|", &operations),
        ("%a, %b:2 = \"x.|", &operations),
        ("y.f {\n  %a = x|\n  x.mul\n}", &json!(["x.mul", "x.add", "y.f"])),
        ("y.a : te|", &types),
        ("y.a : (f32, |", &json!(["f32", "!x.int", "tensor<4xf32>"])),
        ("y.a -> !|", &json!(["!x.int"])),
        ("y.a {m|}", &keys),
        ("y.a {fast = [1, 2], |}", &json!(["fast", "axis", "mode"])),
        ("\"y.a\"() {\n  m|\n} : () -> ()", &keys),
        ("y.a 1, ax|", &keys),
        ("y.a {k = #|}", &json!(["#x.mode"])),
    ] {
        let (line, column, text) = cursor(marked);
        let replies = converse(json!({}), &text, &[open("file:///b.mlir", other), ask_at("completion", line, column)]);
        let labels = each(&last_result(replies)["items"], "/label");
        let expected = expected.as_array().unwrap();
        assert_eq!(labels.as_array().unwrap()[..expected.len()], *expected, "{marked}");
    }
}

#[test]
fn a_new_file_is_offered_what_mlir_itself_has() {
    for (marked, word) in [
        ("|", "func.func"),
        ("mod|", "module"),
        ("x.a : vec|", "vector"),
        ("x.a : f32 to bf|", "bf16"),
        ("x.f @f(%a: tensor<4x?xf8|", "f8E4M3FN"),
        ("x.a : memref<inde|>", "index"),
        ("// |", "RUN:"),
        ("// CHECK-N|", "CHECK-NOT:"),
        ("x.a // exp|", "expected-error"),
    ] {
        assert!(labels(marked).contains(&word.into()), "{marked}");
    }
    let list = answer_at("completion", "x.a : vector<[4]x8xf3|");
    assert_eq!(list["items"][0]["textEdit"], json!({"range": range(0, 16, 21), "newText": "x8xf32"}));
    assert_eq!([&list["items"][0]["label"], &list["items"][0]["filterText"]], ["f32", "x8xf32"]);
}

#[test]
fn directives_have_the_prefixes_of_the_test() {
    let run = "// RUN: x-opt %s | FileCheck %s --check-prefixes=FAST,SLOW\n".replace('|', ">%t;");
    assert_eq!(labels(&format!("{run}// SLOW-L|")), ["SLOW-LABEL:"]);
    assert_eq!(labels(&format!("{run}// FAST-SA|: x")), ["FAST-SAME"]);
    assert_eq!(labels(&format!("{run}// CHECK-L|")), [""; 0]);
}

#[test]
fn a_pattern_is_offered_what_the_code_has() {
    let code = "\n%a = arith.addf %b, %b {fast} : tensor<4xf32>";
    for (pattern, first) in [
        ("arith.a|", "arith.addf"),
        ("%[[A:.*]] = ar|", "arith.addf"),
        ("[[A:%.+]] = \"ar|", "arith.addf"),
        ("{{.*}} = |", "arith.addf"),
        ("x.a %[[B]] {f|", "fast"),
        ("x.a %[[B:.*]] : tensor|", "tensor"),
    ] {
        assert_eq!(labels(&format!("// CHECK: {pattern}{code}"))[0], first, "{pattern}");
    }
}

#[test]
fn a_word_that_is_complete_is_the_chosen_one() {
    for word in ["i1", "i3", "index", "%a", "x.b", "return"] {
        let lead = [("i", "x.c : "), ("%", "x.c ")].iter().find(|it| word.starts_with(it.0)).map_or("", |it| it.1);
        let text = format!("%a = x.b : i16\n%ab = x.bc : i16\nx.bc\nfunc.return\n{lead}{word}|");
        let first = &answer_at("completion", &text)["items"][0];
        assert_eq!((&first["label"], &first["preselect"]), (&json!(word), &json!(true)));
    }
}

#[test]
fn nothing_is_offered_where_enter_would_then_spoil_the_line() {
    for end in ["x.c true|", "x.c 0, 1|", "x.c %true#0|", "// a note: |", "// extra|", "// Check|", "// CHECK: {{x.|"] {
        assert_eq!(labels(&format!("#map0 = 1\n%true, %1 = x.a {{k1 = #x.y0}}\n{end}")), [""; 0], "{end}");
    }
}
