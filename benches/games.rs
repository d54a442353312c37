//! The games with several seats, each against the plain Choppa loop of the same run.

#[path = "../examples/pig.rs"]
#[expect(dead_code, reason = "its `main` is not called")]
mod pig;
mod plain_loop;
mod race;

use oddsmith::Plugin;
use oddsmith::games::battlefield::Battlefield;
use oddsmith::games::charlie::Charlie;
use oddsmith::games::strike::Strike;
use race::{Contender, SEED, total};

/// Counts games, or the total of `metric`.
fn engine<G: Plugin>(policy: &str, games: u64, metric: Option<&'static str>) -> Contender {
    let simulation =
        oddsmith::Simulation::<G>::builder().policy(policy).threads(1).build().unwrap();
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
        ],
    );
}
