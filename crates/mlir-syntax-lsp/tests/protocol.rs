//! Whole conversations with the server.

use std::io::Cursor;

use serde_json::{Value, json};

const URI: &str = "file:///a.mlir";

fn frame(body: impl ToString) -> String {
    let body = body.to_string();
    format!("Content-Length: {}\r\n\r\n{body}", body.len())
}

fn tell(method: &str, params: Value) -> String {
    frame(json!({"jsonrpc": "2.0", "method": method, "params": params}))
}

fn ask(method: &str, params: Value) -> String {
    frame(json!({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}))
}

fn ask_at(method: &str, line: u32, character: u32) -> String {
    let params = json!({
        "textDocument": {"uri": URI},
        "position": {"line": line, "character": character},
        "context": {"includeDeclaration": true, "triggerKind": 1},
        "newName": "b",
    });
    ask(&format!("textDocument/{method}"), params)
}

fn range(line: u32, start: u32, end: u32) -> Value {
    json!({"start": {"line": line, "character": start}, "end": {"line": line, "character": end}})
}

fn exchange(input: String) -> (bool, Vec<Value>) {
    let mut output = Vec::new();
    let orderly = mlir_syntax_lsp::serve(Cursor::new(input), &mut output).unwrap();
    let output = String::from_utf8(output).unwrap();
    let bodies = output.split("Content-Length: ").skip(1).map(|message| message.split_once("\r\n\r\n").unwrap().1);
    (orderly, bodies.map(|body| serde_json::from_str(body).unwrap()).collect())
}

/// What the server sends from the opening of `text` on. The first is its diagnostics.
fn converse(capabilities: Value, text: &str, messages: &[String]) -> Vec<Value> {
    let opened = json!({"textDocument": {"uri": URI, "languageId": "mlir", "version": 1, "text": text}});
    let start = ask("initialize", json!({"capabilities": capabilities})) + &tell("textDocument/didOpen", opened);
    exchange(start + &messages.concat()).1.split_off(1)
}

fn answer(text: &str, request: String) -> Value {
    converse(json!({}), text, &[request]).last_mut().unwrap()["result"].take()
}

#[test]
fn definitions_references_and_highlights_in_a_file_with_errors() {
    let text = "%a = x.a\r\nx.broken(\r\nx.b %a, %a\r\n";
    assert_eq!(answer(text, ask_at("definition", 2, 5)), json!({"uri": URI, "range": range(0, 0, 2)}));
    assert_eq!(answer(text, ask_at("references", 0, 0))[2]["range"], range(2, 8, 10));
    let highlights = answer(text, ask_at("documentHighlight", 2, 5));
    assert_eq!([0, 1].map(|at| highlights[at]["kind"].as_u64()), [Some(3), Some(2)]);
}

#[test]
fn positions_are_in_the_negotiated_encoding() {
    let text = "x.a \"𝄞\" %a\n%a = x.b";
    for (encoding, start) in [("utf-16", 9), ("utf-8", 11)] {
        let capabilities = json!({"general": {"positionEncodings": [encoding]}});
        let replies = converse(capabilities, text, &[ask_at("references", 1, 0)]);
        assert_eq!(replies[1]["result"][0]["range"], range(0, start, start + 2));
    }
}

#[test]
fn diagnostics_follow_edits_and_go_with_the_file() {
    let changes = json!([{"range": range(0, 0, 0), "text": "%b = x.b\n"}, {"range": range(1, 5, 6), "text": "b"}]);
    let change = json!({"textDocument": {"uri": URI, "version": 2}, "contentChanges": changes});
    let whole = json!({"textDocument": {"uri": URI, "version": 3}, "contentChanges": [{"text": "x.a %c, %d"}]});
    let close = tell("textDocument/didClose", json!({"textDocument": {"uri": URI}}));
    let replies = converse(
        json!({}),
        "x.a %a",
        &[tell("textDocument/didChange", change), tell("textDocument/didChange", whole), close],
    );
    let counts: Vec<_> = replies.iter().map(|reply| reply["params"]["diagnostics"].as_array().unwrap().len()).collect();
    assert_eq!(counts, [1, 0, 2, 0]);
    assert_eq!(replies[0]["params"]["diagnostics"][0]["range"], range(0, 4, 6));
}

