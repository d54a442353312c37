//! The table as the studio draws it, and what it asks of a player who rolls real dice.

use super::events::Choice;
use super::layout::{Counter, Per};
use super::pool::{Face, Pool};
use super::position::{Position, Slot};
use super::program::{Operation, Options};
use super::rules::DiceGame;
use crate::data::scene::{Counters, DiceRow, Prompt, Scene, ShownFace, Track};
use crate::engine::Chance;
use crate::plugin::SceneHooks;

pub(super) const SCENES: SceneHooks<DiceGame> = SceneHooks {
    draw: Some(DiceGame::scene),
    kept: |game, _, decision, Choice(kept)| match game.decisions[decision].options {
        Options::SetAside(pool) | Options::Reroll(pool) => {
            Some(row(&game.layout.pools[pool], kept, ""))
        }
        _ => None,
    },
    prompt: Some(DiceGame::prompt),
};

/// A longer track is shown only as a number.
const MAX_SPACES_DRAWN: i32 = 120;

fn shown(face: &Face) -> ShownFace {
    face.number().map_or_else(|| ShownFace::word(&face.to_string()), ShownFace::number)
}

fn row(pool: &Pool, hand: i32, suffix: &str) -> DiceRow {
    let faces = pool
        .faces
        .iter()
        .zip(pool.hands.counts(hand))
        .flat_map(|(face, &count)| std::iter::repeat_n(shown(face), count.into()));
    DiceRow { name: format!("{}{suffix}", pool.name), faces: faces.collect() }
}

impl DiceGame {
    fn scene(&self, p: &Position) -> Scene {
        let (layout, mut scene) = (&self.layout, Scene::default());
        let seats: Vec<_> = (0..layout.seats).map(|seat| layout.seen_from(*p, seat)).collect();
        let values = |p: &Position, per: Per| -> Vec<_> {
            layout
                .counters
                .iter()
                .filter(|counter| counter.per == per)
                .map(|counter| (counter.name.replace('_', " "), p[counter.slot]))
                .collect()
        };
        for (seat, seen) in seats.iter().enumerate() {
            let owner =
                if layout.seats == 1 { "Player".into() } else { format!("Player {}", seat + 1) };
            let boxes = (!layout.boxes.is_empty()).then(|| {
                (
                    "boxes left".into(),
                    layout.boxes.len() as i32 - seen[layout.used_boxes].count_ones() as i32,
                )
            });
            scene.counters.push(Counters {
                owner,
                seat: Some(seat),
                values: values(seen, Per::Seat),
            });
            scene.counters[seat].values.extend(boxes);
        }
        let left = [("rerolls left", Slot::REROLLS_LEFT), ("turns left", Slot::TURNS_LEFT)]
            .into_iter()
            .filter(|&(_, slot)| p[slot] > 0);
        let of_turn =
            values(p, Per::Turn).into_iter().chain(left.map(|(name, slot)| (name.into(), p[slot])));
        scene.counters.push(Counters {
            owner: "Shared".into(),
            seat: (layout.seats == 1).then_some(0),
            values: values(p, Per::Game),
        });
        scene.counters.push(Counters {
            owner: "This turn".into(),
            seat: None,
            values: of_turn.collect(),
        });
        scene.counters.retain(|counters| !counters.values.is_empty());
        let rows = layout.pools.iter().flat_map(|pool| {
            [row(pool, p[pool.showing], ""), row(pool, p[pool.aside], ", set aside")]
        });
        scene.dice = rows.filter(|row| !row.faces.is_empty()).collect();
        let tracks = layout
            .counters
            .iter()
            .filter(|counter| counter.is_track && *counter.range.end() <= MAX_SPACES_DRAWN);
        scene.tracks = tracks.map(|counter| track(counter, &seats)).collect();
        if layout.seats > 1 {
            scene.title = format!("Player {} to play", p.seat() + 1);
        }
        scene
    }

    fn prompt(&self, p: &Position, chance: Chance) -> Prompt {
        match &self.program[usize::from(p.at)].operation {
            Operation::Roll(pool) | Operation::RollOnlyDie(pool) => {
                let pool = &self.layout.pools[*pool];
                Prompt {
                    question: format!("The roll of {}", pool.name),
                    outcomes: pool.sides.iter().map(|&face| shown(&pool.faces[face])).collect(),
                }
            }
            other => {
                let table = if let Operation::Consult(lookup) = other {
                    lookup.table.as_deref()
                } else {
                    None
                };
                let sides = if let Chance::Pick(sides) = chance { sides as i32 } else { 6 };
                Prompt {
                    question: format!("The roll on {}", table.unwrap_or("the table")),
                    outcomes: (1..=sides).map(ShownFace::number).collect(),
                }
            }
        }
    }
}

/// `seats` has the position as each seat sees it.
fn track(counter: &Counter, seats: &[Position]) -> Track {
    let (last, is_shared) = (*counter.range.end(), counter.per != Per::Seat || seats.len() == 1);
    let marker = |(seat, seen): (usize, &Position)| {
        (
            seen[counter.slot] as usize,
            if is_shared { "Here".into() } else { (seat + 1).to_string() },
        )
    };
    Track {
        name: counter.name.clone(),
        spaces: (0..=last)
            .map(|space| match space {
                0 => "start",
                _ if space == last => "end",
                _ if counter.special_spaces.iter().any(|own| own.contains(&space)) => "special",
                _ => "plain",
            })
            .collect(),
        markers: seats
            .iter()
            .enumerate()
            .take(if is_shared { 1 } else { seats.len() })
            .map(marker)
            .collect(),
    }
}
