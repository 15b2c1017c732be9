//! `check --filecheck`, and the ways in which a project adopts it.

mod home;
#[cfg(unix)]
mod update;

use std::env;
use std::path::Path;

use home::{BINARY, Home, run};
use serde_json::{Value, json};

const TEST: &str = "\
// RUN: acme-opt %s --split-input-file | FileCheck %s
// CHECK: acme.one
acme.one
// -----
// CHECK-NXET: acme.two
acme.two
";

#[test]
fn dead_directives_are_reported_only_when_asked_for() {
    let home = Home::new();
    let plain = home.pipe("check -", TEST);
    assert_eq!((plain.status, &*plain.out), (0, ""));
    let message = "FileCheck ignores `CHECK-NXET:`; did you mean `CHECK-NEXT:`?";
    let text = home.pipe("check --filecheck -", TEST);
    assert_eq!(
        (text.status, text.out.lines().next()),
        (1, Some(&*format!("<stdin>:5:4: warning: {message} [misspelt-directive]")))
    );
    let found: Value = serde_json::from_str(&home.pipe("check --filecheck --format json -", TEST).out).unwrap();
    let expected = json!({
        "file": "<stdin>", "line": 5, "column": 4, "end_line": 5, "end_column": 15,
        "kind": "filecheck", "message": message, "fix": "CHECK-NEXT:",
        "rule": "misspelt-directive", "severity": "warning", "fixable": true,
    });
    assert_eq!(found, expected);
}

#[test]
fn the_run_lines_of_one_file_do_not_reach_the_next() {
    let home = Home::new();
    home.write("a.mlir", TEST.replace("NXET", "NEXT"));
    home.write("b.mlir", "// CHECK-NXET: acme.two\n");
    assert_eq!(home.run("check --filecheck .").status, 0);
}

#[test]
fn an_annotation_escapes_its_file_and_its_message() {
    let home = Home::new();
    home.write("a,b:c.mlir", format!("{TEST}acme.use %A0\n"));
    let ran = home.run("check --filecheck --format github .");
    let expected = "\
::error file=a%2Cb%3Ac.mlir,line=7,col=10,endColumn=12,title=mlir-syntax (undefined)::`%25A0` is not defined
::warning file=a%2Cb%3Ac.mlir,line=5,col=4,endColumn=14,title=mlir-syntax (misspelt-directive)::\
FileCheck ignores `CHECK-NXET:`; did you mean `CHECK-NEXT:`?
";
    assert_eq!((ran.status, &*ran.out), (1, expected));
}

#[test]
fn fix_writes_what_diff_shows_and_reports_the_rest() {
    let home = Home::new();
    let text = format!("{TEST}// CHECK: [[LOST]]\n");
    home.write("a.mlir", &text);
    let shown = home.run("check --diff .");
    assert!(
        shown.status == 1 && shown.out.contains("\n-// CHECK-NXET: acme.two\n+// CHECK-NEXT: acme.two\n"),
        "{shown:?}"
    );
    assert_eq!(home.read("a.mlir"), text);
    let fixed = home.run("check --fix .");
    assert_eq!((fixed.status, fixed.out.matches("warning").count()), (1, 1));
    assert!(fixed.out.contains("[undefined-variable]"), "{fixed:?}");
    assert_eq!(home.read("a.mlir"), text.replace("NXET", "NEXT"));
    assert_eq!(home.run("check --diff .").status, 0);
    assert_eq!(home.pipe("check --fix -", TEST).out, TEST.replace("NXET", "NEXT"));
}

#[test]
fn the_settings_turn_rules_off() {
    let home = Home::new();
    home.write("test/a.mlir", format!("{TEST}acme.use %a\nacme.use %b // mlir-syntax: ignore undefined\n"));
    home.write("mlir-syntax.toml", "disable = ['misspelt-directive']\n");
    let ran = home.run("check --fix --format json test");
    assert!(ran.out.lines().count() == 1 && ran.out.contains("`%a` is not defined"), "{ran:?}");
    assert!(home.read("test/a.mlir").contains("NXET"));
    home.write("mlir-syntax.toml", "\ndisable = ['misspelled']\n");
    let ran = home.run("check test");
    assert!(ran.status == 2 && ran.err.contains("mlir-syntax.toml:2: unknown rule `misspelled`"), "{ran:?}");
}

#[test]
#[ignore = "needs pre-commit and git"]
fn in_pre_commit_the_hooks_check_and_format() {
    let home = Home::new();
    let folders = env::split_paths(&env::var_os("PATH").unwrap()).collect::<Vec<_>>();
    let path = env::join_paths([Path::new(BINARY).parent().unwrap().into()].into_iter().chain(folders)).unwrap();
    let within = |folder: &str, line: &str| {
        let (program, arguments) = line.split_once(' ').unwrap();
        run(home.command(program).args(arguments.split(' ')).env("PATH", &path).current_dir(home.path(folder)), b"")
    };
    let hooks = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../../.pre-commit-hooks.yaml")).unwrap();
    home.write("hooks/.pre-commit-hooks.yaml", hooks);
    home.write("project/test.mlir", TEST);
    home.write("project/code.mlir", "module {\nacme.one\n}\n");
    home.write("project/notes.txt", "not { MLIR  \n");
    for folder in ["hooks", "project"] {
        for line in ["git init", "git add .", "git -c user.name=test -c user.email=test commit -m start"] {
            assert_eq!(within(folder, line).status, 0);
        }
    }
    let hook = |id: &str| within("project", &format!("pre-commit try-repo ../hooks {id} --all-files"));

    let failed = hook("mlir-syntax-check");
    assert!(failed.status == 1 && failed.out.contains("test.mlir:5:4: warning:"), "{failed:?}");
    assert_eq!(hook("mlir-syntax-fix").status, 1);
    assert_eq!(home.read("project/test.mlir"), TEST.replace("NXET", "NEXT"));
    assert_eq!(hook("mlir-syntax-check").status, 0);

    assert_eq!(hook("mlir-syntax-fmt").status, 1);
    assert_eq!(home.read("project/code.mlir"), "module {\n  acme.one\n}\n");
    assert_eq!(hook("mlir-syntax-fmt").status, 0);
}
