//! The game's actions, and the map as an observation has it.

use super::position::{MAX_PIECES, Phase, Position};
use super::{Battlefield, Choice};
use crate::plugin::SpaceHooks;

pub(super) const SPACES: SpaceHooks<Battlefield> = SpaceHooks {
    actions: |game| {
        ["tank_roll".into()]
            .into_iter()
            .chain(game.map.names.iter().map(|name| format!("to {name}")))
            .collect()
    },
    number: |_, _, choices, actions| {
        actions.extend(choices.iter().map(|choice| match choice {
            Choice::TankRoll => 0,
            Choice::Point(point) => 1 + u32::from(*point),
        }))
    },
    fields: |game| {
        let of_point = |name| FACTS.map(|fact| (format!("{fact}:{name}"), MAX_PIECES as u8));
        game.map.names.iter().flat_map(of_point).collect()
    },
    observe: |_, p, seat, out| observe(p, seat, out),
};

const FACTS: [&str; 9] = [
    "soldiers",
    "tanks",
    "held",
    "flag",
    "enemy_soldiers",
    "enemy_tanks",
    "enemy_held",
    "enemy_flag",
    "acting",
];

fn observe(p: &Position, seat: usize, out: &mut [f32]) {
    let is_acting = matches!(p.phase, Phase::Sprint | Phase::Step);
    for (point, facts) in (0..).zip(out.chunks_mut(FACTS.len())) {
        for (facts, team) in facts.chunks_mut(4).zip([seat, 1 - seat]) {
            let (pieces, tanks) = p.force(team, point);
            let held = p.count(team, |piece| piece.point == point && piece.is_held);
            facts.copy_from_slice(
                &[pieces - tanks, tanks, held, (p.owner(point) == Some(team)).into()]
                    .map(f32::from),
            );
        }
        facts[8] = (is_acting && p.piece().point == point).into();
    }
}
