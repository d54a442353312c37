//! Solvers keep to their time and memory, and earn the values that they state.

use std::io::{BufRead, BufReader};
use std::time::Duration;

use serde_json::Value;

use crate::support::{Desk, PROGRAM, Reference};

const SMALL: &str = "choppa --rules choppa.toml --route clearing,graveyard --set turn.command_rerolls=false --set turn.dice=3";
const HARMLESS: &str = "--set tables.injury.2=none --set tables.injury.4-5=none";
const DRAWS: &str = "battlefield --rules battlefield.toml --set rulings.ties=all_die --set teams.tickets=1 --set dice.sprint_on=7 --set teams.tanks=0";

fn number(json: &Value) -> f64 {
    json.as_f64().unwrap()
}

/// The solution in `s` must end its games as it says, and earn its value.
#[track_caller]
fn assert_earns(desk: &Desk, rules: &str, solution: &Value) {
    const GAMES: u64 = 20_000;
    desk.ok(&format!("simulate {rules} -p s -n {GAMES} --per-game --out r --force"));
    let (endings, seats) = (&solution["endings"], desk.csv("r/summary.csv"));
    assert!(endings["games"].is_null() && number(&solution["error"]) < 1e-3, "{solution}");
    for (seat, row) in seats.iter().enumerate() {
        let stated = [
            ("wins", &endings["wins"][seat]),
            ("draws", &endings["draws"]),
            ("cut_off", &endings["cut_off"]),
        ];
        for (column, share) in stated {
            let exact = Reference { rounding: 1e-9, ..Reference::EXACT };
            exact.check_rate(
                column,
                row.number(column) / GAMES as f64,
                GAMES,
                number(share).min(1.0),
            );
        }
    }
    let value = number(&solution["value"]);
    match solution["objective"].as_str().unwrap() {
        "win" => {
            let shared = (seats.len() - 1) as f64
                * (number(&endings["draws"]) + number(&endings["cut_off"]));
            assert!(
                (number(&endings["wins"][0]) + shared / 2.0 - value).abs() < 1e-6,
                "{solution}"
            );
        }
        total => {
            let totals: Vec<f64> =
                desk.csv("r/games.csv").iter().map(|game| game.number(total)).collect();
            let mean = totals.iter().sum::<f64>() / GAMES as f64;
            let variance =
                totals.iter().map(|total| (total - mean).powi(2)).sum::<f64>() / GAMES as f64;
            Reference::EXACT.check_mean(total, (mean, variance), GAMES, value);
        }
    }
}

#[test]
fn a_policy_earns_its_value_where_the_turn_limit_decides_the_best_play() {
    let desk = Desk::with_miniatures();
    let farming = format!(
        "{SMALL} {HARMLESS} --set tables.injury.6=wound --set scoring.kill=50 --set limits.turns=60"
    );
    for (rules, objective) in [
        (farming.as_str(), "score"),
        (&format!("{SMALL} --set limits.turns=6"), "survivors"),
        (&format!("{SMALL} --set limits.turns=3"), "zones_cleared"),
        ("strike --rules strike.toml --set limits.turns=5", "win"),
        ("battlefield --rules battlefield.toml --set teams.tickets=1 --set limits.rounds=4", "win"),
    ] {
        let solution = desk.json(&format!("solve {rules} --objective {objective} --out s --force"));
        assert!(number(&solution["endings"]["cut_off"]) > 0.01, "{solution}");
        assert_earns(&desk, rules, &solution);
    }
}

#[test]
fn the_zones_solver_declines_where_the_turn_limit_matters() {
    let desk = Desk::with_miniatures();
    let safe = format!("{SMALL} {HARMLESS} --set tables.injury.6=none --set limits.turns=60");
    desk.refuses(
        &format!("solve {safe} --solver zones --objective score"),
        &["waiting", "turn limit"],
    );
    desk.refuses(
        &format!("solve {safe} --set tables.injury.6=wound --set scoring.kill=50 --solver zones --objective score"),
        &["turn limit"],
    );
    let slow = format!("{safe} --set turn.dice=1 --set turn.rerolls=0");
    desk.refuses(&format!("solve {slow} --solver zones"), &["reached it in", "games"]);
    assert_earns(&desk, &safe, &desk.json(&format!("solve {safe} --out s")));
}

#[test]
fn draws_and_cut_offs_are_shown_apart_from_wins() {
    let desk = Desk::with_miniatures();
    let text = desk.ok(&format!("solve {DRAWS} --out s"));
    let solution: Value = serde_json::from_str(&desk.read("s/solution.json")).unwrap();
    assert_earns(&desk, DRAWS, &solution);
    let [wins, draws] = [&solution["endings"]["wins"][0], &solution["endings"]["draws"]]
        .map(|share| 100.0 * number(share));
    assert!(draws > 10.0 && solution["value_means"].as_str().unwrap().contains("half for a draw"));
    for shown in [text, desk.read("s/report.html")] {
        assert!(
            shown.contains(&format!("wins {wins:.2}%"))
                && shown.contains(&format!("{draws:.2}% are draws")),
            "{shown}"
        );
        assert!(!shown.contains("`win` is worth"), "{shown}");
    }

    let text = desk.ok("solve battlefield --set limits.rounds=2 --steps 1 -n 200 --out t");
    let tuned: Value = serde_json::from_str(&desk.read("t/solution.json")).unwrap();
    assert_eq!((number(&tuned["value"]), number(&tuned["endings"]["cut_off"])), (0.0, 1.0));
    assert!(
        text.contains("cut off") && !text.contains("50.00%") && !text.contains("play it with"),
        "{text}"
    );
}

