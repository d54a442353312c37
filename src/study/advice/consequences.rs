//! What soon follows from the best few choices, in the game's own terms.

use rayon::prelude::*;

use super::{Advice, Consequences, Question};
use crate::engine::{Answer, Cancel, Dice, Node, step};
use crate::input::Result;
use crate::policy::{Player, Scripted};
use crate::run::Measured;
use crate::study::Narrated;

const CHOICES_EXPLAINED: usize = 4;
/// For each choice. A slow policy plays only as many as it did rollouts.
const TRIALS: u64 = 4000;

impl<G: Scripted + Measured + Narrated> Question<'_, G> {
    /// None if the game names no consequences.
    pub(crate) fn explain(&self, advice: &Advice) -> Result<Option<Consequences>> {
        let trials =
            if self.policy.is_slow() { advice.rollouts.unwrap_or(40).min(TRIALS) } else { TRIALS };
        let places: Vec<_> =
            advice.options.iter().take(CHOICES_EXPLAINED).map(|option| option.place).collect();
        self.consequences(&places, trials)
    }

    /// The same, of the legal choices at these places.
    pub(crate) fn consequences(
        &self,
        places: &[usize],
        trials: u64,
    ) -> Result<Option<Consequences>> {
        if G::CONSEQUENCES.is_empty() {
            return Ok(None);
        }
        let choices = self.choices();
        let count = |choice: G::Choice| {
            let players =
                || Vec::from_iter((0..self.game.seats()).map(|_| Player::new(self.policy)));
            let trial = |players: &mut Vec<_>, world| {
                self.follow(choice, &Dice::new(self.seed, world), players)
                    .map(|(followed, _)| followed)
            };
            let followed =
                (0..trials).into_par_iter().map_init(players, trial).collect::<Result<Vec<_>>>()?;
            Ok((0..G::CONSEQUENCES.len())
                .map(|kind| followed.iter().filter(|kinds| kinds.contains(&kind)).count() as u64)
                .collect())
        };
        let counts = places.iter().map(|&place| count(choices[place])).collect::<Result<_>>()?;
        Ok(Some(Consequences {
            names: G::CONSEQUENCES,
            turn: G::TURN,
            turns_ahead: G::TURNS_AHEAD,
            trials,
            counts,
        }))
    }

    /// The consequences in one trial, and its last state. What the seat cannot see is first sampled afresh.
    pub(crate) fn follow(
        &self,
        choice: G::Choice,
        dice: &Dice,
        players: &mut [Player<G>],
    ) -> Result<(Vec<usize>, G::State)> {
        Cancel::check_thread()?;
        let (game, at, mut luck) = (self.game, &self.at, dice.stream_for_seat(self.game.seats()));
        players
            .iter_mut()
            .enumerate()
            .for_each(|(seat, player)| player.begin_game(dice.stream_for_seat(seat)));
        let (mut state, mut turns) =
            (game.imagine(game.view(&at.state, at.seat), &mut luck), at.turns);
        let (mut answer, mut followed) = (Answer::Choice(choice), Vec::new());
        loop {
            let note =
                |state: &G::State, event| followed.extend(game.consequence(state, event, at.seat));
            let node = step(game, &mut state, &mut turns, Some(answer), note);
            answer = match node {
                _ if turns > at.turns + G::TURNS_AHEAD => return Ok((followed, state)),
                Node::Over(_) => return Ok((followed, state)),
                Node::Chance(chance) => Answer::Luck(chance.sample(&mut luck)),
                Node::Decision(seat, decision) => {
                    Answer::Choice(players[seat].choose(game, &state, (seat, decision), turns)?.0)
                }
            };
        }
    }
}
