//! A solved policy: one that knows what each choice is worth.

use crate::engine::{Game, Point};

/// A decision as its seat sees it.
#[non_exhaustive]
pub struct SeatView<'a, G: Game> {
    /// The rules that are played.
    pub game: &'a G,
    /// What the seat may know. In a game without secrets, [`Game::imagine`] makes the state of it.
    pub view: G::View<'a>,
    /// The kind of decision.
    pub decision: G::Decision,
    /// The seat that decides, from 0.
    pub seat: usize,
    /// How many turns have begun.
    pub turns: u32,
}

impl<'a, G: Game> SeatView<'a, G> {
    #[inline]
    fn of(game: &'a G, at: &'a Point<G>) -> Self {
        let Point { ref state, turns, seat, decision } = *at;
        Self { game, view: game.view(state, seat), decision, seat, turns }
    }
}

/// A solved or learned policy: it says what each choice is worth, and plays the best.
pub trait Oracle<G: Game>: Send + Sync {
    /// What each of `choices` is worth to the seat from here on. At a position that it does not
    /// know it gives `None`, and the game's default policy decides.
    fn values(&self, at: &SeatView<'_, G>, choices: &[G::Choice]) -> Option<Vec<f64>>;

    /// The first of the best choices. `list` is room to work in. Override this only to be faster.
    fn best_choice(&self, at: &SeatView<'_, G>, list: &mut Vec<G::Choice>) -> Option<G::Choice> {
        at.game.list_choices(at.view, at.decision, list);
        list.get(first_best(self.values(at, list)?)).copied()
    }

    /// Whether it can play these other rules too, without being opened again for them.
    fn suits(&self, _game: &G) -> bool {
        false
    }

    /// Whether valuing every choice of one game takes seconds. `review` then plays fewer games.
    fn is_slow(&self) -> bool {
        false
    }
}

/// For callers that hold the whole state. The oracle is shown only the seat's view of it.
impl<G: Game> dyn Oracle<G> + '_ {
    pub(crate) fn appraise(
        &self,
        game: &G,
        at: &Point<G>,
        choices: &[G::Choice],
    ) -> Option<Vec<f64>> {
        self.values(&SeatView::of(game, at), choices)
    }

    #[inline]
    pub(crate) fn choose(
        &self,
        game: &G,
        at: &Point<G>,
        list: &mut Vec<G::Choice>,
    ) -> Option<G::Choice> {
        self.best_choice(&SeatView::of(game, at), list)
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
