//! `mcts`: Monte Carlo tree search for any game.
//!
//! The choices at the root are compared by sequential halving: all are played in the same sampled
//! worlds, and the worse half is dropped after each round. A world is a random guess at the hidden
//! information and the dice to come. Later decisions grow a tree, and beyond it the rollout policy
//! plays. A choice that is proven to win is taken at once, and one that is proven to lose is left
//! out. With a guide, only its favourite choices are tried, and simulations stop early at its value.

mod guided;
pub(crate) mod proof;
mod settings;
mod tree;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rand::Rng;

pub(crate) use settings::SearchSettings;

use super::{Ask, Finish, Oracle, Player, Policy, Scripted, Strategy, Watcher, play_game};
use crate::engine::{Dice, Game, Outcomes, Point, Stream};
use crate::input::Result;
use guided::Guided;
use proof::Prover;
use tree::{Tree, worths_of};

/// If the rollout policy proposes the same choice this many times, that choice is taken to be
/// deliberate rather than random.
const PROPOSALS: usize = 8;

/// The look-ahead for a forced win may take this many steps for each simulation in the budget.
const PROOF_STEPS: u64 = 8;

pub(crate) struct Search<G: Game> {
    settings: SearchSettings,
    rollout: Arc<Strategy<G>>,
    guide: Option<Arc<dyn Oracle<G>>>,
    /// How many have been played, on all threads.
    simulations: Arc<AtomicU64>,
    outcomes: Arc<Outcomes>,
}

impl<G: Game> Clone for Search<G> {
    fn clone(&self) -> Self {
        let Self { settings, rollout, guide, simulations, outcomes } = self;
        Self {
            settings: settings.clone(),
            rollout: rollout.clone(),
            guide: guide.clone(),
            simulations: simulations.clone(),
            outcomes: outcomes.clone(),
        }
    }
}

impl<G: Game> Search<G> {
    pub fn new(
        settings: SearchSettings,
        rollout: Strategy<G>,
        guide: Option<Arc<dyn Oracle<G>>>,
        simulations: Arc<AtomicU64>,
    ) -> Self {
        Self {
            settings,
            rollout: Arc::new(rollout),
            guide,
            simulations,
            outcomes: Arc::new(Outcomes::new()),
        }
    }
}

/// An alternative to the rollout policy's choice. `lead` and `squares` are the sum and the sum of
/// squares of its reward minus that choice's, in the same worlds.
struct Candidate<Choice> {
    choice: Choice,
    lead: f64,
    squares: f64,
}

