//! A game in words, with every roll and the row that it read.

use super::effect::{Effect, Source};
use super::events::Batch;
use super::face::CONTACT;
use super::position::{Enemy, Phase, Position};
use super::{Cause, Choice, Choppa, Decision, Event, Happening};
use crate::engine::Hand;
use crate::input::{and_list, counted, plural};
use crate::study::Narrated;

pub(super) const FACE_NAMES: [&str; 6] =
    ["Contact", "Salvage", "March", "Stealth", "Engage", "Command"];

impl Narrated for Choppa {
    const PART: &str = "zone";
    const PARTS: &str = "zones";
    const CONSEQUENCES: &[&str] = &["a contact", "a fight", "arriving", "losing a member"];

    fn consequence(&self, _: &Position, Event(happening): Event, _: usize) -> Option<usize> {
        match happening {
            Happening::Contact { .. } => Some(0),
            Happening::Fired { .. } => Some(1),
            Happening::ReachedCheckpoint => Some(2),
            Happening::Lost { members: 1.., .. } | Happening::Salvaged { died: 1.., .. } => Some(3),
            Happening::TriggerApplied { change, .. } if change.died > 0 => Some(3),
            _ => None,
        }
    }

    fn tell_event(&self, p: &Position, Event(happening): Event) -> String {
        let zone = self.zone(p);
        match happening {
            Happening::EnteredZone => self.tell_zone(p),
            Happening::TurnBegan => format!("{}; {}; {}.", self.place(p), squad(p), stores(p)),
            Happening::Rolled(Hand::EMPTY) => String::new(),
            Happening::Rolled(dice) => format!("Rolls {dice}. Hand: {}.", kinds(p.hand)),
            Happening::RolledBatch(batch, dice) => {
                format!("{}: {dice}.", self.batch_name(p, batch))
            }
            Happening::Rerolled(face) => format!("The reroll is a {face}."),
            Happening::Salvaged { face, .. } => format!("  {face}: {}", self.tell_effect(p, zone.salvage.get(face))),
            Happening::Marched { steps: 0, .. } => "Does not march.".into(),
            Happening::Marched { steps, spare } => self.tell_march(p, steps, spare),
            Happening::Contact { face, firepower_roll } => self.tell_contact(p, face, firepower_roll),
            Happening::Avoided => format!("Slips past, and is on {}.", self.place(p)),
            Happening::Fired { dice, .. } if dice.is_empty() => {
                "Has no combat dice to roll.".into()
            }
            Happening::Fired { dice, hits } => format!(
                "Combat roll{}: {dice} for {}; firepower {} left.",
                modified(self.ground(p).modifiers.combat),
                plural(hits, "hit"),
                p.enemy.firepower,
            ),
            Happening::Killed { boss: true } => "The boss is killed.".into(),
            Happening::Killed { boss: false } => "The enemy is killed.".into(),
            Happening::FightsOn if p.special.contact == 0 => "The boss fights a second round.".into(),
            Happening::FightsOn => format!("The enemy fights on, in round {}.", p.enemy.rounds_fought + 1),
            Happening::HeldBack => "The Checkpoint does not resolve, for the zone's condition for leaving does not hold.".into(),
            Happening::Triggered { number, dice } => match &zone.triggers[usize::from(number)] {
                trigger if trigger.roll.is_some() => format!("{} roll: {dice}.", trigger.name),
                _ => String::new(),
            },
            Happening::TriggerApplied { number, face, .. } => {
                let trigger = &zone.triggers[usize::from(number)];
                let cause = trigger.roll.map_or(trigger.name.clone(), |_| format!("  {face}"));
                format!("{cause}: {}", self.tell_effect(p, trigger.results.get(face)))
            }
            Happening::EnemyLeft => "The enemy is gone, but not killed.".into(),
            Happening::Suffered { cause, face } => self.tell_result(p, cause, face),
            Happening::Lost { .. } => String::new(),
            Happening::ReachedCheckpoint => format!(
                "Checkpoint: collects {} and {} ammo -> {}.",
                supplies(zone.supplies),
                zone.ammo,
                stores(p),
            ),
            Happening::Paid { due, paid } if paid == due => {
                format!("Upkeep: pays {} -> {}.", supplies(due), stores(p))
            }
            Happening::Paid { due, paid } => {
                format!("Upkeep: pays {paid} of {}, and is {} short.", supplies(due), due - paid)
            }
        }
    }

