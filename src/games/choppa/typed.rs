//! A position as a player at the table types it, in flags or in a file.

use super::Choppa;
use super::enemy::{Contact, usual_rounds};
use super::face::{CONTACT, ENGAGE, MARCH, SALVAGE, STEALTH};
use super::position::{Enemy, NO_FORK, Phase, Position};
use super::tables::MAX_OF_ANYTHING;
use crate::engine::Hand;
use crate::input::{Error, Field, Result, and_list, every, unknown_name};
use crate::plugin::{Flag, Typed};

pub(super) const FLAGS: &[Flag] = &[
    Flag::new("zone", "ID", "The zone that the squad is in"),
    Flag::new("path", "NAME", "The path that it has taken"),
    Flag::new("space", "N", "Spaces from Start"),
    Flag::new("active", "N", "Members who are not wounded"),
    Flag::new("wounded", "N", "Members who are wounded"),
    Flag::new("supplies", "N", "Supplies held"),
    Flag::new("ammo", "N", "Ammo held"),
    Flag::new("played", "ZONE,ZONE", "The zones already crossed"),
    Flag::new("zones-left", "N", "Zones still to cross, this one included"),
    Flag::new("turn", "N", "The number of this turn, which counts towards the turn limit"),
    Flag::new("dice", "1,2,3", "The turn's dice that have not been spent"),
    Flag::new("rerolls-left", "N", "How often they may still be rerolled"),
    Flag::new("decision", "NAME", "The decision at hand, if it is not the next after the roll"),
    Flag::new("firepower", "N", "In a contact: the firepower that the enemy has left"),
    Flag::new("alertness", "N", "To avoid: the dice that it takes, with modifiers"),
    Flag::new("boss-round", "N", "In a contact: 1 or 2 with a boss, and 0 with any other"),
    Flag::new("contact", "ROLL", "In a contact with special rules: the roll that named it"),
    Flag::new("round", "N", "With --contact: the round of the fight, from 1"),
    Flag::new("rolled", "1,2,3", "Dice just rolled on a table, which could be rerolled"),
];

const DECISIONS: [(&str, Phase); 11] = [
    ("keep", Phase::Keep),
    ("reroll_salvage", Phase::Salvage),
    ("search", Phase::Search),
    ("march", Phase::March),
    ("heal", Phase::Heal),
    ("avoid", Phase::Avoid),
    ("ammo", Phase::Ammo),
    ("combat", Phase::Press),
    ("reroll_injury", Phase::Injury),
    ("reroll_recovery", Phase::Recovery),
    ("reroll_shortage", Phase::Shortage),
];

impl Choppa {
    /// What is left out is as at the start of a game.
    pub(super) fn read_position(&self, file: &Field) -> Result<Typed<Self>> {
        let (mut p, mut assumed) = (self.start, Vec::new());
        let count = |key: &str, most: u8, usual: u8| {
            file.optional(key).map_or(Ok(usual), |field| field.whole(0..=most))
        };
        p.squad.wounded = count("wounded", self.limits.squad, 0)?;
        let room = self.limits.squad - p.squad.wounded;
        p.squad.active = count("active", room, p.squad.active.min(room))?;
        (p.supplies, p.ammo) = (
            count("supplies", self.limits.supplies, p.supplies)?,
            count("ammo", self.limits.ammo, p.ammo)?,
        );
        if p.squad.is_wiped_out() {
            return Err(file
                .get("active")?
                .refuse("is 0, and with nobody wounded the game is over"));
        }
        let held = [
            ("active", p.squad.active),
            ("wounded", p.squad.wounded),
            ("supplies", p.supplies),
            ("ammo", p.ammo),
        ];
        let left_out = held.iter().filter(|(key, _)| file.optional(key).is_none());
        let left_out = and_list(left_out.map(|(key, count)| format!("{count} {key}")));
        if !left_out.is_empty() {
            assumed.push(format!("Not given, so as at the start of a game: {left_out}."));
        }
        self.read_deal(file, &mut p, &mut assumed)?;
        self.read_place(file, &mut p, &mut assumed)?;
        self.read_dice(file, &mut p, &mut assumed)?;
        Ok((p, assumed))
    }

