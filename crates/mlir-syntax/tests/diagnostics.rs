//! What is reported, where, and what is left alone.

use mlir_syntax::Document;

fn findings(text: &str) -> Vec<String> {
    let document = Document::parse(text);
    let describe = |found: mlir_syntax::Diagnostic| {
        let position = document.position(found.span().start);
        format!("{}:{} {}", position.line, position.column, found.message())
    };
    document.diagnostics().into_iter().map(describe).collect()
}

#[test]
fn syntax_errors_are_put_into_words() {
    for (text, expected) in [
        ("x.a \"half\nx.b", "1:5 the string is not closed on its line"),
        ("x.a(1\n%0 = x.b", "1:6 expected `)`"),
        ("x.a [(1\n%0 = x.b", "1:8 expected `)`"),
        ("x.a : tensor<4x\n%0 = x.b", "1:16 expected a type"),
        ("x.f {\n  %0 =\n  %1 = x.b\n}", "2:3 expected an operation after `=`"),
        ("x.f {\n  %0 = x.a 0 : i1\n  // fine\n  %1 =\n  %2 = x.b\n}", "4:3 expected an operation after `=`"),
        ("#a = [+1]", "1:7 expected `]` or an attribute, found `+`"),
        ("#a = {k = }", "1:9 expected something after `=`"),
        ("x.f {\n  x.a\n", "1:5 this `{` is never closed"),
        ("x.f {\n  x.g {\n    x.a\n}\n", "1:5 this `{` is never closed"),
        ("%a = x.a : i1\n// fine\n%", "3:1 unexpected `%`"),
        ("x.a\n^b:\n  x.b\n^c:\n}", "2:1 this block is outside any region"),
        ("x.a\n}\n", "2:1 this `}` closes nothing"),
    ] {
        assert_eq!(findings(text), [expected], "{text}");
    }
}

#[test]
fn an_unknown_word_in_a_types_place_is_reported_and_the_tree_stays_whole() {
    for text in [
        "\"x.a\"() : () -> f33",
        "\"x.a\"() : () -> (i1, f33<4>)",
        "x.a : tensor<4xf33>",
        "x.a : memref<4xvector<2xf33>, 1>",
        "!t = tuple<f33, i1>",
        "x.a dense<1> : tensor<f33>",
        "x.a dense<1> : f33",
        "#a = 1 : f33",
        "!t = complex<f33>",
        "x.a {\n^b(%a: f33):\n}",
        "func.func @f(%a: f33) {\n  x.a %a : l32\n}",
        "func.func private @f(i1) -> f33",
        "arith.constant 1 : f33",
    ] {
        let document = Document::parse(text);
        let found = document.diagnostics();
        let found: Vec<_> = found.iter().map(|found| (&text[found.span()], found.message())).collect();
        assert_eq!(found, [("f33", "`f33` is no builtin type, and a dialect's type starts with `!`")], "{text}");
        assert!(!document.tree().root_node().has_error(), "{text}");
    }
    assert_eq!(findings("%0 = x.constant dense<0.5> : tensor<4xmxi8>\nx.a %0 : l32\nx.func @f(%a: l32)"), [""; 0]);
}

#[test]
fn undefined_and_redefined_names() {
    for (text, expected) in [
        ("x.a %v", "1:5 `%v` is not defined"),
        ("x.if %typo {\n}", "1:6 `%typo` is not defined"),
        ("x.for %i = %typo {\n}", "1:12 `%typo` is not defined"),
        ("%v = x.a\nx.b %v#1", "2:5 `%v#1` is not defined: `%v` has 1 result"),
        ("%v = x.a\n%v = x.b", "2:1 `%v` is already defined"),
        ("x.f @f(%a: i1) {\n  %a = x.b\n}", "2:3 `%a` is already defined"),
        ("x.f {\n  x.br ^b\n}", "2:8 `^b` is not defined"),
        ("x.f {\n^b:\n^b:\n}", "3:1 `^b` is already defined"),
        ("x.a {k = #m}", "1:10 `#m` is not defined"),
        ("#a = [#a]", "1:7 `#a` is used before it is defined"),
        ("x.a : !t\n!t = i1", "1:7 `!t` is used before it is defined"),
        ("#m = affine_map<(i)[n] -> (i mod n, j)>", "1:37 `j` is not among the dimensions and symbols"),
        ("#s = affine_set<(i, i) : (i >= 0)>", "1:21 `i` is already defined"),
        ("x.a {k = 1, \"k\" = 2}", "1:13 the dictionary already has the key `\"k\"`"),
        ("x.map %typo {\n^b(%a: i1):\n  x.b %a\n}", "1:7 `%typo` is not defined"),
        ("x.map ins(%typo : i1) {\n  x.b\n}", "1:11 `%typo` is not defined"),
        ("!t = i1\n!t = i8", "2:1 `!t` is already defined"),
    ] {
        assert_eq!(findings(text), [expected], "{text}");
    }
}

#[test]
fn constants_must_fit() {
    for (text, expected) in [
        ("#a = 256 : i8", "1:6 `256` is out of range for i8"),
        ("%c = x.constant 256 : i8", "1:17 `256` is out of range for i8"),
        ("x.global @g : memref<1xi8> = dense<[256]>", "1:37 `256` is out of range for i8"),
        ("#a = array<ui32: 1, -1>", "1:21 `-1` is out of range for ui32"),
        ("#a = dense<[1]> : tensor<2xi8>", "1:6 the elements have the shape [1], and the type needs [2]"),
        ("#a = dense<1> : tensor<2xf32>", "1:12 `1` is an integer, and the type is f32; write `1.0`"),
    ] {
        assert_eq!(findings(text), [expected], "{text}");
    }
}

