//! What is reported, and what is not.

use mlir_syntax::lit::{RULES, Test, TestReader};
use mlir_syntax::{Diagnostic, DiagnosticKind};

const RUN: &str = "// RUN: acme-opt %s | FileCheck %s\n// CHECK: %[[SUM:.*]] = acme.add\n";

fn diagnostics(text: &str) -> Vec<Diagnostic> {
    Test::new([text]).unwrap().diagnostics()
}

/// The text of each finding, with ` -> ` and its fix if it has one.
fn found(text: &str) -> Vec<String> {
    let show = |found: &Diagnostic| {
        assert_eq!(found.kind(), DiagnosticKind::FileCheck);
        text[found.span()].to_owned() + &found.fix().map(|fix| format!(" -> {fix}")).unwrap_or_default()
    };
    diagnostics(text).iter().map(show).collect()
}

fn after_run(lines: &str) -> Vec<String> {
    found(&format!("{RUN}{lines}\n"))
}

#[track_caller]
fn assert_clean(text: &str) {
    assert_eq!(found(text), [""; 0], "{text}");
}

#[test]
fn a_misspelt_directive_gets_its_likely_spelling() {
    for (line, expected) in [
        ("// CHECK-LABLE: @f", "CHECK-LABLE: -> CHECK-LABEL:"),
        ("// CHECK-NXT: acme.mul", "CHECK-NXT: -> CHECK-NEXT:"),
        ("// CHEKC: acme.mul", "CHEKC: -> CHECK:"),
        ("// СHECK: acme.mul", "СHECK: -> CHECK:"),
        ("// CHECK-next: acme.mul", "CHECK-next: -> CHECK-NEXT:"),
        ("// check: acme.mul", "check: -> CHECK:"),
        ("// CHECK NEXT: acme.mul", "CHECK NEXT: -> CHECK-NEXT:"),
        ("// CHECK_NEXT: acme.mul", "CHECK_NEXT: -> CHECK-NEXT:"),
        ("// CHECK-SAME  : i32", "CHECK-SAME  : -> CHECK-SAME:"),
        ("// CHECK-NOT acme.mul", "CHECK-NOT -> CHECK-NOT:"),
        ("// CHECK; acme.mul", "CHECK; -> CHECK:"),
        ("// CHECK }", "CHECK -> CHECK:"),
        ("// CHECK-EMPTY", "CHECK-EMPTY -> CHECK-EMPTY:"),
        ("// CHECK-COUNT-2 acme.mul", "CHECK-COUNT-2 -> CHECK-COUNT-2:"),
        ("// CHECK-COUNT2: acme.mul", "CHECK-COUNT2: -> CHECK-COUNT-2:"),
        ("// CHECK{LITERAL}-SAME: [[0]]", "CHECK{LITERAL}-SAME: -> CHECK-SAME{LITERAL}:"),
        ("// CHECK-SAME{literal}: [[0]]", "CHECK-SAME{literal}: -> CHECK-SAME{LITERAL}:"),
        ("acme.op \"a//b\" // CHECK-NXET: acme.op", "CHECK-NXET: -> CHECK-NEXT:"),
        ("// first lane CHECK-NXET: acme.op", "CHECK-NXET: -> CHECK-NEXT:"),
        ("// CHECK-NEX:T acme.mul", "CHECK-NEX:T -> CHECK-NEXT:"),
        ("// CHECK-DAG-SAME: acme.mul", "CHECK-DAG-SAME:"),
        ("// CHECK-COUNT: acme.mul", "CHECK-COUNT:"),
        ("// RUN acme-opt %s -cse", "RUN -> RUN:"),
    ] {
        assert_eq!(after_run(line), [expected]);
    }
}

