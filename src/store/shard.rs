//! One part of a run.

use std::fmt;
use std::ops::Range;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::input::{Error, Result, grouped, plural};

const MAX_SHARDS: u64 = 100_000;

/// One of the equal parts of a run. Make one by parsing `I/N`, such as `2/8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shard {
    /// From 1.
    pub(crate) number: u64,
    pub(crate) of: u64,
}

impl Shard {
    pub(super) fn is_valid(self) -> bool {
        (1..=self.of).contains(&self.number) && self.of <= MAX_SHARDS
    }

    /// Its stretch of a run's games.
    pub(crate) fn games(self, all: u64) -> Result<Range<u64>> {
        if self.of > all {
            return Err(Error::refusal(format!(
                "--shard {self}: there are more shards than the {}",
                plural(all, "game")
            )));
        }
        let boundary =
            |shards: u64| (u128::from(all) * u128::from(shards) / u128::from(self.of)) as u64;
        Ok(boundary(self.number - 1)..boundary(self.number))
    }
}

impl FromStr for Shard {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let read = || {
            let (number, of) = text.split_once('/')?;
            Some(Self { number: number.trim().parse().ok()?, of: of.trim().parse().ok()? })
        };
        let expected = || {
            format!(
                "expected I/N, such as 2/8, with I from 1 to N; the limit is {} shards",
                grouped(MAX_SHARDS)
            )
        };
        read().filter(|shard| shard.is_valid()).ok_or_else(expected)
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}
