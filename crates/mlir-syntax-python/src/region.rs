//! Regions and blocks.

use std::borrow::Cow;

use pyo3::prelude::*;

use crate::operation::Operation;
use crate::source::Source;
use crate::value::Value;

/// A list of blocks in braces.
#[pyclass(module = "mlir_syntax", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Region {
    source: Source,
    id: u32,
}

impl Region {
    pub fn new(source: &Source, view: mlir_syntax::Region) -> Self {
        Self { source: source.clone(), id: view.id() }
    }

    fn view(&self) -> mlir_syntax::Region<'_> {
        mlir_syntax::Region::from_id(&self.source, self.id).expect("the id is of this document")
    }
}

#[pymethods]
impl Region {
    /// Its blocks. `{}` has none.
    #[getter]
    fn blocks(&self) -> Vec<Block> {
        self.view().blocks().map(|view| Block { source: self.source.clone(), id: view.id() }).collect()
    }

    /// The operations of all its blocks, without those nested in them.
    #[getter]
    fn operations(&self) -> Vec<Operation> {
        self.blocks().iter().flat_map(Block::operations).collect()
    }

    fn __repr__(&self) -> String {
        format!("<Region at {}>", self.source.place(self.view().span().start))
    }
}

/// A list of operations, with a label unless it is the first of its region.
#[pyclass(module = "mlir_syntax", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct Block {
    source: Source,
    id: u32,
}

impl Block {
    fn view(&self) -> mlir_syntax::Block<'_> {
        mlir_syntax::Block::from_id(&self.source, self.id).expect("the id is of this document")
    }
}

#[pymethods]
impl Block {
    /// Its name, without `^`.
    #[getter]
    fn label(&self) -> Option<Cow<'_, str>> {
        self.view().label().map(|name| name.bare())
    }

    /// The arguments in its label. For those in a custom header see `Operation.arguments`.
    #[getter]
    fn arguments(&self) -> Vec<Value> {
        self.view().arguments().map(|name| Value::new(&self.source, name)).collect()
    }

    /// Its operations, without those nested in them.
    #[getter]
    fn operations(&self) -> Vec<Operation> {
        self.view().operations().map(|view| Operation::new(&self.source, view)).collect()
    }

    fn __repr__(&self) -> String {
        format!("<Block at {}>", self.source.place(self.view().span().start))
    }
}
