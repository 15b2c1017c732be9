//! Lists the results that nothing uses, in any dialect.
//!
//! `cargo run --example unused -- FILE...`

use std::process::ExitCode;

use mlir_syntax::{Document, Position, source};

fn main() -> ExitCode {
    let mut status = 0;
    for path in std::env::args_os().skip(1) {
        let document = match source::read_file(&path) {
            Ok(text) => Document::parse(text),
            Err(error) => {
                eprintln!("{}: {error}", path.display());
                status = 2;
                continue;
            }
        };
        for operation in document.walk() {
            for result in operation.results().filter(|result| result.uses().next().is_none()) {
                let Position { line, column } = document.position(result.span().start);
                let name = operation.name();
                println!("{}:{line}:{column}: {result} of {} is never used", path.display(), name.escape_debug());
                status = status.max(1);
            }
        }
    }
    status.into()
}
