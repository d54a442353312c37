//! A game that is given its rolls and choices one at a time, and is told as it goes.

use super::{Narrated, ReplayLine};
use crate::engine::{Answer, Node, Outcome, Point, step_with_turns};
use crate::run::Measured;

pub(crate) struct Playthrough<'a, G: Narrated> {
    game: &'a G,
    pub state: G::State,
    pub turns: u32,
    pub node: Node<G::Decision>,
    choices: usize,
    /// What has been told and not yet taken.
    pub lines: Vec<ReplayLine>,
}

impl<'a, G: Narrated + Measured> Playthrough<'a, G> {
    pub fn new(game: &'a G) -> Self {
        let node = Node::Over(Outcome::CutOff);
        let mut playthrough =
            Self { game, state: game.start(), turns: 0, node, choices: 0, lines: Vec::new() };
        playthrough.step(None);
        playthrough
    }

    pub fn point(&self) -> Option<Point<G>> {
        let Node::Decision(seat, decision) = self.node else { return None };
        Some(Point { state: self.state, turns: self.turns, seat, decision })
    }

    /// It must be what the game is waiting for. `rule` is what made a choice.
    pub fn answer(&mut self, answer: Answer<G::Choice>, rule: &str) {
        if let (Node::Decision(seat, decision), Answer::Choice(choice)) = (self.node, answer) {
            self.choices += 1;
            self.lines.push(ReplayLine::Choice {
                number: self.choices,
                seat: self.game.seat_name(seat),
                text: self.game.tell_choice(&self.state, decision, choice),
                rule: rule.into(),
                is_waiting: self.game.is_waiting(decision, choice),
            });
        }
        self.step(Some(answer));
    }

    /// How the game has ended, as `victory_levels.csv` names it, and the seats that won.
    pub fn ending(&self) -> Option<(String, Vec<usize>)> {
        let Node::Over(outcome) = self.node else { return None };
        let (mut endings, winners) = (
            self.game.measures().endings,
            (0..self.game.seats()).filter(|&seat| outcome.share(seat) > 0.0),
        );
        let place = if outcome == Outcome::CutOff {
            endings.len() - 1
        } else {
            self.game.ending(&self.state, outcome)
        };
        Some((endings.swap_remove(place), winners.collect()))
    }

    fn step(&mut self, answer: Option<Answer<G::Choice>>) {
        let (game, lines, mut told) = (self.game, &mut self.lines, self.turns);
        self.node = step_with_turns(
            game,
            &mut self.state,
            &mut self.turns,
            answer,
            &mut |state, event, turn| {
                lines.extend(
                    (std::mem::replace(&mut told, turn) < turn)
                        .then_some(ReplayLine::Turn { number: turn }),
                );
                lines.extend(
                    Some(game.tell_event(state, event))
                        .filter(|text| !text.is_empty())
                        .map(|text| ReplayLine::Event { text }),
                );
            },
        );
        self.lines.extend((told < self.turns).then_some(ReplayLine::Turn { number: self.turns }));
    }
}
