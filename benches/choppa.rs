//! The engine against a plain loop, both playing Get to da Choppa!

mod plain_loop;
mod race;

use oddsmith::games::choppa::Choppa;
use oddsmith::{Engine, Simulation, SimulationBuilder};
use race::{CHOPPA_GAMES, Contender, SEED, check_textbook, total};

fn playing(policy: &str) -> SimulationBuilder<Choppa> {
    Simulation::builder().policy(policy).difficulty("normal").threads(1)
}

fn turns(builder: SimulationBuilder<Choppa>, check: fn(f64)) -> Contender {
    let simulation = builder.build().unwrap();
    Box::new(move || {
        let summary = simulation.run(SEED, CHOPPA_GAMES).unwrap();
        check(summary.win_rate(0));
        total(&summary, "turns")
    })
}

fn main() {
    let textbook = |builder| turns(builder, check_textbook);
    let other = |builder| turns(builder, |_| {});
    let special = include_str!("../rules/choppa-special.toml");
    race::run(
        "choppa",
        &[
            ("textbook", textbook(playing("textbook"))),
            ("textbook, scalar", textbook(playing("textbook").engine(Engine::Scalar))),
            ("textbook, 2 threads", textbook(playing("textbook").threads(2))),
            ("balanced", other(playing("balanced"))),
            ("balanced, scalar", other(playing("balanced").engine(Engine::Scalar))),
            ("balanced, 2 threads", other(playing("balanced").threads(2))),
            ("balanced, FUBAR", other(playing("balanced").difficulty("fubar"))),
            ("balanced, special rules", other(playing("balanced").rules(special))),
        ],
        &[],
    );
}
