//! The kind of network that `expert` is, and that version 0.1.0 learned. It has a row of weights for
//! each zone and place, so it plays only its own ground. Such networks are played, but not trained.

mod features;
mod model;
mod network;
mod policy;
mod valuer;

pub(super) use model::TableNetwork;
