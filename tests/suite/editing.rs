//! Changing rules as a form does, and watching their odds.

use oddsmith::{Change, Draft, Play, WatchRequest, Workspace};
use serde_json::{Value, json};

use crate::support::{Desk, game_files};

const CHOPPA: &str = include_str!("../../rules/choppa.toml");

fn of_text(game: &str, text: &str) -> Play {
    let mut play = Play::new(game);
    play.rules_text = Some(text.into());
    play
}

fn try_edit(text: &str, change: &Value) -> oddsmith::Result<Draft> {
    let change: Change = serde_json::from_value(change.clone()).unwrap();
    Workspace::default().edit(&of_text("choppa", text), Some(&change))
}

#[track_caller]
fn edited(kind: &str, path: &str, text: &str) -> Draft {
    let path: Vec<_> = path.split('.').collect();
    try_edit(CHOPPA, &json!({ "change": kind, "path": path, "text": text })).unwrap()
}

fn fields(field: &Value) -> Vec<&Value> {
    [field]
        .into_iter()
        .chain(field["children"].as_array().unwrap().iter().flat_map(fields))
        .collect()
}

#[test]
fn a_change_touches_nothing_else() {
    assert_eq!(
        edited("number", "start.ammo", " 9 ").text,
        CHOPPA.replacen("ammo = 6", "ammo = 9", 1)
    );
    let name = r#"<b>"Fields" \ 🌾"#;
    let draft = edited("text", "zones.0.name", name);
    assert!(
        draft.mistakes.is_empty()
            && fields(&json!(draft.form)).iter().any(|field| field["value"] == name)
    );
}

#[test]
fn every_roll_keeps_one_row() {
    for (kind, row, text, expected) in [
        ("rolls", "4-5", "2-5", "{ 1 = 0, 2-5 = 1, 6 = 2 }"),
        ("rolls", "4-5", "5", "{ 1-4 = 0, 5 = 1, 6 = 2 }"),
        ("rolls", "1-3", "1-6", "{ 1-6 = 0 }"),
        ("copy", "1-3", "", "{ 1-2 = 0, 3 = 0, 4-5 = 1, 6 = 2 }"),
        ("remove", "1-3", "", "{ 1-5 = 1, 6 = 2 }"),
        ("remove", "6", "", "{ 1-3 = 0, 4-6 = 1 }"),
    ] {
        let draft = edited(kind, &format!("tables.combat.{row}"), text);
        let line = draft.text.lines().find(|line| line.starts_with("combat =")).unwrap();
        assert_eq!(line.replace(' ', ""), format!("combat={}", expected.replace(' ', "")));
    }
}

#[test]
fn a_copied_card_follows_its_original_and_can_be_deleted_again() {
    let copied = edited("copy", "zones.0", "");
    let ids: Vec<_> = copied.text.lines().filter(|line| line.starts_with("id = ")).collect();
    assert_eq!(ids[..3], [r#"id = "cartel""#, r#"id = "cartel-2""#, r#"id = "saucer""#]);
    assert!(copied.mistakes.is_empty());
    assert_eq!(
        try_edit(&copied.text, &json!({ "change": "remove", "path": ["zones", "1"] }))
            .unwrap()
            .text,
        CHOPPA
    );
}

#[test]
fn all_that_a_card_offers_gives_valid_rules() {
    let form = json!(edited("number", "start.ammo", "6").form);
    let is_tried = |field: &&Value| field["path"][0] != "zones" || field["path"][1] == "0";
    let offered = fields(&form)
        .into_iter()
        .filter(is_tried)
        .flat_map(|field| field["actions"].as_array().unwrap());
    let faults: Vec<_> = offered
        .map(|action| (action, try_edit(CHOPPA, &action["change"]).unwrap()))
        // A contact with nobody there must also lose its firepower, as its mistake says.
        .filter(|(action, draft)| {
            draft.text == CHOPPA
                || (!draft.mistakes.is_empty() && action["label"] != "Nobody is there")
        })
        .map(|(action, draft)| format!("{action} {}", json!(draft.mistakes)))
        .collect();
    assert!(fields(&form).len() > 200 && faults.is_empty(), "{faults:#?}");
}

#[test]
fn a_mistake_is_given_to_its_field() {
    let form = json!(edited("number", "zones.1.contacts.6.firepower", "999").form);
    let faulty = fields(&form).into_iter().filter(|field| field["mistakes"] != json!([]));
    assert_eq!(
        Vec::from_iter(faulty.map(|field| &field["path"])),
        [&json!(["zones", "1", "contacts", "6", "firepower"])]
    );
    for path in [
        json!([]),
        json!(["zones", "99", "name"]),
        json!(["start", "ammo", "more"]),
        json!(["zones", "x"]),
    ] {
        for kind in ["number", "copy", "remove", "rolls"] {
            assert!(
                try_edit(CHOPPA, &json!({ "change": kind, "path": path, "text": "1" })).is_err(),
                "{kind} {path}"
            );
        }
    }
}

#[test]
fn a_sheet_goes_out_and_comes_back() {
    let (workspace, play) =
        (Workspace::default(), of_text("choppa", &edited("copy", "zones.2", "").text));
    let sheet = workspace.export_sheet(&play).unwrap();
    let draft = workspace.import_sheet(&Play::new("choppa"), "zones.csv", &sheet).unwrap();
    assert!(draft.text.contains("hunter-2") && draft.text.contains("# Points for each."));
    assert_eq!(workspace.export_sheet(&of_text("choppa", &draft.text)).unwrap(), sheet);
}

#[test]
fn live_rates_are_those_of_simulate() {
    let (desk, ferry) = (Desk::new(), &game_files()["ferry"]);
    let wider = ferry.replace("width = 14", "width = 16");
    desk.write("before.toml", ferry);
    desk.write("after.toml", &wider);
    let mut request = WatchRequest::new(of_text("ferry.toml", &wider).games(3000));
    request.before = Some(ferry.clone());
    let mut updates = 0;
    let rates =
        json!(Workspace::default().watch(&request, |_| updates += 1).unwrap())["rates"].clone();
    let [before, after] = ["before", "after"]
        .map(|file| desk.json(&format!("simulate {file}.toml -n 3000"))["summary"].clone());
    for row in 0..3 {
        let [old, new, live] =
            [&before, &after, &rates].map(|rows| rows[row]["win_rate"].as_f64().unwrap());
        assert!(
            new < old
                && live == new
                && (rates[row]["change"].as_f64().unwrap() - (new - old)).abs() < 1e-8
        );
    }
    assert!(updates >= 2);
}
