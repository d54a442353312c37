//! The rulings, case by case: positions are set up, and dice and choices are given one at a time.

mod checkpoint;
mod contact;
mod harm;
mod odds;
mod turn;

use super::position::Phase;
use super::squad::Squad;
use super::{Choice, Choppa, Decision, Event, Happening, Position};
use crate::engine::{Answer, Chance, Game, Hand, Luck, Node, Outcome, step};
use crate::plugin::Simulation;

/// A game of the shipped rules, with Cartel Fields made plain so that a test says all that matters.
struct Sitting {
    game: Choppa,
    p: Position,
    turns: u32,
    waiting: Node<Decision>,
    happenings: Vec<Happening>,
}

/// Six plain spaces; every contact has firepower 3 and alertness 3. The reroll of the turn's
/// dice is off, so a test rolls the hand that it wants.
const PLAIN_ZONE: [&str; 4] = [
    "turn.rerolls=0",
    "difficulties.normal.crash_dice=0",
    "zones.cartel.paths=[{ name = 'road', spaces = 'plain plain plain plain plain plain' }]",
    "zones.cartel.contacts={ 1-6 = { name = 'Foe', firepower = 3, alertness = 3 } }",
];

fn hand(faces: &str) -> Hand {
    faces.split_whitespace().map(|face| face.parse::<u8>().unwrap()).collect()
}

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

    fn of(game: Choppa) -> Self {
        let (p, waiting) = (game.start(), Node::Over(Outcome::Lost));
        let mut sitting = Self { game, p, turns: 0, waiting, happenings: Vec::new() };
        sitting.answer(None);
        sitting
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

    fn answer(&mut self, answer: Option<Answer<Choice>>) -> &mut Self {
        let note = |_: &Position, Event(happening)| self.happenings.push(happening);
        self.waiting = step(&self.game, &mut self.p, &mut self.turns, answer, note);
        self.game.check(&self.p).unwrap();
        self
    }

    /// The game must be waiting for exactly this many dice.
    #[track_caller]
    fn roll(&mut self, faces: &str) -> &mut Self {
        let dice = hand(faces);
        let luck = match self.waiting {
            Node::Chance(Chance::Die) if dice.len() == 1 => Luck::Die(faces.parse().unwrap()),
            Node::Chance(Chance::Dice(count)) if count == dice.len() => Luck::Dice(dice),
            waiting => panic!("rolled {dice:?}, but the game waits for {waiting:?}"),
        };
        self.answer(Some(Answer::Luck(luck)))
    }

    #[track_caller]
    fn choose(&mut self, decision: Decision, choice: Choice) -> &mut Self {
        assert!(self.choices(decision).contains(&choice), "{choice:?} is not legal");
        self.answer(Some(Answer::Choice(choice)))
    }

    #[track_caller]
    fn choices(&self, decision: Decision) -> Vec<Choice> {
        assert_eq!(self.waiting, Node::Decision(0, decision));
        let mut choices = Vec::new();
        self.game.list_choices(&self.p, decision, &mut choices);
        choices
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
        self.happenings.iter().any(|happening| matches!(happening, Happening::Killed { .. }))
    }
}
