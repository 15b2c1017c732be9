use mlir_syntax::diff::{Locations, render};

use super::{changes, hunks, show};

#[test]
fn names_layout_comments_and_locations_are_no_change() {
    for (before, after) in [
        ("%0 = x.a\nx.b %0", "%sum = x.a // why\n\n  x.b   %sum loc(\"f\":1:1)"),
        ("x.f @f(%a: i32) {\n x.br ^a\n^a:\n x.r %a\n}", "x.f @f(%b: i32 loc(unknown)) { x.br ^z\n^z: x.r %b }"),
        ("%0:2 = x.a\nx.b %0#1, %0#0", "%p, %q = x.a\nx.b %q, %p"),
        ("%0:0x2 = x.a\nx.b %0 #1", "%p, %q = x.a\nx.b %q"),
        ("#a = 1\n#b = 2\nx.a {p = #a, q = #b}", "#b = 1\n#unused = 3\nx.a {p = #b, // two\n q = 2}"),
        ("!t = f32\nx.a : tensor<4x!t>", "x.a : tensor<4 x f32>"),
        ("#l = #x.layout<4>\nx.a layout(#l)", "x.a layout(<4>)"),
        ("x.a {d = distinct[0]<>, e = distinct[1]<>}", "x.a {d = distinct[7]<>, e = distinct[3]<>}"),
        ("func.func @f() {\n  return\n}", "builtin.module {\n func.func @f() {\n  func.return\n }\n}"),
        ("x.a {\n  x.b\n}\n", "\u{FEFF}x.a {\r\n\tx.b\r\n}"),
    ] {
        assert_eq!(changes(before, after), [""; 0], "{before}");
    }
}

#[test]
fn a_real_difference_is_shown_with_its_tokens_marked() {
    let start = "%a = x.c 1\n%b = x.c 2\n%r:2 = x.two\n";
    for (before, after, wanted) in [
        ("x.use %a", "x.use %b", ["-x.use «%a»", "+x.use «%b»"]),
        ("x.use %r#0", "x.use %r#1", ["-x.use «%r#0»", "+x.use «%r#1»"]),
        (
            "x.a at = loc(\"f\":1:1)",
            "x.a at = loc(\"f\":2:1)",
            ["-x.a at = loc(\"f\":«1»:1)", "+x.a at = loc(\"f\":«2»:1)"],
        ),
        ("x.use %free", "x.use %other", ["-x.use «%free»", "+x.use «%other»"]),
        ("x.a {k = 1.5e+00}", "x.a {k = 1.5e+01}", ["-x.a {k = «1.5e+00»}", "+x.a {k = «1.5e+01»}"]),
        ("x.a : tensor<4xf32>", "x.a : tensor<4xf16>", ["-x.a : tensor<4x«f32»>", "+x.a : tensor<4x«f16»>"]),
        ("x.a : !x.p<1>", "x.a : !x.q<1>", ["-x.a : «!x.p»<1>", "+x.a : «!x.q»<1>"]),
        ("x.a \"a b\"", "x.a \"a  b\"", ["-x.a «\"a b\"»", "+x.a «\"a  b\"»"]),
        ("x.call @f()", "x.call @g()", ["-x.call «@f»()", "+x.call «@g»()"]),
        ("x.a {k = loc(\"a\")}", "x.a {k = loc(\"b\")}", ["-x.a {k = loc(«\"a\"»)}", "+x.a {k = loc(«\"b\"»)}"]),
        ("x.a [1,\n 2,\n 3]", "x.a [1,\n 5,\n 3]", ["-«2»,", "+«5»,"]),
    ] {
        assert_eq!(changes(&format!("{start}{before}"), &format!("{start}{after}")), wanted);
    }
    assert_eq!(changes(&format!("{start}x.sub %a, %b"), &format!("{start}x.sub %b, %a")).len(), 2);
    assert_eq!(changes("x.a [distinct[0]<>, distinct[0]<>]", "x.a [distinct[0]<>, distinct[1]<>]").len(), 2);
}

#[test]
fn the_users_of_an_edited_operation_stay() {
    assert_eq!(changes("%0 = x.c 1\nx.use %0", "%0 = x.c 2\nx.use %0"), ["-%0 = x.c «1»", "+%0 = x.c «2»"]);
    let lowered = changes("%0 = x.high\nx.use %0", "%0 = x.low\n%1 = x.lower %0\nx.use %1");
    assert_eq!(lowered, ["-%0 = x.high", "+%0 = x.low", "+%1 = x.lower %0"]);
}

