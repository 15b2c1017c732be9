//! One measure of one grammar, in a process of its own.

use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::{Args, ValueEnum};
use tree_sitter::{Language, Parser};
use tree_sitter_highlight::{HighlightConfiguration, Highlighter};
use tree_sitter_language::LanguageFn;

use super::best;
use super::keystrokes::type_in_the_middle;

#[derive(Args)]
pub struct Probe {
    measure: Measure,
    library: PathBuf,
    query: PathBuf,
    input: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
enum Measure {
    Parse,
    Keystroke,
    Highlight,
    Memory,
}

impl Probe {
    /// Prints milliseconds, or bytes of tree per byte of text.
    pub fn run(self) -> Result<()> {
        // SAFETY: the library is a tree-sitter parser that the benchmark has just built, and stays loaded.
        let language = Language::new(unsafe {
            let library = Box::leak(Box::new(libloading::Library::new(&self.library)?));
            LanguageFn::from_raw(*library.get(b"tree_sitter_mlir")?)
        });
        let text = fs::read_to_string(&self.input)?;
        let mut parser = Parser::new();
        parser.set_language(&language)?;
        let figure = match self.measure {
            Measure::Parse => best(|| parser.parse(&text, None)) * 1e3,
            Measure::Keystroke => keystroke(&mut parser, &text)? * 1e3,
            Measure::Highlight => highlight(language, &fs::read_to_string(&self.query)?, &text)? * 1e3,
            Measure::Memory => {
                let resident = || memory_stats::memory_stats().context("cannot read this process's memory");
                let before = resident()?.physical_mem;
                let _tree = parser.parse(&text, None);
                resident()?.physical_mem.saturating_sub(before) as f64 / text.len() as f64
            }
        };
        println!("{figure}");
        Ok(())
    }
}

/// The mean, while a new operation is typed in the middle of the text.
fn keystroke(parser: &mut Parser, text: &str) -> Result<f64> {
    let keys = type_in_the_middle(parser, text, "\n%z = x.a(%5)")?;
    Ok(keys.iter().sum::<f64>() / keys.len() as f64)
}

/// A parse and the grammar's own highlights query, without locals.
fn highlight(language: Language, query: &str, text: &str) -> Result<f64> {
    let mut configuration = HighlightConfiguration::new(language, "mlir", query, "", "")?;
    let names: Vec<String> = configuration.names().iter().map(|&name| name.into()).collect();
    configuration.configure(&names);
    let mut highlighter = Highlighter::new();
    Ok(best(|| highlighter.highlight(&configuration, text.as_bytes(), None, None, |_| None).map(Iterator::count)))
}
