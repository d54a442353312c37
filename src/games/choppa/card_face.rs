//! A zone as a card in a report.

use super::Choppa;
use super::effect::Effect;
use super::enemy::Contact;
use super::zone::Zone;
use crate::data::CardFace;
use crate::input::{Field, Result, and_list, counted};

impl Choppa {
    pub(super) fn card_faces(&self, file: &Field) -> Result<Vec<CardFace>> {
        let rules = self.special_rules(file)?;
        let face = |zone: &Zone| CardFace {
            id: zone.id.clone(),
            title: zone.name.clone(),
            tracks: (zone.paths.iter())
                .map(|path| {
                    (
                        path.name.clone(),
                        path.track[1..path.track.len() - 1]
                            .iter()
                            .map(|space| space.word())
                            .collect(),
                    )
                })
                .collect(),
            table: [["roll", "contact", "fire", "alert"].map(String::from)]
                .into_iter()
                .chain(
                    zone.contacts
                        .runs()
                        .into_iter()
                        .map(|(rolls, contact)| contact_row(rolls, contact)),
                )
                .collect(),
            notes: notes(zone),
            special_rules: rules
                .iter()
                .filter(|rule| rule.part == zone.id)
                .map(|rule| rule.words.clone())
                .collect(),
        };
        Ok(self.zones.iter().map(face).collect())
    }
}

fn contact_row(rolls: String, contact: &Contact) -> [String; 4] {
    let unless = |is_blank: bool, text: String| if is_blank { "–".into() } else { text };
    let firepower =
        contact.rolled_firepower.as_ref().map_or(contact.firepower.to_string(), |_| "roll".into());
    [
        rolls,
        format!("{}{}", contact.name, if contact.boss { " (boss)" } else { "" }),
        unless(contact.is_nobody, firepower),
        unless(contact.is_nobody || contact.is_unavoidable, contact.alertness.to_string()),
    ]
}

fn notes(zone: &Zone) -> Vec<String> {
    let results = |rows: Vec<(String, &Effect)>| {
        let given = rows.into_iter().filter(|(_, effect)| **effect != Effect::NONE);
        given
            .map(|(rolls, effect)| format!("{} on {rolls}", effect.in_words()))
            .collect::<Vec<_>>()
            .join("; ")
    };
    let own = zone.ground(Default::default()).modifiers;
    let modifiers = [("combat", own.combat), ("injury", own.injury), ("alertness", own.alertness)];
    let modifiers =
        modifiers.iter().filter(|(_, by)| *by != 0).map(|(name, by)| format!("{name} {by:+}"));
    let lines = [
        ("Salvage", results(zone.salvage.runs())),
        (
            "Checkpoint",
            format!("{}, {} ammo", counted(zone.supplies, "supply", "supplies"), zone.ammo),
        ),
        ("Modifiers", and_list(modifiers)),
    ];
    let event = zone.event.iter().map(|event| (&*event.name, results(event.table.runs())));
    let given = lines.into_iter().chain(event).filter(|(_, text)| !text.is_empty());
    given.map(|(name, text)| format!("{name}: {text}")).collect()
}
