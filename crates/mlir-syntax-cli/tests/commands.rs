//! The commands that read files, as a user runs them.

mod home;

use std::process::Stdio;

use home::{BINARY, Home};
use serde_json::{Value, json};

const TC: &str = "ods_def<CopyOp>:\ndef copy(A: f32(M)) -> (B: f32(M)) { B(m) = A(m); }\n";

fn objects(lines: &str) -> Vec<Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn highlight_colours_only_when_asked_or_on_a_terminal() {
    let home = Home::new();
    assert_eq!(home.pipe("highlight", "x.a 1").out, "x.a 1");
    assert_eq!(home.pipe("highlight --color always -", "x.a").out, "\x1b[1;38;5;32mx.a\x1b[0m");
    assert!(home.pipe("highlight --format html --language tc", TC).out.contains("\"variable-parameter\">A<"));
}

#[test]
fn a_page_escapes_its_text_and_its_title() {
    let home = Home::new();
    home.write("<a>.mlir", "// </pre><script>");
    let page = home.run("highlight --format html <a>.mlir").out;
    assert!(page.starts_with("<!DOCTYPE html>") && page.ends_with("</html>\n"));
    assert!(page.contains("<title>&lt;a&gt;.mlir</title>") && !page.contains("<script"));
}

#[test]
fn unreadable_input_gets_one_line_and_stops_no_other() {
    let home = Home::new();
    home.write("good.mlir", "x.a");
    home.write("wide.mlir", b"\xFF\xFEx\0");
    home.write("binary.mlir", b"ML\xEFR\x0D");
    home.write("folder/a", "");
    std::fs::File::create(home.path("huge.mlir")).unwrap().set_len(5 << 30).unwrap();
    for (name, cause) in [
        ("absent", "No such file"),
        ("wide.mlir", "UTF-16"),
        ("binary.mlir", "mlir-opt"),
        ("folder", "folder"),
        ("huge.mlir", "--memory-limit"),
    ] {
        let ran = home.run(&format!("highlight {name} good.mlir"));
        assert_eq!((ran.status, &*ran.out, ran.err.lines().count()), (2, "x.a", 1), "{ran:?}");
        assert!(ran.err.contains(name) && ran.err.contains(cause), "{ran:?}");
    }
}

#[test]
fn a_closed_pipe_ends_a_command_quietly() {
    let home = Home::new();
    home.write("a.mlir", "x.global @g : tensor<i8> = dense<1>\n".repeat(5000));
    for command in ["highlight", "outline", "constants", "constants --export w.safetensors"] {
        let mut binary = home.command(BINARY);
        let mut child = binary
            .args(command.split(' '))
            .arg("a.mlir")
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(0));
        assert!(
            if command.contains("export") { said.contains("wrote 5000 tensors") } else { said.is_empty() },
            "{said}"
        );
    }
}

#[test]
fn check_shows_the_place_the_cause_and_the_line() {
    let ran = Home::new().pipe("check -", "x.a\nx.b %v // \x1b[2J\n");
    let lines: Vec<_> = ran.out.lines().map(str::trim_end).collect();
    assert_eq!(
        lines,
        ["<stdin>:2:5: error: `%v` is not defined [undefined]", "  |", "2 | x.b %v // ␛[2J", "  |     ^^", ""]
    );
    assert_eq!(ran.status, 1);
}

#[test]
fn check_shows_only_part_of_a_long_line() {
    let ran = Home::new().pipe("check -", &format!("x.a \"{0}\" %v \"{0}\"", "é".repeat(20_000)));
    assert!(ran.out.starts_with("<stdin>:1:20008: ") && ran.out.len() < 1000, "{ran:?}");
}

#[test]
fn check_searches_folders_as_git_would() {
    let home = Home::new();
    for name in ["src/b.ttir", "src/a/a.mlir", "src/built/c.mlir", "src/notes.txt"] {
        home.write(name, "x.a %v");
    }
    home.write("src/.gitignore", "built/");
    home.write("src/d.tc", TC.replace(';', ""));
    let ran = home.run("check --format json src");
    let found = objects(&ran.out);
    assert_eq!(found.iter().map(|it| &it["file"]).collect::<Vec<_>>(), ["src/a/a.mlir", "src/b.ttir", "src/d.tc"]);
    assert_eq!(
        (&found[0]["line"], &found[0]["column"], &found[0]["kind"]),
        (&json!(1), &json!(5), &json!("undefined"))
    );
    assert_eq!((ran.status, home.run("check absent src").status), (1, 2));
}

#[test]
fn check_skips_expected_errors_unless_asked() {
    let text = "x.a %v // expected-error {{undeclared}}";
    let statuses = ["check -", "check --include-expected -"].map(|command| Home::new().pipe(command, text).status);
    assert_eq!(statuses, [0, 1]);
}

#[test]
fn outline_in_each_format() {
    let home = Home::new();
    home.write("a.mlir", "#map = 1\nmodule @m {\n  x.kernel @\"b c\"() {\n    x.touch @\"b c\"\n  }\n}\n");
    home.write("b.tc", TC);
    assert_eq!(
        home.run("outline a.mlir").out,
        "a.mlir:2:8:  @m (module, module)\na.mlir:3:12:   @\"b c\" (function, x.kernel)\n"
    );
    let found = objects(&home.run("outline --format json a.mlir b.tc").out);
    let expected = json!({"file": "a.mlir", "line": 3, "column": 12, "name": "b c", "kind": "function", "operation": "x.kernel", "depth": 1});
    assert_eq!((&found[1], &found[2]["name"]), (&expected, &json!("copy")));
    let tags = home.run("outline --format ctags a.mlir").out;
    let expected =
        ["b c\ta.mlir\t3;\"\tkind:function", "m\ta.mlir\t2;\"\tkind:module", "map\ta.mlir\t1;\"\tkind:constant"];
    assert_eq!(tags.lines().skip(2).collect::<Vec<_>>(), expected);
}

