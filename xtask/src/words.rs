//! Writes the lists of well-known words in each language that needs them.

#[path = "../../crates/mlir-syntax/src/words.rs"]
mod lists;

use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

use anyhow::Result;

use crate::root;

const ORIGIN: &str = "Generated from crates/mlir-syntax/src/words.rs by `cargo xtask generate`.";

/// The path and the text of each derived file.
pub fn derive() -> Result<Vec<(PathBuf, String)>> {
    let mut files = vec![
        (root().join("src/scanner/words.h"), header()?),
        (root().join("editors/neovim/lua/mlir_syntax/words.lua"), lua()?),
    ];
    for query in ["queries/highlights.scm", "queries/tags.scm"] {
        files.push((root().join(query), refresh(&fs::read_to_string(root().join(query))?)));
    }
    files.push(crate::scanner::stamp(&files)?);
    Ok(files)
}

/// The shared queries ship as they are written, so their words are replaced where they stand. A line that
/// ends in `; words.rs: NAME` gets that list in place of its strings.
fn refresh(query: &str) -> String {
    let named = [
        ("AFFINE_OPERATORS", lists::AFFINE_OPERATORS),
        ("FUNCTION", &[lists::FUNCTION]),
        ("MODULE", &[lists::MODULE]),
        ("VARIABLE", &[lists::VARIABLE]),
    ];
    let refresh_line = |line: &str| {
        let name = line.split_once("; words.rs: ")?.1.trim_end();
        let words = named.iter().find(|(known, _)| *known == name).expect("the query names a known list").1;
        Some(format!("{}{}{}", &line[..=line.find('"')?], words.join("\" \""), &line[line.rfind('"')?..]))
    };
    query.split_inclusive('\n').map(|line| refresh_line(line).unwrap_or(line.into())).collect()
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
        ("PAYLOAD_OPERATIONS", lists::PAYLOAD_OPERATIONS),
        ("ATTRIBUTING_OPERATIONS", lists::ATTRIBUTING_OPERATIONS),
        ("ATTRIBUTIONS", lists::ATTRIBUTIONS),
        ("TYPE_FLAGS", lists::TYPE_FLAGS),
        ("CONVERSIONS", lists::CONVERSIONS),
        ("SEVERITIES", lists::SEVERITIES),
        ("FILECHECK_SUFFIXES", lists::FILECHECK_SUFFIXES),
        ("LIT_KEYWORDS", lists::LIT_KEYWORDS),
        ("PROSE_LABELS", lists::PROSE_LABELS),
        ("FUNCTION", &[lists::FUNCTION]),
    ] {
        writeln!(text, "#define {name} \"{} \"", words.join(" ").replace(':', ""))?;
    }
    Ok(text + "\n#endif\n")
}

#[test]
fn a_marked_line_of_a_query_gets_its_list() {
    let query = "(#eq? @a \"old\")\n(#any-of? @b \"old\" \"words\")) ; words.rs: AFFINE_OPERATORS\n";
    assert_eq!(refresh(query), query.replace("\"old\" \"words\"", "\"ceildiv\" \"floordiv\" \"mod\""));
}
