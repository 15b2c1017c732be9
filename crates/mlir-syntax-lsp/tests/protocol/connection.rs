//! What the protocol asks, and what real clients send.

use serde_json::{Value, json};

use crate::client::*;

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
fn positions_are_in_the_negotiated_encoding() {
    for (encoding, start) in [("utf-16", 9), ("utf-8", 11)] {
        let hello = ask("initialize", json!({"capabilities": {"general": {"positionEncodings": [encoding]}}}));
        let replies = exchange(hello + &open(URI, "x.a \"𝄞\" %a\n%a = x.b") + &ask_at("references", 1, 0)).1;
        assert_eq!(last_result(replies)[0]["range"], range(0, start, start + 2));
    }
}

#[test]
fn a_uri_goes_back_as_it_came() {
    let uri = "file:///[a]/b^c d|e.mlir";
    let params = json!({"textDocument": {"uri": uri}, "position": position(0, 1), "newName": "b"});
    let [definition, rename] = ["definition", "rename"].map(|it| ask(&format!("textDocument/{it}"), params.clone()));
    let replies = exchange(initialize(json!({})) + &open(uri, "%a = x.a") + &definition + &rename).1;
    assert_eq!([&replies[1]["params"]["uri"], &replies[2]["result"]["uri"]], [uri, uri]);
    assert_eq!(replies[3]["result"]["changes"][uri][0]["newText"], "%b");
}

#[test]
fn text_that_is_not_unicode_keeps_its_columns() {
    let cases: [(&[u8], u32); 5] = [
        (br"\ud800", 1),
        (br"\udc00\ud800x", 3),
        (br"\ud834\udd1e\ud834", 3),
        (br"\\\\ud800\udfff", 8),
        (b"\xE9\xFF", 2),
    ];
    for (written, width) in cases {
        let mark = "~".repeat(written.len());
        let input = initialize(json!({})) + &open(URI, &format!("x.a \"{mark}\" %lost"));
        let (before, after) = input.split_once(&mark).unwrap();
        let replies = exchange([before.as_bytes(), written, after.as_bytes()].concat()).1;
        assert_eq!(replies[1]["params"]["diagnostics"][0]["range"], range(0, 7 + width, 12 + width));
    }
}

#[test]
fn a_capability_that_is_not_declared_is_not_used() {
    let text = "module @m {\n  x.f @f()\n  %a = x.a\n  %a = x.a\n}";
    let replies = |capabilities| {
        let requests = ask_at("hover", 0, 8) + &ask_at("documentSymbol", 0, 0);
        exchange(initialize(capabilities) + &open(URI, text) + &requests).1
    };
    let plain = replies(json!({"hover": {"contentFormat": ["plaintext", "markdown"]}}));
    assert_eq!(plain, replies(json!({})));
    assert_eq!(plain[0]["result"]["capabilities"]["renameProvider"], true);
    assert_eq!(plain[1]["params"]["diagnostics"][0].get("relatedInformation"), None);
    assert_eq!(plain[2]["result"]["contents"], json!({"kind": "plaintext", "value": "module @m {"}));
    assert_eq!(each(&plain[3]["result"], "/containerName"), json!([null, "m"]));

    let rich = replies(json!({
        "hover": {"contentFormat": ["markdown"]},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
        "publishDiagnostics": {"relatedInformation": true},
        "rename": {"prepareSupport": true},
    }));
    assert_eq!(rich[0]["result"]["capabilities"]["renameProvider"]["prepareProvider"], true);
    assert_eq!(rich[1]["params"]["diagnostics"][0]["relatedInformation"][0]["location"]["range"], range(2, 2, 4));
    assert_eq!(rich[2]["result"]["contents"]["value"], "```mlir\nmodule @m {\n```");
    assert_eq!(rich[3]["result"][0]["children"][0]["selectionRange"], range(1, 6, 8));
}

#[test]
fn a_tc_document_is_not_read_as_mlir() {
    let (uri, text) = ("file:///a.tc", "ods_def<CopyOp>:\ndef copy(A: f32(M)) -> (B: f32(M)) {\n  B(m) = A(m);\n}\n");
    let params = json!({"textDocument": {"uri": uri}, "position": position(2, 2)});
    let [symbols, hover] = ["documentSymbol", "hover"].map(|it| ask(&format!("textDocument/{it}"), params.clone()));
    let broken = open(uri, &text.replace("= A", "= = A"));
    let replies = exchange(initialize(json!({})) + &open(uri, text) + &symbols + &hover + &broken).1;
    assert_eq!(replies[1]["params"]["diagnostics"], json!([]));
    assert_eq!(each(&replies[2]["result"], "/name"), json!(["copy"]));
    assert_eq!(replies[3].get("result"), Some(&Value::Null));
    assert_eq!(each(&replies[4]["params"]["diagnostics"], "/range/start/line"), json!([2]));
}

#[test]
fn no_control_character_is_passed_on() {
    let text = "x.f @\"a\x1b[2J\"(%a: !x.t<\"\x07\">) { // \u{9b}\n  x.b %a\n}\n\x1b";
    let hints = ask_with("inlayHint", json!({"range": lines(0, 3)}));
    let requests = [ask_at("hover", 1, 7), ask_at("documentSymbol", 0, 0), ask_at("completion", 1, 7), hints];
    let replies = json!(converse(json!({}), text, &requests)).to_string();
    assert!(!replies.contains("\\u001b") && !replies.contains("\\u0007") && !replies.contains('\u{9b}'), "{replies}");
    assert!(replies.contains("a␛[2J") && replies.contains('␇'), "{replies}");
}

#[test]
fn only_real_files_get_diagnostics() {
    let opened =
        ["git:/a.mlir?%7B%22ref%22%3A%22~%22%7D", "untitled:Untitled-1", URI].map(|uri| open(uri, "x.a %lost"));
    let replies = exchange(initialize(json!({})) + &opened.concat()).1;
    assert_eq!(each(&json!(replies[1..]), "/params/uri"), json!(["untitled:Untitled-1", URI]));
}
