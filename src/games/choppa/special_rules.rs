//! The special rules of a deck, each in words and with a way to take it out.

use super::Choppa;
use super::effect::{Effect, Source};
use super::enemy::{Contact, usual_rounds};
use super::position::Moment;
use super::trigger::{Roll, Trigger};
use super::zone::{Zone, read_spaces};
use crate::input::{Field, LeafValue, Result, RollTable, Setting, counted, parse_rolls, plural};
use crate::plugin::SpecialRule;

/// See [`LeftOut`](crate::input::LeftOut).
pub(super) fn left_out(file: &Field, parent: Option<&Field>, key: &[&str]) -> Option<LeafValue> {
    match *key {
        ["turn", "ammo_allowed"] => Some(LeafValue::Flag(true)),
        ["zones", _, "overrides", "turn", name] => match file.optional("turn")?.optional(name) {
            Some(usual) => usual.leaf_value(),
            None => left_out(file, None, &["turn", name]),
        },
        ["zones", _, "contacts", _, "injury_dice"] => Some(LeafValue::Whole(1)),
        ["zones", _, "contacts", _, "rounds"] => {
            Some(LeafValue::Whole(usual_rounds(parent?.flag_or("boss", false).ok()?).into()))
        }
        ["zones", _, "paths", _, "length"] => {
            Some(LeafValue::Whole(read_spaces(parent?).ok()?.len() as i64))
        }
        _ => None,
    }
}

/// The rules found so far, and the zone that is being looked through.
struct Listing<'a> {
    file: &'a Field<'a>,
    zone: Option<&'a Zone>,
    rules: Vec<SpecialRule>,
}

impl Choppa {
    pub(super) fn special_rules(&self, file: &Field) -> Result<Vec<SpecialRule>> {
        let mut listing = Listing { file, zone: None, rules: Vec::new() };
        if !self.has_special_rules() {
            return Ok(listing.rules);
        }
        if !self.turn.ammo_allowed {
            let field = file.get("turn")?.get("ammo_allowed")?;
            listing.add(&field, "No ammo may be spent".into(), [("", "true".into())]);
        }
        for (name, source) in
            [("injury", Source::Harm), ("recovery", Source::Recovery), ("shortage", Source::Harm)]
        {
            listing.add_results(name, &file.get("tables")?.get(name)?, source)?;
        }
        for (zone, card) in self.zones.iter().zip(file.get("zones")?.items(0..=usize::MAX)?) {
            listing.zone = Some(zone);
            listing.add_card(zone, &card)?;
        }
        Ok(listing.rules)
    }
}

