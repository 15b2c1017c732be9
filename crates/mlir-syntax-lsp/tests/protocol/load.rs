//! Edits, long files, and requests that come too fast.

use serde_json::{Value, json};

use crate::client::*;

/// A log that is too long to be checked at once.
fn log(dumps: usize) -> String {
    format!("{HEADER}\nx.f @f(%a: i1) {{\n  x.use %a // {}\n}}\n", "long ".repeat(4000)).repeat(dumps)
}

fn error_codes(replies: &[Value]) -> Value {
    replies.iter().filter(|reply| reply.get("id").is_some()).map(|reply| reply["error"]["code"].clone()).collect()
}

#[test]
fn diagnostics_follow_edits_and_go_with_the_file() {
    let changes = json!([{"range": range(0, 0, 0), "text": "%b = x.b\n"}, {"range": range(1, 5, 6), "text": "b"}]);
    let two = json!({"textDocument": {"uri": URI, "version": 2}, "contentChanges": changes});
    let close = tell("textDocument/didClose", json!({"textDocument": {"uri": URI}}));
    let messages = [tell("textDocument/didChange", two), change(Value::Null, "x.a %c, %d"), close];
    let replies = converse(json!({}), "x.a %a", &messages);
    let counts: Vec<_> = replies.iter().map(|reply| reply["params"]["diagnostics"].as_array().unwrap().len()).collect();
    assert_eq!(counts, [1, 0, 2, 0]);
    assert_eq!(replies[0]["params"]["diagnostics"][0]["range"], range(0, 4, 6));
}

#[test]
fn an_edited_file_gives_the_answers_of_a_fresh_one() {
    let parts = [
        HEADER,
        "// -----",
        "x.f @f(%a: i1) { x.yield %a }",
        "#a = 1",
        "  %b = x.b %a",
        "  x.c %b, \"é\"",
        "",
        "// RUN: x-opt",
    ];
    let requests = [ask_at("documentSymbol", 0, 0), ask_at("foldingRange", 0, 0), ask_at("semanticTokens/full", 0, 0)];
    let mut random = fastrand::Rng::with_seed(16);
    for _ in 0..30 {
        let (mut text, mut messages) = (Vec::new(), Vec::new());
        for _ in 0..12 {
            let start = random.usize(..=text.len());
            let end = (start + random.usize(..2)).min(text.len());
            let new: Vec<_> = (0..random.usize(..4)).map(|_| format!("{}\n", random.choice(parts).unwrap())).collect();
            text.splice(start..end, new.clone());
            messages.push(match random.u8(..4) {
                0 => change(Value::Null, &text.concat()),
                _ => change(lines(start as u32, end as u32), &new.concat()),
            });
            messages.extend(requests.clone());
        }
        let [edited, fresh] = [("", &messages[..]), (&text.concat(), &requests)].map(|(text, messages)| {
            let replies = converse(json!({}), text, messages);
            let last = &replies[replies.len() - 4..];
            (last[0]["params"]["diagnostics"].clone(), each(&json!(last[1..]), "/result"))
        });
        assert_eq!(edited, fresh, "{}", text.concat());
    }
}

#[test]
fn a_request_for_the_whole_of_a_log_holds_up_no_other() {
    let replies = converse(json!({}), &log(250), &[ask_at("documentSymbol", 0, 0), ask_at("definition", 998, 9)]);
    assert_eq!(replies[0]["result"]["range"], range(997, 7, 9));
    assert_eq!(last_result(replies).as_array().unwrap().len(), 500);
}

#[test]
fn a_request_for_the_whole_of_a_log_is_cancelled_or_answered_from_the_text_that_it_was_made_for() {
    let cancel = tell("$/cancelRequest", json!({"id": 1}));
    let folds = ask_at("foldingRange", 0, 0);
    let messages = [folds.clone(), cancel, folds.clone(), change(range(2, 0, 0), "\n"), folds];
    let replies = converse(json!({}), &log(50), &messages);
    assert_eq!(error_codes(&replies), json!([-32800, null, null]));
    assert_eq!(replies.iter().find(|reply| reply["result"].is_array()).unwrap()["result"][0]["endLine"], 3);
    assert_eq!(last_result(replies)[0]["endLine"], 4);
}

#[test]
fn answers_are_bounded() {
    let text = format!("%a = x.a\n{}", "x.b %a, %lost\n".repeat(3000));
    let replies = converse(json!({}), &text, &[ask_at("documentHighlight", 2000, 5), ask_at("references", 2000, 5)]);
    let highlights = replies[1]["result"].as_array().unwrap();
    assert_eq!((highlights.len(), &highlights[500]["range"]), (1000, &range(2000, 4, 6)));
    assert_eq!(replies[2]["result"].as_array().unwrap().len(), 3001);
    assert_eq!(replies[0]["params"]["diagnostics"].as_array().unwrap().len(), 1000);
    assert_eq!(answer(&log(60), ask_at("semanticTokens/full", 0, 0)), Value::Null);
}

#[test]
fn a_log_that_is_too_long_to_stay_parsed_is_known_in_full() {
    // The headers differ in length, and the bodies are the same.
    let dumps = (0..250).map(|pass| log(1).replace("CSE", &format!("Pass{pass}")));
    let text = dumps.collect::<String>();
    let capabilities = json!({"documentSymbol": {"hierarchicalDocumentSymbolSupport": true}});
    let replies = converse(capabilities, &text, &[ask_at("documentSymbol", 0, 0), ask_at("foldingRange", 0, 0)]);
    let (outline, folds) = (&replies[1]["result"], &replies[2]["result"]);
    assert_eq!(outline[200]["name"], "201. After Pass200 (cse) on @f");
    assert_eq!(outline[200]["children"][0]["selectionRange"], range(801, 4, 6));
    assert_eq!(folds[400], json!({"startLine": 800, "endLine": 803, "kind": "region"}));
    assert_eq!(folds[401], json!({"startLine": 801, "endLine": 802}));
}

#[test]
fn a_client_may_leave_it_to_the_server_to_read_a_file() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "\u{FEFF}x.a %lost").unwrap();
    let document =
        json!({"uri": file_uri(file.path()), "languageId": "mlir", "version": 1, "text": "", "fromDisk": true});
    let replies = exchange(initialize(json!({})) + &tell("textDocument/didOpen", json!({"textDocument": document}))).1;
    assert_eq!(replies[1]["params"]["diagnostics"][0]["range"], range(0, 4, 9));
}
