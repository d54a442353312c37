//! A Python callable as the library's agent.

use std::sync::{Arc, Mutex};

use oddsmith::{Agent, DecisionView, Error, Result};
use pyo3::prelude::*;

use crate::asking::locked;
use crate::decision::{Decision, Layout, observe_all};
use crate::errors::refused;

pub struct PythonAgent {
    function: Py<PyAny>,
    /// `None` for a function of one decision.
    batch_size: Option<usize>,
    decisions: Option<Vec<String>>,
    exception: Arc<Mutex<Option<PyErr>>>,
}

impl PythonAgent {
    /// `agent` is the package's `Agent`. Its first exception goes to `exception`.
    pub fn new(agent: &Bound<'_, PyAny>, exception: &Arc<Mutex<Option<PyErr>>>) -> PyResult<Self> {
        let batch_size = agent.getattr("batch_size")?.extract::<Option<usize>>();
        let decisions = agent.getattr("decisions")?.extract::<Option<Vec<String>>>();
        let batch_size =
            batch_size.map_err(|_| refused("`batch_size` must be a whole number from 1 up"))?;
        Ok(Self {
            function: agent
                .getattr(if batch_size.is_some() { "_choose_actions" } else { "function" })?
                .unbind(),
            batch_size,
            decisions: decisions.map_err(|_| refused("`decisions` must be a list of names"))?,
            exception: exception.clone(),
        })
    }

    fn failure(&self, exception: PyErr) -> Error {
        let text = exception.to_string();
        let cause = text
            .strip_prefix("InputError: error: ")
            .map_or_else(|| format!("it raised {text}"), String::from);
        locked(&self.exception).get_or_insert(exception);
        Error::refusal(cause)
    }

    fn choose_one(&self, py: Python<'_>, view: DecisionView) -> PyResult<usize> {
        let decision = Bound::new(py, Decision(view.into()))?;
        decision.get().place_of(&self.function.bind(py).call1((&decision,))?)
    }

    fn choose_batch(
        &self,
        py: Python<'_>,
        views: Vec<DecisionView>,
    ) -> PyResult<Vec<PyResult<usize>>> {
        let (observations, masks) = observe_all(py, views[0].spaces(), &views)?;
        let random: Vec<_> = views.iter().map(DecisionView::random).collect();
        let layout = Layout(views[0].spaces().clone());
        let actions: Vec<i64> =
            self.function.bind(py).call1((observations, masks, random, layout))?.extract()?;
        Ok(views
            .iter()
            .zip(actions)
            .map(|(view, action)| Decision::place_of_action(view, action))
            .collect())
    }
}

impl Agent for PythonAgent {
    fn choose(&self, decisions: Vec<DecisionView>) -> Vec<Result<usize>> {
        Python::attach(|py| {
            let places = match self.batch_size {
                Some(_) => self
                    .choose_batch(py, decisions)
                    .unwrap_or_else(|exception| vec![Err(exception)]),
                None => decisions.into_iter().map(|view| self.choose_one(py, view)).collect(),
            };
            places
                .into_iter()
                .map(|place| place.map_err(|exception| self.failure(exception)))
                .collect()
        })
    }

    fn batch_size(&self) -> usize {
        self.batch_size.unwrap_or(1)
    }

    fn decisions(&self) -> Option<&[String]> {
        self.decisions.as_deref()
    }
}
