//! The network's own games, and the training samples that come of them: TD(λ) returns,
//! with most of the luck of the dice taken out.

use std::ops::Range;

use super::casualties::DICE;
use super::scorer::Model;
use super::table_network::TableNetwork;
use super::valuer::{Memory, Valuer};
use crate::engine::{Answer, Cancel, Chance, Game, Hand, Luck, Node, Stream};
use crate::games::choppa::face::CONTACT;
use crate::games::choppa::position::{Moment, Phase, Position};
use crate::games::choppa::squad::Squad;
use crate::games::choppa::{Choice, Choppa, Decision};
use crate::input::Result;
use crate::solve::net::Input;
use crate::solve::net::math::squash;

/// How much of a target comes from beyond the next estimate.
const LAMBDA: f32 = 0.5;
/// How often a choice is tried that does not seem best.
const EXPLORATION_RATE: f64 = 0.1;
/// How many games begin in a random later zone, so that learning need not wait for a first win.
const LATE_STARTS: f64 = 0.5;
/// A longer game is given up here, and counts as the network says.
const MAX_TURNS: u32 = 300;
/// In a larger deck the luck of a deal takes too long to work out.
const MAX_ZONES_COMPARED: u32 = 16;

pub(super) struct Sample {
    pub inputs: Range<usize>,
    pub target: f32,
}

#[derive(Default)]
pub(super) struct Samples {
    pub all: Vec<Sample>,
    pub inputs: Vec<Input>,
}

/// Plays whole games, and notes their samples.
pub(super) struct SelfPlay<'a> {
    pub samples: &'a mut Samples,
    pub stream: &'a mut Stream,
    pub memory: &'a mut Memory,
    /// If there is one, its values are the targets.
    pub teacher: Option<&'a TableNetwork>,
}

/// One game under way.
struct Trail<'a> {
    valuer: Valuer<'a>,
    samples: &'a mut Samples,
    stream: &'a mut Stream,
    teacher: Option<&'a TableNetwork>,
    /// For each sample: its estimate, and what was earned since the one before.
    estimates: Vec<(f32, f32)>,
    /// Since the last sample, less the luck, and with what exploring gave away credited back.
    earned: f32,
    /// What the roll that has just been made was expected to be worth.
    expected: Option<f32>,
    choices: Vec<Choice>,
    values: Vec<f32>,
}

impl SelfPlay<'_> {
    /// Gives the turns played.
    pub fn play(&mut self, model: Model) -> Result<u32> {
        let (game, stream) = (model.game, &mut *self.stream);
        let (start, turns) =
            if stream.happens(LATE_STARTS) { late_start(game, stream) } else { (game.start(), 0) };
        let mut trail = Trail {
            valuer: Valuer::new(model, self.memory, turns),
            samples: self.samples,
            stream,
            teacher: self.teacher,
            estimates: Vec::new(),
            earned: 0.0,
            expected: None,
            choices: Vec::new(),
            values: Vec::new(),
        };
        trail.play(start)?;
        trail.set_targets();
        Ok(trail.valuer.outlook.turns - turns)
    }
}

/// A position before a deal, and the turns that have gone.
fn late_start(game: &Choppa, stream: &mut Stream) -> (Position, u32) {
    let mut up_to = |most: u8| stream.pick(u32::from(most) + 1) as u8;
    let size = 1 + up_to(game.limits.squad - 1).min(up_to(game.limits.squad.saturating_mul(2)));
    let wounded = up_to(size).min(up_to(size / 2 + 1));
    let [supplies, ammo] =
        [game.limits.supplies, game.limits.ammo].map(|limit| up_to(limit).min(up_to(limit)));
    let mut p = Position::at_start(Squad { active: size - wounded, wounded }, supplies, ammo);
    (p.phase, p.zones_passed) = (Phase::Deal, up_to(game.difficulty.zones - 1));
    for place in 0..p.zones_passed {
        let Ok(zone) = game
            .next_zone::<std::convert::Infallible>(p.dealt, place, |among| Ok(stream.pick(among)));
        p.dealt |= 1 << zone;
    }
    let turns = game.turn_limit() * u32::from(p.zones_passed) / u32::from(game.difficulty.zones);
    (p, stream.pick(turns + 1))
}

