//! Formatting. The library tests the rules.

use serde_json::json;

use crate::client::*;

#[test]
fn a_document_is_formatted_but_for_its_broken_pieces() {
    let text = "x.f { \r\nx.a\r\n   }\r\n// -----\r\nx.f {\r\n\"x.a\"(\r\n}\r\n// -----\r\nx.f {\r\n\tx.a\r\n}";
    let expected = "x.f {\r\n  x.a\r\n}\r\n// -----\r\nx.f {\r\n\"x.a\"(\r\n}\r\n// -----\r\nx.f {\r\n  x.a\r\n}";
    assert_eq!(edited(text, &answer(text, ask_with("formatting", json!({})))), expected);
}

#[test]
fn a_range_is_formatted_by_whole_lines() {
    let text = "x.f {\nx.a \nx.b \nx.c \n}\n";
    for asked in [range(2, 1, 2), lines(2, 3)] {
        let edits = answer(text, ask_with("rangeFormatting", json!({"range": asked})));
        assert_eq!(edited(text, &edits), "x.f {\nx.a \n  x.b\nx.c \n}\n");
    }
}

#[test]
fn a_line_is_indented_as_it_is_typed() {
    for (key, marked, expected) in [
        ("\n", "x.f {\n  x.g {\n|", "x.f {\n  x.g {\n    "),
        ("\n", "x.f {\n  x.a\n  to %b\n  |", "x.f {\n  x.a\n    to %b\n  "),
        ("(", "x.f {\n  x.a\n  ins(|)", "x.f {\n  x.a\n    ins()"),
        ("}", "x.f {\n  x.a\n  }|", "x.f {\n  x.a\n}"),
        ("^", "x.f {\n  x.a\n  ^|\n}", "x.f {\n  x.a\n^\n}"),
        ("}", "x.f {\n      x.a {k}|\n}", "x.f {\n      x.a {k}\n}"),
    ] {
        let (line, column, text) = cursor(marked);
        let request = ask_with("onTypeFormatting", json!({"position": position(line, column), "ch": key}));
        assert_eq!(edited(&text, &answer(&text, request)), expected);
    }
}

#[test]
fn the_user_is_told_of_a_syntax_error_unless_the_test_expects_it() {
    let replies = |text| converse(json!({}), text, &[ask_with("formatting", json!({}))]);
    let told = &replies("x.a\n// -----\nx.b\n}\n")[1];
    assert_eq!(told["method"], "window/showMessage");
    assert!(
        told["params"]["message"].as_str().unwrap().contains("line 4 was not formatted: this `}` closes"),
        "{told}"
    );
    assert_eq!(replies("// expected-error @+1 {{no}}\n}\n")[1]["result"], json!([]));
}
