//! The kind of network that `expert` is, and that version 0.1.0 learned. It has a row of weights for
//! each zone and place, so it plays only its own ground. Such networks are played, but not trained.

mod features;
mod network;
mod policy;
mod valuer;

use std::sync::Arc;

use crate::games::choppa::position::Phase;
use crate::games::choppa::{Choppa, Position};
use crate::input::Result;
use crate::solve::{Aim, Unpacker};
use features::Layout;
use network::Network;
use valuer::Valuer;

pub(super) struct TableNetwork {
    /// The game that the network is for.
    own: Arc<Choppa>,
    aim: Aim,
    layout: Layout,
    network: Network,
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

    /// What is still to be earned between turns, in units of [`Choppa::unit_of`].
    pub fn value(&self, game: &Choppa, p: &Position) -> f32 {
        // Only the rerolls that are left tell this network the start of a turn from its middle.
        let rerolls_left =
            if p.phase == Phase::Roll { game.zone(p).turn.rerolls } else { p.rerolls_left };
        Valuer::new(self, game).value(&Position { rerolls_left, ..*p })
    }
}
