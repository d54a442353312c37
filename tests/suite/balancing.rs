//! `balance`: the edit that it finds, and the files that it writes.

use oddsmith::Plugin;
use oddsmith::games::choppa::Choppa;

use crate::support::{Desk, Reference};

#[test]
fn a_spoiled_zone_is_found_and_mended() {
    let desk = Desk::new();
    let spoiled = Choppa::RULES.replace(
        "\"Gunmen\", firepower = 4, alertness = 5",
        "\"Gunmen\", firepower = 15, alertness = 9",
    );
    desk.write("spoiled.toml", &spoiled);
    desk.ok("balance choppa --rules spoiled.toml --target zones=even --vary zones.*.contacts.*.firepower=1..15 \
             --tolerance 0.05 -n 30k --out r");
    let edits = desk.csv("r/edits.csv");
    let largest =
        edits.iter().max_by_key(|edit| (edit.number("after") - edit.number("before")).abs() as u64);
    assert_eq!(largest.unwrap().text("entry"), "Cartel Fields, Gunmen (roll 3-4), firepower");
    let targets = desk.csv("r/balance.csv");
    assert!(targets[0].text("target") == "cartel effect" && targets[0].number("before") < -0.15);
    assert!(targets.iter().all(|target| target.text("met") == "true"));
    assert_eq!(desk.read("spoiled.toml"), spoiled);
}

#[test]
fn the_rules_that_it_writes_keep_their_comments_and_meet_several_targets() {
    let desk = Desk::new();
    let text = desk.ok("balance choppa -p textbook --target easy=0.7 --target hard=25% --tolerance 0.02 \
                        --vary start.ammo=0..20 --vary difficulties.*.crash_dice=0..12 --vary start.supplies=0..20 --vary start.active=6..15 -n 40k --out r");
    assert!(text.contains("Every target is met"), "{text}");
    let comments =
        |text: &str| text.lines().filter(|line| line.starts_with('#')).collect::<String>();
    assert_eq!(comments(&desk.read("r/rules.toml")), comments(Choppa::RULES));
    desk.ok("simulate choppa -p textbook --rules r/rules.toml --difficulty easy,hard -n 20k --seed 77 --out again");
    for (row, target) in desk.csv("again/summary.csv").iter().zip(desk.csv("r/balance.csv")) {
        let reference = Reference { games: 40_000.0, rounding: 0.0 };
        reference.check_rate(
            row.text("difficulty"),
            row.number("win_rate"),
            20_000,
            target.number("after"),
        );
    }
}

#[test]
fn a_sheet_comes_back_as_it_was_laid_out_with_the_edits_in_it() {
    let desk = Desk::new();
    desk.ok("init choppa mine");
    let sheet = desk.read("mine/zones.csv").replace(',', ";").replace('\n', ";my note\n");
    desk.write("mine/zones.csv", &sheet);
    let run = "balance choppa -p textbook --zones mine/zones.csv --target easy=0.48 --tolerance 0.03 \
               --vary zones.cartel.contacts.*.firepower=1..9 -n 10k";
    desk.refuses(&format!("{run} --out mine --force"), &["would replace its own input"]);
    desk.ok(&format!("{run} --out r"));
    assert_eq!(desk.read("mine/zones.csv"), sheet);
    let balanced = desk.read("r/zones.csv");
    assert!(balanced != sheet && balanced.len() == sheet.len());
    desk.ok("simulate choppa --zones r/zones.csv -n 200 --out sheet");
    desk.ok("simulate choppa --rules r/rules.toml -n 200 --out rules");
    desk.assert_same_tables("sheet", "rules");

    desk.refuses(
        "simulate choppa --zones r/zones.csv --out r --force",
        &["would replace its own input"],
    );
    desk.write("r/zones.csv", balanced.replace("Gunmen", "Bandits"));
    desk.refuses(&format!("{run} --out r"), &["zones.csv that has been edited", "--force"]);
}

#[test]
fn seats_are_evened_and_a_length_is_met() {
    let desk = Desk::new();
    desk.ok("balance battlefield -p textbook --set teams.pieces=4,2 --target seats=even --vary teams.pieces.2=1..4 --tolerance 0.1 -n 1000 --out seats");
    assert_eq!(desk.csv("seats/edits.csv")[0].text("after"), "4");
    desk.ok("balance choppa --target turns=16 --vary difficulties.normal.zones=1..8 --tolerance 0.03 -n 3000 --out length");
    assert_eq!(desk.csv("length/edits.csv")[0].text("after"), "5");
}

#[test]
fn it_says_when_a_target_is_out_of_reach_or_makes_no_sense() {
    let desk = Desk::new();
    let text = desk.ok(
        "balance choppa -p textbook --target normal=0.99 --vary start.ammo=5..7 -n 10k --out r",
    );
    assert!(text.contains("Out of reach"), "{text}");
    assert_eq!(desk.csv("r/balance.csv")[0].text("met"), "false");
    for (line, phrase) in [
        ("choppa --target nromal=0.6", "did you mean `normal`?"),
        ("choppa --target normal=60", "from 0 to 1"),
        ("choppa --target normal=0.6 --vary zones.*.contcts.*.firepower=1..3", "did you mean"),
        ("choppa --target zones=even --route cartel,swamp -n 300", "the same zones"),
        ("strike --target seats=even", "name some with --vary"),
    ] {
        desk.refuses(&format!("balance {line}"), &[phrase]);
    }
}
