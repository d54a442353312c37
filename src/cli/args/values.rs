//! Numbers as flags take them.

use crate::input::{grouped, parse_count, parse_share};

pub(in crate::cli) const MOST_GAMES: u64 = 1_000_000_000_000;

pub(super) fn parse_games(text: &str) -> Result<u64, String> {
    match parse_count(text)? {
        0 => Err("at least one game must be played".into()),
        games if games > MOST_GAMES => Err(format!("the limit is {} games", grouped(MOST_GAMES))),
        games => Ok(games),
    }
}

/// In seconds.
pub(super) fn parse_time(text: &str) -> Result<f64, String> {
    let seconds = humantime::parse_duration(text)
        .map_err(|error| format!("{error}; write it as 90s or 10m"))?
        .as_secs_f64();
    if seconds > 0.0 { Ok(seconds) } else { Err("some time is needed".into()) }
}

pub(super) fn parse_steps(text: &str) -> Result<u64, String> {
    Some(parse_count(text)?)
        .filter(|steps| (1..=MOST_GAMES).contains(steps))
        .ok_or_else(|| format!("it must be from 1 to {}", grouped(MOST_GAMES)))
}

pub(super) fn parse_gigabytes(text: &str) -> Result<f64, String> {
    text.parse()
        .ok()
        .filter(|gigabytes| (1e-3..=1e6).contains(gigabytes))
        .ok_or_else(|| "it must be a number from 0.001 to a million".into())
}

/// A distance between rates.
pub(super) fn parse_fraction(text: &str) -> Result<f64, String> {
    let fraction = parse_share(text).filter(|fraction| (1e-6..=0.5).contains(fraction));
    fraction
        .ok_or_else(|| "it must be a fraction from 0.000001 to 0.5; 0.01 or 1% is one point".into())
}
