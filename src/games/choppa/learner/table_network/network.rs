//! One hidden layer, summed from rows of weights. The output weights are summed too, from the
//! stage's row and the gates of the setting, so that what a hand is worth can scale with the need.
//!
//! Play waits on fetching rows, so its weights have only 16 bits.

use pulp::Arch;

use super::features::{Features, Layout};
use crate::engine::vectorised;
use crate::input::Result;
use crate::solve::{Aim, Unpacker};

pub(super) const WIDTH: usize = 64;

/// So many of the first units are linear, and the rest rectified.
pub(super) const LINEAR_UNITS: usize = 4;

/// The weight that stands for 1.
const ONE: f32 = 4096.0;

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(super) struct Row([i16; WIDTH]);

impl Row {
    const ZERO: Self = Self([0; WIDTH]);

    /// Each unit's least output.
    const FLOORS: Self = {
        let mut floors = [0; WIDTH];
        floors.split_at_mut(LINEAR_UNITS).0.copy_from_slice(&[i16::MIN; LINEAR_UNITS]);
        Self(floors)
    };

    #[inline(always)]
    fn plus(mut self, other: &Self) -> Self {
        for unit in 0..WIDTH {
            self.0[unit] = self.0[unit].saturating_add(other.0[unit]);
        }
        self
    }

    /// The output, if these are the sums of the hidden units.
    #[inline(always)]
    fn output(&self, weights: &Self) -> f32 {
        let term = |unit: usize| {
            i32::from(self.0[unit].max(Self::FLOORS.0[unit])) * i32::from(weights.0[unit])
        };
        (0..WIDTH).map(term).fold(0, i32::wrapping_add) as f32 / (ONE * ONE)
    }
}

pub(super) struct Network {
    /// The output weights of each stage, then the rows, and then the gates.
    pub weights: Vec<Row>,
    first_gate: usize,
    aim: Aim,
    arch: Arch,
}

impl Network {
    pub fn blank(layout: &Layout, aim: Aim) -> Self {
        let weights = vec![Row::ZERO; layout.rows() + layout.gates()];
        Self { weights, first_gate: layout.rows(), aim, arch: Arch::new() }
    }

    /// Adds the rows with these numbers, counted from `first`.
    #[inline(always)]
    fn add(&self, mut sums: Row, first: usize, numbers: &[u32]) -> Row {
        for &number in numbers {
            sums = sums.plus(&self.weights[first + number as usize]);
        }
        sums
    }

    pub fn value(&self, features: &Features) -> f32 {
        vectorised(
            self.arch,
            #[inline(always)]
            || {
                let stage = self.weights[usize::from(features.stage)];
                let weights = self.add(stage, self.first_gate, features.gated_rows());
                squash(self.aim, self.add(Row::ZERO, 0, features.rows()).output(&weights))
            },
        )
    }

    /// Adds the values of `count` positions that have the setting `shared`, and the rows that `each` gives them.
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
                let base = self.add(Row::ZERO, 0, shared.rows());
                let gate = self.add(Row::ZERO, self.first_gate, shared.gated_rows());
                let (mut own, first) = (Features::default(), values.len());
                values.resize(first + count, 0.0);
                for (index, value) in values[first..].iter_mut().enumerate() {
                    own.clear();
                    each(index, &mut own);
                    let weights = gate.plus(&self.weights[usize::from(own.stage)]);
                    *value = self.add(base, 0, own.rows()).output(&weights);
                }
                values[first..].iter_mut().for_each(|value| *value = squash(self.aim, *value));
            },
        );
    }

    /// Rows of zeros are left out of the data.
    pub fn unpack(layout: &Layout, aim: Aim, data: &[u8]) -> Result<Self> {
        let (mut network, mut data) = (Self::blank(layout, aim), Unpacker(data));
        if data.list::<u64>()? != [network.weights.len() as u64] {
            return Err(Unpacker::misfit());
        }
        let (numbers, rows) = (data.items::<u32>()?, data.items()?);
        if numbers.len() != rows.len() {
            return Err(Unpacker::misfit());
        }
        for (number, row) in numbers.zip(rows) {
            *network.weights.get_mut(number as usize).ok_or_else(Unpacker::misfit)? = row;
        }
        Ok(network)
    }
}

/// A total is the output itself. A chance is its logistic function, with (1 + x/256)²⁵⁶ for the
/// exponential, which is then the same on every machine.
#[inline(always)]
pub(super) fn squash(aim: Aim, output: f32) -> f32 {
    if let Aim::Total(_) = aim {
        return output;
    }
    let power = (0..8).fold(1.0 + output.abs().min(30.0) / 256.0, |power, _| power * power);
    (if output < 0.0 { 1.0 } else { power }) / (1.0 + power)
}
