//! `balance`: the edit that it finds, and the files that it writes.

use oddsmith::Plugin;
use oddsmith::games::choppa::Choppa;

use crate::support::{Desk, Record, Reference};
use crate::workbooks::repacked;
use crate::zones_sheet::{desk_and_rows, workbook};

#[test]
fn a_spoiled_zone_is_found_and_mended() {
    let desk = Desk::new();
    let spoiled = Choppa::RULES.replace(
        "\"Gunmen\", firepower = 4, alertness = 5",
        "\"Gunmen\", firepower = 15, alertness = 9",
    );
    desk.write("spoiled.toml", &spoiled);
    desk.ok("balance choppa --rules spoiled.toml --target zones=even --vary zones.*.contacts.*.firepower=1..15 \
             --tolerance 0.05 --options 1 -n 30k --out r");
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
        ("choppa --target casul@normal=0.6", "did you mean `casual`?"),
        ("choppa --target normal=0.6 --only cartle", "did you mean `cartel`?"),
        ("choppa --target normal=0.6 --only swamp --vary start.ammo=1..9", "no --vary reaches"),
    ] {
        desk.refuses(&format!("balance {line}"), &[phrase]);
    }
}

#[test]
fn only_one_card_is_edited_in_small_steps_that_keep_its_order_for_two_players() {
    let desk = Desk::new();
    desk.ok("balance choppa --route valley,cartel --only valley --max-step 2 --keep-order --tolerance 0.03 \
             --target casual@fubar=0.85 --target textbook@fubar=0.6 -n 4000 --out r");
    let (edits, targets) = (desk.csv("r/edits.csv"), desk.csv("r/balance.csv"));
    assert!(!edits.is_empty() && targets[1].text("target").starts_with("textbook@fubar"));
    for edit in edits {
        assert!(edit.text("key").starts_with("zones.valley."));
        assert!((edit.number("after") - edit.number("before")).abs() <= 2.0);
    }
    let contacts = desk.csv("r/contacts.csv");
    let firepowers = |variant: &str| -> Vec<f64> {
        let is_of_card = |row: &&Record| {
            (row.text("variant"), row.text("policy"), row.text("zone"))
                == (variant, "casual", "valley")
        };
        contacts.iter().filter(is_of_card).map(|row| row.number("firepower")).collect()
    };
    let (before, after) = (firepowers("before"), firepowers("after"));
    assert_eq!((before.len(), after.len()), (4, 4));
    for (a, b) in (0..16).map(|pair| (pair / 4, pair % 4)) {
        assert!(before[a] <= before[b] || after[a] >= after[b], "{before:?} became {after:?}");
    }
}

#[test]
fn the_bound_that_is_in_the_way_is_named() {
    let desk = Desk::new();
    let run = "balance choppa -p textbook --route valley --target fubar=0.999 -n 3000";
    for (folder, flags, bound) in [
        ("step", "--vary start.ammo=0..20 --max-step 1", "the flag --max-step 1"),
        ("range", "--vary start.ammo=0..7", "its range of 0..7"),
        (
            "order",
            "--vary zones.valley.contacts.6.firepower=1..9 --keep-order",
            "the flag --keep-order",
        ),
    ] {
        let text = desk.ok(&format!("{run} {flags} --out {folder}"));
        assert!(text.contains(&format!("Most in the way is {bound}")), "{text}");
        assert_eq!(desk.csv(&format!("{folder}/bounds.csv"))[0].text("bound"), bound);
    }
}

#[test]
fn other_edits_that_meet_the_target_are_offered_with_their_side_effects() {
    let desk = Desk::new();
    desk.ok("balance choppa -p textbook --target easy=0.45 --tolerance 0.04 -n 5000 \
             --vary start.ammo=0..20 --vary start.active=5..15 --vary start.supplies=0..20 --out r");
    let keys = |edits: Vec<Record>| {
        edits.iter().map(|edit| edit.text("key").to_owned()).collect::<Vec<_>>()
    };
    let second =
        desk.csv("r/alternatives.csv").into_iter().filter(|edit| edit.text("option") == "2");
    assert_ne!(keys(second.collect()), keys(desk.csv("r/edits.csv")));
    let effects = desk.csv("r/alternative_effects.csv");
    assert!((effects[0].number("after") - 0.45).abs() <= 0.04);
    for measure in ["hard win rate", "casual@easy win rate", "mean turns", "major share"] {
        assert!(effects.iter().any(|effect| effect.text("measure").contains(measure)), "{measure}");
    }
    desk.ok(
        "simulate choppa -p textbook --difficulty easy --rules r/rules-2.toml -n 5000 --out again",
    );
    assert_eq!(desk.csv("again/summary.csv")[0].number("win_rate"), effects[0].number("after"));
}

#[test]
fn four_against_three_is_evened_by_a_handicap_and_every_game_has_keys_of_its_own() {
    let desk = Desk::new();
    desk.ok("balance battlefield -p textbook --set teams.pieces=4,3 --target seats=even --tolerance 0.05 \
             --options 1 -n 1500 --out r");
    assert!(desk.csv("r/edits.csv").iter().all(|edit| edit.text("key").starts_with("sides.")));
    assert!(desk.csv("r/balance.csv").iter().all(|target| target.text("met") == "true"));
    for line in ["strike -p hunter --target turns=15", "charlie -p textbook --target turns=3"] {
        desk.ok(&format!("balance {line} --tolerance 0.05 --options 1 -n 300 --out other --force"));
        assert_eq!(desk.csv("other/balance.csv")[0].text("met"), "true", "{line}");
    }
    desk.ok("balance choppa --route swamp --target turns=2.5 --tolerance 0.1 --vary zones.swamp.paths.*.length=1..9 \
             -n 1000 --out path");
    assert!(desk.csv("path/edits.csv")[0].number("after") < 8.0);
}

#[test]
fn a_workbook_comes_back_with_its_own_tabs_and_columns_and_the_changes_marked() {
    use calamine::{Data, Reader};

    let (desk, mut rows) = desk_and_rows();
    rows.iter_mut().for_each(|row| row.push("mine".into()));
    workbook(&rows).save(desk.path("book.xlsx")).unwrap();
    desk.ok(
        "balance choppa --zones book.xlsx --route cartel,swamp -p textbook --target fubar=0.6 \
             --only cartel --options 1 --tolerance 0.05 -n 2000 --out r",
    );
    let cells = |name: &str, tab: &str| -> Vec<Data> {
        let range =
            calamine::open_workbook_auto(desk.path(name)).unwrap().worksheet_range(tab).unwrap();
        range.cells().map(|(_, _, value)| value.clone()).collect()
    };
    assert_eq!(cells("r/zones.xlsx", "Sheet1"), cells("book.xlsx", "Sheet1"));
    let (old, new) = (cells("book.xlsx", "Cards"), cells("r/zones.xlsx", "Cards"));
    let (changed, mut marked) = (old.iter().zip(&new).filter(|(old, new)| old != new).count(), 0);
    repacked(&std::fs::read(desk.path("r/zones.xlsx")).unwrap(), |name, part| {
        if name.contains("worksheets/") {
            marked += str::from_utf8(part).unwrap().matches(" s=\"").count();
        }
    });
    assert!(old.len() == new.len() && changed > 0 && marked == changed, "{changed} {marked}");
    desk.ok("simulate choppa --zones r/zones.xlsx -n 200 --out book");
    desk.ok("simulate choppa --rules r/rules.toml -n 200 --out rules");
    desk.assert_same_tables("book", "rules");
}
