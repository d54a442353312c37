//! `solve --method learn`, and the networks that come with the games.

use std::path::Path;

use oddsmith::games::battlefield::Battlefield;
use oddsmith::games::charlie::Charlie;
use oddsmith::games::strike::Strike;
use oddsmith::{CompareRequest, Method, Output, Play, SolveRequest, Workspace};
use serde_json::Value;

use crate::pig_example::Pig;
use crate::support::{Desk, PROJECT, assert_beats, assert_conforms};

const MINI: &str = "choppa --rules choppa.toml";
const BEST_IN_MINI: f64 = 0.7987787;

fn lowest(solution: &Value) -> f64 {
    solution["value"].as_f64().unwrap() - solution["error"].as_f64().unwrap()
}

#[test]
fn choppas_learner_comes_near_the_best_play() {
    let learned =
        Desk::with_miniatures().json(&format!("solve {MINI} --method learn --steps 60 -n 20k"));
    assert!(lowest(&learned) > BEST_IN_MINI - 0.02, "{}", learned["value"]);
}

#[test]
fn the_steps_of_a_timed_run_give_the_same_policy_on_any_threads() {
    let desk = Desk::with_miniatures();
    for rules in [MINI, "battlefield --rules battlefield.toml"] {
        let timed = desk.json(&format!("solve {rules} --method learn --time 3s -n 10 --threads 3"));
        // A machine that was too busy to finish its plan gives no steps.
        let steps = timed["steps"].as_u64().unwrap_or(2);
        let counted = [1, 2].map(|threads| {
            desk.json(&format!(
                "solve {rules} --method learn --steps {steps} -n 10 --threads {threads} --force"
            ))
        });
        assert_eq!(counted[0]["policy_digest"], counted[1]["policy_digest"]);
        assert!(timed["steps"].is_null() || timed["policy_digest"] == counted[0]["policy_digest"]);
    }
}

#[test]
fn a_game_with_no_hook_is_learned_from_its_variables() {
    let (desk, play) = (Desk::new(), Play::new("pig").set("goal=30"));
    let workspace = Workspace::empty().with_game::<Pig>().in_folder(desk.path(""));
    for (method, steps) in [(Method::Exact, None), (Method::Learn, Some(150))] {
        let mut request = SolveRequest::new(play.clone().games(10));
        (request.method, request.steps, request.output) =
            (Some(method), steps, Output::to(format!("{method:?}")));
        workspace.solve(&request).unwrap();
    }
    let result = workspace
        .compare(&CompareRequest::new(play.policy("Learn").policy("Exact").games(20_000)))
        .unwrap();
    let learned =
        result.table("ranking").unwrap().rows().find(|row| row.text("policy") == "Learn").unwrap();
    assert!(learned.number("share_low").unwrap() > 0.485, "{:?}", learned.number("share"));
}

#[test]
fn the_miniatures_are_learned_nearly_to_a_draw_with_the_best_play() {
    let desk = Desk::with_miniatures();
    for game in ["strike", "battlefield"] {
        let rules = format!("{game} --rules {game}.toml");
        desk.ok(&format!("solve {rules} --method exact --out {game}"));
        desk.ok(&format!("solve {rules} --method learn --steps 80 -n 1 --out learned --force"));
        desk.ok(&format!("compare {rules} -p learned -p ./{game} -n 10k --out r --force"));
        let learned = desk
            .csv("r/ranking.csv")
            .into_iter()
            .find(|row| row.text("policy") == "learned")
            .unwrap();
        assert!(learned.number("share_low") > 0.47, "{game}: {}", learned.number("share"));
    }
}

#[test]
fn the_expert_beats_balanced_on_every_difficulty() {
    let desk = Desk::new();
    let (_, _, warnings) =
        desk.run("compare choppa -p expert -p balanced --difficulty all -n 3k --out r");
    assert!(!warnings.contains("other rules") && !warnings.contains("generalist"), "{warnings}");
    let verdicts: Vec<_> =
        desk.csv("r/comparisons.csv").iter().map(|row| row.text("verdict").to_owned()).collect();
    assert_eq!(verdicts, ["a is better"; 4]);
}

#[test]
fn each_other_games_expert_beats_the_default_policy() {
    assert_beats::<Strike>("expert", "formation", &[], 100, 0.65);
    assert_beats::<Battlefield>("expert", "captain", &[], 1500, 0.5);
    assert_beats::<Charlie>("expert", "reader", &[], 2000, 0.25);
}

