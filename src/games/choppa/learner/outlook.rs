//! What the network says of the ways in which a turn can end: on each space, after injuries, and after finds.

use std::rc::Rc;

use super::casualties::MAX_SQUADS;
use super::scorer::{Model, Scorer};
use super::stakes::{AMMO_VALUED, Aftermath};
use crate::engine::{Hand, Outcome};
use crate::games::choppa::effect::Effect;
use crate::games::choppa::face::COMMAND;
use crate::games::choppa::position::{Enemy, Moment, Phase, Position, Special};
use crate::games::choppa::squad::Squad;
use crate::games::choppa::trigger::Roll;
use crate::games::choppa::{Choppa, Event, Happening};
use crate::input::RollTable;
use crate::solve::RewardModel;
use crate::solve::net::math::{squash, unsquash};

/// Further dice on a table are taken to add nothing.
pub(super) const MAX_FINDS: usize = 7;
/// The network is asked about each result up to this many times over. Beyond that, each adds a little less.
const FINDS_VALUED: usize = 2;
const FADING: f32 = 0.8;
/// So many of the latest aftermaths are kept.
const AFTERMATHS_KEPT: usize = 6;

/// What an outlook keeps from one decision to the next. It changes no value.
#[derive(Default)]
pub(super) struct Recent {
    scorer: Scorer,
    aftermaths: Vec<((Position, u32), Rc<Aftermath>)>,
}

/// What dice on a table are worth.
#[derive(Clone, Copy)]
pub(super) struct Finds {
    /// What each number of them adds to a score.
    pub shifts: [f32; MAX_FINDS + 1],
    /// What one that shows each face adds to the value.
    pub by_face: [f32; 6],
}

pub(super) struct Outlook<'a> {
    pub model: Model<'a>,
    pub recent: &'a mut Recent,
    /// How many have begun.
    pub turns: u32,
    pub rewards: RewardModel<'a, Choppa>,
}

impl Position {
    /// The squad, its stores and its place, with no dice and no enemy.
    pub(super) fn bare(&self) -> Self {
        Self {
            phase: Phase::Roll,
            hand: Hand::EMPTY,
            open_dice: Hand::EMPTY,
            settled_dice: Hand::EMPTY,
            is_rerolling: false,
            rerolls_left: 0,
            enemy: Enemy::default(),
            special: Special::default(),
            ..*self
        }
    }
}

impl Outlook<'_> {
    /// Of a position between turns, or at a checkpoint.
    pub fn score(&mut self, p: &Position) -> f32 {
        self.recent.scorer.score(&self.model, p, self.turns)
    }

    pub fn earned(&mut self, p: &Position, happening: Happening) -> f32 {
        self.rewards.of_event(p, Event(happening)) as f32 / self.model.unit
    }

    pub fn wiped_out(&mut self, p: &Position) -> f32 {
        let over = Position { squad: Squad::default(), ..*p };
        self.rewards.at_end(&over, Outcome::Lost) as f32 / self.model.unit
    }

    /// The score if the turn ends with the squad as it is. For a total, that includes what arriving earns.
    pub fn at_rest(&mut self, p: &Position, command_dice: u8) -> f32 {
        let (game, mut rest) = (self.model.game, p.bare());
        let with_dice = Position { hand: Hand::of(command_dice, COMMAND), ..rest };
        if p.spaces_to_go() > 0 || !game.holds(game.zone(p).leave_when, &with_dice) {
            return self.score(&rest);
        }
        rest = Position { phase: Phase::Recovery, ..with_dice };
        game.collect_stores(&mut rest, game.zone(p));
        self.score(&rest) + self.earned(&rest, Happening::ReachedCheckpoint)
    }

    /// For a fight on the squad's space.
    pub fn aftermath(&mut self, p: &Position) -> Rc<Aftermath> {
        let (p, model) = (p.bare(), self.model);
        if let Some((_, known)) =
            self.recent.aftermaths.iter().find(|(key, _)| *key == (p, self.turns))
        {
            return known.clone();
        }
        let casualties = model.survey.casualties(model.game, &p);
        let (mut scores, mut ammo_costs) = ([0.0; MAX_SQUADS], [0.0; AMMO_VALUED + 1]);
        for (score, &squad) in scores.iter_mut().zip(&casualties.squads) {
            *score = self.at_rest(&Position { squad, ..p }, 0);
        }
        // Ammo is spent where some harm is likely, so it is valued for a squad that has had a little.
        let hurt = casualties.hurt;
        for (spent, cost) in (0..=p.ammo).zip(&mut ammo_costs).skip(1) {
            *cost = scores[hurt]
                - self.at_rest(
                    &Position { squad: casualties.squads[hurt], ammo: p.ammo - spent, ..p },
                    0,
                );
        }
        let [after_kill, after_avoiding] =
            [Moment::Kill, Moment::Avoid].map(|on| self.triggered(&p, on));
        let aftermath = Rc::new(Aftermath {
            casualties,
            scores,
            ammo_costs,
            after_kill,
            after_avoiding,
            dead: self.wiped_out(&p),
        });
        self.recent.aftermaths.truncate(AFTERMATHS_KEPT - 1);
        self.recent.aftermaths.insert(0, ((p, self.turns), aftermath.clone()));
        aftermath
    }

    /// What a moment's triggers add to a score, each taken on its own.
    pub fn triggered(&mut self, p: &Position, moment: Moment) -> f32 {
        let game = self.model.game;
        let firing = game
            .zone(p)
            .triggers
            .iter()
            .filter(|trigger| trigger.moment == moment && game.holds(trigger.when, p));
        let dice = |roll: Option<Roll>| {
            usize::from(roll.map_or(1, |roll| roll.dice(p.squad))).min(MAX_FINDS)
        };
        firing.map(|trigger| self.finds(p, &trigger.results).shifts[dice(trigger.roll)]).sum()
    }

    /// For dice that are rolled before the turn ends on the squad's space. Each result of the table is
    /// taken on its own: with the chance of finding it once, twice and so on.
    pub fn finds(&mut self, p: &Position, table: &RollTable<Effect>) -> Finds {
        let Model { game, aim, .. } = self.model;
        let before = squash(aim, self.at_rest(p, 0));
        let (mut means, mut by_face, mut face) = ([before; MAX_FINDS + 1], [0.0; 6], 0);
        for alike in table.by_face().chunk_by(|a, b| a == b) {
            let (mut found, mut gains) = (*p, [0.0; MAX_FINDS + 1]);
            face += alike.len();
            if alike[0] == Effect::NONE {
                continue;
            }
            for times in 1..=MAX_FINDS {
                let (earlier, last) = (found, gains[times - 1]);
                game.apply(&mut found, &alike[0]);
                gains[times] = match times {
                    _ if found == earlier => last,
                    _ if found.squad.is_wiped_out() => self.wiped_out(&found) - before,
                    ..=FINDS_VALUED => squash(aim, self.at_rest(&found, 0)) - before,
                    _ => last + FADING * (last - gains[times - 2]),
                };
            }
            by_face[face - alike.len()..face].fill(gains[1]);
            // With one more die, each count of finds either stays or goes up by one.
            for (dice, mean) in means.iter_mut().enumerate().skip(1) {
                for times in 0..=MAX_FINDS - dice {
                    gains[times] += alike.len() as f32 / 6.0 * (gains[times + 1] - gains[times]);
                }
                *mean += gains[0];
            }
        }
        let scores = means.map(|mean| unsquash(aim, mean));
        Finds { shifts: scores.map(|score| score - scores[0]), by_face }
    }
}