#[test]
fn a_changed_alias_shows_its_definition_and_its_users() {
    let text = |size| format!("#in = {size}\n#out = [#in]\n#other = 0\nx.a {{k = #out}}\nx.b {{k = #other}}");
    let found = changes(&text(1), &text(2));
    assert_eq!(found[..4], ["-#in = «1»", "-#out = [«#in»]", "+#in = «2»", "+#out = [«#in»]"]);
    assert_eq!(found[4..], ["-x.a {k = «#out»}", "+x.a {k = «#out»}"]);
}

#[test]
fn locations_count_when_asked() {
    let text = |line| format!("x.a loc(#l)\n#l = loc(\"f\":{line}:1)");
    assert_eq!(show(&hunks(&text(1), &text(2), Locations::Compared))[0], "-#l = loc(\"f\":«1»:1)");
}

#[test]
fn a_hunk_names_its_lines_and_its_symbol() {
    let text = |last| format!("x.f @a() {{\n x.r\n}}\nx.f @b() {{\n x.p\n x.q\n {last}\n}}");
    let hunk = &hunks(&text("x.r"), &format!("\n{}", text("x.s")), Locations::Ignored)[0];
    assert_eq!((hunk.before_line, hunk.after_line, hunk.within.as_deref()), (6, 7, Some("x.f @b")));
    assert_eq!(hunk.lines.iter().map(|line| line.line).collect::<Vec<_>>(), [7, 7, 8, 9]);
}

/// All the operations have one key, so only their operands tell them apart.
#[test]
fn an_operation_inserted_among_its_like_is_one_line() {
    let mut random = fastrand::Rng::with_seed(14);
    for round in 0..60 {
        let operands: Vec<[usize; 2]> = (1..200).map(|own| [own - 1, random.usize(..own)]).collect();
        let (place, is_used) = (random.usize(2..199), round % 2 == 1);
        let text = |is_inserted: bool| {
            let name = |value: usize| value + usize::from(is_inserted && value >= place);
            let mut text = String::from("x.f @f(%0: i32) {\n");
            for (own, &[left, right]) in (1..).zip(&operands) {
                let mut left = name(left);
                if is_inserted && own == place {
                    text += &format!("  %{place} = x.add %0, %1 : i32\n");
                    left = if is_used { place } else { left };
                }
                text += &format!("  %{} = x.add %{left}, %{} : i32\n", name(own), name(right));
            }
            text + "}"
        };
        let found = changes(&text(false), &text(true));
        assert_eq!(found.len(), if is_used { 3 } else { 1 }, "round {round}: {found:#?}");
    }
}

#[test]
fn deep_nesting_and_aliases_that_double_are_compared() {
    let nested = |leaf| format!("{}{leaf}\n{}", "x.r {\n".repeat(5000), "}\n".repeat(5000));
    assert_eq!(changes(&nested("x.a 1"), &nested("x.a 2")), ["-x.a «1»", "+x.a «2»"]);
    let chain: String = (1..200).map(|at| format!("#a{at} = [#a{0}, #a{0}]\n", at - 1)).collect();
    let doubled = |leaf| format!("#a0 = {leaf}\n{chain}x.a {{k = #a199}}");
    assert_eq!(changes(&doubled(1), &doubled(2)).len(), 2 * 201);
}

#[test]
fn only_the_prefix_that_an_alias_brings_may_be_left_out() {
    let with_alias = "#l = #x.layout<4>\n#c = #x.config<#l>\nx.a layout(#l) #c : !x.ptr<f32>";
    assert_eq!(changes(with_alias, "x.a layout(<4>) #x.config<<4>> : !x.ptr<f32>"), [""; 0]);
    assert_ne!(changes(with_alias, "x.a layout(<4>) #x.config<<4>> : !y.ref<f32>"), [""; 0]);
    assert_ne!(changes(with_alias, "x.a layout(#x.other<4>) #x.config<<4>> : !x.ptr<f32>"), [""; 0]);
    assert_ne!(changes("x.a [#x.k<1>, <2>]", "x.a [<1>, #x.k<2>]"), [""; 0]);
}