#[test]
fn prose_and_lines_that_are_off_on_purpose_raise_no_alarm() {
    for lines in [
        "// CHECK that the sum survives.",
        "// CHECK lines follow",
        "// CHECK-DAG is used here because %a and %b may swap.",
        "// Check: element types must match",
        "// Check %a first",
        "// NOTE: acme.add folds",
        "// LHS: shape = 2x3",
        "// BEFORE: %0 = acme.add",
        "// COM: CHECK-NXT: acme.mul",
        "// DISABLED-CHECK-NEXT: acme.mul",
        "// CHECK-TODO: acme.mul",
        "// CHECK-LABEL (disabled): @f",
        "// XXXXX-SAME: %[[A]]",
        "// XCHECK: acme.mul\n// XCHECK-NEXT: acme.div",
        "// R-U-N: acme-opt %s | FileCheck %s --check-prefix=LATER\n// LATER: acme.mul",
        "// REQUIRES: acme.target",
    ] {
        assert_clean(&format!("{RUN}{lines}\n"));
    }
}

#[test]
fn prefixes_and_directives_must_meet() {
    assert_eq!(after_run("// FAST-LABEL: f\n// FAST: return\n// SLOW: acme.mul"), ["FAST-LABEL:", "SLOW:"]);
    assert_eq!(found("// RUN: acme-opt %s -verify-diagnostics\n// CHECK: acme.add\n// CHECK: acme.mul"), ["RUN:"]);
    assert_eq!(found("// RUN: FileCheck %s --check-prefixes=ONE,TWO\n// ONE: a"), ["TWO"]);
    assert_eq!(found("// RUN: acme-opt %s | FileCheck %s\n"), ["FileCheck"]);
    assert_clean("// RUN: FileCheck %s --check-prefixes=ONE,TWO --allow-unused-prefixes\n// ONE: a");
    assert_clean("// RUN: FileCheck %s --implicit-check-not=acme.add\n");
}

#[test]
fn run_lines_are_read_as_lit_reads_them() {
    for run in [
        "// RUN: acme-opt %s \\\n// RUN:   | FileCheck %s \\\n// RUN: -check-prefix FAST",
        "// RUN: acme-opt %s 2>&1|FileCheck --check-prefixes='FAST' %s>%t",
        "// RUN: acme-opt '-p=(a|b)' %s > %t && env A=1 bin/FileCheck-22 %s < %t --check-prefix=FAST",
        "// RUN: %if gpu %{ acme-opt %s | FileCheck %s --check-prefix=FAST %} %else %{ true %}",
        "// DEFINE: %{p} = SLOW\n// DEFINE: %{check} = FileCheck %s \\\n// DEFINE: --check-prefix=%{p}\n\
         // REDEFINE: %{p} = FAST\n// RUN: %runner %s | %{check}",
        "// RUN: FileCheck %s --check-prefix=FAST\n// END.\n// RUN: FileCheck %s --check-prefix=SLOW",
    ] {
        assert_eq!(found(&format!("{run}\n// FAST: a\n// FAST-NXET: b")), ["FAST-NXET: -> FAST-NEXT:"], "{run}");
    }
}

#[test]
fn a_hidden_filecheck_raises_no_alarm() {
    for run in [
        "%check %s",
        "acme-opt %s | %FileCheck %s",
        "acme-opt %s %then_check",
        "bash %S/run.sh %s",
        "sh -c 'acme-opt %s | FileCheck %s'",
        "acme-opt %s | FileCheck %s %prefixes",
        "acme-opt %s | FileCheck %s --check-prefix=CHECK-%os",
    ] {
        assert_clean(&format!("// RUN: {run}\n// CHECK-NEXT: [[GIVEN]]\n// CHECK-LINUX: acme.add\n// FAST-DAG: a.b\n"));
    }
    assert_clean("// CHECK-NEXT: no RUN line reads [[THIS]]");
    assert_clean("// RUN: true\n// CHECK: acme.read_by_another_test");
    assert_clean("// RUN: not FileCheck %s\n// CHECK-NEXT: a");
}

