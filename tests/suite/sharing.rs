//! Results are handed round: they give nothing away, and mean the same wherever they go.

use std::fs;

use crate::support::Desk;

fn record(desk: &Desk, file: &str) -> serde_json::Value {
    serde_json::from_str(&desk.read(file)).unwrap()
}

#[test]
fn no_result_holds_an_absolute_path() {
    let desk = Desk::new();
    desk.ok("init choppa mine");
    let home = desk.path("").display().to_string();
    let rules = format!("choppa --rules {home}mine/rules.toml --zones {home}mine/zones.csv");
    let policies = format!("-p {home}out/solve -p textbook+{home}mine/policies/keep/*");
    for (name, flags) in [
        ("solve", "--method learn --steps 1 -n 5".to_owned()),
        ("simulate", format!("{policies} -n 2000 --difficulty easy --per-game")),
        ("compare", format!("{policies} -n 5 --plan {home}out/plan")),
        ("review", format!("-p {home}mine/policies/textbook.toml --against {home}out/solve -n 2")),
        ("odds", format!("-p {home}mine/policies/keep/rush.toml")),
    ] {
        desk.ok(&format!("{name} {rules} {flags} --out {home}out/{name}"));
    }
    desk.ok(&format!(
        "solve {rules} -p {home}mine/policies/balanced --steps 1 -n 5 --out out/tune"
    ));
    for (path, bytes) in desk.files("out") {
        let text = String::from_utf8_lossy(&bytes);
        assert!(!text.contains(home.trim_end_matches('/')), "{}", path.display());
    }
    let line = record(&desk, "out/simulate/run.json")["command_line"].take();
    desk.shell(&format!("{} --per-game --out again", line.as_str().unwrap()));
    desk.assert_same_tables("out/simulate", "again");
    desk.shell("cd mine && oddsmith replay ../out/simulate --game-index 0");
}

#[test]
fn shards_of_a_plan_merge_where_neither_the_plan_nor_the_solution_is() {
    let (desk, elsewhere) = (Desk::new(), Desk::new());
    desk.ok("solve choppa --method learn --steps 1 -n 5 --out solved");
    let run = "simulate choppa -p solved --difficulty easy -n 20";
    desk.ok(&format!("{run} --out whole"));
    desk.ok(&format!("{run} --plan plan"));
    fs::remove_dir_all(desk.path("solved")).unwrap();
    for shard in 1..=2 {
        desk.ok(&format!("play plan --shard {shard}/2 --out shards/{shard}"));
    }
    ["shards", "whole"].iter().for_each(|name| elsewhere.copy_in(&desk.path(name), name));
    drop(desk);
    elsewhere.ok("merge shards --out merged");
    elsewhere.assert_same_tables("whole", "merged");
    fs::remove_dir_all(elsewhere.path("shards")).unwrap();
    elsewhere.ok("replay merged --game-index 19");
}

#[cfg(unix)]
#[test]
fn merge_keeps_every_row_whatever_the_names_hold_and_the_line_ends_are() {
    let (desk, name) = (Desk::new(), "my \"best\"\nplan.toml");
    desk.write(name, include_str!("../../policies/charlie/textbook.toml"));
    let run = ["simulate", "charlie", "-p", name, "-p", "random", "-n", "9", "--per-game"];
    for flags in ["--out whole", "--shard 1/2 --out 1", "--shard 2/2 --out 2"] {
        assert_eq!(desk.run_words(&[&run[..], &Vec::from_iter(flags.split(' '))].concat()).0, 0);
    }
    for (path, bytes) in desk.files("1") {
        fs::write(path, String::from_utf8(bytes).unwrap().replace('\n', "\r\n")).unwrap();
    }
    desk.ok("merge 1 2 --out merged");
    desk.assert_same_tables("whole", "merged");
    desk.ok("report 1");
    desk.ok("replay 1 --game-index 0");
}

#[test]
fn a_name_from_the_rules_never_doubles_a_column() {
    let desk = Desk::new();
    let rules = include_str!("../../rules/choppa.toml").replace("\nmarginal =", "\ngames =");
    desk.write("my.toml", rules.replace("\ntactical =", "\nlevel_games ="));
    desk.ok("simulate choppa --rules my.toml --difficulty easy -n 50 --out r");
    let (row, levels) = (&desk.csv("r/difficulty.csv")[0], desk.csv("r/victory_levels.csv"));
    assert_eq!(row.text("games"), "50");
    assert_eq!(row.text("level_level_games"), levels[2].text("share"));
    assert_eq!(row.text("level_games"), levels[3].text("share"));
}

#[test]
fn a_recorded_command_runs_again_whatever_its_values_hold() {
    let desk = Desk::new();
    let rules =
        include_str!("../../rules/choppa.toml").replace("\nhard =", "\n\"hard, it's $5\" =");
    desk.write("-my rules.toml", rules.replace("\neasy =", "\n\"-1\" ="));
    desk.write("-p.toml", include_str!("../../policies/choppa/textbook.toml"));
    for (out, difficulty) in [("all", "all"), ("one", "-1"), ("comma", "hard, it's $5")] {
        let difficulty = format!("--difficulty={difficulty}");
        let words = ["simulate", "choppa", "--rules=-my rules.toml", "-p=-p.toml", &difficulty];
        assert_eq!(desk.run_words(&[&words[..], &["-n", "9", "--out", out]].concat()).0, 0);
        let line = record(&desk, &format!("{out}/run.json"))["command_line"].take();
        desk.shell(&format!("{} --out again --force", line.as_str().unwrap()));
        desk.assert_same_tables(out, "again");
    }
}

#[test]
fn a_seed_survives_a_reader_that_holds_numbers_as_doubles() {
    let (desk, seed) = (Desk::new(), "9007199254740993");
    assert_eq!(desk.json("simulate charlie -n 2 --seed 7")["seed"], 7);
    assert_eq!(desk.json(&format!("simulate charlie -n 2 --seed {seed} --out r"))["seed"], seed);
    assert_eq!(record(&desk, "r/run.json")["seed"], seed);
    assert_eq!(desk.json("replay r --game-index 1")["seed"], seed);
    let solve = format!("solve choppa --method learn --steps 1 -n 5 --seed {seed} --out s");
    assert_eq!(desk.json(&solve)["seed"], seed);
    desk.ok("simulate choppa -p s -n 1");
}

#[test]
fn the_commands_that_init_and_a_plan_suggest_work() {
    let desk = Desk::new();
    let (_, told, _) = desk.run_words(&["init", "charlie", "my game"]);
    for line in told.lines().skip(1) {
        desk.shell(&format!("{line}{}", if line.contains("simulate") { " -n 2" } else { "" }));
    }
    let (_, told, _) = desk.run_words(&["simulate", "charlie", "-n", "2", "--plan", "my plan"]);
    desk.shell(&told.split('`').nth(1).unwrap().replace("I/N", "1/2"));
}
