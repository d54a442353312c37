//! How a game reports the numbers that are counted.

use super::{LaneKernel, Measures, Scorecard};
use crate::engine::{Dice, Game, Outcome};
use crate::policy::Finish;

/// A game that can be tallied. The defaults count wins and turns only.
pub trait Measured: Game {
    /// The rules again, for many games in step. Only a built-in game can supply them.
    const LANES: Option<LaneKernel<Self>> = None;

    /// The names of the seats in results: numbers from 1, and nothing in a solo game.
    fn seat_name(&self, seat: usize) -> String {
        if self.seats() == 1 { String::new() } else { (seat + 1).to_string() }
    }

    /// The ways in which a game can end, and the numbers to keep.
    fn measures(&self) -> Measures {
        Measures::new(["win", if self.seats() == 1 { "loss" } else { "draw" }])
    }

    /// Counts an event. `state` is as the event left it.
    #[inline]
    fn count_event(&self, _state: &Self::State, _event: Self::Event, _card: &mut Scorecard) {}

    /// Counts what the final state shows. `dice` are the game's own, for drawing what it would
    /// have met had it gone on.
    #[inline]
    fn count_end(
        &self,
        _state: &Self::State,
        _outcome: Outcome,
        _dice: &mut Dice,
        _card: &mut Scorecard,
    ) {
    }

    /// Adds what was dealt to a line of `games.csv`, after [`Measured::count_end`]. It must need no quotes.
    #[doc(hidden)]
    fn write_deal(&self, _card: &Scorecard, _line: &mut Vec<u8>) {}

    /// As [`Game::simplify`], for a solver that seeks a total: it may also forget what only decides
    /// who wins. It must then change the game's first state.
    #[doc(hidden)]
    #[inline]
    fn simplify_for_total(&self, state: &mut Self::State) {
        self.simplify(state);
    }

    /// Which of the endings in [`Measured::measures`] a game that was not cut off came to.
    #[inline]
    fn ending(&self, _state: &Self::State, outcome: Outcome) -> usize {
        usize::from(!matches!(outcome, Outcome::Won(_)))
    }
}

impl Measures {
    /// The place in `endings` of how a game finished.
    #[inline]
    pub(crate) fn ending_of<G: Measured>(&self, game: &G, finish: &Finish<G>) -> usize {
        match finish.outcome {
            Outcome::CutOff => self.endings.len() - 1,
            outcome => game.ending(&finish.state, outcome),
        }
    }
}
