//! The outline, folds and selection ranges.

use serde_json::{Value, json};

use crate::client::*;

fn folds(capabilities: Value, text: &str) -> String {
    let folds = last_result(converse(capabilities, text, &[ask_at("foldingRange", 0, 0)]));
    let show = |it: &Value| format!("{}-{}{}", it["startLine"], it["endLine"], it["kind"].as_str().unwrap_or_default());
    folds.as_array().unwrap().iter().map(show).collect::<Vec<_>>().join(" ")
}

#[test]
fn folds_leave_closing_lines_in_view() {
    let text = "// One
// Two
#a = 1
!b = i1
x.f @f(%a: i1,
       %b: i1) {
  x.if %a {
    x.a
  } else {
    x.b {
      k = [1,
           2]
    }
  }
^next:
  x.c // Not
  // a run
}";
    let all = "0-1comment 2-3imports 5-16 6-7 8-12 9-11 10-11 14-15";
    for text in [text.into(), format!("\u{FEFF}{}\r\n", text.replace('\n', "\r\n"))] {
        assert_eq!(folds(json!({}), &text), all);
    }
    assert_eq!(folds(json!({"foldingRange": {"rangeLimit": 4}}), text), "0-1comment 2-3imports 5-16 6-7");
}

#[test]
fn dumps_are_the_top_of_the_outline_and_fold() {
    let before = HEADER.replace("After", "Before");
    let text =
        format!("{before}\nmodule @m {{\n  x.f @f()\n}}\n\n{HEADER}\n// A note\nx.f @g() {{\n  x.cut(\n{HEADER}\n");
    let capabilities = json!({"documentSymbol": {"hierarchicalDocumentSymbolSupport": true}});
    let outline = last_result(converse(capabilities, &text, &[ask_at("documentSymbol", 0, 0)]));
    let names = json!(["1. Before CSE (cse) on @m", "2. After CSE (cse) on @g", "3. After CSE (cse)"]);
    assert_eq!(each(&outline, "/name"), names);
    assert_eq!(each(&outline, "/range/end/line"), json!([3, 8, 9]));
    assert_eq!(outline[0]["children"][0]["children"][0]["name"], "f");
    assert!(folds(json!({}), &text).starts_with("0-3region 1-2 5-8region"));
}

#[test]
fn a_selection_grows_by_whole_parts() {
    let text = "x.a\n// -----\nx.f {\n  %r = x.b (%a, 1)\n  x.c\n}";
    let selections = answer(text, ask_with("selectionRange", json!({"positions": [position(3, 13), position(99, 0)]})));
    let steps =
        std::iter::successors(Some(&selections[0]), |step| step.get("parent")).map(|step| step["range"].clone());
    let steps: Vec<Value> = steps.collect();
    assert_eq!(steps[..3], [range(3, 12, 14), range(3, 11, 18), range(3, 2, 18)]);
    assert_eq!(steps[steps.len() - 1], json!({"start": position(2, 0), "end": position(5, 1)}));
    assert_eq!(selections[1], json!({"range": range(99, 0, 0)}));
}

#[test]
fn deep_nesting_gives_shallow_answers() {
    let text = "x.f @f() {\n".repeat(2000) + &"}\n".repeat(2000);
    let requests =
        [ask_at("documentSymbol", 0, 0), ask_with("selectionRange", json!({"positions": [position(1999, 0)]}))];
    // The client's JSON reader stops at 128 levels.
    let replies = converse(json!({"documentSymbol": {"hierarchicalDocumentSymbolSupport": true}}), &text, &requests);
    assert_eq!(replies[1]["result"][0]["children"][0]["name"], "f");
    assert_eq!(replies[2]["result"][0]["range"], range(1999, 0, 3));
}