impl Listing<'_> {
    /// `removal` has keys below the field's own, each with its dot, and their new values.
    fn add<'k>(
        &mut self,
        field: &Field,
        words: String,
        removal: impl IntoIterator<Item = (&'k str, String)>,
    ) {
        let setting = |(key, value)| Setting::varied(&format!("{}{key}", field.path()), value);
        self.rules.push(SpecialRule {
            key: field.path().into(),
            part: self.zone.map(|zone| zone.id.clone()).unwrap_or_default(),
            part_name: self.zone.map(|zone| zone.name.clone()).unwrap_or_default(),
            words,
            removal: removal.into_iter().map(setting).collect(),
        });
    }

    fn add_card(&mut self, zone: &Zone, card: &Field) -> Result<()> {
        let overrides = card.optional("overrides").map_or(Ok(Vec::new()), |all| all.entries())?;
        for section in &overrides {
            section
                .entries()?
                .iter()
                .try_for_each(|field| self.add_override(zone, section.key(), field))?;
        }
        let triggers =
            card.optional("triggers").map_or(Ok(Vec::new()), |all| all.items(0..=usize::MAX))?;
        for (trigger, field) in zone.triggers.iter().zip(&triggers) {
            self.add(field, trigger_words(trigger, field), [(".when", "\"false\"".into())]);
        }
        if let Some(field) = card.optional("leave_when") {
            let words = format!("The squad leaves only when {}", condition_words(&field));
            self.add(&field, words, [("", "\"true\"".into())]);
        }
        let rows = card.get("contacts")?.entries()?;
        let contact_of = |row: &Field| {
            zone.contacts.get(parse_rolls(row.key()).map_or(0, |rolls| *rolls.start()))
        };
        // An empty row is measured against the card's first enemy.
        let enemy = rows.iter().find(|row| !contact_of(row).is_nobody);
        for row in &rows {
            match contact_of(row) {
                Contact { name, is_nobody: true, .. } => {
                    self.add(
                        row,
                        format!("{name}: nobody is there"),
                        [("", enemy.map_or("{}".into(), Field::as_inline))],
                    );
                }
                contact => self.add_contact(contact, row)?,
            }
        }
        self.add_results("salvage", &card.get("salvage")?, Source::Ground)?;
        match zone.event.as_ref().zip(card.optional("event")) {
            Some((event, field)) => {
                self.add_results(&event.name, &field.get("table")?, Source::Harm)
            }
            None => Ok(()),
        }
    }

    fn add_override(&mut self, zone: &Zone, section: &str, field: &Field) -> Result<()> {
        let (turn, tables) = (zone.turn, &zone.tables);
        let may = |is_allowed| if is_allowed { "may" } else { "may not" };
        let words = match field.key() {
            "dice" => format!("A turn has {}", counted(turn.dice, "die", "dice")),
            "rerolls" => format!("A turn has {}", plural(turn.rerolls, "reroll")),
            "command_rerolls" => format!("Command dice {} reroll", may(turn.command_rerolls)),
            "ammo_allowed" => format!("Ammo {} be spent", may(turn.ammo_allowed)),
            "combat" => format!(
                "Combat rolls: {}",
                table_words(&tables.combat, |&hits| plural(hits, "hit"))
            ),
            "injury" => format!("Injury rolls: {}", table_words(&tables.injury, Effect::in_words)),
            "recovery" => {
                format!("Recovery rolls: {}", table_words(&tables.recovery, Effect::in_words))
            }
            _ => format!("Shortage rolls: {}", table_words(&tables.shortage, Effect::in_words)),
        };
        let usual = self.file.get(section)?.optional(field.key());
        self.add(field, words, [("", usual.map_or("true".into(), |usual| usual.as_inline()))]);
        Ok(())
    }

    fn add_contact(&mut self, contact: &Contact, row: &Field) -> Result<()> {
        let name = &contact.name;
        if let Some(table) = &contact.rolled_firepower {
            let words =
                format!("{name}: firepower is rolled, {}", table_words(table, u8::to_string));
            let mean = (contact.firepower_in_sixths() + 3) / 6;
            self.add(&row.get("firepower")?, words, [("", mean.to_string())]);
        }
        if contact.rounds != usual_rounds(contact.boss) {
            let words = format!("{name}: fights {}", plural(contact.rounds, "round"));
            self.add(&row.get("rounds")?, words, [("", usual_rounds(contact.boss).to_string())]);
        }
        if contact.injury_dice != 1 {
            let dice = counted(contact.injury_dice, "injury die", "injury dice");
            self.add(
                &row.get("injury_dice")?,
                format!("{name}: {dice} for each point of firepower"),
                [("", "1".into())],
            );
        }
        if contact.is_unavoidable {
            self.add(
                &row.get("unavoidable")?,
                format!("{name}: cannot be avoided"),
                [("", "false".into())],
            );
        }
        Ok(())
    }

    /// The rows of a table that go beyond what it has in the plain game.
    fn add_results(&mut self, name: &str, table: &Field, source: Source) -> Result<()> {
        for row in table.entries()? {
            let effect = Effect::read(&row, source)?;
            let is_plain = if source == Source::Ground {
                effect.is_plain_find()
            } else {
                effect.word(source).is_some()
            };
            if !is_plain {
                let words = format!("On {} in the {name} table: {}", row.key(), effect.in_words());
                self.add(&row, words, [("", "{}".into())]);
            }
        }
        Ok(())
    }
}

fn table_words<T: PartialEq>(table: &RollTable<T>, words: impl Fn(&T) -> String) -> String {
    let rows =
        table.runs().into_iter().map(|(rolls, result)| format!("{} on {rolls}", words(result)));
    rows.collect::<Vec<_>>().join("; ")
}

fn condition_words<'a>(field: &Field<'a>) -> &'a str {
    field.text().unwrap_or(field.as_written())
}

fn trigger_words(trigger: &Trigger, field: &Field) -> String {
    let moment = match trigger.moment {
        Moment::Enter => "on entering",
        Moment::Turn => "each turn",
        Moment::Avoid => "after avoiding",
        Moment::Kill => "after a kill",
        Moment::Checkpoint => "at the Checkpoint",
    };
    let when = field.optional("when").map(|when| format!(" if {}", condition_words(&when)));
    let dice = |roll| match roll {
        Roll::Once => "roll a die",
        Roll::EachActive => "roll for each active member",
        Roll::EachWounded => "roll for each wounded member",
        Roll::EachMember => "roll for each member",
    };
    let what = match trigger.roll {
        Some(roll) => {
            format!("{}: {}", dice(roll), table_words(&trigger.results, Effect::in_words))
        }
        None => trigger.results.get(1).in_words(),
    };
    format!("{}: {moment}{}, {what}", trigger.name, when.unwrap_or_default())
}
