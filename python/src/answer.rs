//! Puts a question to the library, and holds what it answers.

use std::path::PathBuf;

use oddsmith::{Cell, Render, Result, RunResult, SolveResult, Workspace};
use pyo3::prelude::*;
use pyo3::types::PyBytes;
use serde_json::json;

use crate::arguments::Arguments;
use crate::asking::{Agents, Asker};
use crate::errors::{raised, refused};

enum Found {
    Run(Box<RunResult>),
    Solution(Box<SolveResult>),
    /// Any other answer, as its text and its JSON.
    Shown(String, String),
}

/// What the classes of `oddsmith/results.py` are made from.
#[pyclass(module = "oddsmith._native")]
pub struct Answer {
    found: Found,
    #[pyo3(get)]
    warnings: Vec<String>,
}

fn written(write: impl FnOnce(&mut Vec<u8>) -> Result<()>) -> Result<String> {
    let mut bytes = Vec::new();
    write(&mut bytes).map(|()| String::from_utf8_lossy(&bytes).into())
}

fn shown(answer: impl Render) -> Result<Found> {
    Ok(Found::Shown(written(|out| answer.write_text(out))?, written(|out| answer.write_json(out))?))
}

fn answer(workspace: &Workspace, question: &str, asked: &Arguments) -> Result<Found> {
    let run = |result: RunResult| Found::Run(result.into());
    match question {
        "simulate" => workspace.simulate(&asked.simulate()).map(run),
        "compare" => workspace.compare(&asked.compare()).map(run),
        "sweep" => workspace.sweep(&asked.sweep()).map(run),
        "balance" => workspace.balance(&asked.balance()).map(run),
        "diff" => workspace.diff(&asked.diff()).map(run),
        "review" => workspace.review(&asked.review()).map(run),
        "load" => workspace.open(&asked.run).map(run),
        "solve" => workspace.solve(&asked.solve()).map(|solution| Found::Solution(solution.into())),
        "advise" => shown(workspace.advise(&asked.advise())?),
        "review_game" => shown(workspace.review_game(&asked.review_game())?),
        "replay" => shown(workspace.replay(&asked.replay())?),
        "describe" => shown(workspace.describe(&asked.play())?),
        other => Err(oddsmith::Error::refusal(format!("there is no question `{other}`"))),
    }
}

#[pyfunction]
pub fn ask(
    py: Python<'_>,
    question: &str,
    arguments: &str,
    agents: Agents,
    progress: Option<Bound<'_, PyAny>>,
) -> PyResult<Answer> {
    let asked = Arguments::parse(arguments).map_err(raised)?;
    let asker = Asker::new(py, asked.workspace(), &agents)?;
    let found =
        asker.run(py, progress.as_ref(), |workspace| answer(workspace, question, &asked))?;
    let warnings = match &found {
        Found::Run(run) => run.warnings().into_iter().map(|warning| warning.text).collect(),
        _ => asker.warnings(),
    };
    Ok(Answer { found, warnings })
}

#[pymethods]
impl Answer {
    fn text(&self) -> PyResult<String> {
        match &self.found {
            Found::Run(run) => written(|out| run.write_text(out)),
            Found::Solution(solution) => written(|out| solution.write_text(out)),
            Found::Shown(text, _) => Ok(text.clone()),
        }
        .map_err(raised)
    }

    /// As JSON. A run's tables can be large, and are left for `table`.
    fn facts(&self) -> PyResult<String> {
        match &self.found {
            Found::Run(run) => Ok(json!({
                "games": run.games(),
                "stand_in": run.stand_in(),
                "command_line": run.command_line(),
                "tables": Vec::from_iter(run.tables().iter().map(|table| table.name())),
            })
            .to_string()),
            Found::Solution(solution) => written(|out| solution.write_json(out)).map_err(raised),
            Found::Shown(_, json) => Ok(json.clone()),
        }
    }

    /// As JSON: a list of values under the name of each column.
    fn table(&self, py: Python<'_>, name: &str) -> PyResult<String> {
        let Found::Run(run) = &self.found else {
            return Err(refused("only a run has such tables"));
        };
        let table = run.table(name).map_err(raised)?;
        py.detach(|| {
            let names = table.columns();
            let mut columns: Vec<Vec<Option<Cell>>> = vec![Vec::new(); names.len()];
            for row in table.rows() {
                columns
                    .iter_mut()
                    .zip(&names)
                    .for_each(|(column, name)| column.push(row.get(name).cloned()));
            }
            serde_json::to_string(&Vec::from_iter(names.iter().zip(columns)))
                .map_err(|error| refused(error.to_string()))
        })
    }

    fn finding(&self) -> String {
        match &self.found {
            Found::Run(run) => run.finding().into(),
            Found::Solution(solution) => solution.finding(),
            Found::Shown(..) => String::new(),
        }
    }

    fn html(&self) -> String {
        match &self.found {
            Found::Run(run) => run.to_html(),
            Found::Solution(solution) => solution.to_html(),
            Found::Shown(..) => String::new(),
        }
    }

    fn folder(&self) -> Option<PathBuf> {
        match &self.found {
            Found::Run(run) => run.folder(),
            Found::Solution(solution) => solution.folder(),
            Found::Shown(..) => None,
        }
        .map(PathBuf::from)
    }

    fn files<'py>(&self, py: Python<'py>) -> Vec<(&str, Bound<'py, PyBytes>)> {
        let Found::Run(run) = &self.found else { return Vec::new() };
        run.file_names()
            .map(|name| (name, PyBytes::new(py, run.file(name).unwrap_or_default())))
            .collect()
    }

    fn save(&mut self, py: Python<'_>, folder: PathBuf, force: bool) -> PyResult<()> {
        let saved = py.detach(|| match &mut self.found {
            Found::Run(run) => run.save(folder, force),
            Found::Solution(solution) => solution.save(folder, force),
            Found::Shown(..) => Err(oddsmith::Error::refusal("this answer has no folder")),
        });
        saved.map_err(raised)
    }
}
