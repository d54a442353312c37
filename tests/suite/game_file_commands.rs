//! Every command takes a game file.

use std::fs;

use crate::support::{Desk, game_files};

#[test]
fn init_writes_each_example_and_check_accepts_it() {
    let desk = Desk::new();
    for name in ["pig", "threes", "ship", "yacht", "farkle", "ferry"] {
        let message = desk.ok(&format!("init {name} {name}"));
        assert_eq!(desk.read(&format!("{name}/{name}.toml")), game_files()[name]);
        let (status, checked, warnings) = desk.run(&format!("check {name}"));
        assert_eq!((status, warnings.as_str()), (0, ""));
        assert!(
            checked.contains(&format!("valid {name} game"))
                && checked.contains(&format!("valid {name} policy"))
        );
        desk.shell(&format!("{} -n 10", message.lines().last().unwrap()));
    }
    desk.refuses("simulate pig", &["oddsmith init pig DIR"]);
    desk.refuses("check pig/policies/hold.toml", &["check that file with it"]);
}

#[test]
fn no_file_is_known_by_its_name() {
    let desk = Desk::with_game_files();
    desk.write("yacht.toml", desk.read("pig.toml").replace("game = \"pig\"", "game = \"farkle\""));
    desk.ok("simulate pig.toml -n 500 --out first");
    desk.ok("simulate yacht.toml -n 500 --out second");
    assert_eq!(desk.read("first/histograms.csv"), desk.read("second/histograms.csv"));
}

#[test]
fn a_result_stands_without_the_file() {
    let desk = Desk::with_game_files();
    let run = "sweep ferry.toml --set values.width=12 --vary values.plank_price=1,3 -n 200";
    desk.ok(&format!("{run} --out whole"));
    desk.ok(&format!("{run} --plan plan"));
    fs::remove_file(desk.path("ferry.toml")).unwrap();
    for shard in 1..=2 {
        desk.ok(&format!("play plan --shard {shard}/2 --out shards/{shard}"));
    }
    desk.ok("merge shards --out merged");
    desk.assert_same_tables("whole", "merged");
    assert!(desk.read("merged/game.toml").contains("width = 12"));
    assert!(desk.ok("replay whole --game-index 3").contains("Rolled crew: "));
    desk.ok("report whole --brief");
    assert!(desk.read("whole/brief.html").contains("Night Ferry"));
    desk.ok("simulate whole/game.toml -n 10");
}

#[test]
fn a_designer_can_balance_a_game_and_see_what_the_edit_did() {
    let desk = Desk::with_game_files();
    desk.ok("balance threes.toml --target win=0.8 --only values.par --out fair");
    assert_eq!(desk.csv("fair/edits.csv")[0].text("key"), "values.par");
    desk.ok("diff threes.toml built-in fair/rules.toml -n 5000 --out changed");
    let rows = desk.csv("changed/diff.csv");
    let of = |metric| rows.iter().find(|row| row.text("metric") == metric).unwrap();
    assert!(of("win_rate").number("low") > 0.0);
    assert_eq!(of("mean_score").number("difference"), 0.0);
    desk.ok("sweep ferry.toml --sensitivity -n 100 --out steps");
    assert!(
        desk.read("steps/sweep.csv").contains("values.width")
            && !desk.read("steps/sweep.csv").contains("counters")
    );
}

#[test]
fn advice_and_reviews_are_in_the_games_own_points() {
    let desk = Desk::with_game_files();
    desk.ok("solve threes.toml --objective score --out best");
    // A last die costs 3 on average, so keep the 1 alone for 1 + 3, or both for 7.
    let advice = desk.json("advise threes.toml -p best --dice 1,6 --aside 3,3,3");
    let options = advice["options"].as_array().unwrap();
    assert_eq!(options[0]["choice"], "sets aside 1");
    assert!((options[0]["value"].as_f64().unwrap() - 4.0).abs() < 1e-6);
    assert!((options[1]["cost"].as_f64().unwrap() - 3.0).abs() < 1e-6);

    desk.ok("review threes.toml -p random --against best -n 500 --out judged");
    let total = &desk.csv("judged/review_total.csv")[0];
    assert!(
        total.number("loss") > 0.0
            && total.number("policy_value") > total.number("judge_value")
            && total.number("judge_value") > 0.0
    );
    let game = desk.json("review threes.toml --replay judged --game-index 1 --against best");
    assert!(
        (game["expected"].as_f64().unwrap() - 6.2539785).abs() < 1e-6
            && game["choices"].as_f64().unwrap() >= 0.0
    );
    desk.refuses("advise threes.toml --step keep", &["depends on dice that are not given"]);
    desk.refuses("advise threes.toml --dice 1,7", &["unknown face `7`"]);
    desk.refuses("advise pig.toml --counters banked=900", &["from 0 to 105"]);
}

#[test]
fn every_method_of_solving_works() {
    let desk = Desk::with_game_files();
    desk.ok("solve threes.toml --objective score --out best");
    for method in ["learn --steps 20", "tune --steps 3", "distill -p best --max-rules 3 --steps 2"]
    {
        let found = desk.json(&format!(
            "solve threes.toml --objective score --method {method} -n 4000 --out found --force"
        ));
        let (value, error) = (found["value"].as_f64().unwrap(), found["error"].as_f64().unwrap());
        // Random play scores about 14.
        assert!(value + 2.0 * error > 6.2539785 && value < 8.0, "{method}: {value}");
        desk.ok("compare threes.toml -p found -p random -p mcts:sims=5 -n 20 --out ranked --force");
    }
    desk.ok("solve duel.toml --steps 1 -n 10");
    desk.refuses("solve craps.toml --method distill -p random", &["no choices"]);
}

#[test]
fn editing_a_files_policies_spoils_no_solution() {
    let desk = Desk::with_game_files();
    desk.ok("solve ship.toml --out best");
    desk.write("ship.toml", desk.read("ship.toml").replace("3.5", "3"));
    desk.ok("simulate ship.toml -p best -n 10");
    desk.refuses("simulate ship.toml -p best --set values.rolls=2", &["other rules"]);
    desk.refuses("simulate pig.toml --set policies.hold.parameters.at.value=3", &["is no rule"]);
}

#[test]
fn a_choice_that_is_not_legal_passes_to_the_next_rule() {
    let desk = Desk::with_game_files();
    let rules = "keep = [{ choose = 'first' }]\nbox = [{ choose = 'yacht' }, { choose = 'choice' }, { choose = 'first' }]";
    desk.write("mine.toml", format!("format = 1\ngame = 'yacht'\n{rules}"));
    let told = desk.ok("replay yacht.toml -p mine.toml --game-index 0");
    let boxes: Vec<_> =
        told.split("Uses the box ").skip(1).map(|rest| rest.split(' ').next().unwrap()).collect();
    assert_eq!(boxes[..4], ["yacht", "choice", "ones", "twos"]);
}
