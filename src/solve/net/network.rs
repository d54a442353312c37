//! A network with sparse inputs, two hidden layers and one output.

use std::array::from_fn;
use std::hint::black_box;

use pulp::Arch;

use super::math::{add_scaled, greater};
use crate::engine::{Stream, vectorised};
use crate::input::Result;
use crate::solve::packing::{Packer, Unpacker};

/// The units of the two hidden layers. The last of each is always 1, and serves as a bias.
pub(super) const WIDE: usize = 64;
pub(super) const NARROW: usize = 32;
/// So many of each layer's first units are linear, and the rest rectified.
pub(super) const LINEAR_UNITS: usize = 4;

/// An input that is not 0, and the row of weights that it multiplies.
#[derive(Clone, Copy)]
pub(crate) struct Input {
    pub row: u32,
    pub value: f32,
}

/// The first layer before it is rectified. Positions that share inputs can share these sums.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(crate) struct Sums(pub(super) [f32; WIDE]);

impl Sums {
    pub const ZERO: Self = Self([0.0; WIDE]);
}

/// What each layer gives.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub(crate) struct Activations {
    pub(super) first: [f32; WIDE],
    pub(super) second: [f32; NARROW],
    pub output: f32,
}

#[derive(Clone)]
pub(crate) struct Network {
    pub(super) inputs: Vec<[f32; WIDE]>,
    /// A row for each unit of the first layer.
    pub(super) middle: Vec<[f32; NARROW]>,
    pub(super) last: [f32; NARROW],
    pub(super) arch: Arch,
}

#[inline(always)]
fn rectified<const N: usize>(sums: &[f32; N]) -> [f32; N] {
    let mut units = [0.0; N];
    for unit in 0..N {
        units[unit] = greater(sums[unit], if unit < LINEAR_UNITS { f32::MIN } else { 0.0 });
    }
    units[N - 1] = 1.0;
    units
}

#[inline(always)]
fn dot(ours: &[f32; NARROW], theirs: &[f32; NARROW]) -> f32 {
    let mut lanes = [0.0; 8];
    for (ours, theirs) in ours.as_chunks::<8>().0.iter().zip(theirs.as_chunks::<8>().0) {
        for lane in 0..8 {
            lanes[lane] += ours[lane] * theirs[lane];
        }
    }
    // Seeing the pairs below, the compiler would do the loop above two lanes at a time.
    let [a, b, c, d, e, f, g, h] = black_box(lanes);
    ((a + e) + (c + g)) + ((b + f) + (d + h))
}

impl Network {
    pub(super) fn zeros(inputs: usize) -> Self {
        Self {
            inputs: vec![[0.0; WIDE]; inputs],
            middle: vec![[0.0; NARROW]; WIDE],
            last: [0.0; NARROW],
            arch: Arch::new(),
        }
    }

    /// Its output begins near 0. `sizes` has the size of each input's first weights.
    pub fn random(sizes: &[f32], stream: &mut Stream) -> Self {
        let mut noise = |size: f32| size * (stream.pick(2001) as f32 / 1000.0 - 1.0);
        Self {
            inputs: sizes.iter().map(|&size| from_fn(|_| noise(size))).collect(),
            middle: (0..WIDE).map(|_| from_fn(|_| noise(0.25))).collect(),
            last: from_fn(|_| noise(0.02)),
            arch: Arch::new(),
        }
    }

    pub fn input_count(&self) -> usize {
        self.inputs.len()
    }

    /// Drops the last inputs, or adds ones that have no effect yet.
    pub fn resize_inputs(&mut self, count: usize) {
        self.inputs.resize(count, [0.0; WIDE]);
    }

    #[inline(always)]
    fn add(&self, parts: &[&Sums], inputs: &[Input]) -> [f32; WIDE] {
        let mut sums = [0.0; WIDE];
        for part in parts {
            add_scaled(&mut sums, &part.0, 1.0);
        }
        for input in inputs {
            add_scaled(&mut sums, &self.inputs[input.row as usize], input.value);
        }
        sums
    }

    pub fn sums(&self, parts: &[&Sums], inputs: &[Input]) -> Sums {
        vectorised(
            self.arch,
            #[inline(always)]
            || Sums(self.add(parts, inputs)),
        )
    }

    /// For these inputs, together with those that `parts` hold.
    pub fn activations(&self, parts: &[&Sums], inputs: &[Input]) -> Activations {
        vectorised(
            self.arch,
            #[inline(always)]
            || {
                let first = rectified(&self.add(parts, inputs));
                // Two sums, so that each addition need not wait for the one before.
                let (mut low, mut high) = ([0.0; NARROW], [0.0; NARROW]);
                let (early, late) = self.middle.split_at(WIDE / 2);
                for (unit, (early, late)) in early.iter().zip(late).enumerate().take(WIDE / 2) {
                    add_scaled(&mut low, early, first[unit]);
                    add_scaled(&mut high, late, first[WIDE / 2 + unit]);
                }
                add_scaled(&mut low, &high, 1.0);
                let second = rectified(&black_box(low));
                Activations { first, second, output: dot(&second, &self.last) }
            },
        )
    }

    #[inline]
    pub fn output(&self, parts: &[&Sums], inputs: &[Input]) -> f32 {
        self.activations(parts, inputs).output
    }

    pub fn pack(&self, packer: Packer) -> Packer {
        packer.with(&self.inputs).with(&self.middle).with(&[self.last])
    }

    pub fn unpack(data: &mut Unpacker) -> Result<Self> {
        let (inputs, middle, last) = (data.list()?, data.list_of(WIDE)?, data.list_of(1)?[0]);
        Ok(Self { inputs, middle, last, arch: Arch::new() })
    }
}
