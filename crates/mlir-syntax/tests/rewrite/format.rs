use std::fs;
use std::path::{Path, PathBuf};

use mlir_syntax::format::{FormatError, Formatter};
use mlir_syntax::{Piece, PieceReader, Span};

use crate::mlir_opt;

pub const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../..");

fn pieces(text: &[u8]) -> Vec<Piece> {
    PieceReader::new(text).map(Result::unwrap).collect()
}

pub fn apply(piece: &Piece, edits: Vec<(Span, &str)>) -> Vec<u8> {
    let mut document = piece.document().clone();
    document.edit_all(edits).unwrap();
    document.text().into()
}

fn format_bytes(text: &[u8]) -> Vec<u8> {
    let formatter = Formatter::for_file([text]);
    let format = |piece: &Piece| apply(piece, formatter.edits(piece).unwrap_or_default());
    pieces(text).iter().flat_map(format).collect()
}

pub fn formatted(text: &str) -> String {
    String::from_utf8(format_bytes(text.as_bytes())).unwrap()
}

fn with_lines(text: &str, mut change: impl FnMut(&str) -> String) -> String {
    text.lines().map(|line| if line == "// -----" { line.into() } else { change(line) } + "\n").collect()
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let mut paths: Vec<_> = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()).collect();
    paths.sort();
    let is_mlir = |path: &PathBuf| path.extension().is_some_and(|extension| extension == "mlir");
    paths
        .into_iter()
        .flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] })
        .filter(is_mlir)
        .collect()
}

/// Each input of test/indent with its result.
fn examples() -> Vec<(String, String)> {
    let results = files_under(&Path::new(ROOT).join("test/indent"));
    let example = |path: PathBuf| {
        let result = fs::read_to_string(&path).unwrap();
        let input = fs::read_to_string(path.with_extension("input.mlir"));
        (input.unwrap_or_else(|_| with_lines(&result, |line| line.trim_start().into())), result)
    };
    let examples: Vec<_> =
        results.into_iter().filter(|path| !path.to_string_lossy().ends_with(".input.mlir")).map(example).collect();
    assert!(!examples.is_empty());
    examples
}

#[test]
fn each_example_is_made_from_its_input_and_then_stays() {
    for (input, result) in examples() {
        assert_eq!(formatted(&input), result);
        assert_eq!(formatted(&result), result);
        assert_eq!(formatted(&with_lines(&result, |line| format!("   {line} \t"))), result);
    }
}

#[test]
fn line_ends_a_byte_order_mark_and_a_missing_last_line_break_stay() {
    for (input, result) in examples() {
        for end in ["\r\n", "\r"] {
            assert_eq!(formatted(&input.replace('\n', end)), result.replace('\n', end));
        }
        assert_eq!(formatted(&format!("\u{FEFF}{}", input.trim_end())), format!("\u{FEFF}{}", result.trim_end()));
        let with_tabs = |line: &str| {
            let indent = line.len() - line.trim_start().len();
            "\t".repeat(indent / 2) + &line[indent / 2 * 2..]
        };
        assert_eq!(formatted(&with_lines(&input, with_tabs)), result);
    }
}

#[test]
fn the_inside_of_a_string_or_of_a_dialects_brackets_stays() {
    let text = "x.f {\nx.a #x.k<one,  \n\n \n\ttwo \n     > \"a \r  b\" \nx.b !x.t<[\n1]>\n}\n";
    assert_eq!(formatted(text), "x.f {\n  x.a #x.k<one,  \n\n \n\ttwo \n     > \"a \r  b\"\n  x.b !x.t<[\n1]>\n}\n");
}

#[test]
fn the_rows_of_a_large_constant_move_with_it() {
    let rows = |indent: &str| format!("{indent}    [1, 2, 3, 4],\n").repeat(100);
    let text = |indent: &str| {
        format!("x.f {{\n{indent}x.c dense<[\n{}{indent}    [5, 6, 7, 8]\n{indent}]>\n}}\n", rows(indent))
    };
    assert_eq!(formatted(&text("")), text("  "));
}

