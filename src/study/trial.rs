//! Short runs: to find the mistakes in a policy that show only in play, and to sign how it plays.

use crate::engine::Cancel;

use crate::input::Result;
use crate::policy::Scripted;
use crate::run::{Group, Lineup, Measured, Plan, Runner};

const FEWEST_GAMES: u64 = 10;
const MOST_GAMES: u64 = 2000;
const MOST_TURNS: f64 = 25_000.0;

/// The number of games that were played without a fault.
pub(crate) fn trial<G: Scripted + Measured>(lineup: &Lineup<G>) -> Result<u64> {
    let never = Cancel::default();
    let runner = Runner::new(0, &|_| {}, &never)?;
    let play =
        |games| runner.run(&Plan { groups: vec![Group::of(lineup.clone())], seed: 0, games });
    let turns = play(FEWEST_GAMES)?[0].lineups[0].turns.mean().unwrap_or_default();
    let games = ((MOST_TURNS / turns) as u64).clamp(FEWEST_GAMES, MOST_GAMES);
    play(games).map(|_| games)
}

/// For each line-up, a digest of its first `games` games.
pub(crate) fn signatures<'a, G: Scripted + Measured>(
    runner: &Runner,
    lineups: impl IntoIterator<Item = &'a Lineup<G>>,
    (seed, games): (u64, u64),
) -> Result<Vec<String>> {
    let groups = lineups.into_iter().cloned().map(Group::of).collect();
    Ok(runner
        .run(&Plan { groups, seed, games })?
        .iter()
        .map(|tally| tally.lineups[0].signature())
        .collect())
}
