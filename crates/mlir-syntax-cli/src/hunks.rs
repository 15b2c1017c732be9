//! Prints a comparison, for `diff` and for `passes --diff`.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use clap::Args;
use mlir_syntax::diff::{self, Change, Hunk, Line, Locations, Role};
use mlir_syntax::highlight::escape_controls;
use serde_json::{Value, json};

use crate::report::{self, Color, Format};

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
            Format::Json => json_lines(hunks).try_for_each(|line| writeln!(out, "{}", report::json(&line))),
            Format::Text => {
                let (mut text, is_coloured) = (String::new(), self.color.is_on());
                diff::paint(titles, hunks, &mut painter(&mut text, is_coloured));
                out.write_all(text.as_bytes())
            }
        }
    }
}

/// An object for each changed line.
pub fn json_lines(hunks: &[Hunk]) -> impl Iterator<Item = Value> {
    hunks.iter().flat_map(|hunk| &hunk.lines).filter(|line| line.change != Change::Kept).map(json_line)
}

pub fn json_line(line: &Line) -> Value {
    let change = match line.change {
        Change::Kept => "kept",
        Change::Removed => "removed",
        Change::Added => "added",
    };
    let mut object = json!({"change": change, "line": line.line, "text": line.text});
    if line.is_moved() {
        object["moved"] = line.counterpart.into();
    }
    if !line.renames.is_empty() {
        object["renamed"] = line.renames.iter().map(|(old, new)| (&line.text[old.clone()], &**new)).collect();
    }
    object
}

/// Adds the parts of a diff to a text that is fit for a terminal.
pub fn painter(text: &mut String, is_coloured: bool) -> impl FnMut(Role, &str) {
    move |role, part| {
        let style = match role {
            Role::LineEnd => return text.push('\n'),
            _ if !is_coloured || part.is_empty() => Style::new(),
            Role::Title => Style::new().bold(),
            Role::Ranges => AnsiColor::Cyan.on_default(),
            Role::Note => Style::new().dimmed(),
            Role::Code { change, is_moved, is_marked } => {
                let style = match (change, is_moved) {
                    (Change::Kept, _) => Style::new(),
                    (Change::Removed, false) => AnsiColor::Red.on_default(),
                    (Change::Added, false) => AnsiColor::Green.on_default(),
                    (Change::Removed, true) => AnsiColor::Magenta.on_default(),
                    (Change::Added, true) => AnsiColor::Blue.on_default(),
                };
                if is_marked { style.invert() } else { style }
            }
        };
        *text += &format!("{style}{}{style:#}", escape_controls(part));
    }
}