#[test]
fn the_directives_of_a_strict_test_stay() {
    let body = "// -----\nx.f { \n// CHECK:  a  \n// prose \nx.a // lower:b \n}\n";
    let strict = "// RUN: x-opt %s | \\\n// RUN:   FileCheck %s --strict-whitespace --match-full-lines\n";
    let kept = "// -----\nx.f {\n// CHECK:  a  \n  // prose\n  x.a // lower:b \n}\n";
    assert_eq!(formatted(&format!("{strict}{body}")), format!("{strict}{kept}"));
    let prose = "// Unlike --strict-whitespace.\n";
    let trimmed = "// -----\nx.f {\n  // CHECK:  a\n  // prose\n  x.a // lower:b\n}\n";
    assert_eq!(formatted(&format!("{prose}{body}")), format!("{prose}{trimmed}"));
}

#[test]
fn a_comment_that_would_split_the_file_at_the_margin_keeps_its_indent() {
    let text = "x.a\n  // -----\nx.f {\n// -----\n  x.b\n}\n";
    assert_eq!(formatted(text), text);
    assert_eq!(formatted("x.f {\n// ----------\nx.a\n}\n"), "x.f {\n  // ----------\n  x.a\n}\n");
}

#[test]
fn a_compilers_message_keeps_its_indent() {
    let text = "x.a\na.mlir:2:5: remark: here\n    x.b %c\n    ^\n";
    assert_eq!(formatted(text), text);
}

#[test]
fn a_piece_with_a_syntax_error_or_too_deep_is_refused() {
    let edits = |text: &str| Formatter::default().edits(&Piece::new(text));
    let error = edits("x.f {\nx.a\n").unwrap_err();
    assert_eq!((error.offset(), error.to_string().as_str()), (4, "this `{` is never closed"));
    let nested = |depth: usize| "x.f {\n".repeat(depth) + &"}\n".repeat(depth);
    assert!(edits(&nested(501)).is_ok());
    assert_eq!(edits(&nested(20_000)), Err(FormatError::TooDeep("x.f {\n".len() * 501)));
}

#[test]
fn a_file_of_another_language_in_an_archive_is_left_alone() {
    let archive = |mlir| format!("// RUN: split-file %s %t\n//--- a.py\nif x:\n    y = 1  \n//--- b.mlir\n{mlir}");
    assert_eq!(formatted(&archive("  x.a\n")), archive("x.a\n"));
}

#[test]
fn a_comment_that_is_aligned_with_no_code_stays() {
    let test =
        |code: &str| format!("x.f {{\n// CHECK: a\n{code}x.a\n     // b\n// CHECK: c\n{code}x.c\n// CHECK: }}\n}}\n");
    assert_eq!(formatted(&test("    ")), test("  "));
    let nested =
        |outer: &str| format!("module {{\n{outer}x.f {{\n{outer}  x.a\n// CHECK: a\n{outer}  x.b\n{outer}}}\n}}\n");
    assert_eq!(formatted(&nested("")), nested("  "));
}

/// What `fmt` makes of some misplaced code with trailing space, after these comments.
fn code_after(comments: &str) -> String {
    formatted(&format!("{comments}\n   x.a \n"))[comments.len() + 1..].into()
}

#[test]
fn a_test_that_may_check_columns_keeps_its_indents() {
    let test = |pattern| code_after(&format!("// RUN: x-opt %s | FileCheck %s\n// CHECK: {pattern}"));
    for pattern in [
        "loc({{.*}}:[[@LINE+1]]:4)",
        "a.mlir\":3:4",
        "3:4",
        "4: error: no",
        ":3:4)",
        "{{.*}}:[[#]]:4)",
        "{{[0-9]+:4}}",
        "[[LINE]]:[[#4]]",
        "[[LINE]]:{{4|5}}",
        "fused[\"{{.*}}\":3:4]",
        "!DILocation(line: 3, column: 4",
        "{ Line: 3, Column: 4 }",
    ] {
        assert_eq!(test(pattern), "   x.a\n", "{pattern}");
    }
    for pattern in
        ["%[[R:.*]]:2 = x.two", "{{.*}}:2, %b = x.three", "x.slice [0:4]", "%[[C:[0-9]+]] : i32", "x.colour 4"]
    {
        assert_eq!(test(pattern), "x.a\n", "{pattern}");
    }
    for command in [
        "x-opt %s --mlir-print-debuginfo | FileCheck %s",
        "x-opt %s --break-at=%s:2:4",
        "x-opt %s 2>&1 | FileCheck %s --strict-whitespace",
        "x-opt %s 2>&1 | FileCheck %s -DCOLUMN=4",
        "x-opt %s 2>&1 | cut -d: -f3 | FileCheck %s",
        "x-opt %s | diff - %s.expected",
        "x-opt %s | FileCheck %S/Inputs/checks.txt",
    ] {
        assert_eq!(code_after(&format!("// RUN: {command}")), "   x.a\n", "{command}");
    }
    let run_line_last = "   x.a\n// expected-remark {{at 1:4}}\n// -----\n// RUN: x-opt %s -split-input-file\n";
    assert_eq!(formatted(run_line_last), run_line_last);
}

