//! What a solver maximises, and what each step of a game earns towards it.

use crate::engine::{Answer, Dice, Game, Node, Outcome, WHOLE_WIN, step_inlined};
use crate::input::{Error, Result, unknown_name};
use crate::run::{Measured, Measures, Scorecard, Tally};
use crate::stats::Estimate;

#[derive(Clone, Debug)]
pub(crate) struct Objective {
    pub name: String,
    pub aim: Aim,
    /// Solvers maximise, so they count such a total as negative. See [`Objective::shown`].
    is_low_best: bool,
}

/// What a solver is to maximise, as `--objective` chose it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Aim {
    /// The chance of winning. Several seats share a draw or a game that is cut off.
    Win,
    /// The mean of the total with this number in the game's [`Measures`].
    Total(usize),
    /// The chance of a win with the ending of this number, or with one that is listed after it.
    Level(usize),
}

impl Aim {
    /// Merges states that have the same future as far as this aim goes.
    #[inline]
    pub(super) fn simplify<G: Measured>(self, game: &G, state: &mut G::State) {
        if let Self::Total(_) = self {
            game.simplify_for_total(state)
        } else {
            game.simplify(state)
        }
    }

    /// Whether simplified states still know who wins.
    pub(super) fn keeps_endings<G: Measured>(self, game: &G) -> bool {
        let (mut for_this, mut for_any) = (game.start(), game.start());
        self.simplify(game, &mut for_this);
        game.simplify(&mut for_any);
        for_this == for_any
    }

    fn is_low_best(self, measures: &Measures) -> bool {
        matches!(self, Self::Total(metric) if measures.metrics[metric].is_low_best)
    }
}

impl Objective {
    pub const WIN: &str = "win";

    pub fn parse<G: Measured>(game: &G, name: &str) -> Result<Self> {
        let (measures, is_solo) = (game.measures(), game.seats() == 1);
        let totals = measures.totals().map(|(index, metric)| (metric.name, Aim::Total(index)));
        let levels = measures
            .endings
            .iter()
            .enumerate()
            .filter(|(_, name)| !Measures::NOT_WON.contains(&name.as_str()));
        let others = totals.chain(levels.map(|(index, name)| (name.as_str(), Aim::Level(index))));
        let all: Vec<_> =
            [(Self::WIN, Aim::Win)].into_iter().chain(others.filter(|_| is_solo)).collect();
        let found = all.iter().find(|(known, _)| *known == name);
        let unknown = || unknown_name("objective", name, all.iter().map(|(known, _)| known));
        let aim = found.ok_or_else(unknown)?.1;
        Ok(Self { name: name.into(), aim, is_low_best: aim.is_low_best(&measures) })
    }

    /// A solver's value in the game's own points, or the reverse. Gains and costs need no change.
    pub fn shown(&self, value: f64) -> f64 {
        if self.is_low_best { 0.0 - value } else { value }
    }

    /// See [`Objective::shown`].
    pub fn shown_estimate(&self, estimate: Estimate) -> Estimate {
        if self.is_low_best { estimate.negated() } else { estimate }
    }

    /// Whether its values are probabilities.
    pub fn is_rate(&self) -> bool {
        !matches!(self.aim, Aim::Total(_))
    }

    /// Its value in a solo game's tally, with a 95% interval.
    pub fn measure(&self, tally: &Tally) -> Estimate {
        match self.aim {
            Aim::Win => tally.win_rate(0),
            Aim::Level(level) => {
                let reached = &tally.endings[level..tally.endings.len() - 1];
                tally.rate(reached.iter().map(|ending| ending.count).sum::<u64>() as f64)
            }
            Aim::Total(metric) => self.shown_estimate(tally.metrics[metric].estimate()),
        }
    }
}

/// Steps a game, and says what each step earns towards an objective, for seat 0.
pub(crate) struct RewardModel<'a, G> {
    pub game: &'a G,
    aim: Aim,
    /// Kept only if the aim is a total.
    card: Option<Scorecard>,
    /// What the total is multiplied by: 1, or −1 if a low one is best.
    sign: i64,
}

impl<'a, G: Measured> RewardModel<'a, G> {
    pub fn new(game: &'a G, aim: Aim) -> Self {
        let measures = matches!(aim, Aim::Total(_)).then(|| game.measures());
        let sign = if measures.as_ref().is_some_and(|all| aim.is_low_best(all)) { -1 } else { 1 };
        Self { game, aim, card: measures.map(|all| Scorecard::new(&all, game.seats())), sign }
    }

    /// As [`step`](crate::step), with what was earned on the way and, if the game ends, at its end.
    #[inline]
    pub fn step(
        &mut self,
        state: &mut G::State,
        turns: &mut u32,
        answer: Option<Answer<G::Choice>>,
    ) -> (Node<G::Decision>, f64) {
        let (game, before) = (self.game, self.counted());
        let node = step_inlined(game, state, turns, answer, |state, event| {
            if let Some(card) = &mut self.card {
                game.count_event(state, event, card);
            }
        });
        let earned = (self.counted() - before) as f64;
        (
            node,
            earned + if let Node::Over(outcome) = node { self.at_end(state, outcome) } else { 0.0 },
        )
    }

    #[inline]
    pub fn simplify(&self, state: &mut G::State) {
        self.aim.simplify(self.game, state);
    }

    pub fn of_event(&mut self, state: &G::State, event: G::Event) -> f64 {
        let before = self.counted();
        self.card.iter_mut().for_each(|card| self.game.count_event(state, event, card));
        (self.counted() - before) as f64
    }

    /// What is earned if the game ends in this state with this outcome.
    pub fn at_end(&mut self, state: &G::State, outcome: Outcome) -> f64 {
        let before = self.counted();
        match (self.aim, &mut self.card) {
            (Aim::Level(level), _) => {
                f64::from(outcome.wins(0) > 0 && self.game.ending(state, outcome) >= level)
            }
            (_, Some(card)) => {
                self.game.count_end(state, outcome, &mut Dice::new(0, 0), card);
                (self.counted() - before) as f64
            }
            _ => f64::from(outcome.worth(0, self.game.seats())) / f64::from(WHOLE_WIN),
        }
    }

    #[inline]
    fn counted(&self) -> i64 {
        match (self.aim, &self.card) {
            (Aim::Total(metric), Some(card)) => self.sign * card.total(metric),
            _ => 0,
        }
    }
}

/// Solvers that see the whole state need a solo game, or two sides, and no secrets.
pub(super) fn check_solvable<G: Game>(game: &G) -> Result<()> {
    match game.seats() {
        _ if G::HAS_SECRETS => {
            Err(Error::refusal("a game with secrets has no exact solution here"))
        }
        1 | 2 => Ok(()),
        seats => {
            Err(Error::refusal(format!("a game with {seats} seats has no exact solution here")))
        }
    }
}
