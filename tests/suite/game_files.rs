//! Game files play the games that they describe: against known values, and the conformance suite.

use oddsmith::games::dice_game::DiceGame;
use oddsmith::{Simulation, SimulationBuilder, check_conformance};

use crate::pig_example::Pig;
use crate::support::{Desk, Reference, game_files, moments, simulation};

fn game(name: &str) -> SimulationBuilder<DiceGame> {
    Simulation::builder().rules(&game_files()[name])
}

/// The value of the exact solution.
fn solved(desk: &Desk, flags: &str) -> f64 {
    desk.json(&format!("solve {flags} --method exact --out solved --force"))["value"]
        .as_f64()
        .unwrap()
}

#[track_caller]
fn assert_near(found: f64, known: f64) {
    assert!((found - known).abs() < 1e-6, "{found} is not {known}");
}

#[test]
fn every_file_conforms() {
    for name in game_files().keys() {
        check_conformance(&game(name).build().unwrap(), 20)
            .unwrap_or_else(|error| panic!("{name}: {error}"));
    }
    check_conformance(&game("ferry").policy("mcts:sims=10").build().unwrap(), 5).unwrap();
}

#[test]
fn pig_from_its_file_plays_the_very_games_of_pig_in_rust() {
    for policy in ["random", "hold", "hold:at=25,random"] {
        let ours = game("pig").policy(policy).build().unwrap().run(7, 5000).unwrap();
        let theirs = simulation::<Pig>(policy, &[]).run(7, 5000).unwrap();
        assert_eq!(ours.win_rate(0), theirs.win_rate(0), "{policy}");
        assert_eq!(ours.histogram("turns", None), theirs.histogram("turns", None), "{policy}");
    }
}

#[test]
fn the_examples_have_their_known_values() {
    let desk = Desk::with_game_files();
    assert_near(solved(&desk, "pig.toml --set values.goal=20"), 0.6155585);
    assert_near(solved(&desk, "threes.toml --objective score"), 6.2539785);
    assert_near(solved(&desk, "ship.toml"), 0.5399751);
    // One die costs (1 + 2 + 0 + 4 + 5 + 6) / 6, and three dice show 6, 5 and 4 in 6 of 216 ways.
    assert_near(solved(&desk, "threes.toml --objective score --set values.dice=1"), 3.0);
    assert_near(solved(&desk, "ship.toml --set values.dice=3 --set values.rolls=1"), 6.0 / 216.0);
}

#[test]
#[ignore = "it takes about a minute, and over a gigabyte"]
fn yacht_has_its_known_value() {
    assert_near(
        solved(&Desk::with_game_files(), "yacht.toml --objective score --memory 2"),
        166.9550677,
    );
}

#[test]
fn other_well_known_games_have_theirs() {
    let desk = Desk::with_game_files();
    assert_near(solved(&desk, "craps.toml"), 244.0 / 495.0);
    // Durango Bill's tables of Shut the Box give 7.1432% with two dice, and 9.7614% if one may do.
    assert_near(solved(&desk, "shut-the-box.toml"), 0.071432);
    assert_near(solved(&desk, "shut-the-box.toml --set values.one_die_allowed=true"), 0.097614);
}

#[test]
fn pig_alone_takes_the_known_number_of_turns() {
    let desk = Desk::new();
    let alone = game_files()["pig"]
        .replace("seats = 2", "counters.goes = { max = 1000 }")
        .replace("turn = [", "turn = [{ do = 'add 1 to goes' },")
        .replace("score = \"banked\"", "score = 'goes'\nbest = 'lowest'\nwin = 'goes <= 12'");
    desk.write("alone.toml", alone);
    assert_near(solved(&desk, "alone.toml --objective score"), 12.5452324);
}

#[test]
fn a_solution_earns_its_value_in_the_games_own_points() {
    const GAMES: u64 = 20_000;
    let desk = Desk::with_game_files();
    for flags in [
        "threes.toml",
        "yacht.toml --set values.rolls=1",
        "ferry.toml --difficulty hard --set values.width=11",
    ] {
        let value = solved(&desk, &format!("{flags} --objective score"));
        desk.ok(&format!("simulate {flags} -p solved -n {GAMES} --per-game --out played --force"));
        let scores: Vec<f64> =
            desk.csv("played/games.csv").iter().map(|game| game.number("score")).collect();
        let mean = scores.iter().sum::<f64>() / GAMES as f64;
        let variance =
            scores.iter().map(|score| (score - mean).powi(2)).sum::<f64>() / GAMES as f64;
        Reference::EXACT.check_mean(flags, (mean, variance), GAMES, value);
    }
}

