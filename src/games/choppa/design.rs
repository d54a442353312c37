//! What the game offers a designer.

use super::{Choppa, cards, diagnosis, form, special_rules};
use crate::input::leaf::path::{Step, parse_key};
use crate::plugin::DesignHooks;

pub(super) const DESIGN: DesignHooks<Choppa> = DesignHooks {
    cards: Some(cards::CARDS),
    diagnose: Some(diagnosis::diagnose),
    diagnosis_tables: &diagnosis::HABIT_SHEETS,
    same_parts_hint: "leave out --route, deal fewer zones than the deck has, or raise -n",
    form: form::FORM,
    left_out: special_rules::left_out,
    inspect: Choppa::inspect,
    special_rules: Choppa::special_rules,
    card_faces: Choppa::card_faces,
    ..DesignHooks::NONE
}
.levers(&[
    "zones.*.contacts.*.firepower=1..9",
    "zones.*.checkpoint.supplies=0..6",
    "zones.*.checkpoint.ammo=0..6",
])
.ladders(&[
    ("tables.injury.*", HARMS),
    ("tables.shortage.*", HARMS),
    ("zones.*.event.table.*", HARMS),
    ("tables.recovery.*", &["recover", "stay", "die"]),
])
.bears_on_winning(Choppa::bears_on_winning)
.part_counts(Choppa::zone_counts)
.sections(&[diagnosis::TRIGGERS, diagnosis::ZONES])
.highlights(diagnosis::zone_highlights)
.summary(diagnosis::zone_text);

/// From the mildest to the worst.
const HARMS: &[&str] = &["none", "wound", "kill_wounded", "kill_active"];

impl Choppa {
    fn bears_on_winning(&self, key: &str) -> bool {
        let is_dealt = |id: &str| {
            self.route.as_ref().is_none_or(|route| {
                route.iter().any(|&zone| self.zones[usize::from(zone)].id == id)
            })
        };
        let steps = parse_key(key).unwrap_or_default();
        let names: Vec<&str> = steps
            .iter()
            .map(|step| if let Step::Name(name) = step { &**name } else { "" })
            .collect();
        match names[..] {
            ["scoring" | "victory", ..] => false,
            ["difficulties", name, ..] => name == self.difficulty.name,
            ["zones", id, ..] => is_dealt(id),
            _ => true,
        }
    }
}
