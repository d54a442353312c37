//! The game's data, and how it is read from a rules file.

use super::clues::TRAITS;
use super::markers::Markers;
use crate::input::{Field, Result, together};

const MIN_PLAYERS: u8 = 3;
const MAX_ROUNDS: u8 = 100;
const MAX_TARGET: i32 = 10_000;

/// The rules of Checkpoint Charlie.
#[derive(Clone, Debug)]
pub struct Charlie {
    pub(super) players: u8,
    pub(super) rounds: u8,
    pub(super) target: i32,
    pub(super) markers: Markers,
    /// Otherwise each pass has a fresh random order.
    pub(super) is_clockwise: bool,
    pub(super) accuse_discards: bool,
}

impl Charlie {
    pub(super) fn from_file(file: &Field) -> Result<Self> {
        file.with_keys(&["players", "rounds", "target", "markers", "options", "adler", "rulings"])?;
        let players = file.get("players")?.whole(MIN_PLAYERS..=TRAITS as u8);
        let (rounds, target) =
            (file.get("rounds")?.whole(1..=MAX_ROUNDS), file.get("target")?.whole(1..=MAX_TARGET));
        let (markers, rulings) =
            (Markers::read(file), file.table("rulings", &["accusation_order", "accuse_discards"]));
        together!(players, rounds, target, markers, rulings);
        Ok(Self {
            players,
            rounds,
            target,
            markers,
            is_clockwise: rulings
                .get("accusation_order")?
                .word(&[("random", false), ("clockwise", true)])?,
            accuse_discards: rulings.get("accuse_discards")?.flag()?,
        })
    }

    /// A bit for each seat.
    pub(super) fn everyone(&self) -> u8 {
        (1 << self.players) - 1
    }
}