#[test]
fn beside_a_hidden_call_only_plain_slips_are_reported() {
    let lines = "// RUN: %check %s\n// CHECK2: acme.mul\n// CHEKC: acme.mul\n// CHECK-NXET: acme.mul";
    assert_eq!(after_run(lines), ["CHEKC: -> CHECK:", "CHECK-NXET: -> CHECK-NEXT:"]);
}

#[test]
fn a_call_reads_only_its_part_of_an_archive() {
    let text = "// RUN: split-file %s %t\n// RUN: FileCheck %t/b.mlir\n\
                //--- a.mlir\n// CHECK: %[[A:.*]] = acme.add\n//--- b.mlir\n// CHECK: [[A]]\n";
    assert_eq!(found(text), ["CHECK:"]);
}

#[test]
fn a_wrong_option_is_reported() {
    for (options, expected) in [
        ("%s --check-prefx=CHECK", "check-prefx -> check-prefix"),
        ("%s --check-prefixes=CHECK,A.B", "A.B"),
        ("%s --check-prefixes=CHECK,CHECK", "CHECK"),
        ("%s -DWIDTH", "WIDTH"),
        ("%s FAST", "FAST"),
        ("", "FileCheck"),
    ] {
        assert_eq!(found(&format!("// RUN: FileCheck {options}\n// CHECK: a"))[0], expected);
    }
}

#[test]
fn what_filecheck_refuses_is_reported() {
    for (line, expected) in [
        ("// CHECK:", "CHECK:"),
        ("// CHECK-EMPTY: a", "CHECK-EMPTY:"),
        ("// CHECK-DAG-NOT: a", "CHECK-DAG-NOT:"),
        ("// CHECK-COUNT-0: a", "CHECK-COUNT-0:"),
        ("// CHECK-LABEL: @f([[SUM]])", "[[SUM]]"),
        ("// CHECK: {{.*", "{{"),
        ("// CHECK: {{.*?}}", "{{.*?}}"),
        ("// CHECK: [[A:(a]]", "[[A:(a]]"),
        ("// CHECK: dense<[[1, 2]]>", "[[1, 2]]"),
        ("// CHECK: dense<[[1], [2]]>", "[[1]"),
        ("// CHECK: [[#2*3]]", "[[#2*3]]"),
        ("// CHECK: [[#SUM:]]", "SUM"),
    ] {
        assert_eq!(after_run(line), [expected]);
    }
    assert_eq!(found("// RUN: FileCheck %s\n// CHECK-DAG: a\n// CHECK-NEXT: b"), ["CHECK-NEXT:"]);
    assert_clean(&format!("{RUN}// CHECK: [[[SUM]]] {{{{[\\]{{}}}} [[#%.2x,N:add(@LINE, 0x1)]] [[A:[[:alnum:]]+]]"));
}

#[test]
fn a_variable_must_be_defined_under_every_call() {
    assert_eq!(after_run("// CHECK: [[SUN]] [[OTHER]] [[#SUM]]"), ["SUN -> SUM", "OTHER", "SUM"]);
    assert_eq!(after_run("// CHECK-DAG: [[LATER]]\n// CHECK-DAG: [[LATER:.*]]"), ["LATER"]);
    assert_eq!(after_run("// CHECK-NOT: [[NEVER:.*]]\n// CHECK: [[NEVER]]"), ["NEVER"]);
    assert_clean(&format!("{RUN}// CHECK-NOT: [[LATER]]\n// CHECK: [[LATER:.*]] [[LATER]]"));
    let text = "// RUN: FileCheck %s -DW=1\n// RUN: FileCheck %s --check-prefixes=CHECK,B\n// CHECK: [[W]]\n// B: a";
    assert_eq!(diagnostics(text)[0].message(), "`W` is not defined under `CHECK,B` before this line");
}

#[test]
fn variable_scope_counts_only_where_the_run_line_asks_for_it() {
    let checks = "// CHECK: [[MAP:.*]] [[$KEPT:.*]]\n// CHECK-LABEL: @f\n// CHECK: [[MAP]] [[$KEPT]]";
    assert_clean(&format!("// RUN: FileCheck %s\n{checks}"));
    assert_eq!(found(&format!("// RUN: FileCheck %s --enable-var-scope\n{checks}")), ["MAP"]);
}

