//! What a solver may spend, and how it reports progress and saves its work.

use std::time::{Duration, Instant};

use bytemuck::Pod;

use crate::engine::Cancel;
use crate::input::{Error, Result, grouped};

const BETWEEN_CHECKPOINTS: Duration = Duration::from_secs(15);

#[derive(Clone, Copy, Debug)]
pub(crate) struct Budget {
    pub seconds: f64,
    /// Where this is given, a learner or a tuner ignores the clock.
    pub steps: Option<u64>,
    pub bytes: f64,
    pub threads: usize,
}

/// What an exact solution is expected to take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cost {
    pub states: f64,
    pub bytes: f64,
    pub seconds: f64,
}

impl Cost {
    pub fn fits(&self, budget: &Budget) -> bool {
        self.bytes <= budget.bytes && self.seconds <= budget.seconds
    }
}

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

pub(crate) struct SolveContext<'a> {
    pub budget: Budget,
    pub seed: u64,
    /// The work of an unfinished attempt, to go on from.
    pub saved: Option<Vec<u8>>,
    /// The time that it had taken.
    pub seconds_before: f64,
    started: Instant,
    last_saved: Instant,
    cancel: Cancel,
    /// Told the share that is done.
    progress: &'a (dyn Fn(f64) + Sync),
    /// Given the work so far, and the seconds that it has taken.
    save: &'a (dyn Fn(&[u8], f64) -> Result<()> + Sync),
}

impl<'a> SolveContext<'a> {
    pub fn new(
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
            seconds_before: 0.0,
            started: now,
            last_saved: now,
            cancel: cancel.clone(),
            progress,
            save,
        }
    }

    /// With no limit, and nobody watching.
    pub fn unwatched() -> Self {
        let budget =
            Budget { seconds: f64::INFINITY, steps: None, bytes: f64::INFINITY, threads: 1 };
        Self::new(budget, 0, &Cancel::default(), &|_| {}, &|_, _| Ok(()))
    }

    pub fn seconds(&self) -> f64 {
        self.seconds_before + self.started.elapsed().as_secs_f64()
    }

    /// Fails if the work has been cancelled.
    pub fn check(&self) -> Result<()> {
        self.cancel.check()
    }

    /// Reports progress at a point where there is nothing new to save.
    pub fn report(&self, done: f64) -> Result<()> {
        (self.progress)(done);
        self.check()
    }

    /// Reports progress, and saves `work` now and then, and on an interruption.
    pub fn checkpoint(&mut self, done: f64, work: impl FnOnce() -> Vec<u8>) -> Result<()> {
        let stopped = self.report(done);
        if stopped.is_err() || self.last_saved.elapsed() > BETWEEN_CHECKPOINTS {
            (self.save)(&work(), self.seconds())?;
            self.last_saved = Instant::now();
        }
        stopped
    }
}

const _: () = assert!(cfg!(target_endian = "little"), "stored numbers are little-endian");

/// Lists of numbers as bytes, each after its length.
#[derive(Default)]
pub(crate) struct Packer(pub Vec<u8>);

impl Packer {
    #[must_use]
    pub fn with<T: Pod>(mut self, list: &[T]) -> Self {
        self.0.extend((size_of_val(list) as u64).to_le_bytes());
        self.0.extend_from_slice(bytemuck::cast_slice(list));
        self
    }
}

/// Reads what a [`Packer`] wrote.
pub(crate) struct Unpacker<'a>(pub &'a [u8]);

impl Unpacker<'_> {
    pub fn misfit() -> Error {
        Error::refusal("its data does not fit its rules")
    }

    pub fn list<T: Pod>(&mut self) -> Result<Vec<T>> {
        let (length, rest) = self.0.split_first_chunk().ok_or_else(Self::misfit)?;
        let (list, rest) =
            rest.split_at_checked(u64::from_le_bytes(*length) as usize).ok_or_else(Self::misfit)?;
        self.0 = rest;
        if list.len() % size_of::<T>() == 0 {
            Ok(bytemuck::pod_collect_to_vec(list))
        } else {
            Err(Self::misfit())
        }
    }

    pub fn list_of<T: Pod>(&mut self, length: usize) -> Result<Vec<T>> {
        Some(self.list()?).filter(|list| list.len() == length).ok_or_else(Self::misfit)
    }
}
