//! The engine against a plain loop, both playing Get to da Choppa! on Normal.

mod plain_loop;
mod race;

use oddsmith::Simulation;
use oddsmith::games::choppa::Choppa;
use race::{CHOPPA_GAMES, Contender, SEED, check_textbook, total};

fn engine(policy: &'static str, threads: usize) -> Contender {
    let simulation =
        Simulation::<Choppa>::builder().policy(policy).threads(threads).build().unwrap();
    Box::new(move || {
        let summary = simulation.run(SEED, CHOPPA_GAMES).unwrap();
        if policy == "textbook" {
            check_textbook(summary.win_rate(0));
        }
        total(&summary, "turns")
    })
}

fn main() {
    race::run(
        "choppa",
        &[
            ("textbook, 1 thread, turns", engine("textbook", 1)),
            ("textbook, 2 threads, turns", engine("textbook", 2)),
            ("balanced, 1 thread, turns", engine("balanced", 1)),
            ("balanced, 2 threads, turns", engine("balanced", 2)),
        ],
    );
}
