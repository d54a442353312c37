//! Runs a call on a thread of its own, while Python's thread shows progress and watches for Ctrl-C.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use oddsmith::{Cancel, Progress, Result, Stage, Workspace};
use pyo3::exceptions::PyException;
use pyo3::prelude::*;

use crate::agent::PythonAgent;
use crate::errors::{AgentError, raised};

const TIME_BETWEEN_LOOKS: Duration = Duration::from_millis(100);

/// The package's `Agent` objects, by name.
pub type Agents = BTreeMap<String, Py<PyAny>>;

#[derive(Default)]
struct Seen {
    doing: &'static str,
    games: u64,
    total: Option<u64>,
    share: Option<f64>,
    warnings: Vec<String>,
}

/// A workspace whose calls can be followed and stopped.
pub struct Asker {
    pub workspace: Workspace,
    cancel: Cancel,
    seen: Arc<Mutex<Seen>>,
    /// The first exception that an agent raised.
    exception: Arc<Mutex<Option<PyErr>>>,
}

pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Seen {
    fn note(&mut self, progress: Progress) {
        match progress {
            Progress::Began(stage) => {
                self.share = None;
                (self.doing, self.games, self.total) = match stage {
                    Stage::Playing { done, total } => ("playing", done, Some(total)),
                    Stage::Searching => ("searching", 0, None),
                    _ => ("solving", 0, None),
                };
            }
            Progress::Played(games) => {
                self.games += games;
                self.share = self.total.map(|total| self.games as f64 / total as f64);
            }
            Progress::Solved(share) => self.share = Some(share),
            Progress::Warning(warning) => self.warnings.push(warning.text.clone()),
            _ => {}
        }
    }
}

impl Asker {
    pub fn new(py: Python<'_>, mut workspace: Workspace, agents: &Agents) -> PyResult<Self> {
        let (cancel, seen, exception) =
            (Cancel::default(), Arc::<Mutex<Seen>>::default(), Arc::default());
        for (name, agent) in agents {
            workspace = workspace.with_agent(name, PythonAgent::new(agent.bind(py), &exception)?);
        }
        let shared = seen.clone();
        let workspace = workspace
            .cancelled_by(cancel.clone())
            .on_progress(move |progress| locked(&shared).note(progress));
        Ok(Self { workspace, cancel, seen, exception })
    }

    pub fn warnings(&self) -> Vec<String> {
        locked(&self.seen).warnings.clone()
    }

    /// `progress` is called with what is being done, the games so far, and the share that is done.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        progress: Option<&Bound<'_, PyAny>>,
        call: impl FnOnce(&Workspace) -> Result<T> + Send,
    ) -> PyResult<T> {
        let waiter = std::thread::current();
        let (result, stopped_by) = std::thread::scope(|scope| {
            let (sender, receiver) = std::sync::mpsc::channel();
            let worker = scope.spawn(move || {
                _ = sender.send(call(&self.workspace));
                waiter.unpark();
            });
            let mut stopped_by = None;
            loop {
                py.detach(|| std::thread::park_timeout(TIME_BETWEEN_LOOKS));
                let is_finished = worker.is_finished();
                match receiver.try_recv() {
                    Ok(result) => break (Some(result), stopped_by),
                    Err(_) if is_finished => break (None, stopped_by),
                    Err(_) if stopped_by.is_some() => {}
                    Err(_) => {
                        stopped_by = self.look(py, progress).err().inspect(|_| self.cancel.cancel())
                    }
                }
            }
        });
        let result = result.expect("the scope has passed on any panic");
        match (stopped_by, result, locked(&self.exception).take()) {
            (Some(interruption), ..) => Err(interruption),
            (None, Ok(value), _) => Ok(value),
            (None, Err(error), None) => Err(raised(error)),
            (None, Err(_), Some(exit)) if !exit.is_instance_of::<PyException>(py) => Err(exit),
            (None, Err(error), cause) => {
                let error = AgentError::new_err(error.to_string());
                error.set_cause(py, cause);
                Err(error)
            }
        }
    }

    fn look(&self, py: Python<'_>, progress: Option<&Bound<'_, PyAny>>) -> PyResult<()> {
        py.check_signals()?;
        let Seen { doing, games, share, .. } = *locked(&self.seen);
        progress
            .filter(|_| !doing.is_empty())
            .map(|show| show.call1((doing, games, share)))
            .transpose()
            .map(drop)
    }
}
