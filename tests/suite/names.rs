//! What is played is what the user asked for.

use crate::support::Desk;

const SMALL: &str = "battlefield --rules battlefield.toml --set teams.tickets=1";

#[test]
fn an_exact_solution_is_refused_under_other_rules_by_every_command() {
    let desk = Desk::with_miniatures();
    desk.ok(&format!("solve {SMALL} --out exact"));
    desk.ok("simulate battlefield -n 1 --out run");
    for line in [
        "simulate battlefield -p exact,captain -n 5",
        "compare battlefield -p exact -p captain -n 5",
        "simulate battlefield -p mcts:sims=4:rollout=exact -n 1",
        "review battlefield -p random --against exact -n 5",
        "advise battlefield --replay run --game-index 0 --choice 1 -p exact",
        "bench battlefield -p exact -n 5",
        &format!("sweep {SMALL} -p exact --vary teams.tickets=2 -n 5"),
        &format!("balance {SMALL} -p exact --target china=0.9 -n 40"),
    ] {
        desk.refuses(line, &["`exact` is the exact solution of other rules"]);
    }

    // Clearing the stand-in list changes no game.
    let rules = desk.read("battlefield.toml");
    let real = rules.lines().filter(|line| !line.starts_with("stand_in"));
    desk.write("battlefield.toml", real.collect::<Vec<_>>().join("\n"));
    desk.ok(&format!("simulate {SMALL} -p exact -n 5"));
}

#[test]
fn a_learned_policy_under_edited_numbers_says_so_in_every_output() {
    let desk = Desk::new();
    let json = desk.json("simulate battlefield -p expert --set teams.tickets=9 -n 5 --out r");
    assert_eq!(json["warnings"][0]["kind"], "other_rules");
    assert_eq!(desk.csv("r/warnings.csv")[0].text("kind"), "other_rules");
    assert!(desk.read("r/report.html").contains("was solved for other rules"));
}

#[test]
fn a_name_that_could_mean_two_policies_is_refused_with_ways_to_say_which() {
    let desk = Desk::new();
    desk.ok("init choppa .");
    let wins = |flags: &str| {
        desk.json(&format!("simulate choppa --difficulty hard -n 200 {flags}"))["summary"][0]["wins"]
            .take()
    };
    let built_in = wins("-p balanced");
    let edited = desk.read("policies/balanced.toml").replace("spend = \"", "spend = \"0 * ");
    desk.write("policies/balanced.toml", edited.replace("0 * all", "0"));
    let ways = ["-p built-in/balanced", "-p ./policies/balanced.toml"];
    for line in [
        "simulate choppa",
        "simulate choppa -p textbook+balanced",
        "simulate choppa -p mcts:rollout=balanced",
        "solve choppa --method tune",
        "odds choppa",
    ] {
        desk.refuses(line, &ways);
    }
    assert_eq!(wins(ways[0]), built_in);
    assert_ne!(wins(ways[1]), built_in);
    desk.ok("check .");
    desk.ok("simulate charlie -p random -n 2");
}

#[test]
fn files_and_solutions_do_not_hide_each_other_or_the_programs_own_policies() {
    let desk = Desk::new();
    let part = |march: u8| format!("format = 1\ngame = 'choppa'\n[[keep]]\nmarch = {march}");
    for (file, march) in [("mine.toml", 1), ("policies/mine.toml", 2), ("mcts.toml", 1)] {
        desk.write(file, part(march));
    }
    desk.ok("solve choppa --method learn --steps 1 -n 5 --out expert");
    for name in ["mine", "mine.toml", "mcts", "expert"] {
        desk.refuses(&format!("simulate choppa -p textbook+{name} -n 1"), &["different policies"]);
    }
    desk.ok("simulate choppa -p textbook+./mine.toml -p ./expert/ -p built-in/expert -n 1");
}

#[test]
fn a_wildcard_passes_over_hidden_files() {
    let desk = Desk::new();
    desk.ok("init choppa mine");
    desk.write("mine/policies/keep/._rush.toml", b"\0\x05\x16\x07");
    assert!(!desk.ok("compare choppa -p textbook+mine/policies/keep/* -n 5").contains("._rush"));
}

#[test]
fn the_cards_that_init_writes_have_one_home() {
    let (desk, run) = (Desk::new(), "simulate choppa -p textbook --difficulty fubar -n 300");
    desk.ok("init choppa mine");
    assert!(!desk.read("mine/rules.toml").contains("Lookouts"));
    let sheet = desk.read("mine/zones.csv").replace("Lookouts,2", "Lookouts,9");
    desk.write("mine/zones.csv", sheet);
    desk.ok(&format!("{run} --rules mine/rules.toml --out by-rules"));
    desk.ok(&format!("{run} --zones mine/zones.csv --out by-sheet"));
    desk.assert_same_tables("by-rules", "by-sheet");

    // Earlier versions wrote the cards into the rules file too.
    desk.write("mine/rules.toml", include_str!("../../rules/choppa.toml"));
    desk.refuses(&format!("{run} --rules mine/rules.toml"), &["--zones mine/zones.csv"]);
    desk.ok("init choppa mine --force");
    std::fs::remove_file(desk.path("mine/zones.csv")).unwrap();
    desk.refuses(
        &format!("{run} --rules mine/rules.toml"),
        &["rules.toml", "sheet that is not there"],
    );
}

/// A stored plan may have an exact solution under other rules, for they were once allowed.
#[test]
fn where_another_policy_decides_for_a_solved_one_every_output_gives_the_share() {
    let desk = Desk::with_miniatures();
    desk.ok(&format!("solve {SMALL} --out exact"));
    desk.ok(&format!("simulate {SMALL} -p exact,captain -n 50 --plan plan"));
    desk.reseal("plan/plan.json", |plan| {
        let rules = &mut plan["recipe"]["rules"]["text"];
        *rules = rules.as_str().unwrap().replace("tickets = 1", "tickets = 3").into();
    });
    let (_, _, remarks) = desk.run("play plan --out r");
    let seats = desk.csv("r/summary.csv");
    assert!(seats[0].number("fallback_share") > 0.1 && seats[1].text("fallback_share").is_empty());
    for output in [remarks, desk.read("r/warnings.csv"), desk.read("r/report.html")] {
        assert!(output.contains("default policy made up to"), "{output}");
    }
}
