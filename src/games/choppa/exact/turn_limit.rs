//! The `zones` solver ignores the turn limit. These checks keep it to games where that does no harm.

use crate::engine::Outcome;
use crate::games::choppa::Choppa;
use crate::games::choppa::effect::Effect;
use crate::games::choppa::terrain::Terrain;
use crate::games::choppa::zone::Zone;
use crate::input::{Error, Result};
use crate::solve::{Aim, RewardModel, TurnLimit};

const MIN_TURNS_A_ZONE: u32 = 30;

/// A solution that takes longer than this on one thread takes longer still to try out in play.
const MAX_SECONDS_TO_TRY_OUT: f64 = 30.0;

/// Refuses rules under which the limit plainly matters.
pub(super) fn check_rules(game: &Choppa, aim: Aim) -> Result<()> {
    if game.limits.turns < MIN_TURNS_A_ZONE * u32::from(game.difficulty.zones) {
        return Err(Error::refusal(format!(
            "the zones solver needs `limits.turns` to allow {MIN_TURNS_A_ZONE} turns a zone"
        )));
    }
    match zones_in_play(game).find(|zone| has_safe_ground(zone)) {
        Some(zone) if pays_at_cut_off(game, aim) => Err(Error::refusal(format!(
            "a squad could keep its points by waiting in `{}` for the turn limit, which the zones solver ignores",
            zone.id
        ))),
        _ => Ok(()),
    }
}

/// `sweeps` is the most that the zones of one game took, which grows with the turns that the best
/// play lingers for. `seconds` is the work of solving.
pub(super) fn assess(game: &Choppa, aim: Aim, sweeps: f64, seconds: f64) -> Result<TurnLimit> {
    let limit = f64::from(game.limits.turns);
    if 2.0 * sweeps > limit && pays_at_cut_off(game, aim) {
        return Err(Error::refusal(
            "the best play may linger until the turn limit, which the zones solver ignores",
        ));
    }
    let lengths = zones_in_play(game).flat_map(|zone| &zone.paths).map(|path| path.length());
    let spaces = f64::from(lengths.max().unwrap_or(0)) * f64::from(game.difficulty.zones);
    // A turn is taken to cover one space with six dice or more, and less with fewer.
    let marching = spaces * (6.0 / f64::from(game.turn.dice)).max(1.0);
    let is_distant =
        2.0 * (sweeps + marching) <= limit && !zones_in_play(game).any(has_safe_ground);
    let is_slow = seconds > MAX_SECONDS_TO_TRY_OUT;
    Ok(if is_distant && is_slow { TurnLimit::Distant } else { TurnLimit::Unchecked })
}

fn zones_in_play(game: &Choppa) -> impl Iterator<Item = &Zone> {
    let is_on_route = |number| game.route.as_ref().is_none_or(|route| route.contains(&number));
    (0..)
        .zip(game.zones.iter())
        .filter(move |&(number, _)| is_on_route(number))
        .map(|(_, zone)| zone)
}

/// Where staying costs nothing, it ties with going on, and the policy may stay for ever.
fn has_safe_ground(zone: &Zone) -> bool {
    let is_harmless = |&(_, terrain): &(_, Terrain)| {
        zone.ground(terrain).injuries.by_face().iter().all(|&harm| harm == Effect::NONE)
    };
    let is_on_a_path =
        |(_, terrain): &&(_, Terrain)| zone.paths.iter().any(|path| path.track.contains(terrain));
    Terrain::WORDS.iter().filter(is_on_a_path).any(is_harmless)
        || zone.contacts.by_face().iter().all(|enemy| enemy.firepower == 0)
}

/// Whether a game that is cut off can earn more than one that goes on, as it can for the score.
fn pays_at_cut_off(game: &Choppa, aim: Aim) -> bool {
    RewardModel::new(game, aim).at_end(&game.start, Outcome::CutOff) != 0.0
}
