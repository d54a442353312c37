//! How large a game is, and what solving it will take.

use foldhash::{HashMap, HashMapExt};

use super::keys::state_key;
use super::walk::play_at_random;
use crate::engine::Stream;
use crate::run::Measured;
use crate::solve::context::{Budget, Cost};
use crate::solve::objective::Aim;

/// Measured on the shipped miniatures and Pig.
const BYTES_PER_STATE: f64 = 110.0;
const SECONDS_PER_STATE: f64 = 3e-6;

pub(super) fn cost_of(states: f64) -> Cost {
    Cost { states, bytes: states * BYTES_PER_STATE, seconds: states * SECONDS_PER_STATE }
}

/// Chao's estimate, from how often random play meets positions again. It errs low.
pub(super) fn sampled_positions<G: Measured>(game: &G, aim: Aim, budget: &Budget) -> f64 {
    let affordable = (budget.bytes / BYTES_PER_STATE).min(budget.seconds / SECONDS_PER_STATE / 4.0);
    let wanted = affordable.clamp(1e3, 1e6) as u32;
    let (mut seen, mut stream, mut samples) = (HashMap::<u64, u32>::new(), Stream::new(0), 0);
    while samples < wanted {
        samples += 1;
        play_at_random(game, &mut stream, |&state| {
            let mut state = state;
            aim.simplify(game, &mut state);
            *seen.entry(state_key(&state, 0)).or_default() += 1;
            samples += 1;
            samples < wanted
        });
    }
    let [once, twice] =
        [1, 2].map(|times| seen.values().filter(|&&count| count == times).count() as f64);
    seen.len() as f64 + once * once / (2.0 * (twice + 1.0))
}
