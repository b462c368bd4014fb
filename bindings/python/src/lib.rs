//! The bridge as the module `pipsmith._native`. The package around it gives each job its signature.

mod interrupt;

use std::io::Read;
use std::path::PathBuf;

use encoding_rs_io::DecodeReaderBytesBuilder;
use pipsmith::{Cancel, Format, Puzzle};
use pipsmith_bridge::{Failure, NameStyle, Request};
use pyo3::create_exception;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

create_exception!(_native, Failed, PyValueError, "A failure of the bridge, as JSON.");

fn failed(failure: impl Into<Failure>) -> PyErr {
    Failed::new_err(failure.into().to_json(NameStyle::Snake))
}

/// A puzzle that stays on the Rust side.
#[pyclass(frozen, eq, module = "pipsmith._native")]
#[derive(PartialEq)]
struct Handle(Puzzle);

#[pymethods]
impl Handle {
    #[new]
    fn unpack(text: &str) -> PyResult<Self> {
        Puzzle::unpack(text).map(Self).map_err(failed)
    }

    fn pack(&self) -> String {
        self.0.pack()
    }

    #[getter]
    fn kind(&self) -> &'static str {
        self.0.kind().name()
    }

    #[getter]
    fn id(&self) -> String {
        self.0.id()
    }

    #[getter]
    fn name(&self) -> Option<&str> {
        self.0.name()
    }

    #[getter]
    fn level(&self) -> Option<&'static str> {
        self.0.level().map(|level| level.name())
    }

    #[getter]
    fn score(&self) -> Option<f64> {
        self.0.score()
    }

    #[getter]
    fn effort(&self) -> Option<f64> {
        self.0.effort()
    }
}

/// A puzzle's game and geometry. Its calls are too short to be worth releasing the GIL.
#[pyclass(module = "pipsmith._native")]
struct Session(pipsmith_bridge::Session);

#[pymethods]
impl Session {
    #[new]
    fn new(handle: &Handle, answer: &str) -> PyResult<Self> {
        pipsmith_bridge::Session::new(&handle.0, answer).map(Self).map_err(failed)
    }

    fn call(&mut self, method: &str, argument: &str) -> PyResult<String> {
        self.0.call(method, argument).map_err(failed)
    }
}

/// Returns a job's data, puzzles and file. `is_parallel` is for one that may use several threads, or draws for long.
#[pyfunction]
fn run<'py>(
    py: Python<'py>,
    job: String,
    options: String,
    handles: Vec<PyRef<'py, Handle>>,
    input: &[u8],
    is_parallel: bool,
) -> PyResult<(String, Vec<Handle>, Bound<'py, PyBytes>)> {
    let puzzles: Vec<Puzzle> = handles.iter().map(|handle| handle.0.clone()).collect();
    let input = input.to_vec();
    let work = move |cancel: &Cancel| {
        Request { job: &job, options: &options, puzzles: &puzzles, input: &input, cancel: Some(cancel) }.run()
    };
    let reply = if is_parallel {
        interrupt::run_on_worker(py, work)
    } else {
        interrupt::run_on_this_thread(py, work)
    };
    let reply = reply?.map_err(failed)?;
    Ok((reply.data, reply.puzzles.into_iter().map(Handle).collect(), PyBytes::new(py, &reply.file)))
}

/// Bytes as UTF-8, from UTF-16 too if a byte-order mark says so.
#[pyfunction]
fn decode<'py>(py: Python<'py>, bytes: &[u8]) -> PyResult<Bound<'py, PyBytes>> {
    let mut text = Vec::new();
    DecodeReaderBytesBuilder::new()
        .strip_bom(true)
        .utf8_passthru(true)
        .build(bytes)
        .read_to_end(&mut text)?;
    Ok(PyBytes::new(py, &text))
}

/// The name of the format that the extension of a path implies.
#[pyfunction]
fn format_of(path: PathBuf) -> Option<&'static str> {
    let is_text = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"));
    Format::of_path(&path).or(is_text.then_some(Format::Text)).map(Format::name)
}

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add("GENERATOR_VERSION", pipsmith::GENERATOR_VERSION)?;
    module.add("Failed", module.py().get_type::<Failed>())?;
    module.add_class::<Handle>()?;
    module.add_class::<Session>()?;
    module.add_function(wrap_pyfunction!(run, module)?)?;
    module.add_function(wrap_pyfunction!(format_of, module)?)?;
    module.add_function(wrap_pyfunction!(decode, module)?)
}
