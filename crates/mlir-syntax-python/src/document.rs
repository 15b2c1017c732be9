//! Reading a text, and what is asked of the whole of it.

use std::path::{Path, PathBuf};

use mlir_syntax::Diagnostic;
use mlir_syntax::highlight::escape_controls;
use mlir_syntax::lit::Test;
use mlir_syntax::source::{self, ReadError};
use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};

use crate::constant::Constant;
use crate::html;
use crate::operation::{Operation, Walk};
use crate::place::{Place, read_error};
use crate::source::Source;

#[derive(FromPyObject)]
pub enum Text {
    #[pyo3(annotation = "str")]
    String(PyBackedStr),
    #[pyo3(annotation = "bytes")]
    Bytes(PyBackedBytes),
}

impl Text {
    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::String(text) => text.as_bytes(),
            Self::Bytes(bytes) => bytes,
        }
    }
}

/// Parses MLIR in any dialect. Text with errors gives a document too: see `Document.findings`.
#[pyfunction]
#[pyo3(signature = (text, *, name = "<text>"))]
pub fn parse(py: Python, text: Text, name: &str) -> PyResult<Document> {
    py.detach(|| Document::new(Path::new(name), source::read(text.bytes())))
}

/// As `parse`, for a file.
#[pyfunction]
pub fn load(py: Python, path: PathBuf) -> PyResult<Document> {
    py.detach(|| Document::new(&path, source::read_file(&path)))
}

/// Parsed MLIR. `str()` gives its text.
#[pyclass(module = "mlir_syntax", frozen)]
pub struct Document(pub Source);

impl Document {
    fn new(name: &Path, text: Result<Vec<u8>, ReadError>) -> PyResult<Self> {
        let document = mlir_syntax::Document::parse(text.map_err(|error| read_error(name, error))?);
        Ok(Self(Source::new(document, Place::line(name.to_string_lossy().into(), 1))))
    }
}

#[pymethods]
impl Document {
    /// The operations at the top level.
    #[getter]
    fn operations(&self) -> Vec<Operation> {
        self.0.operations().map(|view| Operation::new(&self.0, view)).collect()
    }

    /// Every operation, each before those in its regions. `name` picks some as written: `return`, `arith.*`.
    #[pyo3(signature = (name = None))]
    fn walk(&self, name: Option<&str>) -> Walk {
        Walk::new(&self.0, self.0.walk(), name)
    }

    /// Every dense, sparse and resource constant, and every dense array.
    fn constants(&self) -> Vec<Constant> {
        self.0.named_constants().map(|(name, view)| Constant::new(&self.0, view, name.map(Into::into))).collect()
    }

    /// What `mlir-syntax check` reports, with `--filecheck` if that is asked for.
    #[pyo3(signature = (*, filecheck = false))]
    fn findings(&self, py: Python, filecheck: bool) -> Vec<Finding> {
        let finding = |found: &Diagnostic| Finding {
            place: self.0.place(found.span().start),
            rule: found.rule(),
            severity: found.severity().to_string(),
            message: found.message().into(),
        };
        py.detach(|| findings(&self.0, filecheck).iter().map(finding).collect())
    }

    fn __str__(&self) -> String {
        self.0.excerpt(0..self.0.text().len())
    }

    fn __repr__(&self) -> String {
        format!("<Document {}>", escape_controls(self.0.name()))
    }

    fn _repr_html_(&self) -> String {
        html::code(self.0.text())
    }
}

fn findings(document: &mlir_syntax::Document, filecheck: bool) -> Vec<Diagnostic> {
    let (mut all, text) = (document.diagnostics(), document.text());
    all.extend(filecheck.then(|| Test::new([text])).flatten().iter().flat_map(Test::diagnostics));
    all.retain(|found| !found.is_expected() && !found.is_turned_off(text, &[]));
    all.sort_by_key(|found| found.span().start);
    all
}

/// A fault in a document.
#[pyclass(module = "mlir_syntax", frozen, get_all)]
pub struct Finding {
    place: Place,
    rule: &'static str,
    severity: String,
    message: String,
}

#[pymethods]
impl Finding {
    fn __str__(&self) -> String {
        escape_controls(&format!("{}: {}: {}", self.place, self.severity, self.message))
    }

    fn __repr__(&self) -> String {
        format!("<Finding {}>", self.__str__())
    }
}
