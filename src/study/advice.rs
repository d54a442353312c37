//! What each choice in a position is worth: worked out exactly, looked up in a solution, or played out.

mod consequences;
mod endgame;
mod graph;
mod rollouts;
pub(crate) mod scoring;

use std::cmp::Reverse;

use super::Narrated;
use crate::engine::{Outcomes, Point, Stream};
use crate::input::Result;
use crate::policy::search::proof::Prover;
use crate::policy::{Oracle, Scripted, Strategy};
use crate::run::Measured;
use crate::solve::Aim;
use crate::stats::Estimate;
use rollouts::{Entrant, Length, Race, Results};
use scoring::{Endings, cut_off_swing};

/// Of more choices than this, only the most promising are played out in full.
const FINALISTS: usize = 8;

/// How many rolls and choices ahead a sure win is looked for.
const PROOF_DEPTH: u32 = 1;

/// A position, and who is to advise on it if it cannot be worked out.
pub(crate) struct Question<'a, G: Scripted> {
    pub game: &'a G,
    pub at: Point<G>,
    pub aim: Aim,
    /// It plays the rollouts.
    pub policy: &'a Strategy<G>,
    pub seed: u64,
    /// For each choice. Without a number they take about a second.
    pub rollouts: Option<u64>,
}

pub(crate) struct Advice {
    /// Best first.
    pub options: Vec<Advised>,
    pub choices: usize,
    pub basis: Basis,
    /// How often each option was played out, if it was.
    pub rollouts: Option<u64>,
    /// The share of the rollouts' decisions that a solved policy did not know.
    pub unknown_share: f64,
    pub consequences: Option<Consequences>,
}

/// How often each of a game's consequences followed each choice, in short trials on the same luck.
pub(crate) struct Consequences {
    pub names: &'static [&'static str],
    /// The game's word for a turn, and how many after the present one were played.
    pub turn: &'static str,
    pub turns_ahead: u32,
    pub trials: u64,
    /// For each of the first options, a count for each name.
    pub counts: Vec<Vec<u64>>,
}

/// Where the values come from.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Basis {
    /// The rest of the game, worked out to within this.
    Endgame {
        error: f64,
    },
    /// An exact solution, to within this. With several seats the endings are from rollouts.
    Solution {
        error: f64,
    },
    /// A solved policy's estimates, which its rollouts bear out. The intervals are the rollouts'.
    Learned,
    Rollouts,
}

pub(crate) struct Advised {
    /// Among the legal choices.
    place: usize,
    pub text: String,
    /// The objective. Where that is to win, it is the chance of a win and nothing else.
    pub value: Estimate,
    pub is_exact: bool,
    /// What options are ranked by: the value, with an equal share of draws and cut-offs for each of several seats.
    pub worth: f64,
    /// How far its worth is behind the first's.
    pub cost: Estimate,
    /// `None` where a solution gives only the value.
    pub endings: Option<Endings>,
    pub standing: Standing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Standing {
    /// Ahead of every other.
    Best,
    /// The first, and those that cannot be told apart from it.
    Equal,
    /// The first, and those that games which were cut off could put ahead of it.
    Undecided,
    Worse,
}

impl Advised {
    fn exact((place, text): (usize, String), value: f64, worth: f64, best: f64) -> Self {
        let (value, cost) = (certain(value), certain(best - worth));
        Self {
            place,
            text,
            value,
            is_exact: true,
            worth,
            cost,
            endings: None,
            standing: Standing::Worse,
        }
    }
}

fn certain(value: f64) -> Estimate {
    Estimate { value, low: value, high: value }
}

/// The places of the values from the highest down, with equal ones in their own order.
fn ranking(values: &[f64]) -> Vec<usize> {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by(|&a, &b| values[b].total_cmp(&values[a]));
    order
}

/// Advice from a policy that can only play, unless the position can be worked out.
pub(crate) fn advise_by_rollouts<G: Scripted + Measured + Narrated>(
    question: &Question<G>,
) -> Result<Advice> {
    let choices = question.choices();
    question.work_out(&choices)?.map_or_else(|| question.play_out(&choices), Ok)
}

/// Advice from a solved policy. `error` bounds its values if it is exact for these very rules.
pub(crate) fn advise_by_oracle<G: Scripted + Measured + Narrated>(
    question: &Question<G>,
    oracle: &dyn Oracle<G>,
    error: Option<f64>,
) -> Result<Advice> {
    let (Question { game, at, .. }, choices) = (question, question.choices());
    if let Some(advice) = question.work_out(&choices)? {
        return Ok(advice);
    }
    let values = oracle.appraise(game, at, &choices);
    // A solution that does not watch the clock holds only while the turn limit is far off.
    let is_timely = || {
        at.turns <= game.turn_limit() / 2
            || oracle.appraise(game, &Point { turns: 0, ..*at }, &choices) != values
    };
    let (advice, results) = match (&values, error.filter(|_| is_timely())) {
        (Some(values), Some(error)) => return question.look_up(&choices, values, error),
        (Some(values), None) => question.check_estimates(&choices, values)?,
        (None, _) => question.race_all(&choices)?,
    };
    let unknown_share = results.by_later_rules as f64 / results.decisions.max(1) as f64;
    Ok(Advice { unknown_share, ..advice })
}

impl<G: Scripted + Measured + Narrated> Question<'_, G> {
    fn choices(&self) -> Vec<G::Choice> {
        let mut choices = Vec::new();
        self.at.list_choices(self.game, &mut choices);
        choices
    }

