//! How games end, and each player's points, markers and accusations.

use super::accusations::{COUNTERS, count_accusations};
use super::markers::Colour;
use super::{Charlie, Event, Happening, Position};
use crate::engine::{Dice, Game, Outcome};
use crate::run::{Measured, Measures, Scorecard};

/// After the points come the colours, in their order.
const TOTALS: [&str; 4] = ["points", "gold_markers", "white_markers", "black_markers"];
const POINTS: usize = 0;
const ACCUSED_ON_CARD: usize = TOTALS.len();

impl Charlie {
    fn metric(&self, which: usize, seat: u8) -> usize {
        which * self.seats() + usize::from(seat)
    }
}

impl Measured for Charlie {
    fn measures(&self) -> Measures {
        let totals = Measures::new(["target", "markers_ran_out", "last_round"])
            .totals_by_seat(&TOTALS, self.seats())
            .counters(COUNTERS);
        (0..self.seats())
            .fold(totals, |measures, seat| measures.observed("accused_on_card", Some(seat)))
    }

    #[inline(always)]
    fn count_event(&self, p: &Position, Event(happening): Event, card: &mut Scorecard) {
        count_accusations(p, happening, card);
        if let Happening::Accused { seat } = happening {
            card.observe(self.metric(ACCUSED_ON_CARD, seat), p.round.draws);
        }
    }

    fn count_end(&self, p: &Position, _: Outcome, _: &mut Dice, card: &mut Scorecard) {
        for seat in 0..self.players {
            card.add(self.metric(POINTS, seat), self.final_points(p, seat));
            for colour in Colour::ALL {
                card.add(
                    self.metric(POINTS + 1 + colour as usize, seat),
                    p.count_held(seat, colour),
                );
            }
        }
    }

    fn ending(&self, p: &Position, _: Outcome) -> usize {
        self.ending_of(p).expect("the game is over")
    }
}
