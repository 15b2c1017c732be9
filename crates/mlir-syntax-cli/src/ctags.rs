//! `mlir-syntax outline --format ctags`

use std::io::Write;

use anyhow::{Context, Result, ensure};
use mlir_syntax::Document;
use tree_sitter_tags::{TagsConfiguration, TagsContext};

use crate::input::{Input, Language};
use crate::report::Report;
use crate::search;

/// tree-sitter's queries count depth in 16 bits, and an operation takes four levels.
const MAX_NESTING: usize = 15_000;

pub fn write(inputs: &[Input], out: &mut impl Write, report: &mut Report) -> Result<()> {
    let mlir = TagsConfiguration::new(tree_sitter_mlir::LANGUAGE.into(), tree_sitter_mlir::TAGS_QUERY, "")?;
    let tc = TagsConfiguration::new(tree_sitter_mlir::tc::LANGUAGE.into(), tree_sitter_mlir::tc::TAGS_QUERY, "")?;
    let of_file = |input: &Input, text: Vec<u8>| {
        let configuration = if input.language == Language::Tc { &tc } else { &mlir };
        lines(input, configuration, &text).context(input.name.clone())
    };
    let mut all = Vec::new();
    search::each(inputs, out, report, of_file, |_, lines, _, _| {
        all.extend(lines);
        Ok(())
    })?;
    // Vim searches the file by halves. The sort is stable, so equal names stay in source order.
    all.sort_by(|(left, _), (right, _)| left.cmp(right));
    writeln!(out, "!_TAG_FILE_FORMAT\t2\t/extended format/")?;
    writeln!(out, "!_TAG_FILE_SORTED\t1\t/0=unsorted, 1=sorted, 2=foldcase/")?;
    Ok(all.iter().try_for_each(|(name, rest)| writeln!(out, "{name}\t{rest}"))?)
}

fn nesting(document: &Document) -> usize {
    let mut open_ends = Vec::new();
    let depths = document.walk().map(|operation| {
        while open_ends.pop_if(|end| *end <= operation.span().start).is_some() {}
        open_ends.push(operation.span().end);
        open_ends.len()
    });
    depths.max().unwrap_or(0)
}

/// Each definition's name, and the rest of its line.
fn lines(input: &Input, configuration: &TagsConfiguration, text: &[u8]) -> Result<Vec<(String, String)>> {
    ensure!(!input.name.contains(char::is_control), "a tags file cannot hold a path with a control character");
    // A query cannot decode a quoted name, or tell `acme.run @main` from a definition.
    let document = (input.language == Language::Mlir).then(|| Document::parse(text));
    let is_shallow = document.as_ref().is_none_or(|document| nesting(document) <= MAX_NESTING);
    ensure!(is_shallow, "operations are nested more than {MAX_NESTING} deep; use another format");
    let mut context = TagsContext::new();
    let (tags, _) = context.generate_tags(configuration, text, None)?;
    let mut lines = Vec::new();
    for tag in tags {
        let tag = tag?;
        let name = match &document {
            _ if !tag.is_definition => None,
            Some(document) => {
                document.name_at(tag.name_range.start).filter(|name| name.is_definition()).map(|name| name.bare())
            }
            None => Some(String::from_utf8_lossy(&text[tag.name_range])),
        };
        // The format has no escapes that Vim reads, and `!` starts its header lines.
        if let Some(name) = name.filter(|name| name.as_ref() >= "\"" && !name.contains(char::is_control)) {
            let kind = configuration.syntax_type_name(tag.syntax_type_id);
            lines.push((name.into(), format!("{}\t{};\"\tkind:{kind}", input.name, tag.span.start.row + 1)));
        }
    }
    Ok(lines)
}
