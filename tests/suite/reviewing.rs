//! `review`.

use crate::support::{Desk, PROGRAM, Reference, finish};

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
fn a_learned_judges_total_is_the_measured_gap_and_its_parts_add_up_to_it() {
    let desk = Desk::new();
    let text = desk.ok("review choppa -p textbook --difficulty fubar -n 40 --out r");
    let (rows, total) = (desk.csv("r/summary.csv"), &desk.csv("r/review_total.csv")[0]);
    let gap = rows[1].number("win_rate") - rows[0].number("win_rate");
    assert!(gap > 0.0 && (total.number("loss") - gap).abs() < 1e-9);
    assert!(text.contains(&format!("give away {:.2} points", 100.0 * gap)), "{text}");
    assert!(!text.contains("exact") && total.text("exact_judge") == "false");
    let parts: f64 = desk.csv("r/review_decisions.csv").iter().map(|row| row.number("loss")).sum();
    assert!((parts - gap).abs() < 1e-8);
}

#[test]
fn every_interval_has_a_width_after_one_game() {
    let desk = Desk::new();
    desk.ok("review choppa -p textbook -n 1 --out r");
    for table in ["total", "decisions", "zones", "mistakes"] {
        for row in desk.csv(&format!("r/review_{table}.csv")) {
            let [low, loss, high] = ["loss_low", "loss", "loss_high"].map(|end| row.number(end));
            assert!(low <= loss && loss <= high && high - low > 0.5, "{table}: {low} to {high}");
        }
    }
}

/// Runs the command that follows `oddsmith` in a hint, up to `end`.
#[track_caller]
fn follow(desk: &Desk, hint: &str, end: char) {
    let line = hint.split_once("oddsmith ").unwrap().1.split(end).next().unwrap();
    let script = format!("'{PROGRAM}' {line} -n 20");
    let (status, _, error) = finish(desk.command("sh").args(["-c", &script]));
    assert_eq!(status, 0, "{line}\n{error}");
}

#[test]
fn its_hints_are_commands_that_work() {
    let desk = Desk::with_miniatures();
    let review =
        "review battlefield --rules battlefield.toml --set teams.tickets=1 -p random -n 200";
    let refused = desk.run(&format!("{review} --against captain"));
    follow(&desk, refused.2.split_once("make one").unwrap().1, '`');
    follow(&desk, &desk.ok(&format!("{review} --against judge")), '\n');
}

#[test]
fn every_game_is_reviewed_and_advised_on_with_no_flags() {
    let desk = Desk::new();
    for game in ["choppa", "strike", "charlie", "battlefield"] {
        let text = desk.ok(&format!("review {game} -n 4 --out {game}"));
        assert!(text.contains("The game itself, by expert's estimates"), "{text}");
        assert!(desk.read(&format!("{game}/report.html")).contains("Wins that come from behind"));
        let advice =
            desk.ok(&format!("advise {game} --replay {game} --game-index 0 --choice 30 -n 2"));
        assert!(advice.contains("`expert`"), "{advice}");
    }
}

#[test]
fn one_games_result_is_what_was_expected_plus_luck_plus_its_choices() {
    let desk = Desk::new();
    desk.ok("simulate battlefield -p captain,textbook -n 3 --per-game --out r");
    let review = desk.json("review battlefield --replay r --game-index 2 --seat usa");
    let [result, expected, luck, choices] =
        ["result", "expected", "luck", "choices"].map(|key| review[key].as_f64().unwrap());
    let costs: f64 =
        review["course"].as_array().unwrap().iter().map(|row| row["cost"].as_f64().unwrap()).sum();
    assert!(
        choices < 0.0
            && (choices + costs).abs() < 1e-6
            && (expected + luck + choices - result).abs() < 1e-9
    );
    let story = desk.json("replay r --game-index 2");
    assert_eq!(result == 1.0, story["replay"]["winners"][0] == "usa", "{story}");
    desk.refuses("review battlefield --replay r --game-index 2 --seat us", &["`usa`"]);
}

#[test]
fn it_gives_no_verdict_that_cut_offs_could_overturn() {
    let desk = Desk::with_miniatures();
    let rules = "battlefield --rules battlefield.toml --set limits.rounds=1";
    desk.ok(&format!("solve {rules} --out s"));
    let text = desk.ok(&format!("review {rules} -p random --against s -n 200 --out r"));
    assert!(
        text.contains("cut off could overturn") && !text.contains("Its choices give away"),
        "{text}"
    );
    let total = &desk.csv("r/review_total.csv")[0];
    assert_eq!((total.number("policy_value"), total.number("policy_cut_off")), (0.0, 1.0));
}
