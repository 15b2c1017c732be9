//! The scanner sends tokens of no width, so a slip in it can make the parser go round for ever.

use std::ops::ControlFlow;

use mlir_syntax::tree_sitter::{ParseOptions, ParseState, Parser};

/// Parted by `|`.
const FRAGMENTS: &str = "\n|\n|\n  | |{|}|\n}|x.f {\n|(|)|[|]|<|>|^b|^b:|^b(%a: i32|%a|%a = |,|:|->|x.a|\"x.g\"() ({|})|\"|\
    #a = |!x.t<|{a = |loc(|dense<|affine_map<(|1|@f(|{-#|#-}|// c\n|// CHECK: [[A]] {{|// -----\n|return|<<|a.py:1:2|\
    // -----// IR Dump After A //----- //\n|a.mlir:1:2: error: |see current operation: \n|^\n";

/// tree-sitter reports its progress after each hundred steps.
fn ends(parser: &mut Parser, text: &str) -> bool {
    let mut reports = 0;
    let mut count = |_: &ParseState| {
        reports += 1;
        if reports < 300 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    let options = ParseOptions::new().progress_callback(&mut count);
    parser.parse_with_options(&mut |at, _| &text.as_bytes()[at.min(text.len())..], None, Some(options)).is_some()
}

#[test]
fn any_jumble_of_fragments_is_parsed_to_its_end() {
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_mlir::LANGUAGE.into()).unwrap();
    assert!(ends(&mut parser, "x.f {\n^b\n}"), "a label without its colon, before the closing brace");
    let (fragments, mut random) = (Vec::from_iter(FRAGMENTS.split('|')), fastrand::Rng::with_seed(9));
    for _ in 0..20_000 {
        let text: String = (0..random.usize(2..16)).map(|_| fragments[random.usize(..fragments.len())]).collect();
        assert!(ends(&mut parser, &text), "{text:?}");
    }
}
