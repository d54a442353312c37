//! A row of a zone's table of contacts.

use super::tables::MAX_OF_ANYTHING;
use crate::input::{Field, Result, RollTable};

pub(super) const MAX_ROUNDS: u8 = 20;
pub(super) const MAX_INJURY_DICE: u8 = 10;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Contact {
    pub name: String,
    /// As listed. If it is rolled, this is the most that it can be.
    pub firepower: u8,
    /// By the face of one more die.
    pub rolled_firepower: Option<RollTable<u8>>,
    pub alertness: u8,
    pub boss: bool,
    pub rounds: u8,
    /// For each point of firepower left.
    pub injury_dice: u8,
    pub is_unavoidable: bool,
    pub is_nobody: bool,
    /// Whether it is more than a name, two numbers and perhaps a boss.
    pub is_special: bool,
}

impl Contact {
    /// `dice` is how many a turn has in its zone.
    pub fn read(row: &Field, dice: u8) -> Result<Self> {
        row.with_keys(&[
            "name",
            "firepower",
            "alertness",
            "boss",
            "rounds",
            "injury_dice",
            "unavoidable",
            "nobody",
        ])?;
        let (is_nobody, boss) = (row.flag_or("nobody", false)?, row.flag_or("boss", false)?);
        let is_unavoidable = row.flag_or("unavoidable", false)?;
        let amount = |field: &Field| field.whole(0..=MAX_OF_ANYTHING);
        let needed = |key: &str, is_needed: bool| match row.optional(key) {
            None if !is_needed => Ok(0),
            _ => amount(&row.get(key)?),
        };
        let rolled = row.optional("firepower").filter(Field::is_table);
        let rolled_firepower = rolled.map(|table| RollTable::read(&table, amount)).transpose()?;
        let firepower = match &rolled_firepower {
            Some(table) => table.by_face().iter().copied().max().unwrap_or(0),
            None => needed("firepower", !is_nobody)?,
        };
        let rounds = row.whole_or("rounds", 1..=MAX_ROUNDS, usual_rounds(boss))?;
        let injury_dice = row.whole_or("injury_dice", 0..=MAX_INJURY_DICE, 1)?;
        let most_dice = u32::from(firepower + dice - 1) * u32::from(injury_dice);
        if most_dice > u8::MAX.into() {
            return Err(row.get("injury_dice")?.refuse(format!(
                "could make a roll of {most_dice} injury dice, and the limit is 255"
            )));
        }
        let fights_otherwise = rounds != usual_rounds(boss) || injury_dice != 1;
        Ok(Self {
            name: row.get("name")?.name()?.to_owned(),
            firepower,
            alertness: needed("alertness", !is_nobody && !is_unavoidable)?,
            is_special: is_nobody
                || is_unavoidable
                || fights_otherwise
                || rolled_firepower.is_some(),
            rolled_firepower,
            boss,
            rounds,
            injury_dice,
            is_unavoidable,
            is_nobody,
        })
    }

    /// Its mean firepower times six. Nobody has none.
    pub fn firepower_in_sixths(&self) -> i32 {
        let listed = self.rolled_firepower.as_ref().map(|table| table.sum(|&listed| listed));
        if self.is_nobody { 0 } else { listed.unwrap_or(6 * i32::from(self.firepower)) }
    }
}

#[inline]
pub(super) fn usual_rounds(boss: bool) -> u8 {
    1 + u8::from(boss)
}
