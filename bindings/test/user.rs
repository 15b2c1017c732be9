//! Prints the highlight captures of a file, with the crate as a git dependency.

use tree_sitter::{Parser, Query, QueryCursor, StreamingIterator};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let text = std::fs::read_to_string(std::env::args().nth(1).ok_or("name a file")?)?;
    let language = tree_sitter_mlir::LANGUAGE.into();
    let mut parser = Parser::new();
    parser.set_language(&language)?;
    let tree = parser.parse(&text, None).ok_or("no tree")?;
    assert!(!tree.root_node().has_error());
    let query = Query::new(&language, tree_sitter_mlir::HIGHLIGHTS_QUERY)?;
    QueryCursor::new().matches(&query, tree.root_node(), text.as_bytes()).for_each(|found| {
        for capture in found.captures() {
            println!("{} {}", query.capture_names()[capture.index as usize], &text[capture.node.byte_range()]);
        }
    });
    Ok(())
}
