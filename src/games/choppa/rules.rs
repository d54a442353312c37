//! The game's data at one difficulty, and how it is read from a rules file.

use std::sync::Arc;

use super::position::Position;
use super::squad::Squad;
use super::tables::{MAX_OF_ANYTHING, Tables, TurnRules};
use super::trigger::WrittenConditions;
use super::zone::{Zone, number_places};
use crate::input::{Error, Field, MAX_TURNS, Result, every, plural, together, unknown_name};
use crate::policy::Conditions;
use crate::run::Measures;

/// The zones already played are the bits of one `u128`.
const MAX_ZONES: usize = 128;
const MAX_DIFFICULTIES: usize = 100;
const MAX_POINTS: i32 = 1000;

/// The ending of a game in which the squad was wiped out.
pub(super) const FAILURE: &str = "failure";

/// The rules of Get to da Choppa! at one difficulty.
#[derive(Clone, Debug)]
pub struct Choppa {
    pub(super) start: Position,
    /// Like `tables`, this holds wherever a zone does not override it.
    pub(super) turn: TurnRules,
    pub(super) limits: Limits,
    pub(super) difficulty: Difficulty,
    /// Each victory level with the fewest survivors that earn it, lowest first.
    pub(super) victory: Vec<(String, u8)>,
    pub(super) tables: Tables,
    pub(super) scoring: Scoring,
    pub(super) zones: Arc<[Zone]>,
    /// How many places there are to stand on, in all the zones.
    pub(super) places: usize,
    /// The most dice that a turn has in any zone.
    pub(super) most_dice: u8,
    /// The zones in their order, where that is fixed and known.
    pub(super) route: Option<Vec<u8>>,
    /// Those of the zones' special rules, if they have any.
    pub(super) conditions: Option<Conditions<Self>>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub squad: u8,
    pub supplies: u8,
    pub ammo: u8,
    pub turns: u32,
}

#[derive(Clone, Debug)]
pub(super) struct Difficulty {
    pub name: String,
    pub crash_dice: u8,
    pub zones: u8,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Scoring {
    pub active: i32,
    pub wounded: i32,
    pub zone: i32,
    pub kill: i32,
    pub boss_kill: i32,
    pub supplies: i32,
    pub ammo: i32,
}

impl Choppa {
    /// The game at each of the file's difficulties. `route` is zone ids with commas between them.
    pub(super) fn at_each_difficulty(file: &Field, route: Option<&str>) -> Result<Vec<Self>> {
        file.with_keys(&[
            "start",
            "turn",
            "limits",
            "difficulties",
            "victory",
            "tables",
            "scoring",
            "zones",
        ])?;
        let turn = file.get("turn").and_then(|turn| TurnRules::read(&turn, None));
        let tables = file.get("tables").and_then(|tables| Tables::read(&tables, None));
        let limits = read_limits(file);
        let (victory, scoring) = (read_victory(file), read_scoring(file));
        together!(turn, limits, tables, victory, scoring);

        let cards = file.get("zones")?.items(1..=MAX_ZONES)?;
        let start = read_start(file, limits);
        let difficulties = read_difficulties(file, cards.len());
        let mut written = WrittenConditions::default();
        let zones = every((0..).zip(&cards).map(|(number, card)| {
            written.zone = number;
            Zone::read(card, (&turn, &tables), &mut written)
        }));
        together!(start, difficulties, zones);
        Field::check_distinct(&cards, "id")?;

        let route = route.map(|ids| read_route(ids, &zones)).transpose();
        let route = route.map_err(|error| error.within("--route"))?;
        let mut zones = zones;
        let places = number_places(&mut zones);
        let most_dice = zones.iter().map(|zone| zone.turn.dice).max().unwrap_or(turn.dice);
        let zones: Arc<[Zone]> = zones.into();
        let at_difficulty = |mut difficulty: Difficulty| {
            difficulty.zones = route.as_ref().map_or(difficulty.zones, |route| route.len() as u8);
            let (victory, tables) = (victory.clone(), tables.clone());
            let (zones, route) = (zones.clone(), route.clone());
            let conditions = None;
            let mut game = Self {
                start,
                turn,
                limits,
                difficulty,
                victory,
                tables,
                scoring,
                zones,
                places,
                most_dice,
                route,
                conditions,
            };
            game.read_conditions(&written.all).map(|()| game)
        };
        let games = difficulties.into_iter().map(at_difficulty).collect::<Result<Vec<_>>>()?;
        games[0].check_conditions(&written.all).map(|()| games)
    }

    /// Whether anything goes beyond the plain cards and the tables' own words.
    pub(super) fn has_special_rules(&self) -> bool {
        !self.turn.ammo_allowed
            || !self.tables.are_plain()
            || self.zones.iter().any(|zone| zone.has_special_rules)
    }

    /// The most that a turn has in any zone.
    pub(super) fn most_rerolls(&self) -> u8 {
        self.zones.iter().map(|zone| zone.turn.rerolls).max().unwrap_or(self.turn.rerolls)
    }

