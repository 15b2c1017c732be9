//! The dearest key, while whole lines are typed into a large function.

use std::time::Instant;

use anyhow::{Context, Result};
use tree_sitter::{InputEdit, Parser, Point};

use super::{RUNS, best, inputs};

const LINES: [(&str, &str); 5] = [
    ("an operation", "  %z = acme.add %5, %6 {n = [1]} : (i32, i32) -> i32"),
    ("a label", "^next(%z: i32):"),
    ("a string", "  acme.print \"some text\""),
    ("an opening brace", "  scf.if %5 {"),
    ("a closing brace", "  }"),
];

pub fn run() -> Result<()> {
    let mut parser = Parser::new();
    parser.set_language(&tree_sitter_mlir::LANGUAGE.into())?;
    println!("\n| Function of | Typing | Full parse | Worst key | Ratio |\n|---|---|--:|--:|--:|");
    for (shape, text) in [("20,000 operations", inputs::custom()), ("10,000 blocks", inputs::blocks(10_000))] {
        let full = best(|| parser.parse(&text, None)) * 1e3;
        for (what, line) in LINES {
            // Each key counts at its quickest, so that a slow spell of the machine is not taken for the worst key.
            let mut keys = vec![f64::INFINITY; line.len() + 1];
            for _ in 0..RUNS {
                let run = type_in_the_middle(&mut parser, &text, &format!("\n{line}"))?;
                keys.iter_mut().zip(run).for_each(|(best, key)| *best = best.min(key));
            }
            let worst = keys.into_iter().fold(0.0, f64::max) * 1e3;
            println!("| {shape} | {what} | {full:.0} ms | {worst:.2} ms | 1/{:.0} |", full / worst);
        }
    }
    Ok(())
}

/// The seconds that each key takes, as `typed` is typed at the end of the text's middle line.
pub fn type_in_the_middle(parser: &mut Parser, text: &str, typed: &str) -> Result<Vec<f64>> {
    let middle = text.len() / 2;
    let start = middle + text[middle..].find('\n').context("the input has one line")?;
    let line_start = text[..start].rfind('\n').map_or(0, |end| end + 1);
    let mut point = Point::new(text[..start].matches('\n').count(), start - line_start);
    let (mut text, mut tree) = (text.to_owned(), parser.parse(text, None).context("no tree")?);
    let mut seconds = Vec::new();
    for (at, key) in (start..).zip(typed.chars()) {
        text.insert(at, key);
        let end = if key == '\n' { Point::new(point.row + 1, 0) } else { Point::new(point.row, point.column + 1) };
        let started = Instant::now();
        tree.edit(&InputEdit {
            start_byte: at,
            old_end_byte: at,
            new_end_byte: at + 1,
            start_position: point,
            old_end_position: point,
            new_end_position: end,
        });
        let new = parser.parse(&text, Some(&tree)).context("no tree")?;
        seconds.push(started.elapsed().as_secs_f64());
        (tree, point) = (new, end);
    }
    Ok(seconds)
}
