//! How games end, and each team's tickets, kills and tanks.

use super::points::{GAMES, count_on_map};
use super::{Battlefield, Event, Happening, Position, TEAMS};
use crate::engine::{Dice, Outcome};
use crate::run::{Measured, Measures, Scorecard};

const METRICS: [&str; 4] = ["ticket_margin", "kills", "tanks", "captures"];
const TICKET_MARGIN: usize = 0;
const KILLS: usize = 1;
const TANKS: usize = 2;
const CAPTURES: usize = 3;

fn metric(which: usize, team: usize) -> usize {
    which * TEAMS.len() + team
}

impl Measured for Battlefield {
    fn seat_name(&self, seat: usize) -> String {
        TEAMS[seat].into()
    }

    /// A win is named for what took the loser's last ticket.
    fn measures(&self) -> Measures {
        let wins =
            TEAMS.iter().flat_map(|team| ["kills", "flags"].map(|by| format!("{team}_by_{by}")));
        Measures::new(wins.chain(["draw".into()]))
            .totals_by_seat(&METRICS, TEAMS.len())
            .counters(self.point_counters())
    }

    #[inline(always)]
    fn count_event(&self, p: &Position, Event(happening): Event, card: &mut Scorecard) {
        count_on_map(p, happening, card);
        match happening {
            Happening::Died { team, pieces, .. } => card.add(metric(KILLS, 1 - team), pieces),
            Happening::Spawned { .. } => card.add(metric(TANKS, p.team()), p.piece().is_tank),
            Happening::Captured { team, .. } => card.add(metric(CAPTURES, team), 1),
            _ => {}
        }
    }

    fn count_end(&self, p: &Position, _: Outcome, _: &mut Dice, card: &mut Scorecard) {
        card.count(GAMES, 1_u8);
        for team in 0..TEAMS.len() {
            card.add(
                metric(TICKET_MARGIN, team),
                i32::from(p.tickets[team]) - i32::from(p.tickets[1 - team]),
            );
        }
    }

    fn ending(&self, p: &Position, outcome: Outcome) -> usize {
        let winner = usize::from(p.tickets[0] == 0);
        if outcome == Outcome::Draw { 4 } else { 2 * winner + usize::from(p.has_ended_by_flags) }
    }
}
