//! What the game offers a player: its own solvers, typed positions and exact odds.

use super::exact::ZoneSolver;
use super::learner::ChoppaLearner;
use super::{Choppa, typed};
use crate::plugin::PositionHooks;
use crate::solve::Solvers;

pub(super) const SOLVERS: Solvers<Choppa> = Solvers {
    positions: Some(Choppa::positions),
    exact: Some(&ZoneSolver),
    learner: Some(&ChoppaLearner),
    expert: Some((
        include_str!("../../../policies/choppa/expert/solution.json"),
        include_bytes!("../../../policies/choppa/expert/policy.bin"),
    )),
};

pub(super) const POSITIONS: PositionHooks<Choppa> = PositionHooks {
    flags: typed::FLAGS,
    read_position: Some(Choppa::read_position),
    odds: Some(Choppa::turn_odds),
};
