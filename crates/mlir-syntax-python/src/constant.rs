//! Constants as NumPy arrays.

use std::borrow::Cow;

use mlir_syntax::highlight::escape_controls;
use mlir_syntax::{Attribute, ElementType, Elements, FloatFormat, NumberType, Scalar, Signedness};
use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyDict, PyTuple};

use crate::attribute;
use crate::place::Place;
use crate::source::Source;

/// A short sparse constant may claim any size. A dense one is bounded by its text, which is smaller than this.
const MOST_BYTES: u64 = 16 << 30;

/// What an element counts for while it is a Python object.
const BYTES_OF_AN_OBJECT: usize = 64;

/// A dense, sparse or resource constant, or a dense array. `numpy.asarray` takes it.
#[pyclass(module = "mlir_syntax", frozen)]
pub struct Constant {
    source: Source,
    offset: usize,
    /// From `Document.constants`: the global, alias or resource that it is the value of.
    #[pyo3(get)]
    name: Option<String>,
}

impl Constant {
    pub fn new(source: &Source, view: Attribute, name: Option<String>) -> Self {
        Self { source: source.clone(), offset: view.span().start, name }
    }

    fn view(&self) -> PyResult<Attribute<'_>> {
        self.source.constant_at(self.offset).ok_or_else(|| self.place().error("this constant is incomplete"))
    }

    /// A flat array of the first `count` elements.
    fn flat<'py>(&self, numpy: &Bound<'py, PyModule>, elements: &Elements, count: u64) -> PyResult<Bound<'py, PyAny>> {
        let (py, element_type) = (numpy.py(), elements.element_type());
        let (name, has_same_bytes) = dtype(element_type);
        let size = element_type.byte_size().filter(|_| has_same_bytes).unwrap_or(BYTES_OF_AN_OBJECT);
        if count.saturating_mul(size as u64) > MOST_BYTES {
            return Err(self.place().error(format_args!("{count} elements would take over {} GiB", MOST_BYTES >> 30)));
        }
        // Importing it teaches NumPy the names of the narrow floats.
        py.import("ml_dtypes")?;
        let dtype = numpy.call_method1("dtype", (name,))?;
        if has_same_bytes {
            // For a splat the buffer has room for one element, and writing stops when it is full.
            let fill = |mut buffer: &mut [u8]| match py.detach(|| elements.write_le_bytes(&mut buffer)) {
                Err(error) if error.kind() != std::io::ErrorKind::WriteZero => Err(self.place().error(error)),
                _ => Ok(()),
            };
            let bytes = PyByteArray::new_with(py, count as usize * size, fill)?;
            return numpy.call_method1("frombuffer", (bytes, dtype));
        }
        let values = elements.values::<Scalar>().map_err(|error| self.place().error(error))?;
        let values = values.take(count as usize).map(|value| attribute::scalar(py, &value));
        numpy.call_method1("array", (values.collect::<PyResult<Vec<_>>>()?, dtype))
    }
}

#[pymethods]
impl Constant {
    /// Decodes it. A splat gives a read-only view of its one element, which takes no memory.
    fn numpy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let view = self.view()?;
        let elements = py.detach(|| view.elements());
        let elements = elements.map_err(|error| self.source.place(error.span().start).error(error))?;
        let (numpy, shape) = (py.import("numpy")?, PyTuple::new(py, elements.shape())?);
        let array = match elements.is_splat() && elements.len() > 1 {
            true => numpy.call_method1("broadcast_to", (self.flat(&numpy, &elements, 1)?, shape)),
            false => self.flat(&numpy, &elements, elements.len())?.call_method1("reshape", (shape,)),
        };
        array.map_err(|error| self.place().error(format_args!("NumPy cannot hold its shape: {}", error.value(py))))
    }

    /// Where it starts.
    #[getter]
    fn place(&self) -> Place {
        self.source.place(self.offset)
    }

    #[pyo3(signature = (dtype = None, copy = None))]
    fn __array__<'py>(
        &self,
        py: Python<'py>,
        dtype: Option<Bound<'py, PyAny>>,
        copy: Option<bool>,
    ) -> PyResult<Bound<'py, PyAny>> {
        let (array, options) = (self.numpy(py)?, PyDict::new(py));
        options.set_item("dtype", dtype)?;
        py.import("numpy")?.call_method(if copy == Some(true) { "array" } else { "asarray" }, (array,), Some(&options))
    }

    fn __str__(&self) -> PyResult<Cow<'_, str>> {
        Ok(self.view()?.text())
    }

    fn __repr__(&self) -> String {
        let ty = self.view().ok().and_then(Attribute::ty).map_or("?".into(), |ty| ty.text());
        escape_controls(&format!("<Constant of {ty} at {}>", self.place()))
    }
}

/// The name of the narrowest dtype that holds the elements, and whether it stores them in MLIR's own bytes.
fn dtype(element_type: ElementType) -> (String, bool) {
    use {FloatFormat::*, NumberType::*};
    let (name, has_same_bytes) = match element_type {
        ElementType::Number(Integer { width: 1, signedness: Signedness::Signless }) => ("bool", true),
        ElementType::Number(Integer { width: width @ ..=64, signedness }) => {
            let (sign, bits) =
                (if signedness == Signedness::Unsigned { "u" } else { "" }, width.next_power_of_two().max(8));
            return (format!("{sign}int{bits}"), bits == width);
        }
        ElementType::Number(Index) => ("int64", true),
        ElementType::Number(Float(Bf16)) => ("bfloat16", true),
        ElementType::Number(Float(Tf32)) => ("float32", false),
        ElementType::Number(Float(format @ (F16 | F32 | F64))) => return (format!("float{}", format.width()), true),
        // ml_dtypes calls `f8E4M3FN` `float8_e4m3fn`.
        ElementType::Number(Float(format)) if format.width() <= 8 => {
            return (format!("float{}_{}", format.width(), format.to_string()[2..].to_lowercase()), true);
        }
        ElementType::Number(Float(_)) => ("float64", false),
        ElementType::Complex(Float(F32)) => ("complex64", true),
        ElementType::Complex(part) => ("complex128", part == Float(F64)),
        _ => ("object", false),
    };
    (name.into(), has_same_bytes)
}
