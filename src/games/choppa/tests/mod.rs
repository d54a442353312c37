//! The rulings, case by case: positions are set up, and dice and choices are given one at a time.

mod checkpoint;
mod contact;
mod harm;
mod odds;
mod special;
mod turn;

use super::position::Phase;
use super::squad::Squad;
use super::{Choice, Choppa, Decision, Event, Happening, Position};
use crate::engine::{Chance, Game, Node, Outcome, hand};
use crate::plugin::Simulation;

/// A game of the shipped rules, with Cartel Fields made plain so that a test says all that matters.
type Sitting = crate::engine::Sitting<Choppa>;

/// Six plain spaces; every contact has firepower 3 and alertness 3. The reroll of the turn's
/// dice is off, so a test rolls the hand that it wants.
const PLAIN_ZONE: [&str; 4] = [
    "turn.rerolls=0",
    "difficulties.normal.crash_dice=0",
    "zones.cartel.paths=[{ name = 'road', spaces = 'plain plain plain plain plain plain' }]",
    "zones.cartel.contacts={ 1-6 = { name = 'Foe', firepower = 3, alertness = 3 } }",
];

impl Sitting {
    /// In Cartel Fields, with the Dead Village to follow.
    fn new(settings: &[&str]) -> Self {
        Self::on_route("cartel,zombies", settings)
    }

    fn on_route(route: &str, settings: &[&str]) -> Self {
        let builder = Simulation::<Choppa>::builder().flag("route", route);
        let builder = PLAIN_ZONE.iter().chain(settings).fold(builder, |b, setting| b.set(setting));
        Self::of(builder.build().unwrap().game().clone())
    }

    fn with_squad(mut self, active: u8, wounded: u8) -> Self {
        self.p.squad = Squad { active, wounded };
        self
    }

    fn with_stores(mut self, supplies: u8, ammo: u8) -> Self {
        (self.p.supplies, self.p.ammo) = (supplies, ammo);
        self
    }

    fn on_space(mut self, space: u8) -> Self {
        self.game.move_to(&mut self.p, 0, space);
        self
    }

    /// Declines to salvage and to march with Command dice.
    #[track_caller]
    fn save_command(&mut self) -> &mut Self {
        self.choose(Decision::Search, Choice::Stop).choose(Decision::March, Choice::March(0, 0))
    }

    fn squad(&self) -> (u8, u8) {
        (self.p.squad.active, self.p.squad.wounded)
    }

    fn stores(&self) -> (u8, u8) {
        (self.p.supplies, self.p.ammo)
    }

    fn waits_for_dice(&self, count: u8) -> bool {
        self.waiting == Node::Chance(Chance::Dice(count))
    }

    fn is_at_turn(&self, number: u32) -> bool {
        self.turns == number && self.p.phase == Phase::Roll && self.p.hand.is_empty()
    }

    fn has_killed(&self) -> bool {
        self.events.iter().any(|Event(happening)| matches!(happening, Happening::Killed { .. }))
    }
}
