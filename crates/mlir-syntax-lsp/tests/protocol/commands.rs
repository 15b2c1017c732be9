//! Running a test and updating its CHECK lines. Shell commands stand in for lit and the compiler.
#![cfg(unix)]

use serde_json::{Value, json};

use crate::client::*;
use crate::session::Session;

const TEST: &str = "\
// RUN: touch %S/ran; sed s/x.old/x.new/ %s | grep -v '// [RC]' | FileCheck %s
// CHECK-LABEL: func.func @f
// CHECK: x.old
func.func @f() {
  x.old
  return
}
";

/// It fails as FileCheck does while the file `fails` is there.
const LIT: &str = r#"touch ran
test -e fails || exit 0
echo "$1:3:11: error: CHECK: expected string not found in input"
exit 1
"#;

/// A quote or a space in the name must not reach the shell.
const NAME: &str = "it's a $test.mlir";

fn start(trusted: bool) -> Session {
    let files = [(NAME, TEST), ("lit.sh", LIT), ("mlir-syntax.toml", "lit = 'sh lit.sh'\ntools = ['bin']")];
    let capabilities = json!({"workspace": {"applyEdit": true}, "textDocument": {"codeLens": {}}});
    let initialize = json!({"capabilities": capabilities, "initializationOptions": {"trusted": trusted}});
    let mut session = Session::start(&files, initialize);
    session.open(NAME, TEST);
    session.next("textDocument/publishDiagnostics");
    session
}

/// Runs the command of the first lens or code action.
fn run(session: &mut Session, method: &str) {
    let offered = session.ask_at(method, NAME, 4, 0);
    session.ask("workspace/executeCommand", offered[0]["command"].clone());
}

fn shown(session: &mut Session) -> Value {
    session.next("window/showMessage")["message"].take()
}

#[test]
fn opening_saving_and_asking_run_nothing() {
    let mut session = start(true);
    session.send(tell("textDocument/didSave", json!({"textDocument": {"uri": session.uri(NAME)}})));
    let lenses = session.ask_at("codeLens", NAME, 0, 0);
    assert_eq!(
        [each(&lenses, "/command/title"), each(&lenses, "/range/start/line")],
        [json!(["Run test"]), json!([0])]
    );
    let actions = session.ask_at("codeAction", NAME, 4, 0);
    assert_eq!(each(&actions, "/title"), json!(["Update the CHECK lines of this case"]));
    session.ask("shutdown", Value::Null);
    assert!(!session.path("ran").exists());
}

#[test]
fn nothing_is_offered_or_run_in_a_workspace_that_is_not_trusted() {
    let mut session = start(false);
    assert_eq!(["codeLens", "codeAction"].map(|method| session.ask_at(method, NAME, 4, 0)), [json!([]), json!([])]);
    for command in ["mlir-syntax.runTest", "mlir-syntax.updateChecks"] {
        session.ask("workspace/executeCommand", json!({"command": command, "arguments": [session.uri(NAME), 4]}));
        assert_eq!(shown(&mut session), "Nothing is run in a workspace that is not trusted.");
    }
    assert!(!session.path("ran").exists());
}

#[test]
fn a_failure_stands_on_its_directive_until_the_test_passes() {
    let mut session = start(true);
    session.write("fails", "");
    run(&mut session, "codeLens");
    let failure = &session.next("textDocument/publishDiagnostics")["diagnostics"][0];
    assert_eq!((&failure["range"], &failure["severity"]), (&range(2, 3, 15), &json!(1)));
    assert_eq!(shown(&mut session), format!("{NAME}, line 3: CHECK: expected string not found in input"));

    std::fs::remove_file(session.path("fails")).unwrap();
    run(&mut session, "codeLens");
    assert_eq!(session.next("textDocument/publishDiagnostics")["diagnostics"], json!([]));
    assert_eq!(shown(&mut session), format!("{NAME} passed."));

    session.write("lit.sh", "echo the compiler crashed; exit 2");
    run(&mut session, "codeLens");
    let failure = &session.next("textDocument/publishDiagnostics")["diagnostics"][0];
    assert!(
        failure["range"]["start"]["line"] == 0 && failure["message"].as_str().unwrap().ends_with("compiler crashed")
    );
}

#[test]
fn a_test_with_unsaved_changes_is_not_run() {
    let mut session = start(true);
    session.open(NAME, &TEST.replace("@f", "@g"));
    run(&mut session, "codeLens");
    assert!(shown(&mut session).as_str().unwrap().starts_with("Save ") && !session.path("ran").exists());
}

#[test]
#[ignore = "needs FileCheck"]
fn in_llvm_the_check_lines_of_unsaved_text_are_updated_by_an_edit() {
    let mut session = start(true);
    let filecheck = std::env::var("FILECHECK").unwrap_or("FileCheck".into());
    std::fs::create_dir(session.path("bin")).unwrap();
    let program = mlir_syntax_host::process::find(&filecheck, &[]).unwrap();
    std::os::unix::fs::symlink(program, session.path("bin/FileCheck")).unwrap();
    let unsaved = TEST.replace("@f", "@g");
    session.open(NAME, &unsaved);
    run(&mut session, "codeAction");
    assert_eq!(
        each(&json!(session.unread), "/method").as_array().unwrap().last().unwrap(),
        "workspace/applyEdit",
        "{:?}",
        session.unread
    );
    let new = edited(&unsaved, &session.next("workspace/applyEdit")["edit"]["changes"][session.uri(NAME)]);
    assert!(new.contains("CHECK-NEXT:") && new.matches("x.new").count() == 2 && !new.contains("@f"), "{new}");
    assert_eq!(std::fs::read_to_string(session.path(NAME)).unwrap(), TEST);
}
