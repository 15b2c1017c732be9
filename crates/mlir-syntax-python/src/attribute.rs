//! Attributes as Python's own values.

use std::borrow::Cow;

use mlir_syntax::{Attribute, AttributeKind, Scalar};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyComplex, PyDict, PyInt, PyList, PyString};

use crate::constant::Constant;
use crate::source::Source;

/// Lists and dictionaries are converted by recursion, which must end before the stack does.
const DEEPEST: usize = 100;

type Object<'py> = PyResult<Bound<'py, PyAny>>;

/// An attribute that Python has no type for, such as an affine map or a dialect's own, is given as its text.
pub fn value<'py>(py: Python<'py>, source: &Source, view: Attribute, depth: usize) -> Object<'py> {
    if depth > DEEPEST {
        return Err(source.place(view.span().start).error(format_args!("this is nested over {DEEPEST} levels deep")));
    }
    let text = || view.resolve().text().into_bound_py_any(py);
    match view.kind() {
        AttributeKind::Unit => true.into_bound_py_any(py),
        // A custom form may give a number a meaning that its type does not hold.
        AttributeKind::Boolean | AttributeKind::Integer | AttributeKind::Float | AttributeKind::String => {
            view.value().map_or_else(|_| text(), |number| scalar(py, &number))
        }
        AttributeKind::Array => {
            let items = view.items().into_iter().flatten().map(|item| value(py, source, item, depth + 1));
            Ok(PyList::new(py, items.collect::<PyResult<Vec<_>>>()?)?.into_any())
        }
        AttributeKind::Dictionary => {
            Ok(dictionary(py, source, view.entries().into_iter().flatten(), depth + 1)?.into_any())
        }
        AttributeKind::DenseArray
        | AttributeKind::DenseElements
        | AttributeKind::SparseElements
        | AttributeKind::DenseResource => Constant::new(source, view.resolve(), None).into_bound_py_any(py),
        _ => text(),
    }
}

/// Of two entries with one key, the first counts.
pub fn dictionary<'py, 'd>(
    py: Python<'py>,
    source: &Source,
    entries: impl Iterator<Item = (Cow<'d, str>, Attribute<'d>)>,
    depth: usize,
) -> PyResult<Bound<'py, PyDict>> {
    let dictionary = PyDict::new(py);
    for (key, view) in entries {
        let key = PyString::new(py, &key);
        if !dictionary.contains(&key)? {
            dictionary.set_item(key, value(py, source, view, depth)?)?;
        }
    }
    Ok(dictionary)
}

pub fn scalar<'py>(py: Python<'py>, value: &Scalar) -> Object<'py> {
    match value {
        Scalar::Boolean(value) => value.into_bound_py_any(py),
        Scalar::Integer(value) => match value.to_i128() {
            Some(value) => value.into_bound_py_any(py),
            None => py.get_type::<PyInt>().call1((value.to_string(),)),
        },
        Scalar::Float(value) => value.to_f64().into_bound_py_any(py),
        Scalar::Complex(value) => py.get_type::<PyComplex>().call1((scalar(py, &value.re)?, scalar(py, &value.im)?)),
        // As in `os.fsdecode`, bytes that are not UTF-8 can be had back.
        Scalar::String(bytes) => {
            let bytes = bytes.as_slice().into_bound_py_any(py)?;
            Ok(PyString::from_encoded_object(&bytes, Some(c"utf-8"), Some(c"surrogateescape"))?.into_any())
        }
        other => other.to_string().into_bound_py_any(py),
    }
}
