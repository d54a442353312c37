//! What is counted in a game from a file: its score, and its counters as the game leaves them.

use super::ending::SCORE;
use super::events::{Event, Happening};
use super::position::{Detail, Position, Slot};
use super::program::Operation;
use super::rules::{DiceGame, Total};
use crate::engine::{Dice, Outcome};
use crate::run::{Measured, Measures, Scorecard};

impl Total {
    #[inline]
    fn metric_of(&self, seat: usize) -> usize {
        self.metric + if self.is_for_each_seat { seat } else { 0 }
    }
}

impl Measured for DiceGame {
    fn measures(&self) -> Measures {
        let seats = self.layout.seats;
        let add = |measures: Measures, total: &Total| match total.is_for_each_seat {
            true => measures.totals_by_seat(&[total.name], seats),
            false => measures.total(total.name, None),
        };
        let mut measures = self.totals.iter().fold(Measures::new(self.ending.names(seats)), add);
        for metric in measures.metrics.iter_mut().filter(|metric| metric.name == SCORE) {
            metric.is_low_best = self.ending.is_low_best;
        }
        measures
    }

    #[inline(always)]
    fn count_event(&self, position: &Position, Event(happening): Event, card: &mut Scorecard) {
        if let Happening::Tallied(by) = happening
            && let Operation::Tally(change, _) = &self.program[usize::from(position.at)].operation
            && let Some(total) =
                self.totals.iter().find(|total| total.formula.as_slot() == Some(change.slot))
        {
            card.add(total.metric_of(position.seat()), by);
        }
    }

    fn count_end(&self, position: &Position, _: Outcome, _: &mut Dice, card: &mut Scorecard) {
        let mut seen = *position;
        for places_on in 0..self.layout.seats {
            for total in self.totals.iter().filter(|total| total.is_for_each_seat || places_on == 0)
            {
                match total.tally_start.map_or_else(|| total.formula.whole(&seen), Ok) {
                    Ok(value) => card.add(total.metric_of(seen.seat()), value),
                    Err(mistake) => drop(self.remember(mistake, &seen)),
                }
            }
            seen.pass(&self.layout.own, self.layout.seats);
        }
    }

    #[inline]
    fn simplify_for_total(&self, position: &mut Position) {
        self.reduce_to(position, Detail::Play);
    }

    #[inline]
    fn ending(&self, position: &Position, outcome: Outcome) -> usize {
        match outcome {
            Outcome::Won(_) => self.ending.best_level() - position[Slot::OPTION] as usize,
            _ => 0,
        }
    }
}
