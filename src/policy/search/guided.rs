//! A search's use of a solved policy: its order of the choices, and its value in place of the end of a game.

use super::tree::{Tree, Worths, worths_of};
use crate::engine::{Answer, Cancel, Dice, MAX_SEATS, Node, Point, WHOLE_WIN, step};
use crate::input::Result;
use crate::policy::{Oracle, Player, Scripted, first_best};

/// Values differ far less than wins and losses do, so the tree explores only this much as widely.
pub(super) const EXPLORATION: f64 = 0.1;

/// At the root, this many choices are tried besides the rollout policy's.
const FAVOURITES: usize = 4;

pub(super) struct Guided<'a, G: Scripted> {
    pub game: &'a G,
    pub guide: &'a dyn Oracle<G>,
    /// In a world that the seat has imagined.
    pub root: &'a Point<G>,
    pub horizon: u32,
}

impl<G: Scripted> Guided<'_, G> {
    /// The best first. None if the guide does not know the position.
    pub fn favourites(&self, choices: &[G::Choice]) -> Option<Vec<G::Choice>> {
        let values = self.guide.appraise(self.game, self.root, choices)?;
        let mut ranked: Vec<_> = values.into_iter().zip(choices).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
        Some(ranked.iter().take(FAVOURITES).map(|(_, choice)| **choice).collect())
    }

    /// Plays from the root to the seat's first decision beyond the horizon. Each turn has a stream
    /// of luck of its own, so that two simulations in a world meet much the same.
    pub fn simulate(
        &self,
        mut state: G::State,
        dice: &Dice,
        players: &mut [Player<G>],
        tree: &mut Tree<G>,
    ) -> Result<Worths> {
        Cancel::check_thread()?;
        let (game, root) = (self.game, self.root);
        players
            .iter_mut()
            .enumerate()
            .for_each(|(seat, player)| player.begin_game(dice.stream_for_seat(seat)));
        let luck_of = |turns: u32| dice.stream_for_seat(MAX_SEATS + turns as usize);
        let (mut turns, mut luck, mut answer, mut choices) =
            (root.turns, luck_of(root.turns), None, Vec::new());
        let mut has_chosen = false;
        loop {
            let before = turns;
            let node = step(game, &mut state, &mut turns, answer, |_, _| {});
            if turns != before {
                luck = luck_of(turns);
            }
            let at = match node {
                Node::Over(outcome) => return Ok(worths_of(outcome, game.seats())),
                Node::Chance(chance) => {
                    answer = Some(Answer::Luck(chance.sample(&mut luck)));
                    continue;
                }
                Node::Decision(seat, decision) => Point { state, turns, seat, decision },
            };
            if has_chosen && at.seat == root.seat && turns - root.turns >= self.horizon {
                at.list_choices(game, &mut choices);
                if let Some(values) = self.guide.appraise(game, &at, &choices) {
                    return Ok(self.shared_out(values[first_best(&values)]));
                }
            }
            let asked = (at.seat, at.decision);
            let proposed = players[at.seat].choose(game, &state, asked, turns)?.0;
            let favourite = |untried: &[G::Choice], _: &mut _| {
                untried[self.guide.appraise(game, &at, untried).map_or(0, first_best)]
            };
            (answer, has_chosen) =
                (Some(Answer::Choice(tree.choose(&state, asked, proposed, &favourite))), true);
        }
    }

    /// The other seats share what is left of a win.
    fn shared_out(&self, chance: f64) -> Worths {
        let of_others = (1.0 - chance) / (self.game.seats() - 1).max(1) as f64;
        std::array::from_fn(|seat| {
            f64::from(WHOLE_WIN) * if seat == self.root.seat { chance } else { of_others }
        })
    }
}
