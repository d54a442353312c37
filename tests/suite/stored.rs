//! What users have stored must open in every later version. Never remake these fixtures.

use std::path::Path;

use crate::support::{Desk, PROJECT};

const RUN: &str = "choppa --rules rules.toml --zones zones.csv -p policy.toml";

fn desk() -> Desk {
    let desk = Desk::new();
    desk.copy_in(&Path::new(PROJECT).join("tests/fixtures/format-1"), ".");
    desk
}

/// Later versions may add columns and files.
#[track_caller]
fn assert_still_has(desk: &Desk, stored: &str, new: &str) {
    for (name, text) in desk.tables(stored) {
        let [old, new] = [stored, new].map(|folder| desk.csv(&format!("{folder}/{name}")));
        for column in text.lines().next().unwrap().split(',') {
            assert!(
                old.iter().map(|row| row.text(column)).eq(new.iter().map(|row| row.text(column))),
                "{name}: {column}"
            );
        }
    }
}

#[test]
fn rules_a_sheet_and_a_policy_give_the_result_that_they_gave() {
    let desk = desk();
    desk.ok("check rules.toml zones.csv policy.toml --rules rules.toml");
    desk.ok(&format!("simulate {RUN} -n 20 --per-game --out again"));
    assert_still_has(&desk, "result", "again");
    desk.ok("advise choppa --rules rules.toml --position position.toml -n 10");
}

#[test]
fn a_result_is_replayed_reported_and_known_as_the_same_run() {
    let desk = desk();
    let level = desk.json("replay result --game-index 7")["replay"]["level"].take();
    assert_eq!(level, desk.csv("result/games.csv")[7].text("level"));
    desk.ok("report result");
    desk.ok(&format!("simulate {RUN} -n 20 --out result"));
}

#[test]
fn a_plan_is_played_and_merged_with_a_stored_shard() {
    let desk = desk();
    desk.ok("play plan --shard 2/2 --out second");
    desk.ok("merge shard second --out merged");
    assert_still_has(&desk, "result", "merged");
}

#[test]
fn a_checkpoint_is_resumed() {
    let (desk, run) = (desk(), format!("simulate {RUN} -n 300k"));
    let (status, _, remark) = desk.run(&format!("{run} --out checkpoint --resume"));
    assert!(
        status == 0 && remark.contains(" games in ") && !remark.contains("300,000 games in"),
        "{remark}"
    );
    desk.ok(&format!("{run} --out unbroken"));
    desk.assert_same_tables("unbroken", "checkpoint");
}

#[test]
fn each_kind_of_solution_plays_as_it_did() {
    let desk = desk();
    let policies = "-p solutions/general -p solutions/zones -p solutions/learn -p solutions/tune";
    desk.ok(&format!("compare choppa --rules solutions/rules.toml {policies} -n 2000 --out r"));

    assert_still_has(&desk, "solutions/played", "r");
}

/// The number after the fingerprint in a general solution: 0 to 2 if it is keyed by hash, and 3 or 4
/// if it is in the order of a walk.
fn layout_of(desk: &Desk, folder: &str) -> u8 {
    std::fs::read(desk.path(&format!("{folder}/policy.bin"))).unwrap()[16]
}

/// Gives a solution the fingerprint of a build that would store it differently.
fn change_fingerprint(desk: &Desk, folder: &str) {
    let mut data = std::fs::read(desk.path(&format!("{folder}/policy.bin"))).unwrap();
    data[8] ^= 1;
    let digest = blake3::hash(&data).to_string();
    desk.reseal(&format!("{folder}/solution.json"), |json| json["policy_digest"] = digest.into());
    desk.write(&format!("{folder}/policy.bin"), data);
}

/// The summary of a general solution's games, and whether the user was told that it was solved again.
fn play_general(desk: &Desk, rules: &str, folder: &str) -> (String, bool) {
    let (status, _, remarks) =
        desk.run(&format!("simulate choppa {rules} -p {folder} -n 300 --out r --force"));
    assert_eq!(status, 0, "{remarks}");
    let is_told = remarks.contains(&format!("`{folder}` had to be solved again"));
    assert_eq!(desk.tables("r").values().any(|table| table.contains("solved_again")), is_told);
    (desk.read("r/summary.csv"), is_told)
}

#[test]
fn a_solution_that_is_keyed_by_hash_is_migrated_openly() {
    let (desk, rules, folder) = (desk(), "--rules solutions/rules.toml", "solutions/general");
    let (summary, _) = play_general(&desk, rules, folder);
    change_fingerprint(&desk, folder);
    let on_disk = desk.files(folder);
    assert_eq!(play_general(&desk, rules, folder), (summary.clone(), true));
    assert!(desk.files(folder) == on_disk && layout_of(&desk, folder) == 0);

    let solve = format!("solve choppa {rules} --solver general --out {folder}");
    assert!(desk.run(&solve).2.contains("old encoding"));
    desk.ok(&format!("{solve} --force"));
    assert_eq!(layout_of(&desk, folder), 3);
    assert!(!desk.run(&solve).2.contains("old encoding"));
    assert_eq!(play_general(&desk, rules, folder), (summary, false));
}

#[test]
fn solutions_in_the_order_of_a_walk_open_as_they_are() {
    let desk = desk();
    desk.copy_in(&Path::new(PROJECT).join("tests/fixtures/walk-order"), ".");
    for (folder, turns, layout) in [("choppa", 500, 3), ("choppa-two-turns", 2, 4)] {
        let rules = format!(
            "--rules solutions/rules.toml --set limits.turns={turns} --set difficulties.normal.zones=1 --route clearing --set limits.squad=1 --set start.active=1"
        );
        assert_eq!(layout_of(&desk, folder), layout);
        let (summary, is_told) = play_general(&desk, &rules, folder);
        assert!(!is_told, "the order of the walk has changed");
        change_fingerprint(&desk, folder);
        assert_eq!(play_general(&desk, &rules, folder), (summary, true));
    }
}

#[test]
fn a_file_from_a_newer_format_says_so() {
    for (file, line) in [
        ("rules.toml", "simulate choppa --rules rules.toml"),
        ("policy.toml", "simulate choppa -p policy.toml"),
        ("position.toml", "advise choppa --rules rules.toml --position position.toml"),
        ("result/run.json", "report result"),
        ("plan/plan.json", "play plan"),
        ("solutions/general/solution.json", "simulate choppa -p solutions/general"),
        ("checkpoint/checkpoint.bin", "simulate choppa --out checkpoint --resume"),
    ] {
        let desk = desk();
        let text = desk.read(file);
        let at = text.find("format").unwrap();
        desk.write(file, text[..at].to_owned() + &text[at..].replacen('1', "2", 1));
        desk.refuses(line, &["format 2", "install a newer oddsmith"]);
    }
}
