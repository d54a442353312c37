//! `--shard`, `--plan`, `play` and `merge`.

use std::fs;
use std::path::Path;

use crate::support::{Desk, PROJECT};

#[test]
fn merged_shards_have_the_bytes_of_the_whole_run() {
    for run in [
        "simulate choppa -n 2003",
        "compare charlie -p textbook -p gambler -n 50",
        "sweep choppa --difficulty easy,hard --vary start.ammo=1..3 -n 101",
    ] {
        let desk = Desk::new();
        desk.ok(&format!("{run} --per-game --out whole"));
        for shard in 1..=3 {
            desk.ok(&format!("{run} --per-game --shard {shard}/3 --threads {shard} --out {shard}"));
        }
        desk.ok("merge 3 1 2 --out merged");
        desk.assert_same_tables("whole", "merged");
        assert!(desk.read("whole/report.html") == desk.read("merged/report.html"));
        desk.ok("replay merged --game-index 49");
    }
}

#[test]
fn a_plan_carries_all_its_input() {
    let (desk, elsewhere) = (Desk::with_miniatures(), Desk::new());
    desk.ok("init battlefield mine");
    desk.ok("solve battlefield --rules battlefield.toml --set teams.tickets=2 --out solved");
    let run = "compare battlefield --rules battlefield.toml --set teams.tickets=2 -p solved -p mine/policies/rusher.toml -n 100";
    desk.ok(&format!("{run} --plan plan"));
    desk.ok(&format!("{run} --out whole"));
    for name in ["plan", "whole"] {
        elsewhere.copy_in(&desk.path(name), name);
    }
    drop(desk);
    elsewhere.ok("play plan --out played");
    elsewhere.assert_same_tables("whole", "played");
}

#[test]
fn merge_names_the_shard_that_is_wrong() {
    let desk = Desk::new();
    let run = "simulate choppa --difficulty easy -n 90";
    for shard in 1..=3 {
        desk.ok(&format!("{run} --shard {shard}/3 --out {shard}"));
    }
    desk.refuses("merge 1 3 --out m", &["shard 2/3 is missing"]);
    desk.copy_in(&desk.path("1"), "copy");
    desk.refuses("merge 1 2 3 copy --out m", &["shard 1/3 is doubled", "copy"]);
    for (flags, cause) in [
        ("--shard 1/3 --seed 2", "another seed"),
        ("--shard 1/3 --set start.ammo=1", "other rules"),
        ("--shard 1/3 -p textbook", "other policies"),
        ("--shard 1/4", "another number of shards"),
        ("--shard 1/3 --per-game", "another choice of --per-game"),
        ("", "a whole run"),
    ] {
        desk.ok(&format!("{run} {flags} --out odd --force"));
        desk.refuses("merge odd 2 3 --out m", &["odd", cause]);
    }
    desk.reseal("copy/run.json", |run| run["dice_version"] = 2.into());
    desk.refuses("merge copy 2 3 --out m", &["shard 1/3 in copy", "another dice version"]);
    desk.write("2/tallies.json", desk.read("2/tallies.json").replace("30", "31"));
    fs::remove_file(desk.path("3/summary.csv")).unwrap();
    desk.refuses("merge 1 2 3 --out m", &["shard 2/3", "is damaged", "shard 3/3", "summary.csv"]);
    assert!(!desk.path("m").exists());
}

#[test]
fn a_shard_that_cannot_be_is_refused() {
    let desk = Desk::new();
    for (flags, cause) in [
        ("--shard 0/3", "I from 1 to N"),
        ("--shard 4/3", "I from 1 to N"),
        ("--shard 1/3 -n 2", "more shards than the 2 games"),
        ("--shard 1/3 --precision 0.01", "cannot be used with"),
    ] {
        desk.refuses(&format!("simulate choppa {flags}"), &[cause]);
    }
    assert_eq!(desk.list(""), [""; 0]);
}

/// These shards were stored before the text of their built-in policies changed.
#[test]
fn a_stored_shard_merges_with_a_new_one_though_its_built_in_policy_has_been_reworded() {
    let parts = "-p textbook+swap/always -p textbook+swap/shrewd";
    for (game, flags) in [
        ("charlie", format!("-p reader -p gambler -p forgetful {parts} -n 20")),
        ("strike", "-p careful -n 2".into()),
    ] {
        let (desk, run) = (Desk::new(), format!("simulate {game} {flags}"));
        desk.copy_in(&Path::new(PROJECT).join("tests/fixtures/format-1-reworded").join(game), "1");
        desk.ok(&format!("{run} --shard 2/2 --out 2"));
        desk.ok("merge 1 2 --out merged");
        desk.ok(&format!("{run} --out whole"));
        // Tables that the stored shard lacks cover only the new one's games, and say how many those are.
        for name in desk.tables("1").keys() {
            assert_eq!(desk.read(&format!("whole/{name}")), desk.read(&format!("merged/{name}")));
        }
    }
}
