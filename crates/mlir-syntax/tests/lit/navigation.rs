//! Variables, and symbols in patterns.

use mlir_syntax::lit::{Test, Variable};
use mlir_syntax::{PieceReader, RenameError, Span};

const TEXT: &str = "\
// RUN: acme-opt %s | FileCheck %s --check-prefixes=BOTH,ONE -DWIDTH=32
// RUN: acme-opt %s -cse | FileCheck %s --check-prefixes=BOTH,TWO -DWIDTH=64
// BOTH: [[$MAP:.*]] = i[[WIDTH]]
// ONE: %[[X:.*]] = acme.one
// TWO: %[[X:.*]] = acme.two
// BOTH: %[[#N:]] = acme.use %[[X]]
// BOTH: %[[X:.*]] = acme.again %[[#N+1]], [[$MAP]]
// BOTH: return %[[X]]
";

/// The variable that starts at the end of the first `before`.
fn at<'t>(test: &'t Test, before: &str) -> Variable<'t> {
    test.variable_at(String::from_utf8_lossy(test.text()).find(before).unwrap() + before.len()).unwrap()
}

fn lines<'t>(variables: impl Iterator<Item = Variable<'t>>) -> Vec<usize> {
    variables.map(|variable| TEXT[..variable.span().end].lines().count()).collect()
}

fn apply(text: &str, edits: Vec<(Span, String)>) -> String {
    let mut text = text.to_owned();
    edits.into_iter().rev().for_each(|(span, new)| text.replace_range(span, &new));
    text
}

#[test]
fn a_use_leads_to_the_definition_of_each_call() {
    let test = Test::new([TEXT]).unwrap();
    assert_eq!(lines(at(&test, "acme.use %[[").definitions()), [4, 5]);
    assert_eq!(lines(at(&test, "return %[[").definitions()), [7]);
    assert_eq!(lines(at(&test, "= i[[").definitions()), [1, 2]);
    assert_eq!(lines(at(&test, "again %[[#").definitions()), [6]);
    assert_eq!(lines(at(&test, "// ONE: %[[").references()), [4, 5, 6]);
    assert_eq!(at(&test, "// TWO: %[[").line(), "// TWO: %[[X:.*]] = acme.two");
    assert!(test.variable_at(TEXT.find("acme.one").unwrap()).is_none());
}

#[test]
fn variables_are_followed_where_filecheck_is_hidden() {
    let test = Test::new(["// RUN: %check %s\n// A: [[X:a]]\n// B: [[X:b]]\n// A-NEXT: ([[X]])"]).unwrap();
    assert_eq!(at(&test, "([[").definitions().map(Variable::line).collect::<Vec<_>>(), ["// A: [[X:a]]"]);
}

#[test]
fn a_rename_changes_one_variable_and_refuses_to_capture_another() {
    let test = Test::new([TEXT]).unwrap();
    let renamed = |before, name| at(&test, before).rename(name).map(|edits| apply(TEXT, edits));
    assert_eq!(renamed("acme.use %[[", "Y"), Ok(TEXT.replacen("[[X", "[[Y", 3)));
    assert_eq!(renamed("= i[[", "BITS"), Ok(TEXT.replace("WIDTH", "BITS")));
    assert_eq!(renamed("// BOTH: [[", "LAYOUT"), Ok(TEXT.replace("$MAP", "$LAYOUT")));
    assert_eq!(renamed("acme.use %[[", "$MAP"), Err(RenameError::Collision("$MAP".into())));
    assert_eq!(renamed("return %[[", "N"), Err(RenameError::Collision("N".into())));
    assert_eq!(renamed("return %[[", "a.b"), Err(RenameError::Illegal("a.b".into())));
}

#[test]
fn completion_offers_what_the_line_could_use() {
    let offered = |text: &str, line: &str| {
        let text = format!("{text}{line}");
        let test = Test::new([&text]).unwrap();
        let (typed, names) = test.completions(text.len())?;
        Some(format!("{}: {}", &text[typed], names.iter().map(|name| name.name()).collect::<Vec<_>>().join(" ")))
    };
    assert_eq!(offered(TEXT, "// ONE: %[[").unwrap(), ": X $MAP WIDTH");
    assert_eq!(offered(TEXT, "// ONE: [[#1 + N").unwrap(), "N: N");
    assert_eq!(
        offered(&TEXT.replace("-DW", "--enable-var-scope -DW"), "// BOTH-LABEL: a\n// ONE: [[$").unwrap(),
        "$: $MAP"
    );
    assert_eq!(offered(TEXT, "// ONE: [[X]] "), None);
    assert_eq!(offered(TEXT, "dense<[["), None);
}

/// Renames the last `@f` of a case in the patterns only.
fn rename_f(text: &str, case: usize) -> String {
    let piece = PieceReader::new(text.as_bytes()).nth(case).unwrap().unwrap();
    let symbol = piece.document().symbols().filter(|symbol| symbol.name.bare() == "f").last().unwrap().name;
    apply(text, Test::new([text]).unwrap().rename_symbol(&piece, symbol, "@g"))
}

#[test]
fn a_symbol_is_renamed_in_the_patterns_of_its_case() {
    let case = |name: &str| {
        format!(
            "// CHECK-LABEL: @{name}(\n// CHECK-LABEL: func {name}\n// CHECK: @foo, f, @m::@{name}, sym_name = \"{name}\"\n\
             // COM: @f\nfunc.func private @f()\n// -----\n"
        )
    };
    let run = "// RUN: acme-opt %s --split-input-file | FileCheck %s\n";
    assert_eq!(rename_f(&[run, &case("f"), &case("f")].concat(), 1), [run, &case("f"), &case("g")].concat());
}

#[test]
fn a_pattern_goes_with_the_nearest_symbol_of_its_name() {
    let module = |name: &str| format!("module {{\n  // CHECK: @{name}\n  func.func private @f(i32, i32, i32)\n}}\n");
    assert_eq!(rename_f(&(module("f") + &module("f")), 0), module("f") + &module("g"));
}

#[test]
fn the_words_of_a_test_are_its_own() {
    let test = Test::new(["// RUN: acme-opt %s \\\n// RUN: | FileCheck %s --check-prefixes=B,A\n// C: c\n"]).unwrap();
    assert_eq!(test.prefixes(), ["A", "B"]);
    assert_eq!(test.run_lines(), vec![3..65; 1]);
    let words = test.directive_words();
    assert!(["A:", "B-NEXT:", "RUN:"].iter().all(|word| words.contains(&word.to_string())));
    assert!(!words.contains(&"CHECK:".into()));
}

#[test]
fn a_pass_is_a_flag_or_an_entry_of_a_pipeline() {
    for (run, expected) in [
        ("acme-opt %s --loop-un^roll=factor=2", Some("loop-unroll")),
        ("acme-opt %s --^", Some("")),
        ("acme-opt \\\n// RUN: -c^se", Some("cse")),
        ("acme-opt -pass-pipeline='builtin.module(cse{a=1}, \\\n// RUN: in^line)'", Some("inline")),
        ("acme-opt -pass-pipeline='builtin.module(fu^nc.func(cse))'", None),
        ("acme-opt -pass-pipeline='builtin.module(cse{a=1,b^})'", None),
        ("acme-o^pt %s", None),
        ("acme-opt %s | FileCheck %s --check-pr^efix=A", None),
    ] {
        let marked = format!("// RUN: {run}\n");
        let text = marked.replace('^', "");
        let found = Test::new([&text]).unwrap().pass_at(marked.find('^').unwrap());
        assert_eq!(found.map(|span| &text[span]), expected, "{run}");
    }
}
