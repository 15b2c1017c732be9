//! `diff` and `passes`, as a user runs them.

mod home;

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use home::{BINARY, Home};
use serde_json::{Value, json};

const LOG: &str = r#"// -----// IR Dump After Inliner (inline) //----- //
module {
  x.func @f() {
    %0 = old.value
  }
}

// -----// IR Dump After CSEPass: cse //----- //
x.func @f() {
  %0 = old.value
}

// -----// IR Dump After Lower (convert-old-to-new) //----- //
x.func @f() {
  %0 = new.value "</script><!--<script><img src=x>"
}

// -----// IR Dump After <b>Odd</b> Failed (../../out) //----- //
module {
}
"#;

fn home() -> Home {
    let home = Home::new();
    home.write("a.log", LOG);
    home
}

fn column(lines: &str, key: &str) -> Value {
    lines.lines().map(|line| serde_json::from_str::<Value>(line).unwrap()[key].take()).collect()
}

#[test]
fn diff_prints_a_unified_diff_and_tells_by_its_status() {
    let home = Home::new();
    home.write("a", "x.f @f() {\n  %0 = x.c 1\n}\n");
    let same = home.pipe("diff a -", "x.f @f() { %one = x.c 1 }");
    assert_eq!((same.status, &*same.out), (0, ""));
    let other = "x.f @f() {\n  %0 = x.c \"\x1b\"\n}\n";
    let ran = home.pipe("diff a -", other);
    let wanted = "--- a\n+++ <stdin>\n@@ -1,3 +1,3 @@ x.f @f\n x.f @f() {\n-  %0 = x.c 1\n+  %0 = x.c \"␛\"\n }\n";
    assert_eq!((ran.status, &*ran.out), (1, wanted));
    assert!(home.pipe("diff a - --color always", other).out.contains("\x1b[7m\x1b[31m1\x1b[0m"));
    let objects = home.pipe("diff a - --format json", other).out;
    assert_eq!(objects.lines().next(), Some(r#"{"change":"removed","line":2,"text":"  %0 = x.c 1"}"#));
    assert_eq!(column(&objects, "change"), json!(["removed", "added"]));
    assert_eq!([home.run("diff a absent").status, home.run("diff - -").status], [2, 2]);
}

#[test]
fn passes_lists_and_filters_the_dumps() {
    let home = home();
    let rows = home.run("passes a.log --format json").out;
    assert_eq!(column(&rows, "line"), json!([1, 8, 13, 18]));
    assert_eq!(column(&rows, "changed"), json!([null, false, true, true]));
    assert_eq!(column(&rows, "failed"), json!([false, false, false, true]));
    assert_eq!(column(&rows, "operations"), json!([3, 2, 2, 1]));
    for (flags, wanted) in [
        ("--changed", json!([1, 3, 4])),
        ("--pass convert-* --pass CSEPass", json!([2, 3])),
        ("--find new.value", json!([3, 4])),
        ("--find @f", json!([4])),
    ] {
        assert_eq!(column(&home.run(&format!("passes a.log --format json {flags}")).out, "index"), wanted, "{flags}");
    }
    let found = home.run("passes a.log --find old");
    assert!(found.out.contains("removed 1 (1 → 0)") && found.err.contains("in dump 1"), "{found:?}");
    assert!(home.pipe("passes -", "x.a").err.contains("--mlir-print-ir-after-all"));
}

#[test]
fn passes_prints_a_row_while_the_compiler_still_runs() {
    let home = Home::new();
    let mut command = home.command(BINARY);
    let mut child =
        command.args(["passes", "-", "--format=json"]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.as_ref().unwrap().write_all(LOG.as_bytes()).unwrap();
    let mut rows = BufReader::new(child.stdout.take().unwrap()).lines();
    assert_eq!(column(&rows.nth(2).unwrap().unwrap(), "pass"), json!(["Lower"]));
    assert!(child.wait().unwrap().success());
}

#[test]
fn passes_prints_one_dump_or_its_diff() {
    let home = home();
    assert_eq!(home.run("passes a.log --show 2").out, format!("{}\n\n", LOG.split("\n\n").nth(1).unwrap()));
    assert_eq!(column(&home.run("passes a.log --diff 3 --format json").out, "line"), json!([10, 15]));
    assert!(home.run("passes a.log --diff 2").err.contains("changed nothing"));
    for flag in ["--show 5", "--diff 0"] {
        let ran = home.run(&format!("passes a.log {flag}"));
        assert!(ran.status == 2 && ran.err.contains("it has 4"), "{ran:?}");
    }
}

#[test]
fn split_stays_within_its_folder() {
    let home = home();
    assert_eq!(home.run("passes a.log --split in/dumps").status, 0);
    let names = ["1-after-inline", "2-after-cse-f", "3-after-convert-old-to-new-f", "4-after-______out"];
    assert_eq!(names.map(|name| home.read(&format!("in/dumps/0000{name}.mlir"))).concat(), LOG);
}

#[test]
fn a_page_does_not_replace_its_log() {
    let home = home();
    assert_eq!((home.run("passes a.log --html ./a.log").status, &*home.read("a.log")), (2, LOG));
}

#[test]
fn the_outline_of_a_log_names_its_dumps() {
    let home = home();
    assert!(home.run("outline a.log").out.starts_with("a.log:1:1:  After Inliner (inline)\na.log:3:10:   @f "));
    assert_eq!(column(&home.run("outline a.log --format json").out, "dump")[1], "After CSEPass (cse)");
}

#[test]
fn a_failed_pass_is_listed_once_and_with_its_message() {
    let home = Home::new();
    let dump = |header: &str| format!("// -----// IR Dump {header} //----- //\nmodule {{\n}}\n\n");
    home.write(
        "a.log",
        dump("Before P (p)") + "in.py:1:2: error: no \x07\nin.py:1:2: note: why\n" + &dump("After P Failed (p)"),
    );
    let table = home.run("passes a.log --changed").out;
    let rows: Vec<_> = table.lines().skip(1).map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    assert_eq!(rows, ["2 7 1 FAILED after p builtin.module", "in.py:1:2: error: no ␇"]);
    assert_eq!(home.run("passes a.log --diff 2").out, "in.py:1:2: error: no ␇\nin.py:1:2: note: why\n");
    let messages = column(&home.run("passes a.log --format json").out, "messages");
    assert_eq!([&messages[0][0]["line"], &messages[1][0]["severity"]], [&json!(5), &json!("error")]);
}

#[test]
fn against_shows_where_two_runs_part_and_trace_asks_for_locations() {
    let home = home();
    assert_eq!(home.run("passes a.log --against a.log").status, 0);
    let ran = home.pipe("passes a.log --against -", &LOG.replace("new.value", "bad.value"));
    assert!(ran.status == 1 && ran.out.contains("<stdin>: dump 3, convert-old-to-new on x.func @f\n"), "{ran:?}");
    assert!(ran.out.contains("\n+  %0 = bad.value"), "{ran:?}");
    assert_eq!(home.pipe("passes a.log --against -", "x.a").status, 2);
    home.write("before.log", LOG.replace("After", "Before"));
    assert!(home.run("passes before.log --against before.log").err.contains("no dump shows what this last pass did"));
    let scoped = "// -----// IR Dump After A (a) ('x.func' operation: @g) //----- //\nmodule {\n}\n";
    assert!(home.pipe("passes a.log --against -", scoped).err.contains("--mlir-print-ir-module-scope"));
    assert!(home.run("passes a.log --trace m.py:1").err.contains("--mlir-print-debuginfo"));
    let located =
        home.pipe("passes - --trace m.py:4:2 --format json", &LOG.replace("old.value", "old.value loc(\"m.py\":4:2)"));
    assert_eq!(column(&located.out, "index"), json!([1]));
}

#[test]
fn a_log_that_cannot_be_understood_is_refused_with_the_cause() {
    let home = Home::new();
    for (text, cause) in [
        (LOG.replace("  %0", "\u{A0} %0"), "U+00A0"),
        (LOG.replace(' ', "\u{A0}"), "U+00A0"),
        (json!({"log": LOG}).to_string(), "quoted string"),
    ] {
        let ran = home.pipe("passes -", &text);
        assert!(ran.out.is_empty() && ran.err.contains(cause), "{ran:?}");
    }
}

#[test]
fn a_folder_of_dumps_is_read_in_the_order_of_the_pipeline() {
    let home = Home::new();
    let [z, a] = ["z", "a"].map(|name| format!("x.func @{name}() {{\n}}"));
    let module = format!("module {{\n{z}\n{a}\n}}");
    let dumps = [
        ("9_first", &module),
        ("x_func_z/9_2_cse", &z),
        ("x_func_z/9_10_cse", &z),
        ("x_func_a/9_0_cse", &a),
        ("10_last", &module),
    ];
    for (line, (name, body)) in dumps.into_iter().enumerate() {
        home.write(
            &format!("tree/builtin_module_no-symbol-name/{name}.mlir"),
            format!("// -----// IR Dump After {line} //----- //\n{body}\n"),
        );
    }
    let rows = home.run("passes tree --format json").out;
    assert_eq!(column(&rows, "pass"), json!(["0", "1", "2", "3", "4"]));
    assert!(column(&rows, "file")[4].as_str().unwrap().ends_with("10_last.mlir"));
}

#[test]
fn a_compressed_or_prefixed_log_is_read_and_never_rewritten() {
    let home = home();
    let secret = LOG.replace("  %0 = old.value", "%0 = old.value dense<[1.5, 2.5, 6.75]> : tensor<3xf32>  ");
    let prefixed: String = secret.lines().enumerate().map(|(row, line)| format!("#8 {row}.5 {line}\n")).collect();
    let mut gzip = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    gzip.write_all(secret.as_bytes()).unwrap();
    let wanted = home.pipe("passes -", &secret).out;
    for (name, bytes) in [("prefixed.mlir", prefixed.into_bytes()), ("packed.mlir", gzip.finish().unwrap())] {
        home.write(name, &bytes);
        assert_eq!(home.run(&format!("passes {name}")).out, wanted);
        let elided = home.run(&format!("elide --larger-than 8 {name}")).out;
        assert!(elided.contains("__elided__") && !elided.contains("6.75"), "{elided}");
        home.run(&format!("fmt {name}"));
        assert_eq!(std::fs::read(home.path(name)).unwrap(), bytes);
    }
}