#[test]
fn what_some_dialect_allows_is_left_alone() {
    for text in [
        "x.f @f(%n: index) {\n  x.for %i = %n {\n  }\n  x.for %i = %n {\n  }\n}",
        "%v = x.a\nx.isolated {\n  %v = x.b\n}",
        "%v = x.a\n%w = x.fill %v : i1 -> %label as i1",
        "x.generated @m, @schema(in %port: i1)",
        "x.call @elsewhere",
        "x.a : !x.box<#unknown>",
        "x.a 300 : i8",
        "x.a {up, up}",
        "x.a loc(#l)\n#l = loc(unknown)",
        "x.a dense<[2, 5]> : tensor<2x!x.field>",
        "%n = x.a\nx.grid async (%i, %j) in (%w = %n, %h = %n)",
        "// RUN: x-opt %s\n!t = i1\n// -----\nx.a : !t",
    ] {
        assert_eq!(findings(text), [""; 0], "{text}");
    }
}

#[test]
fn a_broken_line_causes_no_other_finding() {
    assert_eq!(findings("x.f {\n  %0 = x.a(\n  %1 = x.b %0\n}").len(), 1);
    assert_eq!(findings("x.f {\n// -----\nx.g {\n}\n"), ["1:5 this `{` is never closed"]);
}

#[test]
fn a_piece_may_expect_its_error() {
    let document = Document::parse("x.a %v // expected-error {{undeclared}}\n// -----\nx.a %v");
    assert_eq!(document.diagnostics().iter().map(|found| found.is_expected()).collect::<Vec<_>>(), [true, false]);
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    let text = "x.f {\n  x.a %v\n  x.b \"half\n  %0 = x.c\n}\n";
    assert_eq!(findings(text).len(), 2);
    for saved in
        [text.replace('\n', "\r\n"), format!("\u{FEFF}{text}"), text.trim_end().into(), text.replace(' ', "\t")]
    {
        assert_eq!(findings(&saved), findings(text), "{saved:?}");
    }
}

#[cfg(feature = "tc")]
#[test]
fn a_tc_definition_gets_one_error_at_the_right_line() {
    let good = "ods_def<A>:\ndef a(I: f32(M, N)) -> (O: f32(M))\n  attr(s: 2xi32)\n{\n  O(m) = f(I(m, n));\n}\n";
    for (at, _) in good.match_indices([';', ')']) {
        let document = mlir_syntax::tc::Document::parse(format!("{}{}", &good[..at], &good[at + 1..]));
        let line = |offset| document.lines().position(offset, mlir_syntax::ColumnUnit::Utf8).line;
        let lines: Vec<_> = document.diagnostics().iter().map(|found| line(found.span().start)).collect();
        assert_eq!(lines, [line(at)], "without byte {at}");
    }
}

#[test]
fn a_generic_operation_must_fit_its_type() {
    assert_eq!(findings("%a, %b:2 = \"x.a\"() : () -> i1"), ["1:1 the operation has 3 results, and its type has 1"]);
    assert_eq!(
        findings("%a:2 = \"x.a\"() : () -> (i1, i1)\n\"x.b\"(%a#1) : (i1, i1) -> i1"),
        ["2:6 the operation has 1 operand, and its type has 2"]
    );
}

#[test]
fn prose_expects_no_error() {
    assert!(!Document::parse("// expected-errors are gone\nx.a %v").diagnostics()[0].is_expected());
}

#[test]
fn a_marker_that_splits_a_region_ends_it() {
    let text = "// RUN: x-opt -split-input-file\nx.f {\n// -----\n}";
    assert_eq!(findings(text), ["2:5 this `{` is never closed", "4:1 this `}` closes nothing"]);
}

#[test]
fn only_the_mlir_of_an_archive_is_checked() {
    let text = "// RUN: split-file %s %t\n//--- lib.c\nint f() { return 1; }\n//--- main.mlir\nx.a %v\n";
    assert_eq!(findings(text), ["5:5 `%v` is not defined"]);
}

#[test]
fn what_is_missing_is_missing_before_the_comments_that_follow() {
    let document = Document::parse("%a = x.a\n\"x.b\"(%a // why\n// more\n");
    let error = document.syntax_error().unwrap();
    assert_eq!((error.span(), error.message()), (17..17, "expected `)` to close the operand list"));
    assert_eq!(Document::parse("x.a %undefined").syntax_error(), None);
}

#[test]
fn a_character_that_only_looks_right_is_named() {
    let plain = "x.f @f(%a: i32) {\n  %0 = x.add %a, %a {k = 1} : i32\n  \"x.use\"(%0) : (i32) -> ()\n}\n";
    for (at, _) in plain.match_indices(' ') {
        let found = Document::parse([&plain[..at], "\u{A0}", &plain[at + 1..]].concat()).syntax_error().unwrap();
        assert_eq!(
            (found.span(), found.message()),
            (at..at + 2, "unexpected U+00A0 (no-break space); use a plain space")
        );
    }
    let quoted = Document::parse("x.a \"\u{A0}\" {k = \u{201C}a\u{201D}} // \u{A0}").syntax_error().unwrap();
    assert_eq!(quoted.message(), "unexpected U+201C (curly quote); use `\"`");
}

#[test]
fn an_argument_of_a_custom_header_may_bring_other_names() {
    let document = Document::parse("x.f @f(%a: i32) {\n  %b = x.one\n  x.use %a.ctl, %b.ctl, %c.ctl\n}");
    let found = document.diagnostics();
    assert_eq!(
        found.iter().map(|it| it.message()).collect::<Vec<_>>(),
        ["`%b.ctl` is not defined", "`%c.ctl` is not defined"]
    );
}
