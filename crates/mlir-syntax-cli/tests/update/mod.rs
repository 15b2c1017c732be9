//! `update-checks`, judged by the real FileCheck.

use std::env;

use crate::home::{Home, Ran};

const RUN: &str = "// RUN: mlir-opt %s -cse -split-input-file -allow-unregistered-dialect | FileCheck %s\n";

const SUM: &str = "\
func.func @sum(%lhs: i32) -> i32 {
  %twice = arith.addi %lhs, %lhs : i32
  %0 = arith.muli %twice, %twice : i32
  return %0 : i32
}
";

const SUM_CHECKS: &str = "\
// CHECK-LABEL: func.func @sum(
// CHECK-SAME:      %[[LHS:[^:]+]]: i32) -> i32 {
// CHECK-NEXT:    %[[TWICE:.+]] = arith.addi %[[LHS]], %[[LHS]] : i32
// CHECK-NEXT:    %[[MULI:.+]] = arith.muli %[[TWICE]], %[[TWICE]] : i32
// CHECK-NEXT:    return %[[MULI]] : i32
// CHECK-NEXT:  }
";

const OTHER: &str = "func.func private @other()\n";

/// Updates a test in a project whose settings lead to LLVM's tools, and gives the test's new text.
#[track_caller]
fn update(text: &str, flags: &str) -> (Ran, String) {
    let home = Home::new();
    home.write("mlir-syntax.toml", "tools = ['bin']\n");
    home.write("bin/.keep", "");
    for (name, variable) in [("mlir-opt", "MLIR_OPT"), ("FileCheck", "FILECHECK")] {
        let program = mlir_syntax_host::process::find(&env::var(variable).unwrap_or(name.into()), &[]).unwrap();
        std::os::unix::fs::symlink(program, home.path("bin").join(name)).unwrap();
    }
    home.write("it's.mlir", text);
    home.write("printed", "func.func private @given()\n");
    let ran = home.run(format!("update-checks it's.mlir {flags}").trim_end());
    (ran, home.read("it's.mlir"))
}

#[track_caller]
fn updated(text: &str, flags: &str) -> String {
    let (ran, new) = update(text, flags);
    assert_eq!(ran.status, 0, "{ran:?}");
    new
}

#[test]
#[ignore = "needs mlir-opt and FileCheck"]
fn in_llvm_a_new_test_gets_directives_by_each_function_however_it_was_saved() {
    let text = format!("{RUN}// A sum.\n{SUM}// -----\n{OTHER}");
    let expected = format!("{RUN}// A sum.\n{SUM_CHECKS}{SUM}// -----\n// CHECK-LABEL: {OTHER}{OTHER}");
    assert_eq!(updated(&text, ""), expected);
    assert_eq!(updated(&expected, "--all"), expected);
    assert_eq!(updated(text.replace('\n', "\r\n").trim_end(), ""), expected.replace('\n', "\r\n").trim_end());
    let (ran, unchanged) = update(&text, "--diff");
    assert!(
        ran.status == 1 && ran.out.contains("\n+// CHECK-LABEL: func.func @sum(\n") && unchanged == text,
        "{ran:?}"
    );
}

#[test]
#[ignore = "needs mlir-opt and FileCheck"]
fn in_llvm_only_the_directives_of_a_failing_function_are_written_again() {
    let stale =
        SUM.replace("  return", "  // CHECK: arith.subi\n  return").replace("i32\n}", "i32 // CHECK: return\n}");
    let (before, after) = (format!("{RUN}// CHECK: @other\n{OTHER}"), "func.func private @unchecked()\n");
    let text = format!("{before}// CHECK-LABEL: @sum\n{stale}{after}");
    assert_eq!(updated(&text, ""), format!("{before}{SUM_CHECKS}{SUM}{after}"));
    assert_eq!(updated(&text, "--function unchecked"), text.replace(after, &format!("// CHECK-LABEL: {after}{after}")));

    // Without labels, a stale directive matches in the next case, and makes that one fail.
    let second = format!("// -----\n// CHECK: func @second\n{}", SUM.replace("sum", "second").replace("muli", "subi"));
    let text = format!("{RUN}// CHECK: arith.subi\n{SUM}{second}");
    assert_eq!(updated(&text, ""), format!("{RUN}{SUM_CHECKS}{SUM}{second}"));
}

