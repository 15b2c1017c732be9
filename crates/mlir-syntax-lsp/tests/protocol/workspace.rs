//! Searches that reach files which are not open, and the project's settings.

use serde_json::{Value, json};

use crate::client::*;
use crate::session::Session;

const OTHER: &str = "\u{FEFF}x.add\r
// RUN: x-opt %s --x-fold | FileCheck %s\r
// Prose about x.add, and about -x-fold.\r
// CHECK: %[[A:.*]] = x.add\r
// CHECK: return\r
func.func @Sum() {\r
  %a = \"x.add\"() {x.add = \"x.add\", note = \"é x.add\"} : () -> !x.add\r
  x.add_more @x.add\r
  y.func @inner() { return }\r
  return\r
}\r
";

fn project() -> Session {
    let files = [
        ("a.mlir", "x.add"),
        ("test/b.mlir", OTHER),
        ("build/c.mlir", OTHER),
        ("old/d.mlir", OTHER),
        ("e.txt", OTHER),
        (".gitignore", "build"),
        ("mlir-syntax.toml", "exclude = ['old']"),
    ];
    Session::start(&files, json!({}))
}

#[test]
fn references_list_the_uses_in_the_workspace_and_prefer_the_editors_text() {
    let mut session = project();
    session.open("a.mlir", "// RUN: x-opt -x-fold\nfunc.func @f() {\n  x.add : !x.add\n  return\n}");
    for (line, column, expected) in [
        (2, 3, &["a.mlir:2:2", "test/b.mlir:0:0", "test/b.mlir:3:22", "test/b.mlir:6:8"][..]),
        (3, 3, &["a.mlir:3:2", "test/b.mlir:4:10", "test/b.mlir:9:2"]),
        (2, 12, &["a.mlir:2:10", "test/b.mlir:6:61"]),
        (0, 16, &["a.mlir:0:15", "test/b.mlir:1:19"]),
    ] {
        let uses = session.ask_at("references", "a.mlir", line, column);
        assert_eq!(session.places(&uses), expected);
    }
}

#[test]
fn workspace_symbols_reach_files_that_are_not_open() {
    let mut session = project();
    session.open("a.mlir", "x.func @summary()");
    session.write("z.mlir", "x.a\n// -----\n\"x.func\"() <{sym_name = \"checksum\"}> : () -> ()\nx.call @sum_not()");
    let symbols = session.ask("workspace/symbol", json!({"query": "sum"}));
    assert_eq!(each(&symbols, "/name"), json!(["summary", "Sum", "checksum"]));
    assert_eq!(session.places(&each(&symbols, "/location")), ["a.mlir:0:0", "test/b.mlir:5:0", "z.mlir:2:0"]);
    assert_eq!(session.ask("workspace/symbol", json!({"query": "inn"}))[0]["containerName"], "Sum");
}

fn rules(session: &mut Session) -> Value {
    each(&session.next("textDocument/publishDiagnostics")["diagnostics"], "/code")
}

#[test]
fn the_settings_turn_rules_off_and_exclude_files_as_soon_as_they_change() {
    let mut session = project();
    session.open("old/d.mlir", "  x.a %lost");
    assert_eq!([rules(&mut session), session.ask_at("formatting", "old/d.mlir", 0, 0)], [json!([]), Value::Null]);
    session.open("a.mlir", "%a = x.a %lost\n%a = x.a");
    assert_eq!(rules(&mut session), json!(["undefined", "redefined"]));
    session.write("mlir-syntax.toml", "exclude = ['old']\ndisable = ['undefined']");
    session.until(|session| rules(session) == json!(["redefined"]));
}

#[test]
fn broken_settings_are_shown_once() {
    for (text, cause) in [("\nexclud = []", "mlir-syntax.toml:2: unknown key"), ("disable = ['x']", "unknown rule `x`")]
    {
        let mut session = Session::start(&[("mlir-syntax.toml", text)], json!({}));
        let shown = session.next("window/showMessage");
        assert!(shown["type"] == 1 && shown["message"].as_str().unwrap().contains(cause), "{shown}");
        session.open("a.mlir", "x.a %lost");
        assert_eq!(rules(&mut session), json!(["undefined"]));
        assert!(session.unread.iter().all(|message| message["method"] != "window/showMessage"));
    }
}
