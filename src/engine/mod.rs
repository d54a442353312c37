//! What a game is: rules that ask a table for dice and choices, and the tables that answer.

mod bits;
mod cancel;
mod chance;
mod dice;
mod episode;
mod game;
mod hand;
pub(crate) mod lanes;
mod outcome;
#[cfg(test)]
mod sitting;
mod step;
mod stream;
mod vectorised;

pub(crate) use bits::{members, nth_member, nth_member_of_byte, pick_member};
pub use cancel::Cancel;
pub(crate) use chance::Outcomes;
pub use chance::{Chance, Luck};
pub(crate) use dice::DICE_VERSION;
pub use dice::Dice;
pub use episode::Episode;
pub(crate) use game::first_fault;
pub use game::{Game, Pause, Step, Table, Visit};
pub(crate) use hand::FaceValues;
pub use hand::Hand;
pub(crate) use outcome::WHOLE_WIN;
pub use outcome::{MAX_SEATS, Outcome, Seats};
#[cfg(test)]
pub(crate) use sitting::{Sitting, hand};
pub use step::{Answer, Node, step};
pub(crate) use step::{Point, step_inlined, step_with_turns};
pub use stream::Stream;
pub(crate) use vectorised::vectorised;
