//! Numbers as flags take them.

use crate::input::{
    Setting, check_fraction, check_games, check_gigabytes, check_seconds, check_steps, parse_count,
    parse_share,
};

pub(super) fn parse_games(text: &str) -> Result<u64, String> {
    check_games(parse_count(text)?)
}

/// In seconds.
pub(super) fn parse_time(text: &str) -> Result<f64, String> {
    let time = humantime::parse_duration(text);
    check_seconds(time.map_err(|error| format!("{error}; write it as 90s or 10m"))?.as_secs_f64())
}

pub(super) fn parse_steps(text: &str) -> Result<u64, String> {
    check_steps(parse_count(text)?)
}

pub(super) fn parse_gigabytes(text: &str) -> Result<f64, String> {
    check_gigabytes(text.parse().unwrap_or(f64::NAN))
}

pub(super) fn parse_fraction(text: &str) -> Result<f64, String> {
    check_fraction(parse_share(text).unwrap_or(f64::NAN))
}

pub(super) fn parse_setting(text: &str) -> Result<String, String> {
    text.parse::<Setting>().map(|setting| setting.to_string())
}
