//! Comparing two texts as IR.

use std::borrow::Cow;

use mlir_syntax::PieceReader;
use mlir_syntax::diff::{self as library, Change, Code, Hunk, Locations};
use pyo3::prelude::*;

use crate::document::{Document, Text};
use crate::html;
use crate::place::read_error;

/// One side of a comparison.
#[derive(FromPyObject)]
pub enum Side {
    #[pyo3(annotation = "Document")]
    Document(Py<Document>),
    #[pyo3(annotation = "str | bytes")]
    Text(Text),
}

impl Side {
    /// `title` names a side that is only text.
    fn read(&self, title: &str, locations: Locations) -> PyResult<(String, Vec<Code>)> {
        let (title, text) = match self {
            Self::Document(document) => (document.get().0.name(), document.get().0.text()),
            Self::Text(text) => (title, text.bytes()),
        };
        let code = PieceReader::new(text).clean_logs().map(|piece| Ok(Code::read(&piece?, locations)));
        Ok((title.into(), code.collect::<Result<_, _>>().map_err(|error| read_error(title.as_ref(), error))?))
    }
}

pub fn locations(are_compared: bool) -> Locations {
    if are_compared { Locations::Compared } else { Locations::Ignored }
}

/// Compares two texts as IR: the names of values, blocks and aliases, layout and comments do not count.
#[pyfunction]
#[pyo3(signature = (before, after, *, locations = false, context = 3))]
pub fn diff(py: Python, before: Side, after: Side, locations: bool, context: usize) -> PyResult<Diff> {
    let locations = self::locations(locations);
    py.detach(|| {
        let ((first, before), (second, after)) = (before.read("before", locations)?, after.read("after", locations)?);
        Ok(Diff { titles: [first, second], hunks: library::compare(&before, &after, context) })
    })
}

/// How two texts differ. It is false if they are the same IR, and `str()` gives it as a unified diff.
#[pyclass(module = "mlir_syntax", frozen)]
pub struct Diff {
    pub titles: [String; 2],
    pub hunks: Vec<Hunk>,
}

impl Diff {
    fn lines(&self, change: Change) -> Vec<(usize, Cow<'_, str>)> {
        let lines = self.hunks.iter().flat_map(|hunk| &hunk.lines).filter(|line| line.change == change);
        lines.map(|line| (line.line, line.text.as_str().into())).collect()
    }
}

#[pymethods]
impl Diff {
    /// The number and the text of each line that only the first has.
    #[getter]
    fn removed(&self) -> Vec<(usize, Cow<'_, str>)> {
        self.lines(Change::Removed)
    }

    /// The number and the text of each line that only the second has.
    #[getter]
    fn added(&self) -> Vec<(usize, Cow<'_, str>)> {
        self.lines(Change::Added)
    }

    fn __bool__(&self) -> bool {
        !self.hunks.is_empty()
    }

    fn __str__(&self) -> String {
        library::render(self.titles.each_ref().map(String::as_str), &self.hunks)
    }

    fn __repr__(&self) -> String {
        format!("<Diff -{} +{}>", self.removed().len(), self.added().len())
    }

    fn _repr_html_(&self) -> String {
        html::diff(self.titles.each_ref().map(String::as_str), &self.hunks)
    }
}
