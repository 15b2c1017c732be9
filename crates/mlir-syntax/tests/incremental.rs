//! After random edits, a document equals one parsed afresh.

use mlir_syntax::Document;
use mlir_syntax::tree_sitter::{InputEdit, Node, Parser, Point};

const EXAMPLE: &str = include_str!("../../../examples/attention.mlir");

const FRAGMENTS: &[&str] = &[
    "",
    "",
    " ",
    "\n",
    "\r\n",
    "\t",
    "a",
    "7",
    ".",
    "%v",
    "%v = ",
    "x.op ",
    "\n  x.op %a\n",
    ", ",
    " : i1",
    "=",
    "->",
    "(",
    ")",
    "[",
    "]",
    "<",
    ">",
    "{",
    "}",
    " {\n",
    "\n}\n",
    "\"",
    "//",
    "// CHECK: ",
    "\n// -----\n",
    "@s",
    "^b:",
    "#a",
    "é",
    "loc(",
    "dense<",
    "\nyield\n",
];

fn outline(root: Node<'_>) -> Vec<(&str, std::ops::Range<usize>)> {
    let (mut nodes, mut waiting) = (Vec::new(), vec![root]);
    while let Some(node) = waiting.pop() {
        nodes.push((node.kind(), node.byte_range()));
        waiting.extend(node.children(&mut node.walk()));
    }
    nodes
}

/// tree-sitter does not promise the same recovery from an error, only that there is one.
fn assert_fresh(document: &Document, seed: u64) {
    let fresh = Document::parse(document.text());
    let [edited_root, fresh_root] = [document, &fresh].map(|document| document.tree().root_node());
    let text = String::from_utf8_lossy(document.text());
    assert_eq!(edited_root.has_error(), fresh_root.has_error(), "seed {seed}:\n{text}");
    if !fresh_root.has_error() {
        assert!(outline(edited_root) == outline(fresh_root), "seed {seed}:\n{text}\n{edited_root}\n{fresh_root}");
        assert_eq!(document.diagnostics(), fresh.diagnostics(), "seed {seed}");
    }
    assert_eq!(document.position(text.len() * 3 / 4), fresh.position(text.len() * 3 / 4), "seed {seed}");
}

#[test]
fn random_edits_and_their_undoing_give_the_fresh_tree() {
    for seed in 0..400 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut document = Document::parse(EXAMPLE);
        let mut undo = Vec::new();
        for _ in 0..random.usize(1..5) {
            let start = random.usize(..=document.text().len());
            let end = (start + random.choice([0, 0, 1, 3, 20]).unwrap()).min(document.text().len());
            let fragment = random.choice(FRAGMENTS).unwrap();
            undo.push((start..start + fragment.len(), document.text()[start..end].to_vec()));
            document.edit(start..end, fragment).unwrap();
            // Sometimes several edits share one parse.
            if random.u8(..4) > 0 {
                assert_fresh(&document, seed);
            }
        }
        for (span, text) in undo.into_iter().rev() {
            document.edit(span, text).unwrap();
            assert_fresh(&document, seed);
        }
        assert_eq!(document.text(), EXAMPLE.as_bytes());
    }
}

#[test]
fn typing_any_line_and_deleting_it_again_gives_the_fresh_tree() {
    let extra =
        "x.loop (%i : index) = (%a : index) step (%s : index) {\n  x.a %i,\n    %i\n}\nx.b dense<1> : tensor<i1>\n";
    let text = format!("{EXAMPLE}{extra}x.c sparse<> : !t, dense_resource<r> : !t, @a::@b loc(#l)\n");
    let mut document = Document::parse(text.as_str());
    let mut start = 0;
    for (number, line) in (1..).zip(text.lines()) {
        for at in (start..start + line.len()).rev() {
            document.edit(at..at + 1, "").unwrap();
            assert_fresh(&document, number);
        }
        for at in start..start + line.len() {
            document.edit(at..at, &text[at..=at]).unwrap();
            assert_fresh(&document, number);
        }
        start += line.len() + 1;
    }
}

/// What the scanner may ask of the parser differs after a reused node, from after its last token.
#[test]
fn reused_nodes_do_not_mislead_the_scanner() {
    for (before, old, new) in [
        ("x.f {\n  x.a\n^b:\n  x.b 1\n}", "1", "2"),
        ("x.a %p, %q\n  x.word %r", "x.word", "word"),
        ("x.a 1 step (%s : i1) {\n}", "1 ", "2 "),
    ] {
        let (mut document, at) = (Document::parse(before), before.find(old).unwrap());
        document.edit(at..at + old.len(), new).unwrap();
        assert_fresh(&document, 0);
    }
}

#[test]
fn typing_a_line_rereads_little_of_a_long_function() {
    let operations: String = (0..1500).map(|at| format!("  %{at} = x.a %p : i32\n")).collect();
    let blocks: String = (0..1500).map(|at| format!("^b{at}:\n  x.br ^b{}\n", at + 1)).collect();
    for body in [operations, blocks] {
        for line in ["  %z = x.b(%5) {n}", "^l(%a: i1):", "  x.c \"s\"", "  }"] {
            assert_rereads_little(&format!("x.f {{\n{body}}}\n"), line);
        }
    }
}

/// Types `line` after the hundredth line. It counts what the parser reads, and not how long that takes.
fn assert_rereads_little(text: &str, line: &str) {
    let mut document = Document::parse(text);
    let mut parser = Parser::new();
    parser.set_language(&document.tree().language()).unwrap();
    let start = text.match_indices('\n').nth(100).unwrap().0;
    let mut point = Point::new(100, text.lines().nth(100).unwrap().len());
    for (at, typed) in (start..).zip(format!("\n{line}").bytes()) {
        let end = if typed == b'\n' { Point::new(point.row + 1, 0) } else { Point::new(point.row, point.column + 1) };
        let mut old = document.tree().clone();
        old.edit(&InputEdit {
            start_byte: at,
            old_end_byte: at,
            new_end_byte: at + 1,
            start_position: point,
            old_end_position: point,
            new_end_position: end,
        });
        point = end;
        document.edit(at..at, [typed]).unwrap();
        let (text, mut reads) = (document.text(), 0);
        let mut one_byte = |offset: usize, _| {
            reads += 1;
            text.get(offset..offset + 1).unwrap_or_default()
        };
        parser.parse_with_options(&mut one_byte, Some(&old), None).unwrap();
        assert!(reads < text.len() / 4, "{reads} reads of {} bytes after {:?}", text.len(), &line[..at - start]);
    }
}
