//! `solve`: exact values, learning, tuning, and the folder that they leave.

use serde_json::Value;

use crate::support::{Desk, Reference};

const MINI: &str = "choppa --rules choppa.toml";
const ROUTE: &str = "--route clearing,graveyard";
const NO_REROLLS: &str = "--set turn.command_rerolls=false";

fn number(json: &Value, key: &str) -> f64 {
    json[key].as_f64().unwrap()
}

/// Known values have seven places.
#[track_caller]
fn assert_is(solution: &Value, known: f64) {
    let (value, error) = (number(solution, "value"), number(solution, "error"));
    assert!(
        error < 1e-4 && (value - known).abs() <= error + 5e-8,
        "{value} ± {error} is not {known}"
    );
}

#[test]
fn the_general_solver_finds_the_miniatures_known_value_and_its_policy_wins_that_often() {
    let desk = Desk::with_miniatures();
    assert_is(&desk.json(&format!("solve {MINI} --solver general --out s")), 0.7987787);
    desk.ok(&format!("compare {MINI} -p s -p balanced -p s+keep/adaptive -n 200k --out r"));
    Reference::EXACT.check_rate(
        "wins",
        desk.csv("r/summary.csv")[0].number("win_rate"),
        200_000,
        0.7987787,
    );
    assert!(
        desk.csv("r/comparisons.csv")[..2].iter().all(|row| row.text("verdict") == "a is better")
    );
}

#[test]
fn the_zones_solver_finds_the_other_known_values() {
    let desk = Desk::with_miniatures();
    for (flags, known) in [
        (ROUTE.into(), 0.8136128),
        (NO_REROLLS.into(), 0.7906213),
        (format!("{ROUTE} {NO_REROLLS}"), 0.8052527),
        ("--objective survivors".into(), 1.7795579),
        (format!("{ROUTE} --objective survivors"), 1.9225601),
    ] {
        assert_is(&desk.json(&format!("solve {MINI} --solver zones {flags}")), known);
    }
}

#[test]
fn the_zones_solvers_policy_wins_as_often_as_it_says() {
    let (desk, rules) = (Desk::with_miniatures(), format!("{MINI} {NO_REROLLS} --set turn.dice=6"));
    let solution = desk.json(&format!("solve {rules} --solver zones --objective tactical --out s"));
    desk.ok(&format!("simulate {rules} -p s -n 50k --out r"));
    let row = &desk.csv("r/difficulty.csv")[0];
    Reference::EXACT.check_rate(
        "level",
        row.number("tactical") + row.number("major"),
        50_000,
        number(&solution, "value"),
    );
}

#[test]
fn a_short_turn_limit_is_part_of_the_game_that_is_solved() {
    let (desk, rules) = (
        Desk::with_miniatures(),
        format!("{MINI} {ROUTE} {NO_REROLLS} --set turn.dice=3 --set limits.turns=4"),
    );
    let solution = desk.json(&format!("solve {rules} --out s"));
    desk.ok(&format!("simulate {rules} -p s -n 200k --out r"));
    let row = &desk.csv("r/summary.csv")[0];
    assert!(row.number("cut_off") > 10_000.0);
    Reference::EXACT.check_rate(
        "wins",
        row.number("win_rate"),
        200_000,
        number(&solution, "value"),
    );
}

#[test]
fn two_sided_miniatures_are_solved_and_no_policy_beats_the_solution() {
    const GAMES: u64 = 20_000;
    let desk = Desk::with_miniatures();
    for (game, rival) in [("strike", "careful"), ("battlefield", "captain")] {
        let value =
            number(&desk.json(&format!("solve {game} --rules {game}.toml --out {game}")), "value");
        desk.ok(&format!("simulate {game} --rules {game}.toml -p {game} -p {game},{rival} -p {rival},{game} -n {GAMES} --out r --force"));
        let first_seats = desk.csv("r/summary.csv").into_iter().step_by(2);
        let shares: Vec<f64> = first_seats
            .map(|row| {
                (row.number("wins") + (row.number("draws") + row.number("cut_off")) / 2.0)
                    / GAMES as f64
            })
            .collect();
        Reference::EXACT.check_rate(game, shares[0], GAMES, value);
        assert!(shares[1] > value && shares[2] < value, "{game}: {shares:?} about {value}");
    }
}

#[test]
fn what_will_not_fit_is_refused_with_the_numbers_or_else_done_another_way() {
    let desk = Desk::new();
    desk.refuses(
        "solve choppa --method exact",
        &["states", "the budget is 300 s and 4 GB", "--method learn"],
    );
    desk.refuses("solve strike --method exact", &["states", "years", "--method learn"]);
    desk.refuses("solve charlie --method exact", &["secrets"]);
    desk.refuses("solve strike --objective score", &["unknown objective"]);
    desk.refuses("solve choppa --objective survivor", &["`survivors`"]);
    desk.refuses("solve choppa -p textbook", &["nothing to tune"]);
    assert!(
        desk.ok("solve choppa --steps 1 -n 10")
            .contains("Method: learn, because an exact solution needs")
    );
    assert!(desk.ok("solve battlefield --steps 1 -n 10").contains("Method: learn, because"));
}

#[test]
fn tuning_mends_a_spoiled_policy_and_writes_it_with_its_comments() {
    let desk = Desk::new();
    let tuned =
        desk.json("solve choppa -p balanced:risk=-3+keep/sneak:pace=0 --steps 2 -n 20k --out t");
    assert!(tuned["results"][0]["measured"]["gain_low"].as_f64().unwrap() > 0.1);
    let text = desk.read("t/policy.toml");
    assert!(
        text.contains("# Supplies that are not spent")
            && text.contains("name = \"sneak\"")
            && !text.contains("a fight is coming")
    );
    desk.ok("simulate choppa -p t --difficulty normal -n 20k --out r");
    assert!(
        (desk.csv("r/summary.csv")[0].number("win_rate") - number(&tuned, "value")).abs() < 1e-9
    );

    let against =
        desk.json("solve charlie -p gambler:threshold=0.02 --against textbook --steps 2 -n 500");
    assert!(against["results"][0]["measured"]["gain_low"].as_f64().unwrap() > 0.0);
}

#[test]
fn a_damaged_solution_is_refused_and_a_different_one_is_not_replaced() {
    let (desk, play) =
        (Desk::with_miniatures(), "simulate strike --rules strike.toml -p s -n 10 --out r");
    desk.ok("solve strike --rules strike.toml --out s");
    desk.ok(play);
    assert!(desk.ok("replay r --game-index 0").contains("[s]"));
    desk.refuses(
        "solve strike --rules strike.toml --set dice.spaces=1,2 --out s",
        &["a different result", "--force"],
    );
    desk.refuses("simulate battlefield -p s", &["a solution of `strike`"]);

    let (json, data) =
        (desk.read("s/solution.json"), std::fs::read(desk.path("s/policy.bin")).unwrap());
    desk.write("s/solution.json", json.replacen("\"value\": 0.5", "\"value\": 0.9", 1));
    desk.refuses(play, &["solution.json is damaged", "checksum"]);
    desk.write("s/solution.json", &json[..json.len() / 2]);
    desk.refuses(play, &["solution.json is damaged"]);
    desk.write("s/solution.json", &json);
    desk.write("s/policy.bin", &data[..data.len() - 1]);
    desk.refuses(play, &["policy.bin is damaged", "checksum"]);

    desk.ok("solve strike --rules strike.toml --set dice.spaces=1,2 --out s --force");
    desk.refuses("replay r --game-index 0", &["no longer the solved policy"]);
}
