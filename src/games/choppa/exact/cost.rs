//! What solving a game by zones is expected to take.

use crate::games::choppa::Choppa;
use crate::solve::Cost;
use crate::stats::binomial;

/// Measured with nine dice on one core.
const SECONDS_PER_STATE_AND_HAND: f64 = 3.6e-8;

/// On one thread. The memory is what playing the solution takes, which is more than finding it does.
pub(super) fn expected_cost(game: &Choppa) -> Cost {
    let (dice, states) = (u32::from(game.turn.dice), game.holdings() * game.places_in_play());
    let firepower = game
        .zones
        .iter()
        .flat_map(|zone| zone.contacts.by_face())
        .map(|enemy| u32::from(enemy.firepower))
        .max()
        .unwrap_or(0)
        + dice;
    let batch = firepower.max(game.limits.squad.into());
    let (hands, batches) = (
        binomial(dice + 6, 6_u8) * f64::from(game.turn.rerolls.max(1)) / 2.0,
        binomial(batch + 4, 4_u8),
    );
    let rerolls =
        if game.turn.command_rerolls { batches * binomial(dice + 3, 4_u8) / 4.0 } else { 0.0 };
    let vectors = binomial(dice + 4, 4_u8) + 4.0 * f64::from(firepower * dice);
    let bytes = 2.0 * states * vectors
        + 4.0 * game.holdings() * (binomial(dice + 5, 5_u8) + 20.0 * vectors + batches + rerolls);
    Cost {
        states,
        bytes,
        seconds: states * (hands + rerolls + batches / 20.0) * SECONDS_PER_STATE_AND_HAND,
    }
}
