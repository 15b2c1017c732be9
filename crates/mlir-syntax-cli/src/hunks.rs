//! Prints a comparison, for `diff` and for `passes --diff`.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use clap::Args;
use mlir_syntax::diff::{Change, Hunk, Line, Locations};
use mlir_syntax::highlight::escape_controls;
use serde_json::json;

use crate::report::{self, Color, Format};

/// A line of context is cut after this many bytes: it may hold a model's weights.
const LONGEST_CONTEXT: usize = 2000;

/// The flags of the commands that compare.
#[derive(Args)]
pub struct Options {
    /// Count a changed location as a change
    #[arg(long)]
    locations: bool,
    /// How many unchanged lines to show around a change
    #[arg(long, short = 'U', value_name = "LINES", default_value = "3")]
    pub context: usize,
    /// What to write
    #[arg(long, value_enum, default_value = "text")]
    pub format: Format,
    /// When the text format has colours
    #[arg(long, value_enum, value_name = "WHEN", default_value = "auto")]
    pub color: Color,
}

impl Options {
    pub fn locations(&self) -> Locations {
        if self.locations { Locations::Compared } else { Locations::Ignored }
    }

    /// `titles` name the two sides.
    pub fn print(&self, titles: [&str; 2], hunks: &[Hunk], out: &mut impl Write) -> io::Result<()> {
        match self.format {
            Format::Json => hunks.iter().flat_map(|hunk| &hunk.lines).try_for_each(|line| print_json(line, out)),
            Format::Text if hunks.is_empty() => Ok(()),
            Format::Text => Unified { is_coloured: self.color.is_on(), out }.print(titles, hunks),
        }
    }
}

fn print_json(line: &Line, out: &mut impl Write) -> io::Result<()> {
    let change = match line.change {
        Change::Kept => return Ok(()),
        Change::Removed => "removed",
        Change::Added => "added",
    };
    writeln!(out, "{}", report::json(&json!({"change": change, "line": line.line, "text": line.text})))
}

pub fn sign(change: Change) -> &'static str {
    match change {
        Change::Kept => " ",
        Change::Removed => "-",
        Change::Added => "+",
    }
}

/// A line's text in parts, of which every second is marked.
pub fn segments(line: &Line) -> impl Iterator<Item = &str> {
    let ends = line.marks.iter().flat_map(|mark| [mark.start, mark.end]).chain([line.text.len()]);
    ends.scan(0, |start, end| Some(&line.text[std::mem::replace(start, end)..end]))
}

/// A text with its middle left out, if it has more than `most` bytes.
pub fn shorten(text: &str, most: usize) -> String {
    if text.len() <= most {
        return text.into();
    }
    let head = (0..=most / 2).rfind(|&at| text.is_char_boundary(at)).unwrap_or(0);
    let tail = (text.len() - most / 4..text.len()).find(|&at| text.is_char_boundary(at)).unwrap_or(text.len());
    format!("{}…({} bytes elided)…{}", &text[..head], tail - head, &text[tail..])
}

struct Unified<'a, W> {
    is_coloured: bool,
    out: &'a mut W,
}

impl<W: Write> Unified<'_, W> {
    fn print(&mut self, [before, after]: [&str; 2], hunks: &[Hunk]) -> io::Result<()> {
        for title in [format!("--- {before}"), format!("+++ {after}")] {
            self.paint(&title, Style::new().bold())?;
            writeln!(self.out)?;
        }
        hunks.iter().try_for_each(|hunk| self.hunk(hunk))
    }

    fn hunk(&mut self, hunk: &Hunk) -> io::Result<()> {
        let without = |change| hunk.lines.iter().filter(|line| line.change != change).count();
        let (before, after) = (without(Change::Added), without(Change::Removed));
        let ranges = format!("@@ -{},{before} +{},{after} @@", hunk.before_line, hunk.after_line);
        self.paint(&ranges, AnsiColor::Cyan.on_default())?;
        if let Some(within) = &hunk.within {
            self.paint(&format!(" {within}"), Style::new().bold())?;
        }
        writeln!(self.out)?;
        hunk.lines.iter().try_for_each(|line| self.line(line))
    }

    fn line(&mut self, line: &Line) -> io::Result<()> {
        let style = match line.change {
            Change::Kept => return writeln!(self.out, " {}", escape_controls(&shorten(&line.text, LONGEST_CONTEXT))),
            Change::Removed => AnsiColor::Red.on_default(),
            Change::Added => AnsiColor::Green.on_default(),
        };
        self.paint(sign(line.change), style)?;
        for (text, style) in segments(line).zip([style, style.invert()].into_iter().cycle()) {
            self.paint(text, style)?;
        }
        writeln!(self.out)
    }

    fn paint(&mut self, text: &str, style: Style) -> io::Result<()> {
        let style = if self.is_coloured && !text.is_empty() { style } else { Style::new() };
        write!(self.out, "{style}{}{style:#}", escape_controls(text))
    }
}
