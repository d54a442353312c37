//! The roll tables that all zones share, and the limit on every count.

use super::squad::{Harm, Recovery};
use crate::input::{Field, Result, RollTable, together};

/// The limit on members, supplies, ammo and the like. Counts are bytes, and this much ammo plus a
/// turn's dice must fit in one roll of at most 255 dice.
pub(super) const MAX_OF_ANYTHING: u8 = 200;

const MAX_HITS: u8 = 20;

#[derive(Clone, Debug)]
pub(super) struct Tables {
    pub combat: RollTable<u8>,
    pub injury: RollTable<Harm>,
    pub recovery: RollTable<Recovery>,
    pub shortage: RollTable<Harm>,
}

pub(super) fn read_tables(file: &Field) -> Result<Tables> {
    let tables = file.table("tables", &["combat", "injury", "recovery", "shortage"])?;
    let harms = |key| RollTable::read(&tables.get(key)?, |row| row.word(&Harm::WORDS));
    let combat = RollTable::read(&tables.get("combat")?, |row| row.whole(0..=MAX_HITS));
    let recovery = RollTable::read(&tables.get("recovery")?, |row| row.word(&Recovery::WORDS));
    let (injury, shortage) = (harms("injury"), harms("shortage"));
    together!(combat, injury, recovery, shortage);
    Ok(Tables { combat, injury, recovery, shortage })
}
