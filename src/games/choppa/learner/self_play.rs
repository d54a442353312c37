//! The network's own games, and the training samples that come of them: TD(λ) returns,
//! with most of the luck of the dice taken out.

use std::sync::Arc;

use super::features::Features;
use super::model::Model;
use super::valuer::{Valuer, has_dice_pending, held};
use crate::engine::{Answer, Cancel, Game, Node, Stream};
use crate::games::choppa::position::{Phase, Position};
use crate::games::choppa::squad::Squad;
use crate::games::choppa::{Choice, Choppa};
use crate::input::Result;
use crate::policy::first_best;

/// How much of a target comes from beyond the next estimate.
const LAMBDA: f32 = 0.3;

/// How often a choice is tried that does not seem best.
const EXPLORATION_RATE: f64 = 0.2;

/// How many games begin in a random later zone, so that learning need not wait for a first win.
const LATE_STARTS: f64 = 0.25;

/// A longer game is cut off here, which bounds the memory that its samples take.
const MAX_TURNS: u32 = 1000;

#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub features: Features,
    pub target: f32,
}

/// Whole games, until at least `turns` have been played.
pub(super) fn self_play(
    model: &Model,
    games: &[Arc<Choppa>],
    turns: u32,
    mut stream: Stream,
) -> Result<Vec<Sample>> {
    let (mut samples, mut played) = (Vec::new(), 0);
    while played < turns {
        let game = &*games[stream.pick(games.len() as u32) as usize];
        let start =
            if stream.happens(LATE_STARTS) { late_start(game, &mut stream) } else { game.start() };
        played += 1 + play(&mut Valuer::new(model, game), start, &mut stream, &mut samples)?;
    }
    Ok(samples)
}

fn late_start(game: &Choppa, stream: &mut Stream) -> Position {
    let mut up_to = |most: u8| stream.pick(u32::from(most) + 1) as u8;
    let size = 1 + up_to(game.limits.squad - 1);
    let wounded = up_to(size / 3);
    let [supplies, ammo] =
        [game.limits.supplies, game.limits.ammo].map(|limit| up_to(limit).min(up_to(limit)));
    let mut p = Position::at_start(Squad { active: size - wounded, wounded }, supplies, ammo);
    (p.phase, p.zones_passed) = (Phase::Deal, up_to(game.difficulty.zones - 1));
    for place in 0..p.zones_passed {
        let Ok(zone) = game
            .next_zone::<std::convert::Infallible>(p.dealt, place, |among| Ok(stream.pick(among)));
        p.dealt |= 1 << zone;
    }
    p
}

/// Adds a sample for the position after each choice, and gives the turns played.
fn play(
    valuer: &mut Valuer,
    mut p: Position,
    stream: &mut Stream,
    samples: &mut Vec<Sample>,
) -> Result<u32> {
    let (game, layout, mut answer) = (valuer.game(), valuer.layout(), None);
    let first_turn = game.turn_limit().saturating_sub(MAX_TURNS);
    let mut turns = first_turn;
    let (mut choices, mut values) = (Vec::new(), Vec::new());
    // For each sample, and then for the end: its estimate, and what was earned since the one before.
    let (mut trail, mut earned, mut is_due) = (Vec::new(), 0.0, false);
    loop {
        let turns_before = turns;
        let (node, reward) = valuer.step(&mut p, &mut turns, answer);
        if turns > turns_before {
            Cancel::check_thread()?;
        }
        earned += reward;
        if let Node::Over(_) = node {
            break;
        }
        if is_due && !has_dice_pending(&p) {
            trail.push((valuer.value_noting(&p, new_sample(samples)), std::mem::take(&mut earned)));
            is_due = false;
        }
        answer = Some(match node {
            Node::Decision(_, decision) => {
                valuer.list_candidates(&p, decision, &mut choices);
                valuer.appraise(&p, &choices, &mut values);
                let best = first_best(&values);
                let chosen = if stream.happens(EXPLORATION_RATE) {
                    plausible(&values, best, stream)
                } else {
                    best
                };
                // What exploring gave away is credited back, so that the targets are those of the best play.
                earned += values[best] - values[chosen];
                is_due = p.phase != Phase::Keep;
                if let Choice::Keep(kept) = choices[chosen] {
                    let features = new_sample(samples);
                    layout.add_setting(features, game, &p);
                    layout.add_keep(features, game, &p, held(&p, kept), p.rerolls_left - 1);
                    trail.push((values[chosen], std::mem::take(&mut earned)));
                }
                Answer::Choice(choices[chosen])
            }
            Node::Chance(chance) => {
                let luck = chance.sample(stream);
                earned -= valuer.control_variate(&p, luck, stream, &mut values);
                Answer::Luck(luck)
            }
            Node::Over(_) => unreachable!("the game goes on"),
        });
    }
    let mut target = earned;
    for (sample, (value, earned_before)) in samples.iter_mut().rev().zip(trail.into_iter().rev()) {
        sample.target = target;
        target = earned_before + value + LAMBDA * (target - value);
    }
    Ok(turns - first_turn)
}

/// Its target is filled in when the game has ended.
fn new_sample(samples: &mut Vec<Sample>) -> &mut Features {
    let place = samples.len();
    samples.push(Sample { features: Features::default(), target: 0.0 });
    &mut samples[place].features
}

/// The better of two other choices drawn at random.
fn plausible(values: &[f32], best: usize, stream: &mut Stream) -> usize {
    let mut other =
        || (best + 1 + stream.pick((values.len() as u32 - 1).max(1)) as usize) % values.len();
    let (first, second) = (other(), other());
    if values[second] > values[first] { second } else { first }
}
