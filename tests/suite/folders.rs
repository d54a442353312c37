//! No result is lost without `--force`.

use crate::support::Desk;

#[test]
fn the_same_run_may_be_repeated_and_keeps_its_games() {
    let desk = Desk::new();
    desk.ok("simulate choppa -n 100 --per-game --out r");
    desk.ok("simulate choppa -n 1e2 --threads 1 --out r");
    assert!(desk.list("r").contains(&"games.csv".into()));
}

#[test]
fn a_different_run_does_not_replace_it() {
    let desk = Desk::new();
    let part = "format = 1\ngame = 'choppa'\n[[heal]]\nmembers = 1";
    desk.write("part.toml", part);
    let run = "choppa -p textbook+part.toml --out r";
    desk.ok(&format!("simulate {run} -n 100"));
    let before = desk.read("r/summary.csv");
    for flags in [
        "-n 101",
        "-n 100 --seed 2",
        "-n 100 --set start.ammo=5",
        "-n 100 --route cartel",
        "-n 100 --difficulty easy",
    ] {
        desk.refuses(&format!("simulate {run} {flags}"), &["a different run", "--force"]);
    }
    desk.write("part.toml", part.replace("members = 1", "members = 2"));
    desk.refuses(&format!("simulate {run} -n 100"), &["a different run"]);
    assert_eq!(desk.read("r/summary.csv"), before);
}

#[test]
fn force_replaces_the_whole_run_and_nothing_else() {
    let desk = Desk::new();
    desk.ok("compare choppa -p textbook -p random -n 100 --per-game --out r");
    desk.write("r/notes.txt", "mine");
    desk.ok("simulate choppa -n 100 --out r --force");
    desk.ok("simulate choppa -n 100 --out fresh");
    desk.write("fresh/notes.txt", "mine");
    assert_eq!(desk.list("r"), desk.list("fresh"));
}

#[test]
fn files_that_are_not_a_runs_are_not_replaced() {
    let desk = Desk::new();
    desk.write("r/summary.csv", "mine");
    desk.refuses("simulate choppa -n 10 --out r", &["summary.csv", "--force"]);
    desk.refuses("simulate choppa -n 10 --out r/summary.csv", &["is a file"]);
    assert_eq!(desk.read("r/summary.csv"), "mine");
}

#[test]
fn a_run_that_fails_leaves_the_folder_as_it_was() {
    let desk = Desk::new();
    desk.write("bad.toml", "format = 1\ngame = 'choppa'\n[[ammo]]\nspend = '1 / (squad - 3)'");
    desk.ok("simulate choppa -n 100 --out r");
    let before = (desk.list("r"), desk.read("r/run.json"));
    for folder in ["r", "new/er"] {
        desk.refuses(
            &format!("simulate choppa -p textbook+bad --per-game --force --out {folder}"),
            &["by zero"],
        );
    }
    assert_eq!((desk.list("r"), desk.read("r/run.json")), before);
    assert_eq!(desk.list(""), ["bad.toml", "r"]);
}

#[test]
fn different_runs_get_different_default_folders() {
    let desk = Desk::new();
    for flags in ["-n 10", "-n 10", "-n 11"] {
        desk.ok(&format!("simulate choppa {flags}"));
    }
    let folders = desk.list("results");
    assert!(
        folders.len() == 2
            && folders.iter().all(|name| name.starts_with("simulate-choppa-balanced-"))
    );
}
