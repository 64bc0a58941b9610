//! Makes the plain records and the exceptions that `python/phast/_records.py` declares.

use phast::pattern::PatternError;
use phast::{Code, Edit, Options, RepairedError, Span, SyntaxError, Token, TreeError, Warning};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

use crate::text::string;

pub type Object<'py> = Bound<'py, PyAny>;

/// Calls the class of this name.
macro_rules! record {
    ($py:expr, $class:ident $(, $argument:expr)*) => {{
        static CLASS: pyo3::sync::PyOnceLock<Py<pyo3::types::PyType>> = pyo3::sync::PyOnceLock::new();
        CLASS.import($py, "phast._records", stringify!($class)).and_then(|class| class.call1(($($argument,)*)))
    }};
}
pub(crate) use record;

pub fn span(py: Python<'_>, span: Span) -> PyResult<Object<'_>> {
    record!(py, Span, span.start, span.end)
}

pub fn token<'py>(py: Python<'py>, token: Token, source: &[u8]) -> PyResult<Object<'py>> {
    record!(
        py,
        Token,
        token.kind.name(),
        string(py, &source[token.span.range()])?,
        token.line,
        span(py, token.span)?
    )
}

pub fn errors<'py>(py: Python<'py>, errors: &[RepairedError]) -> PyResult<Vec<Object<'py>>> {
    let edit = |&edit: &Edit| {
        record!(
            py,
            TextEdit,
            span(py, edit.span())?,
            if let Edit::Insert { text, .. } = edit { text } else { "" }
        )
    };
    let error = |RepairedError { error, repair, edits, .. }: &RepairedError| {
        let edits = edits.iter().map(edit).collect::<PyResult<_>>()?;
        diagnostic(
            py,
            (error.code, error.class.name(), &error.message),
            error.line,
            error.span,
            (repair, edits),
        )
    };
    errors.iter().map(error).collect()
}

pub fn warnings<'py>(py: Python<'py>, warnings: &[Warning]) -> PyResult<Vec<Object<'py>>> {
    let warning = |it: &Warning| {
        diagnostic(py, (it.code, it.level.name(), &it.message), it.line, it.span, ("", Vec::new()))
    };
    warnings.iter().map(warning).collect()
}

fn diagnostic<'py>(
    py: Python<'py>,
    (code, severity, message): (Code, &str, &[u8]),
    line: u32,
    place: Span,
    (repair, edits): (&str, Vec<Object<'py>>),
) -> PyResult<Object<'py>> {
    let repair = (!repair.is_empty()).then_some(repair);
    record!(
        py,
        Diagnostic,
        code.name(),
        severity,
        string(py, message)?,
        line,
        span(py, place)?,
        repair,
        edits
    )
}

/// An error of the library that Python gets as an exception.
pub trait Raise {
    fn exception<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>>;

    fn raise(&self, py: Python<'_>) -> PyErr {
        self.exception(py).map_or_else(|failure| failure, PyErr::from_value)
    }
}

impl Raise for SyntaxError {
    fn exception<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let (message, code, place) = (string(py, &self.message)?, self.code.name(), span(py, self.span)?);
        match self.class {
            phast::ErrorClass::ParseError => record!(py, ParseError, message, code, self.line, place),
            _ => record!(py, CompileError, message, code, self.line, place),
        }
    }
}

impl Raise for PatternError {
    fn exception<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        record!(py, PatternError, &self.message, span(py, self.span)?)
    }
}

impl Raise for TreeError {
    fn exception<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        record!(py, TreeError, if self.path.is_empty() { self.cause.clone() } else { self.to_string() })
    }
}

pub fn value_error(cause: impl ToString) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn options(php: Option<&str>) -> PyResult<Options> {
    let release = php.map(str::parse).transpose().map_err(value_error)?;
    Ok(Options::default().release(release.unwrap_or_default()))
}
