//! The highlighter's own work: locals, escaping and elision. test/highlight covers the captures.
#![cfg(feature = "highlight")]

use mlir_syntax::Document;
use mlir_syntax::highlight::{Format, Highlighter, Language, captures};
use tree_sitter_highlight::{HighlightConfiguration, HighlightEvent};

fn write(format: Format, elide: Option<usize>, text: &[u8]) -> Vec<u8> {
    let mut out = Vec::new();
    let highlighter = elide.into_iter().fold(Highlighter::new(Language::Mlir, format), Highlighter::elide);
    highlighter.write(text, &mut out).unwrap();
    out
}

fn html(text: &str) -> String {
    String::from_utf8(write(Format::Html, None, text.as_bytes())).unwrap()
}

#[test]
fn uses_of_an_argument_take_its_colour_within_its_scope() {
    let page = html("x.f @f(%a: i1) {\n  x.b %a\n}\n%a = x.c\nx.d %a");
    let classes: Vec<_> = page.match_indices("\">%a").map(|(at, _)| page[..at].rsplit('"').next().unwrap()).collect();
    assert_eq!(classes, ["variable-parameter", "variable-parameter", "variable", "variable"]);
}

#[test]
fn a_pattern_has_the_colours_of_code_in_italics() {
    let text = "// CHECK: ^b\nx.a ^b";
    let page = html(text);
    assert_eq!(page.matches("<span class=\"pattern\">").count(), 1);
    assert!(page.contains("<span class=\"pattern\"><span class=\"tag\">^b</span></span>\n"), "{page}");
    let screen = String::from_utf8(write(Format::Ansi, None, text.as_bytes())).unwrap();
    assert!(screen.contains("[3;1;38;5;167m^b\x1b[0m\n") && screen.ends_with("[1;38;5;167m^b\x1b[0m"), "{screen:?}");
}

#[test]
fn colour_drops_and_changes_nothing() {
    let text = b"\xEF\xBB\xBFx.a \"\xFF\xFE half\r\n\t%0 = )) // \xC3\xA9\r\nerror: log\n{";
    let coloured = write(Format::Ansi, None, text);
    let mut parts = coloured.split(|&byte| byte == 0x1B);
    let mut plain = parts.next().unwrap().to_vec();
    parts.for_each(|part| plain.extend(&part[part.iter().position(|&byte| byte == b'm').unwrap() + 1..]));
    assert!(coloured.len() > text.len());
    assert_eq!(plain, text);
}

#[test]
fn text_stays_text() {
    assert_eq!(write(Format::Plain, None, "// \x1b[2J\x07\u{9B}\rx".as_bytes()), "// ␛[2J␇\\u009B␍x".as_bytes());
    assert_eq!(html("// <b>&\""), "<span class=\"comment\">// &lt;b&gt;&amp;&quot;</span>");
}

#[test]
fn long_payloads_are_elided() {
    let text = format!(
        "x.a dense<\"0x{}\">, dense<[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11]>, dense<[1, 2, 3]>, \"no payload\"",
        "AB".repeat(1000)
    );
    let expected =
        "x.a dense<\"0xABA…(1997 bytes elided)\">, dense<[1, 2,…(28 bytes elided)]>, dense<[1, 2, 3]>, \"no payload\"";
    assert_eq!(String::from_utf8(write(Format::Plain, Some(6), text.as_bytes())).unwrap(), expected);
}

#[test]
fn depth_is_no_limit() {
    let page = html(&("x.a {\n".repeat(17_000) + &"}\n".repeat(17_000)));
    assert_eq!(page.matches("<span class=\"function-builtin\">x.a</span>").count(), 17_000);
}

#[test]
fn a_span_of_a_document_gets_the_captures_that_it_has_in_the_whole() {
    let document = Document::parse("x.f @f(%a: i1) {\n  x.b %a, \"s\\n\"\n}");
    let expected = [
        (23..25, "variable.parameter"),
        (25..26, "punctuation.delimiter"),
        (27..29, "string"),
        (29..30, "string.escape"),
    ];
    assert_eq!(captures(&document, 22..30), expected);
}

/// The inputs of the grammar's own tests.
fn examples() -> Vec<String> {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let files =
        ["test/corpus", "test/highlight"].into_iter().flat_map(|folder| std::fs::read_dir(root.join(folder)).unwrap());
    let texts = files.map(|file| std::fs::read_to_string(file.unwrap().path()).unwrap());
    let input = |part: &str| part.split("\n---").next().unwrap().to_owned();
    texts.flat_map(|text| text.split("===\n").map(input).collect::<Vec<_>>()).collect()
}

#[test]
fn every_byte_has_the_capture_that_tree_sitters_own_highlighter_gives_it() {
    let (language, query) = (tree_sitter_mlir::LANGUAGE.into(), tree_sitter_mlir::HIGHLIGHTS_QUERY);
    let mut configuration = HighlightConfiguration::new(language, "mlir", query, "", "").unwrap();
    let names: Vec<String> = configuration.names().iter().map(|&name| name.into()).collect();
    configuration.configure(&names);
    // It runs without locals here.
    let plain = |name: &str| name.replace("variable.parameter", "variable");
    let examples = examples();
    assert!(examples.len() > 100);
    for text in examples {
        let (mut theirs, mut open) = (vec![String::new(); text.len()], Vec::new());
        let mut highlighter = tree_sitter_highlight::Highlighter::new();
        for event in highlighter.highlight(&configuration, text.as_bytes(), None, None, |_| None).unwrap() {
            match event.unwrap() {
                HighlightEvent::HighlightStart(highlight) => open.push(plain(&names[highlight.0])),
                HighlightEvent::HighlightEnd => drop(open.pop()),
                HighlightEvent::Source { start, end } => {
                    theirs[start..end].fill(open.last().cloned().unwrap_or_default())
                }
            }
        }
        let mut ours = vec![String::new(); text.len()];
        for (span, name) in captures(&Document::parse(text.as_str()), 0..text.len()) {
            ours[span].fill(plain(name));
        }
        let difference = (0..text.len()).find(|&at| ours[at] != theirs[at]);
        assert_eq!(difference.map(|at| (&text[..=at], &ours[at], &theirs[at])), None);
    }
}
