//! `diff`: two versions of a game on the same seeds.

use oddsmith::Plugin;
use oddsmith::games::choppa::Choppa;

use crate::support::Desk;

fn desk() -> Desk {
    let desk = Desk::new();
    desk.ok("init choppa mine");
    desk.write(
        "new.toml",
        Choppa::RULES.replace("\"Gunmen\", firepower = 4", "\"Gunmen\", firepower = 12"),
    );
    desk.write("new.csv", desk.read("mine/zones.csv").replace("Gunmen,4", "Gunmen,12"));
    desk
}

#[test]
fn it_names_the_edit_and_gives_what_simulate_and_sweep_would() {
    let (desk, run) = (desk(), "--difficulty hard -n 3000");
    let text = desk.ok(&format!("diff choppa built-in new.toml {run} --out r"));
    assert!(text.contains("Cartel Fields, Gunmen (roll 3-4), firepower: from 4 to 12"), "{text}");
    let edit = &desk.csv("r/edits.csv")[0];
    assert_eq!(
        ["key", "before", "after"].map(|column| edit.text(column)),
        ["zones.cartel.contacts.3-4.firepower", "4", "12"]
    );

    desk.ok(&format!("sweep choppa --vary {}=12 {run} --out sweep", edit.text("key")));
    let (moved, swept) = (&desk.csv("r/diff.csv")[0], desk.csv("sweep/sweep.csv"));
    assert_eq!((moved.text("metric"), moved.text("verdict")), ("win_rate", "lower"));
    assert_eq!(
        [moved.text("before"), moved.text("after")],
        [0, 1].map(|row| swept[row].text("win_rate"))
    );
    for column in ["difference", "low", "high"] {
        assert_eq!(moved.text(column), swept[1].text(column));
    }
}

#[test]
fn a_version_may_be_rules_a_sheet_or_a_result() {
    let desk = desk();
    desk.ok("simulate choppa --rules new.toml -n 10 --out stored");
    for (index, versions) in
        ["built-in new.toml", "mine/zones.csv new.csv", "mine/rules.toml stored"].iter().enumerate()
    {
        desk.ok(&format!("diff choppa {versions} -n 200 --out r{index}"));
        for table in ["diff", "edits"] {
            assert_eq!(
                desk.read(&format!("r{index}/{table}.csv")),
                desk.read(&format!("r0/{table}.csv"))
            );
        }
    }
    desk.ok("replay r1 --game-index 3 --difficulty easy --variant after");
    desk.refuses("diff choppa built-in missing.toml", &["missing.toml"]);
    desk.refuses("diff strike built-in stored", &["choppa"]);
}

#[test]
fn nothing_moves_between_equal_versions_in_any_game() {
    let desk = Desk::new();
    for game in ["choppa", "strike -p hunter", "charlie", "battlefield"] {
        desk.ok(&format!("diff {game} built-in built-in -n 50 --out r --force"));
        let moved = desk.csv("r/diff.csv");
        assert!(
            moved.len() > 3 && moved.iter().all(|metric| metric.number("difference") == 0.0),
            "{game}"
        );
    }
}