    fn zone_named(&self, field: &Field, id: &str) -> Result<u8> {
        let ids = || self.zones.iter().map(|zone| zone.id.as_str());
        let found = ids().position(|known| known == id).map(|zone| zone as u8);
        found.ok_or_else(|| unknown_name("zone", id, ids()).at(&field.place()))
    }

    fn read_deal(&self, file: &Field, p: &mut Position, assumed: &mut Vec<String>) -> Result<()> {
        let named = file
            .optional("zone")
            .map(|field| self.zone_named(&field, field.text()?))
            .transpose()?;
        p.zone = named.or(self.route.as_ref().map(|route| route[0])).unwrap_or(0);
        if named.is_none() {
            assumed.push(format!("No zone is given, so it is {}.", self.zone(p).id));
        }
        let left = file
            .optional("zones_left")
            .map(|field| field.whole(1..=self.difficulty.zones))
            .transpose()?;
        let listed = file
            .optional("played")
            .map(|field| every(words(&field).iter().map(|id| self.zone_named(&field, id))))
            .transpose()?;
        let played: Vec<u8> = match (&self.route, &listed) {
            (Some(route), _) if !route.contains(&p.zone) => {
                return Err(file.get("zone")?.refuse("is not on the route"));
            }
            (Some(route), _) => route.iter().copied().take_while(|&zone| zone != p.zone).collect(),
            (None, Some(listed)) => listed.clone(),
            (None, None) => (0..)
                .filter(|&zone| zone != p.zone)
                .take(left.map_or(0, |left| self.difficulty.zones - left).into())
                .collect(),
        };
        (p.zones_passed, p.dealt) = (
            played.len().min(200) as u8,
            played.iter().fold(1 << p.zone, |dealt, zone| dealt | 1 << zone),
        );
        if p.dealt.count_ones() as usize != played.len() + 1
            || p.zones_passed >= self.difficulty.zones
            || listed.as_ref().is_some_and(|listed| *listed != played)
        {
            return Err(file
                .get("played")?
                .refuse("must be different zones that can have come before this one"));
        }
        if left.is_some_and(|left| left != self.zones_left(p)) {
            return Err(file
                .get("zones_left")?
                .refuse(format!("must be {}, by the zones played", self.zones_left(p))));
        }
        if self.route.is_none() && listed.is_none() && self.zones_left(p) > 1 {
            if !played.is_empty() {
                return Err(file
                    .get("zones_left")?
                    .refuse("does not say which zones can still come")
                    .hint("name the zones already crossed with --played, or `played` in a file"));
            }
            assumed.push("No played zones are given, so this is the first.".into());
        }
        Ok(())
    }

    fn read_place(&self, file: &Field, p: &mut Position, assumed: &mut Vec<String>) -> Result<()> {
        self.put_on_start(p);
        let (zone, named) = (self.zone(p), file.optional("path"));
        let names: Vec<(&str, u8)> =
            zone.paths.iter().map(|path| path.name.as_str()).zip(0..).collect();
        let path = named.as_ref().map_or(Ok(0), |field| field.word(&names))?;
        let space = file.whole_or_zero("space", 0..=zone.paths[usize::from(path)].length())?;
        if named.is_some() || space > p.fork {
            assumed.extend(
                named.is_none().then(|| format!("No path is given, so it is {}.", names[0].0)),
            );
            (p.path, p.fork) = (path, NO_FORK);
        }
        self.move_to(p, p.path, space);
        Ok(())
    }