#[test]
#[ignore = "needs mlir-opt and FileCheck"]
fn in_llvm_an_alias_of_the_author_is_used_and_a_new_one_is_captured() {
    let code = |name| {
        format!("func.func private @{name}() attributes {{a = affine_map<(i) -> (i)>, b = affine_map<() -> (1)>}}\n")
    };
    let (alias, kept) =
        ("// CHECK: #[[$SAME:.*]] = affine_map<(d0) -> (d0)>\n", "// CHECK-LABEL: @f\n// CHECK-SAME: #[[$SAME]]\n");
    let text = format!("{RUN}{alias}{kept}{}// CHECK-LABEL: @g\n// CHECK: gone\n{}", code("f"), code("g"));
    let expected = format!(
        "{RUN}{alias}// CHECK-DAG:   #[[$MAP1:[^ ]+]] = affine_map<() -> (1)>\n{kept}{}\
         // CHECK-LABEL: func.func private @g() attributes {{a =\n// CHECK-SAME:      #[[$SAME]], b = #[[$MAP1]]}}\n{}",
        code("f"),
        code("g")
    );
    assert_eq!(updated(&text, ""), expected);
}

#[test]
#[ignore = "needs mlir-opt and FileCheck"]
fn in_llvm_text_stays_text_and_locations_and_long_constants_are_not_spelt_out() {
    let long = (0..60).map(|number| number.to_string()).collect::<Vec<_>>().join(", ");
    let text = format!(
        "{}\"a.b\"() {{list = [[1], [2]], long = dense<[{long}]> : tensor<60xi8>, text = \"{{{{ \\52UN: expected\\2Derror\"}} : () -> ()\n",
        RUN.replace("-cse", "-mlir-print-debuginfo")
    );
    let line = r#""a.b"() {list = {{\[\[}}1], [2]], long = dense<{{.*}}> : tensor<60xi8>, text = "{{\{\{}} RUN{{:}} expected{{-}}error"} : () -> () loc({{.*}})"#;
    let new = updated(&text, "");
    assert!(new.contains(line), "{new}");
}

#[test]
#[ignore = "needs mlir-opt and FileCheck"]
fn in_llvm_shared_output_goes_under_the_shared_prefix() {
    let runs = "// RUN: mlir-opt %s > %t && FileCheck %s --check-prefixes=BOTH,PLAIN < %t\n\
                // RUN: mlir-opt %s -symbol-dce -o %t \\\n// RUN: && FileCheck %s --check-prefixes=BOTH,DCE --input-file %t\n";
    let expected =
        format!("{runs}// DCE: {{{{^}}}}\n{}{SUM}// PLAIN-LABEL: {OTHER}{OTHER}", SUM_CHECKS.replace("CHECK", "BOTH"));
    assert_eq!(updated(&format!("{runs}{SUM}{OTHER}"), ""), expected);
    assert_eq!(updated(&expected, "--all"), expected);
}

#[test]
#[ignore = "needs mlir-opt and FileCheck"]
fn in_llvm_an_expected_diagnostic_keeps_its_distance() {
    let run = "// RUN: mlir-opt %s -verify-diagnostics -transform-interpreter | FileCheck %s\n";
    let script = "module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op {transform.readonly}) {
    %f = transform.structured.match ops{[\"func.func\"]} in %root : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %f, \"seen\" : !transform.any_op
    transform.yield
  }
}
";
    let text = format!("{run}// expected-remark @+2 {{{{seen}}}}\n// CHECK-LABEL: @sum(%stale\n{SUM}{script}");
    assert_eq!(updated(&text, ""), format!("{run}{SUM_CHECKS}// expected-remark @+2 {{{{seen}}}}\n//\n{SUM}{script}"));
}

#[test]
#[ignore = "needs mlir-opt and FileCheck"]
fn in_llvm_a_directive_that_names_a_line_or_is_meant_to_fail_stays() {
    let run = RUN.replace("-cse", "-mlir-print-debuginfo -mlir-print-local-scope");
    let kept = format!("// CHECK-LABEL: @other\n// CHECK-SAME: :[[@LINE+1]]:1)\n{OTHER}");
    let new = updated(&format!("{run}// CHECK-LABEL: @sum\n// CHECK: gone\n{SUM}{kept}"), "");
    assert!(new.ends_with(&kept) && new.contains("return %[[MULI]] : i32 loc({{.*}})"), "{new}");
    let failing = format!("{RUN}// XFAIL: *\n// CHECK: gone\n{SUM}");
    assert_eq!(updated(&failing, ""), failing);
}

#[test]
#[ignore = "needs mlir-opt and FileCheck"]
fn in_llvm_no_label_comes_between_a_variable_and_its_use() {
    let before = format!("{RUN}// CHECK: %[[A:.*]] = arith.addi\n{SUM}// -----\n");
    let after = format!("{OTHER}// -----\n// CHECK: arith.muli %[[A]]\n{SUM}");
    assert_eq!(
        updated(&format!("{before}{after}"), "--function other"),
        format!("{before}// CHECK:       {OTHER}{after}")
    );
}