    fn tell_choice(&self, p: &Position, decision: Decision, choice: Choice) -> String {
        match (decision, choice) {
            (_, Choice::Keep(kept)) if kept == p.hand.without(CONTACT) => "keeps all".into(),
            (_, Choice::Keep(kept)) if kept.is_empty() => "rerolls all it may".into(),
            (_, Choice::Keep(kept)) => {
                let rerolled = (p.hand.without(CONTACT) - kept).len();
                format!("keeps {} and rerolls {}", kinds(kept), counted(rerolled, "die", "dice"))
            }
            (_, Choice::March(path, command)) => {
                let added = format!("adds {} to the march", command_dice(command));
                if p.space + self.steps_and_spare(p, path, command).0 > p.fork {
                    format!(
                        "takes the {} path and {added}",
                        self.zone(p).paths[usize::from(path)].name
                    )
                } else {
                    added
                }
            }
            (_, Choice::Heal(0)) => "heals nobody".into(),
            (_, Choice::Heal(members)) => format!("heals {members} for {}", supplies(members)),
            (_, Choice::Avoid) => format!("avoids, with {}", command_dice(p.command_to_avoid())),
            (_, Choice::Fight) => "fights".into(),
            (_, Choice::Ammo(0)) => "spends no ammo".into(),
            (_, Choice::Ammo(ammo)) => format!("spends {ammo} ammo"),
            (Decision::Search, Choice::AddDie) => "salvages with a Command die".into(),
            (Decision::Search, Choice::Stop) => "salvages no further".into(),
            (_, Choice::AddDie) => "adds a Command die to the fight".into(),
            (_, Choice::Reroll(face)) => format!("spends a Command die to reroll a {face}"),
            (Decision::Combat, Choice::Stop) => "stops firing".into(),
            (_, Choice::Stop) => "lets the dice stand".into(),
        }
    }

    fn tell_position(&self, p: &Position, _seat: usize) -> String {
        let enemy = format!(
            "Enemy: firepower {}{}.",
            p.enemy.firepower,
            match p.special.contact {
                0 => if p.enemy.boss { ", a boss" } else { "" }.to_owned(),
                face => format!(
                    ", {}, in round {}",
                    self.zone(p).contacts.get(face).name,
                    p.enemy.rounds_fought + 1
                ),
            }
        );
        let lines = [
            Some(self.tell_zone(p)),
            Some(format!("On {}; {}; {}.", self.place(p), squad(p), stores(p))),
            (!p.hand.is_empty()).then(|| format!("Hand: {}.", kinds(p.hand))),
            (p.phase == Phase::Keep).then(|| format!("{} left.", plural(p.rerolls_left, "reroll"))),
            p.phase.is_of_contact().then_some(enemy),
            (!p.open_dice.is_empty()).then(|| format!("Just rolled: {}.", { p.open_dice })),
        ];
        lines.into_iter().flatten().collect::<Vec<_>>().join("\n")
    }

    /// By the way in which a choice errs, and not by how far, so that like mistakes add up.
    fn tell_mistake(&self, p: &Position, decision: Decision, choices: [Choice; 2]) -> String {
        let side = |ours: u8, better: u8, [more, less]: [&'static str; 2]| {
            if ours > better { more } else { less }
        };
        match choices {
            [Choice::Keep(ours), Choice::Keep(better)] => {
                let above = |a: Hand, b: Hand| {
                    and_list(
                        (1..)
                            .zip(FACE_NAMES)
                            .filter(|&(face, _)| a.count(face) > b.count(face))
                            .map(|(_, name)| name),
                    )
                };
                let faults = [
                    ("keeps too many", above(ours, better)),
                    ("rerolls too many", above(better, ours)),
                ];
                let faults = faults
                    .iter()
                    .filter(|(_, kinds)| !kinds.is_empty())
                    .map(|(verb, kinds)| format!("{verb} {kinds} dice"));
                format!(
                    "{} contact, {}",
                    side(p.hand.count(CONTACT), 0, ["with a", "with no"]),
                    and_list(faults)
                )
            }
            [Choice::March(ours, _), Choice::March(better, _)] if ours != better => {
                let name = |path: u8| &self.zone(p).paths[usize::from(path)].name;
                format!(
                    "in {}, takes the {} path where the {} is better",
                    self.zone(p).name,
                    name(ours),
                    name(better)
                )
            }
            [Choice::March(_, ours), Choice::March(_, better)] => {
                format!("marches with too {} Command dice", side(ours, better, ["many", "few"]))
            }
            [Choice::Heal(ours), Choice::Heal(better)] => {
                format!("heals too {}", side(ours, better, ["many", "few"]))
            }
            [Choice::Ammo(ours), Choice::Ammo(better)] => {
                format!("spends too {} ammo", side(ours, better, ["much", "little"]))
            }
            [Choice::Avoid, _] => "avoids a contact that is better fought".into(),
            [Choice::Fight, _] => "fights a contact that is better avoided".into(),
            [Choice::Stop, Choice::Reroll(_)] => {
                "lets a die stand that a Command die should reroll".into()
            }
            [ours, better] => {
                format!(
                    "{}, where the best play {}",
                    self.tell_choice(p, decision, ours),
                    self.tell_choice(p, decision, better)
                )
            }
        }
    }

    fn part_of(&self, p: &Position) -> &str {
        self.zone_id(p)
    }
}

impl Choppa {
    fn tell_zone(&self, p: &Position) -> String {
        let zone = self.zone(p);
        let mut text =
            format!("Zone {} of {}: {}.", p.zones_passed + 1, self.difficulty.zones, zone.name);
        for path in &zone.paths {
            let between = &path.track[1..path.track.len() - 1];
            let spaces = between.iter().map(|&terrain| format!("{} ", terrain.word()));
            text += &format!("\n  {}: Start {}Checkpoint", path.name, spaces.collect::<String>());
        }
        text
    }

