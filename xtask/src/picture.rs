//! The README's picture: the highlighter's own HTML and style sheet, recast as SVG.

use std::fmt::Write;
use std::fs;
use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::Result;
use mlir_syntax::highlight::{Format, Highlighter, Language, stylesheet};

const LINE_HEIGHT: usize = 17;
const CHARACTER_WIDTH: f64 = 7.85;
const MARGIN: usize = 14;

/// A title, a file in examples/, and the lines of it that are shown.
const PANELS: [(&str, &str, RangeInclusive<usize>); 3] = [
    ("A module, in a dialect that nothing here knows", "attention.mlir", 11..=15),
    ("A lit test", "fold.mlir", 3..=6),
    ("A pass log", "passes.log", 32..=37),
];

pub fn draw() -> Result<(PathBuf, String)> {
    let (mut body, mut y, mut columns) = (String::new(), 0, 0);
    for (title, file, lines) in PANELS {
        let text = fs::read_to_string(crate::root().join("examples").join(file))?;
        let mut html = Vec::new();
        Highlighter::new(Language::Mlir, Format::Html).write(text.as_bytes(), &mut html)?;
        y += MARGIN + LINE_HEIGHT;
        writeln!(body, "<text x=\"{MARGIN}\" y=\"{y}\" class=\"title\">{title}</text>")?;
        y += MARGIN / 3;
        let html = String::from_utf8(html)?;
        for (_, (plain, line)) in (1..).zip(text.lines().zip(html.lines())).filter(|(at, _)| lines.contains(at)) {
            let spans = line.replace("<span", "<tspan").replace("</span", "</tspan");
            (y, columns) = (y + LINE_HEIGHT, columns.max(plain.len()));
            writeln!(body, "<text x=\"{MARGIN}\" y=\"{y}\">{spans}</text>")?;
        }
    }
    let (width, height) = ((columns as f64 * CHARACTER_WIDTH) as usize + 2 * MARGIN, y + MARGIN);
    let mut svg =
        format!("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\">\n<style>\n");
    writeln!(svg, "text, tspan {{ font-family: monospace; font-size: 13px; white-space: pre; fill: currentColor }}")?;
    writeln!(svg, ".title {{ font-family: sans-serif; font-size: 14px; font-weight: bold }}")?;
    writeln!(svg, "{}</style>\n{body}</svg>", stylesheet().replace("body {", "svg {"))?;
    Ok((crate::root().join("docs/highlight.svg"), svg))
}
