//! The native part of the Python package. It only converts between Python and the library.

mod agent;
mod answer;
mod arguments;
mod asking;
mod decision;
mod decision_log;
mod environment;
mod errors;

use pyo3::prelude::*;

/// As in the command: the exact solvers are a fifth faster with it.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

#[pymodule(name = "_native")]
mod native {
    use std::ffi::OsString;

    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::answer::{Answer, ask};
    #[pymodule_export]
    use crate::decision::{Choice, Decision, Layout};
    #[pymodule_export]
    use crate::decision_log::DecisionLog;
    #[pymodule_export]
    use crate::environment::{Environment, VectorEnvironment};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    /// Carries out a command line, and gives its exit status.
    #[pyfunction]
    fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
        py.detach(|| oddsmith::Program::default().run_with(arguments))
    }
}
