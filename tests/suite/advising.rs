//! `advise` and `odds`.

use serde_json::Value;

use crate::support::{Desk, Reference};

const SMALL: &str = "choppa --rules choppa.toml --set turn.dice=3 --route clearing,graveyard";
const AT_THE_TABLE: &str = "advise choppa --zone cartel --space 3 --active 8 --wounded 2 --supplies 4 --ammo 3 --dice 1,1,2,3,3,4,5,6,6 --rerolls-left 2";
const LAST_FIGHT: &str = "advise choppa --zone saucer --zones-left 1 --space 8 --active 2 --wounded 0 --supplies 0 --decision ammo";

fn options(advice: &Value) -> Vec<(&str, f64)> {
    let all = advice["options"].as_array().unwrap();
    all.iter()
        .map(|option| (option["choice"].as_str().unwrap(), option["value"].as_f64().unwrap()))
        .collect()
}

#[test]
fn a_typed_position_gets_its_options_and_what_was_assumed() {
    let desk = Desk::new();
    insta::assert_snapshot!(desk.ok(&format!("{AT_THE_TABLE} -n 200")));
    let keys = "zone = 'cartel'\nspace = 3\nactive = 8\nwounded = 2\nsupplies = 4\nammo = 3\ndice = [1, 1, 2, 3, 3, 4, 5, 6, 6]";
    desk.write("p.toml", format!("format = 1\ngame = 'choppa'\n{keys}"));
    assert_eq!(
        desk.json("advise choppa --position p.toml -n 20"),
        desk.json(&format!("{AT_THE_TABLE} -n 20"))
    );
}

#[test]
fn every_choppa_decision_can_be_typed() {
    let desk = Desk::new();
    for (flags, option) in [
        ("reroll_salvage --dice 6,3 --rolled 1,4", "reroll a 1"),
        ("search --dice 6,3", "salvages with a Command die"),
        ("march --dice 6,3", "adds 1 Command die"),
        ("heal --dice 1,6", "heals 2"),
        ("avoid --dice 4,4,6 --firepower 5 --alertness 3", "avoids, with 1 Command die"),
        ("ammo --dice 5,4 --firepower 5 --boss-round 1", "spends 6 ammo"),
        ("combat --dice 6 --firepower 2 --rolled 1,5 --boss-round 0", "reroll a 5"),
        ("reroll_injury --dice 6 --firepower 2 --rolled 6,3 --boss-round 0", "reroll a 6"),
        ("reroll_recovery --dice 6 --rolled 1,4", "reroll a 1"),
        ("reroll_shortage --dice 6 --supplies 0 --rolled 6", "reroll a 6"),
    ] {
        let advice = desk.json(&format!(
            "advise choppa --zone saucer --space 2 --wounded 2 -n 4 --decision {flags}"
        ));
        assert!(
            options(&advice).iter().any(|(choice, _)| choice.contains(option)),
            "{flags}: {advice}"
        );
    }
}

#[test]
fn impossible_positions_are_refused() {
    let desk = Desk::new();
    desk.refuses(&AT_THE_TABLE.replace("cartel", "cartle"), &["`cartel`"]);
    desk.refuses(&AT_THE_TABLE.replace("6,6", "6"), &["must list 9 dice"]);
    desk.refuses(&AT_THE_TABLE.replace("6,6", "6,7"), &["`7`"]);
    desk.refuses(&AT_THE_TABLE.replace("--space 3", "--space 9"), &["`space` must be from 0 to 7"]);
    desk.refuses(
        &AT_THE_TABLE.replace("--active 8", "--active 14"),
        &["`active` must be from 0 to 13"],
    );
    desk.refuses(&format!("{AT_THE_TABLE} --played swamp,cartel"), &["`played`"]);
    desk.refuses("advise choppa --zone cartel", &["nothing to decide"]);
    desk.refuses("advise strike", &["--replay"]);
}

#[test]
fn rollouts_of_a_solution_agree_with_its_exact_values() {
    let desk = Desk::with_miniatures();
    desk.ok(&format!("solve {SMALL} --out s"));
    let position = format!("advise {SMALL} --dice 1,3,5");
    // A layer over itself is no longer just the solution, so it is played out.
    let (exact, played) =
        (desk.json(&format!("{position} -p s")), desk.json(&format!("{position} -p s+s -n 20k")));
    assert!(
        exact["source"].as_str().unwrap().contains("exact")
            && played["options"][0]["value_low"].is_f64()
    );
    for (choice, value) in options(&exact) {
        let found = options(&played).into_iter().find(|(other, _)| *other == choice).unwrap();
        Reference::EXACT.check_rate(choice, found.1, 20_000, value);
    }
}

