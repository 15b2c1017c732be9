//! `mlir-syntax highlight`

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use bytesize::ByteSize;
use clap::{Args, ValueEnum};
use mlir_syntax::Piece;
use mlir_syntax::highlight::{self, Highlighter, escape_html};

use crate::input::{Input, Language, MemoryLimit};
use crate::recent::Recent;
use crate::report::{Color, Report};
use crate::stream;

const EXAMPLES: &str = "\
Examples:
  mlir-syntax highlight model.mlir --elide 80
  mlir-syntax highlight model.mlir --format html > model.html
  mlir-opt model.mlir --cse --mlir-print-ir-after-all 2>&1 | mlir-syntax highlight --color always | less -R";

/// A longer piece is coloured as it is printed, so that memory holds no second copy of it.
const MOST_PAINTED_AHEAD: usize = 4 << 20;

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
        let highlighters = [Language::Mlir, Language::Tc].map(|language| self.highlighter(language));
        let recent = Recent::default();
        let paint = |input: &Input, piece: Piece| {
            let highlighter = &highlighters[input.language as usize];
            let painted = |text: &[u8]| {
                let mut painted = Vec::new();
                highlighter.write(text, &mut painted).expect("a vector takes any bytes, and the text is short");
                Arc::<[u8]>::from(painted)
            };
            let (text, body) = (piece.text(), piece.body());
            let parts = (text.len() <= MOST_PAINTED_AHEAD && piece.is_mlir()).then(|| {
                [painted(&text[..text.len() - body.len()]), recent.get(&piece, || painted(body), |body| body.len())]
            });
            Ok((piece, parts))
        };
        let mut page = Page { has_headings: inputs.len() > 1, is_open: false };
        stream::each(&inputs, self.limit, out, report, paint, |input, (piece, parts), out, _| {
            if self.format == Format::Html && piece.offset() == 0 {
                page.start_file(out, &input.name)?;
            }
            match parts {
                Some(parts) => parts.iter().try_for_each(|part| out.write_all(part))?,
                None if piece.is_mlir() => highlighters[input.language as usize].write(piece.text(), out)?,
                None => highlighters[input.language as usize].write_uncoloured(piece.text(), out)?,
            }
            Ok(())
        })?;
        if page.is_open {
            writeln!(out, "</code></pre>\n</body>\n</html>")?;
        }
        Ok(())
    }

    fn highlighter(&self, language: Language) -> Highlighter {
        let language = match language {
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

struct Page {
    has_headings: bool,
    is_open: bool,
}

impl Page {
    fn start_file(&mut self, out: &mut impl Write, name: &str) -> io::Result<()> {
        if std::mem::replace(&mut self.is_open, true) {
            writeln!(out, "</code></pre>")?;
        } else {
            writeln!(out, "<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\">")?;
            writeln!(out, "<meta name=\"viewport\" content=\"width=device-width\">")?;
            writeln!(out, "<title>{}</title>", escape_html(name))?;
            writeln!(out, "<style>\n{}</style>\n</head>\n<body>", highlight::stylesheet())?;
        }
        if self.has_headings {
            writeln!(out, "<h2>{}</h2>", escape_html(name))?;
        }
        // A browser drops a line break that directly follows `<pre>`.
        write!(out, "<pre><code>")
    }
}
