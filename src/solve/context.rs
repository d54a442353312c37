//! What a solver may spend, and how it reports progress and saves its work.

use std::time::{Duration, Instant};

use crate::data::Warning;
use crate::engine::Cancel;
use crate::input::{Result, grouped};

const BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(15);

/// What a solver may spend.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Budget {
    /// Time by the clock.
    pub seconds: f64,
    /// Where this is given, a learner or a tuner ignores the clock.
    pub steps: Option<u64>,
    /// Memory.
    pub bytes: f64,
    /// The size of the rayon pool that the solver is called in.
    pub threads: usize,
}

/// What an exact solution is expected to take.
#[derive(Clone, Copy, Debug)]
pub struct Cost {
    pub(crate) states: f64,
    pub(crate) bytes: f64,
    pub(crate) seconds: f64,
}

impl Cost {
    /// For this many positions, this much memory and this much time.
    pub fn new(states: f64, bytes: f64, seconds: f64) -> Self {
        Self { states, bytes, seconds }
    }

    pub(crate) fn fits(&self, budget: &Budget) -> bool {
        self.bytes <= budget.bytes && self.seconds <= budget.seconds
    }
}

/// To two digits, since it is an estimate. The amounts can be far beyond a `u64`.
impl std::fmt::Display for Cost {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let about = |amount: f64| match amount {
            ..1e9 => {
                grouped(format!("{:.1e}", amount.max(1.0)).parse::<f64>().unwrap_or(amount) as u64)
            }
            _ => format!("{amount:.0e}"),
        };
        let scaled = |amount: f64, units: &[(f64, &str)]| {
            let (size, unit) =
                units.iter().rfind(|(size, _)| amount >= 2.0 * size).unwrap_or(&units[0]);
            format!("{} {unit}", about(amount / size))
        };
        let memory = scaled(self.bytes, &[(1e6, "MB"), (1e9, "GB"), (1e12, "TB")]);
        let time = scaled(
            self.seconds,
            &[
                (1.0, "s"),
                (60.0, "minutes"),
                (3600.0, "hours"),
                (86_400.0, "days"),
                (3.156e7, "years"),
            ],
        );
        write!(f, "about {} states, {memory} and {time}", about(self.states))
    }
}

/// What a solver is given besides the game: its budget, and ways to report progress and save work.
pub struct SolveContext<'a> {
    /// What it may spend.
    pub budget: Budget,
    /// For any random numbers that it draws.
    pub seed: u64,
    /// With `--resume`, what it last gave to [`SolveContext::checkpoint`].
    pub saved: Option<Vec<u8>>,
    /// Whether a learner is to train on random rules, in place of those that it is given.
    pub(crate) is_for_any_rules: bool,
    /// The time that the saved work had taken.
    pub(crate) seconds_before: f64,
    /// For the user, and for `solution.json`.
    pub(crate) warnings: Vec<Warning>,
    started: Instant,
    last_saved: Instant,
    cancel: Cancel,
    /// Told the share that is done.
    progress: &'a (dyn Fn(f64) + Sync),
    /// Given the work so far, and the seconds that it has taken.
    save: &'a (dyn Fn(&[u8], f64) -> Result<()> + Sync),
}

impl<'a> SolveContext<'a> {
    pub(crate) fn new(
        budget: Budget,
        seed: u64,
        cancel: &Cancel,
        progress: &'a (dyn Fn(f64) + Sync),
        save: &'a (dyn Fn(&[u8], f64) -> Result<()> + Sync),
    ) -> Self {
        let now = Instant::now();
        Self {
            budget,
            seed,
            saved: None,
            is_for_any_rules: false,
            seconds_before: 0.0,
            warnings: Vec::new(),
            started: now,
            last_saved: now,
            cancel: cancel.clone(),
            progress,
            save,
        }
    }

    /// With no budget, no progress reports and no checkpoints.
    pub(crate) fn unlimited() -> Self {
        let budget =
            Budget { seconds: f64::INFINITY, steps: None, bytes: f64::INFINITY, threads: 1 };
        Self::new(budget, 0, &Cancel::default(), &|_| {}, &|_, _| Ok(()))
    }

    /// Drops the saved work, and starts the clock again with the time that is left.
    pub(crate) fn begin_again(&mut self) {
        self.budget.seconds = (self.budget.seconds - self.seconds_before).max(f64::MIN_POSITIVE);
        (self.saved, self.seconds_before) = (None, 0.0);
    }

    /// The time spent so far, including that before a `--resume`.
    pub fn seconds(&self) -> f64 {
        self.seconds_before + self.started.elapsed().as_secs_f64()
    }

    /// Fails if the work has been cancelled, or an exact solver's time is up. Pass the error on.
    pub fn check(&self) -> Result<()> {
        self.cancel.check()
    }

    /// Reports the share that is done, from 0 to 1, and then does [`SolveContext::check`].
    pub fn report(&self, done: f64) -> Result<()> {
        (self.progress)(done);
        self.check()
    }

    /// As [`SolveContext::report`], and saves `work` every 15 seconds and when the solver is stopped.
    pub fn checkpoint(&mut self, done: f64, work: impl FnOnce() -> Vec<u8>) -> Result<()> {
        let stopped = self.report(done);
        if stopped.is_err() || self.last_saved.elapsed() > BETWEEN_CHECKPOINTS {
            (self.save)(&work(), self.seconds())?;
            self.last_saved = Instant::now();
        }
        stopped
    }
}
