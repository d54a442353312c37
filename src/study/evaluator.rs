//! How well policies serve an objective, on shared seeds: alone, or in every seat against opponents.

use std::sync::Arc;

use crate::engine::{Game, WHOLE_WIN};
use crate::input::{ErrorKind, Result};
use crate::policy::{Scripted, Strategy};
use crate::run::{Group, GroupTally, Lineup, Measured, Plan, Runner, Scoring, SeatIn, Tallies};
use crate::solve::{Aim, Endings, Objective, Verdict};
use crate::stats::{Confidence, Estimate};

pub(crate) struct Evaluator<'a, G: Game> {
    pub game: Arc<G>,
    pub objective: &'a Objective,
    /// Empty in a solo game.
    pub opponents: Vec<Arc<Strategy<G>>>,
}

/// How a policy did. Neither a draw nor a game that was cut off counts as any part of a win.
#[derive(Clone)]
pub(crate) struct Performance {
    pub value: Estimate,
    pub endings: Endings,
}

/// A policy beside its baseline.
pub(crate) struct Trial {
    /// For each seat and opponent.
    pub games: u64,
    pub policy: Performance,
    pub baseline: Performance,
    pub gain: Estimate,
    pub verdict: Verdict,
}

impl Trial {
    /// That of the baseline, had it been the policy.
    pub fn of_baseline(self) -> Self {
        let gain = Estimate { value: 0.0, low: 0.0, high: 0.0 };
        Self { policy: self.baseline.clone(), gain, verdict: Verdict::Unchanged, ..self }
    }
}

impl<G: Scripted + Measured> Evaluator<'_, G> {
    fn plan(&self, policies: &[Arc<Strategy<G>>], scoring: Scoring, seed: u64, games: u64) -> Plan {
        let seats = self.game.seats();
        let mut group = Group { rows: Vec::new(), scores: Vec::new(), scoring };
        for policy in policies {
            let mut score = Vec::new();
            for opponent in if seats == 1 { std::slice::from_ref(policy) } else { &self.opponents }
            {
                for seat in 0..seats {
                    let seats = (0..seats)
                        .map(|other| if other == seat { policy } else { opponent }.clone())
                        .collect();
                    score.push(SeatIn { lineup: group.rows.len(), seat });
                    group.rows.push(Lineup::new(&self.game, "", seats).into());
                }
            }
            group.scores.push(score);
        }
        Plan { groups: vec![group], seed, games }
    }

    /// The games that a policy plays on each seed.
    pub fn tables(&self) -> usize {
        (self.opponents.len() * self.game.seats()).max(1)
    }

    /// A policy's score if it wins every game of a seed.
    fn whole(&self) -> f64 {
        f64::from(WHOLE_WIN) * self.tables() as f64
    }

    fn value(&self, tally: &GroupTally, policy: usize) -> Estimate {
        match self.game.seats() {
            1 => self.objective.measure(&tally.lineups[policy]),
            _ => tally.moments.share(&[(policy, 1)], self.whole(), Confidence::single()),
        }
    }

    /// For a search to rank by. Several players share a game that was drawn or cut off.
    pub fn scores(
        &self,
        runner: &Runner,
        policies: &[Arc<Strategy<G>>],
        seed: u64,
        games: u64,
    ) -> Result<Vec<f64>> {
        let tally = runner.run(&self.plan(policies, Scoring::Shares, seed, games))?.remove(0);
        Ok((0..policies.len()).map(|policy| self.value(&tally, policy).value).collect())
    }

    /// Sets the first policy against the last, which may be the same one. It uses the games that
    /// were played before the runner was cancelled, and gives `None` if there were none.
    pub fn trial(
        &self,
        runner: &Runner,
        policies: &[Arc<Strategy<G>>],
        seed: u64,
        games: u64,
    ) -> Result<Option<Trial>> {
        let plan = self.plan(policies, Scoring::WinsAgainstFirst, seed, games);
        let mut progress = Tallies::start(&plan, 0..games);
        match runner.advance(&plan, &mut progress, false, &mut |_, _| Ok(())) {
            Err(error) if error.kind() != ErrorKind::Interrupted => return Err(error),
            _ => {}
        }
        let tally = &progress.tallies[0];
        Ok((tally.games() > 0).then(|| self.compare(tally, policies.len() - 1)))
    }

    /// Only wins are tallied in pairs; for other objectives the interval is that of separate runs,
    /// which is wider than it need be.
    fn compare(&self, tally: &GroupTally, last: usize) -> Trial {
        let [mut policy, mut baseline] = [0, last].map(|policy| self.performance(tally, policy));
        let range = self.range_of_totals(tally);
        // As Wilson's interval does for a rate, this allows for two unseen games at either extreme.
        // Without it a few games that happen to agree would give an interval of no width.
        let unseen = 2.0 * range / tally.games() as f64;
        for Estimate { value, low, high } in [&mut policy.value, &mut baseline.value] {
            (*low, *high) =
                (*value - (*value - *low).hypot(unseen), *value + (*high - *value).hypot(unseen));
        }
        let (first, second) = (policy.value, baseline.value);
        let value = first.value - second.value;
        let half_width = (first.high - first.low).hypot(second.high - second.low) / 2.0;
        let gain = match self.objective.aim {
            Aim::Win => {
                tally.moments.difference(&[(0, 1), (last, -1)], self.whole(), Confidence::single())
            }
            _ => Estimate { value, low: value - half_width, high: value + half_width },
        };
        let (ours, theirs) = (policy.endings.cut_off, baseline.endings.cut_off);
        let verdict = match self.objective.aim {
            // A game that went on could have moved a total either way, by as much as totals differ.
            Aim::Total(_) => Verdict::of(gain, (ours + theirs) * range, (ours + theirs) * range),
            _ => Verdict::of(gain, theirs, ours),
        };
        Trial { games: tally.games(), policy, baseline, gain, verdict }
    }

    /// How far apart the games' totals are, and at least 1; or 0 if the objective is a rate.
    fn range_of_totals(&self, tally: &GroupTally) -> f64 {
        let Aim::Total(metric) = self.objective.aim else { return 0.0 };
        let totals = || {
            tally.lineups.iter().flat_map(|of| of.metrics[metric].iter()).map(|(total, _)| total)
        };
        (totals().max().unwrap_or(0) - totals().min().unwrap_or(0)).max(1) as f64
    }

    fn performance(&self, tally: &GroupTally, policy: usize) -> Performance {
        let (tables, seats) =
            (&tally.lineups[policy * self.tables()..][..self.tables()], self.game.seats());
        let games = tally.games() * self.tables() as u64;
        let wins: f64 = tables.iter().enumerate().map(|(table, of)| of.wins(table % seats)).sum();
        let endings = Endings {
            wins: vec![wins / games as f64],
            draws: tables.iter().map(|of| of.draws).sum::<u64>() as f64 / games as f64,
            cut_off: tables.iter().map(|of| of.cut_off()).sum::<u64>() as f64 / games as f64,
            games: Some(games),
        };
        Performance { value: self.value(tally, policy), endings }
    }
}
