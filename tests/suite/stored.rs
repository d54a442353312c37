//! What users stored in format 1 must open in every later version. Never remake these fixtures.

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