impl<G: Scripted> Policy<G> for Search<G> {
    fn choose(&mut self, ask: Ask<'_, G>) -> Result<G::Choice> {
        let Ask { game, view, decision, seat, turns, choices, stream } = ask;
        let mut players: Vec<_> = (0..game.seats()).map(|_| Player::new(&self.rollout)).collect();
        let (seed, sampled) = (stream.next_u64(), game.imagine(view, stream));
        players[seat].begin_game(Stream::new(seed));
        let mut propose = || players[seat].choose(game, &sampled, (seat, decision), turns);
        let mut proposed = propose()?.0;
        let mut is_deliberate =
            (1..PROPOSALS).all(|_| propose().is_ok_and(|(again, _)| again == proposed));

        let budget = self.settings.simulations();
        let mut prover =
            Prover::new(game, &self.outcomes, view, (seat, turns), Stream::new(seed ^ 1));
        let others = choices.iter().copied().filter(|&choice| choice != proposed);
        let mut choices: Vec<_> = [proposed].into_iter().chain(others).collect();
        if let Some(winner) = prover.winning_choice(&choices, PROOF_STEPS * budget) {
            return Ok(winner);
        }
        let mut is_lost = prover.loses(proposed);
        if is_lost {
            let safe: Vec<_> = choices.iter().copied().filter(|&c| !prover.loses(c)).collect();
            if let Some(&first) = safe.first() {
                (proposed, choices, is_deliberate, is_lost) = (first, safe, false, false);
            }
        }

        let root = Point { state: sampled, turns, seat, decision };
        let guided = self.guide.as_deref().map(|guide| Guided {
            game,
            guide,
            root: &root,
            horizon: self.settings.horizon(),
        });
        let mut others: Vec<_> =
            choices.iter().copied().filter(|&choice| choice != proposed).collect();
        let others = match guided.as_ref().and_then(|guided| guided.favourites(&others)) {
            Some(favourites) => favourites[..affordable(favourites.len(), budget)].into(),
            None => {
                let count = affordable(others.len(), budget);
                Vec::from_iter(
                    (0..count)
                        .map(|_| others.swap_remove(stream.pick(others.len() as u32) as usize)),
                )
            }
        };
        let mut candidates: Vec<_> = others
            .into_iter()
            .map(|choice| Candidate { choice, lead: 0.0, squares: 0.0 })
            .collect();
        let exploration =
            self.settings.exploration() * if guided.is_some() { guided::EXPLORATION } else { 1.0 };
        let mut tree = Tree::new(game, seat, exploration, Stream::new(!seed));
        let (mut worlds, mut spent) = (0, 0);
        for rounds_left in (1..=rounds(candidates.len())).rev() {
            let per_world = candidates.len() as u64 + 1;
            for _ in 0..(budget - spent) / rounds_left / per_world {
                let (world, dice) = (game.imagine(view, stream), Dice::new(seed, worlds));
                let mut worth = |choice| -> Result<f64> {
                    tree.begin(choice);
                    let worths = match &guided {
                        Some(guided) => guided.simulate(world, &dice, &mut players, &mut tree)?,
                        None => {
                            let finish = play_game(
                                game,
                                (world, turns),
                                dice.clone(),
                                &mut players,
                                &mut tree,
                            )?;
                            worths_of(finish.outcome, game.seats())
                        }
                    };
                    tree.backpropagate(&worths);
                    Ok(worths[seat])
                };
                let to_beat = worth(proposed)?;
                candidates.iter_mut().try_for_each(|candidate| -> Result<()> {
                    let lead = worth(candidate.choice)? - to_beat;
                    candidate.lead += lead;
                    candidate.squares += lead * lead;
                    Ok(())
                })?;
                (worlds, spent) = (worlds + 1, spent + per_world);
            }
            candidates.sort_by(|a, b| b.lead.total_cmp(&a.lead));
            candidates.truncate(candidates.len().div_ceil(2));
        }
        self.simulations.fetch_add(spent, Relaxed);

        // Most differences are smaller than their sampling error, so a deliberate choice of the
        // rollout policy is replaced only by one that is significantly better.
        let caution = if is_deliberate { self.settings.caution() } else { 0.0 };
        let is_better = |best: &&Candidate<_>| best.lead > caution * best.squares.sqrt();
        let best = candidates.first().filter(is_better).map(|best| best.choice);
        Ok(best.filter(|&best| is_lost || !prover.loses(best)).unwrap_or(proposed))
    }
}

/// The rounds needed to halve this many candidates down to one, plus a last round for that one.
fn rounds(candidates: usize) -> u64 {
    if candidates == 0 { 0 } else { u64::from(candidates.next_power_of_two().ilog2()) + 1 }
}

/// How many of these candidates the budget lets play in every round.
fn affordable(candidates: usize, budget: u64) -> usize {
    let fits = |count: &usize| (*count as u64 + 1) * rounds(*count) <= budget;
    (0..=candidates).take_while(fits).last().unwrap_or(0)
}

/// Makes `choice` at `at` and plays to the end. What the seat cannot see is first sampled afresh,
/// using `dice`.
pub(crate) fn roll_out<G: Scripted>(
    game: &G,
    (at, choice): (&Point<G>, G::Choice),
    dice: Dice,
    players: &mut [Player<G>],
    watcher: &mut impl Watcher<G>,
) -> Result<Finish<G>> {
    let world =
        game.imagine(game.view(&at.state, at.seat), &mut dice.stream_for_seat(game.seats()));
    play_game(
        game,
        (world, at.turns),
        dice,
        players,
        &mut Opening { choice: Some(choice), watcher },
    )
}

/// Makes the first choice, and passes events and choices on to another watcher.
struct Opening<'a, G: Game, W> {
    choice: Option<G::Choice>,
    watcher: &'a mut W,
}

impl<G: Game, W: Watcher<G>> Watcher<G> for Opening<'_, G, W> {
    const REVISES: bool = true;

    fn revise(&mut self, _: &G::State, _: (usize, G::Decision), proposed: G::Choice) -> G::Choice {
        self.choice.take().unwrap_or(proposed)
    }

    fn event(&mut self, state: &G::State, event: G::Event) {
        self.watcher.event(state, event);
    }

    fn choice(
        &mut self,
        state: &G::State,
        asked: (usize, G::Decision),
        choice: G::Choice,
        rule: usize,
    ) {
        self.watcher.choice(state, asked, choice, rule);
    }
}