    fn read_dice(&self, file: &Field, p: &mut Position, assumed: &mut Vec<String>) -> Result<()> {
        let Some(dice) = file.optional("dice") else {
            p.phase = Phase::NewTurn;
            return self.check_turn_can_begin(file, p);
        };
        p.hand = faces(&dice, self.zone(p).turn.dice)?;
        let decision = file.optional("decision").map(|field| field.word(&DECISIONS)).transpose()?;
        let usual = if decision.is_none_or(|phase| phase == Phase::Keep) {
            self.zone(p).turn.rerolls
        } else {
            0
        };
        p.rerolls_left =
            file.optional("rerolls_left").map_or(Ok(usual), |field| field.whole(0..=usual))?;
        p.phase = decision.unwrap_or(if p.rerolls_left > 0 { Phase::Keep } else { Phase::Search });
        if p.phase == Phase::Keep && p.hand.len() != self.zone(p).turn.dice {
            return Err(dice.refuse(format!(
                "must list {} dice, not {}",
                self.zone(p).turn.dice,
                p.hand.len()
            )));
        }
        if p.phase < Phase::Heal {
            self.check_turn_can_begin(file, p)?;
        }
        let spent = [
            (Phase::Salvage, SALVAGE),
            (Phase::Heal, MARCH),
            (Phase::Avoid, CONTACT),
            (Phase::Press, STEALTH),
            (Phase::Press, ENGAGE),
        ];
        let unspent = spent
            .iter()
            .filter(|(from, _)| p.phase >= *from)
            .fold(p.hand, |hand, &(_, face)| hand.without(face));
        if unspent != p.hand() && p.phase != Phase::Salvage {
            assumed.push(format!(
                "These dice are taken as spent, with their results in the position: {}.",
                p.hand - unspent
            ));
        }
        p.hand = unspent;
        if p.phase.is_of_contact() {
            let alertness = if p.phase == Phase::Avoid {
                file.get("alertness")?.whole(0..=MAX_OF_ANYTHING)?
            } else {
                0
            };
            p.enemy = Enemy {
                firepower: file.get("firepower")?.whole(1..=MAX_OF_ANYTHING)?,
                alertness,
                ..Enemy::default()
            };
        } else if let Some(field) = ["firepower", "alertness", "boss_round", "contact", "round"]
            .iter()
            .find_map(|key| file.optional(key))
        {
            return Err(field
                .refuse("is only for a decision in a contact")
                .hint("name the decision with --decision, or `decision` in a file"));
        }
        if p.phase == Phase::Ammo && !self.zone(p).turn.ammo_allowed {
            return Err(file
                .get("decision")?
                .refuse("never comes up here, where ammo may not be spent"));
        }
        if p.phase == Phase::Ammo {
            p.hand = p.hand.without(STEALTH) + Hand::of(p.hand.count(STEALTH), ENGAGE);
        }
        let is_named = p.phase.is_of_contact() && self.read_contact(file, p)?;
        self.read_batch(file, p)?;
        if p.phase.is_of_contact() && !is_named {
            let round = self.read_boss_round(file, p, assumed)?;
            (p.enemy.boss, p.enemy.rounds_fought) = (round > 0, u8::from(round == 2));
        }
        Ok(())
    }

    /// Whether the enemy is named by its roll. That is needed wherever some enemy fights by special rules.
    fn read_contact(&self, file: &Field, p: &mut Position) -> Result<bool> {
        let contacts = &self.zone(p).contacts;
        let Some(field) = file.optional("contact") else {
            if let Some(round) = file.optional("round") {
                return Err(round
                    .refuse("needs the roll that named the enemy")
                    .hint("add --contact"));
            }
            let is_odd = |contact: &Contact| {
                contact.rounds != usual_rounds(contact.boss) || contact.injury_dice != 1
            };
            return match contacts.by_face().iter().find(|contact| is_odd(contact)) {
                Some(odd) => Err(file
                    .get("firepower")?
                    .refuse(format!("could be that of {}, who fights by special rules", odd.name))
                    .hint("add --contact with the roll that named the enemy, and --round if it is not the first")),
                None => Ok(false),
            };
        };
        let face = field.whole(1..=6)?;
        let contact = contacts.get(face);
        if contact.is_nobody || (contact.is_unavoidable && p.phase == Phase::Avoid) {
            return Err(
                field.refuse(format!("is {}, where this decision never comes up", contact.name))
            );
        }
        if let Some(other) = file.optional("boss_round") {
            return Err(other.refuse("does not go with `contact`").hint("give --round instead"));
        }
        let last = if p.phase == Phase::Avoid { 1 } else { contact.rounds };
        p.enemy.rounds_fought = file.whole_or("round", 1..=last, 1)? - 1;
        (p.enemy.boss, p.special.contact) =
            (contact.boss, if contact.is_special { face } else { 0 });
        if p.enemy.firepower.checked_mul(contact.injury_dice).is_none() {
            return Err(file
                .get("firepower")?
                .refuse(format!("is more than {} can have", contact.name)));
        }
        Ok(true)
    }