#[test]
fn constants_print_their_values_as_json() {
    for (constant, element_type, shape, splat, values) in [
        ("dense<[[255], [1]]> : tensor<2x1xi8>", "i8", json!([2, 1]), false, json!([-1, 1])),
        ("dense<true> : vector<1000000000000xi1>", "i1", json!([1_000_000_000_000_u64]), true, json!([true])),
        ("array<ui64: 18446744073709551615>", "ui64", json!([1]), false, json!([u64::MAX])),
        ("array<f32>", "f32", json!([0]), false, json!([])),
        ("array<f16: 0.5, 0xFC00, 0x7E00>", "f16", json!([3]), false, json!([0.5, "-Infinity", "NaN"])),
        ("dense<(1, 2)> : tensor<complex<i8>>", "complex<i8>", json!([]), true, json!([[1, 2]])),
        ("dense<[\"a\\22\"]> : tensor<1x!x.s>", "!x.s", json!([1]), false, json!(["a\""])),
        ("sparse<[[1]], [7]> : tensor<3xi8>", "i8", json!([3]), false, json!([0, 7, 0])),
        ("sparse<[[1]], [7]> : tensor<99999999999xi8>", "i8", json!([99_999_999_999_u64]), false, Value::Null),
        ("dense_resource<gone> : tensor<2xf32>", "f32", json!([2]), false, Value::Null),
    ] {
        let ran = Home::new().pipe("constants --values --format json -", &format!("#c = {constant}"));
        let found = &objects(&ran.out)[0];
        let keys = ["line", "column", "element_type", "shape", "splat", "values"].map(|key| found[key].clone());
        assert_eq!((ran.status, keys), (0, [json!(1), json!(6), json!(element_type), shape, json!(splat), values]));
    }
}

#[test]
fn version_and_completions() {
    let home = Home::new();
    assert_eq!(home.run("--version").out, format!("mlir-syntax {}\n", env!("CARGO_PKG_VERSION")));
    assert!(home.run("completions bash").out.contains("--export-limit"));
}

#[test]
fn operations_are_listed_filtered_and_counted() {
    let home = Home::new();
    let text = "x.a\n// -----\nx.f {\n  %x:2 = acme.split %a, %b#1 : (!row, i32) -> (!row, f32)\n  %y = x.a %x\n}\n";
    let split = json!({"file": "<stdin>", "line": 4, "column": 10, "name": "acme.split", "depth": 1,
        "results": ["%x#0", "%x#1"], "operands": ["%a", "%b#1"], "result_types": ["!row", "f32"],
        "attributes": {}, "literals": [], "parent": {"line": 3, "column": 1, "name": "x.f"}, "definitions": [null, null]});
    assert_eq!(objects(&home.pipe("operations --format json --name acme.* -", text).out), [split]);
    assert_eq!(objects(&home.pipe("operations --format json -", text).out)[3]["result_types"], json!([null]));
    assert_eq!(
        home.pipe("operations --name *.a -", text).out,
        "<stdin>:1:1:      x.a\n<stdin>:5:8:        %y = x.a %x -> ?\n"
    );
    assert_eq!(home.pipe("operations --count -", text).out, "2 x.a\n1 acme.split\n1 x.f\n");
    assert_eq!(home.pipe("operations --count -", "\"x.\\1B\"() : () -> ()").out.matches('\x1b').count(), 0);
    assert!(
        home.pipe("operations -", "%x:4000000000 = x.a").err.contains("<stdin>:1:17: 4000000000 results are too many")
    );
}

#[test]
fn an_operation_has_its_attributes_and_the_definitions_of_its_operands() {
    let weights = "1, ".repeat(400);
    let text = format!(
        "#two = [2, 2.5]\nx.f @f(%a: i8) {{\n  %b = x.constant 7 : i8\n  x.use %a, %b, mode = fast \
         {{u, s = \"\\22\\1B\", l = #two, d = {{f = @f}}, n = array<i1: true>, w = dense<[{weights}2]> : tensor<401xi8>}}\n}}"
    );
    let rows = objects(&Home::new().pipe("operations --format json -", &text).out);
    assert_eq!((&rows[0]["parent"], &rows[1]["literals"]), (&json!(null), &json!([7])));
    let attributes = json!({"mode": "fast", "u": true, "s": "\"\x1b", "l": [2, 2.5], "d": {"f": "@f"}, "n": [true],
        "w": "dense<...> : tensor<401xi8>"});
    assert_eq!(rows[2]["attributes"], attributes);
    let definitions = json!([{"line": 2, "column": 1, "name": "x.f", "argument": true},
        {"line": 3, "column": 8, "name": "x.constant", "argument": false}]);
    assert_eq!(rows[2]["definitions"], definitions);
}

#[test]
fn equal_dumps_are_listed_each_at_its_own_place() {
    let dump = |pass| format!("// -----// IR Dump After {pass} //----- //\nx.global @g = dense<1> : tensor<i8>\n\n");
    let log = dump("A (a)") + &dump("Longer (longer)");
    for (command, column) in [("operations", 1), ("outline", 10), ("constants", 15)] {
        let rows = objects(&Home::new().pipe(&format!("{command} --format json -"), &log).out);
        let places: Vec<_> = rows.iter().map(|row| json!([row["line"], row["column"]])).collect();
        assert_eq!(places, [json!([2, column]), json!([5, column])]);
    }
    assert_eq!(Home::new().pipe("operations --count -", &log).out, "2 x.global\n");
}
