//! The time that a solution has taken, and tokens that stop its parts at their deadlines.

use std::time::{Duration, Instant};

use crate::engine::Cancel;

pub(crate) struct Clock {
    started: Instant,
    /// What an earlier, unfinished attempt took.
    pub seconds_before: f64,
    /// The user's own token, which has no deadline.
    pub cancel: Cancel,
}

impl Clock {
    pub fn start(cancel: &Cancel) -> Self {
        Self { started: Instant::now(), seconds_before: 0.0, cancel: cancel.clone() }
    }

    pub fn seconds(&self) -> f64 {
        self.seconds_before + self.started.elapsed().as_secs_f64()
    }

    /// A token that also stops when the clock reads `seconds`, which may be infinite.
    pub fn until(&self, seconds: f64) -> Cancel {
        let wait = Duration::try_from_secs_f64((seconds - self.seconds_before).max(0.0));
        let deadline = wait.ok().and_then(|wait| self.started.checked_add(wait));
        deadline.map_or_else(|| self.cancel.clone(), |deadline| self.cancel.until(deadline))
    }
}