    /// Checks that both games have the same zones in the same order, with paths of the same
    /// lengths. A solved policy refers to zones and spaces by number, so it needs this.
    pub(super) fn check_same_ground(&self, other: &Self) -> Result<()> {
        let ground = |game: &Self| -> Vec<_> {
            let lengths =
                |zone: &Zone| zone.paths.iter().map(|path| path.length()).collect::<Vec<_>>();
            game.zones.iter().map(|zone| (zone.id.clone(), zone.approach, lengths(zone))).collect()
        };
        if ground(self) == ground(other) {
            return Ok(());
        }
        Err(Error::refusal("it was solved for other zones, or paths of other lengths")
            .hint("solve these rules for a policy of their own"))
    }
}

fn read_limits(file: &Field) -> Result<Limits> {
    let limits = file.table("limits", &["squad", "supplies", "ammo", "turns"])?;
    Ok(Limits {
        squad: limits.get("squad")?.whole(1..=MAX_OF_ANYTHING)?,
        supplies: limits.get("supplies")?.whole(0..=MAX_OF_ANYTHING)?,
        ammo: limits.get("ammo")?.whole(0..=MAX_OF_ANYTHING)?,
        turns: limits.get("turns")?.whole(1..=MAX_TURNS)?,
    })
}

fn read_start(file: &Field, limits: Limits) -> Result<Position> {
    let start = file.table("start", &["active", "supplies", "ammo"])?;
    let read = |key: &str, least: u8, (limit_key, limit): (&str, u8)| {
        let field = start.get(key)?;
        match field.whole(least..=MAX_OF_ANYTHING)? {
            count if count <= limit => Ok(count),
            count => {
                Err(field.refuse(format!("is {count}, above `limits.{limit_key}` of {limit}")))
            }
        }
    };
    Ok(Position::at_start(
        Squad { active: read("active", 1, ("squad", limits.squad))?, wounded: 0 },
        read("supplies", 0, ("supplies", limits.supplies))?,
        read("ammo", 0, ("ammo", limits.ammo))?,
    ))
}

fn read_difficulties(file: &Field, deck: usize) -> Result<Vec<Difficulty>> {
    let table = file.get("difficulties")?;
    let entries = table.entries()?;
    if !(1..=MAX_DIFFICULTIES).contains(&entries.len()) {
        return Err(table.refuse(format!("must have from 1 to {MAX_DIFFICULTIES} entries")));
    }
    every(entries.iter().map(|entry| {
        let name = entry.with_keys(&["crash_dice", "zones"])?.key_as_name()?.to_owned();
        if name == "all" {
            return Err(entry.refuse("needs another name: `all` means every difficulty"));
        }
        let zones = entry.get("zones")?;
        let dealt = zones.whole(1..=u32::MAX)?;
        if dealt as usize > deck {
            let hint = format!(
                "add zones, or lower it in a rules file or with --set {}={deck}",
                zones.path()
            );
            let deck = plural(deck as u64, "zone");
            return Err(zones
                .refuse(format!("is {dealt}, but the deck has only {deck}"))
                .hint(hint));
        }
        let crash_dice = entry.get("crash_dice")?.whole(0..=MAX_OF_ANYTHING)?;
        Ok(Difficulty { name, crash_dice, zones: dealt as u8 })
    }))
}

fn read_victory(file: &Field) -> Result<Vec<(String, u8)>> {
    let table = file.get("victory")?;
    let mut levels: Vec<(String, u8)> = Vec::new();
    for level in table.entries()? {
        let (name, survivors) = (level.key_as_name()?, level.whole(1..=u8::MAX)?);
        if Measures::NOT_WON.contains(&name) {
            return Err(level.refuse("needs another name: that one is for games without a win"));
        }
        if let Some((other, _)) = levels.iter().find(|&&(_, needed)| needed == survivors) {
            return Err(level.refuse(format!("needs as many survivors as `{other}` does")));
        }
        levels.push((name.to_owned(), survivors));
    }
    levels.sort_by_key(|&(_, survivors)| survivors);
    match levels.first() {
        Some((_, 1)) => Ok(levels),
        _ => Err(table.refuse("has no level for 1 survivor, which is a win")),
    }
}

fn read_scoring(file: &Field) -> Result<Scoring> {
    let keys = ["active", "wounded", "zone", "kill", "boss_kill", "supplies", "ammo"];
    let scoring = file.table("scoring", &keys)?;
    let [active, wounded, zone, kill, boss_kill, supplies, ammo] =
        keys.map(|key| scoring.get(key)?.whole(-MAX_POINTS..=MAX_POINTS));
    together!(active, wounded, zone, kill, boss_kill, supplies, ammo);
    Ok(Scoring { active, wounded, zone, kill, boss_kill, supplies, ammo })
}

fn read_route(ids: &str, zones: &[Zone]) -> Result<Vec<u8>> {
    let mut route = Vec::new();
    for id in ids.split(',').map(str::trim) {
        let known = zones.iter().map(|zone| &zone.id);
        let index = known.clone().position(|known| known == id);
        let index = index.ok_or_else(|| unknown_name("zone", id, known))? as u8;
        if route.contains(&index) {
            return Err(Error::refusal(format!("`{id}` comes twice, but the deck has it once")));
        }
        route.push(index);
    }
    Ok(route)
}
