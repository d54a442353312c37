//! How well policies serve an objective, on shared seeds: alone, or in every seat against opponents.

use std::sync::Arc;

use crate::engine::{Game, WHOLE_WIN};
use crate::input::Result;
use crate::policy::{Scripted, Strategy};
use crate::run::{Group, GroupTally, Lineup, Measured, Plan, Runner, Scoring, SeatIn};
use crate::solve::{Aim, Objective};
use crate::stats::{Confidence, Estimate};

pub(crate) struct Gauge<'a, G: Game> {
    pub game: Arc<G>,
    pub objective: &'a Objective,
    /// Empty in a solo game.
    pub opponents: Vec<Arc<Strategy<G>>>,
}

impl<G: Scripted + Measured> Gauge<'_, G> {
    fn play(
        &self,
        runner: &Runner,
        policies: &[Arc<Strategy<G>>],
        seed: u64,
        games: u64,
    ) -> Result<GroupTally> {
        let (seats, mut group) = (
            self.game.seats(),
            Group { lineups: Vec::new(), scores: Vec::new(), scoring: Scoring::Shares },
        );
        for policy in policies {
            let mut score = Vec::new();
            for opponent in if seats == 1 { std::slice::from_ref(policy) } else { &self.opponents }
            {
                for seat in 0..seats {
                    let seats = (0..seats)
                        .map(|other| if other == seat { policy } else { opponent }.clone())
                        .collect();
                    score.push(SeatIn { lineup: group.lineups.len(), seat });
                    group.lineups.push(Lineup::new(&self.game, "", seats));
                }
            }
            group.scores.push(score);
        }
        Ok(runner.run(&Plan { groups: vec![group], seed, games })?.remove(0))
    }

    /// A policy's score if it wins every game of a seed.
    fn whole(&self) -> f64 {
        f64::from(WHOLE_WIN) * (self.opponents.len() * self.game.seats()).max(1) as f64
    }

    fn value(&self, tally: &GroupTally, policy: usize) -> Estimate {
        match self.game.seats() {
            1 => self.objective.measure(&tally.lineups[policy]),
            _ => tally.moments.share(&[(policy, 1)], self.whole(), Confidence::single()),
        }
    }

    pub fn scores(
        &self,
        runner: &Runner,
        policies: &[Arc<Strategy<G>>],
        seed: u64,
        games: u64,
    ) -> Result<Vec<f64>> {
        let tally = self.play(runner, policies, seed, games)?;
        Ok((0..policies.len()).map(|policy| self.value(&tally, policy).value).collect())
    }

    /// Each one's value, and how far the first is ahead. Only wins are tallied in pairs; for other
    /// objectives the interval is that of separate runs, which is wider than it need be.
    pub fn gain(
        &self,
        runner: &Runner,
        policies: [Arc<Strategy<G>>; 2],
        seed: u64,
        games: u64,
    ) -> Result<([Estimate; 2], Estimate)> {
        let tally = self.play(runner, &policies, seed, games)?;
        let [first, second] = [0, 1].map(|policy| self.value(&tally, policy));
        let (value, half_width) = (
            first.value - second.value,
            (first.high - first.low).hypot(second.high - second.low) / 2.0,
        );
        let gain = match self.objective.aim {
            Aim::Win => {
                tally.moments.difference(&[(0, 1), (1, -1)], self.whole(), Confidence::single())
            }
            _ => Estimate { value, low: value - half_width, high: value + half_width },
        };
        Ok(([first, second], gain))
    }
}
