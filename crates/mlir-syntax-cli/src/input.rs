//! One file or standard input, and the language that it is in.

use std::fs::File;
use std::io;
use std::iter::once;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, anyhow, ensure};
use bytesize::ByteSize;
use clap::{Args, ValueEnum};
use mlir_syntax::source::{self, ReadError};
use mlir_syntax::{Piece, PieceReader};
use mlir_syntax_host::settings::Settings;
use mlir_syntax_host::unpack::Unpacked;

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Language {
    /// .mlir and its kin, such as .ttir, and a named file of any other extension
    Mlir,
    /// .tc: Linalg's Tensor Comprehensions
    #[value(alias = "linalg_tc", alias = "linalg-tc")]
    Tc,
}

impl Language {
    pub fn of(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "tc" => Some(Self::Tc),
            other => source::EXTENSIONS.contains(&other).then_some(Self::Mlir),
        }
    }
}

#[derive(Clone)]
pub struct Input {
    path: Option<PathBuf>,
    pub name: String,
    pub language: Language,
    /// The defaults, unless the module `search` found this input.
    pub settings: Arc<Settings>,
    is_to_rewrite: bool,
}

impl Input {
    pub fn new(path: &Path, language: Option<Language>) -> Self {
        let language = language.or_else(|| Language::of(path)).unwrap_or(Language::Mlir);
        let (path, name) = match path == Path::new("-") {
            true => (None, "<stdin>".into()),
            false => (Some(path.into()), path.to_string_lossy().into()),
        };
        Self { path, name, language, settings: Arc::default(), is_to_rewrite: false }
    }

    /// For a command that writes the text back. Its pieces then add up to the file: a log keeps its prefixes
    /// and colour codes, and a compressed file is refused.
    pub fn for_rewriting(self) -> Self {
        Self { is_to_rewrite: true, ..self }
    }

    pub fn with_settings(self, settings: Arc<Settings>) -> Self {
        Self { settings, ..self }
    }

    /// As a command line has it: `-` for standard input.
    pub fn argument(&self) -> &Path {
        self.path().unwrap_or(Path::new("-"))
    }

    /// `None` for standard input.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn require_mlir(&self) -> Result<()> {
        ensure!(
            self.path().and_then(Language::of) != Some(Language::Tc),
            "{}: this command reads only MLIR",
            self.name
        );
        Ok(())
    }

    /// Its pieces, as they arrive, unpacked and without a log's prefixes and colour codes.
    /// A `.tc` file is one piece, of which only the text has a meaning.
    pub fn pieces(&self, limit: MemoryLimit) -> impl Iterator<Item = Result<Piece>> {
        let limit = limit.memory_limit;
        let pieces: Box<dyn Iterator<Item = Result<Piece, ReadError>>> = match (self.language, self.path()) {
            (Language::Tc, path) => {
                Box::new(once(path.map_or_else(|| source::read(io::stdin()), source::read_file).map(Piece::new)))
            }
            (Language::Mlir, _) => match self.open(limit.0) {
                Ok(reader) => Box::new(reader),
                Err(error) => Box::new(once(Err(error))),
            },
        };
        pieces.map(move |piece| {
            piece.map_err(|error| match error {
                ReadError::OverMemoryLimit { .. } => {
                    anyhow!("{}: {error} of {limit}; raise it with --memory-limit", self.name)
                }
                _ => anyhow!("{}: {error}", self.name),
            })
        })
    }

    fn open(&self, limit: u64) -> Result<PieceReader<Unpacked>, ReadError> {
        let text = match self.path() {
            None => Unpacked::new(io::stdin(), limit)?,
            Some(path) if path.is_dir() => return Err(ReadError::Folder),
            Some(path) => Unpacked::new(File::open(path)?, limit)?,
        };
        if let Some(format) = text.format.filter(|_| self.is_to_rewrite) {
            return Err(io::Error::other(format!("is compressed with {format}, so it is left as it is")).into());
        }
        let reader = PieceReader::new(text).memory_limit(limit);
        Ok(if self.is_to_rewrite { reader } else { reader.clean_logs() })
    }
}

/// The flag of every command that reads MLIR.
#[derive(Clone, Copy, Args)]
pub struct MemoryLimit {
    /// Refuse a module, test case or dump that would take more memory than this to parse
    #[arg(long, value_name = "SIZE", default_value = "16GiB")]
    memory_limit: ByteSize,
}
