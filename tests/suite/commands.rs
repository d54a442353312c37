//! `init`, `check`, `list`, `bench` and `completions`.

use std::path::Path;

use oddsmith::Plugin;
use oddsmith::games::choppa::Choppa;

use crate::support::{Desk, PROJECT};

#[test]
fn the_copies_from_init_are_valid_and_play_as_the_built_in_files_do() {
    let desk = Desk::new();
    desk.ok("init choppa mine");
    let report = desk.ok("check mine");
    assert!(report.contains("rules.toml: valid choppa rules"));
    assert!(report.contains("rush.toml: valid choppa policy; rules for keep,"));
    desk.ok("simulate choppa -n 500 --out built-in");
    desk.ok(
        "simulate choppa -n 500 --rules mine/rules.toml -p mine/policies/balanced.toml --out copy",
    );
    let copy = desk.read("copy/histograms.csv").replace("mine/policies/balanced.toml", "balanced");
    assert_eq!(copy, desk.read("built-in/histograms.csv"));
}

#[test]
fn init_keeps_edited_files() {
    let desk = Desk::new();
    desk.ok("init choppa mine");
    desk.ok("init choppa mine");
    desk.write("mine/rules.toml", "edited");
    desk.refuses("init choppa mine", &["rules.toml", "--force"]);
    assert_eq!(desk.read("mine/rules.toml"), "edited");
    desk.ok("init choppa mine --force");
    desk.ok("init choppa fresh");
    assert_eq!(desk.read("mine/rules.toml"), desk.read("fresh/rules.toml"));
    assert!(
        desk.read("mine/rules.toml")
            .starts_with(Choppa::RULES.split("stand_in = ").next().unwrap())
    );
}

#[test]
fn every_shipped_file_is_valid_and_every_policy_is_built_in() {
    let desk = Desk::new();
    for folder in ["rules", "policies"] {
        desk.copy_in(&Path::new(PROJECT).join(folder), folder);
    }
    let checked = desk.json("check rules policies");
    let policies =
        checked["valid"].as_array().unwrap().iter().filter(|file| file["kind"] == "policy");
    assert!(policies.clone().count() > 10);
    for policy in policies {
        let (game, file) = (policy["game"].as_str().unwrap(), policy["file"].as_str().unwrap());
        desk.ok(&format!("init {game} {game}"));
        assert!(desk.path(game).join(file.replacen(game, "", 1)).exists(), "{file}");
    }
}

#[test]
fn a_file_under_policies_is_found_by_name_but_never_hides_a_built_in_one_silently() {
    let desk = Desk::new();
    let part = "format = 1\ngame = \"choppa\"\n[[keep]]\nmarch = 1";
    desk.write("policies/choppa/keep/mine.toml", part);
    let line = "compare choppa -p textbook+keep/* -n 10";
    assert!(desk.ok(line).contains("textbook+keep/mine"));
    desk.write("policies/choppa/keep/rush.toml", part);
    desk.refuses(line, &["`keep/rush` could mean different policies", "-p built-in/keep/rush"]);
}

#[test]
fn list_shows_games_policies_variables_and_settings() {
    let desk = Desk::new();
    assert!(desk.ok("list").contains("Get to da Choppa!"));
    let text = desk.ok("list choppa");
    for expected in
        ["keep/rush", "hurry_below=", "[[march]]", "lands_dense", "turn.command_rerolls", "fubar"]
    {
        assert!(text.contains(expected), "{expected}");
    }
    assert_eq!(desk.json("list choppa")["decisions"][0]["amounts"][1], "march");
}

/// If play is meant to change, change these and say so in the commit.
#[test]
fn the_signatures_of_play_are_unchanged() {
    let desk = Desk::new();
    desk.ok("bench -n 50 --threads 2 --out b");
    let rows = desk.csv("b/bench.csv");
    assert!(rows.iter().all(|row| row.number("turns_per_second") > row.number("games_per_second")));
    let on_two_threads = rows.iter().filter(|row| row.text("threads") == "2");
    let line = |row: &crate::support::Record| {
        ["game", "policy", "signature"].map(|c| row.text(c)).join(" ")
    };
    insta::assert_snapshot!(on_two_threads.map(line).collect::<Vec<_>>().join("\n"));
}

#[test]
fn completions_know_the_commands_and_a_games_own_flags() {
    for shell in ["bash", "zsh", "fish"] {
        let script = Desk::new().ok(&format!("completions {shell}"));
        assert!(
            ["sweep", "until-decided", "route"].iter().all(|word| script.contains(word)),
            "{shell}"
        );
    }
}
