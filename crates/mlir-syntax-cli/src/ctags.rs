//! `mlir-syntax outline --format ctags`

use std::io::Write;

use anyhow::{Result, ensure};
use mlir_syntax::{ColumnUnit, NameKind, Piece, tc};

use crate::input::{Input, Language, MemoryLimit};
use crate::report::Report;
use crate::stream;

struct Tag {
    name: String,
    line: usize,
    kind: String,
}

pub fn write(inputs: &[Input], limit: MemoryLimit, out: &mut impl Write, report: &mut Report) -> Result<()> {
    let tags = |input: &Input, piece: Piece| {
        let name = &input.name;
        ensure!(!name.contains(char::is_control), "{name}: a tags file cannot hold a path with a control character");
        Ok(if input.language == Language::Tc { tc_tags(piece.text()) } else { mlir_tags(&piece) })
    };
    let mut all = Vec::new();
    stream::each(inputs, limit, out, report, tags, |input, tags, _, _| {
        // The format has no escapes that Vim reads, and `!` starts its header lines.
        let tags = tags.into_iter().filter(|tag| tag.name.as_str() >= "\"" && !tag.name.contains(char::is_control));
        all.extend(tags.map(|Tag { name, line, kind }| (name, format!("{}\t{line};\"\tkind:{kind}", input.name))));
        Ok(())
    })?;
    // Vim searches the file by halves. The sort is stable, so equal names stay in source order.
    all.sort_by(|(left, _), (right, _)| left.cmp(right));
    writeln!(out, "!_TAG_FILE_FORMAT\t2\t/extended format/")?;
    writeln!(out, "!_TAG_FILE_SORTED\t1\t/0=unsorted, 1=sorted, 2=foldcase/")?;
    Ok(all.iter().try_for_each(|(name, rest)| writeln!(out, "{name}\t{rest}"))?)
}

fn mlir_tags(piece: &Piece) -> Vec<Tag> {
    let document = piece.document();
    let aliases = document.names().filter(|name| name.is_definition()).filter_map(|name| match name.kind() {
        NameKind::AttributeAlias => Some((name, "constant".into())),
        NameKind::TypeAlias => Some((name, "type".into())),
        _ => None,
    });
    let mut names: Vec<_> = document.symbols().map(|it| (it.name, it.kind.to_string())).chain(aliases).collect();
    names.sort_by_key(|(name, _)| name.span().start);
    let tags = names.into_iter();
    tags.map(|(name, kind)| Tag { name: name.bare().into(), line: piece.position(name.span().start).line, kind })
        .collect()
}

fn tc_tags(text: &[u8]) -> Vec<Tag> {
    let document = tc::Document::parse(text);
    let names =
        document.definitions().flat_map(|it| [(it.class, it.class_span, "class"), (it.name, it.name_span, "function")]);
    let line = |offset| document.lines().position(offset, ColumnUnit::Character).line;
    names.map(|(name, span, kind)| Tag { name: name.into(), line: line(span.start), kind: kind.into() }).collect()
}
