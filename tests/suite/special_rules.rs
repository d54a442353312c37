//! Special rules on Choppa's cards, through the commands.

use oddsmith::games::choppa::Choppa;
use oddsmith::{Simulation, check_conformance};

use crate::support::{Desk, Reference};

const RULES: &str = include_str!("../../rules/choppa-special.toml");
const SHEET: &str = include_str!("../../rules/choppa-special.csv");

fn desk() -> Desk {
    let desk = Desk::with_miniatures();
    desk.write("special.toml", RULES);
    desk.write("special.csv", SHEET);
    desk
}

/// Each game's ending and measures.
fn games(desk: &Desk, flags: &str) -> String {
    desk.shell(&format!("oddsmith simulate choppa -n 500 --per-game --out r --force {flags}"));
    desk.read("r/games.csv")
}

#[test]
fn an_override_in_every_zone_equals_the_setting() {
    let (desk, plain) = (Desk::new(), games(&Desk::new(), ""));
    for setting in [
        "turn.dice=8",
        "turn.rerolls=1",
        "turn.command_rerolls=false",
        "turn.ammo_allowed=false",
        "tables.combat={ 1-4 = 0, 5-6 = 1 }",
        "tables.recovery={ 1-3 = \"die\", 4-6 = { heal = 2 } }",
        "tables.shortage={ 1-6 = { ammo = -1 } }",
    ] {
        let set = games(&desk, &format!("--set '{setting}'"));
        assert!(set == games(&desk, &format!("--set 'zones.*.overrides.{setting}'")), "{setting}");
        assert!(set != plain, "{setting}");
    }
}

#[test]
fn a_trigger_of_one_ammo_equals_one_more_at_the_start() {
    let (desk, route) = (Desk::new(), "--route cartel,valley,swamp");
    let trigger = r#"--set 'zones.cartel.triggers=[{ name = "Cache", on = "enter", effect = { ammo = 1 } }]'"#;
    let found = games(&desk, &format!("{route} {trigger}"));
    assert!(found == games(&desk, &format!("{route} --set start.ammo=7")));
    assert!(found != games(&desk, route));
}

#[test]
fn rules_that_do_nothing_leave_every_game_as_it_was() {
    let desk = Desk::new();
    let plain = games(&desk, "");
    for setting in [
        r#"zones.*.triggers=[{ name = "Wind", on = "turn", roll = "each_member", table = { 1-6 = {} } }]"#,
        "zones.*.leave_when=squad > 0",
        "tables.injury.2={ wound = 1 }",
        "zones.cartel.contacts.3-4.firepower={ 1-6 = 4 }",
    ] {
        assert!(plain == games(&desk, &format!("--set '{setting}'")), "{setting}");
    }
}

#[test]
fn the_example_deck_conforms_and_is_the_same_as_a_sheet() {
    for policy in ["random", "casual", "balanced"] {
        let builder = Simulation::<Choppa>::builder().rules(RULES);
        check_conformance(&builder.difficulty("fubar").policy(policy).build().unwrap(), 150)
            .unwrap();
    }
    let desk = desk();
    assert!(
        games(&desk, "--rules special.toml")
            == games(&desk, "--rules special.toml --zones special.csv")
    );
    desk.write("typed.csv", SHEET.replace("ammo -2", "Lose 2 ammo"));
    assert!(games(&desk, "--zones typed.csv") == games(&desk, "--zones special.csv"));
}

#[test]
fn a_report_says_what_each_rule_costs_and_a_replay_tells_it() {
    let desk = desk();
    let run = "choppa --rules special.toml --route temple,saltpan -p textbook --difficulty fubar";
    assert!(
        desk.ok(&format!("simulate {run} -n 30k --out r"))
            .contains("Damp powder: on entering, ammo -2")
    );
    let rules = desk.csv("r/special_rules.csv");
    let rule =
        |words: &str| rules.iter().find(|rule| rule.text("rule").starts_with(words)).unwrap();
    assert!(rule("Birdsong").number("effect") > 0.0 && rule("Loot").number("effect") == 0.0);

    let powder = rule("Damp powder");
    desk.shell(&format!(
        "oddsmith sweep {run} --vary 'zones.temple.triggers.Damp powder.effect.ammo=0' -n {} --out without",
        powder.text("games")
    ));
    assert_eq!(desk.csv("without/sweep.csv")[1].number("difference"), -powder.number("effect"));
    assert_eq!(desk.csv("r/triggers.csv")[0].number("mean_ammo"), -2.0);
    assert!(desk.ok("replay r --game-index 0").contains("Damp powder: ammo -2"));
}

