//! `mlir-syntax highlight`

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use bytesize::ByteSize;
use clap::{Args, ValueEnum};
use mlir_syntax::highlight::{self, Highlighter, escape_html};

use crate::input::{Input, Language, MemoryLimit};
use crate::report::{Color, Report};

const EXAMPLES: &str = "\
Examples:
  mlir-syntax highlight model.mlir --elide 80
  mlir-syntax highlight model.mlir --format html > model.html
  mlir-opt model.mlir --cse --mlir-print-ir-after-all 2>&1 | mlir-syntax highlight --color always | less -R";

/// Print files in colour, for a terminal or as a web page
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// Files, or - for standard input
    #[arg(value_name = "FILE", default_value = "-")]
    paths: Vec<PathBuf>,
    /// What to write
    #[arg(long, value_enum, default_value = "ansi")]
    format: Format,
    /// When the ansi format has colours
    #[arg(long, value_enum, value_name = "WHEN", default_value = "auto")]
    color: Color,
    /// Shorten the payload of each constant that is longer than this
    #[arg(long, value_name = "BYTES")]
    elide: Option<ByteSize>,
    /// Read the input as this, whatever its extension
    #[arg(long, value_enum)]
    language: Option<Language>,
    #[command(flatten)]
    limit: MemoryLimit,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Format {
    /// Text for a terminal
    Ansi,
    /// One self-contained page
    Html,
}

impl Arguments {
    pub fn run(self, out: &mut impl Write, report: &mut Report) -> Result<()> {
        let inputs: Vec<Input> = self.paths.iter().map(|path| Input::new(path, self.language)).collect();
        let mut highlighters = [None, None];
        let mut page_is_open = false;
        for input in &inputs {
            let text = match input
                .pieces(self.limit)
                .map(|piece| Ok(piece?.text().to_vec()))
                .collect::<Result<Vec<_>>>()
                .map(|texts| texts.concat())
            {
                Ok(text) => text,
                Err(error) => {
                    out.flush()?;
                    report.failure(format_args!("{error:#}"));
                    continue;
                }
            };
            let highlighter = highlighters[input.language as usize].get_or_insert_with(|| self.highlighter(input));
            if self.format == Format::Ansi {
                highlighter.write(&text, out)?;
                continue;
            }
            if !std::mem::replace(&mut page_is_open, true) {
                open_page(out, &input.name)?;
            }
            if inputs.len() > 1 {
                writeln!(out, "<h2>{}</h2>", escape_html(&input.name))?;
            }
            // A browser drops a line break that directly follows `<pre>`.
            write!(out, "<pre><code>")?;
            highlighter.write(&text, out)?;
            writeln!(out, "</code></pre>")?;
        }
        if page_is_open {
            writeln!(out, "</body>\n</html>")?;
        }
        Ok(())
    }

    fn highlighter(&self, input: &Input) -> Highlighter {
        let language = match input.language {
            Language::Mlir => highlight::Language::Mlir,
            Language::Tc => highlight::Language::Tc,
        };
        let format = match self.format {
            Format::Html => highlight::Format::Html,
            Format::Ansi if self.color.is_on() => highlight::Format::Ansi,
            Format::Ansi => highlight::Format::Plain,
        };
        let highlighter = Highlighter::new(language, format);
        match self.elide {
            Some(size) => highlighter.elide(size.0.try_into().unwrap_or(usize::MAX)),
            None => highlighter,
        }
    }
}

fn open_page(out: &mut impl Write, title: &str) -> std::io::Result<()> {
    writeln!(out, "<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\">")?;
    writeln!(out, "<meta name=\"viewport\" content=\"width=device-width\">")?;
    writeln!(out, "<title>{}</title>", escape_html(title))?;
    writeln!(out, "<style>\n{}</style>\n</head>\n<body>", highlight::stylesheet())
}
