//! What must be true of every position.

use super::Battlefield;
use super::position::{Phase, Piece, Position};
use crate::engine::first_fault;

impl Battlefield {
    pub(super) fn check_position(&self, p: &Position) -> Result<(), String> {
        let teams = || 0..p.pieces.len();
        let all_there = teams().all(|team| p.count(team, Piece::is_alive) == self.team_sizes[team]);
        first_fault([
            (p.flags[0] & p.flags[1] == 0, "a flag has two owners"),
            ((p.flags[0] | p.flags[1]) & !self.map.flags == 0, "a point without a flag is owned"),
            (
                teams().all(|team| p.count(team, |piece| piece.is_tank) <= self.most_tanks[team]),
                "there are too many tanks",
            ),
            (
                teams().all(|team| p.occupied(team) >> self.map.names.len() == 0),
                "a piece is off the map",
            ),
            (!matches!(p.phase, Phase::Sprint | Phase::Step) || all_there, "a piece did not spawn"),
            (p.phase != Phase::Step || !p.piece().is_held, "a piece that is held moves"),
        ])
    }
}
