//! The table as the studio draws it, and what it asks of a player who rolls real dice.

use super::face::CONTACT;
use super::narration::FACE_NAMES;
use super::position::{Enemy, NO_FORK, Phase, Position};
use super::{Choice, Choppa};
use crate::data::scene::{Counters, DiceRow, Prompt, Scene, ShownFace, Track};
use crate::engine::{Chance, Hand};
use crate::plugin::SceneHooks;

pub(super) const SCENES: SceneHooks<Choppa> = SceneHooks {
    draw: Some(Choppa::scene),
    kept: |_, p, _, choice| {
        let Choice::Keep(kept) = choice else { return None };
        Some(hand(kept + Hand::of(p.hand.count(CONTACT), CONTACT)))
    },
    prompt: Some(Choppa::prompt),
};

fn named(face: u8) -> ShownFace {
    ShownFace { word: FACE_NAMES[usize::from(face) - 1].into(), ..ShownFace::number(face) }
}

fn row(name: &str, dice: Hand, show: fn(u8) -> ShownFace) -> DiceRow {
    let faces = (1..=6).flat_map(|face| std::iter::repeat_n(show(face), dice.count(face).into()));
    DiceRow { name: name.into(), faces: faces.collect() }
}

fn hand(dice: Hand) -> DiceRow {
    row("Hand", dice, named)
}

fn counters(owner: &str, seat: Option<usize>, values: &[(&str, u8)]) -> Counters {
    Counters {
        owner: owner.into(),
        seat,
        values: values.iter().map(|&(name, count)| (name.into(), count.into())).collect(),
    }
}

impl Choppa {
    fn scene(&self, p: &Position) -> Scene {
        let held = [
            ("active", p.active()),
            ("wounded", p.wounded()),
            ("supplies", p.supplies),
            ("ammo", p.ammo),
        ];
        let mut scene =
            Scene { counters: vec![counters("Squad", Some(0), &held)], ..Scene::default() };
        if p.phase == Phase::Deal || p.dealt == 0 {
            scene.title = if p.phase == Phase::Deal {
                format!("Before zone {} of {}", p.zones_passed + 1, self.difficulty.zones)
            } else {
                "The crash".into()
            };
            return scene;
        }
        let zone = self.zone(p);
        (scene.title, scene.card) = (
            format!("Zone {} of {}: {}", p.zones_passed + 1, self.difficulty.zones, zone.name),
            Some(zone.id.clone()),
        );
        if matches!(p.phase, Phase::Roll | Phase::Keep) {
            scene.counters.push(counters("This turn", None, &[("rerolls left", p.rerolls_left)]));
        } else if p.phase.is_of_contact() && p.phase != Phase::Contact {
            let can_be_avoided = p.phase == Phase::Avoid && p.enemy.alertness != Enemy::UNAVOIDABLE;
            let facts = [("firepower", p.enemy.firepower), ("alertness", p.enemy.alertness)];
            scene.counters.push(counters(
                if p.enemy.boss { "Boss" } else { "Enemy" },
                None,
                &facts[..1 + usize::from(can_be_avoided)],
            ));
        }
        let rows = [
            hand(p.hand),
            row("Just rolled", p.open_dice, ShownFace::number),
            row("Rerolled", p.settled_dice, ShownFace::number),
        ];
        scene.dice = rows.into_iter().filter(|row| !row.faces.is_empty()).collect();
        for (number, path) in (0..).zip(&zone.paths) {
            let between = path.track[1..path.track.len() - 1].iter().map(|space| space.word());
            let is_here = p.fork != NO_FORK || p.path == number;
            scene.tracks.push(Track {
                name: path.name.clone(),
                spaces: ["start"].into_iter().chain(between).chain(["checkpoint"]).collect(),
                markers: Vec::from_iter(is_here.then(|| (p.space.into(), "Squad".into()))),
            });
        }
        scene
    }

    fn prompt(&self, p: &Position, _: Chance) -> Prompt {
        if p.phase == Phase::Deal {
            let undealt = (0..)
                .zip(self.zones.iter())
                .filter(|(number, _): &(u32, _)| p.dealt >> number & 1 == 0);
            return Prompt {
                question: "Which card was drawn?".into(),
                outcomes: undealt.map(|(_, zone)| ShownFace::word(&zone.name)).collect(),
            };
        }
        let zone = self.zone(p);
        let purpose = match p.phase {
            _ if p.is_rerolling => "The reroll",
            Phase::Crash => "The crash roll",
            Phase::Roll => "The turn's dice",
            Phase::Salvage => "The salvage roll",
            Phase::Contact if p.special.contact == 0 => "The contact roll",
            Phase::Contact => "The roll for firepower",
            Phase::Injury => "The injury roll",
            Phase::Recovery => "The recovery roll",
            Phase::Shortage => "The shortage roll",
            Phase::Event => zone.event.as_ref().map_or("The event", |event| &event.name),
            Phase::Trigger => &zone.triggers[usize::from(p.special.trigger)].name,
            _ => "The combat roll",
        };
        Prompt {
            question: purpose.into(),
            outcomes: (1..=6)
                .map(if p.phase == Phase::Roll { named } else { ShownFace::number })
                .collect(),
        }
    }
}
