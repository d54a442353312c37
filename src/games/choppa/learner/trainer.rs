//! Gradient descent on the network, with longer steps for the rows that samples seldom use.
//! Sums are taken in a fixed order, so a number of steps gives the same network on every machine.

use std::array::from_fn;
use std::hint::black_box;

use pulp::Arch;

use super::features::{Layout, STAGES};
use super::network::{LINEAR_UNITS, Network, Row, WIDTH, squash};
use super::self_play::Sample;
use crate::engine::{Stream, vectorised};
use crate::solve::Aim;

/// Every sample moves the output weights, so they and the gates need smaller steps than the rows do.
const OUTPUT_RATE: f32 = 0.05;
const GATE_RATE: f32 = 0.04;

/// A row that this share of the samples use learns at the plain rate.
const DEFAULT_SHARE: f32 = 0.02;
/// No row counts as rarer than this.
const MIN_SHARE: f32 = 0.001;

const LANES: usize = 8;

/// Each unit's least output.
const FLOORS: [f32; WIDTH] = {
    let mut floors = [0.0; WIDTH];
    floors.split_at_mut(LINEAR_UNITS).0.copy_from_slice(&[f32::MIN; LINEAR_UNITS]);
    floors
};

/// A [`Row`] before it is rounded.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(super) struct FineRow([f32; WIDTH]);

impl FineRow {
    const ZERO: Self = Self([0.0; WIDTH]);

    #[inline(always)]
    fn plus_rows(mut self, rows: &[Self], numbers: &[u32]) -> Self {
        for &number in numbers {
            self.nudge(&rows[number as usize], 1.0);
        }
        self
    }

    #[inline(always)]
    fn nudge(&mut self, direction: &Self, step: f32) {
        for unit in 0..WIDTH {
            self.0[unit] += step * direction.0[unit];
        }
    }

    #[inline(always)]
    fn rectified(mut self) -> Self {
        for (sum, floor) in self.0.iter_mut().zip(&FLOORS) {
            *sum = if *sum > *floor { *sum } else { *floor };
        }
        self
    }

    #[inline(always)]
    fn dot(&self, other: &Self) -> f32 {
        let mut lanes = [0.0; LANES];
        for (ours, theirs) in
            self.0.as_chunks::<LANES>().0.iter().zip(other.0.as_chunks::<LANES>().0)
        {
            for lane in 0..LANES {
                lanes[lane] += ours[lane] * theirs[lane];
            }
        }
        // Seeing the pairs below, the compiler would do the loop above two lanes at a time.
        let [a, b, c, d, e, f, g, h] = black_box(lanes);
        ((a + e) + (c + g)) + ((b + f) + (d + h))
    }
}

pub(super) struct Trainer {
    /// Laid out as in a [`Network`].
    pub weights: Vec<FineRow>,
    /// For each row before the gates, how many samples have used it.
    pub uses: Vec<u64>,
    aim: Aim,
}

impl Trainer {
    pub fn new(layout: &Layout, aim: Aim, seed: u64) -> Self {
        let (mut weights, mut stream) = (vec![FineRow::ZERO; layout.rows()], Stream::new(seed));
        let mut noise = |size: f32| size * (stream.pick(2001) as f32 / 1000.0 - 1.0);
        weights[..STAGES].fill(FineRow(from_fn(|unit| if unit % 2 == 0 { 0.15 } else { -0.15 })));
        // Each unit begins as a gentle slope across the squads and stores, with a little roughness.
        let slopes: [f32; WIDTH] = from_fn(|_| noise(0.05));
        weights[layout.rows_of_squads()]
            .iter_mut()
            .for_each(|row| row.0 = from_fn(|unit| slopes[unit] + noise(0.01)));
        weights[layout.rows_of_squads().end..]
            .iter_mut()
            .for_each(|row| row.0 = from_fn(|_| noise(0.02)));
        weights.resize(layout.rows() + layout.gates(), FineRow::ZERO);
        Self { weights, uses: vec![0; layout.rows()], aim }
    }

    /// Counts the samples, and gives the factor on the steps of each row and its gate.
    fn rate_factors(&mut self, samples: &[Sample]) -> Vec<f32> {
        for Sample { features, .. } in samples {
            self.uses[usize::from(features.stage)] += 1;
            features.rows().iter().for_each(|&row| self.uses[row as usize] += 1);
        }
        let all = self.uses[..STAGES].iter().sum::<u64>().max(1) as f32;
        self.uses
            .iter()
            .map(|&uses| (DEFAULT_SHARE / (uses as f32 / all + MIN_SHARE)).sqrt())
            .collect()
    }

    /// A step for each sample.
    pub fn train(&mut self, samples: &[Sample], rate: f32) {
        let (rate_factors, aim) = (self.rate_factors(samples), self.aim);
        let (rows, gates) = self.weights.split_at_mut(rate_factors.len());
        // The logistic function is a quarter as steep as a line, at most.
        let rate = if let Aim::Total(_) = aim { rate / 4.0 } else { rate };
        vectorised(
            Arch::new(),
            #[inline(always)]
            || {
                for Sample { features, target } in samples {
                    let stage = usize::from(features.stage);
                    let hidden = FineRow::ZERO.plus_rows(rows, features.rows()).rectified();
                    let output = rows[stage].plus_rows(gates, features.gated_rows());
                    let step = rate * (target - squash(aim, hidden.dot(&output))).clamp(-1.0, 1.0);
                    let slope = FineRow(from_fn(|unit| {
                        if hidden.0[unit] > FLOORS[unit] { output.0[unit] } else { 0.0 }
                    }));
                    rows[stage].nudge(&hidden, OUTPUT_RATE * step);
                    for &row in features.gated_rows() {
                        gates[row as usize]
                            .nudge(&hidden, GATE_RATE * step * rate_factors[row as usize]);
                    }
                    for &row in features.rows() {
                        rows[row as usize].nudge(&slope, step * rate_factors[row as usize]);
                    }
                }
            },
        );
    }

    /// Gives `network` each row that a sample has used, and its gate.
    pub fn copy_to(&self, network: &mut Network) {
        let rows = network.weights.iter_mut().zip(&self.weights).zip(self.uses.iter().cycle());
        for ((row, fine), _) in rows.filter(|(_, uses)| **uses > 0) {
            *row = Row::rounded(&fine.0);
        }
    }
}