    /// Its place among the legal choices, and its words.
    fn tell(&self, choice: G::Choice) -> (usize, String) {
        let place = self.choices().iter().take_while(|&&other| other != choice).count();
        (place, self.game.tell_choice(&self.at.state, self.at.decision, choice))
    }

    fn race(&self) -> Race<'_, G> {
        Race { game: self.game, policy: self.policy, aim: self.aim, at: &self.at }
    }

    fn is_solo(&self) -> bool {
        self.game.seats() == 1
    }

    fn work_out(&self, choices: &[G::Choice]) -> Result<Option<Advice>> {
        let Some(prospects) = endgame::work_out(self.game, self.aim, &self.at, choices)? else {
            return Ok(None);
        };
        let worths: Vec<f64> = prospects.iter().map(|prospect| prospect.low).collect();
        let order = ranking(&worths);
        let option = |&place: &usize| {
            let (worth, endings) = (worths[place], prospects[place].endings);
            let value = if self.is_solo() { worth } else { endings.wins };
            let option = Advised::exact(self.tell(choices[place]), value, worth, worths[order[0]]);
            Advised { endings: Some(endings), ..option }
        };
        let span = worths.iter().fold(1.0, |span: f64, worth| span.max(worth.abs()));
        let basis = Basis::Endgame { error: endgame::TOLERANCE };
        Ok(Some(self.conclude(order.iter().map(option).collect(), basis, None, span)))
    }

    fn look_up(&self, choices: &[G::Choice], worths: &[f64], error: f64) -> Result<Advice> {
        let mut order = ranking(worths);
        let option = |&place: &usize| {
            Advised::exact(
                self.tell(choices[place]),
                worths[place],
                worths[place],
                worths[order[0]],
            )
        };
        let (mut options, basis) = (order.iter().map(option).collect(), Basis::Solution { error });
        if self.is_solo() {
            return Ok(self.conclude(options, basis, None, 1.0));
        }
        // The solution counts a draw or a cut-off as a share of a win, so those are measured and taken out.
        order.truncate(FINALISTS);
        options.truncate(FINALISTS);
        let entrant = |&place: &usize| Entrant { choice: choices[place], is_sure: false };
        let entrants: Vec<_> = order.iter().map(entrant).collect();
        let results = self.race().run(&entrants, self.seed, self.length(Length::ByWork), false)?;
        for (option, counts) in options.iter_mut().zip(&results.endings) {
            let shared = results.rate((counts.draws + counts.cut_off) as f64);
            let wins = |shared: f64| (option.worth - shared / self.game.seats() as f64).max(0.0);
            let (value, low, high) = (wins(shared.value), wins(shared.high), wins(shared.low));
            (option.value, option.is_exact) = (Estimate { value, low, high }, false);
            option.endings = Some(Endings { wins: value, ..counts.shares() });
        }
        Ok(self.conclude(options, basis, Some(results.rollouts), 1.0))
    }

    fn length(&self, usual: Length) -> Length {
        self.rollouts.map_or(usual, Length::Rollouts)
    }

    /// The choices in their order, each marked if it is proven to win.
    fn entrants(&self, choices: &[G::Choice]) -> Vec<Entrant<G::Choice>> {
        let (Point { state, turns, seat, .. }, outcomes) = (&self.at, Outcomes::new());
        let view = self.game.view(state, *seat);
        let mut prover = Prover::new(self.game, &outcomes, view, (*seat, *turns), Stream::new(0));
        let can_prove = !G::HAS_SECRETS && self.aim == Aim::Win;
        let entrant = |&choice: &G::Choice| Entrant {
            choice,
            is_sure: can_prove && prover.wins(choice, PROOF_DEPTH),
        };
        choices.iter().map(entrant).collect()
    }

    fn play_out(&self, choices: &[G::Choice]) -> Result<Advice> {
        self.race_all(choices).map(|(advice, _)| advice)
    }

    /// The finalists are measured afresh, so that having been picked does not flatter them.
    fn race_all(&self, choices: &[G::Choice]) -> Result<(Advice, Results)> {
        let mut entrants = self.entrants(choices);
        entrants.sort_by_key(|entrant| !entrant.is_sure);
        if entrants.len() > FINALISTS {
            let heat = self.rollouts.map_or(Length::ByClock, |n| Length::Rollouts(n.div_ceil(4)));
            let results = self.race().run(&entrants, !self.seed, heat, false)?;
            entrants = by_score(&results)[..FINALISTS].iter().map(|&at| entrants[at]).collect();
        }
        let results = self.race().run(&entrants, self.seed, self.length(Length::ByClock), true)?;
        let options = self.measured(&entrants, &results, &by_score(&results));
        Ok((
            self.conclude(options, Basis::Rollouts, Some(results.rollouts), results.span()),
            results,
        ))
    }

    /// Plays out the choices with the highest estimates. The estimates are finer than a second's
    /// rollouts, so they are kept unless one of them lies outside its measured interval.
    fn check_estimates(&self, choices: &[G::Choice], values: &[f64]) -> Result<(Advice, Results)> {
        let (all, mut order) = (self.entrants(choices), ranking(values));
        order.sort_by_key(|&place| !all[place].is_sure);
        order.truncate(FINALISTS);
        let entrants: Vec<_> = order.iter().map(|&place| all[place]).collect();
        let results = self.race().run(&entrants, self.seed, self.length(Length::ByWork), true)?;

        let mut options = self.measured(&entrants, &results, &Vec::from_iter(0..entrants.len()));
        let is_within =
            |estimate: Estimate| (estimate.low..=estimate.high).contains(&estimate.value);
        let mut are_borne_out = self.is_solo();
        for (option, &place) in options.iter_mut().zip(&order) {
            (option.worth, option.value.value) = (values[place], values[place]);
            option.cost.value = values[order[0]] - values[place];
            are_borne_out &= !option.is_exact && is_within(option.value) && is_within(option.cost);
        }
        let (options, basis) = match are_borne_out {
            true => (options, Basis::Learned),
            false => (self.measured(&entrants, &results, &by_score(&results)), Basis::Rollouts),
        };
        Ok((self.conclude(options, basis, Some(results.rollouts), results.span()), results))
    }

    fn measured(
        &self,
        entrants: &[Entrant<G::Choice>],
        results: &Results,
        order: &[usize],
    ) -> Vec<Advised> {
        let option = |&place: &usize| {
            let (Entrant { choice, is_sure }, worth) = (entrants[place], results.worth(place));
            let endings = results.endings[place].shares();
            let (among_legal, text) = self.tell(choice);
            Advised {
                place: among_legal,
                text,
                value: match (is_sure, self.is_solo()) {
                    (true, _) => certain(1.0),
                    (_, true) => worth,
                    (_, false) => results.rate(endings.wins * results.rollouts as f64),
                },
                is_exact: is_sure,
                worth: worth.value,
                cost: match place == order[0] || is_sure {
                    true => certain(0.0),
                    false => results.lead(order[0], place),
                },
                endings: Some(endings),
                standing: Standing::Worse,
            }
        };
        order.iter().map(option).collect()
    }

    /// Gives each option its standing. `span` is how far a game's value could move if it were played on.
    fn conclude(
        &self,
        mut options: Vec<Advised>,
        basis: Basis,
        rollouts: Option<u64>,
        span: f64,
    ) -> Advice {
        let margin = match basis {
            Basis::Endgame { error } | Basis::Solution { error } => 2.0 * error,
            Basis::Learned | Basis::Rollouts => 0.0,
        };
        let cut_off = |option: &Advised| option.endings.map_or(0.0, |endings| endings.cut_off);
        let (first, others) = options.split_first_mut().expect("a decision has choices");
        first.standing = Standing::Best;
        for option in others {
            let swing = span * cut_off_swing(self.game.seats(), cut_off(first), cut_off(option));
            let lead = option.cost.low;
            option.standing = if lead - swing > margin {
                Standing::Worse
            } else if swing > margin && (lead > margin || swing >= option.cost.reach()) {
                Standing::Undecided
            } else {
                Standing::Equal
            };
            if option.standing != Standing::Worse && first.standing != Standing::Undecided {
                first.standing = option.standing;
            }
        }
        Advice {
            options,
            choices: self.choices().len(),
            basis,
            rollouts,
            unknown_share: 0.0,
            consequences: None,
        }
    }
}

fn by_score(results: &Results) -> Vec<usize> {
    let mut order: Vec<usize> = (0..results.scores.len()).collect();
    order.sort_by_key(|&entrant| Reverse(results.scores[entrant].sum));
    order
}