    fn place(&self, p: &Position) -> String {
        let (path, terrain) = (self.path(p), p.terrain.word());
        match p.space {
            0 => "Start".into(),
            space if space == path.length() => "the Checkpoint".into(),
            space if space <= self.zone(p).approach => {
                format!("approach space {space} ({terrain})")
            }
            space => format!("{} space {space} ({terrain})", path.name),
        }
    }

    fn batch_name(&self, p: &Position, batch: Batch) -> String {
        match batch {
            Batch::Injury => format!("Injury roll{}", modified(self.ground(p).modifiers.injury)),
            Batch::Event => {
                self.zone(p).event.iter().map(|event| event.name.clone() + " roll").collect()
            }
            Batch::Crash | Batch::Salvage | Batch::Recovery | Batch::Shortage => {
                format!("{batch:?} roll")
            }
        }
    }

    fn tell_march(&self, p: &Position, steps: u8, spare: u8) -> String {
        let marched = format!("Marches {} to {}", plural(steps, "space"), self.place(p));
        match spare {
            0 => format!("{marched}."),
            _ => format!("{marched}, with {spare} March left over as Stealth."),
        }
    }

    fn tell_contact(&self, p: &Position, face: u8, firepower_roll: u8) -> String {
        let (listed, enemy) = (self.zone(p).contacts.get(face), p.enemy);
        if listed.is_nobody {
            return format!("Contact roll {face}: {}. Nobody is there.", listed.name);
        }
        let against = |now: u8, listed: u8| match now == listed {
            true => now.to_string(),
            false => format!("{now} (listed {listed})"),
        };
        let firepower = match &listed.rolled_firepower {
            Some(table) => format!(
                "{} (a roll of {firepower_roll} lists {})",
                enemy.firepower,
                table.get(firepower_roll)
            ),
            None => against(enemy.firepower, listed.firepower),
        };
        let alertness = format!(", alertness {}.", against(enemy.alertness, listed.alertness));
        let way_past = match p.space {
            _ if enemy.alertness == Enemy::UNAVOIDABLE => ". It cannot be avoided.".into(),
            0 => alertness + " No avoiding on Start.",
            _ if p.may_avoid() => alertness,
            _ => alertness + " Too few dice to avoid.",
        };
        let boss = if enemy.boss { " (boss)" } else { "" };
        format!("Contact roll {face}: {}{boss}, firepower {firepower}{way_past}", listed.name)
    }

    fn tell_result(&self, p: &Position, cause: Cause, face: u8) -> String {
        let (zone, ground) = (self.zone(p), self.ground(p));
        let (table, source) = match (cause, &zone.event) {
            (Cause::Combat, _) => (&ground.injuries, Source::Harm),
            (Cause::Recovery, _) => (&zone.tables.recovery, Source::Recovery),
            (Cause::Shortage, _) => (&zone.tables.shortage, Source::Harm),
            (Cause::Event, Some(event)) => (&event.table, Source::Harm),
            _ => (&self.tables.injury, Source::Harm),
        };
        let modifier = if cause == Cause::Combat { ground.modifiers.injury } else { 0 };
        let roll = if modifier == 0 { face.to_string() } else { format!("{face}{modifier:+}") };
        match table.get(face).word(source) {
            Some("none") => format!("  {roll}: no harm"),
            Some(word) => format!("  {roll}: {} -> {}", word.replace('_', " "), squad(p)),
            None => format!("  {roll}: {}", self.tell_effect(p, table.get(face))),
        }
    }

    fn tell_effect(&self, p: &Position, effect: &Effect) -> String {
        let place =
            if effect.spaces == 0 { String::new() } else { format!("; on {}", self.place(p)) };
        match effect.in_words() {
            nothing if *effect == Effect::NONE => nothing,
            words => format!("{words} -> {}; {}{place}", squad(p), stores(p)),
        }
    }
}

fn kinds(hand: Hand) -> String {
    let present = (1..).zip(FACE_NAMES).filter(|&(face, _)| hand.count(face) > 0);
    present
        .map(|(face, name)| format!("{} {name}", hand.count(face)))
        .collect::<Vec<_>>()
        .join(", ")
}

fn modified(modifier: i8) -> String {
    if modifier == 0 { String::new() } else { format!(" at {modifier:+}") }
}

fn command_dice(count: u8) -> String {
    if count == 0 {
        "no Command dice".into()
    } else {
        counted(count, "Command die", "Command dice")
    }
}

fn supplies(count: u8) -> String {
    counted(count, "supply", "supplies")
}

fn squad(p: &Position) -> String {
    format!("{} active, {} wounded", p.squad.active, p.squad.wounded)
}

fn stores(p: &Position) -> String {
    format!("{}, {} ammo", supplies(p.supplies), p.ammo)
}