#[test]
fn a_test_that_compares_its_own_text_stays_whole() {
    for comments in [
        "// RUN: x-opt %s | diff -B - %s",
        "// RUN: sed 's/^   x/y/' < %s | x-opt",
        "// RUN: FileCheck %s --strict-whitespace < %s",
        "// RUN: x-rewrite %s | FileCheck %s --strict-whitespace",
        "// RUN: cp %s %t\n// RUN: x-opt %t | \\\n// RUN:   not cmp - %t",
        "// DEFINE: %{same} = diff -\n// RUN: split-file %s %t && x-opt %t/a | %{same} %t/b\n//--- a\nx.a\n//--- b",
    ] {
        assert_eq!(code_after(comments), "   x.a \n", "{comments}");
    }
    assert_eq!(code_after("// RUN: x-opt %s -o %t.1 && x-opt %t.1 | diff - %t.1"), "x.a\n");
}

#[track_caller]
fn assert_only_layout_changes(text: &[u8], name: &str) {
    // Each operation, by how much other than white space lies before its start and its end.
    let operations = |text: &[u8]| {
        let mut found = Vec::new();
        for piece in pieces(text) {
            let solid: Vec<usize> =
                (0..piece.text().len()).filter(|&at| !piece.text()[at].is_ascii_whitespace()).collect();
            let place = |offset| solid.partition_point(|&at| at < offset);
            found.push(Vec::from_iter(piece.document().walk().map(|op| place(op.span().start)..place(op.span().end))));
        }
        found
    };
    let lines =
        |text: &[u8]| text.split(|&byte| byte == b'\n').map(|line| line.trim_ascii().to_vec()).collect::<Vec<_>>();
    let once = format_bytes(text);
    assert!(lines(&once) == lines(text), "more than white space changes in {name}");
    if once != text {
        assert!(format_bytes(&once) == once, "formatting again changes {name}");
        assert!(operations(&once) == operations(text), "the operations change in {name}");
    }
}

#[test]
fn any_indents_settle_in_one_run_and_keep_the_operations() {
    let mut random = fastrand::Rng::with_seed(17);
    for (_, result) in examples() {
        for _ in 0..150 {
            let (share, most) = (random.f32(), random.usize(1..12));
            let text = with_lines(&result, |line| match random.f32() < share {
                true => " ".repeat(random.usize(..most)) + line.trim_start(),
                false => line.into(),
            });
            assert_only_layout_changes(text.as_bytes(), &text);
        }
    }
}

/// `MLIR_CORPUS` may name another folder.
#[test]
fn real_files_settle_in_one_run_and_keep_their_operations() {
    let folder = std::env::var_os("MLIR_CORPUS").map_or_else(|| Path::new(ROOT).join("test"), PathBuf::from);
    let files = files_under(&folder);
    assert!(!files.is_empty());
    for path in files {
        assert_only_layout_changes(&fs::read(&path).unwrap(), &path.to_string_lossy());
    }
}

#[test]
#[ignore = "needs mlir-opt"]
fn in_llvm_what_is_printed_is_already_formatted() {
    let reduce = "func.func @sum(%a: tensor<4xf32>, %z: tensor<f32>) {
        %0 = linalg.reduce ins(%a : tensor<4xf32>) outs(%z : tensor<f32>) dimensions = [0] (%x: f32, %y: f32) {
        %1 = arith.negf %x : f32 \n linalg.yield %1 : f32 } \n return }";
    let example = |name: &str| fs::read_to_string(format!("{ROOT}/test/indent/{name}.mlir")).unwrap();
    for text in [reduce.into(), example("clauses")] {
        for flag in [
            "--mlir-print-op-generic",
            "--mlir-print-debuginfo",
            "--mlir-print-value-users",
            "--mlir-print-skip-regions",
        ] {
            let printed = mlir_opt(&text, &[flag]).unwrap();
            let trimmed = with_lines(&printed, |line| line.trim_end().into());
            assert_eq!(formatted(&printed), trimmed);
            assert_eq!(formatted(&with_lines(&printed, |line| format!(" {line}"))), trimmed);
        }
    }
}
