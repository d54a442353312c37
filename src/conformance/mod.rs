//! One suite of checks that every game must pass, the built-in ones and yours.

mod foresight;
mod luck;
mod observing;
mod require;
#[cfg(test)]
mod tests;
mod walk;

use std::sync::Arc;

use crate::engine::Cancel;
use crate::input::{Error, Result};
use crate::plugin::{Observer, Plugin, Simulation};
use crate::policy::Strategy;
use crate::run::{Lineup, Plan, Runner, Tallies, per_game_header};
use crate::study::{Narrator, replay};
use foresight::{ForecastTally, Forecaster};
use luck::LuckTally;
use require::require;
use walk::Walk;

const SEED: u64 = 2718;

/// How many games are replayed and compared with their rows in `games.csv`.
const MAX_REPLAYS: u64 = 100;

/// Plays `games` seeded games at random, and as many with the simulation's own policies, and
/// gives the first fault that it finds. It checks that:
///
/// - a game stepped one request at a time is the game that is played straight through;
/// - [`Game::check`](crate::Game::check) holds at every request;
/// - each decision has at least two choices, and each way that a file can answer it is legal;
/// - variables and observations stay in their ranges, and do not change when what a seat cannot
///   see is redrawn, and no two choices share an action;
/// - the listed outcomes of each chance sum to 1 and fit what is drawn;
/// - a policy that tries to foresee the draws does no better than chance;
/// - a replay is the game that was tallied.
pub fn check_conformance<G: Plugin>(simulation: &Simulation<G>, games: u64) -> Result<()> {
    let given = &simulation.lineup;
    let vocabulary = given.game.vocabulary();
    let (observer, forecaster) = (Observer::new(&given.game), Forecaster::default());
    let mut strategy = Strategy::new("seer", &vocabulary);
    strategy.lay_code("seer", Box::new(forecaster.clone()), &vocabulary);
    let mut forecasters = given.clone();
    forecasters.seats.fill(Arc::new(strategy));

    let (mut luck, mut foresight) = (LuckTally::default(), ForecastTally::default());
    for index in 0..2 * games {
        let lineup = if index < games { &forecasters } else { given };
        let walk = Walk { lineup, vocabulary: &vocabulary, observer: &observer };
        let draws = walk.check_game(SEED, index);
        let draws =
            draws.map_err(|error| error.note(format!("in game {index} of {}", lineup.label())))?;
        draws.iter().for_each(|draw| luck.add(draw));
        foresight.add_game(&draws, &forecaster.take_forecasts());
    }
    luck.check()?;
    foresight.check()?;
    check_replays(given, games.min(MAX_REPLAYS))
}

fn check_replays<G: Plugin>(lineup: &Lineup<G>, games: u64) -> Result<()> {
    let plan = Plan::of([lineup.clone().into()], SEED, games);
    let (mut table, mut progress) =
        (per_game_header(plan.rows().map(|row| &row.names))?, Tallies::start(&plan, 0..games));
    let mut keep = |_: &Tallies, rows: &[Vec<u8>]| {
        table.extend(rows.concat());
        Ok(())
    };
    Runner::new(2, &|_| {}, &Cancel::default())?.advance(&plan, &mut progress, true, &mut keep)?;
    let rows: csv::Result<Vec<_>> = csv::Reader::from_reader(&table[..]).records().collect();
    let rows = rows.map_err(|error| Error::failure(format!("games.csv is malformed: {error}")))?;
    for index in 0..games {
        let story = replay(Narrator::new(lineup, &mut |_| {}), (SEED, index))?;
        let winners = match lineup.seats.len() {
            1 => story.winners.len().to_string(),
            _ => story.winners.join(" "),
        };
        let replayed = [index.to_string(), story.level, winners, story.turns.to_string()];
        let replayed: Vec<_> =
            replayed.into_iter().chain(story.measures.values().map(ToString::to_string)).collect();
        let tallied: Vec<&str> =
            rows.get(index as usize).into_iter().flatten().skip(2).take(replayed.len()).collect();
        require(replayed == tallied, || {
            format!("a game was tallied as {tallied:?}, but told as {replayed:?}")
        })?;
    }
    Ok(())
}
