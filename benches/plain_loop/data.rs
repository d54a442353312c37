//! A rules file as the plain loop needs it. The file is trusted: a mistake in it is a panic.

use toml_edit::{DocumentMut, Item};

#[derive(Clone, Copy)]
pub enum Harm {
    None,
    Wound,
    KillWounded,
    KillActive,
}

pub enum Recovery {
    Die,
    Stay,
    Recover,
}

/// Tables have a row for each roll from 0 to 7.
pub struct Rules {
    pub active: i64,
    pub supplies: i64,
    pub ammo: i64,
    pub dice: i64,
    pub rerolls: i64,
    pub most_squad: i64,
    pub most_supplies: i64,
    pub most_ammo: i64,
    pub turn_limit: i64,
    pub crash_dice: i64,
    pub zones_dealt: usize,
    pub combat: Vec<i64>,
    pub injury: Vec<Harm>,
    pub recovery: Vec<Recovery>,
    pub shortage: Vec<Harm>,
    pub points: Points,
    pub zones: Vec<Zone>,
}

pub struct Points {
    pub active: i64,
    pub wounded: i64,
    pub zone: i64,
    pub kill: i64,
    pub boss_kill: i64,
    pub supplies: i64,
    pub ammo: i64,
}

pub struct Zone {
    /// The terrain's modifier on each space of the first path, Start and Checkpoint included.
    pub track: Vec<i64>,
    pub combat: i64,
    pub injury: i64,
    pub alertness: i64,
    pub supplies: i64,
    pub ammo: i64,
    pub salvage: Vec<Find>,
    pub contacts: Vec<Enemy>,
    pub event: Option<Vec<Harm>>,
}

pub struct Find {
    pub supplies: i64,
    pub ammo: i64,
    pub recruit: i64,
    pub wound: i64,
}

pub struct Enemy {
    pub firepower: i64,
    pub alertness: i64,
    pub boss: bool,
}

/// The number at a dotted path, or 0 if it is left out.
fn number(item: &Item, path: &str) -> i64 {
    path.split('.').try_fold(item, |item, key| item.get(key)).map_or(0, |n| n.as_integer().unwrap())
}

fn table<T>(rows: &Item, read: impl Fn(&Item) -> T) -> Vec<T> {
    let covering = |roll: u8| {
        let digit = |key: &str, at: usize| key.as_bytes()[at] - b'0';
        let mut rows = rows.as_table_like().unwrap().iter();
        rows.find(|(key, _)| (digit(key, 0)..=digit(key, key.len() - 1)).contains(&roll))
    };
    (0..=7).map(|roll| read(covering(roll).or(covering(roll.clamp(1, 6))).unwrap().1)).collect()
}

fn harm(word: &Item) -> Harm {
    match word.as_str().unwrap() {
        "wound" => Harm::Wound,
        "kill_wounded" => Harm::KillWounded,
        "kill_active" => Harm::KillActive,
        _ => Harm::None,
    }
}

fn zone(card: &Item) -> Zone {
    let approach = card.get("approach").map_or("", |spaces| spaces.as_str().unwrap());
    let spaces = format!("plain {approach} {} plain", card["paths"][0]["spaces"].as_str().unwrap());
    let modifier = |terrain| i64::from(terrain == "open") - i64::from(terrain == "dense");
    Zone {
        track: spaces.split_whitespace().map(modifier).collect(),
        combat: number(card, "modifiers.combat"),
        injury: number(card, "modifiers.injury"),
        alertness: number(card, "modifiers.alertness"),
        supplies: number(card, "checkpoint.supplies"),
        ammo: number(card, "checkpoint.ammo"),
        salvage: table(&card["salvage"], |row| Find {
            supplies: number(row, "supplies"),
            ammo: number(row, "ammo"),
            recruit: number(row, "recruit"),
            wound: number(row, "wound"),
        }),
        contacts: table(&card["contacts"], |row| Enemy {
            firepower: number(row, "firepower"),
            alertness: number(row, "alertness"),
            boss: row.get("boss").is_some_and(|boss| boss.as_bool().unwrap()),
        }),
        event: card.get("event").map(|event| table(&event["table"], harm)),
    }
}

impl Rules {
    pub fn read(text: &str, difficulty: &str) -> Self {
        let document: DocumentMut = text.parse().unwrap();
        let (file, tables) = (document.as_item(), &document["tables"]);
        Self {
            active: number(file, "start.active"),
            supplies: number(file, "start.supplies"),
            ammo: number(file, "start.ammo"),
            dice: number(file, "turn.dice"),
            rerolls: number(file, "turn.rerolls"),
            most_squad: number(file, "limits.squad"),
            most_supplies: number(file, "limits.supplies"),
            most_ammo: number(file, "limits.ammo"),
            turn_limit: number(file, "limits.turns"),
            crash_dice: number(&file["difficulties"][difficulty], "crash_dice"),
            zones_dealt: number(&file["difficulties"][difficulty], "zones") as usize,
            combat: table(&tables["combat"], |hits| hits.as_integer().unwrap()),
            injury: table(&tables["injury"], harm),
            recovery: table(&tables["recovery"], |word| match word.as_str().unwrap() {
                "die" => Recovery::Die,
                "stay" => Recovery::Stay,
                _ => Recovery::Recover,
            }),
            shortage: table(&tables["shortage"], harm),
            points: Points {
                active: number(file, "scoring.active"),
                wounded: number(file, "scoring.wounded"),
                zone: number(file, "scoring.zone"),
                kill: number(file, "scoring.kill"),
                boss_kill: number(file, "scoring.boss_kill"),
                supplies: number(file, "scoring.supplies"),
                ammo: number(file, "scoring.ammo"),
            },
            zones: (0..).map_while(|index| file["zones"].get(index)).map(zone).collect(),
        }
    }
}
