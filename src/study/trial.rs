//! Short runs: to find the mistakes in a policy that show only in play, and to sign how it plays.

use crate::input::Result;
use crate::run::{Plan, PlanRow, Runner};

const MIN_GAMES: u64 = 10;
const MAX_GAMES: u64 = 2000;
const MAX_TURNS: f64 = 25_000.0;

/// The number of games that were played without a fault.
pub(crate) fn trial(runner: &Runner, row: &PlanRow) -> Result<u64> {
    let play = |games| runner.run(&Plan::of([row.clone()], 0, games));
    let turns = play(MIN_GAMES)?[0].lineups[0].turns.mean().unwrap_or_default();
    let games = ((MAX_TURNS / turns) as u64).clamp(MIN_GAMES, MAX_GAMES);
    play(games).map(|_| games)
}

/// For each row, a digest of its first `games` games.
pub(crate) fn signatures<'a>(
    runner: &Runner,
    rows: impl IntoIterator<Item = &'a PlanRow>,
    (seed, games): (u64, u64),
) -> Result<Vec<String>> {
    let sign = |row: &PlanRow| {
        Ok(runner.run(&Plan::of([row.clone()], seed, games))?[0].lineups[0].signature())
    };
    rows.into_iter().map(sign).collect()
}
