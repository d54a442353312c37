//! How fast a line-up plays on this machine, through the same runner as every other command.

use std::sync::Arc;
use std::time::Instant;

use crate::engine::Cancel;
use crate::input::Result;
use crate::run::{Engine, Plan, PlanRow, Runner, Tally};

/// The signature covers this many games, or all that were asked for if that is fewer.
const SIGNATURE_GAMES: u64 = 1000;
const SEARCHED_SIGNATURE_GAMES: u64 = 2;

/// Without a number of games, one thread is given about this much work.
const SECONDS_OF_WORK: f64 = 0.6;

/// The fastest is reported: other work on the machine can only slow a run down.
const REPEATS: usize = 3;

pub(crate) struct Benchmark {
    pub game: &'static str,
    pub difficulty: String,
    pub policy: String,
    pub signature: String,
    /// Which one played, and why.
    pub engine: String,
    pub games: u64,
    pub turns: u64,
    /// How many the policy's search played, if it has one.
    pub simulations: Option<u64>,
    /// The total of the game's `moves` metric, if it has one.
    pub moves: Option<u64>,
    /// One thread first.
    pub timings: Vec<ThreadTiming>,
}

pub(crate) struct ThreadTiming {
    pub threads: usize,
    pub seconds: f64,
}

/// Times the same games on 1, 2, 4 and so on up to `most_threads` threads.
pub(crate) fn benchmark(
    game: &'static str,
    row: &PlanRow,
    (seed, games): (u64, Option<u64>),
    (most_threads, engine): (usize, Engine),
    cancel: &Cancel,
) -> Result<Benchmark> {
    let (difficulty, policy, lineup) = (row.difficulty.clone(), row.label.clone(), row.playable()?);
    let mut plan = Plan::of([row.clone()], seed, 0);
    let mut time = |games: u64, threads: usize| -> Result<(Arc<Tally>, f64)> {
        plan.games = games;
        let runner = Runner::new(threads, &|_| {}, cancel)?.with_engine(engine);
        let started = Instant::now();
        let mut tallies = runner.run(&plan)?;
        Ok((tallies.remove(0).lineups.remove(0), started.elapsed().as_secs_f64()))
    };
    let searches = lineup.simulations().is_some();
    let signed_games = if searches { SEARCHED_SIGNATURE_GAMES } else { SIGNATURE_GAMES };
    let signed_games = signed_games.min(games.unwrap_or(u64::MAX));
    let (signed, mut seconds) = time(signed_games, 1)?;
    let games = match games {
        Some(games) => games,
        None => {
            let mut games = signed_games;
            while seconds < SECONDS_OF_WORK / 10.0 {
                games *= 4;
                seconds = time(games, 1)?.1;
            }
            (games as f64 * SECONDS_OF_WORK / seconds).ceil() as u64
        }
    };

    let doubling = (0..).map(|power| 1 << power).take_while(|&threads| threads < most_threads);
    let counts = doubling.chain([most_threads]);
    let mut timings: Vec<ThreadTiming> =
        counts.map(|threads| ThreadTiming { threads, seconds: f64::INFINITY }).collect();
    let moves = row.measures.metrics.iter().position(|metric| metric.name == "moves");
    let (mut tally, mut simulations) = (signed.clone(), None);
    for _ in 0..REPEATS {
        for timing in &mut timings {
            let before = lineup.simulations().unwrap_or(0);
            let (played, seconds) = time(games, timing.threads)?;
            (tally, timing.seconds) = (played, timing.seconds.min(seconds));
            simulations = lineup.simulations().map(|after| after - before);
        }
    }
    let (turns, moves) =
        (tally.turns.sum() as u64, moves.map(|metric| tally.metrics[metric].sum() as u64));
    let signature = signed.signature();
    let engine = engine.describe(row.obstacle_to_lanes, games);
    Ok(Benchmark {
        game,
        difficulty,
        policy,
        signature,
        engine,
        games,
        turns,
        simulations,
        moves,
        timings,
    })
}
