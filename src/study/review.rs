//! Where a policy loses against a solved one.
//!
//! Each choice costs what the best one is worth less what it is worth, if play were perfect from
//! then on. Over the policy's own games those costs add up, on average, to its whole gap to the best play.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::{Narrated, Narrator};
use crate::input::Result;
use crate::policy::{Oracle, Scripted, first_best};
use crate::run::{Lineup, Measured};
use crate::stats::{Confidence, Estimate};

/// Costs are added up as whole numbers of these, so that the order makes no difference.
const UNIT: f64 = 1e-8;

/// A smaller cost is added in, but is not called a mistake.
const LEAST_MISTAKE: u64 = 1000;

pub(crate) struct Review {
    pub total: Loss,
    /// Each list is costliest first.
    pub by_decision: Vec<Loss>,
    pub by_zone: Vec<Loss>,
    pub mistakes: Vec<Loss>,
    /// Choices at positions that the solved policy does not know.
    pub unjudged: u64,
}

pub(crate) struct Loss {
    /// A decision, a zone, or a decision with its rule and the mistake.
    pub names: Vec<String>,
    /// In a game, on average.
    pub cost: Estimate,
    pub mistakes: f64,
    pub worst: Example,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Example {
    cost: u64,
    /// The line-up, which is also the policy's seat.
    pub seat: usize,
    pub game: u64,
    /// From 1, as a replay numbers it.
    pub choice: usize,
}

#[derive(Clone, Copy, Default)]
struct Sums {
    cost: u128,
    squares: u128,
    mistakes: u64,
    worst: Example,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Part {
    Total,
    Decision,
    Zone,
    Mistake,
    Unjudged,
}

type Ledger = BTreeMap<(Part, Vec<String>), Sums>;

impl Sums {
    fn add(&mut self, more: Self) {
        (self.cost, self.squares) = (self.cost + more.cost, self.squares + more.squares);
        (self.mistakes, self.worst) = (self.mistakes + more.mistakes, self.worst.max(more.worst));
    }
}

/// In each line-up the policy has the seat of the same number.
pub(crate) fn review<G: Scripted + Measured + Narrated>(
    lineups: &[Lineup<G>],
    oracle: &dyn Oracle<G>,
    (seed, games): (u64, u64),
    progress: &(dyn Fn(u64) + Sync),
) -> Result<Review> {
    let decisions: Vec<_> =
        lineups[0].game.vocabulary().decisions.iter().map(|kind| kind.name).collect();
    let one_seed = |index: u64| -> Result<Ledger> {
        let mut ledger = Ledger::from([((Part::Total, Vec::new()), Sums::default())]);
        for (seat, lineup) in lineups.iter().enumerate() {
            judge_game((lineup, seat), oracle, &decisions, (seed, index), &mut ledger)?;
        }
        ledger.values_mut().for_each(|sums| sums.squares = sums.cost * sums.cost);
        progress(1);
        Ok(ledger)
    };
    let ledger =
        (0..games).into_par_iter().map(one_seed).try_reduce(Ledger::new, |mut all, more| {
            more.into_iter().for_each(|(key, sums)| all.entry(key).or_default().add(sums));
            Ok(all)
        })?;

    let (seeds, seats) = (games as f64, lineups.len() as f64);
    let loss = |((_, names), sums): (&(Part, Vec<String>), &Sums)| {
        let (mean, unit) = (sums.cost as f64 / seeds, UNIT / seats);
        let variance =
            (sums.squares as f64 / seeds - mean * mean).max(0.0) / (seeds - 1.0).max(1.0);
        let cost = Confidence::single().around(mean * unit, variance.sqrt() * unit);
        Loss {
            names: names.clone(),
            cost: Estimate { low: cost.low.max(0.0), ..cost },
            mistakes: sums.mistakes as f64 / seeds / seats,
            worst: sums.worst,
        }
    };
    let of = |part: Part| {
        let mut losses: Vec<Loss> =
            ledger.iter().filter(|((of, _), _)| *of == part).map(loss).collect();
        losses.sort_by(|a, b| b.cost.value.total_cmp(&a.cost.value));
        losses
    };
    let unjudged = ledger.get(&(Part::Unjudged, Vec::new())).map_or(0, |sums| sums.mistakes);
    Ok(Review {
        total: of(Part::Total).remove(0),
        by_decision: of(Part::Decision),
        by_zone: of(Part::Zone),
        mistakes: of(Part::Mistake),
        unjudged,
    })
}

fn judge_game<G: Scripted + Measured + Narrated>(
    (lineup, seat): (&Lineup<G>, usize),
    oracle: &dyn Oracle<G>,
    decisions: &[&str],
    (seed, index): (u64, u64),
    ledger: &mut Ledger,
) -> Result<()> {
    let (game, mut choices) = (&*lineup.game, Vec::new());
    let (narrator, _) = Narrator::follow(lineup, (seed, index), false)?;
    for (number, moment) in
        (1..).zip(&narrator.moments).filter(|(_, moment)| moment.at.seat == seat)
    {
        let at = &moment.at;
        at.list_choices(game, &mut choices);
        let Some(values) = oracle.appraise(game, at, &choices) else {
            ledger.entry((Part::Unjudged, Vec::new())).or_default().mistakes += 1;
            continue;
        };
        let (best, chosen) = (
            first_best(&values),
            choices.iter().take_while(|&&other| other != moment.choice).count(),
        );
        let cost = ((values[best] - values[chosen]) / UNIT).round() as u64;
        if cost == 0 {
            continue;
        }
        let is_mistake = cost >= LEAST_MISTAKE;
        let sums = Sums {
            cost: cost.into(),
            squares: 0,
            mistakes: is_mistake.into(),
            worst: Example { cost, seat, game: index, choice: number },
        };
        let mut enter =
            |part, names: Vec<String>| ledger.entry((part, names)).or_default().add(sums);
        let (decision, zone) = (decisions[at.decision.into()], game.zone_of(&at.state));
        enter(Part::Total, Vec::new());
        enter(Part::Decision, vec![decision.into()]);
        if !zone.is_empty() {
            enter(Part::Zone, vec![zone.into()]);
        }
        if is_mistake {
            let rule = lineup.seats[seat].describe_rule(at.decision, moment.rule);
            enter(
                Part::Mistake,
                vec![
                    decision.into(),
                    rule,
                    game.tell_mistake(&at.state, at.decision, [moment.choice, choices[best]]),
                ],
            );
        }
    }
    Ok(())
}
