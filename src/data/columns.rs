//! Columns that several tables have. An estimate takes three: its value, and the ends of its interval.

pub(crate) const WIN_RATE: [&str; 3] = ["win_rate", "win_low", "win_high"];
pub(crate) const DIFFERENCE: [&str; 3] = ["difference", "low", "high"];
pub(crate) const SHARE: [&str; 3] = ["share", "share_low", "share_high"];
pub(crate) const ELO: [&str; 3] = ["elo", "elo_low", "elo_high"];
pub(crate) const ADVANTAGE: [&str; 3] = ["advantage", "advantage_low", "advantage_high"];
pub(crate) const BEFORE: [&str; 3] = ["before", "before_low", "before_high"];
pub(crate) const AFTER: [&str; 3] = ["after", "after_low", "after_high"];
pub(crate) const EFFECT: [&str; 3] = ["effect", "effect_low", "effect_high"];
pub(crate) const LOSS: [&str; 3] = ["loss", "loss_low", "loss_high"];
pub(crate) const VALUE: [&str; 3] = ["value", "value_low", "value_high"];
pub(crate) const AT_STAKE: [&str; 3] = ["at_stake", "at_stake_low", "at_stake_high"];

/// `sweep.csv` has this column if the number of seats varies.
pub(crate) const FAIR_SHARE: &str = "fair_share";

/// Goes before a varied key if `sweep.csv` has a column of that name already.
pub(crate) const KEY_PREFIX: &str = "key_";
