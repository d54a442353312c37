//! A squad can stand still or fall back, so a zone's places are swept until their values settle.
//!
//! Whatever the player does, a zone is left in the end, so plain sweeps converge to the true values
//! from anywhere. A guess that a sweep lowers everywhere is therefore above them, and a guess that it
//! raises everywhere is below them. That is the proof of the bound; all else is only a way to a
//! good guess.

use std::ops::RangeInclusive;

use super::crossing::{Crossing, Landings, Scratch};
use super::holdings::Vector;
use crate::input::{Error, Result};

/// The bound is first tried when a sweep changes no value by more than this share of it.
const SETTLED: f32 = 0.6;
const MAX_SWEEPS: u32 = 5000;

/// These sweeps go beyond each change by a share of it and of the one before, which saves a fifth of them.
const EAGER_SWEEPS: RangeInclusive<u32> = 3..=30;
const OVERSHOOT: f32 = 0.2;
const MOMENTUM: f32 = 0.1;

/// A solved zone.
pub(super) struct Settled {
    /// For each place.
    pub values: Vec<Vector>,
    /// A bound on the error of any value.
    pub error: f32,
    pub sweeps: u32,
}

/// A place's new values, with the largest fall and the largest rise among them.
struct Update {
    new: Vector,
    fall: f32,
    rise: f32,
}

struct Guess<'a> {
    crossing: &'a Crossing<'a>,
    values: Vec<Vector>,
    landings: Landings,
}

impl Crossing<'_> {
    pub fn solve(&self, report: &dyn Fn(f64) -> Result<()>) -> Result<Settled> {
        let (places, arrival) = (self.places.len(), &self.checkpoint.on_arrival[0]);
        let mut guess = Guess::new(self, vec![Vector::clone(arrival); places]);
        let (mut steps, mut changes) =
            (vec![vec![0.0; arrival.len()]; places], vec![f32::MAX; places]);
        let (mut bound, mut scratch) = (self.zone_values.tolerance, Scratch::default());
        let (mut settled, mut failures) = (bound * SETTLED, 0);
        for sweep in 1..=MAX_SWEEPS {
            report(1.0 - 0.8_f64.powi(sweep as i32 - 1))?;
            for place in self.order() {
                let is_quiet = changes[place] < settled / 2.0;
                if is_quiet && failures == 0 && !sweep.is_multiple_of(3) {
                    continue;
                }
                if sweep == 1 && self.places[place + 1].space > 0 {
                    guess.values[place] = guess.values[place + 1].clone();
                }
                let Update { mut new, fall, rise } = guess.after_a_turn(place, &mut scratch)?;
                changes[place] = fall.max(rise);
                if EAGER_SWEEPS.contains(&sweep) && failures == 0 {
                    overshoot(&mut new, &guess.values[place], &mut steps[place]);
                }
                guess.set(place, new);
            }
            if self.order().any(|place| changes[place] > settled) {
                continue;
            }
            guess.landings.fill(None);
            if guess.is_moved_back_from(bound, &mut scratch)?
                && guess.is_moved_back_from(-bound, &mut scratch)?
            {
                return Ok(Settled { values: guess.values, error: bound, sweeps: sweep });
            }
            // Rounding sets a floor under the changes, so in the end the bound must give way.
            failures += 1;
            if failures <= 3 && settled > bound / 50.0 { settled /= 3.0 } else { bound *= 2.0 }
        }
        Err(Error::refusal(
            "the values do not settle: the best play seems to stay in one zone for ever",
        ))
    }

    /// The places at which a turn can begin, from the Checkpoint back.
    fn order(&self) -> impl Iterator<Item = usize> {
        (0..self.places.len()).rev().filter(|&place| self.places[place].spaces_to_go() > 0)
    }
}

fn overshoot(new: &mut [f32], old: &[f32], last_steps: &mut [f32]) {
    for ((new, old), step) in new.iter_mut().zip(old).zip(last_steps) {
        *step = (1.0 + OVERSHOOT) * (*new - old) + MOMENTUM * *step;
        *new = old + *step;
    }
}

impl<'a> Guess<'a> {
    fn new(crossing: &'a Crossing<'a>, values: Vec<Vector>) -> Self {
        Self { crossing, landings: vec![None; values.len()], values }
    }

    fn after_a_turn(&mut self, place: usize, scratch: &mut Scratch) -> Result<Update> {
        let Self { crossing, values, landings } = self;
        let zone_values = crossing.zone_values;
        for (other, landing) in landings.iter_mut().enumerate().skip(place) {
            if landing.is_none() {
                *landing = Some(crossing.healed(crossing.after_marching(other, values)?.0));
            }
        }
        let last = crossing.after_last_roll(place, landings, scratch)?;
        let new = zone_values.lattice.before_rolling(last, zone_values.game.turn.rerolls);
        let changes = new
            .iter()
            .zip(&values[place])
            .skip(zone_values.holdings.block)
            .map(|(new, old)| new - old);
        let (fall, rise) = changes
            .fold((0.0_f32, 0.0_f32), |(fall, rise), change| (fall.max(-change), rise.max(change)));
        Ok(Update { new, fall, rise })
    }

    /// A landing is dropped only when its own place changes, and not when the one behind it does.
    fn set(&mut self, place: usize, values: Vector) {
        (self.values[place], self.landings[place]) = (values, None);
    }

    /// Whether a plain sweep of the values, with `shift` added, moves none of them further that way.
    fn is_moved_back_from(&self, shift: f32, scratch: &mut Scratch) -> Result<bool> {
        let shifted = |place: &Vector| place.iter().map(|value| value + shift).collect();
        let mut guess = Self::new(self.crossing, self.values.iter().map(shifted).collect());
        for place in self.crossing.order() {
            let Update { new, fall, rise } = guess.after_a_turn(place, scratch)?;
            if (if shift > 0.0 { rise } else { fall }) != 0.0 {
                return Ok(false);
            }
            guess.set(place, new);
        }
        Ok(true)
    }
}
