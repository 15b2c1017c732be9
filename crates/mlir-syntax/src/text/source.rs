//! Reading MLIR text, and refusing by name what is not.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::{error, fmt};

/// The extensions of files that hold MLIR. `cargo xtask generate` copies them from tree-sitter.json.
#[doc(hidden)]
pub const EXTENSIONS: &[&str] = &["mlir", "ttir", "ttgir", "cir", "qke"];

/// The most bytes that a text may have: tree-sitter counts them in 32 bits.
pub const MAX_LEN: usize = u32::MAX as usize - 1;

/// Why input could not be taken as text.
#[derive(Debug)]
#[non_exhaustive]
pub enum ReadError {
    /// The system could not open or read it.
    Io(io::Error),
    /// It is a folder.
    Folder,
    /// It is longer than [`MAX_LEN`].
    TooLarge,
    /// It is UTF-16 or UTF-32.
    WideText,
    /// It is MLIR's binary format.
    Bytecode,
    /// A piece would take more memory than [`PieceReader::memory_limit`](crate::PieceReader::memory_limit) allows.
    OverMemoryLimit {
        /// Where the piece starts.
        line: usize,
    },
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Io(error) => return error.fmt(f),
            Self::OverMemoryLimit { line } => {
                return write!(f, "parsing the piece that starts on line {line} would take more memory than the limit");
            }
            Self::Folder => "is a folder (a directory), not a file",
            Self::TooLarge => "is too large: tree-sitter parses at most 4 GiB",
            Self::WideText => "is UTF-16 or UTF-32 text; save it as UTF-8",
            Self::Bytecode => "is MLIR bytecode, not text; convert it with `mlir-opt FILE -o FILE.mlir`",
        })
    }
}

impl error::Error for ReadError {}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> Self {
        Self::Io(error)
    }
}

/// Reads a file. Bytes that are not UTF-8 are kept, as LLVM keeps them in strings and comments.
pub fn read_file(path: impl AsRef<Path>) -> Result<Vec<u8>, ReadError> {
    let metadata = path.as_ref().metadata()?;
    if metadata.is_dir() {
        return Err(ReadError::Folder);
    }
    let len = usize::try_from(metadata.len()).ok().filter(|&len| len <= MAX_LEN);
    read_expecting(len.ok_or(ReadError::TooLarge)?, File::open(path)?)
}

/// Reads a stream to its end, as [`read_file`] does a file.
pub fn read(reader: impl Read) -> Result<Vec<u8>, ReadError> {
    read_expecting(0, reader)
}

fn read_expecting(len: usize, reader: impl Read) -> Result<Vec<u8>, ReadError> {
    let mut reader = reader.take(MAX_LEN as u64 + 1);
    let mut text = Vec::new();
    reader.by_ref().take(4).read_to_end(&mut text)?;
    refuse_other_formats(&text)?;
    text.try_reserve_exact(len).map_err(io::Error::from)?;
    reader.read_to_end(&mut text)?;
    if text.len() > MAX_LEN { Err(ReadError::TooLarge) } else { Ok(text) }
}

pub(crate) fn refuse_other_formats(start: &[u8]) -> Result<(), ReadError> {
    match start {
        [b'M', b'L', 0xEF, b'R', ..] => Err(ReadError::Bytecode),
        [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..] | [1..=255, 0, _, 0, ..] | [0, _, 0, 1..=255, ..] => {
            Err(ReadError::WideText)
        }
        _ => Ok(()),
    }
}
