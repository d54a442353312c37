//! Battlefield re-enactment against values from a program that shares no code with this one.

use oddsmith::games::battlefield::Battlefield;
use oddsmith::{Simulation, check_conformance};

use crate::support::{Desk, Reference, assert_beats, assert_conforms};

#[test]
fn textbook_matches_30_000_games_of_another_program() {
    let summary = Simulation::<Battlefield>::builder()
        .policy("textbook")
        .build()
        .unwrap()
        .run(1, 100_000)
        .unwrap();
    Reference::check_seats(30_000, &summary, &[0.446, 0.554], (15.876, 2.58));
}

#[test]
fn it_conforms() {
    assert_conforms::<Battlefield>("captain,textbook", &[], 30);
    let switched =
        "rulings={ ties = 'nobody_dies', failed_tank_roll = 'free', pass_enemies = true }";
    assert_conforms::<Battlefield>(
        "camper,stacker",
        &[switched, "teams.pieces=4,2", "limits.rounds=20"],
        30,
    );
    let delta = Simulation::<Battlefield>::builder()
        .rules(include_str!("../../rules/battlefield-delta.toml"));
    check_conformance(
        &delta.set("rulings.ties=all_die").policy("rusher,captain").build().unwrap(),
        30,
    )
    .unwrap();
}

#[test]
fn the_captain_is_the_strongest_file() {
    for rival in ["textbook", "rusher", "stacker", "camper"] {
        assert_beats::<Battlefield>("captain", rival, &[], 2000, 0.5);
    }
}

#[test]
fn impossible_rules_are_refused() {
    let desk = Desk::new();
    desk.ok("init battlefield .");
    desk.write(
        "split.toml",
        desk.read("rules.toml").replace("bridge quarry", "bridge\", \"quarry"),
    );
    desk.refuses("check split.toml", &["split.toml:24", "not connected", "`quarry`"]);
    desk.refuses("simulate battlefield --set map.flags.1=frm", &["unknown point `frm`", "`farm`"]);
    desk.refuses("simulate battlefield --set map.flags.1=usa", &["a base or a flag already"]);
    desk.refuses("simulate battlefield --set teams.pieces=5,4", &["from 1 to 4"]);
}

#[test]
fn a_replay_draws_the_map() {
    let desk = Desk::new();
    desk.ok("simulate battlefield -p textbook --set teams.pieces=2,1 --set teams.tickets=2 -n 1 --out r");
    insta::assert_snapshot!(desk.ok("replay r --game-index 0"));
}