#[test]
fn rename_edits_or_refuses() {
    let edits = json!([{"range": range(0, 0, 2), "newText": "%b"}, {"range": range(1, 4, 6), "newText": "%b"}]);
    assert_eq!(answer("%a:2 = x.a\nx.b %a#1", ask_at("rename", 1, 5))["changes"][URI], edits);
    let refused = converse(json!({}), "%a = x.a\n%b = x.b", &[ask_at("rename", 0, 0)]);
    assert_eq!(refused[1]["error"]["message"], "`%b` is already in use here");
    assert_eq!(answer("%a = x.a", ask_at("prepareRename", 0, 6)), Value::Null);
}

#[test]
fn symbols_nest() {
    let symbols = answer("module @m {\n  x.f @f()\n}", ask_at("documentSymbol", 0, 0));
    assert_eq!((&symbols[0]["name"], &symbols[0]["children"][0]["selectionRange"]), (&json!("m"), &range(1, 6, 8)));
}

#[test]
fn hover_is_short() {
    let numbers: Vec<i32> = (0..100_000).collect();
    let text = format!("!t = tensor<100000xi32>\n%w = x.c dense<{numbers:?}> : !t\nx.use %w : !t");
    let hover = |line, character| answer(&text, ask_at("hover", line, character))["contents"]["value"].take();
    assert_eq!(hover(2, 12), "```mlir\n!t = tensor<100000xi32>\n```");
    let summary = "// i32, shape [100000]\n// 0, 1, 2, 3, 4, 5, 6, 7, … (100000 elements)\n```";
    assert_eq!(hover(1, 5000), format!("```mlir\n{summary}"));
    let of_value = hover(2, 7).as_str().unwrap().to_owned();
    assert!(
        of_value.starts_with("```mlir\n%w = x.c dense<[0, 1") && of_value.ends_with(summary) && of_value.len() < 600
    );
}

#[test]
fn completion_replaces_what_is_typed() {
    let list = answer("x.f @f(%first: i1) {\n  x.a %fi\n}", ask_at("completion", 1, 9));
    assert_eq!(list["items"].as_array().unwrap().len(), 1);
    assert_eq!(list["items"][0]["textEdit"], json!({"range": range(1, 6, 9), "newText": "%first"}));
}

#[test]
fn semantic_tokens_are_the_uses_of_arguments() {
    let tokens = answer("x.f @f(%a: i1) {\n  %r = x.a %a, %a\n  x.b %r\n}", ask_at("semanticTokens/full", 0, 0));
    assert_eq!(tokens["data"], json!([1, 11, 2, 0, 0, 0, 4, 2, 0, 0]));
}

#[test]
fn bad_messages_get_an_answer_and_end_nothing() {
    let messages = [
        frame("{not json"),
        frame(json!({"id": 7})),
        "Content-Length: many\r\n\r\n{}".into(),
        ask("no/such", Value::Null),
        ask("textDocument/definition", json!({"position": 3})),
        ask_at("definition", u32::MAX, u32::MAX),
        ask_at("definition", 0, 1),
    ];
    let replies = converse(json!({}), "%a = x.a", &messages);
    let codes: Vec<_> = replies[1..].iter().map(|reply| reply["error"]["code"].as_i64()).collect();
    assert_eq!(codes, [Some(-32700), Some(-32600), Some(-32601), Some(-32602), None, None]);
    assert_eq!((replies[5].get("result"), &replies[6]["result"]["uri"]), (Some(&Value::Null), &json!(URI)));
}

#[test]
fn the_life_cycle_is_the_protocols() {
    let (start, exit) = (ask("initialize", json!({})), tell("exit", Value::Null));
    assert_eq!(exchange(ask_at("hover", 0, 0)).1[0]["error"]["code"], -32002);
    assert!(!exchange(format!("{start}{exit}")).0);
    let (orderly, replies) =
        exchange(format!("{start}{}{}{exit}", ask("shutdown", Value::Null), ask_at("hover", 0, 0)));
    assert!(orderly && replies[2]["error"]["code"] == -32600);
    assert!(exchange(format!("{start}Content-Length: 99999999999999\r\n\r\n")).0);
}
