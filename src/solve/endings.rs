//! How the games of a solution's policy end.

use serde::{Deserialize, Serialize};

/// Shares of all the games. In a solo game the rest are lost.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Endings {
    /// For each seat of an exact solution; otherwise for the one policy, over all its seats.
    pub wins: Vec<f64>,
    pub draws: f64,
    pub cut_off: f64,
    /// The number of games behind an estimate; `None` if the shares are exact.
    pub games: Option<u64>,
}