impl Trail<'_> {
    fn play(&mut self, mut p: Position) -> Result<()> {
        let (mut answer, last_turn) = (None, self.valuer.outlook.turns + MAX_TURNS);
        loop {
            let mut turns = self.valuer.outlook.turns;
            let passage = self.valuer.step(&mut p, &mut turns, answer);
            let mut counted = 0.0;
            for (waypoint, earned) in [passage.arrived, passage.began].iter().flatten() {
                self.earned += earned - std::mem::replace(&mut counted, *earned);
                self.note(waypoint);
            }
            self.earned += passage.earned - counted;
            let has_begun_turn = std::mem::replace(&mut self.valuer.outlook.turns, turns) < turns;
            if has_begun_turn {
                Cancel::check_thread()?;
            }
            answer = Some(match passage.node {
                Node::Over(_) => return Ok(()),
                _ if has_begun_turn && turns >= last_turn => {
                    self.earned += self.valuer.value(&p.bare());
                    return Ok(());
                }
                Node::Decision(_, decision) => Answer::Choice(self.decide(&p, decision)),
                Node::Chance(chance) => Answer::Luck(self.roll(&p, chance)),
            });
        }
    }

    fn note(&mut self, p: &Position) {
        let (model, Samples { all, inputs }) = (self.valuer.outlook.model, &mut *self.samples);
        let first = inputs.len();
        model.describe(p, self.valuer.outlook.turns, inputs);
        let target = self.teacher.map_or(0.0, |teacher| teacher.value(model.game, p));
        all.push(Sample { inputs: first..inputs.len(), target });
        self.estimates.push((self.valuer.value(p), std::mem::take(&mut self.earned)));
    }

    fn decide(&mut self, p: &Position, decision: Decision) -> Choice {
        let best = self.valuer.choose(p, decision, &mut self.choices, &mut self.values);
        let explores = self.stream.happens(EXPLORATION_RATE);
        let chosen = if explores { plausible(&self.values, best, self.stream) } else { best };
        self.earned += self.values[best] - self.values[chosen];
        if decision == Decision::Keep {
            let expected = self.expected.replace(self.values[chosen]);
            self.earned -= expected.map_or(0.0, |expected| self.values[best] - expected);
            if self.choices[chosen] == Choice::Keep(p.hand.without(CONTACT)) {
                self.expected = None;
            }
        }
        self.choices[chosen]
    }

    fn roll(&mut self, p: &Position, chance: Chance) -> Luck {
        let luck = chance.sample(self.stream);
        let is_between_zones = match p.phase {
            Phase::Trigger => matches!(p.special.moment, Moment::Enter | Moment::Checkpoint),
            phase => matches!(phase, Phase::Crash | Phase::Deal | Phase::Shortage | Phase::Event),
        };
        if is_between_zones && !p.has_dice_pending() {
            self.note(p);
        }
        self.earned -= match (p.phase, luck, chance) {
            (Phase::Roll, Luck::Dice(dice), _) => self.luck_of_turn(p, dice),
            (_, Luck::Pick(picked), Chance::Pick(among @ ..=MAX_ZONES_COMPARED)) => {
                let worths: Vec<f32> =
                    (0..among).map(|pick| self.valuer.standing(p, Luck::Pick(pick))).collect();
                worths[picked as usize] - worths.iter().sum::<f32>() / among as f32
            }
            (_, Luck::Dice(dice), _) => self.luck_of_dice(p, dice, luck),
            (_, Luck::Die(face), _) => self.luck_of_dice(p, Hand::of(1, face), luck),
            _ => 0.0,
        };
        luck
    }

    /// What the dice are worth above the average. Its mean is 0 however poor the network is, so
    /// taking it from a target removes noise and adds no bias.
    fn luck_of_dice(&mut self, p: &Position, fallen: Hand, luck: Luck) -> f32 {
        let Model { game, aim, .. } = self.valuer.outlook.model;
        let is_final =
            game.rounds_left(p) == 0 && !p.is_rerolling && usize::from(fallen.len()) < DICE;
        let by_face = match (p.phase, luck) {
            (Phase::Fire | Phase::FireAgain, _) => {
                let aftermath = self.valuer.outlook.aftermath(p);
                let volley = self.valuer.outlook.volley(p, &aftermath, 0);
                let left = usize::from(p.enemy.firepower)
                    .saturating_sub(fallen.total(&game.ground(p).hits).into());
                return volley.by_firepower.map_or(0.0, |values| values[left] - volley.mean);
            }
            (Phase::Injury, _)
                if is_final
                    && game
                        .ground(p)
                        .injuries
                        .by_face()
                        .iter()
                        .all(|result| result.fate.is_some()) =>
            {
                let (outlook, mut left) = (&mut self.valuer.outlook, p.bare());
                let mean = outlook.aftermath(p).stakes(aim, p.terrain, [0.0; 2], [0.0; 2]).injured
                    [usize::from(fallen.len())];
                fallen
                    .highest_first()
                    .for_each(|face| _ = game.apply(&mut left, game.ground(p).injuries.get(face)));
                let is_over = left.squad.is_wiped_out();
                return if is_over {
                    outlook.wiped_out(&left)
                } else {
                    squash(aim, outlook.at_rest(&left, 0))
                } - mean;
            }
            (Phase::Salvage, _) => self.valuer.outlook.finds(p, &game.zone(p).salvage).by_face,
            (_, Luck::Die(_)) => self.valuer.by_face(p, Luck::Die),
            _ => {
                let others = self.stream.dice(fallen.len() - 1);
                self.valuer.by_face(p, |face| Luck::Dice(others + Hand::of(1, face)))
            }
        };
        let due = f32::from(fallen.len()) / 6.0;
        (1..).zip(by_face).map(|(face, value)| (f32::from(fallen.count(face)) - due) * value).sum()
    }

    /// That of a roll which a keep follows is left to be taken out there.
    fn luck_of_turn(&mut self, p: &Position, dice: Hand) -> f32 {
        let Valuer { outlook, keeps, .. } = &mut self.valuer;
        let (model, hand) = (outlook.model, p.hand + dice);
        if model.threat(p).unit > 1 {
            self.expected = None;
            return 0.0;
        }
        keeps.survey_turn(outlook, p);
        let value = keeps.of_final(&model, p, hand);
        if p.rerolls_left == model.game.zone(p).turn.rerolls {
            self.expected = Some(keeps.before_first_roll(p.rerolls_left));
        }
        let is_last = p.rerolls_left == 0 || hand.without(CONTACT).is_empty();
        self.expected.take_if(|_| is_last).map_or(0.0, |expected| value - expected)
    }

    fn set_targets(&mut self) {
        let mut target = self.earned;
        let samples = self.samples.all.iter_mut().rev().filter(|_| self.teacher.is_none());
        for (sample, &(value, earned_before)) in samples.zip(self.estimates.iter().rev()) {
            sample.target = target;
            target = earned_before + value + LAMBDA * (target - value);
        }
    }
}

/// The better of two other choices drawn at random.
fn plausible(values: &[f32], best: usize, stream: &mut Stream) -> usize {
    let mut other =
        || (best + 1 + stream.pick((values.len() as u32 - 1).max(1)) as usize) % values.len();
    let (first, second) = (other(), other());
    if values[second] > values[first] { second } else { first }
}
