//! `solve --method distill`, and the file that it made for Choppa.

use crate::support::Desk;

#[test]
fn a_few_rules_from_the_best_play_beat_the_default_and_are_a_whole_policy_file() {
    let (desk, rules) = (Desk::with_miniatures(), "battlefield --rules battlefield.toml");
    desk.ok(&format!("solve {rules} --method exact --out best"));
    let line =
        format!("solve {rules} --method distill -p best --max-rules 6 --steps 4 -n 4000 --out d");
    let (solution, text) = (desk.json(&line), desk.ok(&line));
    let (file, sheet) = (desk.read("d/policy.toml"), &solution["crib_sheet"]);
    let count = file.matches("\n[[").count();
    assert!((3..=6).contains(&count) && file.matches("\nname = ").count() == count, "{file}");
    assert_eq!(sheet["rules"].as_array().unwrap().len(), count);

    let curve = sheet["curve"].as_array().unwrap();
    let (shortest, whole) = (&curve[0], &curve[curve.len() - 2]);
    assert!(
        shortest["rules"] == 2 && whole["rules"] == count && whole["value"] == solution["value"]
    );
    assert!(curve[curve.len() - 1]["rules"].is_null(), "the teacher is last");
    let page = desk.read("d/report.html");
    assert!(page.contains("Crib sheet") && text.contains("Strength by the number of rules"));

    desk.ok(&format!("compare {rules} -p d/policy.toml -p textbook -n 4000 --out r"));
    assert_eq!(desk.csv("r/comparisons.csv")[0].text("verdict"), "a is better");
}

#[test]
fn a_rule_is_worth_what_the_policy_loses_without_it() {
    let (desk, rules) = (Desk::with_miniatures(), "choppa --rules choppa.toml");
    let solution = desk.json(&format!(
        "solve {rules} --method distill -p balanced --max-rules 14 --steps 2 -n 3000 --out d"
    ));
    let file = desk.read("d/policy.toml");
    let mut blocks: Vec<&str> = file.split("\n\n").collect();
    let place = blocks.iter().position(|block| block.contains("\nwhen = ")).unwrap();
    blocks.remove(place);
    desk.write("without.toml", blocks.join("\n\n"));
    desk.ok(&format!("simulate {rules} -p d -p without.toml -n 3000 --out r"));
    let rates: Vec<f64> =
        desk.csv("r/summary.csv").iter().map(|row| row.number("win_rate")).collect();
    let worth = solution["crib_sheet"]["rules"][place - 1]["worth"].as_f64().unwrap();
    assert!(worth != 0.0 && (rates[0] - rates[1] - worth).abs() < 1e-9, "{rates:?} {worth}");
}

#[test]
fn it_works_in_a_game_with_secrets_and_gives_the_same_rules_on_any_threads() {
    let desk = Desk::new();
    let digests = [1, 3].map(|threads| {
        desk.json(&format!(
            "solve charlie --set rounds=1 --max-rules 6 --steps 1 -n 20 --threads {threads} --force"
        ))["policy_digest"]
            .clone()
    });
    assert_eq!(digests[0], digests[1]);
}

#[test]
fn what_cannot_be_distilled_is_refused() {
    let desk = Desk::new();
    desk.refuses("solve choppa --max-rules 10", &["needs 11"]);
    desk.refuses("solve choppa --max-rules 201", &["1 to 200"]);
    desk.refuses("solve choppa --method distill -p expert -p balanced", &["one -p"]);
    desk.refuses("solve choppa --method distill --objective score", &["solved for `win`"]);
    desk.refuses(
        "solve choppa --method learn --max-rules 20",
        &["--max-rules is for --method distill"],
    );
}

#[test]
fn thirty_rules_win_three_games_in_four_on_fubar() {
    let desk = Desk::new();
    desk.ok("simulate choppa -p veteran --difficulty fubar -n 100k --out r");
    assert!(desk.csv("r/summary.csv")[0].number("win_low") > 0.75);
    assert!(include_str!("../../policies/choppa/veteran.toml").matches("\n[[").count() <= 30);
}
