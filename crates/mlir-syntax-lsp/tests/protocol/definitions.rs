//! What the project's `.td` files add.

use serde_json::{Value, json};

use crate::client::*;
use crate::session::Session;

const TOY: &str = r#"def Toy : Dialect { let name = "toy"; }
def FuncOp : Op<Toy, "func"> { let summary = "A function"; }
def ReturnOp : Op<Toy, "return"> { let summary = "Leaves a function"; }
def LessOp : Op<Toy, "less"> {
  let summary = "Compares two numbers";
  let description = [{ The comparison is signed. }];
  let arguments = (ins I32:$lhs, I32:$rhs);
  let results = (outs I1:$truth);
  let assemblyFormat = "$lhs `,` $rhs attr-dict";
}
def BoxType : TypeDef<Toy, "Box"> { let mnemonic = "box"; let summary = "A box"; }
def ModeAttr : AttrDef<Toy, "Mode"> { let mnemonic = "mode"; let summary = "A mode"; }
def ToyFold : Pass<"toy-fold"> { let summary = "Folds toys"; }
"#;

/// It returns once the definitions are there.
fn project() -> Session {
    // With MLIR's root file in the project, an LLVM that is installed on this machine is not read.
    let mut session = Session::start(&[("include/Toy.td", TOY), ("include/mlir/IR/OpBase.td", "")], json!({}));
    session.until(|session| hover(session, "toy.le^ss").contains("Compares"));
    session
}

/// The cursor is marked with `^`, since RUN lines have pipes.
fn at(session: &mut Session, method: &str, marked: &str) -> Value {
    let (line, column, _) = cursor(&marked.replace('|', " ").replace('^', "|"));
    session.open("a.mlir", &marked.replace('^', ""));
    session.ask_at(method, "a.mlir", line, column)
}

fn hover(session: &mut Session, marked: &str) -> String {
    at(session, "hover", marked)["contents"]["value"].as_str().unwrap_or_default().into()
}

#[test]
fn hover_and_definition_know_operations_types_attributes_and_passes() {
    let mut session = project();
    let page = hover(&mut session, "%c = toy.le^ss %a, %b");
    for part in ["Compares two numbers", "lhs: I32", "truth: I1", "$lhs `,` $rhs", "The comparison is signed."] {
        assert!(page.contains(part), "{part} in {page}");
    }
    for (marked, summary, line) in [
        ("\"^toy.less\"() : () -> ()", "Compares", 3),
        ("toy.func @f() {\n  ret^urn\n}", "Leaves", 2),
        ("x.a : tuple<^!toy.box<1>>", "A box", 10),
        ("x.a {m = #toy.mode^<up>}", "A mode", 11),
        ("x.a {m = #toy<mo^de up>}", "A mode", 11),
        ("// CHECK: %[[C:.*]] = toy.l^ess", "Compares", 3),
        ("toy.func @f() {\n  // CHECK: ret^urn\n  x.a\n}", "Leaves", 2),
        ("// RUN: toy-opt %s --toy-f^old=deep | FileCheck %s", "Folds", 12),
        ("// RUN: toy-opt %s -pass-pipeline='builtin.module(toy.func(toy^-fold))'", "Folds", 12),
        ("// -----// IR Du^mp After ToyFold (toy-fold) //----- //\nx.a", "Folds", 12),
        ("// -----// IR Dump After mlir::ToyF^oldPass //----- //\nx.a", "Folds", 12),
    ] {
        assert!(hover(&mut session, marked).contains(summary), "{marked}");
        let definition = at(&mut session, "definition", marked);
        assert_eq!(session.places(&json!([definition])), [format!("include/Toy.td:{line}:4")], "{marked}");
    }
    for unknown in ["toy.mo^re", "toy.func @f() {\n  // We ret^urn here.\n}"] {
        assert_eq!(
            [at(&mut session, "hover", unknown), at(&mut session, "definition", unknown)],
            [Value::Null, Value::Null]
        );
    }
}

#[test]
fn hover_gives_the_type_that_a_definition_fixes() {
    assert_eq!(hover(&mut project(), "%c = toy.less %a, %b\nx.use %^c"), "%c : i1\n%c = toy.less %a, %b");
}

#[test]
fn completion_offers_definitions_with_their_summaries() {
    let mut session = project();
    for (marked, label, summary) in [
        ("%c = toy.l^", "toy.less", "Compares two numbers"),
        ("// CHECK: toy.^", "toy.func", "A function"),
        ("x.a : !t^", "!toy.box", "A box"),
        ("x.a {m = #^}", "#toy.mode", "A mode"),
        ("// RUN: toy-opt %s --toy-^", "toy-fold", "Folds toys"),
    ] {
        let list = at(&mut session, "completion", marked);
        let item = list["items"].as_array().unwrap().iter().find(|item| item["label"] == label).expect(marked);
        assert_eq!(item["detail"], summary);
        let resolved = session.ask("completionItem/resolve", item.clone());
        assert!(resolved["documentation"]["value"].as_str().unwrap().contains(summary));
    }
}

#[test]
fn files_are_read_again_when_they_change_and_a_broken_one_is_logged() {
    let mut session = project();
    session.write("include/Toy.td", &TOY.replace("Compares", "Orders"));
    session.until(|session| hover(session, "toy.le^ss").contains("Orders two numbers"));
    session.write(".more/More.td", "def More : Pass<\"more\"> { let summary = \"Does more\"; }\ndef }");
    session.write("mlir-syntax.toml", "definitions = ['.more']");
    session.until(|session| hover(session, "// RUN: opt --mo^re").contains("Does more"));
    session.until(|session| session.next("window/logMessage")["message"].as_str().unwrap().contains("More.td:2:"));
}
