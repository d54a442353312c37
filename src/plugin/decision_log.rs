//! What a policy saw in a game, what it chose, and by which rule.

use std::sync::Arc;

use super::spaces::{Observer, Spaces};
use super::{DecisionView, Plugin};
use crate::engine::{Cancel, Outcome, Stream};
use crate::input::Result;
use crate::policy::{Ask, Watcher};
use crate::run::{Lineup, PlanRow};
use crate::study::replay::play_again;

/// One decision of a game, with what came of it.
#[non_exhaustive]
pub struct MadeChoice {
    /// The decision.
    pub view: DecisionView,
    /// The place of the choice among the legal ones.
    pub choice: usize,
    /// The rule of the policy that made it.
    pub rule: String,
}

type Listener<'a> = &'a mut dyn FnMut(MadeChoice);
type PlayGame = dyn Fn(u64, Listener) -> Result<(Outcome, u32)> + Send + Sync;

/// The decisions in the games of one line-up and seed. It holds none: each game is played when it
/// is asked for.
pub struct DecisionLog {
    spaces: Arc<Spaces>,
    play: Box<PlayGame>,
}

impl DecisionLog {
    pub(super) fn of<G: Plugin>(row: &PlanRow, seed: u64) -> Result<Self> {
        let lineup = row.lineup::<G>()?;
        let observer = Observer::new(&lineup.game);
        let spaces = observer.spaces.clone();
        let play = move |index, listener: Listener| {
            let mut recorder =
                Recorder { lineup: &lineup, observer: &observer, turns: 0, listener };
            play_again(&lineup, (seed, index), &mut recorder)
                .map(|finish| (finish.outcome, finish.turns))
        };
        Ok(Self { spaces, play: Box::new(play) })
    }

    pub(crate) fn cancelled_by(self, cancel: Cancel) -> Self {
        Self {
            play: Box::new(move |index, listener| {
                cancel.governing(|| (self.play)(index, listener))
            }),
            ..self
        }
    }

    /// What the observations and actions of its decisions mean.
    pub fn spaces(&self) -> &Arc<Spaces> {
        &self.spaces
    }

    /// Gives each decision of one game to `listener`, and returns its outcome and its turns.
    pub fn play(
        &self,
        game_index: u64,
        mut listener: impl FnMut(MadeChoice),
    ) -> Result<(Outcome, u32)> {
        (self.play)(game_index, &mut listener)
            .map_err(|error| error.note(format!("in game {game_index}")))
    }
}

struct Recorder<'a, G: Plugin> {
    lineup: &'a Lineup<G>,
    observer: &'a Arc<Observer<G>>,
    turns: u32,
    listener: Listener<'a>,
}

impl<G: Plugin> Watcher<G> for Recorder<'_, G> {
    fn choice(
        &mut self,
        state: &G::State,
        (seat, decision): (usize, G::Decision),
        choice: G::Choice,
        rule: usize,
    ) {
        let (game, mut choices) = (&*self.lineup.game, Vec::new());
        let view = game.view(state, seat);
        game.list_choices(view, decision, &mut choices);
        let ask = Ask {
            game,
            view,
            decision,
            seat,
            turns: self.turns,
            choices: &choices,
            stream: &mut Stream::new(0),
        };
        (self.listener)(MadeChoice {
            view: DecisionView::new(self.observer, ask),
            choice: choices.iter().take_while(|&&other| other != choice).count(),
            rule: self.lineup.seats[seat].describe_rule(decision, rule),
        });
    }

    fn turn(&mut self, number: u32) {
        self.turns = number;
    }
}