#[test]
fn any_game_takes_a_point_in_a_replay_or_the_file_saved_from_it() {
    let desk = Desk::new();
    for game in ["choppa", "strike", "charlie", "battlefield"] {
        desk.ok(&format!("simulate {game} -p random -n 2 --out {game}"));
        let replayed = desk.json(&format!("advise {game} --replay {game} --game-index 1 --choice 6 --save-position {game}.toml -n 20"));
        assert!(options(&replayed).len() >= 2);
        assert_eq!(
            replayed["options"],
            desk.json(&format!("advise {game} --position {game}.toml -n 20"))["options"]
        );
        desk.refuses(
            &format!("advise {game} --replay {game} --game-index 1 --choice 0"),
            &["choices 1 to"],
        );
    }
    desk.write("bad.toml", desk.read("strike.toml").replacen("\"choose ", "\"choose 9", 1));
    desk.refuses("advise strike --position bad.toml", &["bad.toml:4", "from 1 to 12"]);
}

#[test]
fn a_last_fight_is_worked_out_exactly_whoever_advises() {
    let desk = Desk::new();
    for more in ["", "-p random", "--set scoring.kill=9"] {
        let advice = desk.json(&format!("{LAST_FIGHT} --ammo 2 --dice 4,5 --firepower 4 {more}"));
        let [(first, two), (second, one), _] = options(&advice)[..] else { panic!("{advice}") };
        assert_eq!([first, second], ["spends 2 ammo", "spends 1 ammo"]);
        // Worked out apart from this program, to three places.
        assert!((two - 0.912).abs() < 5e-4 && (one - 0.858).abs() < 5e-4, "{advice}");
        assert_eq!(advice["options"][0]["standing"], "best");
        assert_eq!(advice["options"][0]["exact"], true);
    }
}

/// Advice on the last choice, or else the first, of the first game of the run `r`.
fn in_game(desk: &Desk, game: &str, is_last: bool) -> String {
    let told = desk.json("replay r --game-index 0");
    let lines = told["replay"]["lines"].as_array().unwrap();
    let choices = lines.iter().filter(|line| line["kind"] == "choice").count();
    let choice = if is_last { choices } else { 1 };
    format!("advise {game} --replay r --game-index 0 --choice {choice}")
}

#[test]
fn a_small_game_has_the_solvers_value_with_draws_and_cut_offs_apart() {
    let small = "battlefield --rules battlefield.toml --set teams.tanks=0 --set dice.sprint_on=7";
    for (more, ending) in [
        ("teams.tickets=1 --set rulings.ties=all_die", "draws"),
        ("teams.tickets=2 --set limits.rounds=4", "cut_off"),
    ] {
        let desk = Desk::with_miniatures();
        let solved = desk.json(&format!("solve {small} --set {more} --out s"));
        desk.ok(&format!("simulate {small} --set {more} -p s -n 1 --out r"));
        let advice = desk.json(&in_game(&desk, "battlefield", false));
        let of = |key: &str| advice["options"][0][key].as_f64().unwrap();
        assert!(of(ending) > 0.01 && advice["options"][0]["exact"] == true, "{advice}");
        assert!((of("value") + (of("draws") + of("cut_off")) / 2.0 - of("worth")).abs() < 1e-6);
        // No die that matters is rolled before the first choice, so it is worth what the game is.
        assert!((of("worth") - solved["value"].as_f64().unwrap()).abs() < 1e-6, "{advice}");
    }
}

#[test]
fn games_that_are_cut_off_are_no_wins_and_leave_no_best_choice() {
    let desk = Desk::new();
    desk.ok("simulate battlefield --set limits.rounds=2 -n 1 --out r");
    let line = in_game(&desk, "battlefield", false) + " -n 50";
    for option in desk.json(&line)["options"].as_array().unwrap() {
        assert!(option["value"] == 0 && option["cut_off"] == 1, "{option}");
        assert_eq!(option["standing"], "undecided");
    }
    assert!(!desk.ok(&line).contains("50.00%"));
}

#[test]
fn the_turn_limit_counts_from_the_turn_that_is_given() {
    let line = "advise choppa --zone saucer --zones-left 1 --space 2 --dice 6 --decision march";
    let advice = Desk::new().json(&format!("{line} --turn 500"));
    assert!(advice["options"][0]["value"] == 0 && advice["options"][0]["cut_off"] == 1, "{advice}");
}

#[test]
fn a_win_in_one_move_is_proven_in_a_large_game() {
    let desk = Desk::new();
    desk.ok("simulate strike -p hunter -n 1 --out r");
    let advice = desk.json(&(in_game(&desk, "strike", true) + " -p random -n 8"));
    assert!(
        advice["options"][0]["value"] == 1 && advice["options"][0]["exact"] == true,
        "{advice}"
    );
}

#[test]
fn estimates_that_are_too_close_are_called_equal() {
    let advice = Desk::new().json(&format!("{AT_THE_TABLE} -n 50"));
    for option in &advice["options"].as_array().unwrap()[..2] {
        assert!(option["standing"] == "equal" && option["exact"] == false, "{option}");
    }
}

#[test]
fn a_boss_round_and_the_zones_played_are_not_guessed() {
    let desk = Desk::new();
    let fight = format!("{LAST_FIGHT} --ammo 2 --dice 4,5 --firepower 6");
    desk.refuses(&fight, &["--boss-round 0"]);
    let [plain, boss] =
        [0, 1].map(|round| options(&desk.json(&format!("{fight} --boss-round {round}")))[0].1);
    assert!(boss < plain);
    desk.refuses(&format!("{AT_THE_TABLE} --zones-left 2"), &["--played"]);
    desk.refuses(&format!("{AT_THE_TABLE} --firepower 2"), &["--decision"]);
}

