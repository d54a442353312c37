//! The rules of a turn and the roll tables, which a zone may override, and the limit on every count.

use super::effect::{Effect, Source};
use crate::input::{Field, Result, RollTable, together};

/// The limit on members, supplies, ammo and the like. Counts are bytes, and this much ammo plus a
/// turn's dice must fit in one roll of at most 255 dice.
pub(super) const MAX_OF_ANYTHING: u8 = 200;

const MAX_HITS: u8 = 20;
const MAX_DICE: u8 = 30;
const MAX_REROLLS: u8 = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct TurnRules {
    pub dice: u8,
    pub rerolls: u8,
    pub command_rerolls: bool,
    pub ammo_allowed: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Tables {
    pub combat: RollTable<u8>,
    pub injury: RollTable<Effect>,
    pub recovery: RollTable<Effect>,
    pub shortage: RollTable<Effect>,
}

/// The value under `key`. It may be left out only if there is a `usual` one.
fn read_or<T: Clone>(
    table: &Field,
    key: &str,
    usual: Option<&T>,
    read: impl Fn(&Field) -> Result<T>,
) -> Result<T> {
    match usual.filter(|_| table.optional(key).is_none()) {
        Some(usual) => Ok(usual.clone()),
        None => read(&table.get(key)?),
    }
}

impl TurnRules {
    /// `usual` are the game's own, if `turn` only overrides them.
    pub fn read(turn: &Field, usual: Option<&Self>) -> Result<Self> {
        turn.with_keys(&["dice", "rerolls", "command_rerolls", "ammo_allowed"])?;
        Ok(Self {
            dice: read_or(turn, "dice", usual.map(|u| &u.dice), |f| f.whole(1..=MAX_DICE))?,
            rerolls: read_or(turn, "rerolls", usual.map(|u| &u.rerolls), |f| {
                f.whole(0..=MAX_REROLLS)
            })?,
            command_rerolls: read_or(
                turn,
                "command_rerolls",
                usual.map(|u| &u.command_rerolls),
                |f| f.flag(),
            )?,
            ammo_allowed: turn.flag_or("ammo_allowed", usual.is_none_or(|u| u.ammo_allowed))?,
        })
    }
}

impl Tables {
    /// `usual` are the game's own, if `tables` only override them.
    pub fn read(tables: &Field, usual: Option<&Self>) -> Result<Self> {
        tables.with_keys(&["combat", "injury", "recovery", "shortage"])?;
        let effects =
            |key, usual, source| read_or(tables, key, usual, |table| read_effects(table, source));
        let combat = read_or(tables, "combat", usual.map(|u| &u.combat), |table| {
            RollTable::read(table, |row| row.whole(0..=MAX_HITS))
        });
        let injury = effects("injury", usual.map(|u| &u.injury), Source::Harm);
        let recovery = effects("recovery", usual.map(|u| &u.recovery), Source::Recovery);
        let shortage = effects("shortage", usual.map(|u| &u.shortage), Source::Harm);
        together!(combat, injury, recovery, shortage);
        Ok(Self { combat, injury, recovery, shortage })
    }

    /// Whether every result is one of its table's words.
    pub fn are_plain(&self) -> bool {
        is_plain(&self.injury, Source::Harm)
            && is_plain(&self.shortage, Source::Harm)
            && is_plain(&self.recovery, Source::Recovery)
    }
}

pub(super) fn read_effects(table: &Field, source: Source) -> Result<RollTable<Effect>> {
    RollTable::read(table, |row| Effect::read(row, source))
}

pub(super) fn is_plain(table: &RollTable<Effect>, source: Source) -> bool {
    table.rows().iter().all(|effect| effect.word(source).is_some())
}