#[test]
fn line_ends_tabs_and_a_byte_order_mark_change_nothing() {
    let clean = "// RUN: acme-opt %s \\\n// RUN: | FileCheck %s\n// CHECK: a\n// CHECK-EMPTY:\n// CHEKC: [[A]]\n// CHECK: [[B]]";
    for text in [clean.into(), clean.replace('\n', "\r\n"), clean.replace(' ', "\t"), format!("\u{FEFF}{clean}")] {
        assert_eq!(found(&text), ["CHEKC: -> CHECK:", "B"]);
    }
}

#[test]
fn a_large_file_that_is_no_test_is_given_up_early() {
    let (mut reader, part) = (TestReader::default(), "acme.op // a remark\n".repeat(40_000));
    assert_eq!([reader.push(part.as_bytes()), reader.push(part.as_bytes())], [true, false]);
    assert!(reader.finish().is_none());
    let test = Test::new([RUN, &part, &part, "// CHEKC: acme.op"]).unwrap();
    assert_eq!(test.diagnostics().len(), 1);
}

#[test]
fn no_text_makes_it_panic_or_hang() {
    assert_clean("// DEFINE: %{a} = %{a}%{a}\n// RUN: %{a}\n// CHECK: a");
    assert_eq!(after_run(&format!("// CHECK: [[#{}1]]", "(".repeat(100_000))).len(), 1);
    let words = "\n// |\n// RUN: |\n// DEFINE: |FileCheck |%s|%{a}|=| -D|--check-prefixes=|CHECK|-NEXT|-COUNT-|-LABEL|\
                 {LITERAL}|:|[[|]]|{{|}}|#|A|é|$|@|\\|\"|(|,|1| |\r|\n//--- |-";
    let (words, mut random) = (words.split('|').collect::<Vec<_>>(), fastrand::Rng::with_seed(1));
    for _ in 0..2000 {
        let mut text = RUN.to_owned();
        text.extend((0..24).map(|_| words[random.usize(..words.len())]));
        let test = Test::new([&text]).unwrap();
        assert!(test.diagnostics().iter().all(|found| text.get(found.span()).is_some()), "{text}");
        let offset = random.usize(RUN.len()..=text.len());
        assert!(test.completions(offset).is_none_or(|(typed, _)| typed.end == offset));
    }
}

#[test]
fn a_slip_in_a_run_line_is_reported_and_a_switch_is_not() {
    for word in ["RNU", "Run", "RUNN"] {
        assert_eq!(after_run(&format!("// {word}: acme-opt %s")), [format!("{word}: -> RUN:")]);
    }
    assert_clean(&format!("{RUN}// XUN: acme-opt %s\n// Run: it twice\n"));
    assert_eq!(found(&RUN.replace('|', "||")), ["|| -> |"]);
    assert_clean(&RUN.replace("| FileCheck %s", "> %t || FileCheck %s < %t"));
}

#[test]
fn a_remark_about_an_operation_and_a_substitution_in_capitals_raise_no_alarm() {
    assert_clean(&format!("{RUN}// GPU: gpu.launch is lowered later\n"));
    assert_clean(&format!("// RUN: ACME_ROUNDTRIP\n{RUN}// PLAIN: %0 = acme.add\n"));
}

/// The rule and the line of each finding.
fn rules(text: &str) -> Vec<(&'static str, usize)> {
    let line = |found: &Diagnostic| text[..found.span().start].matches('\n').count() + 1;
    diagnostics(text).iter().map(|found| (found.rule(), line(found))).collect()
}

fn fixed(text: &str) -> Option<String> {
    Test::of(text).fixed(&[]).map(|fixed| String::from_utf8(fixed).unwrap())
}

