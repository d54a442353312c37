//! `distill`: a short list of rules that loses as little as it can by a teacher's values.
//!
//! Each step plays the present draft, has the teacher value the choices in those games, and fits
//! the rules to the last few steps' examples. So a draft learns about the positions that its own
//! mistakes lead to. Whole games then say whether it is the best so far.

mod actions;
mod conditions;
mod draft;
mod examples;
mod gathering;
mod list;
mod rules;
mod wording;

use std::collections::VecDeque;
use std::sync::Arc;

use rayon::ThreadPool;
use serde::{Deserialize, Serialize};

pub(crate) use draft::Draft;
pub(crate) use wording::Wording;

use super::context::SolveContext;
use super::packing::Unpacker;
use crate::engine::Cancel;
use crate::input::{Result, Source};
use crate::policy::{PolicyFile, Scripted, Strategy, Vocabulary};
use draft::DraftFitter;
use examples::{Examples, Grammar};
use gathering::Gatherer;

/// The rounds of examples that a step is fitted to.
const ROUNDS_KEPT: usize = 5;
/// The curve has at most this many points besides the draft itself.
const SHORTER_DRAFTS: usize = 6;

/// Plays each of the policies on a seed, and gives their scores.
pub(crate) type Trial<'a, G> = &'a dyn Fn(&[Arc<Strategy<G>>], u64) -> Result<Vec<f64>>;

pub(crate) struct Distiller<'a, G: Scripted> {
    game: &'a G,
    game_name: &'a str,
    vocabulary: Arc<Vocabulary<G>>,
    grammars: Vec<Grammar>,
    teacher: &'a Strategy<G>,
    opponents: &'a [Arc<Strategy<G>>],
}

pub(crate) struct Distilled {
    pub best: Draft,
    /// Drafts with fewer rules, the longest first.
    pub shorter: Vec<Draft>,
    pub steps: u64,
}

/// What a checkpoint holds. The examples are gathered again from it.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Work {
    steps: u64,
    /// The drafts of the last steps, the newest last.
    latest: VecDeque<Draft>,
    best: Option<Draft>,
}

impl<'a, G: Scripted> Distiller<'a, G> {
    pub fn new(
        (game, game_name): (&'a G, &'a str),
        teacher: &'a Strategy<G>,
        opponents: &'a [Arc<Strategy<G>>],
    ) -> Self {
        let vocabulary = Arc::new(game.vocabulary().with_small_tables());
        Self { game, game_name, grammars: gathering::grammars(&vocabulary), vocabulary, teacher, opponents }
    }

    pub fn file(&self, draft: &Draft, about: &str) -> String {
        draft.file(&self.grammars, self.game_name, about)
    }

    pub fn wordings(&self, draft: &Draft) -> Vec<Wording> {
        draft.wordings(&self.grammars)
    }

    pub fn glossary(&self, draft: &Draft) -> Vec<(&'static str, &'static str)> {
        draft.glossary(&self.grammars)
    }

    /// The draft as its file plays.
    pub fn strategy(&self, draft: &Draft) -> Result<Arc<Strategy<G>>> {
        let file = PolicyFile::parse(Source::new("distilled", &self.file(draft, "A draft")), self.game_name)?;
        let mut strategy = Strategy::new("distilled", &self.vocabulary);
        strategy.lay_scripts(&file.compile(&self.vocabulary)?);
        Ok(Arc::new(strategy))
    }

    /// The examples of a step, from the games of the draft before it. The teacher plays the first step's.
    fn gather(&self, work: &Work, step: u64, seed: u64) -> Result<Vec<Examples>> {
        let Self { game, vocabulary, grammars, teacher, opponents, .. } = self;
        let before = work.latest.len().checked_sub((1 + work.steps - step) as usize);
        let driver = before.map(|place| self.strategy(&work.latest[place])).transpose()?;
        let gatherer = Gatherer { game: *game, vocabulary, grammars, teacher, opponents };
        gatherer.round(driver.as_deref().unwrap_or(teacher), !seed.wrapping_add(step))
    }

    fn joined(&self, rounds: &VecDeque<Vec<Examples>>) -> Vec<Examples> {
        let mut all: Vec<_> = self.grammars.iter().map(Examples::new).collect();
        for round in rounds {
            all.iter_mut().zip(round).for_each(|(all, own)| all.append(own, 1.0 / rounds.len() as f32));
        }
        all
    }

