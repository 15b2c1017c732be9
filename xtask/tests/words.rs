//! Each well-known word changes what an example means. The words are spelled out again here, so that
//! taking one out of crates/mlir-syntax/src/words.rs fails a test.

use mlir_syntax::Document;
use tree_sitter_tags::{TagsConfiguration, TagsContext};

/// With each word in place of `WORD`, `read` gives `expected`. With any other word it does not.
fn assert_decide<T: PartialEq + std::fmt::Debug>(words: &str, example: &str, read: fn(&Document) -> T, expected: T) {
    let with = |word| read(&Document::parse(example.replace("WORD", word)));
    for word in words.split(' ') {
        assert_eq!(with(word), expected, "`{word}` in {example:?}");
    }
    assert_ne!(with("other"), expected, "no word matters in {example:?}");
}

fn operations(document: &Document) -> usize {
    document.walk().count()
}

fn symbols(document: &Document) -> usize {
    document.tree().root_node().to_sexp().matches("symbol_name").count()
}

fn kinds(document: &Document) -> Vec<String> {
    document.symbols().map(|symbol| symbol.kind.to_string()).collect()
}

#[test]
fn known_operations_start_one_however_they_are_indented() {
    assert_decide("call module return yield", "x.a\n    WORD %p", operations, 2);
}

#[test]
fn core_operations_say_nothing_of_the_dialect_around_them() {
    assert_decide("call module return", "WORD %p\nclause <1>", operations, 1);
}

#[test]
fn clauses_go_on_with_the_operation_above() {
    let clauses = "as at attributes by case default do else from in into step to with";
    assert_decide(clauses, "x.a %p\nWORD %q", operations, 1);
}

#[test]
fn empty_braces_before_operands_are_no_region() {
    let regions = |document: &Document| document.walk().flat_map(|operation| operation.regions()).count();
    assert_decide("ins outs", "x.a {} WORD(%p : i1)", regions, 0);
}

#[test]
fn a_terminator_may_be_all_of_a_region() {
    let terminators = "break continue done end return terminator unreachable yield Return loop_terminator";
    assert_decide(terminators, "x.a { x.WORD }", operations, 2);
}

#[test]
fn some_operations_only_use_their_symbol_and_some_always_define_it() {
    assert_decide("call instance ref", "x.WORD @s", symbols, 0);
    assert_decide("func", "x.WORD @s : () -> ()", symbols, 1);
    assert_decide("nested private public", "x.a WORD @s : () -> ()", symbols, 1);
}

fn count(document: &Document, kind: &str) -> usize {
    document.tree().root_node().to_sexp().matches(&format!("({kind}")).count()
}

#[test]
fn some_operations_name_another_in_braces() {
    assert_decide("map reduce", "linalg.WORD { x.add }", |document| count(document, "operation_reference"), 1);
    assert_decide("linalg", "WORD.map { x.add }", |document| count(document, "operation_reference"), 1);
}

#[test]
fn the_attributions_of_a_launch_are_arguments() {
    let arguments = |document: &Document| count(document, "argument_name");
    assert_decide("private workgroup", "gpu.launch WORD(%a : i1) {\n  x.a\n}", arguments, 1);
    assert_decide("gpu", "WORD.launch private(%a : i1) {\n  x.a\n}", arguments, 1);
}

#[test]
fn some_words_within_a_type_are_no_types() {
    assert_decide("flip mutable opaque packed", "!t = !x.t<i1, WORD>", |document| count(document, "stripped_type"), 0);
}

#[test]
fn the_operand_of_a_conditional_is_no_argument() {
    let findings = |document: &Document| document.diagnostics().len();
    assert_decide("if switch", "x.WORD %undefined {\n  x.a\n}", findings, 1);
}

#[test]
fn a_builtin_module_hides_the_symbols_around_it() {
    let is_bound = |document: &Document| document.names().last().unwrap().definition().is_some();
    assert_decide("module builtin.module", "x.f @f() {\n}\nWORD {\n  %0 = x.a @f\n}", is_bound, false);
    assert_decide("builtin.module", "x.f @f() {\n}\n\"WORD\"() ({\n  %0 = x.a @f\n}) : () -> ()", is_bound, false);
}

#[test]
fn the_name_of_an_operation_tells_the_kind_of_its_symbol() {
    assert_decide("global", "x.WORD @s() {\n}", kinds, vec!["variable".into()]);
    assert_decide("module", "x.WORD @s() {\n}", kinds, vec!["module".into()]);
    assert_decide("func", "x.WORD @s {\n}", kinds, vec!["function".into()]);
}

#[test]
fn the_tags_query_gives_symbols_the_kinds_that_the_library_does() {
    let tags = TagsConfiguration::new(tree_sitter_mlir::LANGUAGE.into(), tree_sitter_mlir::TAGS_QUERY, "").unwrap();
    let shapes = [
        "x.WORD @s : i1",
        "x.WORD @s(%a: i1)",
        "x.WORD @s<1>(%a: i1) {\n}",
        "x.WORD @s {\n}",
        "x.WORD @s attributes {a} {\n}",
        "x.WORD @s target(1) {\n}",
        "\"x.WORD\"() <{sym_name = \"s\"}> : () -> ()",
        "\"x.WORD\"() <{function_type = () -> (), sym_name = \"s\"}> ({\n}) : () -> ()",
        "\"x.WORD\"() ({\n}) {sym_name = \"s\"} : () -> ()",
    ];
    let mut differences = Vec::new();
    for word in ["global", "module", "func", "other"] {
        for text in shapes.map(|shape| shape.replace("WORD", word)) {
            let mut context = TagsContext::new();
            let found = context.generate_tags(&tags, text.as_bytes(), None).unwrap().0.map(Result::unwrap);
            let query: Vec<_> = found.map(|tag| tags.syntax_type_name(tag.syntax_type_id)).collect();
            let library = kinds(&Document::parse(text.as_str()));
            if query != library {
                differences.push(format!("{text:?}: {query:?} and {library:?}"));
            }
        }
    }
    assert_eq!(differences, [""; 0]);
}
