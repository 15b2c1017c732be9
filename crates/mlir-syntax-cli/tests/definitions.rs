//! `mlir-syntax definitions`

mod home;

use home::Home;
use serde_json::{Value, json};

const OPS: &str = r#"def Toy : Dialect { let name = "toy"; }
def AddOp : Op<Toy, "add", [Pure]> {
  let summary = "Adds";
  let description = "Two numbers.";
  let arguments = (ins I32:$lhs, I64Attr:$bias);
  let results = (outs I32);
}
def : Op<Toy, "halt">;
def Fold : Pass<"toy-fold"> { let summary = "Folds"; }
"#;

fn home() -> Home {
    let home = Home::new();
    home.write("ir/Ops.td", OPS);
    home
}

#[test]
fn one_name_gives_a_page_and_several_a_list() {
    let home = home();
    let page = "toy.add (operation): Adds\nir/Ops.td:2\n\nOperands\n  lhs: I32\n\nResults\n  I32\n\n\
        Attributes\n  bias: I64Attr\n\nTraits\n  Pure\n\nDescription\n  Two numbers.\n";
    let out = |name| home.run(&format!("definitions {name} --from ir")).out;
    ["toy.add", "add", "AddOp"].into_iter().for_each(|name| assert_eq!(out(name), page));
    ["toy", "toy.*"].into_iter().for_each(|name| assert_eq!(out(name), "toy.add   Adds\ntoy.halt\n"));
    for name in ["--toy-fold", "toy-fold", "FoldPass"] {
        assert_eq!(out(name), "--toy-fold (pass): Folds\nir/Ops.td:9\n");
    }
}

#[test]
fn json_has_one_object_a_line() {
    let out = home().run("definitions --from ir --format json").out;
    let objects: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let member =
        |name: Value, constraint| json!([{"name": name, "constraint": constraint, "summary": null, "cases": []}]);
    let add = json!({
        "name": "toy.add", "kind": "operation", "file": "ir/Ops.td", "line": 2, "def": "AddOp",
        "summary": "Adds", "description": "Two numbers.",
        "operands": member(json!("lhs"), "I32"), "results": member(Value::Null, "I32"),
        "attributes": member(json!("bias"), "I64Attr"), "regions": [], "successors": [],
        "traits": ["Pure"], "assembly_format": null,
    });
    assert_eq!((objects.len(), &objects[0]["options"], &objects[1]), (3, &json!([]), &add));
}

#[test]
fn without_from_the_project_and_its_settings_tell_where_to_look() {
    let home = home();
    home.write("work/mlir-syntax.toml", "definitions = [\"../ir\"]");
    home.write("work/lib/Own.td", "def : Pass<\"own\">;");
    home.write("work/test/a.mlir", "");
    for name in ["toy.add", "--own"] {
        let ran =
            home::run(home.command(home::BINARY).current_dir(home.path("work/test")).args(["definitions", name]), b"");
        assert!(ran.status == 0 && ran.out.starts_with(name), "{ran:?}");
    }
}

#[test]
fn each_failure_says_what_to_do() {
    let home = home();
    home.write("empty/a.txt", "");
    home.write("bad/Bad.td", "def : Pass<\"\x1b[2J\">;\ndef {");
    for (arguments, status, message) in [
        ("toy.hatl --from ir", 1, "did you mean toy.halt?"),
        ("--from absent", 2, "cannot read absent"),
        ("--from empty", 2, "found no .td file in empty"),
        ("--from ir --from bad", 1, "bad/Bad.td:2:6: expected `}`"),
    ] {
        let ran = home.run(&format!("definitions {arguments}"));
        assert!(ran.status == status && ran.err.contains(message) && !ran.out.contains('\x1b'), "{ran:?}");
        assert_eq!(ran.out.contains("toy.add"), arguments.contains("bad"));
    }
}
