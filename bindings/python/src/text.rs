//! PHP's strings are bytes. Python gets them as `str`, with the escapes for stray bytes that it has for file names.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

pub fn string<'py>(py: Python<'py>, bytes: impl AsRef<[u8]>) -> PyResult<Bound<'py, PyString>> {
    let bytes = bytes.as_ref();
    match str::from_utf8(bytes) {
        Ok(text) => Ok(PyString::new(py, text)),
        Err(_) => {
            PyString::from_encoded_object(&PyBytes::new(py, bytes), Some(c"utf-8"), Some(c"surrogateescape"))
        }
    }
}

/// An argument that may be `bytes` or `str`.
pub struct Text {
    pub bytes: Vec<u8>,
    pub is_str: bool,
}

impl<'py> FromPyObject<'_, 'py> for Text {
    type Error = PyErr;

    fn extract(given: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if let Ok(text) = given.cast::<PyString>() {
            let encoded = text.call_method1("encode", ("utf-8", "surrogateescape"))?;
            return Ok(Self { bytes: encoded.cast::<PyBytes>()?.as_bytes().into(), is_str: true });
        }
        match given.extract::<pyo3::pybacked::PyBackedBytes>() {
            Ok(bytes) => Ok(Self { bytes: bytes.to_vec(), is_str: false }),
            Err(_) => {
                Err(PyTypeError::new_err(format!("expected bytes or str, not {}", given.get_type().name()?)))
            }
        }
    }
}

impl AsRef<[u8]> for Text {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}
