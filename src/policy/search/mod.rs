//! `mcts`: Monte Carlo tree search for any game.
//!
//! The choices at the root are raced on shared worlds, each a fresh guess at what the seat cannot
//! see and at the dice to come, and the worse half is dropped after each round. Later decisions
//! grow a tree, and beyond it the rollout policy plays. A choice that is proven to win is taken
//! without a race, and one that is proven to lose is passed over.

pub(crate) mod proof;
mod settings;
mod tree;

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rand::Rng;

pub(crate) use settings::SearchSettings;

use super::{Ask, Finish, Player, Policy, Scripted, Strategy, Watcher, play_game};
use crate::engine::{Dice, Game, Outcomes, Point, Stream};
use crate::input::Result;
use proof::Prover;
use tree::Tree;

/// A rollout policy that proposes the same choice this often is taken to mean it.
const PROPOSALS: usize = 8;

/// The steps that the look-ahead for a distant win gets for each simulation of the budget.
const PROOF_STEPS: u64 = 8;

pub(crate) struct Search<G: Game> {
    settings: SearchSettings,
    rollout: Arc<Strategy<G>>,
    /// How many have been played, on all threads.
    simulations: Arc<AtomicU64>,
    outcomes: Arc<Outcomes>,
}

impl<G: Game> Clone for Search<G> {
    fn clone(&self) -> Self {
        let Self { settings, rollout, simulations, outcomes } = self;
        Self {
            settings: settings.clone(),
            rollout: rollout.clone(),
            simulations: simulations.clone(),
            outcomes: outcomes.clone(),
        }
    }
}

impl<G: Game> Search<G> {
    pub fn new(
        settings: SearchSettings,
        rollout: Strategy<G>,
        simulations: Arc<AtomicU64>,
    ) -> Self {
        Self {
            settings,
            rollout: Arc::new(rollout),
            simulations,
            outcomes: Arc::new(Outcomes::new()),
        }
    }
}

/// A choice at the root, with its results less the proposed choice's in the same worlds.
struct Challenger<Choice> {
    choice: Choice,
    lead: i64,
    squares: u64,
}

impl<G: Scripted> Policy<G> for Search<G> {
    fn choose(&mut self, ask: Ask<'_, G>) -> Result<G::Choice> {
        let Ask { game, view, decision, seat, turns, choices, stream } = ask;
        let mut players: Vec<_> = (0..game.seats()).map(|_| Player::new(&self.rollout)).collect();
        let (seed, imagined) = (stream.next_u64(), game.imagine(view, stream));
        players[seat].begin_game(Stream::new(seed));
        let mut propose = || players[seat].choose(game, &imagined, (seat, decision), turns);
        let mut proposed = propose()?.0;
        let mut is_meant =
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
                (proposed, choices, is_meant, is_lost) = (first, safe, false, false);
            }
        }

        let mut field = challengers(&choices, proposed, budget, stream);
        let mut tree = Tree::new(game, seat, self.settings.exploration(), Stream::new(!seed));
        let (mut worlds, mut spent) = (0, 0);
        for rounds_left in (1..=rounds(field.len())).rev() {
            let per_world = field.len() as u64 + 1;
            for _ in 0..(budget - spent) / rounds_left / per_world {
                let (world, dice) = (game.imagine(view, stream), Dice::new(seed, worlds));
                let mut worth = |choice| -> Result<i64> {
                    tree.begin(choice);
                    let finish =
                        play_game(game, (world, turns), dice.clone(), &mut players, &mut tree)?;
                    tree.learn(finish.outcome);
                    Ok(i64::from(finish.outcome.worth(seat, game.seats())))
                };
                let to_beat = worth(proposed)?;
                field.iter_mut().try_for_each(|challenger| -> Result<()> {
                    let lead = worth(challenger.choice)? - to_beat;
                    challenger.lead += lead;
                    challenger.squares += (lead * lead) as u64;
                    Ok(())
                })?;
                (worlds, spent) = (worlds + 1, spent + per_world);
            }
            field.sort_by_key(|challenger| -challenger.lead);
            field.truncate(field.len().div_ceil(2));
        }
        self.simulations.fetch_add(spent, Relaxed);

        // Most gaps are smaller than their noise, so a policy's own choice is given up only on evidence.
        let caution = if is_meant { self.settings.caution() } else { 0.0 };
        let is_better =
            |best: &&Challenger<_>| best.lead as f64 > caution * (best.squares as f64).sqrt();
        let best = field.first().filter(is_better).map(|best| best.choice);
        Ok(best.filter(|&best| is_lost || !prover.loses(best)).unwrap_or(proposed))
    }
}

/// Enough to halve this many down to one, and then one more.
fn rounds(challengers: usize) -> u64 {
    if challengers == 0 { 0 } else { u64::from(challengers.next_power_of_two().ilog2()) + 1 }
}

/// The other choices in a random order, or as many as the budget lets play in every round.
fn challengers<Choice: Copy + Eq>(
    choices: &[Choice],
    proposed: Choice,
    budget: u64,
    stream: &mut Stream,
) -> Vec<Challenger<Choice>> {
    let mut others: Vec<Choice> = choices.iter().copied().filter(|&c| c != proposed).collect();
    let fits = |count: &usize| (*count as u64 + 1) * rounds(*count) <= budget;
    let count = (0..=others.len()).take_while(fits).last().unwrap_or(0);
    let mut draw = || others.swap_remove(stream.pick(others.len() as u32) as usize);
    (0..count).map(|_| Challenger { choice: draw(), lead: 0, squares: 0 }).collect()
}

/// Plays on from `at` with `choice`, in a world that `dice` picks among those that fit the seat's view.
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
