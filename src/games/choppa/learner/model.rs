//! A network, with what is needed to read its inputs and outputs.

use std::sync::Arc;

use super::features::Layout;
use super::network::Network;
use crate::games::choppa::Choppa;
use crate::solve::Aim;

pub(super) struct Model {
    /// The game that the network is for.
    pub own: Arc<Choppa>,
    pub aim: Aim,
    pub layout: Layout,
    pub network: Network,
}

impl Model {
    /// The network counts totals in these, which keeps its outputs near 1.
    pub fn unit(&self) -> f32 {
        if let Aim::Total(metric) = self.aim { self.own.typical_total(metric) } else { 1.0 }
    }
}
