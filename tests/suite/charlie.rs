//! Checkpoint Charlie against values from a program that shares no code with this one.

use oddsmith::Simulation;
use oddsmith::games::charlie::Charlie;

use crate::support::{Desk, Reference, assert_beats, assert_conforms};

#[test]
fn textbook_matches_24_000_games_of_another_program() {
    let summary = Simulation::<Charlie>::builder()
        .policy("textbook")
        .build()
        .unwrap()
        .run(1, 50_000)
        .unwrap();
    Reference::check_seats(24_000, &summary, &[0.245, 0.250, 0.247, 0.258], (4.201, 0.73));
}

#[test]
fn it_conforms() {
    let options = ["options.stasi=true", "options.cafe_adler=true"];
    let switched =
        ["players=5", "rulings.accusation_order=clockwise", "rulings.accuse_discards=true"];
    assert_conforms::<Charlie>("reader,gambler,forgetful,textbook", &[], 30);
    assert_conforms::<Charlie>(
        "reader,random,textbook+swap/always",
        &[&options[..], &["players=3"]].concat(),
        100,
    );
    assert_conforms::<Charlie>("reader", &[&options[..], &switched].concat(), 50);
}

#[test]
fn the_reader_is_the_strongest_file_and_a_poor_memory_costs() {
    for rival in ["textbook", "gambler", "forgetful"] {
        assert_beats::<Charlie>("reader", rival, &[], 1500, 0.25);
    }
    assert_beats::<Charlie>("gambler", "forgetful", &[], 1500, 0.25);
}

#[test]
fn shared_wins_are_fractions_that_add_up() {
    let desk = Desk::new();
    desk.ok("simulate charlie -p random --set rounds=1 -n 1000 --out r");
    let rows = desk.csv("r/summary.csv");
    assert!(rows.iter().any(|row| row.number("wins").fract() != 0.0));
    assert!(
        (rows.iter().map(|row| row.number("wins") + row.number("draws")).sum::<f64>() - 1000.0)
            .abs()
            < 1e-6
    );
}

#[test]
fn impossible_rules_are_refused() {
    let desk = Desk::new();
    desk.refuses("simulate charlie --set players=6", &["`players` must be from 3 to 5"]);
    desk.refuses(
        "simulate charlie --set options.cafe_adler=true --set adler.gold=5,5",
        &["adler.gold.2", "replaces nothing"],
    );
    desk.refuses(
        "simulate charlie --set options.stasi=true --set markers.black=0,0",
        &["black -1"],
    );
    desk.refuses("simulate charlie -p reader,random", &["2 policies for 4 seats"]);
}

#[test]
fn a_replay_draws_the_table() {
    let desk = Desk::new();
    desk.ok("simulate charlie --set players=3 --set rounds=1 -n 1 --out r");
    insta::assert_snapshot!(desk.ok("replay r --game-index 0"));
}
