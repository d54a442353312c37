//! Backpropagation, and the Adam optimiser.

use super::math::add_scaled;
use super::network::{Activations, Input, LINEAR_UNITS, NARROW, Network, Sums, WIDE};
use crate::engine::vectorised;
use crate::input::Result;
use crate::solve::packing::{Packer, Unpacker};

/// How much of the running means of a weight's slope, and of its square, an update keeps.
const MOMENTUM: f32 = 0.9;
const MEMORY: f32 = 0.995;
/// Added to every slope, so that the means never become so small that arithmetic on them is slow.
const MIN_SLOPE: f32 = 1e-12;
const MIN_SCALE: f32 = 1e-4;

pub(crate) struct Trainer {
    pub network: Network,
    /// These three are laid out as the network is.
    slopes: Network,
    means: Network,
    squares: Network,
    /// Only the inputs that a batch has used are updated.
    is_used: Vec<bool>,
    /// The middle weights, with a row for each unit of the second layer.
    transposed: Vec<[f32; WIDE]>,
}

/// Zeroes the slopes of the units that were cut off, and that of the bias.
#[inline(always)]
fn through_rectifier<const N: usize>(slopes: &mut [f32; N], units: &[f32; N]) {
    for unit in 0..N {
        slopes[unit] = if unit < LINEAR_UNITS || units[unit] > 0.0 { slopes[unit] } else { 0.0 };
    }
    slopes[N - 1] = 0.0;
}

#[inline(always)]
fn adam<const N: usize>([weights, slopes, means, squares]: [&mut [f32; N]; 4], rate: f32) {
    for at in 0..N {
        let slope = std::mem::take(&mut slopes[at]) + MIN_SLOPE;
        means[at] = MOMENTUM * means[at] + (1.0 - MOMENTUM) * slope;
        squares[at] = MEMORY * squares[at] + (1.0 - MEMORY) * slope * slope;
        weights[at] += rate * means[at] / (squares[at].sqrt() + MIN_SCALE);
    }
}

impl Trainer {
    pub fn new(network: Network) -> Self {
        let zeros = Network::zeros(network.inputs.len());
        let mut trainer = Self {
            is_used: vec![false; network.inputs.len()],
            network,
            slopes: zeros.clone(),
            means: zeros.clone(),
            squares: zeros,
            transposed: vec![[0.0; WIDE]; NARROW],
        };
        trainer.transpose();
        trainer
    }

    fn transpose(&mut self) {
        for (first, row) in self.network.middle.iter().enumerate() {
            for (column, weight) in self.transposed.iter_mut().zip(row) {
                column[first] = *weight;
            }
        }
    }

    /// Notes that the output should rise by `rise`, for the `inputs` that gave `hidden`. What any
    /// further inputs should add to the first layer is added to `shared`, for [`Trainer::credit`].
    pub fn backward(
        &mut self,
        inputs: &[Input],
        hidden: &Activations,
        rise: f32,
        shared: &mut Sums,
    ) {
        let Self { network, slopes, transposed, .. } = self;
        let own = vectorised(
            network.arch,
            #[inline(always)]
            || {
                let mut second = [0.0; NARROW];
                add_scaled(&mut second, &network.last, rise);
                add_scaled(&mut slopes.last, &hidden.second, rise);
                through_rectifier(&mut second, &hidden.second);
                for (row, &unit) in slopes.middle.iter_mut().zip(&hidden.first) {
                    add_scaled(row, &second, unit);
                }
                let mut own = [0.0; WIDE];
                for (row, &slope) in transposed.iter().zip(&second) {
                    add_scaled(&mut own, row, slope);
                }
                through_rectifier(&mut own, &hidden.first);
                add_scaled(&mut shared.0, &own, 1.0);
                Sums(own)
            },
        );
        self.credit(inputs, &own);
    }

    /// Notes that these inputs should add `rises` more to the first layer.
    pub fn credit(&mut self, inputs: &[Input], rises: &Sums) {
        let Self { slopes, is_used, .. } = self;
        vectorised(
            slopes.arch,
            #[inline(always)]
            || {
                let rises = rises.0;
                for input in inputs {
                    is_used[input.row as usize] = true;
                    add_scaled(&mut slopes.inputs[input.row as usize], &rises, input.value);
                }
            },
        );
    }

    /// Moves the weights as was noted since the last update.
    pub fn update(&mut self, rate: f32) {
        let Self { network, slopes, means, squares, is_used, .. } = self;
        vectorised(
            network.arch,
            #[inline(always)]
            || {
                for (row, is_used) in is_used.iter_mut().enumerate() {
                    if std::mem::take(is_used) {
                        let all = [&mut *network, slopes, means, squares];
                        adam(all.map(|of| &mut of.inputs[row]), rate);
                    }
                }
                for row in 0..WIDE {
                    let all = [&mut *network, slopes, means, squares];
                    adam(all.map(|of| &mut of.middle[row]), rate);
                }
                adam([network, slopes, means, squares].map(|of| &mut of.last), rate);
            },
        );
        self.transpose();
    }

    pub(super) fn pack(&self, packer: Packer) -> Packer {
        self.squares.pack(self.means.pack(self.network.pack(packer)))
    }

    pub(super) fn restore(&mut self, saved: &mut Unpacker) -> Result<()> {
        for network in [&mut self.network, &mut self.means, &mut self.squares] {
            restore(network, saved)?;
        }
        self.transpose();
        Ok(())
    }
}

/// Replaces a network with a saved one of the same shape.
pub(super) fn restore(network: &mut Network, saved: &mut Unpacker) -> Result<()> {
    let read = Network::unpack(saved)?;
    if read.inputs.len() != network.inputs.len() {
        return Err(Unpacker::misfit());
    }
    *network = read;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Stream;

    #[test]
    fn the_slopes_are_those_of_the_output() {
        let mut trainer = Trainer::new(Network::random(&[0.3; 3], &mut Stream::new(1)));
        let inputs = [Input { row: 0, value: 1.0 }, Input { row: 2, value: -0.7 }];
        let output = |network: &Network| network.output(&[], &inputs);
        let hidden = trainer.network.activations(&[], &inputs);
        trainer.backward(&inputs, &hidden, 1.0, &mut Sums::ZERO.clone());
        let mut largest: f32 = 0.0;
        for unit in 0..WIDE {
            let mut moved = trainer.network.clone();
            moved.inputs[2][unit] += 1e-3;
            let measured = (output(&moved) - output(&trainer.network)) / 1e-3;
            assert!((measured - trainer.slopes.inputs[2][unit]).abs() < 2e-4, "unit {unit}");
            largest = largest.max(measured.abs());
        }
        assert!(largest > 2e-3, "{largest}");
    }
}
