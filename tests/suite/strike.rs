//! Chopper Strike against values from a program that shares no code with this one.

use oddsmith::Simulation;
use oddsmith::games::strike::Strike;

use crate::support::{Desk, Reference, assert_beats, assert_conforms};

#[test]
fn random_matches_24_000_games_of_another_program() {
    const GAMES: u64 = 20_000;
    let summary =
        Simulation::<Strike>::builder().policy("random").build().unwrap().run(1, GAMES).unwrap();
    Reference::check_seats(24_000, &summary, &[0.497, 0.503], (137.68, 45.7));
}

#[test]
fn it_conforms() {
    let small =
        ["board=..~.. ..... .^... .....", "forces={ choppers = 3, jeeps = 2 }", "limits.turns=12"];
    let switched = [
        "rulings={ closing_jumps = 'one', own_jump_cost = 1, path = 'no_revisit', missed_hit_chance = 0.3 }",
    ];
    assert_conforms::<Strike>("careful,formation", &[], 4);
    assert_conforms::<Strike>("formation,hunter", &small, 200);
    assert_conforms::<Strike>("careful,random", &small, 200);
    assert_conforms::<Strike>("hunter+move/hide,careful", &[&small[..], &switched].concat(), 200);
}

#[test]
fn careful_beats_the_hunter_and_the_hunter_beats_random() {
    assert_beats::<Strike>("careful", "hunter", &[], 100, 0.5);
    assert_beats::<Strike>("hunter", "random", &[], 100, 0.9);
}

#[test]
fn the_default_beats_careful_and_ends_its_games() {
    assert_beats::<Strike>("formation", "careful", &[], 1200, 0.5);
    let summary = Simulation::<Strike>::builder().build().unwrap().run(1, 1000).unwrap();
    let turns = summary.histogram("turns", None).unwrap();
    assert!(turns.iter().all(|&(turns, _)| turns < 1000), "{turns:?}");
}

#[test]
fn a_game_at_the_turn_limit_is_cut_off_and_not_drawn() {
    let desk = Desk::new();
    desk.ok("simulate strike -p random --set limits.turns=3 -n 50 --out r");
    for row in desk.csv("r/summary.csv") {
        assert_eq!(
            ["wins", "draws", "cut_off", "mean_turns"].map(|column| row.number(column)),
            [0.0, 0.0, 50.0, 3.0]
        );
    }
}

#[test]
fn impossible_rules_are_refused() {
    let desk = Desk::new();
    desk.ok("init strike .");
    desk.write("ragged.toml", desk.read("rules.toml").replacen(".~~..^^..~~.", ".~~..^^..~~", 1));
    desk.refuses("check ragged.toml", &["ragged.toml:18", "row 6", "ragged"]);
    desk.write("marsh.toml", desk.read("rules.toml").replacen(".~~.", ".~x.", 1));
    desk.refuses("check marsh.toml", &["row 6", "`x`"]);
    desk.write(
        "wide.toml",
        desk.read("rules.toml").replace(".\n.", "......\n.").replace(".\n\"", "......\n\""),
    );
    desk.refuses("check wide.toml", &["17 by 12", "16 by 16"]);
    desk.refuses("simulate strike --set forces.jeeps=13", &["forces.jeeps", "room for only 12"]);
    desk.refuses("simulate strike --set rulings.path=no_revist", &["no_revisit"]);
}

#[test]
fn a_replay_draws_the_board() {
    let desk = Desk::new();
    desk.write(
        "rules.toml",
        <Strike as oddsmith::Plugin>::RULES
            .replace("............\n", "")
            .replace(".~~..^^..~~.\n", "....\n.~^.\n")
            .replacen(".~^.\n\"", "\"", 1)
            .replace("= 6", "= 2"),
    );
    desk.ok("simulate strike --rules rules.toml -p careful,hunter -n 1 --out r");
    insta::assert_snapshot!(desk.ok("replay r --game-index 0"));
}
