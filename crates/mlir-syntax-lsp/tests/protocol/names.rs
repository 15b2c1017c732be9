//! Navigation and rename.

use serde_json::{Value, json};

use crate::client::*;

#[test]
fn definitions_references_and_highlights_in_a_file_with_errors() {
    let text = "%a = x.a\r\nx.broken(\r\nx.b %a, %a\r\n";
    assert_eq!(answer(text, ask_at("definition", 2, 5)), json!({"uri": URI, "range": range(0, 0, 2)}));
    assert_eq!(answer(text, ask_at("references", 0, 0))[2]["range"], range(2, 8, 10));
    let highlights = answer(text, ask_at("documentHighlight", 2, 5));
    assert_eq!([0, 1].map(|at| highlights[at]["kind"].as_u64()), [Some(3), Some(2)]);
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
fn a_name_stays_within_its_piece() {
    let text = "%a = x.a\n// -----\n%a = x.a\nx.b %a\n// -----\nx.c %a";
    assert_eq!(each(&answer(text, ask_at("references", 3, 5)), "/range"), json!([range(2, 0, 2), range(3, 4, 6)]));
    assert_eq!(answer(text, ask_at("definition", 5, 5)), Value::Null);
}

#[test]
fn a_location_leads_to_its_source() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("my net.py"), "def f(x):\n  é = g(x)\nf(1)\n").unwrap();
    let root = format!("file://{}", folder.path().display());
    let (uri, source) = (format!("{root}/out/a.mlir"), format!("{root}/my%20net.py"));
    let text = "x.a loc(#call)\nx.b loc(#gone)\nx.c loc(#ring)
#call = loc(callsite(#inner at fused[#gone, \"my net.py\":3:1]))
#inner = loc(\"f\"(\"my net.py\":2:8))
#gone = loc(\"gone.py\":7:2)
#ring = loc(fused[#ring, #inner, #inner])";
    let at = |method, line, column| {
        let params = json!({"textDocument": {"uri": uri}, "position": position(line, column)});
        let request = ask(&format!("textDocument/{method}"), params);
        last_result(exchange(initialize(json!({})) + &open(&uri, text) + &request).1)
    };
    let [inner, outer] = [range(1, 6, 6), range(2, 0, 0)].map(|range| json!({"uri": source, "range": range}));
    assert_eq!(at("definition", 0, 10), json!([inner, outer]));
    assert_eq!(at("definition", 0, 5), json!([inner, outer]));
    assert_eq!(at("definition", 2, 10), inner);
    assert_eq!(at("definition", 1, 10), json!({"uri": uri, "range": range(5, 0, 5)}));
    let hover =
        "// my net.py:2:8 (f)\n//     é = g(x)\n// called from gone.py:7:2\n// called from my net.py:3:1\n//     f(1)";
    assert_eq!(at("hover", 0, 5)["contents"]["value"], hover);
    assert_eq!(at("hover", 1, 10)["contents"]["value"], "#gone = loc(\"gone.py\":7:2)\n// gone.py:7:2");
}

#[test]
fn printed_locations_and_messages_name_a_place() {
    for marked in ["x.a : i32 net|.py:3:14", "net|.py:3:14: error: no good\nx.a"] {
        assert_eq!(answer_at("hover", marked)["contents"]["value"], "// net.py:3:14", "{marked}");
    }
}

#[test]
fn a_relative_location_is_found_from_any_spelling_of_a_file_uri() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("net.py"), "f(1)\n").unwrap();
    for start in ["file:/", "file://localhost/"] {
        let uri = file_uri(&folder.path().join("a.mlir")).replace("file:///", start);
        let request =
            ask("textDocument/definition", json!({"textDocument": {"uri": uri}, "position": position(0, 10)}));
        let replies = exchange(initialize(json!({})) + &open(&uri, "x.a loc(\"net.py\":1:1)") + &request).1;
        assert_eq!(last_result(replies)["uri"], file_uri(&folder.path().join("net.py")));
    }
}