#[test]
#[ignore = "needs mlir-opt and FileCheck"]
fn in_llvm_directives_for_messages_are_not_replaced_by_others() {
    let run = "// RUN: (echo remark: seen >&2; mlir-opt %s -split-input-file) 2>&1 | FileCheck %s\n";
    let text = format!("{run}{OTHER}// -----\n// CHECK: remark: gone\n{SUM}");
    let (ran, new) = update(&text, "");
    assert!(ran.status == 2 && ran.err.contains("not MLIR alone") && new == text, "{ran:?}");
}

#[test]
#[ignore = "needs mlir-opt and FileCheck"]
fn in_llvm_a_given_output_for_one_prefix_leaves_the_others() {
    let runs = "// RUN: a | FileCheck %s --check-prefixes=BOTH,A\n// RUN: b | FileCheck %s --check-prefixes=BOTH,B\n";
    let code = "func.func private @given()\n";
    let text = format!("{runs}// BOTH-NOT: error\n// A: @given(i1\n// B: @given(i2\n{code}");
    assert_eq!(
        updated(&text, "--from printed --prefix B"),
        text.replace("B: @given(i2\n", &format!("B-LABEL: {code}"))
    );
}

#[test]
#[ignore = "needs mlir-opt and FileCheck"]
fn in_llvm_a_given_output_replaces_the_run_lines() {
    let (run, code) = ("// RUN: %compile %s | FileCheck %s\n", "func.func private @given()\n");
    assert_eq!(updated(&format!("{run}{code}"), "--from printed"), format!("{run}// CHECK-LABEL: {code}{code}"));
    assert_eq!(updated(run.trim_end(), "--from printed"), format!("{run}// CHECK-LABEL: {code}").trim_end());
}

#[test]
#[ignore = "needs mlir-opt and FileCheck"]
fn in_llvm_a_test_that_cannot_be_updated_is_left_as_it_was() {
    for (run, flags, cause) in [
        (
            "mlir-opt %s -no-such-pass | FileCheck %s",
            "",
            "it's.mlir:1:4: this RUN line failed\n  mlir-opt: Unknown command line",
        ),
        ("acme-opt %s | FileCheck %s", "", "a program was not found"),
        (
            "%compile %s | FileCheck %s",
            "",
            "knows `%compile`; run the compiler yourself, and give its output with `--from`",
        ),
        ("echo hello | FileCheck %s", "", "is not MLIR"),
        ("true | FileCheck %s", "", "nothing was printed"),
        ("mlir-opt %s", "", "no RUN line calls FileCheck"),
        ("mlir-opt %s | FileCheck %s", "--function lost", "no function `@lost`"),
        ("mlir-opt %s | FileCheck %s", "--prefix LOST", "has the prefix `LOST`"),
        ("mlir-opt %s | FileCheck %s --implicit-check-not=module", "", "FileCheck"),
        (
            "mlir-opt %s | FileCheck %s\n// RUN: mlir-opt %s -mlir-print-op-generic | FileCheck %s",
            "",
            "no prefixes of their own",
        ),
        ("a | FileCheck %s\n// RUN: b | FileCheck %s --check-prefix=B", "--from printed", "with `--prefix`"),
    ] {
        let text = format!("// RUN: {run}\n{SUM}");
        let (ran, new) = update(&text, flags);
        assert!(ran.status == 2 && ran.err.contains(cause) && new == text, "{run}: {ran:?}");
    }
}

#[test]
#[ignore = "needs mlir-opt and FileCheck"]
fn in_llvm_a_sentence_that_filecheck_takes_for_a_directive_is_not_cut() {
    let text = format!("{RUN}// CHECK-LABEL: @sum\n// The CHECK: lines below were written by hand.\n{SUM}");
    let (ran, new) = update(&text, "");
    assert!(ran.status == 2 && ran.err.contains("it's.mlir:3:") && ran.err.contains("sentence"), "{ran:?}");
    assert_eq!(new, text);
}

#[test]
#[ignore = "needs mlir-opt and FileCheck"]
fn in_llvm_a_directive_may_use_several_stale_aliases() {
    let aliases = "// CHECK-DAG: #[[$A:.*]] = 1\n// CHECK-DAG: #[[$B:.*]] = 2\n";
    let text = format!("{RUN}{aliases}{SUM}// CHECK: arith.addi #[[$A]], #[[$B]]\n");
    assert_eq!(updated(&text, ""), format!("{RUN}{SUM_CHECKS}{SUM}"));
}

#[test]
#[ignore = "needs mlir-opt and FileCheck"]
fn in_llvm_a_function_that_is_checked_no_more_is_named() {
    let text = format!("{}{SUM_CHECKS}{SUM}// CHECK-NOT: @other\n{OTHER}", RUN.replace("-cse", "-symbol-dce"));
    let (ran, _) = update(&text, "--all");
    assert!(ran.status == 0 && ran.err.contains("`@other` is not in the output"), "{ran:?}");
}
