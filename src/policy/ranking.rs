//! A rule that filters a decision's options and takes the one that scores highest.

use super::expr::Expr;
use super::memo::Memo;
use super::script::Question;
use super::{DecisionKind, Vocabulary};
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
    memo: Memo<G>,
}

/// The rank of an option that `only` turns down, below that of any finite score.
const REJECTED: u64 = 1;

/// Bits that sort as the score does.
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
        let memo = Memo::new([&only, &prefer], &vocabulary.variables).unwrap_or_else(Memo::none);
        let actions = kind.actions.iter().map(|&(_, choice)| choice).collect();
        Self { only, prefer, ties, actions, memo }
    }

    pub fn filters(&self) -> bool {
        self.only.constant().is_none_or(|truth| truth == 0.0)
    }

    /// The best option, if any passes `only`.
    #[inline(always)]
    pub fn best(&self, question: Question<G>, stream: &mut Stream) -> Result<Option<G::Choice>> {
        let Question { game, view, decision, .. } = question;
        let position = self.memo.position_index(game, view);
        let (mut best, mut best_rank, mut tied, mut fault) = (None, REJECTED, 0, None);
        let _ = game.choices(view, decision, |option| {
            if self.actions.contains(&option) {
                return Visit::Continue(());
            }
            let index = position + self.memo.option_index(game, view, option);
            let rank = match self.memo.recall(index) {
                Some(rank) => rank,
                None => self.work_out(question, option, index).unwrap_or_else(|error| {
                    fault.get_or_insert(error);
                    REJECTED
                }),
            };
            if self.ties == Ties::Random && rank == best_rank && rank != REJECTED {
                // Replacing the nth of equals with chance 1/n leaves each as likely as the rest.
                tied += 1;
                if stream.pick(tied) == 0 {
                    best = Some(option);
                }
            } else if rank > best_rank {
                (best, best_rank, tied) = (Some(option), rank, 1);
            }
            Visit::Continue(())
        });
        fault.map_or(Ok(best), Err)
    }

    #[inline(never)]
    fn work_out(&self, question: Question<G>, option: G::Choice, index: usize) -> Result<u64> {
        let rank = if question.value(&self.only, Some(option))? == 0.0 {
            REJECTED
        } else {
            rank_of(question.value(&self.prefer, Some(option))?)
        };
        self.memo.remember(index, rank);
        Ok(rank)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_sort_as_scores_do() {
        let ranks = [f64::MIN, -2.5, -1e-300, 0.0, 1e-300, 3.0, f64::MAX].map(rank_of);
        assert!(ranks[0] > REJECTED && ranks.is_sorted_by(|a, b| a < b));
        assert_eq!(rank_of(-0.0), rank_of(0.0));
    }
}
