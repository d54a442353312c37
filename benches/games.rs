//! The other games, and some game files, each against the plain Choppa loop of the same run.

#[path = "../examples/pig.rs"]
#[expect(dead_code, reason = "its `main` is not called")]
mod pig;
mod plain_loop;
mod race;

use oddsmith::games::battlefield::Battlefield;
use oddsmith::games::charlie::Charlie;
use oddsmith::games::dice_game::DiceGame;
use oddsmith::games::strike::Strike;
use oddsmith::{Plugin, Simulation, SimulationBuilder};
use race::{Contender, SEED, total};

const PIG: &str = include_str!("../examples/games/pig.toml");

/// Counts games, or the total of `metric`.
fn engine<G: Plugin>(policy: &str, games: u64, metric: Option<&'static str>) -> Contender {
    contender(Simulation::<G>::builder().policy(policy), games, metric)
}

fn from_file(text: &str, policy: &str, games: u64) -> Contender {
    contender(Simulation::<DiceGame>::builder().rules(text).policy(policy), games, None)
}

fn contender<G: Plugin>(
    builder: SimulationBuilder<G>,
    games: u64,
    metric: Option<&'static str>,
) -> Contender {
    let simulation = builder.threads(1).build().unwrap();
    Box::new(move || {
        let summary = simulation.run(SEED, games).unwrap();
        metric.map_or(games, |metric| total(&summary, metric))
    })
}

fn main() {
    race::run(
        "games",
        &[
            ("strike random, moves", engine::<Strike>("random", 2000, Some("moves"))),
            ("strike careful, games", engine::<Strike>("careful", 200, None)),
            ("strike formation, games", engine::<Strike>("formation", 1000, None)),
            ("charlie textbook, games", engine::<Charlie>("textbook", 10_000, None)),
            ("charlie reader, games", engine::<Charlie>("reader", 3000, None)),
            ("battlefield textbook, games", engine::<Battlefield>("textbook", 30_000, None)),
            ("battlefield captain, games", engine::<Battlefield>("captain", 30_000, None)),
            ("pig random, games", engine::<pig::Pig>("random", 300_000, None)),
            ("pig hold, games", engine::<pig::Pig>("hold", 300_000, None)),
            ("pig.toml random, games", from_file(PIG, "random", 100_000)),
            ("pig.toml hold, games", from_file(PIG, "hold", 100_000)),
            (
                "yacht.toml steady, games",
                from_file(include_str!("../examples/games/yacht.toml"), "steady", 5000),
            ),
            (
                "farkle.toml careful, games",
                from_file(include_str!("../examples/games/farkle.toml"), "careful", 5000),
            ),
        ],
        &[
            ["pig.toml random, games", "pig random, games"],
            ["pig.toml hold, games", "pig hold, games"],
        ],
    );
}
