//! The CHECK lines of a test.

use serde_json::{Value, json};

use crate::client::*;

const TEST: &str = "\
// RUN: x-opt --split-input-file %s | FileCheck %s
// CHECK-LABEL: @f
x.f @f()
// -----
// CHECK-LABEL: x.f @f
// CHECK: %[[SUM:.*]] = x.add
// CHECK: x.use %[[SUM]]
x.f @f() {
  x.call @f()
}
";

#[test]
fn a_variable_leads_to_its_definition_and_its_uses() {
    let (definition, usage) = (range(5, 13, 16), range(6, 19, 22));
    assert_eq!(answer(TEST, ask_at("definition", 6, 20))["range"], definition);
    assert_eq!(each(&answer(TEST, ask_at("references", 5, 13)), "/range"), json!([definition, usage]));
    assert_eq!(each(&answer(TEST, ask_at("documentHighlight", 6, 20)), "/kind"), json!([3, 2]));
    assert_eq!(answer(TEST, ask_at("hover", 6, 20))["contents"]["value"], "// CHECK: %[[SUM:.*]] = x.add");
    assert_eq!(answer(TEST, ask_at("prepareRename", 6, 20)), usage);
}

#[test]
fn rename_follows_variables_and_the_symbols_of_one_case() {
    let renamed = |line, column| edited(TEST, &answer(TEST, ask_at("rename", line, column))["changes"][URI]);
    assert_eq!(renamed(6, 20), TEST.replace("SUM", "b"));
    assert_eq!(renamed(8, 10), TEST.replace("@f", "@b").replacen("@b", "@f", 2));
}

#[test]
fn a_pattern_completes_variables_and_symbols() {
    let labels = |typed: &str| {
        let list = answer_at(
            "completion",
            &TEST.replace("| FileCheck %s", "> %t && FileCheck %s < %t").replace("%[[SUM]]", typed),
        );
        each(&list["items"], "/label")
    };
    assert_eq!([labels("%[[|"), labels("%[[S|]]")], [json!(["SUM"]), json!(["SUM"])]);
    assert_eq!([labels("@|"), labels("|")], [json!(["@f"]), json!([])]);
    // In code, a bracket brings up nothing.
    let context = json!({"triggerKind": 2, "triggerCharacter": "["});
    let request = ask_with("completion", json!({"position": position(1, 5), "context": context}));
    assert_eq!(answer("%a = x.a\nx.b [", request)["items"], json!([]));
}

#[test]
fn a_dead_directive_is_a_warning_with_a_quick_fix() {
    let broken = TEST.replace("CHECK: x.use", "CHECK x.use");
    let [on_its_line, elsewhere] = [6, 5].map(|line| ask_with("codeAction", json!({"range": range(line, 20, 20)})));
    let replies = converse(json!({}), &broken, &[on_its_line, elsewhere, change(Value::Null, TEST)]);
    let warnings = &replies[0]["params"]["diagnostics"];
    assert_eq!([each(warnings, "/severity"), each(warnings, "/code")], [json!([2]), json!(["misspelt-directive"])]);
    assert_eq!(edited(&broken, &replies[1]["result"][0]["edit"]["changes"][URI]), TEST);
    assert_eq!([&replies[2]["result"], &replies[3]["params"]["diagnostics"]], [&json!([]); 2]);
}

#[test]
fn a_symbol_in_a_pattern_is_the_symbol_of_its_case() {
    let at = |method| answer(TEST, ask_at(method, 4, 21));
    assert_eq!(at("definition")["range"], range(7, 4, 6));
    assert_eq!(each(&at("references"), "/range"), json!([range(4, 20, 22), range(7, 4, 6), range(8, 9, 11)]));
    let plain = answer(&TEST.replace("LABEL: @f", "LABEL: f"), ask_at("references", 1, 16));
    assert_eq!(each(&plain, "/range"), json!([range(1, 16, 17), range(2, 4, 6)]));
    assert_eq!(at("prepareRename"), range(4, 20, 22));
    assert_eq!(edited(TEST, &at("rename")["changes"][URI]), TEST.replace("@f", "@b").replacen("@b", "@f", 2));
    assert_eq!(at("hover")["contents"]["value"], "x.f @f() {");
}

#[test]
fn a_comment_turns_a_rule_off_for_one_line() {
    let text = "x.a %one // mlir-syntax: ignore undefined\nx.b %two";
    let diagnostics = &converse(json!({}), text, &[])[0]["params"]["diagnostics"];
    assert_eq!(
        [each(diagnostics, "/code"), each(diagnostics, "/range")],
        [json!(["undefined"]), json!([range(1, 4, 8)])]
    );
}
