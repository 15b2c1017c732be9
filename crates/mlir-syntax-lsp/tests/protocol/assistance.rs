//! Hover, hints, completion and colours.

use serde_json::{Value, json};

use crate::client::*;

fn hover(marked: &str) -> Value {
    answer_at("hover", marked)["contents"]["value"].take()
}

#[test]
fn hover_gives_a_type_and_the_defining_operation() {
    assert_eq!(hover("x.f @f(%a: i1) {\n  x.b %|a\n}"), "%a : i1\nx.f @f(%a: i1) {");
    let pair = "%p:2 = \"x.a\"() : () -> (i1, f32)";
    assert_eq!(hover(&format!("{pair}\nx.b %|p#1")), format!("%p#1 : f32\n{pair}"));
    assert_eq!(hover(&pair.replace("%p", "%|p")), pair);
    assert_eq!(hover("  %r = x.a 1,\n      2 {\n    x.yield\n  }\n  x.b %|r"), "%r = x.a 1,\n    2 {");
    assert_eq!(hover("!t = tensor<4xi32>\nx.a : !|t"), "!t = tensor<4xi32>");
}

#[test]
fn hover_is_short() {
    let numbers: Vec<i32> = (0..100_000).collect();
    let text = format!("%w = x.c dense<{numbers:?}> : tensor<100000xi32>\nx.use %w");
    let summary = "// i32, shape [100000]\n// 0, 1, 2, 3, 4, 5, 6, 7, … (100000 elements)";
    assert_eq!(hover(&text.replace(" 900,", " 9|00,")), summary);
    let of_value = hover(&format!("{text}|")).as_str().unwrap().to_owned();
    assert!(of_value.contains("%w = x.c dense<[0, 1") && of_value.ends_with(summary) && of_value.len() < 600);
}

#[test]
fn inlay_hints_give_the_types_of_operands_in_the_range() {
    let text = "x.f @f(%a: i1) {\n  %p:2 = \"x.a\"(%a) : (i1) -> (i8, f32)\n  x.b %p#1, %lost, %a\n  x.c %a\n}";
    let hints = answer(text, ask_with("inlayHint", json!({"range": lines(2, 3)})));
    assert_eq!(each(&hints, "/label"), json!([": f32", ": i1"]));
    assert_eq!(each(&hints, "/position"), json!([position(2, 10), position(2, 21)]));
}

#[test]
fn completion_replaces_what_is_typed() {
    let list = answer_at("completion", "x.f @f(%first: i1) {\n  x.a %fi|\n}");
    assert_eq!(each(&list["items"], "/textEdit"), json!([{"range": range(1, 6, 9), "newText": "%first"}]));
}

#[test]
fn completion_offers_the_words_of_all_open_files() {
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
        ("// a note: |", &json!([])),
    ] {
        let (line, column, text) = cursor(marked);
        let replies = converse(json!({}), &text, &[open("file:///b.mlir", other), ask_at("completion", line, column)]);
        assert_eq!(each(&last_result(replies)["items"], "/label"), *expected, "{marked}");
    }
}

#[test]
fn semantic_tokens_are_by_default_the_uses_of_arguments() {
    let tokens = answer("x.f @f(%a: i1) {\n  %r = x.a %a, %a\n  x.b %r\n}", ask_at("semanticTokens/full", 0, 0));
    assert_eq!(tokens["data"], json!([1, 11, 2, 0, 0, 0, 4, 2, 0, 0]));
}

#[test]
fn a_client_that_asks_gets_every_colour_of_a_range() {
    let text = "x.f @f(%a: i1) {\r\n  x.b \"𝄞\", %a\r\n}\r\n// -----\r\n// CHECK: x.c [[V:.*]]\r\nx.c";
    let hello = ask("initialize", json!({"initializationOptions": {"semanticTokens": "all"}}));
    let replies =
        exchange(hello + &open(URI, text) + &ask_with("semanticTokens/range", json!({"range": lines(1, 5)}))).1;
    let types = replies[0]["result"]["capabilities"]["semanticTokensProvider"]["legend"]["tokenTypes"].clone();
    let data: Vec<usize> = serde_json::from_value(last_result(replies)["data"].take()).unwrap();
    let (mut line, mut column) = (0, 0);
    let tokens = data.chunks(5).filter_map(|token| {
        (line, column) = (line + token[0], token[1] + if token[0] == 0 { column } else { 0 });
        let units: Vec<u16> = text.lines().nth(line).unwrap().encode_utf16().collect();
        let (own, kind) = (String::from_utf16(&units[column..column + token[2]]).unwrap(), types[token[3]].as_str()?);
        (kind != "comment").then(|| format!("{own} {kind}{}", "*".repeat(token[4])))
    });
    let expected = "x.b keyword, \"𝄞\" string, %a parameter, // ----- macro, CHECK: macro*, x.c keyword*, [[V:.*]] patternDefinition*";
    assert_eq!(tokens.collect::<Vec<_>>().join(", "), expected);
}
