//! The game's data, and how it is read from a rules file.

use super::fight_odds::{FightOdds, Ties};
use super::map::Map;
use super::position::MAX_PIECES;
use crate::input::{Field, MAX_TURNS, Result, Sides, every, together};

/// The seats, in order.
pub(super) const TEAMS: [&str; 2] = ["china", "usa"];

const MAX_TICKETS: u16 = 2000;
const MAX_BONUS: u16 = 100;

pub(super) const SIDES: Sides = Sides {
    names: TEAMS,
    keys: &[
        ("tickets", "teams"),
        ("tanks", "teams"),
        ("tank_on", "dice"),
        ("tank_bonus", "dice"),
        ("sprint_on", "dice"),
    ],
};

/// The rules of Battlefield re-enactment. Each pair has a value for each team.
#[derive(Clone, Debug)]
pub struct Battlefield {
    pub(super) team_sizes: [u8; 2],
    pub(super) tickets: [u16; 2],
    pub(super) most_tanks: [u8; 2],
    pub(super) tank_on: [u8; 2],
    pub(super) tank_bonus: [u16; 2],
    pub(super) sprint_on: [u8; 2],
    pub(super) map: Map,
    pub(super) ties: Ties,
    pub(super) failed_tank_roll: FailedTankRoll,
    pub(super) pass_enemies: bool,
    pub(super) round_limit: u32,
    pub(super) odds: FightOdds,
}

/// Where a piece that failed the tank roll spawns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FailedTankRoll {
    Base,
    Free,
}

impl Battlefield {
    pub(super) fn from_file(file: &Field) -> Result<Self> {
        file.with_keys(&["teams", "dice", "sides", "map", "rulings", "limits"])?;
        SIDES.check(file)?;
        let teams = file.table("teams", &["pieces", "tickets", "tanks"]);
        let _dice = file.table("dice", &["tank_on", "tank_bonus", "sprint_on"]);
        let rulings = file.table("rulings", &["ties", "failed_tank_roll", "pass_enemies"]);
        let (limits, map) = (file.table("limits", &["rounds"]), Map::read(&file.get("map")?));
        together!(teams, _dice, rulings, limits, map);

        let most = MAX_PIECES as u8;
        let sizes =
            every(teams.get("pieces")?.items(2..=2)?.iter().map(|size| size.whole(1..=most)))?;
        let ties = [
            ("reroll", Ties::Reroll),
            ("nobody_dies", Ties::NobodyDies),
            ("all_die", Ties::AllDie),
        ];
        let ties = rulings.get("ties")?.word(&ties)?;
        let after_failure = [("base", FailedTankRoll::Base), ("free", FailedTankRoll::Free)];
        let tank_bonus = SIDES.read(file, "tank_bonus", |_, bonus| bonus.whole(0..=MAX_BONUS))?;
        Ok(Self {
            team_sizes: [sizes[0], sizes[1]],
            tickets: SIDES.read(file, "tickets", |_, tickets| tickets.whole(1..=MAX_TICKETS))?,
            most_tanks: SIDES.read(file, "tanks", |_, tanks| tanks.whole(0..=most))?,
            // A roll of 7 or more never comes.
            tank_on: SIDES.read(file, "tank_on", |_, roll| roll.whole(1..=7))?,
            tank_bonus,
            sprint_on: SIDES.read(file, "sprint_on", |_, roll| roll.whole(1..=7))?,
            map,
            ties,
            failed_tank_roll: rulings.get("failed_tank_roll")?.word(&after_failure)?,
            pass_enemies: rulings.get("pass_enemies")?.flag()?,
            round_limit: limits.get("rounds")?.whole(1..=MAX_TURNS)?,
            odds: FightOdds::new(tank_bonus, ties),
        })
    }

    /// What the map calls a point. Points are numbered as the roads first name them.
    pub fn point_name(&self, point: u8) -> &str {
        &self.map.names[usize::from(point)]
    }
}
