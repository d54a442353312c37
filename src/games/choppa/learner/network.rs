//! One hidden layer, summed from rows of weights. It uses only arithmetic that is the same on every
//! machine, in a fixed order, so a number of steps always gives the same network.

use std::array::from_fn;

use pulp::Arch;

use super::features::{Features, Layout, STAGES};
use super::practice::Lesson;
use crate::engine::Stream;
use crate::engine::vectorised;
use crate::input::Result;
use crate::solve::{Aim, Packer, Unpacker};

const WIDTH: usize = 64;
const LANES: usize = 8;

/// Every position moves the output weights, so they need smaller steps than the rows do.
const OUTPUT_RATE: f32 = 0.05;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(super) struct Row([f32; WIDTH]);

/// Each unit's least output: the first few are linear, and the rest rectified.
const FLOORS: [f32; WIDTH] = {
    let mut floors = [0.0; WIDTH];
    floors.split_at_mut(4).0.copy_from_slice(&[f32::MIN; 4]);
    floors
};

#[derive(Clone)]
pub(super) struct Network {
    /// The output weights of each stage, and then the rows.
    pub weights: Vec<Row>,
    /// Whether values are probabilities.
    is_logistic: bool,
    arch: Arch,
}

impl Network {
    fn of(weights: Vec<Row>, aim: Aim) -> Self {
        Self { weights, is_logistic: !matches!(aim, Aim::Total(_)), arch: Arch::new() }
    }

    pub fn new(layout: &Layout, aim: Aim, seed: u64) -> Self {
        let (mut weights, mut stream) = (vec![Row([0.0; WIDTH]); layout.rows()], Stream::new(seed));
        let mut noise = |size: f32| size * (stream.pick(2001) as f32 / 1000.0 - 1.0);
        weights[..STAGES].fill(Row(from_fn(|unit| if unit % 2 == 0 { 0.15 } else { -0.15 })));
        // Each unit begins as a gentle slope across the squads and stores, with a little roughness.
        let slopes: [f32; WIDTH] = from_fn(|_| noise(0.05));
        weights[layout.rows_of_squads()]
            .iter_mut()
            .for_each(|row| row.0 = from_fn(|unit| slopes[unit] + noise(0.01)));
        weights[layout.rows_of_squads().end..]
            .iter_mut()
            .for_each(|row| row.0 = from_fn(|_| noise(0.02)));
        Self::of(weights, aim)
    }

    #[inline(always)]
    fn add_rows(&self, mut sums: Row, features: &Features) -> Row {
        for &row in features.rows() {
            let row = &self.weights[row as usize].0;
            (0..WIDTH).for_each(|unit| sums.0[unit] += row[unit]);
        }
        sums
    }

    #[inline(always)]
    fn output(&self, sums: &Row, stage: u8) -> f32 {
        let (weights, mut lanes) = (&self.weights[usize::from(stage)].0, [0.0; LANES]);
        for first in (0..WIDTH).step_by(LANES) {
            for (lane, total) in lanes.iter_mut().enumerate() {
                *total += weights[first + lane] * rectified(sums.0[first + lane], first + lane);
            }
        }
        ((lanes[0] + lanes[4]) + (lanes[2] + lanes[6]))
            + ((lanes[1] + lanes[5]) + (lanes[3] + lanes[7]))
    }

    #[inline(always)]
    fn squash(&self, output: f32) -> f32 {
        if !self.is_logistic {
            return output;
        }
        // The logistic function, with (1 + x/256)²⁵⁶ for the exponential.
        let power = (0..8).fold(1.0 + output.abs().min(30.0) / 256.0, |power, _| power * power);
        (if output < 0.0 { 1.0 } else { power }) / (1.0 + power)
    }

    pub fn value(&self, features: &Features) -> f32 {
        vectorised(
            self.arch,
            #[inline(always)]
            || {
                self.squash(
                    self.output(&self.add_rows(Row([0.0; WIDTH]), features), features.stage),
                )
            },
        )
    }

    /// Adds the values of `count` positions that have the rows of `shared`, and those that `each` gives them.
    #[inline(always)]
    pub fn values(
        &self,
        shared: &Features,
        count: usize,
        each: impl Fn(usize, &mut Features),
        values: &mut Vec<f32>,
    ) {
        vectorised(
            self.arch,
            #[inline(always)]
            || {
                let (base, first) = (self.add_rows(Row([0.0; WIDTH]), shared), values.len());
                let mut own = Features::default();
                for index in 0..count {
                    own.clear();
                    each(index, &mut own);
                    values.push(self.output(&self.add_rows(base, &own), own.stage));
                }
                values[first..].iter_mut().for_each(|value| *value = self.squash(*value));
            },
        );
    }

    /// A step of gradient descent for each lesson.
    pub fn study(&mut self, lessons: &[Lesson], rate: f32) {
        // The logistic function is a quarter as steep as a line, at most.
        let rate = if self.is_logistic { rate } else { rate / 4.0 };
        let arch = self.arch;
        vectorised(
            arch,
            #[inline(always)]
            || {
                for Lesson { features, target } in lessons {
                    let sums = self.add_rows(Row([0.0; WIDTH]), features);
                    let step = rate
                        * (target - self.squash(self.output(&sums, features.stage)))
                            .clamp(-1.0, 1.0);
                    let output = &mut self.weights[usize::from(features.stage)].0;
                    let mut change = [0.0; WIDTH];
                    for unit in 0..WIDTH {
                        change[unit] =
                            if sums.0[unit] > FLOORS[unit] { step * output[unit] } else { 0.0 };
                        output[unit] += OUTPUT_RATE * step * rectified(sums.0[unit], unit);
                    }
                    for &row in features.rows() {
                        let row = &mut self.weights[row as usize].0;
                        (0..WIDTH).for_each(|unit| row[unit] += change[unit]);
                    }
                }
            },
        );
    }

    /// In 16 bits a weight.
    pub fn pack_rounded(&self) -> Vec<u8> {
        let weights: &[f32] = bytemuck::cast_slice(&self.weights);
        let unit = weights.iter().fold(f32::MIN_POSITIVE, |most, weight| most.max(weight.abs()))
            / f32::from(i16::MAX);
        let rounded: Vec<i16> =
            weights.iter().map(|weight| (weight / unit).round() as i16).collect();
        Packer::default().with(&[unit]).with(&rounded).0
    }

    pub fn unpack_rounded(rows: usize, aim: Aim, data: &[u8]) -> Result<Self> {
        let mut data = Unpacker(data);
        let (unit, rounded): (f32, Vec<[i16; WIDTH]>) = (data.list_of(1)?[0], data.list_of(rows)?);
        Ok(Self::of(
            rounded.iter().map(|row| Row(row.map(|weight| f32::from(weight) * unit))).collect(),
            aim,
        ))
    }
}

#[inline(always)]
fn rectified(sum: f32, unit: usize) -> f32 {
    if sum > FLOORS[unit] { sum } else { FLOORS[unit] }
}
