//! The passes of a log.

use std::fs::File;
use std::iter::once;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;

use mlir_syntax::highlight::escape_controls;
use mlir_syntax::log::{self, Step, Steps};
use mlir_syntax::source::ReadError;
use mlir_syntax::{Piece, PieceReader};
use mlir_syntax_host::files;
use mlir_syntax_host::unpack::Unpacked;
use pyo3::prelude::*;

use crate::diff::{self, Diff};
use crate::document::Document;
use crate::place::{Place, file_error, read_error};
use crate::source::Source;

/// What one dump, or the decoder of a compressed log, may take. It is the command's default.
const MEMORY_LIMIT: u64 = 16 << 30;

/// How many dumps are read before Python asks for them.
const AHEAD: usize = 4;

/// The dumps of a pass log, in order. The log is read as they are asked for. A damaged dump gives a warning.
#[pyfunction]
#[pyo3(signature = (path, *, locations = false))]
pub fn passes(py: Python, path: PathBuf, locations: bool) -> PyResult<Passes> {
    let is_folder = path.metadata().map_err(|error| read_error(&path, error.into()))?.is_dir();
    let files = if is_folder { py.detach(|| dumps_of_folder(&path))? } else { vec![path.clone()] };
    let (sender, receiver) = mpsc::sync_channel(AHEAD);
    // A decoder cannot move between threads, as a Python object must. So it stays on one, which ends with the iterator.
    thread::spawn(move || {
        let mut has_dump = false;
        for step in Steps::of_pieces(files.iter().flat_map(|file| pieces(file)), diff::locations(locations)) {
            has_dump = true;
            let pass = step.map_err(|error| read_error(&path, error)).and_then(|step| {
                // A folder has one file for each dump.
                Pass::new(files.get(step.index - 1).filter(|_| is_folder).unwrap_or(&path), step)
            });
            let is_failure = pass.is_err();
            if sender.send(pass).is_err() || is_failure {
                return;
            }
        }
        if !has_dump {
            let advice = "there is no dump in it; run the compiler with --mlir-print-ir-after-all";
            let _ = sender.send(Err(file_error(&path, advice)));
        }
    });
    Ok(Passes(Mutex::new(receiver)))
}

fn dumps_of_folder(folder: &Path) -> PyResult<Vec<PathBuf>> {
    Ok(log::dumps_in_order(files::all(folder).map_err(|error| file_error(folder, error))?))
}

fn pieces(file: &Path) -> Box<dyn Iterator<Item = Result<Piece, ReadError>>> {
    match File::open(file).and_then(|file| Unpacked::new(file, MEMORY_LIMIT)) {
        Ok(text) => Box::new(PieceReader::new(text).memory_limit(MEMORY_LIMIT).clean_logs()),
        Err(error) => Box::new(once(Err(error.into()))),
    }
}

/// An iterator of passes.
#[pyclass(module = "mlir_syntax", frozen)]
pub struct Passes(Mutex<Receiver<PyResult<Pass>>>);

#[pymethods]
impl Passes {
    fn __iter__(this: PyRef<Self>) -> PyRef<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Pass>> {
        let pass = py.detach(|| self.0.lock().unwrap_or_else(PoisonError::into_inner).recv().ok().transpose())?;
        if let Some((pass, fault)) = pass.as_ref().and_then(|pass| Some((pass, pass.step.fault.as_ref()?))) {
            let warning = format!("{}: {}", Place::new(pass.file.clone(), fault.position), fault.message);
            py.import("warnings")?.call_method1("warn", (warning,))?;
        }
        Ok(pass)
    }
}

/// One dump of a pass log: a row of `mlir-syntax passes`.
#[pyclass(module = "mlir_syntax", frozen)]
pub struct Pass {
    file: Arc<str>,
    step: Step,
}

impl Pass {
    fn new(file: &Path, step: Step) -> PyResult<Self> {
        let file = Arc::from(file.to_string_lossy());
        match &step.fault {
            Some(fault) if fault.is_fatal => Err(Place::new(file, fault.position).error(&fault.message)),
            _ => Ok(Self { file, step }),
        }
    }
}

#[pymethods]
impl Pass {
    /// The number of the dump, from 1.
    #[getter]
    fn index(&self) -> usize {
        self.step.index
    }

    /// The pass's argument, as `cse`, or else the name of its class.
    #[getter]
    fn name(&self) -> &str {
        self.step.name()
    }

    /// Whether the dump was printed `before` or `after` the pass.
    #[getter]
    fn when(&self) -> String {
        self.step.header.when.to_string()
    }

    /// The name of the function or module that it ran on.
    #[getter]
    fn symbol(&self) -> Option<&str> {
        self.step.header.symbol.as_deref().or(self.step.symbol.as_deref())
    }

    /// None where the log does not tell.
    #[getter]
    fn changed(&self) -> Option<bool> {
        self.step.changed
    }

    /// Whether the pass failed.
    #[getter]
    fn failed(&self) -> bool {
        self.step.failed
    }

    /// What the compiler said during the pass.
    #[getter]
    fn messages(&self) -> Vec<Message> {
        self.step.messages.iter().cloned().map(Message).collect()
    }

    /// Where the dump starts.
    #[getter]
    fn place(&self) -> Place {
        Place::line(self.file.clone(), self.step.line)
    }

    /// Parses the dump.
    fn document(&self, py: Python) -> Document {
        py.detach(|| Document(Source::new(mlir_syntax::Document::parse(self.step.text()), self.place())))
    }

    /// What the pass did. It raises `Error` where `changed` is None.
    #[pyo3(signature = (*, context = 3))]
    fn diff(&self, py: Python, context: usize) -> PyResult<Diff> {
        if self.step.changed.is_none() {
            return Err(self.place().error("the log does not show the IR on both sides of this pass"));
        }
        let titles = ["before", "after"].map(|when| format!("{when} {}", self.name()));
        Ok(Diff { titles, hunks: py.detach(|| self.step.diff(context)) })
    }

    fn __repr__(&self) -> String {
        escape_controls(&format!("<Pass {} {} on {}>", self.step.index, self.name(), self.step.subject()))
    }
}

/// What the compiler said during a pass. `str()` gives it as it was printed.
#[pyclass(module = "mlir_syntax", frozen)]
pub struct Message(log::Message);

#[pymethods]
impl Message {
    /// `error`, `warning` or `remark`.
    #[getter]
    fn severity(&self) -> String {
        self.0.severity.to_string()
    }

    /// What stands before the severity, as `net.py:3:1`.
    #[getter]
    fn location(&self) -> Option<&str> {
        self.0.location.as_deref()
    }

    /// The rest of its first line.
    #[getter]
    fn text(&self) -> &str {
        &self.0.text
    }

    fn __str__(&self) -> &str {
        &self.0.full
    }

    fn __repr__(&self) -> String {
        escape_controls(&format!("<Message {}>", self.0))
    }
}
