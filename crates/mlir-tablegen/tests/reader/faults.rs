//! Broken and endless files.

use mlir_tablegen::Definitions;

use crate::{TOY, names, problems, read, summary};

/// The text stands on line 2, and an operation follows it.
#[track_caller]
fn assert_survives(text: &str, message: &str) {
    let definitions = read(&format!("{text}\ndef After : ToyOp<\"after\"> {{ let summary = \"fine\"; }}"));
    let problems = problems(&definitions);
    assert!(problems.first().is_some_and(|it| it.starts_with("Toy.td:2:") && it.contains(message)), "{problems:?}");
    assert_eq!(summary(&definitions, "toy.after"), Some("fine"));
}

#[test]
fn a_syntax_error_is_placed_and_stops_nothing_else() {
    assert_survives("def A : ToyOp<\"a\" { }", "19: expected `>`");
    assert_survives("what is this", "1: expected `def`");
    assert_survives("def A { let x = \"open; }", "17: this string has no closing quote");
    assert_survives("#ifndef NEVER", "no `#endif`");
    assert_survives(&format!("defvar x = {};", "[".repeat(100_000)), "nests more than 200 deep");
    assert_survives(&"if 1 then ".repeat(100_000), "nests more than 200 deep");
}

#[test]
fn a_broken_field_leaves_the_others() {
    let definitions =
        read("def A : ToyOp<\"a\"> {\n  let description = (;\n  let summary = \"kept\";\ndef B : ToyOp<\"b\">;");
    assert_eq!(problems(&definitions), ["Toy.td:3:22: expected a value", "Toy.td:5:1: expected `}`"]);
    assert_eq!((names(&definitions), summary(&definitions, "toy.a")), (vec!["toy.a", "toy.b"], Some("kept")));
}

#[test]
fn what_expands_without_end_is_stopped() {
    for text in [
        "class A : A; def B : A;",
        "class A<int n> { int x = A<!add(n, 1)>.x; } def B : A<0>;",
        "class A<int n> { int x = !if(!eq(n, 0), 1, !add(A<!sub(n, 1)>.x, A<!sub(n, 1)>.x)); } def B : A<60>;",
        "class B<int n>; class A<int n> { int x = B<n>.x; } class B<int n> { int x = A<n>.x; } defvar x = A<0>.x;",
        "multiclass M { defm X : M; } defm Y : M;",
        "foreach i = 0...4000000000000 in def A#i;",
        "foreach i = 0...999 in foreach j = 0...999 in foreach k = 0...999 in def : ToyOp<\"a\">;",
        "def A : ToyOp<\"a\"> { let summary = summary; }",
        "def A : ToyOp<\"a\"> { let summary = !foldl(\"x\", !range(99), all, it, all # all); }",
        "def A : ToyOp<\"a\", !foldl([1], !range(99), all, it, all # all)>;",
    ] {
        assert_survives(text, "without end");
    }
    assert_survives(&"foreach i = 0...4000000000000 in def A#i; ".repeat(500), "without end");
}

#[test]
fn a_file_that_includes_itself_needs_a_guard() {
    assert_survives("include \"Toy.td\"", "\"Toy.td\" includes itself");
    let guarded = format!("#ifndef G\n#define G\ninclude \"Toy.td\"\n{TOY}def : ToyOp<\"a\">;\n#endif");
    let definitions = Definitions::from_text("Toy.td", &guarded);
    assert_eq!((names(&definitions), problems(&definitions)), (vec!["toy.a"], vec![]));
}

#[test]
fn the_way_a_file_was_saved_changes_nothing() {
    let text =
        format!("{TOY}#ifndef G\ndef A : ToyOp<\"a\"> {{\n let description = [{{\n  a\n  b\n }}];\n}}\n#endif\n");
    let entries = |text: &str| Vec::from_iter(Definitions::from_text("Toy.td", text).iter().cloned());
    assert_eq!(entries(&text)[0].description.as_deref(), Some("a\nb"));
    assert_eq!(entries(&format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n"))), entries(&text));
}

/// A quick cousin of fuzz/fuzz_targets/tablegen.rs, which mixes the pieces of the other tests' texts.
#[test]
fn shuffled_text_gives_places_that_exist() {
    let samples = [include_str!("language.rs"), include_str!("entries.rs"), include_str!("faults.rs")].concat();
    let pieces = Vec::from_iter(samples.split_inclusive([' ', '\n', '<', '(', ',', '"']));
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let mut text = String::from(TOY);
        for _ in 0..random.usize(1..20) {
            text.extend(pieces.iter().skip(random.usize(..pieces.len())).take(random.usize(1..80)).copied());
        }
        let definitions = Definitions::from_text("Toy.td", &text);
        let places = definitions.iter().map(|it| (it.line, it.column));
        for (line, column) in places.chain(definitions.problems().iter().map(|it| (it.line, it.column))) {
            assert!(text.split('\n').nth(line - 1).is_some_and(|line| line.is_char_boundary(column - 1)), "{text}");
        }
        definitions.iter().for_each(|entry| assert!(entry.markdown().contains(&entry.kind.to_string())));
    }
}
