//! A game that a person plays. All its state is in its record, so any call can take it up.

mod hints;
mod playing;

pub(super) use hints::hints;
pub use hints::{Hints, HintsRequest};
pub use playing::{GameInPlay, Move, NewGame};
pub(super) use playing::{Opening, play_on};
