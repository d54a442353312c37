//! `solve --method exact`: runs a solver within its time, and checks its policy against the turn limit.

use std::sync::Arc;

use super::task::{Attempt, Task};
use crate::data::Warning;
use crate::experiment::context::Progress;
use crate::input::{Error, ErrorKind, Result, plural};
use crate::plugin::Plugin;
use crate::report::percent;
use crate::run::{Runner, thread_pool};
use crate::solve::{Aim, Endings, ExactSolver, TurnLimit};
use crate::store::Solution;
use crate::study::Evaluator;

/// How many games try out a policy whose solver ignores the turn limit, if there is time.
const GAMES_TO_TRY_OUT: u64 = 10_000;
const MIN_GAMES_TO_TRY_OUT: u64 = 1000;
/// A lower chance of a cut-off is not worth a warning.
const NEGLIGIBLE: f64 = 5e-5;

/// Trial games can take the place of exact endings only in a solo game.
fn check_endings(solver: &str, turn_limit: &TurnLimit, seats: usize) -> Result<()> {
    match turn_limit {
        TurnLimit::Counted(endings) if endings.wins.len() == seats => Ok(()),
        TurnLimit::CutOffs(_) | TurnLimit::Unchecked | TurnLimit::Distant if seats == 1 => Ok(()),
        _ => Err(Error::failure(format!(
            "the {solver} solver must give `with_endings` a chance of winning for each seat"
        ))),
    }
}

impl<G: Plugin> Task<'_, G> {
    /// Fills in the solution, and gives its policy.
    pub(super) fn solve_exactly(
        &mut self,
        solver: &dyn ExactSolver<G>,
        solution: &mut Solution,
        mut attempt: Attempt,
    ) -> Result<Vec<u8>> {
        let (end, in_time) = (attempt.end, self.clock.until(attempt.end));
        let (game, aim) = (&self.games[0], self.objective.aim);
        let mut context = self.context(&mut attempt, end, &in_time);
        // The clock decides when time has run out. An estimate only rules out what has no chance.
        context.budget.seconds = attempt.budget.seconds;
        let pool = thread_pool(attempt.budget.threads, &in_time)?;
        let exact = match pool.install(|| solver.solve(game, aim, &mut context)) {
            Err(error) if error.kind() == ErrorKind::Interrupted => {
                return Err(self.out_of_time(solver));
            }
            result => result?,
        };
        drop(pool);
        for warning in &context.warnings {
            self.setup.context.tell(Progress::Warning(warning));
        }
        solution.warnings = context.warnings;
        check_endings(solver.name(), &exact.turn_limit, game.seats())?;
        let finding = &mut solution.results[0];
        (finding.value, finding.error, solution.states) =
            (exact.value, exact.error, Some(exact.states));
        let mut endings = match exact.turn_limit {
            TurnLimit::Counted(endings) => Some(endings),
            TurnLimit::CutOffs(chance) => {
                let text = format!(
                    "{} of its games reach the turn limit, and count as they stand then",
                    percent(chance)
                );
                solution
                    .warnings
                    .extend((chance > NEGLIGIBLE).then(|| Warning::new("cut_off", text)));
                return Ok(exact.data);
            }
            TurnLimit::Distant if aim == Aim::Win => None,
            TurnLimit::Distant => self.try_out(solver, solution, &exact.data, &attempt)?,
            TurnLimit::Unchecked => {
                let endings = self.try_out(solver, solution, &exact.data, &attempt)?;
                Some(endings.ok_or_else(|| self.out_of_time(solver))?)
            }
        };
        match &mut endings {
            Some(endings) if endings.games.is_some() && aim == Aim::Win => {
                endings.wins = vec![exact.value]
            }
            Some(_) => {}
            None => {
                solution.caveat = Some(
                    "the turn limit is far beyond the length of a game, and is left out".into(),
                )
            }
        }
        solution.results[0].endings = endings;
        Ok(exact.data)
    }

    /// The user's interruption, if it was that which stopped the solver.
    fn out_of_time(&self, solver: &dyn ExactSolver<G>) -> Error {
        let (name, seconds) = (solver.name(), self.clock.seconds());
        let late =
            || Error::refusal(format!("the {name} solver ran out of time after {seconds:.1} s"));
        self.clock.cancel.check().err().unwrap_or_else(late)
    }

    /// Refuses a policy that reaches the turn limit. `None` if too few games fit in the time.
    fn try_out(
        &mut self,
        solver: &dyn ExactSolver<G>,
        solution: &Solution,
        data: &[u8],
        attempt: &Attempt,
    ) -> Result<Option<Endings>> {
        let game = self.games[0].clone();
        self.hold_policy(solution, data)?;
        let policy = Arc::new(self.setup.resolver::<G>().strategy(&game, Self::NEW_POLICY)?);
        let evaluator = Evaluator { game, objective: &self.objective, opponents: Vec::new() };
        let runner = Runner::new(attempt.budget.threads, &|_| {}, &self.clock.until(attempt.end))?;
        let trial =
            evaluator.trial(&runner, &[policy], self.request.play.seed, GAMES_TO_TRY_OUT)?;
        self.setup.resolver::<G>().forget_all_but(&[]);
        self.clock.cancel.check()?;
        match trial {
            Some(trial) if trial.policy.endings.cut_off > 0.0 => Err(Error::refusal(format!(
                "the {} solver ignores the turn limit, and its policy reached it in {:.0} of {}",
                solver.name(),
                trial.policy.endings.cut_off * trial.games as f64,
                plural(trial.games, "game"),
            ))),
            trial => Ok(trial
                .filter(|trial| trial.games >= MIN_GAMES_TO_TRY_OUT)
                .map(|trial| trial.policy.endings)),
        }
    }
}
