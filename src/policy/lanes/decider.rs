//! What passes between a game in lanes and whatever decides for it.

use crate::engine::lanes::{Column, LANES, Mask, Simd};
use crate::engine::{Game, Stream};
use crate::input::Result;
use crate::policy::vocabulary::Amounts;

/// A choice for each lane, as the numbers that [`Vocabulary::in_lanes`](crate::Vocabulary) makes of
/// it. Amounts may be more than is legal, and the game limits them.
pub(crate) type Answers<S> = [Column<S>; Amounts::MAX_COUNT];

/// What the seat that is asked may know of the games in the lanes.
pub(crate) trait Positions<G: Game> {
    type Simd: Simd;

    /// The variables that [`Positions::variable`] gives.
    const VARIABLES: &[&str];

    /// The answer that stands for a decision's first legal choice, whatever the position.
    fn first_choice(decision: G::Decision) -> Amounts;

    /// One lane's game, as it waits at `decision`.
    fn state(&self, lane: usize, decision: G::Decision) -> G::State;

    /// Byte `at` of each lane's [`Scripted::bytes`](crate::Scripted::bytes), which some variable reads.
    fn byte(&self, at: usize) -> &Column<Self::Simd>;

    /// The variable at this place in [`Positions::VARIABLES`], before its divisor.
    fn variable(&self, place: usize) -> Column<Self::Simd>;

    /// Each lane's situation, at a decision that declares situations.
    fn situations(&self, decision: G::Decision, numbers: &mut [u32; LANES]);
}

/// Makes one seat's decisions in all the lanes.
pub(crate) trait Decider<G: Game, P: Positions<G>> {
    /// The game of this number has taken this lane. `stream` makes the source of the seat's random choices.
    fn begin_game(&mut self, lane: usize, number: u64, stream: &dyn Fn() -> Stream);

    /// Only the answers in the lanes that are `asked` mean anything. If it fails in a lane, it gives
    /// the first choice there and keeps the error.
    fn decide(
        &mut self,
        positions: &P,
        decision: G::Decision,
        asked: &Mask<P::Simd>,
    ) -> &Answers<P::Simd>;

    /// Takes the error that it has kept, if any.
    fn check(&mut self) -> Result<()>;
}
