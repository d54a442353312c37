//! Range checks for the numbers in a request.

use super::grouped;

pub(crate) const MAX_GAMES: u64 = 1_000_000_000_000;

pub(crate) fn check_games(games: u64) -> Result<u64, String> {
    match games {
        0 => Err("at least one game must be played".into()),
        1..=MAX_GAMES => Ok(games),
        _ => Err(format!("the limit is {} games", grouped(MAX_GAMES))),
    }
}

pub(crate) fn check_steps(steps: u64) -> Result<u64, String> {
    check_games(steps).map_err(|_| format!("it must be from 1 to {}", grouped(MAX_GAMES)))
}

pub(crate) fn check_seconds(seconds: f64) -> Result<f64, String> {
    if seconds > 0.0 { Ok(seconds) } else { Err("some time is needed".into()) }
}

pub(crate) fn check_gigabytes(gigabytes: f64) -> Result<f64, String> {
    match (1e-3..=1e6).contains(&gigabytes) {
        true => Ok(gigabytes),
        false => Err("it must be a number from 0.001 to a million".into()),
    }
}

/// Checks a difference between two rates, such as a precision or a margin.
pub(crate) fn check_fraction(fraction: f64) -> Result<f64, String> {
    match (1e-6..=0.5).contains(&fraction) {
        true => Ok(fraction),
        false => Err("it must be a fraction from 0.000001 to 0.5; 0.01 or 1% is one point".into()),
    }
}
