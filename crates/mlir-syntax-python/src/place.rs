//! Places, and the exceptions that name them.

use std::fmt::{self, Display};
use std::path::Path;
use std::sync::Arc;

use mlir_syntax::Position;
use mlir_syntax::source::ReadError;
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

pyo3::import_exception!(mlir_syntax, Error);

/// Where something is written. Lines and columns count from 1.
#[pyclass(module = "mlir_syntax", frozen, eq, hash, str)]
#[derive(Clone, PartialEq, Hash)]
pub struct Place {
    file: Arc<str>,
    #[pyo3(get)]
    line: usize,
    #[pyo3(get)]
    column: usize,
}

#[pymethods]
impl Place {
    #[getter]
    pub fn file(&self) -> &str {
        &self.file
    }

    fn __repr__(&self) -> String {
        format!("<Place {self}>")
    }
}

impl Place {
    pub fn new(file: Arc<str>, position: Position) -> Self {
        Self { file, line: position.line, column: position.column }
    }

    /// The start of a line.
    pub fn line(file: Arc<str>, line: usize) -> Self {
        Self { file, line, column: 1 }
    }

    /// A position within a text that starts on this line.
    pub fn further(&self, position: Position) -> Self {
        Self { file: self.file.clone(), line: self.line + position.line - 1, column: position.column }
    }

    pub fn error(&self, cause: impl Display) -> PyErr {
        Error::new_err((format!("{self}: {cause}"), self.file.to_string(), self.line, self.column))
    }
}

impl Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}:{}", self.file, self.line, self.column)
    }
}

/// The system's errors become `FileNotFoundError` and its kin.
pub fn read_error(path: &Path, error: ReadError) -> PyErr {
    match &error {
        ReadError::Io(io) if io.raw_os_error().is_some() => {
            let text = io.to_string();
            let words = text.split(" (os error").next().unwrap_or_default();
            PyOSError::new_err((io.raw_os_error(), words.to_owned(), path.as_os_str().to_owned()))
        }
        _ => file_error(path, error),
    }
}

pub fn file_error(path: &Path, cause: impl Display) -> PyErr {
    Error::new_err((format!("{}: {cause}", path.display()), path.display().to_string()))
}
