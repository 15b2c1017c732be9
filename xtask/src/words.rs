//! Writes the lists of well-known words in each language that needs them.

#[path = "../../crates/mlir-syntax/src/words.rs"]
mod lists;

use std::fmt::Write;
use std::path::PathBuf;

use anyhow::Result;

use crate::root;

const ORIGIN: &str = "Generated from crates/mlir-syntax/src/words.rs by `cargo xtask generate`.";

/// The path and the text of each derived file.
pub fn derive() -> Result<Vec<(PathBuf, String)>> {
    Ok(vec![
        (root().join("src/scanner/words.h"), header()?),
        (root().join("editors/neovim/lua/mlir_syntax/words.lua"), lua()?),
    ])
}

/// Replaces each `${NAME}` in a query with that list's words, as alternatives of a regex.
pub fn fill_in(query: &str) -> String {
    let named = [
        ("CONDITIONALS", lists::CONDITIONALS),
        ("FUNCTION", &[lists::FUNCTION]),
        ("LOOPS", lists::LOOPS),
        ("MODULE", &[lists::MODULE]),
    ];
    named.iter().fold(query.into(), |query, (name, words)| query.replace(&format!("${{{name}}}"), &words.join("|")))
}

fn lua() -> Result<String> {
    let mut text = format!("-- {ORIGIN}\n\nreturn {{\n");
    for (name, words) in [
        ("BRANCHES", lists::BRANCHES),
        ("CLAUSES", lists::CLAUSES),
        ("CORE_OPERATIONS", lists::CORE_OPERATIONS),
        ("UNPREFIXED_OPERATIONS", lists::UNPREFIXED_OPERATIONS),
    ] {
        writeln!(text, "  {name} = vim.split('{}', ' '),", words.join(" "))?;
    }
    Ok(text + "}\n")
}

fn header() -> Result<String> {
    let mut text = format!("// {ORIGIN}\n\n#ifndef MLIR_WORDS_H_\n#define MLIR_WORDS_H_\n\n");
    for (name, words) in [
        ("CORE_OPERATIONS", lists::CORE_OPERATIONS),
        ("UNPREFIXED_OPERATIONS", lists::UNPREFIXED_OPERATIONS),
        ("CLAUSES", lists::CLAUSES),
        ("OPERAND_CLAUSES", lists::OPERAND_CLAUSES),
        ("TERMINATORS", lists::TERMINATORS),
        ("SYMBOL_USERS", lists::SYMBOL_USERS),
        ("VISIBILITIES", lists::VISIBILITIES),
        ("LIT_KEYWORDS", lists::LIT_KEYWORDS),
        ("PROSE_LABELS", lists::PROSE_LABELS),
        ("FUNCTION", &[lists::FUNCTION]),
    ] {
        writeln!(text, "#define {name} \"{} \"", words.join(" "))?;
    }
    Ok(text + "\n#endif\n")
}
