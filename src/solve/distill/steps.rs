//! The steps of distilling, which are the same for every game.

use std::collections::VecDeque;

use rayon::ThreadPool;
use serde::{Deserialize, Serialize};

use super::draft::{Draft, DraftFitter};
use super::examples::{Examples, Grammar};
use crate::input::Result;
use crate::policy::first_best;
use crate::solve::context::SolveContext;
use crate::solve::packing::Unpacker;

/// The rounds of examples that a step is fitted to.
const ROUNDS_KEPT: usize = 5;
/// The curve has at most this many points besides the draft itself.
const SHORTER_DRAFTS: usize = 5;
/// How often each of those is fitted.
const REFITS: usize = 3;
/// They take about as long as this many steps.
const STEPS_FOR_CURVE: f64 = 4.0;
/// Once a draft has its rules, a step refits only this share of them. One change that loses games then spoils few others.
const SHARE_REFITTED: f64 = 0.3;
/// See [`Gatherer::handicap`](super::gathering::Gatherer::handicap).
const HANDICAP: f64 = 0.4;

/// What the steps need of a game.
pub(crate) trait Trainee: Sync {
    fn grammars(&self) -> &[Grammar];

    /// The examples of each kind of decision in games that a draft plays, or else the teacher.
    fn gather(
        &self,
        driver: Option<&Draft>,
        handicap: Option<f64>,
        seed: u64,
    ) -> Result<Vec<Examples>>;
}

/// Plays each of the drafts on a seed, and gives their scores.
type Trial<'a> = &'a dyn Fn(&[Draft], u64) -> Result<Vec<f64>>;

pub(crate) struct Distiller<'a> {
    pub trainee: &'a dyn Trainee,
    pub trial: Trial<'a>,
    pub pool: &'a ThreadPool,
    pub max_rules: usize,
    /// Whether the teacher's values are chances.
    pub is_rate: bool,
    pub seed: u64,
}

pub(crate) struct Distilled {
    pub best: Draft,
    /// Drafts with fewer rules, the longest first.
    pub shorter: Vec<Draft>,
    pub steps: u64,
}

/// What a checkpoint holds. The examples are gathered again from it.
#[derive(Default, Serialize, Deserialize)]
struct Work {
    steps: u64,
    best: Option<Draft>,
    /// Each of the last steps leaves a draft to play the next one's games. The newest is last.
    latest: VecDeque<Draft>,
}

type Rounds = VecDeque<Vec<Examples>>;

