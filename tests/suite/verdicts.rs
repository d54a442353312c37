//! A verdict or a headline claims no more than the games show.

use std::collections::BTreeSet;

use crate::support::Desk;

const NO_GAME_ENDS: &str = "battlefield --set limits.rounds=2";

#[test]
fn with_every_game_cut_off_there_is_no_verdict_and_no_win() {
    let desk = Desk::new();
    let told =
        desk.ok(&format!("compare {NO_GAME_ENDS} -p captain -p random --until-decided --out r"));
    assert!(told.contains("cannot tell which is best. The games that were cut off"), "{told}");
    assert_eq!(desk.csv("r/comparisons.csv")[0].text("verdict"), "cannot tell");
    for row in desk.csv("r/ranking.csv") {
        let cells = ["rank", "win_rate", "cut_off_rate"].map(|column| row.number(column));
        assert_eq!(cells, [1.0, 0.0, 1.0]);
    }
    assert!(desk.csv("r/seats.csv")[0].number("advantage_high") > 0.49);

    for target in ["seats=even", "china=0", "turns=2"] {
        let line =
            format!("balance {NO_GAME_ENDS} --target {target} --vary teams.tanks=0..1 -n 200");
        let result = desk.json(&line);
        assert!(result["finding"].as_str().unwrap().starts_with("Cannot tell"), "{target}");
        assert_eq!(result["balance"][0]["met"], false);
    }
}

#[test]
fn games_cut_off_in_a_solo_game_decide_no_comparison_and_no_sweep() {
    let (desk, rules) = (Desk::new(), "choppa --difficulty easy -n 500");
    let pair = "-p textbook+keep/rush -p balanced";
    let verdict =
        |flags| desk.json(&format!("compare {rules} {pair} {flags}"))["comparisons"][0].take();
    assert_eq!(verdict("")["verdict"], "b is better");
    let short = verdict("--set limits.turns=7");
    assert!(short["high"].as_f64() < Some(0.0), "{short}");
    assert_eq!(short["verdict"], "cannot tell");

    let swept = desk.json(&format!("sweep {rules} --vary limits.turns=7"));
    assert!(swept["sweep"][1]["high"].as_f64() < Some(0.0));
    assert_eq!(swept["sweep"][1]["verdict"], "cannot tell");
}

#[test]
fn compare_sees_a_strong_seat_between_unequal_policies() {
    let desk = Desk::new();
    desk.ok("compare battlefield --set teams.pieces=4,3 -p random -p captain -n 200 --out r");
    let china = &desk.csv("r/seats.csv")[0];
    assert!(china.text("policy") == "captain" && china.number("share_low") > 0.85);
    assert!(desk.csv("r/warnings.csv").iter().any(|row| row.text("kind") == "seat_advantage"));
    assert!(desk.read("r/report.html").contains("strong advantage"));
}

#[test]
fn a_sweep_of_the_player_count_holds_each_seat_to_its_fair_share() {
    let desk = Desk::new();
    let result = desk.json("sweep charlie -p textbook --set rounds=1 --vary players=3,5 -n 300");
    let rows = result["sweep"].as_array().unwrap();
    let number = |row: usize, column: &str| rows[row][column].as_f64().unwrap();
    let lead = |row| number(row, "win_rate") - number(row, "fair_share");
    // The unchanged game has four seats, so the fifth row is the first of three.
    assert!((number(4, "fair_share") - 1.0 / 3.0).abs() < 1e-9);
    assert!((number(4, "difference") - (lead(4) - lead(0))).abs() < 1e-8);
    assert!(result["finding"].as_str().unwrap().contains("against a fair share"));
}

#[test]
fn balance_says_what_became_of_the_numbers_that_had_no_target() {
    let desk = Desk::new();
    let result = desk.json("balance choppa --target turns=8 --vary start.active=1..12 -n 1200");
    let effects = result["side_effects"].as_array().unwrap();
    assert_eq!(effects[0]["measure"], "normal win rate");
    assert!(effects[0]["after_high"].as_f64() < effects[0]["before_low"].as_f64());
    assert!(effects.iter().any(|effect| effect["measure"] == "fubar win rate"));
    assert!(result["finding"].as_str().unwrap().contains("normal win rate goes from"));
}

#[test]
fn equals_share_a_rank_in_whatever_order_they_are_entered() {
    let desk = Desk::new();
    for (game, twin) in [
        ("choppa", include_str!("../../policies/choppa/textbook.toml")),
        ("battlefield", include_str!("../../policies/battlefield/textbook.toml")),
    ] {
        desk.write("twin.toml", twin);
        let ranking = |policies: &str| {
            let result = desk.json(&format!("compare {game} {policies} -n 100"));
            let rows = result["ranking"].as_array().unwrap().iter();
            rows.map(|row| format!("{} {}", row["rank"], row["policy"])).collect::<Vec<_>>()
        };
        let expected = [r#"1 "textbook""#, r#"1 "twin""#, r#"3 "random""#];
        assert_eq!(ranking("-p twin -p random -p textbook"), expected);
        assert_eq!(ranking("-p textbook -p twin -p random"), expected);
    }
    let steps = desk.json("sweep choppa --sensitivity --keys scoring -n 20");
    assert!(steps["sensitivity"].as_array().unwrap().iter().all(|step| step["rank"] == 1));
    assert!(steps["finding"].as_str().unwrap().ends_with("steps tried has a clear effect."));
}

#[test]
fn labels_that_are_cut_short_still_differ() {
    let desk = Desk::new();
    desk.ok("compare choppa -p balanced+keep/*+move/covered+tactics/cautious -n 20 --out r");
    let page = desk.read("r/report.html");
    for chart in page.split("<svg").skip(1).map(|rest| rest.split("</svg>").next().unwrap()) {
        let labels: Vec<_> = chart.lines().filter(|line| line.contains('…')).collect();
        assert_eq!(BTreeSet::from_iter(&labels).len(), labels.len(), "{labels:?}");
    }
    assert!(page.contains("…sneak+…"));
}
