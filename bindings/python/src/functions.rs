//! The functions that take source.

use phast::{Arena, Document};
use pyo3::prelude::*;

use crate::records::{self, Object, Raise, options, record};
use crate::text::Text;
use crate::tree::Tree;

#[pyfunction]
#[pyo3(signature = (source, *, php = None, short_tags = true, tolerant = false))]
pub fn parse(
    py: Python<'_>,
    source: Text,
    php: Option<&str>,
    short_tags: bool,
    tolerant: bool,
) -> PyResult<Tree> {
    let (options, Text { bytes, is_str }) = (options(php)?.short_tags(short_tags), source);
    let parsed = py.detach(|| match tolerant {
        true => Ok(Document::parse_tolerant(bytes, &options)),
        false => Document::parse(bytes, &options),
    });
    Ok(Tree::new(parsed.map_err(|error| error.raise(py))?, is_str))
}

#[pyfunction]
#[pyo3(signature = (source, *, path = None, php = None, short_tags = true))]
pub fn check<'py>(
    py: Python<'py>,
    source: Text,
    path: Option<std::path::PathBuf>,
    php: Option<&str>,
    short_tags: bool,
) -> PyResult<Object<'py>> {
    let options = options(php)?.short_tags(short_tags);
    let path = path.as_deref().map_or(&b"string code"[..], |path| path.as_os_str().as_encoded_bytes());
    let report = py.detach(|| phast::check(&Arena::new(), &source.bytes, path, &options));
    record!(py, Report, records::errors(py, &report.errors)?, records::warnings(py, &report.warnings)?)
}

#[pyfunction]
#[pyo3(signature = (source, *, php = None, short_tags = true))]
pub fn tokens<'py>(
    py: Python<'py>,
    source: Text,
    php: Option<&str>,
    short_tags: bool,
) -> PyResult<Vec<Object<'py>>> {
    let options = options(php)?.short_tags(short_tags);
    let tokens = py.detach(|| phast::tokens(&source.bytes, &options).map(Vec::from_iter));
    let tokens = tokens.map_err(|error| error.raise(py))?;
    tokens.into_iter().map(|token| records::token(py, token, &source.bytes)).collect()
}
