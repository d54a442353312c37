//! What a form offers to add to the rules and the cards.

use crate::input::form::Offer::{Entry, Instead, Key, Spaces, Words};
use crate::input::form::{FormLayout, Offer};

const NEW_CARD: &str = r#"{ id = "new", name = "New zone", paths = [{ name = "trail", spaces = "plain plain dense plain open" }], checkpoint = { supplies = 3, ammo = 2 }, salvage = { 1-3 = {}, 4-5 = { supplies = 1 }, 6 = { ammo = 1 } }, contacts = { 1-3 = { name = "Scouts", firepower = 3, alertness = 4 }, 4-6 = { name = "Patrol", firepower = 4, alertness = 5 } } }"#;

// One offer a line reads as the menu that it is.
#[rustfmt::skip]
pub(super) const FORM: FormLayout = &[
    (&[""], &[Entry("Add a card", "zones", NEW_CARD)]),
    (&["turn"], &[Key("Forbid ammo", "ammo_allowed", "false")]),
    (&["zones.*"], &[
        Entry("Another path", "paths", r#"{ name = "path", spaces = "plain plain plain plain plain" }"#),
        Key("Spaces before the fork", "approach", r#""plain""#),
        Key("Checkpoint supplies", "checkpoint.supplies", "1"),
        Key("Checkpoint ammo", "checkpoint.ammo", "1"),
        Key("Combat modifier", "modifiers.combat", "1"),
        Key("Injury modifier", "modifiers.injury", "1"),
        Key("Alertness modifier", "modifiers.alertness", "1"),
        Key("An event", "event", r#"{ name = "Event", table = { 1-5 = "none", 6 = "wound" } }"#),
        Entry("A trigger", "triggers", r#"{ name = "Trigger", on = "enter", effect = { supplies = -1 } }"#),
        Entry("A trigger with a roll", "triggers", r#"{ name = "Hazard", on = "turn", roll = "once", table = { 1-5 = "none", 6 = "wound" } }"#),
        Key("A condition for leaving", "leave_when", r#""active >= 1""#),
        Key("Other number of dice", "overrides.turn.dice", "8"),
        Key("Other number of rerolls", "overrides.turn.rerolls", "1"),
        Key("No Command rerolls", "overrides.turn.command_rerolls", "false"),
        Key("No ammo", "overrides.turn.ammo_allowed", "false"),
        Key("Own combat table", "overrides.tables.combat", "{ 1-4 = 0, 5-6 = 1 }"),
        Key("Own injury table", "overrides.tables.injury", r#"{ 1-2 = "none", 3-4 = "wound", 5 = "kill_wounded", 6 = "kill_active" }"#),
        Key("Own recovery table", "overrides.tables.recovery", r#"{ 1 = "die", 2-3 = "stay", 4-6 = "recover" }"#),
        Key("Own shortage table", "overrides.tables.shortage", r#"{ 1-3 = "none", 4-6 = "wound" }"#),
    ]),
    (&["zones.*.approach", "zones.*.paths.*.spaces"], &[Spaces(&["plain", "dense", "open"])]),
    (&["zones.*.contacts.*"], &[
        Key("Firepower", "firepower", "3"),
        Key("Alertness", "alertness", "4"),
        Key("Boss", "boss", "true"),
        Key("More rounds", "rounds", "3"),
        Key("More injury dice", "injury_dice", "2"),
        Key("Unavoidable", "unavoidable", "true"),
        Key("Nobody is there", "nobody", "true"),
    ]),
    (&["zones.*.contacts.*.firepower"], &[Instead("Roll the firepower", "{ 1-3 = 2, 4-6 = 4 }"), Instead("Fixed firepower", "3")]),
    (&["zones.*.triggers.*"], &[Key("A condition", "when", r#""supplies == 0""#)]),
    (&["zones.*.triggers.*.on"], &[Words(&["enter", "turn", "avoid", "kill", "checkpoint"])]),
    (&["zones.*.triggers.*.roll"], &[Words(&["once", "each_active", "each_wounded", "each_member"])]),
    (&HARM_RESULTS, &[Words(&["none", "wound", "kill_wounded", "kill_active"]), Instead("One of the words", r#""none""#)]),
    (&RECOVERY_RESULTS, &[Words(&["die", "stay", "recover"]), Instead("One of the words", r#""stay""#)]),
    (&HARM_RESULTS, EFFECT),
    (&RECOVERY_RESULTS, EFFECT),
    (&["zones.*.salvage.*", "zones.*.triggers.*.effect"], EFFECT),
    (&["zones.*.salvage.*", "zones.*.triggers.*.effect", "zones.*.triggers.*.table.*"], &[Key("Move", "move", "1")]),
];

const HARM_RESULTS: [&str; 6] = [
    "tables.injury.*",
    "tables.shortage.*",
    "zones.*.event.table.*",
    "zones.*.triggers.*.table.*",
    "zones.*.overrides.tables.injury.*",
    "zones.*.overrides.tables.shortage.*",
];
const RECOVERY_RESULTS: [&str; 2] = ["tables.recovery.*", "zones.*.overrides.tables.recovery.*"];
const EFFECT: &[Offer] = &[
    Instead("Amounts in place of a word", "{}"),
    Key("Supplies", "supplies", "1"),
    Key("Ammo", "ammo", "1"),
    Key("Recruit", "recruit", "1"),
    Key("Heal", "heal", "1"),
    Key("Wound", "wound", "1"),
    Key("Kill wounded", "kill_wounded", "1"),
    Key("Kill active", "kill_active", "1"),
];
