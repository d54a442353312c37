//! The library's environments, for the classes of `oddsmith/envs/`.

use numpy::{IntoPyArray, PyArray1, PyArrayMethods, PyReadonlyArray1};
use oddsmith::{Status, Timesteps};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::Arguments;
use crate::decision::Layout;
use crate::errors::{raised, refused};

/// A game's seed, its index, and the actions taken in it.
type History = (u64, u64, Vec<usize>);
type Row<'py, Number> = Bound<'py, PyArray1<Number>>;

/// One game at a time.
#[pyclass(module = "oddsmith._native")]
pub struct Environment {
    game: oddsmith::Environment,
    arguments: String,
}

/// Many games in step.
#[pyclass(module = "oddsmith._native")]
pub struct VectorEnvironment {
    games: oddsmith::VectorEnvironment,
    arguments: String,
}

fn open(arguments: &str) -> PyResult<oddsmith::Environment> {
    Arguments::parse(arguments)
        .and_then(|asked| asked.workspace().environment(&asked.environment()))
        .map_err(raised)
}

fn history(game: &oddsmith::Environment) -> History {
    (game.game().0, game.game().1, game.history().into())
}

/// `text` is what the game showed when it was pickled. Its files may have changed since.
fn restore(
    game: &mut oddsmith::Environment,
    (seed, index, actions): History,
    text: &str,
) -> PyResult<()> {
    let replayed = game
        .reset(seed, index)
        .and_then(|()| actions.into_iter().try_for_each(|action| game.step_or_forfeit(action)));
    match replayed.is_ok() && game.render() == text {
        true => Ok(()),
        false => Err(refused("this environment was pickled under other rules or opponents")),
    }
}

fn action_number(action: i64) -> PyResult<usize> {
    action
        .try_into()
        .map_err(|_| refused(format!("there is no action {action}: they count from 0")))
}

#[pymethods]
impl Environment {
    #[new]
    fn new(arguments: String) -> PyResult<Self> {
        Ok(Self { game: open(&arguments)?, arguments })
    }

    #[getter]
    fn layout(&self) -> Layout {
        Layout(self.game.spaces().clone())
    }

    /// The seat that is to choose, unless the game is over.
    #[getter]
    fn waiting(&self) -> Option<usize> {
        if let Status::Waiting(seat) = self.game.status() { Some(seat) } else { None }
    }

    #[getter]
    fn is_truncated(&self) -> bool {
        self.game.status() == Status::Truncated
    }

    #[getter]
    fn is_forfeited(&self) -> bool {
        self.game.is_forfeited()
    }

    fn reset(&mut self, seed: u64, game_index: u64) -> PyResult<()> {
        self.game.reset(seed, game_index).map_err(raised)
    }

    fn step(&mut self, action: i64, may_forfeit: bool) -> PyResult<()> {
        let action = action_number(action)?;
        if may_forfeit { self.game.step_or_forfeit(action) } else { self.game.step(action) }
            .map_err(raised)
    }

    fn observe<'py>(
        &self,
        py: Python<'py>,
        seat: usize,
    ) -> PyResult<(Row<'py, f32>, Row<'py, i8>)> {
        let spaces = self.game.spaces();
        if seat >= spaces.seats.len() {
            return Err(refused(format!("there is no seat {seat}")));
        }
        let (mut observation, mut mask) =
            (vec![0.0; spaces.observation.len()], vec![0; spaces.actions.len()]);
        self.game.observe(seat, &mut observation, &mut mask);
        Ok((observation.into_pyarray(py), mask.into_pyarray(py)))
    }

    fn reward(&self, seat: usize) -> f64 {
        self.game.reward(seat)
    }

    fn render(&self) -> String {
        self.game.render()
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        Self { game: self.game.clone(), arguments: self.arguments.clone() }
    }

    fn __getnewargs__(&self) -> (&str,) {
        (&self.arguments,)
    }

    fn __getstate__(&self) -> (History, String) {
        (history(&self.game), self.game.render())
    }

    fn __setstate__(&mut self, state: (History, String)) -> PyResult<()> {
        restore(&mut self.game, state.0, &state.1)
    }
}

fn as_arrays(py: Python<'_>, steps: Timesteps) -> PyResult<Bound<'_, PyDict>> {
    let (arrays, count) = (PyDict::new(py), steps.rewards.len());
    let (numbers, actions) = (steps.observations.len() / count, steps.masks.len() / count);
    arrays
        .set_item("observations", steps.observations.into_pyarray(py).reshape([count, numbers])?)?;
    arrays.set_item("action_mask", steps.masks.into_pyarray(py).reshape([count, actions])?)?;
    arrays.set_item("rewards", steps.rewards.into_pyarray(py))?;
    arrays.set_item("terminated", steps.terminated.into_pyarray(py))?;
    arrays.set_item("truncated", steps.truncated.into_pyarray(py))?;
    arrays.set_item("illegal_action", steps.forfeited.into_pyarray(py))?;
    arrays.set_item("game_index", steps.game_indices.into_pyarray(py))?;
    Ok(arrays)
}

#[pymethods]
impl VectorEnvironment {
    #[new]
    fn new(arguments: String, copies: usize) -> PyResult<Self> {
        Ok(Self {
            games: oddsmith::VectorEnvironment::new(&open(&arguments)?, copies).map_err(raised)?,
            arguments,
        })
    }

    #[getter]
    fn layout(&self) -> Option<Layout> {
        self.games.games().next().map(|(game, _)| Layout(game.spaces().clone()))
    }

    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        seed: u64,
        first_index: u64,
    ) -> PyResult<Bound<'py, PyDict>> {
        as_arrays(py, py.detach(|| self.games.reset(seed, first_index)).map_err(raised)?)
    }

    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
        may_forfeit: bool,
    ) -> PyResult<Bound<'py, PyDict>> {
        let actions: Vec<_> = actions
            .as_array()
            .iter()
            .map(|&action| action_number(action))
            .collect::<PyResult<_>>()?;
        as_arrays(py, py.detach(|| self.games.step(&actions, may_forfeit)).map_err(raised)?)
    }

    fn render(&self) -> Vec<String> {
        self.games.games().map(|(game, _)| game.render()).collect()
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        Self { games: self.games.clone(), arguments: self.arguments.clone() }
    }

    fn __getnewargs__(&self) -> (&str, usize) {
        (&self.arguments, self.games.games().count())
    }

    fn __getstate__(&self) -> Vec<(History, String, bool)> {
        self.games
            .games()
            .map(|(game, has_ended)| (history(game), game.render(), has_ended))
            .collect()
    }

    fn __setstate__(&mut self, state: Vec<(History, String, bool)>) -> PyResult<()> {
        self.games.games_mut().zip(state).try_for_each(
            |((game, has_ended), (history, text, had_ended))| {
                *has_ended = had_ended;
                restore(game, history, &text)
            },
        )
    }
}