#[test]
fn one_cause_gets_one_finding() {
    for (text, rule, line) in [
        ("// RUN: acme-opt %s\n// CHECK-LABEL: @f\n// CHECK: a.b", "missing-call", 1),
        ("// RUN: FileCheck %s\n// CHECK: a\n// OLD-LABEL: @f\n// OLD-NEXT: a.b", "unused-directive", 3),
        ("// RUN: FileCheck %s --check-prefix=FASTT\n// FAST-LABEL: @f\n// FAST: a.b", "unused-prefix", 1),
        ("// RUN: FileCheck %s\n// CHEKC: %[[A:.*]] = a.b\n// CHECK-NEXT: a.c %[[A]]", "misspelt-directive", 2),
        ("// RUN: FileCheck %s\n// CHEKC: a.b", "misspelt-directive", 2),
        ("// RUN: FileCheck %s\n// CHECK: [[A]]\n// CHECK: [[A]]", "undefined-variable", 2),
        ("// RUN: acme-opt %s\n// RUN: | FileCheck %s\n// CHECK: a.b", "broken-run-line", 2),
        ("// RUN: acme-opt %s | FileCheck %s\n// RUN: --check-prefix=A\n// A: a.b", "broken-run-line", 2),
        ("// RUN: acme-opt %s |\n// RUN: FileCheck %s\n// CHECK: a.b", "broken-run-line", 1),
        ("// RUN: acme-opt %s \\\n// | FileCheck %s\n// CHECK: a.b", "broken-run-line", 1),
        (
            "// RUN: a %s | FileCheck %s \\\n// RUN: a %s | FileCheck %s --check-prefix=A\n// A: a.b",
            "broken-run-line",
            1,
        ),
        (
            "// RUN: true %s\n// RUN-32: a %s \\\n// RUN-32: | FileCheck %s --check-prefix=A\n// A: a.b",
            "ignored-run-line",
            2,
        ),
    ] {
        assert_eq!(rules(text), [(rule, line)], "{text}");
        assert!(RULES.contains(&rule));
    }
    let message = "FileCheck ignores this line and 1 more: no RUN line uses the prefix `FAST`";
    assert_eq!(diagnostics(&format!("{RUN}// FAST-LABEL: @f\n// FAST: a.b"))[0].message(), message);
}

#[test]
fn the_syntax_of_lit_and_a_line_that_is_switched_off_raise_no_alarm() {
    for lines in [
        "// RUN: a %s | %if x || (y && z) %{ FileCheck %s --check-prefix=A %} %else %{ FileCheck %s %}\n// A: a.b",
        "// RUN: a %s | FileCheck %s -DAT=%(line + 1) --check-prefix=A\n// A: [[AT]]",
        "// RUN: a %s | FileCheck %s --check-prefix=CSE\n// CSE: a.b\n\n// It is not known whether we may\n// CSE twice",
        "// RUN: a %s | FileCheck %s --check-prefix=RUN-2\n// RUN-2: a.b %s",
        "// RUN-DISABLED: a %s\n// RUN_FIXME: a %s\n// RUNx: a %s\n// RUN-OFF: a %s",
    ] {
        assert_clean(&format!("{RUN}{lines}\n"));
    }
}

#[test]
fn a_capture_where_a_use_was_meant_is_reported() {
    for line in ["return %[[SUM:.*]] : i32", "%[[B:.*]] = a.mul %[[SUM:.+]], %c", "a.store\n// CHECK-SAME: [[SUM:%.*]]"]
    {
        assert_eq!(rules(&format!("{RUN}// CHECK: {line}"))[0].0, "recaptured-variable", "{line}");
    }
    for line in [
        "%[[SUM:.*]] = a.mul",
        "%[[A:.*]], %[[SUM:.*]]:2 = a.pair",
        "scf.for %[[SUM:.*]] = %a to %b",
        "scf.forall (%[[SUM:.*]], %j) in (2, 2)",
        "^bb0(%[[SUM:.*]]: i32)",
        "return %[[OTHER:.*]]",
        "a.b\n}\nfunc.func @next() {\n// CHECK: return %[[SUM:.*]]",
        "func @next\n// CHECK: return %[[SUM:.*]]",
    ] {
        assert_clean(&format!("{RUN}// CHECK: {line}"));
    }
}

