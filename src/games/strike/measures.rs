//! Which kind of piece was wiped out, and how many pieces were left.

use super::squares::GAMES;
use super::{Arm, Event, Happening, Position, SIDES, Strike};
use crate::engine::{Dice, Outcome};
use crate::run::{Measured, Measures, Scorecard};

/// Each pair is in the order of the arms.
const BY_SIDE: [&str; 4] = ["choppers_left", "jeeps_left", "choppers_fell", "jeeps_fell"];
const LEFT: usize = 0;
const FELL: usize = 2;
const MOVES: usize = BY_SIDE.len() * SIDES.len();

impl Measured for Strike {
    fn seat_name(&self, seat: usize) -> String {
        SIDES[seat].into()
    }

    /// A win is named for the enemy arm that it destroyed.
    fn measures(&self) -> Measures {
        let wins = SIDES.iter().flat_map(|side| {
            ["choppers", "jeeps", "both"].map(|arm| format!("{side}_destroyed_{arm}"))
        });
        Measures::new(wins)
            .totals_by_seat(&BY_SIDE, SIDES.len())
            .total("moves", None)
            .counters(self.square_counters())
    }

    #[inline(always)]
    fn count_event(&self, p: &Position, Event(happening): Event, card: &mut Scorecard) {
        self.count_on_board(p, happening, card);
        if let Happening::Moved { .. } = happening {
            card.add(MOVES, 1);
        }
    }

    fn count_end(&self, p: &Position, _: Outcome, _: &mut Dice, card: &mut Scorecard) {
        card.count(GAMES, 1_u8);
        self.count_stays(p, true, card);
        for (side, arms) in p.pieces.iter().enumerate() {
            for (arm, pieces) in arms.iter().enumerate() {
                card.add((LEFT + arm) * SIDES.len() + side, pieces.len());
                card.add((FELL + arm) * SIDES.len() + side, pieces.is_empty());
            }
        }
    }

    fn ending(&self, p: &Position, _: Outcome) -> usize {
        let [choppers, jeeps] = Arm::BOTH.map(|arm| usize::from(p.enemy(arm).is_empty()));
        3 * p.side() + choppers + 2 * jeeps - 1
    }
}
