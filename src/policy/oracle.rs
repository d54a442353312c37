//! A solved policy: one that knows what each choice is worth.

use crate::engine::{Game, Point};

/// It is shown the whole state, so only games without secrets have one.
pub(crate) trait Oracle<G: Game>: Send + Sync {
    /// What each choice is worth to its seat from here on; `None` at a position that it does not know.
    fn appraise(&self, game: &G, at: &Point<G>, choices: &[G::Choice]) -> Option<Vec<f64>>;

    /// The best choice. `list` is room to work in.
    fn choose(&self, game: &G, at: &Point<G>, list: &mut Vec<G::Choice>) -> Option<G::Choice> {
        at.list_choices(game, list);
        Some(list[first_best(self.appraise(game, at, list)?)])
    }

    /// Whether it can play these rules as it is, without being made ready for them.
    fn suits(&self, _game: &G) -> bool {
        false
    }

    /// Whether appraising every choice of a game takes seconds.
    fn is_slow(&self) -> bool {
        false
    }
}

/// The place of the first of the highest values.
#[inline]
pub(crate) fn first_best<T: PartialOrd>(values: impl IntoIterator<Item = T>) -> usize {
    let best = values
        .into_iter()
        .enumerate()
        .reduce(|best, next| if next.1 > best.1 { next } else { best });
    best.map_or(0, |(place, _)| place)
}
