//! A spliced table must be the table of the whole tree.

use std::path::PathBuf;

use super::OwnedTable;
use crate::text::statements;
use crate::{Document, Operation, Type};

const MODULE: &str = r#"#map = affine_map<(i) -> (i)>
!byte = i8
#one = 1
module {
  %global = x.constant 1 : i8
  x.func @f(%a: !byte) {
    x.enter
    %0 = x.add %a,
      %global {map = #map, text = "}"} : !byte // {
    %1 = x.for %i = %a {
      %2 = "x.use"(%i, %0) : (i8, i8) -> i8
      %3 = x.use %2 loc(#here)
      %5 = x.use %3 loc(#here)
      x.yield %3
    }
    x.br ^next
  ^next:
    %4 = x.use %1
    %6 = x.constant dense<[1, 2]> : tensor<2xi8>
    %7 = x.constant dense<[3, 4]> : tensor<2xi8>
    x.return %4
  }
  x.func @g() {
    %0 = x.constant 2 : i8
    x.return %0
  }
}
#here = loc(unknown)
"#;

/// Panics if a spliced table differs from the whole one. Returns whether there was one.
fn compare(text: &[u8], longest: usize, what: &str) -> bool {
    let spliced = statements::find(text, longest).and_then(|found| OwnedTable::of_statements(text, &found));
    let Some(spliced) = spliced else { return false };
    let whole = Document::of_piece(text.into());
    assert!(!whole.root().has_error(), "an error is lost: {what}");
    let [own, expected] = [spliced.borrow_dependent(), whole.table()];
    for (at, entry) in expected.entries.iter().enumerate() {
        let [own, expected] = [own, expected].map(|table| {
            let entry = table.entries.get(at)?;
            let node = table.nodes.get(entry.node as usize).map(|node| node.kind_id());
            Some((entry.kind, entry.start, entry.end, entry.parent, entry.after, node))
        });
        assert_eq!(own, expected, "at byte {}, with {longest}: {what}", entry.start);
    }
    true
}

#[test]
fn a_spliced_table_is_the_whole_one_with_any_byte_left_out() {
    assert_eq!([1, 200, 400].map(|longest| compare(MODULE.as_bytes(), longest, MODULE)), [true; 3]);
    let without = |(at, _)| [&MODULE[..at], &MODULE[at + 1..]].concat();
    let changed = [MODULE.replace("    x.br", "#inner = 1\n    x.br"), MODULE.replace('\n', "\r\n")];
    let texts = MODULE.char_indices().map(without).chain(changed);
    let compared: usize =
        texts.map(|text| [1, 200].iter().filter(|&&it| compare(text.as_bytes(), it, &text)).count()).sum();
    assert!(compared > 500, "{compared}");
}

/// `MLIR_CORPUS` names a folder of further files.
#[test]
fn a_spliced_table_is_the_whole_one_for_each_file() {
    let own = concat!(env!("CARGO_MANIFEST_DIR"), "/../../test/indent");
    let mut paths: Vec<PathBuf> =
        std::env::var("MLIR_CORPUS").into_iter().chain([own.into()]).map(Into::into).collect();
    let mut compared = 0;
    while let Some(path) = paths.pop() {
        paths.extend(path.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()));
        let Ok(text) = std::fs::read(&path) else { continue };
        compared += [1, 1000].iter().filter(|&&longest| compare(&text, longest, &path.to_string_lossy())).count();
    }
    assert!(compared > 5, "{compared}");
}

#[test]
fn views_of_a_spliced_table_have_their_own_text_and_nodes_of_the_whole_tree() {
    let line = |at: usize| format!("%{at} = x.constant dense<[{at}, 7]> : tensor<2xi32> // {:200}\n", "");
    let document = Document::parse((0..5000).map(line).collect::<String>() + "x.use %5000\n");
    assert!(document.is_spliced());
    let [one, other] = [4321, 4322].map(|at| document.constants().nth(at).unwrap());
    assert_eq!(one.elements().unwrap().get::<i32>(0), Ok(4321));
    assert_ne!(one.ty(), other.ty());
    assert_eq!(document.diagnostics()[0].message(), "`%5000` is not defined");
    let (operation, element) = (document.walk().nth(4321).unwrap(), one.element_type().unwrap());
    assert_eq!(operation.node().start_position().row, 4321);
    assert_eq!(Operation::from_node(&document, operation.node()), Some(operation));
    assert_eq!(Type::from_node(&document, element.node()), Some(element));
}
