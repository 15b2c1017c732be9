//! The README's picture: the highlighter's own HTML and style sheet, recast as SVG.

use std::fmt::Write;
use std::fs;
use std::path::PathBuf;

use anyhow::Result;
use mlir_syntax::highlight::{Format, Highlighter, Language, stylesheet};

const LINE_HEIGHT: usize = 19;
const CHARACTER_WIDTH: f64 = 8.45;
const MARGIN: usize = 14;

pub fn draw() -> Result<(PathBuf, String)> {
    let text = fs::read_to_string(crate::root().join("examples/attention.mlir"))?;
    let mut html = Vec::new();
    Highlighter::new(Language::Mlir, Format::Html).write(text.as_bytes(), &mut html)?;
    let width = (text.lines().map(str::len).max().unwrap_or(0) as f64 * CHARACTER_WIDTH) as usize + 2 * MARGIN;
    let height = text.lines().count() * LINE_HEIGHT + 2 * MARGIN;
    let mut svg =
        format!("<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\">\n<style>\n");
    writeln!(svg, "text, tspan {{ font-family: monospace; font-size: 14px; white-space: pre; fill: currentColor }}")?;
    writeln!(svg, "{}</style>", stylesheet().replace("body {", "svg {"))?;
    for (row, line) in String::from_utf8(html)?.lines().enumerate() {
        let spans = line.replace("<span", "<tspan").replace("</span", "</tspan");
        writeln!(svg, "<text x=\"{MARGIN}\" y=\"{}\">{spans}</text>", MARGIN + row * LINE_HEIGHT + 14)?;
    }
    Ok((crate::root().join("docs/highlight.svg"), svg + "</svg>\n"))
}