impl Distiller<'_> {
    /// It always takes one step, and then as many as the budget allows.
    pub fn distill(&self, context: &mut SolveContext) -> Result<Distilled> {
        let saved = context.saved.as_deref().map(serde_json::from_slice).transpose();
        let mut work: Work = saved.map_err(|_| Unpacker::misfit())?.unwrap_or_default();
        let (budget, mut last_step) = (context.budget, 0.0);
        let before = work.steps.saturating_sub(ROUNDS_KEPT as u64)..work.steps;
        let mut rounds =
            before.map(|step| self.examples_of_step(&work, step)).collect::<Result<Rounds>>()?;
        let has_time = |seconds: f64, last_step: f64| {
            seconds + (1.0 + STEPS_FOR_CURVE) * last_step < budget.seconds
        };
        while budget
            .steps
            .map_or(work.steps == 0 || has_time(context.seconds(), last_step), |all| {
                work.steps < all
            })
        {
            let (started, stepped) = (context.seconds(), self.step(&mut work, &mut rounds));
            let done = budget
                .steps
                .map_or(context.seconds() / budget.seconds, |all| work.steps as f64 / all as f64);
            context.checkpoint(done, || serde_json::json!(work).to_string().into_bytes())?;
            stepped?;
            last_step = context.seconds() - started;
        }
        let best = work.best.ok_or_else(Unpacker::misfit)?;
        Ok(Distilled { shorter: self.shorter_drafts(&best, rounds)?, best, steps: work.steps })
    }

    fn gather(&self, driver: Option<&Draft>, seed: u64) -> Result<Vec<Examples>> {
        let (trainee, handicap) = (self.trainee, self.is_rate.then_some(HANDICAP));
        self.pool.install(|| trainee.gather(driver, handicap, seed))
    }

    /// From the games of the draft before that step. The teacher plays the first step's.
    fn examples_of_step(&self, work: &Work, step: u64) -> Result<Vec<Examples>> {
        let before = work.latest.len().checked_sub((1 + work.steps - step) as usize);
        self.gather(before.map(|place| &work.latest[place]), !self.seed.wrapping_add(step))
    }

    fn joined(&self, rounds: &Rounds) -> Vec<Examples> {
        let mut all: Vec<_> = self.trainee.grammars().iter().map(Examples::new).collect();
        for round in rounds {
            all.iter_mut()
                .zip(round)
                .for_each(|(all, own)| all.append(own, 1.0 / rounds.len() as f32));
        }
        all
    }

    /// Leaves `work` as it was unless it comes to its end.
    fn step(&self, work: &mut Work, rounds: &mut Rounds) -> Result<()> {
        rounds.push_back(self.examples_of_step(work, work.steps)?);
        rounds.drain(..rounds.len().saturating_sub(ROUNDS_KEPT));
        let (examples, grammars, old) =
            (self.joined(rounds), self.trainee.grammars(), work.best.as_ref());
        let (max_rules, seed) = (self.max_rules, self.seed.wrapping_add(1 + 2 * work.steps));
        let (fitter, new) = self.pool.install(|| -> Result<_> {
            let fitter = DraftFitter::new(grammars, &examples, old);
            let mut draft = old.cloned().unwrap_or_else(|| fitter.first_draft());
            fitter.grow(&mut draft, seed)?;
            fitter.shorten(&mut draft, max_rules);
            let is_full = old.is_some_and(|old| old.rule_count() + 2 > max_rules);
            fitter.refit(&mut draft, if is_full { SHARE_REFITTED } else { 1.0 }, seed);
            Ok((fitter, draft))
        })?;
        let best = match old {
            Some(old) if *old != new => self.best_of(old, new.clone(), &fitter, seed)?,
            _ => new.clone(),
        };
        // The games of a draft that failed show what was wrong with it.
        work.latest.push_back(if work.steps.is_multiple_of(2) { new } else { best.clone() });
        work.best = Some(best);
        work.latest.drain(..work.latest.len().saturating_sub(ROUNDS_KEPT + 1));
        work.steps += 1;
        Ok(())
    }

    /// Regret takes no account of where a change leads, so each decision's changes are played alone.
    /// Those that gain are then played together, on another seed.
    fn best_of(&self, old: &Draft, new: Draft, fitter: &DraftFitter, seed: u64) -> Result<Draft> {
        let changed: Vec<usize> =
            (0..old.0.len()).filter(|&decision| old.0[decision] != new.0[decision]).collect();
        let crosses = changed.iter().map(|&decision| old.crossed(&new, &[decision]));
        let scores = (self.trial)(&Vec::from_iter([old.clone()].into_iter().chain(crosses)), seed)?;
        let gains = |(decision, score): (&usize, &f64)| (*score >= scores[0]).then_some(*decision);
        let mut mixed =
            old.crossed(&new, &Vec::from_iter(changed.iter().zip(&scores[1..]).filter_map(gains)));
        let max_rules = self.max_rules;
        self.pool.install(|| fitter.shorten(&mut mixed, max_rules));
        let mut finalists = vec![new, mixed, old.clone()];
        finalists.dedup();
        let finals = (self.trial)(&finalists, seed.wrapping_add(1))?;
        Ok(finalists.swap_remove(first_best(finals)))
    }

    /// Each is cut from the one before, and then refitted to its own games, in which it goes wrong in new ways.
    fn shorter_drafts(&self, best: &Draft, mut rounds: Rounds) -> Result<Vec<Draft>> {
        let (grammars, mut shorter) = (self.trainee.grammars(), Vec::<Draft>::new());
        let count_at =
            |point| grammars.len() + (best.rule_count() - grammars.len()) * point / SHORTER_DRAFTS;
        for count in (0..SHORTER_DRAFTS).rev().map(count_at) {
            let (mut draft, mut drafts) = (shorter.last().unwrap_or(best).clone(), Vec::new());
            if count >= draft.rule_count() {
                continue;
            }
            for refit in 0..REFITS {
                if refit > 0 {
                    rounds.push_back(self.gather(
                        Some(&draft),
                        self.seed.wrapping_add((count * REFITS + refit) as u64),
                    )?);
                }
                rounds.drain(..rounds.len().saturating_sub(REFITS));
                let examples = self.joined(&rounds);
                self.pool.install(|| {
                    let fitter = DraftFitter::new(grammars, &examples, Some(&draft));
                    fitter.shorten(&mut draft, count);
                    fitter.refit(&mut draft, 1.0, 0);
                });
                drafts.push(draft.clone());
            }
            let scores = (self.trial)(&drafts, !self.seed)?;
            shorter.push(drafts.swap_remove(first_best(scores)));
        }
        Ok(shorter)
    }
}
