//! Values and their types.

use std::borrow::Cow;

use mlir_syntax::{Dimension, Name};
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::operation::Operation;
use crate::place::Place;
use crate::source::Source;

/// A result or an argument. Every use of it gives an equal object.
#[pyclass(module = "mlir_syntax", frozen, eq, hash)]
#[derive(Clone, PartialEq, Hash)]
pub struct Value {
    source: Source,
    /// Of its definition, or of this use if it has none.
    id: u32,
    /// The 1 of `%pair#1`.
    number: u32,
}

impl Value {
    pub fn new(source: &Source, name: Name) -> Self {
        let id = name.definition().unwrap_or(name).id();
        Self { source: source.clone(), id, number: name.result_number().unwrap_or(0) }
    }

    /// The values that a name before `=` stands for.
    pub fn all_of(source: &Source, name: Name) -> impl Iterator<Item = Self> {
        (0..name.result_count() as u32).map(move |number| Self { source: source.clone(), id: name.id(), number })
    }

    fn view(&self) -> Name<'_> {
        Name::from_id(&self.source, self.id).expect("the id is of this document")
    }

    fn type_view(&self) -> Option<mlir_syntax::Type<'_>> {
        let (name, number) = (self.view(), self.number as usize);
        if number == 0 || !name.is_definition() {
            return name.ty();
        }
        let operation = name.operation().filter(|_| number < name.result_count())?;
        let before: usize = operation.results().take_while(|it| it.id() != self.id).map(Name::result_count).sum();
        operation.result_types().nth(before + number)?
    }
}

#[pymethods]
impl Value {
    /// As `%x`, or `%pair#1`.
    #[getter]
    fn name(&self) -> String {
        let name = self.view();
        if self.number > 0 || name.result_count() > 1 { format!("{name}#{}", self.number) } else { name.to_string() }
    }

    /// None where the text leaves it open.
    #[getter]
    fn r#type(&self) -> Option<Type> {
        self.type_view().map(|_| Type(self.clone()))
    }

    /// The operation that it is a result of. For an argument, the one whose region has it. None if it is undefined.
    #[getter]
    fn definition(&self) -> Option<Operation> {
        Some(Operation::new(&self.source, self.view().definition()?.operation()?))
    }

    /// Whether it is an argument of a function, a region or a block.
    #[getter]
    fn is_argument(&self) -> bool {
        self.view().is_argument()
    }

    /// The operation of each use, in order. One that uses it twice is there twice.
    #[getter]
    fn uses(&self) -> Vec<Operation> {
        let own = self.view().uses().filter(|name| name.result_number().unwrap_or(0) == self.number);
        own.filter_map(Name::operation).map(|view| Operation::new(&self.source, view)).collect()
    }

    /// Where it is defined.
    #[getter]
    fn place(&self) -> Place {
        self.source.place(self.view().span().start)
    }

    fn __str__(&self) -> String {
        self.name()
    }

    fn __repr__(&self) -> String {
        format!("<Value {}: {}>", self.name(), self.type_view().map_or("?".into(), |view| view.text()))
    }
}

/// The type of a value. `str()` gives it as it is written, and it equals that string.
#[pyclass(module = "mlir_syntax", frozen)]
pub struct Type(Value);

impl Type {
    fn view(&self) -> mlir_syntax::Type<'_> {
        self.0.type_view().expect("only a value with a type gives one")
    }
}

#[pymethods]
impl Type {
    /// The sizes of a tensor, a memref or a vector, with None for each that is not fixed.
    #[getter]
    fn shape<'py>(&self, py: Python<'py>) -> PyResult<Option<Bound<'py, PyTuple>>> {
        let size = |dimension| if let Dimension::Fixed(size) = dimension { Some(size) } else { None };
        self.view().shape().map(|shape| PyTuple::new(py, shape.into_iter().map(size))).transpose()
    }

    /// The type of the elements of a tensor, a memref, a vector or a complex number.
    #[getter]
    fn element_type(&self) -> Option<Cow<'_, str>> {
        self.view().element_type().map(|view| view.resolve().text())
    }

    fn __eq__(&self, other: &Bound<PyAny>) -> bool {
        match other.cast::<Self>() {
            Ok(other) => self.__str__() == other.get().__str__(),
            Err(_) => other.extract::<Cow<str>>().is_ok_and(|text| text == self.__str__()),
        }
    }

    fn __hash__(&self, py: Python) -> PyResult<isize> {
        PyString::new(py, &self.__str__()).hash()
    }

    fn __str__(&self) -> Cow<'_, str> {
        self.view().text()
    }

    fn __repr__(&self) -> Cow<'_, str> {
        self.__str__()
    }
}