#[test]
fn charlies_expert_sees_no_secrets() {
    assert_conforms::<Charlie>("expert", &["options.cafe_adler=true", "options.stasi=true"], 30);
}

#[test]
fn under_edited_rules_the_expert_is_the_generalist_and_the_result_says_so() {
    let desk = Desk::with_miniatures();
    let network = |line: &str| {
        desk.ok(&format!("{line} -p expert --out r --force"));
        serde_json::from_str::<Value>(&desk.read("r/run.json")).unwrap()["solutions"][0]["network"]
            .clone()
    };
    assert_eq!(network("simulate choppa -n 5"), "expert");
    assert_eq!(network("sweep choppa --vary start.ammo=5,6 -n 5"), "generalist");
    assert_eq!(network(&format!("simulate {MINI} -n 10k")), "generalist");
    assert!(desk.csv("r/summary.csv")[0].number("win_low") > BEST_IN_MINI - 0.03);
    assert_eq!(desk.csv("r/warnings.csv")[0].text("kind"), "network");
    assert!(desk.ok("replay r --game-index 3").contains("[expert]"));
}

#[test]
fn the_generalist_plays_rules_at_the_limits() {
    let desk = Desk::new();
    for settings in [
        "turn.dice=1",
        "turn.dice=30",
        "turn.rerolls=0",
        "limits.squad=60 --set start.active=60",
        "limits.turns=1",
    ] {
        desk.ok(&format!(
            "simulate choppa -p expert --difficulty easy --set {settings} -n 2 --out r --force"
        ));
    }
}

#[test]
fn the_generalist_has_values_in_a_zone_whose_fights_are_worth_having() {
    let desk = Desk::new();
    let reward = r#"zones.*.triggers=[{name="Hero",on="kill",effect={recruit=9}}]"#;
    desk.ok(&format!("simulate choppa --difficulty easy --set {reward} -n 1 --out r"));
    let review = desk.json("review choppa --replay r --game-index 0");
    let is_chance = |value: &serde_json::Value| {
        value.as_f64().is_some_and(|value| (0.0..=1.0).contains(&value))
    };
    assert!(is_chance(&review["expected"]));
    assert!(review["course"].as_array().unwrap().iter().all(|choice| is_chance(&choice["value"])));
}

#[test]
fn a_policy_for_one_deck_refuses_another() {
    let desk = Desk::with_miniatures();
    desk.ok("solve choppa --method learn --steps 1 -n 1 --out s");
    desk.refuses(&format!("simulate {MINI} -p s"), &["solved for other zones"]);
}

#[test]
fn learning_from_a_policy_begins_where_that_left_off() {
    let desk = Desk::new();
    let solve = |from: &str| {
        desk.json(&format!(
            "solve choppa --difficulty fubar --method learn {from} --steps 2 -n 500"
        ))
    };
    let (afresh, onward) = (solve(""), solve("--from expert"));
    assert!(lowest(&onward) > 0.8 && afresh["value"].as_f64().unwrap() < 0.7, "{onward} {afresh}");
    assert!(lowest(&desk.json("solve strike --from expert --steps 1 -n 50")) > 0.65);
}

#[test]
fn a_released_network_is_taken_over_by_a_new_one() {
    let desk = Desk::new();
    desk.copy_in(&Path::new(PROJECT).join("tests/fixtures/format-1/solutions"), "old");
    let learned =
        desk.json("solve choppa --rules old/rules.toml --from old/learn --steps 50 -n 2000");
    assert!(learned["results"][0]["measured"]["gain"].as_f64().unwrap() > 0.0, "{learned}");
}

#[test]
fn what_cannot_be_learned_from_is_refused_with_the_reason() {
    let desk = Desk::new();
    desk.ok("solve battlefield --method learn --steps 1 -n 1 --out b");
    desk.refuses("solve strike --from b", &["--from", "a solution of `battlefield`, not `strike`"]);
    desk.refuses("solve strike --from hunter", &["--from", "not a learned policy"]);
    desk.refuses("solve choppa --from expert --objective score", &["learned for `win`"]);
    desk.refuses("solve choppa --from expert --method exact", &["--from is for --method learn"]);
    desk.refuses("solve strike --any-rules", &["no random rules"]);
    desk.refuses("solve choppa --pool balanced", &["a solo game has no opponents"]);
}
