//! Hover, hints and colours.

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
