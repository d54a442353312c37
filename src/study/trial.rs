//! A short run, to find the mistakes in a policy that show only in play.

use crate::engine::Dice;
use crate::input::Result;
use crate::policy::{Player, Scripted, play_game};
use crate::run::Lineup;

const MOST_GAMES: u64 = 2000;
const MOST_TURNS: u64 = 200_000;

/// The number of games that were played without a fault.
pub(crate) fn trial<G: Scripted>(lineup: &Lineup<G>) -> Result<u64> {
    let game = &*lineup.game;
    let mut players: Vec<_> = lineup.seats.iter().map(|seat| Player::new(seat)).collect();
    let (mut games, mut turns) = (0, 0);
    while games < MOST_GAMES && turns < MOST_TURNS {
        let finish =
            play_game(game, (game.start(), 0), Dice::new(0, games), &mut players, &mut ())?;
        games += 1;
        turns += u64::from(finish.turns);
    }
    Ok(games)
}