#[test]
fn the_general_solver_is_exact_under_them_and_the_zones_solver_declines() {
    let desk = desk();
    let rules = r#"choppa --rules choppa.toml --set start.active=2 --set turn.dice=2 --set turn.rerolls=0 \
        --set 'zones.*.triggers=[{ name = "Heat", on = "turn", when = "ammo < 2", roll = "each_active", table = { 1 = "wound", 2-6 = {} } }]' \
        --set zones.*.contacts.6.rounds=3 --set 'zones.*.contacts.1.firepower={ 1-3 = 0, 4-6 = 2 }'"#;
    desk.shell(&format!("oddsmith solve {rules} -n 100 --out solved"));
    let solution: serde_json::Value =
        serde_json::from_str(&desk.read("solved/solution.json")).unwrap();
    assert_eq!(solution["solver"], "general");
    desk.shell(&format!("oddsmith simulate {rules} -p solved -n 40k --out r"));
    let played = desk.csv("r/summary.csv")[0].number("win_rate");
    Reference::EXACT.check_rate("wins", played, 40_000, solution["value"].as_f64().unwrap());
    desk.refuses(
        "solve choppa --rules special.toml --route temple --method exact",
        &["special rules"],
    );
}

#[test]
fn they_can_be_learned_and_advised_on() {
    let desk = desk();
    desk.ok("solve choppa --rules special.toml --route temple --method learn --steps 2 -n 50 --out learned");
    let position = "advise choppa --rules special.toml --route temple --space 2 --decision ammo --dice 5,5,6 \
                    --firepower 3 --contact 6 --round 2 -n 40";
    for adviser in ["learned", "balanced"] {
        let advice = desk.json(&format!("{position} -p {adviser}"));
        assert!(advice["options"].as_array().unwrap().len() > 1, "{advice}");
    }
}

#[test]
fn a_zone_that_cannot_be_left_is_named() {
    let desk = desk();
    desk.write("never.toml", RULES.replace("ammo >= 2", "ammo > 20"));
    desk.refuses("check never.toml", &["Sunken Temple can never be left", "never.toml:"]);
    desk.write("trap.toml", RULES.replace("5-6 = { ammo = 2 }", "5-6 = {}"));
    assert!(
        desk.run("check trap.toml")
            .2
            .contains("Sunken Temple can never be left by a squad that is short of ammo")
    );
}

#[test]
fn a_mistake_in_one_gets_its_place_and_cause() {
    let desk = desk();
    for (old, new, cause) in [
        ("on = \"enter\"", "on = \"entre\"", "did you mean `enter`?"),
        ("supplies <= 3", "suplies <= 3", "did you mean `supplies`?"),
        ("supplies <= 3", "1 / ammo", "zero"),
        ("supplies <= 3", "firepower > 1", "firepower"),
        ("{ ammo = -2 }", "{ amo = -2 }", "did you mean `ammo`?"),
        ("2 = { ammo = -1 }", "2 = { move = 1 }", "only salvage and triggers may move"),
        ("roll = \"once\", ", "", "a `roll` with a `table`"),
        ("rounds = 3", "rounds = 0", "1 to 20"),
    ] {
        desk.write("bad.toml", RULES.replacen(old, new, 1));
        desk.refuses("check bad.toml", &["bad.toml:", cause]);
    }
    desk.write("bad.csv", SHEET.replace("ammo -2", "lose 2 amo"));
    desk.refuses("check bad.csv", &["row 2", "trigger_effect", "amo"]);
}
