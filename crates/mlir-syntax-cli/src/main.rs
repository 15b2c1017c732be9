//! The binary `mlir-syntax`.

use std::env;
use std::process::ExitCode;

fn main() -> ExitCode {
    // SAFETY: no other thread runs yet, and tree-sitter has not been called.
    unsafe { mlir_syntax_cli::allocator::install() };
    mlir_syntax_cli::main(env::args_os(), env::current_exe().ok()).into()
}
