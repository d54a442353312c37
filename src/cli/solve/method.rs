//! Which way to solve, and why.

use super::Task;
use crate::cli::args::Method;
use crate::input::{Error, Result, unknown_name};
use crate::plugin::{Plugin, exact_solvers};
use crate::policy::PolicyFile;
use crate::solve::{Budget, Cost, ExactSolver, Learner};

const USUAL_SECONDS: f64 = 300.0;
const USUAL_SECONDS_TO_TUNE: f64 = 60.0;

pub(super) enum Way<G: 'static> {
    Exact(&'static dyn ExactSolver<G>),
    Learn(&'static dyn Learner<G>),
    /// The policy to start from, and its layers.
    Tune((String, Vec<PolicyFile>)),
}

impl<G> Way<G> {
    /// The method's, and the exact solver's.
    pub fn names(&self) -> (&'static str, Option<&'static str>) {
        match self {
            Self::Exact(solver) => ("exact", Some(solver.name())),
            Self::Learn(_) => ("learn", None),
            Self::Tune(_) => ("tune", None),
        }
    }
}

/// The way, a phrase that names it and gives the reason, and its budget.
pub(super) fn choose<G: Plugin>(task: &mut Task<G>) -> Result<(Way<G>, String, Budget)> {
    let args = task.args;
    let mut budget = Budget {
        seconds: args.time.unwrap_or(USUAL_SECONDS),
        steps: args.steps,
        bytes: args.memory * 1e9,
        threads: args.play.machine.threads(),
    };
    let names_policy = !args.play.policies.is_empty() || !args.against.is_empty();
    let implied =
        if names_policy { Some(Method::Tune) } else { args.solver.as_ref().map(|_| Method::Exact) };
    let (method, because) = match (args.method, implied) {
        (Some(asked), Some(implied)) if asked != implied => {
            return Err(Error::refusal(
                "-p and --against are for --method tune, and --solver for --method exact",
            ));
        }
        (Some(method), _) => (method, String::new()),
        (None, Some(method)) => (method, ", as the flags imply".into()),
        (None, None) => match exact(task, &budget) {
            Ok(_) => (Method::Exact, ", which fits the budget".into()),
            Err(obstacle) if G::SPECIALISTS.learner.is_some() => {
                (Method::Learn, format!(", because {}", obstacle.cause()))
            }
            Err(obstacle) => (
                Method::Tune,
                format!(", because {}, and this game has no learner", obstacle.cause()),
            ),
        },
    };
    let (way, phrase) = match method {
        Method::Exact => {
            let instead = if G::SPECIALISTS.learner.is_some() { "learn" } else { "tune" };
            let hint = format!(
                "try --method {instead}, a smaller game (--set or --rules), or more --time and --memory"
            );
            let (solver, cost) = exact(task, &budget).map_err(|error| error.hint(hint))?;
            (
                Way::Exact(solver),
                format!("exact{because}; the {} solver expects {cost}", solver.name()),
            )
        }
        Method::Learn => {
            let lacking =
                || Error::refusal(format!("{} has no learner", G::NAME)).hint("try --method tune");
            (Way::Learn(G::SPECIALISTS.learner.ok_or_else(lacking)?), format!("learn{because}"))
        }
        Method::Tune => {
            budget.seconds = args.time.unwrap_or(USUAL_SECONDS_TO_TUNE);
            (Way::Tune(task.policy_to_tune()?), format!("tune{because}"))
        }
    };
    Ok((way, phrase, budget))
}

/// The quickest exact solver, if it fits the budget.
fn exact<G: Plugin>(
    task: &Task<G>,
    budget: &Budget,
) -> Result<(&'static dyn ExactSolver<G>, Cost)> {
    let [game] = &task.games[..] else {
        return Err(Error::refusal("an exact solution is for one difficulty at a time"));
    };
    let mut solvers = exact_solvers::<G>();
    if let Some(name) = &task.args.solver {
        let unknown = unknown_name("solver", name, solvers.iter().map(|solver| solver.name()));
        solvers = vec![solvers.into_iter().find(|solver| solver.name() == name).ok_or(unknown)?];
    }
    let costs: Vec<_> = solvers
        .into_iter()
        .map(|solver| Ok((solver, solver.cost(game, task.objective.aim, budget)?)))
        .collect();
    // The general solver comes last. Where it is quick, it is preferred for its tighter bound.
    let rank =
        |cost: &Cost| if cost.fits(budget) { cost.seconds.max(15.0) } else { cost.seconds + 1e9 };
    match costs.iter().flatten().rev().min_by(|a, b| rank(&a.1).total_cmp(&rank(&b.1))) {
        Some(&(solver, cost)) if cost.fits(budget) => Ok((solver, cost)),
        Some((_, cost)) => {
            let (seconds, gigabytes) = (budget.seconds, budget.bytes / 1e9);
            Err(Error::refusal(format!(
                "an exact solution needs {cost}, and the budget is {seconds} s and {gigabytes} GB"
            )))
        }
        None => costs
            .into_iter()
            .next()
            .expect("there is a general solver")
            .map_err(|error: Error| error),
    }
}
