//! Which algorithms to try, and why.

use super::request::Method;
use super::task::{StartingPolicy, Task};
use crate::input::{Error, Result, unknown_name};
use crate::plugin::{Plugin, exact_solvers};
use crate::solve::{Budget, Cost, ExactSolver};

const DEFAULT_SECONDS: f64 = 300.0;
pub(super) const DEFAULT_SECONDS_TO_TUNE: f64 = 60.0;

/// What the program takes of `--memory` besides an exact solver, with room for a method to take over.
const PROGRAM_BYTES: f64 = 35e6;

pub(super) const INSTEAD_OF_EXACT: &str =
    "try --method learn, a smaller game (--set or --rules), or more --time and --memory";

/// An exact solver, and what it is expected to take.
type Priced<G> = (&'static dyn ExactSolver<G>, Cost);

pub(super) struct Plan<G: 'static> {
    /// Each takes over if the one before it gives up.
    pub algorithms: Vec<Algorithm<G>>,
    /// Names the first algorithm, and says why it was chosen.
    pub reason: String,
    /// With the memory that is left for a solver.
    pub budget: Budget,
}

pub(super) enum Algorithm<G: 'static> {
    Exact(&'static dyn ExactSolver<G>),
    Learn,
    Tune(StartingPolicy),
    /// With the name of the teacher.
    Distill(String),
}

impl<G> Algorithm<G> {
    /// The name of the method, and that of the solver if it is an exact one.
    pub fn names(&self) -> (&'static str, Option<&'static str>) {
        match self {
            Self::Exact(solver) => ("exact", Some(solver.name())),
            Self::Learn => ("learn", None),
            Self::Tune(_) => ("tune", None),
            Self::Distill(_) => ("distill", None),
        }
    }

    pub fn title(&self) -> String {
        match self.names() {
            (method, Some(solver)) => format!("{method}, by the {solver} solver"),
            (method, None) => method.into(),
        }
    }
}

pub(super) fn choose<G: Plugin>(task: &mut Task<G>) -> Result<Plan<G>> {
    let request = task.request;
    let budget = Budget {
        seconds: request.seconds.unwrap_or(DEFAULT_SECONDS),
        steps: request.steps,
        bytes: request.gigabytes * 1e9,
        threads: task.setup.threads,
    };
    let because = if request.method.is_some() { "" } else { ", as the flags imply" };
    let (algorithms, reason) = match request.asked_method()? {
        Some(Method::Exact) => {
            let solvers = exact(task, &budget).map_err(|error| error.hint(INSTEAD_OF_EXACT))?;
            exact_algorithms(&solvers, because)
        }
        Some(Method::Learn) => {
            task.check_learning()?;
            (vec![Algorithm::Learn], format!("learn{because}"))
        }
        Some(Method::Distill) => {
            (vec![Algorithm::Distill(task.teacher()?)], format!("distill{because}"))
        }
        Some(Method::Tune) => {
            (vec![Algorithm::Tune(task.policy_to_tune()?)], format!("tune{because}"))
        }
        None => automatic(task, &budget),
    };
    let obstacle = match algorithms[0] {
        Algorithm::Tune(_) | Algorithm::Distill(_) => {
            G::LANES.is_none().then_some("this game has no lanes")
        }
        _ => Some("of the methods, only tune and distill play policy files"),
    };
    obstacle
        .map_or(Ok(()), |obstacle| task.setup.context.engine.check_obstacle("this", obstacle))?;
    Ok(Plan {
        algorithms,
        reason,
        budget: Budget { bytes: budget.bytes - PROGRAM_BYTES, ..budget },
    })
}

/// Exact if that fits the budget, and otherwise learn.
fn automatic<G: Plugin>(task: &Task<G>, budget: &Budget) -> (Vec<Algorithm<G>>, String) {
    match exact(task, budget) {
        Ok(solvers) => {
            let (mut algorithms, reason) = exact_algorithms(&solvers, ", which fits the budget");
            algorithms.push(Algorithm::Learn);
            (algorithms, reason)
        }
        Err(obstacle) => (vec![Algorithm::Learn], format!("learn, because {}", obstacle.cause())),
    }
}

fn exact_algorithms<G>(solvers: &[Priced<G>], because: &str) -> (Vec<Algorithm<G>>, String) {
    let (first, cost) = solvers[0];
    let algorithms = solvers.iter().map(|&(solver, _)| Algorithm::Exact(solver)).collect();
    (algorithms, format!("exact{because}; the {} solver expects {cost}", first.name()))
}

/// The exact solvers that fit the budget, quickest first. There is at least one.
fn exact<G: Plugin>(task: &Task<G>, budget: &Budget) -> Result<Vec<Priced<G>>> {
    let [game] = &task.games[..] else {
        return Err(Error::refusal("an exact solution is for one difficulty at a time"));
    };
    let mut solvers = exact_solvers::<G>();
    if let Some(name) = &task.request.solver {
        let unknown = unknown_name("solver", name, solvers.iter().map(|solver| solver.name()));
        solvers = vec![solvers.into_iter().find(|solver| solver.name() == name).ok_or(unknown)?];
    }
    let price = |solver: &'static dyn ExactSolver<G>| {
        let cost = solver.cost(game, task.objective.aim, budget)?;
        Ok((solver, Cost { bytes: cost.bytes + PROGRAM_BYTES, ..cost }))
    };
    let prices: Vec<Result<Priced<G>>> = solvers.into_iter().map(price).collect();
    // The general solver comes last. Where it is quick, it is preferred for its tighter bound.
    let mut able: Vec<Priced<G>> = prices.iter().flatten().rev().copied().collect();
    able.sort_by(|a, b| a.1.seconds.max(15.0).total_cmp(&b.1.seconds.max(15.0)));
    let Some(&(_, quickest)) = able.first() else {
        return prices.into_iter().collect();
    };
    able.retain(|(_, cost)| cost.fits(budget));
    if able.is_empty() {
        let (seconds, gigabytes) = (budget.seconds, budget.bytes / 1e9);
        let error = Error::refusal(format!(
            "an exact solution needs {quickest}, and the budget is {seconds} s and {gigabytes} GB"
        ));
        let declined = prices.iter().filter_map(|price| price.as_ref().err());
        return Err(declined.fold(error, |error, why| error.note(why.cause())));
    }
    Ok(able)
}