#[test]
fn it_says_who_advises_under_edited_rules_and_why() {
    let desk = Desk::with_miniatures();
    let edited = desk.json(&format!("{AT_THE_TABLE} --set start.ammo=1 -n 4"));
    assert!(edited["source"].as_str().unwrap().contains("`expert`"), "{edited}");
    let (status, _, remarks) = desk
        .run("advise choppa --rules choppa.toml --set turn.dice=9 --dice 1,2,2,3,3,4,5,6,6 -n 4");
    assert!(status == 0 && remarks.contains("the network `generalist`"), "{remarks}");
    desk.ok("simulate charlie --set players=3 -n 1 --out r");
    let other = desk.ok("advise charlie --replay r --game-index 0 --choice 5 -n 4");
    assert!(other.contains("`expert` advises, though it was made for other rules"), "{other}");
}

#[test]
fn it_says_what_follows_from_each_of_the_best_choices() {
    let desk = Desk::new();
    let position = "advise choppa --dice 2,2,2,3,3,4,6,6,6 --rerolls-left 1 -n 40";
    let (advice, text) = (desk.json(position), desk.ok(position));
    let explained = advice["options"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|option| option["explanation"].is_string());
    assert_eq!(explained.clone().count(), 4);
    for option in explained {
        // With one reroll left and no Contact showing, only a rerolled die can bring one.
        let choice = option["choice"].as_str().unwrap();
        let rerolled =
            choice.split_once("rerolls ").map_or(0, |(_, rest)| rest[..1].parse().unwrap());
        let chance = option["chance_of_a_contact"].as_f64().unwrap();
        match rerolled {
            0 => assert_eq!(chance, 0.0),
            _ => Reference::EXACT.check_rate(
                choice,
                chance,
                4000,
                1.0 - (5.0_f64 / 6.0).powi(rerolled),
            ),
        }
        assert!(text.contains(option["explanation"].as_str().unwrap()), "{text}");
    }
    assert!(text.contains("chance of a contact"), "{text}");
}

#[test]
fn a_position_file_keeps_the_rules_that_it_was_saved_under() {
    let desk = Desk::new();
    desk.ok(
        "simulate choppa --set start.ammo=1 --difficulty hard --route swamp,cartel -n 1 --out r",
    );
    let saved = desk.json(&(in_game(&desk, "choppa", true) + " --save-position p.toml -n 4"));
    let open = "advise choppa --position p.toml -n 4";
    for same in ["", "--set start.ammo=1 --difficulty hard --route swamp,cartel"] {
        let opened = desk.json(&format!("{open} {same}"));
        assert_eq!(
            (&opened["position"], &opened["options"]),
            (&saved["position"], &saved["options"])
        );
    }
    for (other, flag) in
        [("start.ammo=2", "--set"), ("easy", "--difficulty"), ("swamp,valley", "--route")]
    {
        desk.refuses(&format!("{open} {flag} {other}"), &["p.toml:", "was saved under", flag]);
    }
    desk.write("p.toml", desk.read("p.toml").replace("active = 12", "active = 11"));
    desk.refuses(open, &["digest"]);
}

#[test]
fn the_number_of_contacts_has_its_closed_forms() {
    let desk = Desk::new();
    desk.write("all.toml", "format = 1\ngame = 'choppa'\n[[keep]]\nmarch = 0");
    for (policy, chance) in
        [("keep/never", 1.0 / 6.0), ("keep/rush", 7.0 / 24.0), ("all.toml", 91.0 / 216.0_f64)]
    {
        desk.ok(&format!("odds choppa -p {policy} --out o"));
        let mut expected = (1.0 - chance).powi(9);
        for (ones, row) in
            (0..).zip(desk.csv("o/odds.csv").iter().filter(|row| row.text("kind") == "contact"))
        {
            assert!((row.number("probability") - expected).abs() < 1e-9, "{policy}: {ones}");
            expected *= f64::from(9 - ones) / f64::from(ones + 1) * chance / (1.0 - chance);
        }
    }
}

#[test]
fn odds_count_a_policys_own_random_choices_and_start_from_a_given_hand() {
    let desk = Desk::new();
    desk.ok("odds choppa -p random --set turn.dice=2 --dice 1,3 --rerolls-left 1 --out o");
    let two_ones =
        desk.csv("o/hands.csv").into_iter().find(|row| row.number("contact") == 2.0).unwrap();
    assert!((two_ones.number("probability") - 1.0 / 12.0).abs() < 1e-9);
    desk.ok("odds choppa -p random -p expert --out o");
    assert!(
        (desk.csv("o/hands.csv").iter().map(|row| row.number("probability")).sum::<f64>() - 2.0)
            .abs()
            < 1e-6
    );
    desk.refuses("odds choppa -p mcts", &["cannot be counted exactly"]);
}
