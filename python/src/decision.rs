//! What an agent is given: a decision, its choices, and the layout of their numbers.

use std::collections::BTreeMap;
use std::sync::Arc;

use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods};
use oddsmith::{DecisionView, Spaces};
use pyo3::exceptions::PyKeyError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict};

use crate::errors::{raised, refused};

pub type Observed<'py> = (Bound<'py, PyArray2<f32>>, Bound<'py, PyArray2<i8>>);

/// What each number of an observation means, and what each action does.
#[pyclass(frozen, module = "oddsmith")]
pub struct Layout(pub Arc<Spaces>);

/// A decision as its seat sees it.
#[pyclass(frozen, module = "oddsmith")]
pub struct Decision(pub Arc<DecisionView>);

/// One of the legal choices of a decision.
#[pyclass(frozen, module = "oddsmith")]
pub struct Choice {
    view: Arc<DecisionView>,
    place: usize,
}

/// A row of each array for each decision.
pub fn observe_all<'py>(
    py: Python<'py>,
    spaces: &Spaces,
    views: &[DecisionView],
) -> PyResult<Observed<'py>> {
    let (numbers, actions) = (spaces.observation.len(), spaces.actions.len());
    let (mut observations, mut masks) =
        (vec![0.0; views.len() * numbers], vec![0; views.len() * actions]);
    for (row, view) in views.iter().enumerate() {
        view.observe(
            &mut observations[row * numbers..][..numbers],
            &mut masks[row * actions..][..actions],
        );
    }
    Ok((
        observations.into_pyarray(py).reshape([views.len(), numbers])?,
        masks.into_pyarray(py).reshape([views.len(), actions])?,
    ))
}

fn number(py: Python<'_>, value: f64) -> PyResult<Bound<'_, PyAny>> {
    Ok(match value.fract() == 0.0 {
        true => (value as i64).into_pyobject(py)?.into_any(),
        false => value.into_pyobject(py)?.into_any(),
    })
}

fn as_dict<'py>(py: Python<'py>, variables: Vec<(&str, f64)>) -> PyResult<Bound<'py, PyDict>> {
    let dict = PyDict::new(py);
    variables.into_iter().try_for_each(|(name, value)| dict.set_item(name, number(py, value)?))?;
    Ok(dict)
}

fn look_up<'py>(
    py: Python<'py>,
    variables: Vec<(&str, f64)>,
    name: &str,
) -> PyResult<Bound<'py, PyAny>> {
    let found = variables.into_iter().find(|(known, _)| *known == name);
    number(py, found.ok_or_else(|| PyKeyError::new_err(name.to_owned()))?.1)
}

#[pymethods]
impl Layout {
    #[getter]
    fn version(&self) -> u32 {
        Spaces::VERSION
    }

    #[getter]
    fn observation(&self) -> Vec<String> {
        self.0.observation.clone()
    }

    #[getter]
    fn low<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f32>> {
        PyArray1::from_slice(py, &self.0.low)
    }

    #[getter]
    fn high<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f32>> {
        PyArray1::from_slice(py, &self.0.high)
    }

    #[getter]
    fn actions(&self) -> Vec<String> {
        self.0.actions.clone()
    }

    #[getter]
    fn seats(&self) -> Vec<String> {
        self.0.seats.clone()
    }

    /// It never changes, so a copy of an environment shares it.
    fn __deepcopy__(this: Py<Self>, _memo: &Bound<'_, PyAny>) -> Py<Self> {
        this
    }
}

impl Decision {
    pub fn place_of_action(view: &DecisionView, action: i64) -> PyResult<usize> {
        let known = usize::try_from(action)
            .ok()
            .and_then(|action| Some((action, view.spaces().actions.get(action)?)));
        let (action, name) = known.ok_or_else(|| {
            refused(format!("it chose the action {action}, and there is none such"))
        })?;
        view.choice_of(action).ok_or_else(|| {
            refused(format!("it chose the action {action}, `{name}`, which is not legal there"))
        })
    }

