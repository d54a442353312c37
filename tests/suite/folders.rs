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

const SOLVE: &str = "solve choppa --method learn --steps 2 -n 20";

#[test]
fn no_writer_replaces_a_file_of_the_users() {
    for (line, name) in [
        ("odds choppa --out r", "odds.csv"),
        ("odds choppa --out r", "hands.csv"),
        ("bench choppa -p textbook -n 5 --out r", "bench.csv"),
        ("report run --out r", "report.html"),
        ("report run --out r/page.html", "page.html"),
        ("simulate strike -n 1 -p random --plan r", "merge-flags.txt"),
        ("simulate strike -n 1 -p random --per-game --out r", "games.csv"),
        ("init strike r", "policies/hunter.toml"),
        (&format!("{SOLVE} --out r"), "policy.bin"),
    ] {
        let desk = Desk::new();
        desk.ok("simulate charlie -n 2 --out run");
        desk.write(&format!("r/{name}"), "mine");
        let before = desk.files("r");
        desk.refuses(line, &[name, "--force"]);
        assert_eq!(desk.files("r"), before, "{line}");

        desk.ok(&format!("{line} --force"));
        desk.ok(line);
        let mut edited = std::fs::read(desk.path(&format!("r/{name}"))).unwrap();
        edited.extend(b"a note\n");
        if name != "merge-flags.txt" {
            desk.write(&format!("r/{name}"), &edited);
            desk.refuses(line, &[name, "--force"]);
        }
    }
}

#[test]
fn an_edited_page_is_kept_by_a_rerun_and_by_report() {
    let (desk, run) = (Desk::new(), "simulate charlie -n 5 --out r");
    desk.ok(run);
    desk.write("r/report.html", desk.read("r/report.html").replace("<h1>", "<h1>Mine: "));
    for line in [run, "report r"] {
        desk.refuses(line, &["report.html", "edited"]);
    }
}

#[test]
fn a_named_folder_keeps_its_timings_and_the_default_one_takes_the_latest() {
    let desk = Desk::new();
    for policy in ["textbook", "random"] {
        desk.ok(&format!("bench choppa -p {policy} -n 5"));
    }
    desk.ok("bench choppa -p textbook -n 5 --out r");
    desk.refuses("bench choppa -p random -n 5 --out r", &["different tables", "--force"]);
}

#[test]
fn hidden_files_of_the_users_are_left_alone() {
    let desk = Desk::new();
    let names = ["r/.partial-notes", "r/.lock", "r/games.csv.unfinished"];
    names.iter().for_each(|name| desk.write(name, "mine"));
    desk.ok("simulate charlie -n 5 --out r --force");
    assert_eq!(names.map(|name| desk.read(name)), ["mine"; 3]);
}

#[test]
fn force_leaves_nothing_of_a_solution_beside_a_run_or_of_a_run_beside_a_solution() {
    let desk = Desk::new();
    for (first, second) in [(SOLVE, "simulate choppa -n 5"), ("simulate choppa -n 5", SOLVE)] {
        desk.ok(&format!("{first} --out r --force"));
        desk.refuses(&format!("{second} --out r"), &["different", "--force"]);
        desk.ok(&format!("{second} --out r --force"));
        desk.ok(&format!("{second} --out fresh --force"));
        assert_eq!(desk.list("r"), desk.list("fresh"));
    }
}

#[test]
fn solving_again_keeps_the_finished_solution() {
    let desk = Desk::new();
    let told = desk.json(&format!("{SOLVE} --out r"));
    let before = desk.files("r");
    for flags in ["", "--resume"] {
        assert_eq!(desk.json(&format!("{SOLVE} --out r {flags}")), told);
        assert_eq!(desk.files("r"), before);
    }
}

#[test]
fn not_even_force_replaces_an_input() {
    let desk = Desk::new();
    desk.ok("init choppa mine");
    desk.ok(&format!("{SOLVE} --out solved"));
    desk.write("work/policy.toml", desk.read("mine/policies/balanced.toml"));
    let before = desk.files("");
    for line in [
        "simulate choppa -p solved -n 5 --out solved",
        "review choppa --against solved -n 5 --out solved",
        "solve choppa -p work/policy.toml --steps 1 -n 5 --out work",
        "balance choppa --rules mine/rules.toml --target normal=0.5 -n 40 --out mine",
    ] {
        desk.refuses(&format!("{line} --force"), &["its own input"]);
    }
    assert_eq!(desk.files(""), before);
}

#[test]
fn a_folder_in_a_files_place_leaves_the_earlier_result_whole() {
    let desk = Desk::new();
    desk.ok("simulate charlie -n 5 --out r");
    std::fs::remove_file(desk.path("r/victory_levels.csv")).unwrap();
    desk.write("r/victory_levels.csv/notes", "mine");
    let before = desk.files("r");
    desk.refuses("simulate charlie -n 6 --out r --force", &["victory_levels.csv is a folder"]);
    assert_eq!(desk.files("r"), before);
}

#[cfg(unix)]
#[test]
fn an_init_that_cannot_finish_leaves_nothing() {
    let desk = Desk::new();
    let (status, _, error) = desk.run_limited("ulimit -f 4", "init choppa mine");
    assert!(status == 1 && error.contains("cannot write"), "{error}");
    assert_eq!(desk.list(""), [""; 0]);
}
