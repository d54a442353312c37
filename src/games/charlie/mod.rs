//! Checkpoint Charlie: each player holds one clue to the spymaster, and deduces the rest.

mod accusations;
mod accusing;
mod clues;
mod deduction;
mod features;
mod markers;
mod measures;
mod narration;
mod plugin;
mod position;
mod rules;
mod scoring;
mod spaces;
#[cfg(test)]
mod tests;
mod view;
mod vocabulary;

pub use position::Position;
pub use rules::Charlie;
pub use view::View;

use crate::engine::{Game, Outcome, Step, Stream, Table, Visit, members};
use clues::Clue;
use markers::Colour;
use position::Phase;

/// The kinds of decision, in the order in which a round meets them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decision {
    /// Which side of the clue token counts: [`Choice::Side`].
    Side,
    /// [`Choice::Accuse`], or [`Choice::Pass`] to wait.
    Accuse,
    /// [`Choice::Accuse`], once the deck has run out.
    MustAccuse,
    /// [`Choice::Swap`] a Café Adler marker, or [`Choice::Pass`] to keep it.
    Swap,
}

impl From<Decision> for usize {
    #[inline]
    fn from(decision: Decision) -> Self {
        decision as Self
    }
}

/// An answer to a [`Decision`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Choice {
    /// Whether the spymaster has the token's trait.
    Side(bool),
    /// Accuse this card. A card's five bits are its traits.
    Accuse(u8),
    /// Swap blind with this seat.
    Swap(u8),
    /// Do nothing for now.
    Pass,
}

/// Something that happened in a game. What it holds is private.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event(Happening);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Happening {
    CluesChosen,
    Sorted { card: u8, is_rowed: bool },
    Revealed { clue: Clue, by_investigator: bool },
    Accused { seat: u8 },
    AccusingEnded,
    Unmasked,
    Earned { seat: u8, colour: Colour, marker: Option<u8> },
    Swapped { seat: u8, rival: u8, given: u8, taken: u8 },
    Scored,
}

/// The phases of a round that have dice of their own. The deal has number 0.
#[derive(Clone, Copy)]
enum Purpose {
    SpareClues = 1,
    Markers,
    Swaps,
    /// The first draw. Each later draw takes the next number, and shares it with the passes that
    /// follow it.
    Draw,
}

impl Game for Charlie {
    type State = Position;
    type View<'a> = View<'a>;
    type Decision = Decision;
    type Choice = Choice;
    type Event = Event;

    const HAS_SECRETS: bool = true;

    fn seats(&self) -> usize {
        self.players.into()
    }

    /// The last round ends the game, so none is ever cut off.
    fn turn_limit(&self) -> u32 {
        self.rounds.into()
    }

    fn start(&self) -> Position {
        Position::at_start(self.markers.all())
    }

    #[inline]
    fn play(&self, p: &mut Position, table: &mut impl Table<Self>) -> Step<Outcome> {
        while p.phase != Phase::Over {
            if p.phase <= Phase::Sides {
                self.deal(p, table)?;
            }
            if p.phase <= Phase::LastPass {
                self.investigate(p, table)?;
            }
            self.score(p, table)?;
        }
        Ok(Outcome::Won(self.winners(p)))
    }

    #[inline]
    fn view<'a>(&self, position: &'a Position, seat: usize) -> View<'a> {
        View::new(position, seat)
    }

    #[inline]
    fn choices(
        &self,
        view: View<'_>,
        decision: Decision,
        mut visit: impl FnMut(Choice) -> Visit,
    ) -> Visit {
        if matches!(decision, Decision::Accuse | Decision::Swap) {
            visit(Choice::Pass)?;
        }
        match decision {
            Decision::Side => [false, true].map(Choice::Side).into_iter().try_for_each(visit),
            Decision::Swap => {
                members(view.position.rivals_to_swap_with()).map(Choice::Swap).try_for_each(visit)
            }
            _ => members(view.position.round.open).map(Choice::Accuse).try_for_each(visit),
        }
    }

    fn imagine(&self, view: View<'_>, stream: &mut Stream) -> Position {
        self.redraw_secrets(view, stream)
    }

    fn check(&self, position: &Position) -> Result<(), String> {
        self.check_position(position)
    }
}
