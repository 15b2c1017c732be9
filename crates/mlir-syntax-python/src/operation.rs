//! Operations, and walks over them.

use std::borrow::Cow;

use mlir_syntax::highlight::escape_controls;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::place::Place;
use crate::region::Region;
use crate::source::Source;
use crate::value::Value;
use crate::{attribute, html};

/// A few bytes, as in `%x:999999999`, can claim more results than there is memory for.
const MOST_RESULTS: usize = 1 << 20;

/// An operation, in generic or custom form. `str()` gives its text.
#[pyclass(module = "mlir_syntax", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Operation {
    source: Source,
    id: u32,
}

impl Operation {
    pub fn new(source: &Source, view: mlir_syntax::Operation) -> Self {
        Self { source: source.clone(), id: view.id() }
    }

    fn view(&self) -> mlir_syntax::Operation<'_> {
        mlir_syntax::Operation::from_id(&self.source, self.id).expect("the id is of this document")
    }
}

#[pymethods]
impl Operation {
    /// As written, without quotes: `arith.addi`, or `return` where the prefix is left out.
    #[getter]
    fn name(&self) -> Cow<'_, str> {
        self.view().name()
    }

    /// The values that it uses, outside its regions.
    #[getter]
    fn operands(&self) -> Vec<Value> {
        self.view().operands().map(|name| Value::new(&self.source, name)).collect()
    }

    /// The values that it defines. `%pair:2` is two.
    #[getter]
    fn results(&self) -> PyResult<Vec<Value>> {
        let (view, count) = (self.view(), self.view().result_count());
        if count > MOST_RESULTS {
            return Err(self.place().error(format_args!("{count} results are too many to list")));
        }
        Ok(view.results().flat_map(|name| Value::all_of(&self.source, name)).collect())
    }

    /// The arguments that a custom form declares for its regions, as `func.func` and `scf.for` do.
    #[getter]
    fn arguments(&self) -> Vec<Value> {
        self.view().arguments().map(|name| Value::new(&self.source, name)).collect()
    }

    /// Its properties and attributes by name, as Python values.
    #[getter]
    fn attributes<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        attribute::dictionary(py, &self.source, self.view().attributes(), 0)
    }

    /// The attributes that a custom form gives no name, such as the 1 of `arith.constant 1 : i32`.
    #[getter]
    fn literals<'py>(&self, py: Python<'py>) -> PyResult<Vec<Bound<'py, PyAny>>> {
        self.view().unnamed_attributes().map(|view| attribute::value(py, &self.source, view, 0)).collect()
    }

    /// The bare words of a custom form, such as `slt` in `arith.cmpi slt, %a, %b`.
    #[getter]
    fn keywords(&self) -> Vec<Cow<'_, str>> {
        self.view().keywords().collect()
    }

    /// The name of the symbol that it defines, without `@`.
    #[getter]
    fn symbol(&self) -> Option<Cow<'_, str>> {
        self.view().symbol().map(|name| name.bare())
    }

    /// Its regions.
    #[getter]
    fn regions(&self) -> Vec<Region> {
        self.view().regions().map(|view| Region::new(&self.source, view)).collect()
    }

    /// The operation whose region holds it.
    #[getter]
    fn parent(&self) -> Option<Self> {
        self.view().parent().map(|view| Self::new(&self.source, view))
    }

    /// Where its name is written.
    #[getter]
    fn place(&self) -> Place {
        self.source.place(self.view().name_span().start)
    }

    /// This operation and those within it, or those of one name among them.
    #[pyo3(signature = (name = None))]
    fn walk(&self, name: Option<&str>) -> Walk {
        Walk::new(&self.source, self.view().walk(), name)
    }

    fn __str__(&self) -> String {
        self.source.excerpt(self.view().span())
    }

    fn __repr__(&self) -> String {
        escape_controls(&format!("<Operation {} at {}>", self.name(), self.place()))
    }

    fn _repr_html_(&self) -> String {
        // With the indent of its first line, the lines of its regions stay in place.
        let (span, text) = (self.view().span(), self.source.text());
        let indent = text[..span.start].iter().rev().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
        html::code(&text[span.start - indent..span.end])
    }
}

/// An iterator of operations.
#[pyclass(module = "mlir_syntax")]
pub struct Walk {
    source: Source,
    ids: std::vec::IntoIter<u32>,
}

impl Walk {
    pub fn new<'d>(source: &Source, all: impl Iterator<Item = mlir_syntax::Operation<'d>>, name: Option<&str>) -> Self {
        let fits = |own: &str, name: &str| name.strip_suffix('*').map_or(own == name, |start| own.starts_with(start));
        let ids = all.filter(|view| name.is_none_or(|name| fits(&view.name(), name))).map(|view| view.id());
        Self { source: source.clone(), ids: ids.collect::<Vec<_>>().into_iter() }
    }
}

#[pymethods]
impl Walk {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&mut self) -> Option<Operation> {
        self.ids.next().map(|id| Operation { source: self.source.clone(), id })
    }
}