#[test]
fn only_certain_fixes_are_made() {
    let broken = "// RNU: a %s\n// RUN: | FileCheck %s \\\n//  --check-prefx=A\n// A: %[[SUM:.*]] = a.b\n// A-NXT: a.c %[[SUN]]\n";
    let mended = "// RUN: a %s \\\n// RUN: | FileCheck %s \\\n//  RUN: --check-prefix=A\n// A: %[[SUM:.*]] = a.b\n// A-NEXT: a.c %[[SUN]]\n";
    assert_eq!(fixed(broken).unwrap(), mended);
    assert_eq!(fixed(&broken.replace('\n', "\r\n")).unwrap(), mended.replace('\n', "\r\n"));
    assert_eq!(fixed(mended), None);
    assert_eq!(fixed(&format!("{RUN}// CHECKS-LABEL: @f\n// CHECKS: %0 = a.b\n// RUN-32: a %s")), None);
}

#[test]
fn what_may_be_prose_or_another_prefix_is_not_fixed() {
    for (prefix, comment) in [
        ("CHECK", "Run: acme-opt %s -debug"),
        ("CHECK", "RUN acme-opt %s to see why it is slow"),
        ("CHECK", "CHECKS: a few"),
        ("LLVM", "LLVM 17+ only"),
        ("WARP", "WARN: slow test"),
        ("CHECK-F16", "CHECK-BF16: acme.add"),
    ] {
        let text =
            format!("// RUN: a %s | FileCheck %s --check-prefix={prefix}\n// {comment}\n// {prefix}: acme.mul\n");
        assert_eq!(fixed(&text), None, "{comment}");
    }
    assert!(fixed(&format!("{RUN}// CHECKK: acme.mul\n")).is_some());
}

#[test]
fn options_may_come_from_a_file_or_the_environment() {
    assert_clean("// RUN: a %s | FileCheck %s @%t\n// A: acme.mul\n");
    assert_clean("// RUN: a %s | env FILECHECK_OPTS=--check-prefix=A FileCheck %s\n// A: acme.mul\n");
}

#[test]
fn a_rule_is_turned_off_by_name_or_for_one_line() {
    let text = format!(
        "{RUN}// mlir-syntax: ignore unused-prefix, misspelt-directive\r\n// CHEKC: a.b\n// CHEKC: a.c\n\
         // mlir-syntax: ignore unused-prefix\n// CHEKC: a.d\n"
    );
    let off = |disabled: &[String]| -> Vec<_> {
        diagnostics(&text).iter().map(|found| found.is_turned_off(text.as_bytes(), disabled)).collect()
    };
    assert_eq!(off(&[]), [true, false, false]);
    assert_eq!(off(&["misspelt-directive".into()]), [true; 3]);
    assert_eq!(fixed(&text).unwrap().matches("CHEKC").count(), 1);
}

#[test]
fn a_failure_is_put_on_its_directive() {
    let text = format!("{RUN}  // CHECK-NEXT:   return\n");
    let said = "# .---command stderr---\n# | /a/t.mlir:3:16: error: CHECK-NEXT: expected string not found in input\n\
                # | <stdin>:4:2: note: possible intended match here\n# |  acme.retur\n# | /a/u.mlir:1:1: error: other\n";
    let [found] = &Test::of(&*text).failures(said, "t.mlir")[..] else { panic!() };
    assert_eq!(&text[found.span()], "CHECK-NEXT:   return");
    assert_eq!(
        found.message(),
        "CHECK-NEXT: expected string not found in input\npossible intended match here: acme.retur"
    );
    let [found] = &Test::of(&*text).failures("lit: no suite\n", "t.mlir")[..] else { panic!() };
    assert_eq!((found.span().start, found.message()), (3, "the test failed\nlit: no suite"));
}