    /// 0 for an enemy that is no boss. It may be left out only where no second round can follow.
    fn read_boss_round(&self, file: &Field, p: &Position, assumed: &mut Vec<String>) -> Result<u8> {
        if let Some(field) = file.optional("boss_round") {
            return field.whole(0..=if p.phase == Phase::Avoid { 1 } else { 2 });
        }
        let contacts = (1..=6).map(|face| self.zone(p).contacts.get(face));
        let weakest_boss = contacts.filter(|contact| contact.boss).map(|boss| boss.firepower).min();
        let Some(weakest_boss) = weakest_boss else { return Ok(0) };
        let has_fired = p.phase > Phase::Ammo;
        if has_fired || p.enemy.firepower >= weakest_boss {
            return Err(file
                .get("firepower")?
                .refuse("could be that of a boss, who fights a second round")
                .hint("add --boss-round 1 or --boss-round 2 for a boss, and --boss-round 0 for any other enemy; in a file the key is `boss_round`"));
        }
        // The first round spends every Engage die.
        if p.phase == Phase::Ammo && p.hand.count(ENGAGE) == 0 {
            assumed.push(
                "No boss round is given. This is the fight's last round either way; a kill is scored as that of no boss."
                    .into(),
            );
        }
        Ok(0)
    }

    fn check_turn_can_begin(&self, file: &Field, p: &Position) -> Result<()> {
        if p.spaces_to_go() > 0 || self.zone(p).leave_when.is_some() {
            Ok(())
        } else {
            Err(file.get("space")?.refuse("is the Checkpoint, where no turn begins"))
        }
    }

    fn read_batch(&self, file: &Field, p: &mut Position) -> Result<()> {
        let due = match p.phase {
            Phase::Press
                if file.optional("rolled").is_none() || !self.zone(p).turn.command_rerolls =>
            {
                return Ok(());
            }
            Phase::Salvage | Phase::Press | Phase::Shortage => None,
            Phase::Injury => Some(p.enemy.firepower * self.injury_dice(p)),
            Phase::Recovery => Some(p.squad.wounded),
            _ => {
                return file.optional("rolled").map_or(Ok(()), |field| {
                    Err(field.refuse("is only for a decision about rerolling"))
                });
            }
        };
        let rolled = file.get("rolled")?;
        p.open_dice = faces(
            &rolled,
            if p.phase == Phase::Salvage {
                self.zone(p).turn.dice - p.hand.len()
            } else {
                MAX_OF_ANYTHING
            },
        )?;
        let count = p.open_dice.len();
        let hits =
            if p.phase == Phase::Press { p.open_dice.total(&self.ground(p).hits) } else { 0 };
        if count == 0
            || due.is_some_and(|due| due != count)
            || hits > (u8::MAX - p.enemy.firepower).into()
        {
            return Err(rolled.refuse("must be the dice that were rolled: one for each point of firepower left, or each wounded member"));
        }
        match p.phase {
            Phase::Salvage => p.hand = p.hand + Hand::of(count, SALVAGE),
            Phase::Shortage if self.zones_left(p) == 1 => {
                return Err(Error::refusal("there is no upkeep in the last zone"));
            }
            Phase::Shortage => p.shortfall = count,
            _ => {}
        }
        if p.phase.is_of_checkpoint() {
            self.move_to(p, p.path, p.space + p.to_go);
        }
        Ok(())
    }
}

/// A list, or one text with commas or spaces in it.
fn words(field: &Field) -> Vec<String> {
    let items = field.items(0..=usize::MAX).unwrap_or_else(|_| vec![field.clone()]);
    let texts = items.iter().map(|item| item.text().unwrap_or(item.as_written()));
    texts
        .flat_map(|text| text.split([',', ' ']))
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}

fn faces(field: &Field, most: u8) -> Result<Hand> {
    let words = words(field);
    if words.len() > most.into() {
        return Err(
            field.refuse(format!("lists {} dice, and there can be only {most}", words.len()))
        );
    }
    let face = |word: &String| {
        word.parse()
            .ok()
            .filter(|face| (1..=6).contains(face))
            .ok_or_else(|| field.refuse(format!("has `{word}`, which is not a face from 1 to 6")))
    };
    words.iter().map(face).collect()
}
