//! Derives the editors' queries that differ from a shared one only in the names of captures, and
//! fills the well-known words in.

use std::path::PathBuf;

use anyhow::Result;

type Renames = &'static [(&'static str, &'static str)];

/// A pattern with a capture that is renamed to this is left out. Blank lines part the patterns.
const DROPPED: &str = "_dropped";

// Both default themes give functions and types one colour, and have few others. These captures
// keep operations, values, types, attributes and symbols apart in them. Both also give every kind of
// keyword one look, so only an operation's name is a keyword here, and the words after it are operators.
//
// nvim-treesitter takes only the captures on its list, which xtask/tests/grammar.rs checks.
const NEOVIM_COLOURS: Renames = &[
    ("function.builtin", "keyword.function"),
    ("keyword", "operator"),
    ("function", "string.special.symbol"),
    ("type", "type.builtin"),
    ("attribute", "property"),
    ("constant.builtin", "constant"),
    ("tag", "label"),
    ("keyword.severity", "comment.warning"),
    ("keyword.severity.error", "comment.error"),
    ("comment.message", "comment.note"),
    // Neovim combines captures, so a pattern has the colours of code and italics tell it from code.
    ("comment.directive", "markup.italic @comment"),
    ("variable.pattern", "variable.member"),
    ("variable.parameter.pattern", "markup.strong @constant.macro"),
    ("number.pattern", "markup.strong @variable.builtin"),
];

// Many themes, onedark among them, give `keyword` the colour of parameters, `label` that of
// `keyword.control`, and `variable` none.
const HELIX_COLOURS: Renames = &[
    ("function.builtin", "keyword.control"),
    ("variable.pattern", "variable.parameter"),
    ("variable.parameter.pattern", "variable.builtin"),
    ("number.pattern", "constant.character.escape"),
    ("keyword", "operator"),
    ("function", "special"),
    ("tag", "label"),
    ("number", "constant.numeric"),
    ("boolean", "constant.builtin.boolean"),
    ("string.escape", "constant.character.escape"),
    ("keyword.severity", "warning"),
    ("keyword.severity.error", "error"),
    ("comment.message", "info"),
    ("comment", "comment.line"),
    ("comment.directive", "comment.line"),
    ("comment.documentation", "comment.line.documentation"),
];

// Zed's default themes draw functions, types, attributes and labels in much the same blue, and operators
// as types.
const ZED_COLOURS: Renames = &[
    ("function.builtin", "keyword"),
    ("keyword", "constant"),
    ("function", "string.special.symbol"),
    ("attribute", "property"),
    ("operator", "punctuation.delimiter"),
    ("tag", "label"),
    ("variable.pattern", "variable.special"),
    ("variable.parameter.pattern", "emphasis.strong"),
    ("number.pattern", "punctuation.special"),
    ("string.regexp", "text.literal"),
    ("keyword.directive", "attribute"),
    ("keyword.severity", "emphasis.strong"),
    ("keyword.severity.error", "punctuation.special"),
    ("comment.message", "comment.doc"),
    ("comment.documentation", "comment.doc"),
];

// Zed has objects for functions, classes and comments alone.
const ZED_OBJECTS: Renames = &[("parameter.around", DROPPED), ("entry.around", DROPPED), ("entry.inside", DROPPED)];

const NEOVIM_OBJECTS: Renames = &[
    ("function.around", "function.outer"),
    ("function.inside", "function.inner"),
    ("class.around", "class.outer"),
    ("class.inside", "class.inner"),
    ("parameter.around", "parameter.outer"),
    ("parameter.inside", "parameter.inner"),
    ("comment.around", "comment.outer"),
    ("comment.inside", "comment.inner"),
    ("entry.around", "statement.outer"),
    ("entry.inside", "statement.inner"),
];

const HELIX_TAGS: Renames =
    &[("local.reference", "_operation"), ("local.definition", "_key"), ("definition.variable", "definition.constant")];

const HIGHLIGHTS: &[&str] = &["queries/highlights.scm", "editors/highlights.scm"];

/// Each file under editors/, its sources, and the renames.
const DERIVED: &[(&str, &[&str], Renames)] = &[
    ("neovim/queries/mlir/highlights.scm", HIGHLIGHTS, NEOVIM_COLOURS),
    ("neovim/queries/mlir/injections.scm", &["queries/injections.scm"], &[]),
    (
        "neovim/queries/mlir/textobjects.scm",
        &["editors/textobjects.scm", "editors/textobjects-neovim.scm"],
        NEOVIM_OBJECTS,
    ),
    ("neovim/queries/linalg_tc/highlights.scm", &["tc/queries/highlights.scm"], NEOVIM_COLOURS),
    ("helix/queries/mlir/highlights.scm", HIGHLIGHTS, HELIX_COLOURS),
    ("helix/queries/mlir/injections.scm", &["queries/injections.scm"], &[]),
    ("helix/queries/mlir/textobjects.scm", &["editors/textobjects.scm"], &[]),
    ("helix/queries/mlir/tags.scm", &["queries/tags.scm"], HELIX_TAGS),
    ("helix/queries/linalg_tc/highlights.scm", &["tc/queries/highlights.scm"], HELIX_COLOURS),
    (
        "helix/queries/linalg_tc/locals.scm",
        &["tc/queries/locals.scm"],
        &[("local.definition", "local.definition.attribute")],
    ),
    ("helix/queries/linalg_tc/tags.scm", &["tc/queries/tags.scm"], &[]),
    ("zed/languages/mlir/highlights.scm", HIGHLIGHTS, ZED_COLOURS),
    ("zed/languages/mlir/injections.scm", &["queries/injections.scm"], &[]),
    ("zed/languages/mlir/textobjects.scm", &["editors/textobjects.scm"], ZED_OBJECTS),
];

/// The path and the text of each derived file.
pub fn derive() -> Result<Vec<(PathBuf, String)>> {
    let root = crate::root();
    let one = |&(path, sources, renames): &(&str, &[&str], Renames)| {
        let mut text = format!("; Generated by `cargo xtask generate` from {}.\n", sources.join(" and "));
        for source in sources {
            text += "\n";
            text += &rename(&crate::words::fill_in(&std::fs::read_to_string(root.join(source))?), renames);
        }
        let kept: String = text.split_inclusive("\n\n").filter(|pattern| !pattern.contains(DROPPED)).collect();
        Ok((root.join("editors").join(path), format!("{}\n", kept.trim_end())))
    };
    DERIVED.iter().map(one).collect()
}

fn rename(query: &str, renames: Renames) -> String {
    let mut parts = query.split('@');
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |text, part| {
        let end = part.find(|c: char| !c.is_ascii_alphanumeric() && !"._".contains(c)).unwrap_or(part.len());
        let (capture, rest) = part.split_at(end);
        let renamed = renames.iter().find(|(old, _)| *old == capture).map_or(capture, |(_, new)| new);
        format!("{text}@{renamed}{rest}")
    })
}

#[test]
fn only_whole_capture_names_are_renamed() {
    let query = "((a) @type (#eq? @type \"type\")) (b) @type.builtin";
    assert_eq!(rename(query, &[("type", "x")]), "((a) @x (#eq? @x \"type\")) (b) @type.builtin");
}
