//! Lines that are being typed. The Neovim tests read the same examples.

use std::fs;

use mlir_syntax::format::{self, TYPING_KEYS};
use mlir_syntax::{Document, Piece};

use crate::format::{ROOT, apply, formatted};

/// Types at the `|` of a text, in an editor whose new lines start with no indent.
fn typed(text: &str, keys: &str, line_break: &str) -> String {
    let text = text.replace('\n', line_break);
    let (before, after) = text.split_once('|').unwrap();
    let mut before = before.to_owned();
    for key in keys.chars() {
        before += &key.to_string().replace('\n', line_break);
        if TYPING_KEYS.contains(&&*key.to_string()) {
            let edits = format::on_typing(&Piece::new(before.clone() + after), before.len(), key);
            assert!(edits.iter().all(|(blanks, _)| blanks.end <= before.len()));
            let mut document = Document::parse(before);
            document.edit_all(edits).unwrap();
            before = String::from_utf8(document.text().into()).unwrap();
        }
    }
    (before + after).lines().map(str::trim_end).collect::<Vec<_>>().join("\n")
}

#[test]
fn lines_that_are_typed_without_indents_need_no_formatting() {
    let text = fs::read_to_string(format!("{ROOT}/test/typing/lines.mlir")).unwrap();
    let keys = text.lines().map(str::trim).collect::<Vec<_>>().join("\n");
    for line_break in ["\n", "\r\n"] {
        assert_eq!(typed("|", &keys, line_break), text.trim_end());
    }
    assert_eq!(formatted(&text), text);
}

#[test]
fn each_case_of_keys_gives_its_result() {
    let table = format!("\n{}", fs::read_to_string(format!("{ROOT}/test/typing/keys.txt")).unwrap());
    let cases: Vec<_> = table.trim_end().split("\n== ").skip(1).collect();
    assert!(cases.len() > 5);
    for case in cases {
        let ((title, text), (keys, result)) =
            case.split_once("\n-- ").and_then(|(start, end)| start.split_once('\n').zip(end.split_once('\n'))).unwrap();
        assert_eq!(typed(text, &keys.replace("<CR>", "\n"), "\n"), result, "{title}");
    }
}

#[test]
fn enter_also_places_the_brace_that_an_editor_has_paired() {
    let piece = Piece::new("x.a\n  outs(%b) {\n    \n  }\n");
    let edits = format::on_typing(&piece, "x.a\n  outs(%b) {\n    ".len(), '\n');
    assert_eq!(apply(&piece, edits), b"x.a\n  outs(%b) {\n  \n}\n");
}

#[test]
fn enter_after_a_comma_goes_on_before_the_bracket_that_an_editor_has_paired() {
    for (above, expected) in [("x.f(%a,\n", "x.f(%a,\n    )"), ("x.f(%a\n", "x.f(%a\n)")] {
        let piece = Piece::new(format!("{above})"));
        assert_eq!(apply(&piece, format::on_typing(&piece, above.len(), '\n')), expected.as_bytes());
    }
}

#[test]
fn far_from_the_start_of_a_region_the_operations_above_tell_its_indent() {
    let long = format!("x.f {{\n  x.g {{\n{}    x.a", "    %a = x.a %b : i32\n".repeat(500));
    let end = "\n    x.b\n  ^b:\n    x.c\n  }\n  x.d\n}";
    assert_eq!(typed(&format!("{long}|"), &end.replace("\n    ", "\n").replace("\n  ", "\n"), "\n"), long + end);
}

#[test]
fn any_byte_of_any_text_may_be_asked_for() {
    let mut random = fastrand::Rng::with_seed(3);
    let parts = [
        "\n", "\r", "\t", " ", "{", "}", "(", ")", "<", ">", "\"", "\\", "//", "%a = ", "x.a", "^", "#", "é",
        "\u{FEFF}",
    ];
    for _ in 0..300 {
        let text: String = (0..random.usize(..30)).map(|_| random.choice(parts).unwrap()).collect();
        let piece = Piece::new(&*text);
        for offset in 0..=text.len() + 1 {
            let edits = format::on_typing(&piece, offset, '\n');
            let is_blank = |span: &std::ops::Range<usize>| text[span.clone()].trim_matches([' ', '\t']).is_empty();
            assert!(edits.iter().chain(&format::indent(&piece, offset)).all(|(span, _)| is_blank(span)), "{text:?}");
        }
    }
}
