//! A rule that filters a decision's options and takes the one that scores highest.

use std::hint::select_unpredictable;

use super::expr::columns::MAX_WIDTH;
use super::expr::{Expr, Number};
use super::memo::{MAX_OPTIONS_AT_ONCE, Memo};
use super::vocabulary::context::DecisionContext;
use super::winners::Winners;
use super::{DecisionKind, Scripted, Vocabulary};
use crate::engine::{Game, Stream};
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
    /// Whether each option passes, as 1 for no and 2 for yes.
    passes: Memo<G>,
    ranks: Memo<G, 2>,
    pub winners: Winners<G>,
}

/// The lower and upper bounds of a score, each encoded by [`rank_of`]. Options tie if their bounds
/// overlap.
type Rank = [u64; 2];

/// Below the rank of any finite score.
const NO_RANK: u64 = 1;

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
        Self {
            ties,
            actions: kind.actions.iter().map(|&(_, choice)| choice).collect(),
            passes: Memo::new([&only], vocabulary).unwrap_or_else(Memo::none),
            ranks: Memo::new([&prefer], vocabulary).unwrap_or_else(Memo::none),
            winners: Winners::new([&only, &prefer], kind, vocabulary),
            only,
            prefer,
        }
    }

    pub fn filters(&self) -> bool {
        self.only.constant().is_none() || self.only.is_never_true()
    }
}

impl<G: Scripted> Ranking<G> {
    /// Puts the decision's options into `list`. They are the same for all its rankings.
    #[inline(never)]
    pub fn list_options(&self, context: DecisionContext<G>, list: &mut Vec<G::Choice>) {
        context.game.list_choices(context.view, context.decision, list);
        if !self.actions.is_empty() {
            list.retain(|choice| !self.actions.contains(choice));
        }
    }

    /// The best of the options in `list`, which is left with those that tie for best. If none
    /// passes `only`, the list stays as it is.
    #[inline(never)]
    pub fn best(
        &self,
        context: DecisionContext<G>,
        stream: &mut Stream,
        list: &mut Vec<G::Choice>,
    ) -> Result<Option<G::Choice>> {
        if list.is_empty() || self.filters() && !self.keep_passing(context, list)? {
            self.winners.remember(context, None);
            return Ok(None);
        }
        self.keep_best(context, list)?;
        if list.len() > 1 {
            return Ok(Some(list[stream.pick(list.len() as u32) as usize]));
        }
        self.winners.remember(context, list.first().copied());
        Ok(list.first().copied())
    }

    /// If none passes, it says so and keeps them all.
    #[inline(always)]
    fn keep_passing(&self, context: DecisionContext<G>, list: &mut Vec<G::Choice>) -> Result<bool> {
        let passes = |only: Number| [2 - u64::from(only.is_zero())];
        let (mut kept, first) = (0, list[0]);
        for_each_option(
            (&self.only, &self.passes),
            context,
            list,
            passes,
            |list, place, [passes]| {
                list[kept] = list[place];
                kept += passes as usize - 1;
            },
        )?;
        match kept {
            0 => list[0] = first,
            _ => list.truncate(kept),
        }
        Ok(kept > 0)
    }

    /// With `ties = "first"`, it keeps only the first.
    #[inline(always)]
    fn keep_best(&self, context: DecisionContext<G>, list: &mut Vec<G::Choice>) -> Result<()> {
        let rank = |score: Number| score.bounds().map(rank_of);
        let (mut kept, mut min_to_tie, mut max_of_best) = (0, NO_RANK, NO_RANK);
        let keeps_ties = self.ties == Ties::Random;
        for_each_option(
            (&self.prefer, &self.ranks),
            context,
            list,
            rank,
            |list, place, [min, max]: Rank| {
                // Which option is best is unpredictable, so the list is updated without a branch.
                let is_better = min > max_of_best;
                kept = select_unpredictable(is_better, 0, kept);
                list[kept] = list[place];
                kept += usize::from(is_better | (keeps_ties & (max >= min_to_tie)));
                min_to_tie = select_unpredictable(is_better, min, min_to_tie);
                max_of_best = select_unpredictable(is_better, max, max_of_best);
            },
        )?;
        list.truncate(kept);
        Ok(())
    }
}

/// Gives `visit` each option's place and the expression's value for it, as `to_cell` packs that.
/// `visit` may change the list up to that place.
#[inline(always)]
fn for_each_option<G: Scripted, const WORDS: usize>(
    (expr, memo): (&Expr, &Memo<G, WORDS>),
    context @ DecisionContext { game, view, .. }: DecisionContext<G>,
    list: &mut [G::Choice],
    to_cell: impl Fn(Number) -> [u64; WORDS],
    mut visit: impl FnMut(&mut [G::Choice], usize, [u64; WORDS]),
) -> Result<()> {
    if memo.cells().is_empty() {
        for first in (0..list.len()).step_by(MAX_WIDTH) {
            let places = first..list.len().min(first + MAX_WIDTH);
            let values = context.values(expr, &list[places.clone()]);
            for place in places {
                let value = match &values {
                    Some(values) => values[place - first],
                    None => context.value_apart(expr, list[place])?,
                };
                visit(list, place, to_cell(value));
            }
        }
        return Ok(());
    }
    for first in (0..list.len()).step_by(MAX_OPTIONS_AT_ONCE) {
        let places = first..list.len().min(first + MAX_OPTIONS_AT_ONCE);
        let indices = memo.option_indices(game, view, &list[places.clone()]);
        for (place, &index) in places.zip(&indices) {
            let cell = match memo.recall(index as usize) {
                Some(cell) => cell,
                None => context
                    .value_apart(expr, list[place])
                    .map(&to_cell)
                    .inspect(|&cell| memo.remember(index as usize, cell))?,
            };
            visit(list, place, cell);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_sort_as_scores_do() {
        let ranks = [f64::MIN, -2.5, -1e-300, 0.0, 1e-300, 3.0, f64::MAX].map(rank_of);
        assert!(ranks[0] > NO_RANK && ranks.is_sorted_by(|a, b| a < b));
        assert_eq!(rank_of(-0.0), rank_of(0.0));
    }
}