    /// It always takes one step, and then as many as the budget allows.
    pub fn distill(&self, max_rules: usize, trial: Trial<G>, pool: &ThreadPool, context: &mut SolveContext) -> Result<Distilled> {
        let saved = context.saved.as_deref().map(serde_json::from_slice).transpose();
        let mut work: Work = saved.map_err(|_| Unpacker::misfit())?.unwrap_or_default();
        let (budget, seed, mut last_step) = (context.budget, context.seed, 0.0);
        let before = work.steps.saturating_sub(ROUNDS_KEPT as u64)..work.steps;
        let mut rounds: VecDeque<_> = pool.install(|| before.map(|step| self.gather(&work, step, seed)).collect::<Result<_>>())?;
        // The shorter drafts take about two steps' time.
        while budget.steps.map_or(work.steps == 0 || context.seconds() + 3.0 * last_step < budget.seconds, |all| work.steps < all) {
            let started = context.seconds();
            let draft = pool.install(|| self.next_draft(&work, &mut rounds, max_rules, seed));
            let stepped = draft.and_then(|draft| self.enter(draft, &mut work, trial, seed));
            let done = budget.steps.map_or(context.seconds() / budget.seconds, |all| work.steps as f64 / all as f64);
            context.checkpoint(done, || serde_json::json!(work).to_string().into_bytes())?;
            stepped?;
            last_step = context.seconds() - started;
        }
        let best = work.best.ok_or_else(Unpacker::misfit)?;
        let shorter = pool.install(|| self.shorter_drafts(&best, &self.joined(&rounds)))?;
        Ok(Distilled { best, shorter, steps: work.steps })
    }

    fn next_draft(&self, work: &Work, rounds: &mut VecDeque<Vec<Examples>>, max_rules: usize, seed: u64) -> Result<Draft> {
        rounds.push_back(self.gather(work, work.steps, seed)?);
        rounds.drain(..rounds.len().saturating_sub(ROUNDS_KEPT));
        let examples = self.joined(rounds);
        let fitter = DraftFitter::new(&self.grammars, &examples, work.latest.back());
        let mut draft = work.latest.back().cloned().unwrap_or_else(|| fitter.first_draft());
        fitter.grow(&mut draft, seed.wrapping_add(work.steps))?;
        fitter.shorten(&mut draft, max_rules);
        fitter.refit(&mut draft);
        if crate::solve::knob("SHOW", 0.0) > 0.0 { eprintln!("{} {} {:.3?}", work.steps, draft.rule_count(), fitter.regrets(&draft)); }
        Ok(draft)
    }

    /// Plays a draft against the best so far, on a seed of its own, and ends the step.
    fn enter(&self, draft: Draft, work: &mut Work, trial: Trial<G>, seed: u64) -> Result<()> {
        let policies = [&draft].into_iter().chain(&work.best).map(|draft| self.strategy(draft));
        let scores = trial(&policies.collect::<Result<Vec<_>>>()?, seed.wrapping_add(1 + work.steps))?;
        if crate::solve::knob("SHOW", 0.0) > 0.0 { eprintln!("  {scores:.4?}"); }
        if scores.iter().all(|score| scores[0] >= *score) {
            work.best = Some(draft.clone());
        }
        work.latest.push_back(draft);
        work.latest.drain(..work.latest.len().saturating_sub(ROUNDS_KEPT + 1));
        work.steps += 1;
        Ok(())
    }

    fn shorter_drafts(&self, best: &Draft, examples: &[Examples]) -> Result<Vec<Draft>> {
        let (fitter, least) = (DraftFitter::new(&self.grammars, examples, Some(best)), self.grammars.len());
        let (mut draft, mut shorter, spare) = (best.clone(), Vec::new(), best.rule_count() - least);
        // The first rules gain most, so the points are closest there.
        let place = |point: usize| point * (point + 2);
        for count in (0..SHORTER_DRAFTS).rev().map(|point| least + spare * place(point) / place(SHORTER_DRAFTS)) {
            if count < draft.rule_count() {
                Cancel::check_thread()?;
                fitter.shorten(&mut draft, count);
                fitter.refit(&mut draft);
                shorter.push(draft.clone());
            }
        }
        Ok(shorter)
    }
}
