//! Deletes the constants and the private functions that nothing uses, and prints what is left.
//!
//! `cargo run --example prune -- FILE`

use std::error::Error;
use std::io::{self, Write};

use mlir_syntax::{Document, EditError, Name, Operation, Span, source};

fn main() -> Result<(), Box<dyn Error>> {
    let path = std::env::args_os().nth(1).ok_or("usage: prune FILE")?;
    let mut document = Document::parse(source::read_file(path)?);
    prune(&mut document)?;
    Ok(io::stdout().write_all(document.text())?)
}

/// Each round may leave more unused, such as the helper of a function that it deleted.
fn prune(document: &mut Document) -> Result<(), EditError> {
    loop {
        let mut spans: Vec<Span> = document.walk().filter(|&it| is_dead(it)).map(Operation::removal_span).collect();
        // What lies within a dead function goes with it.
        spans.dedup_by(|inner, outer| inner.start < outer.end);
        if spans.is_empty() {
            return Ok(());
        }
        document.edit_all(spans.into_iter().map(|span| (span, "")))?;
    }
}

fn is_dead(operation: Operation) -> bool {
    // A function that only calls itself is unused.
    let is_unused = |name: Name| name.uses().all(|it| operation.span().contains(&it.span().start));
    let visibility = operation.attribute("sym_visibility").and_then(|it| it.value::<Vec<u8>>().ok());
    let is_private =
        operation.keywords().any(|word| word == "private") || visibility.is_some_and(|it| it == b"private");
    match operation.name().rsplit('.').next() {
        Some("constant") => operation.result_count() > 0 && operation.results().all(is_unused),
        Some("func") => is_private && operation.symbol().is_some_and(is_unused),
        _ => false,
    }
}

#[cfg(test)]
mod judge;

#[cfg(test)]
mod tests {
    use super::*;

    /// The lines that end in `// dead` must go.
    const INPUT: &str = r#"
func.func private @helper() -> i32 // dead
func.func private @recursive() -> i32 { // dead
  %c = arith.constant 1 : i32 // dead
  %0 = call @helper() : () -> i32 // dead
  %1 = call @recursive() : () -> i32 // dead
  return %1 : i32 // dead
} // dead
"func.func"() <{sym_name = "generic", sym_visibility = "private", function_type = () -> ()}> ({}) : () -> () // dead
func.func private @kept(i32) -> i32
func.func @main() -> i32 {
  %one = arith.constant 1 : i32
  %two = arith.constant 2 : i32 // dead
  %0 = call @kept(%one) : (i32) -> i32
  return %0 : i32
}
"#;

    fn output() -> String {
        let mut document = Document::parse(INPUT);
        prune(&mut document).unwrap();
        String::from_utf8(document.text().into()).unwrap()
    }

    #[test]
    fn only_what_is_dead_goes() {
        assert_eq!(output(), INPUT.split_inclusive('\n').filter(|line| !line.contains("// dead")).collect::<String>());
    }

    #[test]
    #[ignore = "needs mlir-opt"]
    fn in_llvm_the_output_is_valid() {
        judge::assert_accepted(INPUT);
        judge::assert_accepted(&output());
    }
}
