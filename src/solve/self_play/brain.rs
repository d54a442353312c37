//! The two networks of the general learner. One scores a position, and the other what each choice
//! adds to that. A choice's value is the two together, so the second is also the policy.

use super::encoding::{Description, Encoding};
use crate::input::Result;
use crate::solve::net::Network;
use crate::solve::packing::{Packer, Unpacker};

const TAG: &[u8] = b"self-play 1";
/// The networks' places in a list.
pub(super) const ADVANTAGE: usize = 0;
pub(super) const VALUE: usize = 1;
/// The first network's outputs are multiplied by this, since choices differ far less than positions do.
pub(super) const SIZE_OF_ADVANTAGE: f32 = 0.2;

#[derive(Clone)]
pub(super) struct Brain {
    pub encoding: Encoding,
    /// The size of the total that is played for, or 1 for a chance.
    pub unit: f32,
    pub networks: Vec<Network>,
}

impl Brain {
    pub fn pack(&self) -> Vec<u8> {
        let encoding = serde_json::json!(self.encoding).to_string();
        let packer = Packer::default().with(TAG).with(encoding.as_bytes()).with(&[self.unit]);
        self.networks.iter().fold(packer, |packer, network| network.pack(packer)).0
    }

    pub fn unpack(data: &[u8]) -> Result<Self> {
        let mut data = Unpacker(data);
        let (tag, encoding) = (data.list::<u8>()?, data.list::<u8>()?);
        let encoding: Encoding =
            serde_json::from_slice(&encoding).map_err(|_| Unpacker::misfit())?;
        let unit = data.list_of(1)?[0];
        let networks = vec![Network::unpack(&mut data)?, Network::unpack(&mut data)?];
        let fits =
            tag == TAG && networks.iter().all(|network| network.input_count() == encoding.rows());
        if fits { Ok(Self { encoding, unit, networks }) } else { Err(Unpacker::misfit()) }
    }
}

impl Description {
    /// What each choice adds to the position's score, give or take a number that they share.
    pub fn advantages(&self, network: &Network, advantages: &mut Vec<f32>) {
        let sums = network.sums(&[], &self.inputs[self.position.clone()]);
        let of = |choice: &std::ops::Range<usize>| {
            network.output(&[&sums], &self.inputs[choice.clone()])
        };
        advantages.clear();
        advantages.extend(self.choices.iter().map(|choice| SIZE_OF_ADVANTAGE * of(choice)));
    }

    /// The position's score. The network is also shown the best choice, which says much about it.
    pub fn score(&self, network: &Network, best: usize) -> f32 {
        let sums = network.sums(&[], &self.inputs[self.position.clone()]);
        network.output(&[&sums], &self.inputs[self.choices[best].clone()])
    }
}
