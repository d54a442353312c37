//! Picks the policy that gives advice, and asks it.

use std::sync::Arc;

use super::request::Play;
use super::setup::Setup;
use crate::engine::Point;
use crate::input::{Error, Result};
use crate::plugin::{EXPERT, Plugin, Solved};
use crate::run::thread_pool;
use crate::solve::Objective;
use crate::study::advice::{Basis, Question};
use crate::study::{Advice, advise_by_oracle, advise_by_rollouts};

pub(super) struct Consultation {
    pub advice: Advice,
    pub objective: Objective,
    pub adviser: String,
    /// Why the adviser is not the usual one, or that it was made for other rules.
    pub reason: Option<String>,
}

/// The bound on a solved policy's values, if they are exact for these rules.
pub(super) fn exact_error<G: Plugin>(solved: &Solved<G>, setup: &Setup, game: &G) -> Option<f64> {
    let solution = &solved.solution;
    let is_exact = solution.method == "exact"
        && solution.caveat.is_none()
        && solved.is_for(&setup.rule_set, game.difficulty());
    is_exact.then_some(solution.error)
}

/// The built-in solved policy if it can play these rules, and else the rollout policy and the reason.
fn usual_adviser<G: Plugin>(setup: &mut Setup, game: &Arc<G>) -> Result<(String, Option<String>)> {
    if G::SOLVERS.expert.is_none() {
        return Ok((setup.rule_set.game.rollout_policy.into(), None));
    }
    setup.resolver::<G>().solved(EXPERT)?;
    Ok(match setup.resolver::<G>().oracle(game, EXPERT) {
        Ok(_) => (EXPERT.into(), None),
        Err(error) => {
            let (name, cause) = (setup.rule_set.game.rollout_policy, error.cause());
            (name.into(), Some(format!("`{name}` advises in place of `{EXPERT}`: {cause}.")))
        }
    })
}

pub(super) fn consult<G: Plugin>(
    setup: &mut Setup,
    game: &Arc<G>,
    at: Point<G>,
    play: &Play,
) -> Result<Consultation> {
    let (adviser, mut reason) = match &setup.policies(play, &[])?[..] {
        [] => usual_adviser(setup, game)?,
        [spec] => (spec.clone(), None),
        _ => return Err(Error::refusal("advice comes from one -p")),
    };
    let named = |error: Error| error.for_flag("-p", &adviser);
    let policy = setup.resolver::<G>().strategy(game, &adviser).map_err(named)?;
    let solved = setup.resolver::<G>().solved(&adviser).map_err(named)?;
    let objective = match &solved {
        Some(solved) => Objective::parse(&**game, &solved.objective.name).map_err(named)?,
        None => Objective::parse(&**game, Objective::WIN)?,
    };
    let (aim, seed, rollouts) = (objective.aim, play.seed, play.games);
    let question = Question { game: &**game, at, aim, policy: &policy, seed, rollouts };
    let pool = thread_pool(setup.threads, &setup.context.cancel)?;
    let mut advice = match solved {
        Some(solved) => {
            if !solved.is_for(&setup.rule_set, game.difficulty()) {
                reason = Some(format!(
                    "`{adviser}` advises, though it was made for other rules. Its rollouts are played under these."
                ));
            }
            let (oracle, error) =
                (setup.resolver::<G>().oracle(game, &adviser)?, exact_error(&solved, setup, game));
            pool.install(|| advise_by_oracle(&question, &*oracle, error))?
        }
        None => pool.install(|| advise_by_rollouts(&question))?,
    };
    advice.consequences = pool.install(|| question.explain(&advice))?;
    setup.rule_set.check_play()?;
    for option in &mut advice.options {
        (option.value, option.worth) =
            (objective.shown_estimate(option.value), objective.shown(option.worth));
    }
    let reason = reason.filter(|_| !matches!(advice.basis, Basis::Endgame { .. }));
    Ok(Consultation { advice, objective, adviser, reason })
}
