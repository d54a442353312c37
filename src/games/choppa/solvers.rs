//! What the game offers a player: its own solvers, typed positions and exact odds.

use super::exact::ZoneSolver;
use super::learner::ChoppaLearner;
use super::{Choppa, typed};
use crate::plugin::PositionHooks;
use crate::solve::Solvers;

pub(super) const SOLVERS: Solvers<Choppa> = Solvers::NONE
    .with_size_estimate(Choppa::positions)
    .with_exact_solver(&ZoneSolver)
    .with_learner(&ChoppaLearner)
    .with_expert(
        include_str!("../../../policies/choppa/expert/solution.json"),
        include_bytes!("../../../policies/choppa/expert/policy.bin"),
    )
    .with_generalist(
        include_str!("../../../policies/choppa/generalist/solution.json"),
        include_bytes!("../../../policies/choppa/generalist/policy.bin"),
    );

pub(super) const POSITIONS: PositionHooks<Choppa> = PositionHooks::NONE
    .with_flags(typed::FLAGS, Choppa::read_position)
    .with_odds(Choppa::turn_odds);
