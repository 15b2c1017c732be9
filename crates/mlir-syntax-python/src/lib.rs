//! The module `mlir_syntax._native`: the library as Python's types. `_native.pyi` documents them.
//!
//! An object is a shared document and a number within it, so none can outlive the memory that it reads.

mod attribute;
mod constant;
mod diff;
mod document;
mod html;
mod log;
mod operation;
mod place;
mod region;
mod source;
mod value;

use std::ffi::OsString;
use std::path::PathBuf;

use mlir_syntax::{Piece, PieceReader, highlight};
use pyo3::prelude::*;

/// Runs the command line, and gives its exit status.
#[pyfunction]
fn main(py: Python, words: Vec<OsString>, own_path: Option<PathBuf>) -> u8 {
    py.detach(|| mlir_syntax_cli::main(words, own_path))
}

/// The start, the end and the capture of each coloured span, in bytes.
#[pyfunction]
fn captures(py: Python, text: &[u8]) -> Vec<(usize, usize, &'static str)> {
    let of_piece = |piece: Piece| {
        let (start, own) = (piece.offset() as usize, highlight::captures(piece.document(), 0..piece.text().len()));
        own.into_iter().map(move |(span, name)| (start + span.start, start + span.end, name))
    };
    py.detach(|| PieceReader::new(text).map_while(Result::ok).filter(Piece::is_mlir).flat_map(of_piece).collect())
}

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        captures,
        constant::Constant,
        diff::{Diff, diff},
        document::{Document, Finding, load, parse},
        log::{Message, Pass, passes},
        main,
        operation::Operation,
        place::Place,
        region::{Block, Region},
        value::{Type, Value},
    };

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        // SAFETY: this module has a copy of tree-sitter of its own, whose symbols it does not export, and which
        // nothing has called yet. Another tree-sitter in the process keeps its allocator.
        unsafe { mlir_syntax_cli::allocator::install() };
        module.add("EXTENSIONS", mlir_syntax::source::EXTENSIONS)?;
        module.add("__version__", env!("CARGO_PKG_VERSION"))
    }
}
