//! The library's errors as Python's.

use oddsmith::{Error, ErrorKind};
use pyo3::exceptions::{PyKeyboardInterrupt, PyOSError};
use pyo3::{PyErr, import_exception};

import_exception!(oddsmith.errors, InputError);
import_exception!(oddsmith.errors, AgentError);

pub fn raised(error: Error) -> PyErr {
    match error.kind() {
        ErrorKind::Refused => InputError::new_err(error.to_string()),
        ErrorKind::Interrupted => PyKeyboardInterrupt::new_err(()),
        _ => PyOSError::new_err(error.to_string()),
    }
}

pub fn refused(cause: impl Into<String>) -> PyErr {
    raised(Error::refusal(cause))
}
