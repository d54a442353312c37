//! What each choice in a position is worth: by a solved policy, or else by playing it out.

use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::Narrated;
use crate::engine::{Point, WHOLE_WIN};
use crate::input::Result;
use crate::policy::{Oracle, Scripted, Strategy, roll_out};
use crate::stats::{Confidence, Estimate, Moments};

/// Of more choices than this, the rest are dropped after a first round.
const FINALISTS: usize = 8;

/// Rounds double until they have taken this long in all.
const TIME_FOR_ROUND: Duration = Duration::from_millis(300);

pub(crate) struct Advice {
    /// Best first.
    pub options: Vec<Advised>,
    pub choices: usize,
    /// How often each option was played out, if it was.
    pub rollouts: Option<u64>,
}

/// The intervals are of no width where the values come from a solved policy.
pub(crate) struct Advised {
    pub text: String,
    pub value: Estimate,
    /// How far it is behind the first.
    pub cost: Estimate,
}

fn choices_at<G: Narrated>(game: &G, at: &Point<G>) -> Vec<G::Choice> {
    let mut choices = Vec::new();
    at.list_choices(game, &mut choices);
    choices
}

/// `None` if the oracle does not know the position.
pub(crate) fn advise_by_oracle<G: Narrated>(
    game: &G,
    oracle: &dyn Oracle<G>,
    at: &Point<G>,
) -> Option<Advice> {
    let choices = choices_at(game, at);
    let mut ranked: Vec<_> =
        oracle.appraise(game, at, &choices)?.into_iter().zip(&choices).collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    let alone = |value| Estimate { value, low: value, high: value };
    let option = |&(value, &choice): &(f64, _)| Advised {
        text: game.tell_choice(&at.state, at.decision, choice),
        value: alone(value),
        cost: alone(ranked[0].0 - value),
    };
    Some(Advice {
        options: ranked.iter().map(option).collect(),
        choices: choices.len(),
        rollouts: None,
    })
}

/// All choices meet the same luck. The finalists are measured afresh, so that having been picked
/// does not flatter them. Without a number of `rollouts` it takes about a second.
pub(crate) fn advise_by_rollouts<G: Scripted + Narrated>(
    game: &G,
    policy: &Strategy<G>,
    at: &Point<G>,
    (seed, rollouts): (u64, Option<u64>),
) -> Result<Advice> {
    let race = |choices: &[G::Choice],
                seed: u64,
                most: Option<u64>,
                are_paired: bool|
     -> Result<(Vec<u64>, Moments)> {
        let blank =
            || (vec![0; choices.len()], Moments::new(if are_paired { choices.len() } else { 0 }));
        let join = |mut all: (Vec<u64>, Moments), more: (Vec<u64>, Moments)| -> Result<_> {
            all.0.iter_mut().zip(more.0).for_each(|(all, more)| *all += more);
            all.1.merge(&more.1);
            Ok(all)
        };
        let (started, mut all) = (Instant::now(), blank());
        while most.map_or(started.elapsed() < TIME_FOR_ROUND, |most| all.1.samples() < most) {
            let (first, count) = (all.1.samples(), most.unwrap_or(all.1.samples().max(4)));
            let part = |part: u64| {
                let (mut sums, mut moments) = blank();
                roll_out(
                    (game, policy),
                    at,
                    choices,
                    (seed, first + count * part / 64..first + count * (part + 1) / 64),
                    |worths| {
                        sums.iter_mut()
                            .zip(worths)
                            .for_each(|(sum, &worth)| *sum += u64::from(worth));
                        moments.add(if are_paired { worths } else { &[] });
                    },
                )?;
                Ok((sums, moments))
            };
            all = join(all, (0..64).into_par_iter().map(part).try_reduce(blank, join)?)?;
        }
        Ok(all)
    };
    let ranked = |sums: &[u64]| {
        let mut order: Vec<usize> = (0..sums.len()).collect();
        order.sort_by_key(|&choice| std::cmp::Reverse(sums[choice]));
        order
    };
    let mut choices = choices_at(game, at);
    let count = choices.len();
    if count > FINALISTS {
        let (sums, _) =
            race(&choices, !seed, rollouts.map(|rollouts| rollouts.div_ceil(4)), false)?;
        choices = ranked(&sums)[..FINALISTS].iter().map(|&choice| choices[choice]).collect();
    }
    let ((sums, moments), whole) = (race(&choices, seed, rollouts, true)?, f64::from(WHOLE_WIN));
    let (order, family) =
        (ranked(&sums), Confidence::family(choices.len() * (choices.len() - 1) / 2));
    let option = |&choice: &usize| Advised {
        text: game.tell_choice(&at.state, at.decision, choices[choice]),
        value: moments.share(&[(choice, 1)], whole, Confidence::single()),
        cost: match choice == order[0] {
            true => Estimate { value: 0.0, low: 0.0, high: 0.0 },
            false => moments.difference(&[(order[0], 1), (choice, -1)], whole, family),
        },
    };
    Ok(Advice {
        options: order.iter().map(option).collect(),
        choices: count,
        rollouts: Some(moments.samples()),
    })
}