    /// The place among the legal choices of what an agent has returned.
    pub fn place_of(&self, answer: &Bound<'_, PyAny>) -> PyResult<usize> {
        if let Ok(choice) = answer.cast::<Choice>() {
            let Choice { view, place } = choice.get();
            let stale = || {
                refused(format!(
                    "it chose `{}`, which is a choice of another decision",
                    view.choice_text(*place)
                ))
            };
            return Arc::ptr_eq(view, &self.0).then_some(*place).ok_or_else(stale);
        }
        if let Ok(name) = answer.extract::<String>() {
            let is_it = |own: &str| {
                own == name
                    || own.strip_prefix(self.0.name()).and_then(|rest| rest.strip_prefix(' '))
                        == Some(&name)
            };
            let found =
                self.choices().into_iter().position(|choice| choice.name().is_some_and(is_it));
            return found
                .ok_or_else(|| refused(format!("it chose `{name}`, which is not legal there")));
        }
        if let Ok(amounts) = answer.extract::<BTreeMap<String, f64>>()
            && amounts.values().all(|amount| !amount.is_nan())
        {
            return self.0.nearest(&Vec::from_iter(amounts)).map_err(raised);
        }
        match answer.extract::<i64>() {
            Ok(action) if !answer.is_instance_of::<PyBool>() => {
                Self::place_of_action(&self.0, action)
            }
            _ => Err(refused(format!(
                "it returned {}, which is not a choice, an action, a name or a dict of amounts",
                answer.repr()?
            ))),
        }
    }

    fn observed(&self) -> (Vec<f32>, Vec<i8>) {
        let spaces = self.0.spaces();
        let (mut observation, mut mask) =
            (vec![0.0; spaces.observation.len()], vec![0; spaces.actions.len()]);
        self.0.observe(&mut observation, &mut mask);
        (observation, mask)
    }
}

#[pymethods]
impl Decision {
    #[getter]
    fn name(&self) -> &'static str {
        self.0.name()
    }

    #[getter]
    fn seat(&self) -> usize {
        self.0.seat()
    }

    #[getter]
    fn turn(&self) -> u32 {
        self.0.turn()
    }

    #[getter]
    fn random(&self) -> f64 {
        self.0.random()
    }

    #[getter]
    fn variables<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        as_dict(py, self.0.variables())
    }

    #[getter]
    fn choices(&self) -> Vec<Choice> {
        (0..self.0.choices()).map(|place| Choice { view: self.0.clone(), place }).collect()
    }

    #[getter]
    fn observation<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f32>> {
        self.observed().0.into_pyarray(py)
    }

    #[getter]
    fn action_mask<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<i8>> {
        self.observed().1.into_pyarray(py)
    }

    #[getter]
    fn layout(&self) -> Layout {
        Layout(self.0.spaces().clone())
    }

    fn __getitem__<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        look_up(py, self.0.variables(), name)
    }

    fn __str__(&self) -> String {
        self.0.text()
    }

    fn __repr__(&self) -> String {
        format!("<Decision {}, with {} choices>", self.0.name(), self.0.choices())
    }
}

#[pymethods]
impl Choice {
    #[getter]
    fn action(&self) -> Option<usize> {
        self.view.action(self.place)
    }

    #[getter]
    fn name(&self) -> Option<&str> {
        Some(&self.view.spaces().actions[self.action()?])
    }

    #[getter]
    fn variables<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        as_dict(py, self.view.choice_variables(self.place))
    }

    fn __getitem__<'py>(&self, py: Python<'py>, name: &str) -> PyResult<Bound<'py, PyAny>> {
        look_up(py, self.view.choice_variables(self.place), name)
    }

    fn __str__(&self) -> String {
        self.view.choice_text(self.place)
    }

    fn __repr__(&self) -> String {
        format!("<Choice {}>", self.__str__())
    }
}
