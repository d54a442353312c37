//! What `bench` prints and writes.

use super::TextTable;
use crate::data::Sheet;
use crate::input::grouped;
use crate::study::Benchmark;

/// Each timing's threads, seconds, games a second, turns a second, and speed-up over one thread.
fn speeds(benchmark: &Benchmark) -> impl Iterator<Item = (usize, [f64; 4])> {
    let alone = benchmark.timings[0].seconds;
    benchmark.timings.iter().map(move |timing| {
        let (games, turns, seconds) =
            (benchmark.games as f64, benchmark.turns as f64, timing.seconds);
        (timing.threads, [seconds, games / seconds, turns / seconds, alone / seconds])
    })
}

pub(crate) fn bench_sheet(benchmarks: &[Benchmark]) -> Sheet {
    let mut sheet = Sheet::new("bench");
    for benchmark in benchmarks {
        for (threads, [seconds, games, turns, scaling]) in speeds(benchmark) {
            sheet
                .row()
                .cell("game", benchmark.game)
                .cell("difficulty", &*benchmark.difficulty)
                .cell("policy", &*benchmark.policy)
                .cell("threads", threads)
                .cell("games", benchmark.games)
                .cell("seconds", seconds)
                .cell("games_per_second", games)
                .cell("turns_per_second", turns)
                .cell("scaling", scaling)
                .cell("signature", &*benchmark.signature)
                .cell("moves_per_second", benchmark.moves.map(|moves| moves as f64 / seconds))
                .cell("simulations_per_second", benchmark.simulations.map(|n| n as f64 / seconds));
        }
    }
    sheet
}

pub(crate) fn bench_text(benchmarks: &[Benchmark]) -> String {
    let mut table = TextTable::new([
        "game",
        "policy",
        ">threads",
        ">games/s",
        ">turns/s",
        ">scaling",
        "signature",
        "",
    ]);
    for benchmark in benchmarks {
        for (threads, [seconds, games, turns, scaling]) in speeds(benchmark) {
            let counts = [(benchmark.simulations, "simulations"), (benchmark.moves, "moves")];
            let rate = |(count, unit): (Option<u64>, &str)| {
                Some(format!("{} {unit}/s", grouped((count? as f64 / seconds).round() as u64)))
            };
            table.add([
                format!("{} {}", benchmark.game, benchmark.difficulty).trim_end(),
                &benchmark.policy,
                &threads.to_string(),
                &grouped(games.round() as u64),
                &grouped(turns.round() as u64),
                &format!("{scaling:.2}x"),
                &benchmark.signature,
                &counts.into_iter().find_map(rate).unwrap_or_default(),
            ]);
        }
    }
    table.to_string()
}
