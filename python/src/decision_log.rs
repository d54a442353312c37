//! The decisions of a policy's games, as arrays, some games at a time.

use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::Arguments;
use crate::asking::{Agents, Asker};
use crate::decision::{Layout, observe_all};
use crate::errors::raised;

/// What `oddsmith.decisions` reads from.
#[pyclass(frozen, module = "oddsmith._native")]
pub struct DecisionLog {
    asker: Asker,
    log: oddsmith::DecisionLog,
}

#[pymethods]
impl DecisionLog {
    #[new]
    fn new(py: Python<'_>, arguments: &str, agents: Agents) -> PyResult<Self> {
        let asked = Arguments::parse(arguments).map_err(raised)?;
        let asker = Asker::new(py, asked.workspace(), &agents)?;
        let log = asker.run(py, None, |workspace| workspace.decisions(&asked.play()))?;
        Ok(Self { asker, log })
    }

    #[getter]
    fn layout(&self) -> Layout {
        Layout(self.log.spaces().clone())
    }

    /// Plays whole games from `first` up to `end`, until they have made so many decisions. It gives
    /// the index of the next game, and the columns.
    fn read<'py>(
        &self,
        py: Python<'py>,
        first: u64,
        end: u64,
        decisions: usize,
    ) -> PyResult<(u64, Bound<'py, PyDict>)> {
        let (mut made, mut games, mut wins, mut next) = (Vec::new(), Vec::new(), Vec::new(), first);
        self.asker.run(py, None, |_| {
            while next < end && made.len() < decisions {
                let (outcome, _) = self.log.play(next, |choice| made.push(choice))?;
                wins.extend(
                    made[games.len()..].iter().map(|choice| outcome.share(choice.view.seat())),
                );
                games.resize(made.len(), next);
                next += 1;
            }
            Ok(())
        })?;
        let columns = PyDict::new(py);
        columns.set_item("game_index", games)?;
        columns.set_item("win", wins)?;
        columns.set_item("turn", Vec::from_iter(made.iter().map(|of| of.view.turn())))?;
        columns.set_item("seat", Vec::from_iter(made.iter().map(|of| of.view.seat())))?;
        columns.set_item("decision", Vec::from_iter(made.iter().map(|of| of.view.name())))?;
        columns.set_item(
            "choice",
            Vec::from_iter(made.iter().map(|of| of.view.choice_text(of.choice))),
        )?;
        columns.set_item("rule", Vec::from_iter(made.iter().map(|of| &of.rule)))?;
        columns.set_item(
            "action",
            Vec::from_iter(
                made.iter().map(|of| of.view.action(of.choice).map_or(-1, |action| action as i64)),
            ),
        )?;
        let views: Vec<_> = made.into_iter().map(|of| of.view).collect();
        let (observations, masks) = observe_all(py, self.log.spaces(), &views)?;
        columns.set_item("observations", observations)?;
        columns.set_item("action_masks", masks)?;
        Ok((next, columns))
    }
}