#[test]
fn a_comment_among_weights_and_a_module_before_resources_are_no_change() {
    let weights = |gap| format!("x.a dense<[{}{gap}2]> : tensor<601xi8>", "1, ".repeat(600));
    assert_eq!(changes(&weights(""), &weights("// last\n")), [""; 0]);
    let resources = "\n{-# dialect_resources: { builtin: { w: \"0x0100000007\" } } #-}\n";
    assert_eq!(changes(&format!("x.a{resources}"), &format!("module {{\nx.a\n}}{resources}")), [""; 0]);
}

fn rendered(before: &str, after: &str) -> Vec<String> {
    let text = render(["a", "b"], &hunks(before, after, Locations::Ignored));
    text.lines().skip(2).filter(|line| !line.starts_with(['@', '\\'])).map(Into::into).collect()
}

#[test]
fn white_space_and_slashes_count_within_a_dialects_brackets() {
    for (before, after) in [
        ("a b", "a  b"),
        ("a, b", "a,b"),
        ("a", " a"),
        ("a // b\n", "a // c\n"),
        ("http://a", "http://b"),
        ("k = (a) -> b, c", "k = (a) -> b,c"),
    ] {
        for text in ["x.a #x.s<BODY>", "x.a : tensor<4x!x.s<BODY>>", "#s = #x.s<BODY>\nx.a #s"] {
            assert_ne!(
                changes(&text.replace("BODY", before), &text.replace("BODY", after)),
                [""; 0],
                "{text} {before}"
            );
        }
    }
    assert_eq!(changes("x.a #x.s<a\n b> , [1,2]", "x.a #x.s<a\r\n b>,[1, 2]"), [""; 0]);
    assert_eq!(changes("#l = [1, 2]\nx.a #x.s<k = #l>", "x.a #x.s<k = [1, 2]>"), [""; 0]);
    assert_eq!(changes("#l = #x.layout<4, 5>\nx.a layout(#l)", "x.a layout(<4, 5>)"), [""; 0]);
}

#[test]
fn a_location_is_the_same_inline_and_by_alias() {
    let by_alias = "x.a {k = #p} loc(#n)\n#p = loc(\"f\":1:2)\n#n = loc(\"name\"(#p))";
    let inline = "x.a {k = loc(\"f\":1:2)} loc(\"name\"(\"f\":1:2))";
    assert_eq!(hunks(by_alias, inline, Locations::Compared), []);
    assert_ne!(hunks(by_alias, &inline.replace("2))", "3))"), Locations::Compared), []);
}

#[test]
fn a_name_stands_for_one_value_in_a_hunk() {
    let before = "%0 = x.gone\n%1 = x.one\nx.drop %0, %1\n%2 = x.two %1";
    assert_eq!(
        rendered(before, "%0 = x.one\n%1 = x.two %0"),
        ["-%0' = x.gone", " %0 = x.one", "-x.drop %0', %0", " %1 = x.two %0"]
    );
    assert_eq!(rendered("%a = x.one\nx.use %a", "%b = x.one"), [" %b = x.one", "-x.use %a"]);
}

#[test]
fn a_move_reads_as_a_move() {
    let (moved, body) = ("%c = x.c\nx.store %c\n", "x.loop {\nx.p\nx.q\n");
    let lines = rendered(&format!("{body}{moved}}}"), &format!("{moved}{body}}}"));
    let changed = Vec::from_iter(lines.iter().filter(|line| !line.starts_with(' ')));
    assert_eq!(
        changed,
        [
            "+%c = x.c  // moved from line 4",
            "+x.store %c  // moved from line 5",
            "-%c = x.c  // moved to line 1",
            "-x.store %c  // moved to line 2"
        ]
    );
}

#[test]
fn of_a_very_long_line_the_change_is_shown() {
    for (open, item, close) in [("\"0x", "00", "\""), ("[", "0, ", "0]")] {
        let text = |middle: &str| format!("x.a dense<{open}{0}{middle}{0}{close}>", item.repeat(30_000));
        let lines = rendered(&text(&item.replace('0', "7")), &text(&item.replace('0', "9")));
        assert!(lines.len() == 2 && lines.iter().all(|line| line.len() < 600), "{}", lines[0].len());
        assert!(lines[0].contains(&item.replace('0', "7")) && lines[1].contains(&item.replace('0', "9")), "{lines:?}");
    }
}
