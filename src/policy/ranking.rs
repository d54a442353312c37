//! A rule that filters a decision's options and takes the one that scores highest.

use std::hint::select_unpredictable;
use std::sync::OnceLock;

use super::cell::Cell;
use super::expr::Expr;
use super::memo::Memo;
use super::vocabulary::context::DecisionContext;
use super::{DecisionKind, Scripted, Vocabulary};
use crate::engine::{Game, Stream, Visit};
use crate::input::Result;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ties {
    First,
    Random,
}

pub(super) struct Ranking<G: Game> {
    only: Expr,
    prefer: Expr,
    ties: Ties,
    /// Legal choices that are not options.
    actions: Vec<G::Choice>,
    /// Each option's rank.
    ranks: Memo<G, 2>,
    /// If the game declares situations, the best option in each, as an index into `winners`.
    pub best: Memo<G>,
    winners: Box<[OnceLock<G::Choice>]>,
}

/// How many distinct best options are cached. Any further ones are computed each time.
const MAX_WINNERS: usize = 250;

/// The lower and upper bounds of a score, each encoded by [`rank_of`]. Options tie if their bounds
/// overlap.
type Rank = [u64; 2];

/// The rank of an option that `only` turns down, below that of any finite score.
const REJECTED: Rank = [1, 1];

/// Encodes a score as an integer that sorts in the same order.
fn rank_of(score: f64) -> u64 {
    // Adding 0 turns −0 into 0, so that they tie.
    let bits = (score + 0.0).to_bits();
    if score < 0.0 { !bits } else { bits | 1 << 63 }
}

impl<G: Game> Ranking<G> {
    pub fn new(
        only: Expr,
        prefer: Expr,
        ties: Ties,
        kind: &DecisionKind<G>,
        vocabulary: &Vocabulary<G>,
    ) -> Self {
        let (expressions, variables) = ([&only, &prefer], &vocabulary.variables);
        let ranks = Memo::new(expressions, vocabulary).unwrap_or_else(Memo::none);
        let is_determined = |index: usize| {
            let variable = &variables[index];
            kind.determined.is_empty()
                || !variable.is_of_option()
                || kind.determined.contains(&variable.name)
        };
        let situations = kind
            .situations
            .filter(|_| expressions.iter().flat_map(|e| e.variables()).all(is_determined));
        let best = situations.and_then(|all| Memo::by_situation(expressions, vocabulary, all));
        let winners = best.iter().flat_map(|_| 0..MAX_WINNERS).map(|_| OnceLock::new()).collect();
        let actions = kind.actions.iter().map(|&(_, choice)| choice).collect();
        Self { only, prefer, ties, actions, ranks, best: best.unwrap_or_else(Memo::none), winners }
    }

    pub fn filters(&self) -> bool {
        self.only.constant().is_none() || self.only.is_never_true()
    }
}

impl<G: Scripted> Ranking<G> {
    /// What [`Ranking::best`] gave in this situation before, if it always gives the same.
    #[inline(always)]
    pub fn recall(&self, game: &G, view: G::View<'_>) -> Option<Option<G::Choice>> {
        let cell = Cell(self.best.recall(self.best.position_index(game, view))?[0]);
        self.winners.get(cell.index()).map_or(Some(None), |winner| winner.get().copied().map(Some))
    }

    /// The best option, if any passes `only`. `list` is a scratch buffer.
    #[inline(always)]
    pub fn best(
        &self,
        context: DecisionContext<G>,
        stream: &mut Stream,
        list: &mut Vec<G::Choice>,
    ) -> Result<Option<G::Choice>> {
        self.list_best(context, list)?;
        if list.len() > 1 {
            return Ok(Some(list[stream.pick(list.len() as u32) as usize]));
        }
        let winner = list.first().copied();
        let cell_of = |winner| {
            let at =
                self.winners.iter().position(|known| *known.get_or_init(|| winner) == winner)?;
            Some(Cell::new(at, (context.vocabulary.as_amounts)(winner)))
        };
        if let Some(cell) =
            winner.map_or(Some(Cell::NOTHING), cell_of).filter(|_| !self.winners.is_empty())
        {
            self.best.remember(self.best.position_index(context.game, context.view), [cell.0]);
        }
        Ok(winner)
    }

    /// Lists the options that tie for best. With `ties = "first"`, lists only the first.
    #[inline(never)]
    fn list_best(&self, context: DecisionContext<G>, best: &mut Vec<G::Choice>) -> Result<()> {
        let DecisionContext { game, view, decision, .. } = context;
        let position = self.ranks.position_index(game, view);
        let (mut fault, keeps_ties) = (None, self.ties == Ties::Random);
        // No rejected option reaches `min_to_tie`.
        let (mut min_to_tie, mut max_of_best) = (REJECTED[1] + 1, REJECTED[1]);
        best.clear();
        let _ = game.choices(view, decision, |option| {
            if self.actions.contains(&option) {
                return Visit::Continue(());
            }
            let index = position + self.ranks.option_index(game, view, option);
            let [min, max] = match self.ranks.recall(index) {
                Some(rank) => rank,
                None => self.evaluate(context, option, index).unwrap_or_else(|error| {
                    fault.get_or_insert(error);
                    REJECTED
                }),
            };
            // Which option is best is unpredictable, so the list is updated without a branch.
            let is_better = min > max_of_best;
            let kept = select_unpredictable(is_better, 0, best.len());
            best.truncate(kept);
            best.push(option);
            best.truncate(kept + usize::from(is_better | (keeps_ties & (max >= min_to_tie))));
            min_to_tie = select_unpredictable(is_better, min, min_to_tie);
            max_of_best = select_unpredictable(is_better, max, max_of_best);
            Visit::Continue(())
        });
        fault.map_or(Ok(()), Err)
    }

    #[inline(never)]
    fn evaluate(
        &self,
        context: DecisionContext<G>,
        option: G::Choice,
        index: usize,
    ) -> Result<Rank> {
        let rank = if context.value(&self.only, Some(option))?.is_zero() {
            REJECTED
        } else {
            context.value(&self.prefer, Some(option))?.bounds().map(rank_of)
        };
        self.ranks.remember(index, rank);
        Ok(rank)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_sort_as_scores_do() {
        let ranks = [f64::MIN, -2.5, -1e-300, 0.0, 1e-300, 3.0, f64::MAX].map(rank_of);
        assert!(ranks[0] > REJECTED[1] && ranks.is_sorted_by(|a, b| a < b));
        assert_eq!(rank_of(-0.0), rank_of(0.0));
    }
}
