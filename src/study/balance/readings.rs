//! The numbers that balancing measures.

use crate::stats::{Estimate, Leeway};

/// One number that a target is about.
pub(crate) struct Reading {
    pub name: String,
    pub wanted: f64,
    pub tolerance: f64,
    pub found: Estimate,
    pub leeway: Leeway,
    pub unit: Unit,
}

/// A number that no target is about, before and after the edits.
pub(crate) struct SideEffect {
    pub name: String,
    pub before: Estimate,
    pub after: Estimate,
    pub unit: Unit,
    /// Whether it is of a policy that has a target.
    pub is_of_player_asked: bool,
}

impl SideEffect {
    /// Whether a win rate has surely moved, and by more than a target may be missed by.
    pub fn is_notable(&self, tolerance: f64) -> bool {
        let (before, after) = (self.before, self.after);
        self.unit == Unit::Rate
            && self.is_of_player_asked
            && (after.value - before.value).abs() > tolerance
            && (after.low > before.high || after.high < before.low)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Unit {
    /// Of wins.
    Rate,
    /// Of two rates.
    Difference,
    Turns,
    /// Of the games, for one way of ending.
    Share,
    /// A mean of anything else.
    Count,
}

impl Unit {
    pub fn name(self) -> &'static str {
        ["rate", "difference", "turns", "share", "count"][self as usize]
    }

    /// The unit that a table's `unit` column names.
    pub fn named(name: &str) -> Self {
        let all = [Self::Rate, Self::Difference, Self::Turns, Self::Share];
        all.into_iter().find(|unit| unit.name() == name).unwrap_or(Self::Count)
    }
}

impl Reading {
    /// In tolerances, if the games that were cut off had ended as badly for the target as they could.
    pub fn residual(&self) -> f64 {
        let miss = self.found.value - self.wanted;
        let (low, high) = (miss - self.leeway.down, miss + self.leeway.up);
        (if -low > high { low } else { high }) / self.tolerance
    }

    /// Whether it is missed only because of the games that were cut off.
    pub fn rests_on_cut_offs(&self) -> bool {
        let miss = self.found.value - self.wanted;
        !self.leeway.is_none()
            && !self.is_met()
            && miss - self.leeway.down <= self.tolerance
            && miss + self.leeway.up >= -self.tolerance
    }

    pub fn is_met(&self) -> bool {
        self.residual().abs() <= 1.0
    }
}
