//! The highlighter's own work: locals, escaping and elision. test/highlight covers the captures.
#![cfg(feature = "highlight")]

use mlir_syntax::highlight::{Format, Highlighter, Language};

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
fn text_too_deep_for_queries_is_written_plain() {
    let nested = |depth| "x.a {\n".repeat(depth) + &"}\n".repeat(depth);
    assert!(html(&nested(10_000)).starts_with("<span"));
    assert_eq!(html(&nested(17_000)), nested(17_000));
}
