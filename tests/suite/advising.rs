//! `advise`, `review` and `odds`.

use serde_json::Value;

use crate::support::{Desk, Reference};

const SMALL: &str = "choppa --rules choppa.toml --set turn.dice=3 --route clearing,graveyard";
const AT_THE_TABLE: &str = "advise choppa --zone cartel --space 3 --active 8 --wounded 2 --supplies 4 --ammo 3 --dice 1,1,2,3,3,4,5,6,6 --rerolls-left 2";

fn options(advice: &Value) -> Vec<(&str, f64)> {
    let all = advice["options"].as_array().unwrap();
    all.iter()
        .map(|option| (option["choice"].as_str().unwrap(), option["value"].as_f64().unwrap()))
        .collect()
}

#[test]
fn a_typed_position_gets_its_options_and_what_was_assumed() {
    let desk = Desk::new();
    insta::assert_snapshot!(desk.ok(AT_THE_TABLE));
    let keys = "zone = 'cartel'\nspace = 3\nactive = 8\nwounded = 2\nsupplies = 4\nammo = 3\ndice = [1, 1, 2, 3, 3, 4, 5, 6, 6]";
    desk.write("p.toml", format!("format = 1\ngame = 'choppa'\n{keys}"));
    assert_eq!(desk.json("advise choppa --position p.toml"), desk.json(AT_THE_TABLE));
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
        ("combat --dice 6 --firepower 2 --rolled 1,5", "reroll a 5"),
        ("reroll_injury --dice 6 --firepower 2 --rolled 6,3", "reroll a 6"),
        ("reroll_recovery --dice 6 --rolled 1,4", "reroll a 1"),
        ("reroll_shortage --dice 6 --supplies 0 --rolled 6", "reroll a 6"),
    ] {
        let advice = desk
            .json(&format!("advise choppa --zone saucer --space 2 --wounded 2 --decision {flags}"));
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
fn a_reviews_parts_add_up_to_the_whole_gap() {
    let desk = Desk::with_miniatures();
    let rules = "choppa --rules choppa.toml --route clearing,graveyard";
    desk.ok(&format!("solve {rules} --solver general --out s"));
    let text = desk.ok(&format!("review {rules} -p textbook --against s -n 40k --out r"));
    let total =
        |file: &str, column: &str| desk.csv(file).iter().map(|row| row.number(column)).sum::<f64>();
    let loss = total("r/review_decisions.csv", "loss");
    assert!((loss - total("r/review_zones.csv", "loss")).abs() < 1e-8);
    // The exact values of the best play and of `textbook`. The parts' errors add up to more than that of their sum.
    let error = (total("r/review_decisions.csv", "loss_high") - loss) / 1.96;
    assert!(
        error < 0.003 && (loss - (0.8136128 - 0.4318090)).abs() < 4.0 * error,
        "{loss} ± {error}"
    );

    let worst = &desk.csv("r/review_mistakes.csv")[0];
    assert!(text.contains(&format!(
        "see game {}, choice {}",
        worst.text("example"),
        worst.text("example_choice")
    )));
    let story = desk.ok(&format!("replay r --game-index {}", worst.text("example")));
    let line = story
        .lines()
        .find(|line| line.trim_start().starts_with(&format!("{}>", worst.text("example_choice"))))
        .unwrap();
    assert!(line.contains(worst.text("rule")));
}

#[test]
fn a_review_of_a_two_sided_game_finds_the_gap_in_both_seats() {
    let desk = Desk::with_miniatures();
    desk.ok("solve strike --rules strike.toml --out s");
    desk.ok("review strike --rules strike.toml -p hunter -p s -n 20k --out r");
    let rows = desk.csv("r/summary.csv");
    let loss: f64 = desk.csv("r/review_decisions.csv").iter().map(|row| row.number("loss")).sum();
    // With the best play a side wins half of its games, over the two seats.
    Reference::EXACT.check_rate(
        "gap",
        (rows[0].number("win_rate") + rows[3].number("win_rate")) / 2.0,
        10_000,
        0.5 - loss,
    );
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