#[test]
fn no_policy_is_recommended_that_is_behind_its_baseline() {
    let desk = Desk::new();
    let text = desk.ok("solve choppa --method learn --steps 1 -n 100 --out s");
    assert!(
        text.contains("This failed")
            && text.contains("use -p balanced")
            && !text.contains("play it with"),
        "{text}"
    );
    assert!(desk.read("s/report.html").contains("Do not play it"));
    assert!(desk.read("s/solution.json").contains("\"is_recommended\": false"));

    let once = desk.json("solve choppa --method learn --objective score --steps 1 -n 1");
    assert!(
        number(&once["error"]) > 0.0 && once["results"][0]["measured"]["verdict"] == "cannot tell"
    );

    let mut handed_back = 0;
    for seed in 1..=4 {
        let tuned = desk.json(&format!(
            "solve battlefield --method tune --steps 1 -n 20 --seed {seed} --out t --force"
        ));
        let measured = &tuned["results"][0]["measured"];
        assert!(number(&tuned["value"]) >= number(&measured["baseline_value"]), "{tuned}");
        if measured["verdict"] == "unchanged" {
            handed_back += 1;
            desk.ok("simulate battlefield -p t,captain -p captain -n 200 --out r --force");
            let rows = desk.csv("r/summary.csv");
            assert_eq!(rows[0].text("wins"), rows[2].text("wins"));
        }
    }
    assert!(handed_back > 0);
}

#[test]
fn a_game_that_outgrows_the_memory_is_learned_or_refused() {
    let desk = Desk::with_miniatures();
    // Its 400,000 positions are expected to be 240,000, which would fit.
    let solve = "solve battlefield --rules battlefield.toml --memory 0.065";
    let text = desk.ok(&format!("{solve} --steps 1 -n 10 --out s"));
    assert!(
        text.contains("Method: exact")
            && text.contains("learn instead, because the game is larger"),
        "{text}"
    );
    desk.ok("simulate battlefield --rules battlefield.toml -p s -n 10 --out r");
    desk.refuses(&format!("{solve} --method exact"), &["larger than it seemed", "--method learn"]);
}

/// Each would take far longer if it ignored the clock.
#[test]
fn every_method_stops_when_its_time_is_up() {
    let desk = Desk::with_miniatures();
    // A squad that cannot be hurt scores more with each turn, so the values never settle.
    let endless = format!(
        "{SMALL} {HARMLESS} --set tables.injury.6=none --set limits.turns=5000 --objective score --time 1500ms"
    );
    desk.refuses(&format!("solve {endless} --method exact"), &["ran out of time"]);
    let instead = desk.json(&format!("solve {endless} -n 1 --out instead"));
    assert!(
        instead["reason"]
            .as_str()
            .unwrap()
            .starts_with("learn instead, because the general solver ran out of time")
    );

    let tuned = desk.json("solve battlefield --rules battlefield.toml -p captain --against mcts:sims=2 --time 500ms -n 1e9");
    assert!(number(&tuned["results"][0]["measured"]["games"]) < 1e9);
    let learned = desk.json(&format!("solve {SMALL} --method learn --time 200ms -n 1e10"));
    assert!(number(&learned["results"][0]["measured"]["games"]) < 1e10);
    desk.refuses("solve strike --against mcts:sims=1000000 --time 100ms", &["--time", "too slow"]);
}

#[test]
fn a_signal_stops_each_solver() {
    let desk = Desk::with_miniatures();
    for flags in [
        "choppa --rules choppa.toml --solver general",
        "choppa --rules choppa.toml --set turn.dice=9 --set limits.squad=6 --solver zones --time 1h",
        "choppa --method learn",
        "charlie --method learn",
        "choppa --method distill",
        "strike --against mcts:sims=1000000",
    ] {
        let line = format!("solve {flags} --threads 1 --out s --force");
        let mut run = desk.command(PROGRAM).args(line.split_whitespace()).spawn().unwrap();
        let mut lines = BufReader::new(run.stdout.as_mut().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap().starts_with("Method")), "{flags}");
        std::thread::sleep(Duration::from_millis(100));
        let sent = desk.command("sh").args(["-c", &format!("kill -TERM {}", run.id())]).status();
        assert!(sent.unwrap().success());
        assert_eq!(run.wait().unwrap().code(), Some(130), "{flags}");
        assert!(!desk.path("s/solution.json").exists());
    }
}
