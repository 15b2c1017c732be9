//! Embeds the C sources and the editors' files, so that `setup` needs no checkout.

use std::fmt::Write;
use std::path::PathBuf;
use std::{env, fs};

use walkdir::WalkDir;

fn main() {
    let root = PathBuf::from(env::var_os("DEP_TREE_SITTER_MLIR_ROOT").expect("tree-sitter-mlir sets it"));
    // The `cc` crate chooses a compiler by this.
    println!("cargo::rustc-env=TARGET={}", env::var("TARGET").expect("cargo sets it"));
    let mut table = String::from("&[\n");
    for folder in ["src", "tc/src", "editors"].map(|folder| root.join(folder)) {
        println!("cargo::rerun-if-changed={}", folder.display());
        for entry in
            WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(|it| it.file_name() != "node_modules")
        {
            let path = entry.expect("the sources can be read").into_path();
            let ending = path.extension().and_then(|end| end.to_str());
            let is_of_extension =
                path.starts_with(root.join("editors/vscode")) && matches!(ending, Some("cjs" | "json"));
            if is_of_extension || matches!(ending, Some("c" | "h" | "lua" | "scm" | "toml")) {
                let name = path.strip_prefix(&root).unwrap_or(&path).to_string_lossy().replace('\\', "/");
                let _ = writeln!(table, "({name:?}, include_str!({path:?})),");
            }
        }
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets it"));
    fs::write(out.join("embedded.rs"), table + "]").expect("the build folder can be written");
}
