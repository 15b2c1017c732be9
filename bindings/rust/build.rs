//! Compiles the generated parser and the scanner.

use std::env;

fn main() {
    compile("tree-sitter-mlir", "src", &["parser.c", "scanner.c"]);
    if env::var_os("CARGO_FEATURE_TC").is_some() {
        compile("tree-sitter-linalg-tc", "tc/src", &["parser.c"]);
    }
}

fn compile(library: &str, folder: &str, files: &[&str]) {
    let mut build = cc::Build::new();
    build.std("c11").include(folder);
    if env::var("CARGO_CFG_TARGET_ENV").as_deref() == Ok("msvc") {
        build.flag("-utf-8");
    }
    if env::var("TARGET").as_deref() == Ok("wasm32-unknown-unknown") {
        let headers = env::var("DEP_TREE_SITTER_LANGUAGE_WASM_HEADERS");
        build.include(headers.expect("tree-sitter-language sets it for this target"));
    }
    build.files(files.iter().map(|file| format!("{folder}/{file}")));
    build.compile(library);
    println!("cargo::rerun-if-changed={folder}");
}
