//! A stored network, with the rules that it is for.

use std::sync::Arc;

use super::features::Layout;
use super::network::Network;
use crate::games::choppa::Choppa;
use crate::input::Result;
use crate::solve::{Aim, Unpacker};

pub(in crate::games::choppa::learner) struct TableNetwork {
    /// The game that the network is for.
    pub(super) own: Arc<Choppa>,
    pub(super) aim: Aim,
    pub(super) layout: Layout,
    pub(super) network: Network,
}

impl TableNetwork {
    pub fn open(own: &Arc<Choppa>, aim: Aim, data: &[u8]) -> Result<Self> {
        let layout = Layout::new(own);
        let network = Network::unpack(&layout, aim, data)?;
        Ok(Self { own: own.clone(), aim, layout, network })
    }

    /// The network in a checkpoint, if that is from the training of this kind.
    pub fn of_checkpoint(own: &Arc<Choppa>, aim: Aim, work: &[u8]) -> Result<Option<Self>> {
        let (mut saved, layout) = (Unpacker(work), Layout::new(own));
        // It holds two counts, the trainer's weights, and then the player's.
        if saved.list::<u64>()?.len() != 2 {
            return Ok(None);
        }
        saved.items::<u8>().map(drop)?;
        let mut network = Network::blank(&layout, aim);
        network.weights = saved.list_of(network.weights.len())?;
        Ok(Some(Self { own: own.clone(), aim, layout, network }))
    }
}