#[test]
fn a_score_that_no_step_reads_is_no_part_of_a_position() {
    let desk = Desk::new();
    let states = |objective| {
        desk.json(&format!("solve g.toml --objective {objective}"))["states"].as_u64().unwrap()
    };
    let counted = "format = 1\ngame = 'g'\ncounters.score = { max = 60 }\ndice.d = { count = 1, faces = 6 }\n\
        turn = [{ roll = 'd', do = 'add sum(d) to score' }]\nend = { rounds = 10, win = 'score >= 35' }";
    desk.write("g.toml", counted);
    // One position for each turn, or one for each turn and each score that it can begin with.
    assert_eq!((states("score"), states("win")), (10, (0..10).map(|turn| 5 * turn + 1).sum()));
}

#[test]
fn the_functions_of_dice_have_their_textbook_odds() {
    // Of the 7,776 ways for five dice to land.
    for (condition, ways) in [
        ("alike(cup) == 5", 6),
        ("alike(cup) == 3 and sets(cup, 2) == 2", 300),
        ("run(cup) == 5", 240),
        ("run(cup) >= 4", 1200),
        ("sets(cup, 1) == 5", 720),
        ("highest(cup, 4) == 6", 26),
        ("lowest(cup, 4) == 1", 26),
        ("lowest(cup) == 5 and highest(cup) == 6", 30),
        ("sum(cup) == 6", 5),
        ("count(cup, 1, 2) == 0", 1024),
        ("count(cup, low) == 5", 6),
    ] {
        let file = format!(
            "format = 1\ngame = 'g'\ndice.cup = {{ count = 5, faces = 6 }}\ndefinitions.low = 'lowest(cup)'\n\
            turn = [{{ roll = 'cup' }}]\nend = {{ rounds = 1, win = '{condition}' }}"
        );
        let chance = Simulation::<DiceGame>::builder()
            .rules(&file)
            .build()
            .unwrap()
            .exact_win_rate()
            .unwrap();
        assert!(
            (chance * 7776.0 - f64::from(ways)).abs() < 1e-6,
            "{condition}: {}",
            chance * 7776.0
        );
    }
}

#[test]
fn one_roll_of_farkle_scores_nothing_in_1080_of_46656_ways() {
    let desk = Desk::with_game_files();
    desk.write(
        "timid.toml",
        "format = 1\ngame = 'farkle'\nkeep = [{ prefer = 'worth' }]\ndare = [{ choose = 'stop' }]",
    );
    desk.ok("odds farkle.toml -p timid.toml --out odds");
    let turn = desk.csv("odds/turn.csv");
    let chance_of = |points| {
        turn.iter().find(|row| row.number("value") == points).unwrap().number("probability")
    };
    assert_near(chance_of(0.0), 1080.0 / 46656.0);
    assert_near(chance_of(4000.0), 1.0 / 46656.0);
    assert_near(turn.iter().map(|row| row.number("probability")).sum(), 1.0);
}

#[test]
fn the_last_turns_are_played_as_the_file_says() {
    for (way, turns) in [("none", 5), ("rest of the round", 6), ("one each", 7)] {
        let file = format!(
            "format = 1\ngame = 'g'\nseats = 3\ncounters.score = {{ max = 99 }}\nturn = [{{ do = 'add if(seat == 2, 5, 1) to score' }}]\n\
            end = {{ when = 'score >= 10', last_turns = '{way}' }}"
        );
        let played =
            Simulation::<DiceGame>::builder().rules(&file).build().unwrap().run(1, 1).unwrap();
        assert_eq!(
            (played.histogram("turns", None), played.win_rate(1)),
            (Some(vec![(turns, 1)]), 1.0),
            "{way}"
        );
    }
}

#[test]
fn seats_pass_chips_round_and_none_is_lost() {
    let played = game("left-center-right").build().unwrap().run(1, 2000).unwrap();
    let chips = |seat| {
        played
            .histogram("score", Some(seat))
            .unwrap()
            .iter()
            .map(|&(chips, games)| chips * games as i64)
            .sum::<i64>()
    };
    let pot = moments(&played, "pot").0 * 2000.0;
    assert_eq!((0..4).map(chips).sum::<i64>() + pot.round() as i64, 12 * 2000);
}

#[test]
fn a_win_has_the_best_level_that_it_meets() {
    let file = "format = 1\ngame = 'g'\ndice.d = { count = 1, faces = 20 }\nturn = [{ roll = 'd' }]\n\
        end = { rounds = 1, win = 'sum(d) > 10', levels = { fine = 'sum(d) > 15', superb = 'sum(d) == 20' } }";
    let played =
        Simulation::<DiceGame>::builder().rules(file).build().unwrap().run(1, 20_000).unwrap();
    let expected =
        [("loss", 0.5), ("win", 0.25), ("fine", 0.2), ("superb", 0.05), ("cut_off", 0.0)];
    for ((level, count), (name, share)) in played.levels().zip(expected) {
        assert_eq!(level, name);
        Reference::EXACT.check_rate(name, count as f64 / 20_000.0, 20_000, share);
    }
}

#[test]
fn pig_and_farkle_are_short() {
    let lines = |name: &str| game_files()[name].lines().count();
    assert!(lines("pig") <= 30 && lines("farkle") <= 80);
    assert!(include_str!("../../README.md").contains(&game_files()["pig"]));
}
