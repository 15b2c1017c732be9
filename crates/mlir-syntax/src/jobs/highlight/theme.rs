//! The colours.

use std::fmt::Write;

pub(super) struct Style {
    pub(super) capture: &'static str,
    /// Select Graphic Rendition parameters. The colours are mid tones of the 256-colour cube,
    /// which have a contrast of at least 3:1 with both black and white.
    pub(super) ansi: &'static str,
    light: &'static str,
    dark: &'static str,
}

const fn new(capture: &'static str, ansi: &'static str, light: &'static str, dark: &'static str) -> Style {
    Style { capture, ansi, light, dark }
}

/// Punctuation and operators keep the colour of plain text.
pub(super) static STYLES: [Style; 23] = [
    new("variable", "38;5;67", "#3d6185", "#9cc3e6"),
    new("variable.parameter", "38;5;166", "#b34d00", "#ffa657"),
    new("function.builtin", "1;38;5;32", "#0550ae", "#58a6ff"),
    new("function", "1;38;5;99", "#6f42c1", "#d2a8ff"),
    new("tag", "1;38;5;167", "#c42b2b", "#ff7b72"),
    new("type", "38;5;30", "#00727a", "#39c5cf"),
    new("type.builtin", "38;5;30", "#00727a", "#39c5cf"),
    new("attribute", "38;5;136", "#856100", "#e3b341"),
    new("keyword", "38;5;133", "#a0289b", "#e58be0"),
    new("constant.builtin", "38;5;168", "#bf2a68", "#ff8fb3"),
    new("number", "38;5;168", "#bf2a68", "#ff8fb3"),
    new("string", "38;5;64", "#2e7120", "#8ddb8c"),
    new("string.escape", "1;38;5;64", "#14500a", "#c5f5c4"),
    new("variable.parameter.pattern", "1;38;5;166", "#b34d00", "#ffa657"),
    new("variable.pattern", "38;5;67", "#3d6185", "#9cc3e6"),
    new("number.pattern", "1;38;5;133", "#a0289b", "#e58be0"),
    new("string.regexp", "38;5;28", "#007a33", "#56d364"),
    new("string.special.path", "38;5;101", "#6e6a3a", "#b8b380"),
    new("keyword.severity", "1;38;5;136", "#856100", "#e3b341"),
    new("keyword.severity.error", "1;38;5;160", "#cf222e", "#ff7b72"),
    new("comment.message", "38;5;131", "#a14545", "#e0a0a0"),
    new("comment", "38;5;244", "#6a737d", "#8b949e"),
    new("comment.documentation", "1;38;5;244", "#4b535c", "#b1bac4"),
];

pub(super) fn style(capture: &str) -> Option<&'static Style> {
    STYLES.iter().find(|style| style.capture == capture)
}

/// The classes of [`stylesheet`].
#[doc(hidden)]
pub fn classes() -> impl Iterator<Item = String> {
    STYLES.iter().map(|style| style.capture.replace('.', "-"))
}

/// The place in [`classes`] of a capture's class. `a.b.c` may take that of `a.b` or `a`.
#[doc(hidden)]
pub fn class_of(capture: &str) -> Option<usize> {
    let mut names = std::iter::successors(Some(capture), |name| Some(name.rsplit_once('.')?.0));
    names.find_map(|name| STYLES.iter().position(|style| style.capture == name))
}

/// CSS for a page of [`Format::Html`](super::Format::Html), light or dark as the reader prefers.
pub fn stylesheet() -> String {
    let rules = |page: &str, colour: fn(&Style) -> &str| {
        STYLES.iter().fold(format!("body {{ {page} }}\n"), |mut css, style| {
            let weight = if style.ansi.starts_with("1;") { "; font-weight: bold" } else { "" };
            let class = style.capture.replace('.', "-");
            let _ = writeln!(css, ".{class} {{ color: {}{weight} }}", colour(style));
            css
        })
    };
    let light = rules("color: #1f2328; background: #ffffff", |style| style.light);
    let dark = rules("color: #e6edf3; background: #0d1117", |style| style.dark);
    format!("{light}.pattern {{ font-style: italic }}\n@media (prefers-color-scheme: dark) {{\n{dark}}}\n")
}
