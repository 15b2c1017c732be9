//! One file or standard input, and the language that it is in.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::ValueEnum;
use mlir_syntax::source;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Language {
    /// .mlir, .ttir, .ttgir, .cir, and a named file of any other extension
    Mlir,
    /// .tc: Linalg's Tensor Comprehensions
    #[value(alias = "linalg_tc", alias = "linalg-tc")]
    Tc,
}

impl Language {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "mlir" | "ttir" | "ttgir" | "cir" => Some(Self::Mlir),
            "tc" => Some(Self::Tc),
            _ => None,
        }
    }
}

pub struct Input {
    /// `None` for standard input.
    path: Option<PathBuf>,
    pub name: String,
    pub language: Language,
}

impl Input {
    pub fn new(path: &Path, language: Option<Language>) -> Self {
        let language = language.or_else(|| Language::of(path)).unwrap_or(Language::Mlir);
        if path == Path::new("-") {
            Self { path: None, name: "<stdin>".into(), language }
        } else {
            Self { path: Some(path.into()), name: path.to_string_lossy().into(), language }
        }
    }

    pub fn read(&self) -> Result<Vec<u8>> {
        self.path.as_ref().map_or_else(|| source::read(io::stdin()), source::read_file).context(self.name.clone())
    }

    /// Its length in bytes, or 0 if that is not known.
    pub fn size(&self) -> u64 {
        self.path.as_ref().and_then(|path| path.metadata().ok()).map_or(0, |metadata| metadata.len())
    }
}
