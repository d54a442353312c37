//! Spreads a plan over threads, in waves that finish in order.
//!
//! How games are cut into batches depends on the clock and the thread count. No result does:
//! a game's dice depend on its index alone, and batches are joined in the order of their indices.

use std::ops::Range;
use std::time::{Duration, Instant};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::batch::{Batch, Job};
use super::{GroupTally, Measured, Plan, Progress};
use crate::engine::Cancel;
use crate::input::{Error, Result};
use crate::policy::Scripted;

/// Threads wait for each other at the end of a wave, on average for half a batch.
const BATCHES_PER_THREAD: u64 = 32;
/// For each line-up. A shorter batch would spend much of its time on setting up its tallies.
const SHORTEST_BATCH: Duration = Duration::from_micros(400);
/// Waves grow until they take this long for every 16 line-ups, which makes their overhead negligible.
const SHORTEST_WAVE: Duration = Duration::from_millis(80);
/// A wave that is cut short is lost, so those of slow games stay small although threads then wait.
const LONGEST_WAVE: Duration = Duration::from_secs(5);
/// Bounds the memory that rows of `games.csv` take while they wait for their wave to end.
const MOST_ROWS_IN_BATCH: u64 = 1024;

/// Told of the progress after each wave, with that wave's pieces of `games.csv` in order.
pub(crate) type AfterWave<'a> = &'a mut dyn FnMut(&Progress, &[Vec<u8>]) -> Result<()>;

pub(crate) struct Runner<'a> {
    pool: ThreadPool,
    /// Told of games as they are played.
    progress: &'a (dyn Fn(u64) + Sync),
}

impl<'a> Runner<'a> {
    pub fn new(
        threads: usize,
        progress: &'a (dyn Fn(u64) + Sync),
        cancel: &Cancel,
    ) -> Result<Self> {
        Ok(Self { pool: thread_pool(threads, cancel)?, progress })
    }

    /// A tally for each group.
    pub fn run<G: Scripted + Measured>(&self, plan: &Plan<G>) -> Result<Vec<GroupTally>> {
        let mut progress = Progress::start(plan, 0..plan.games);
        self.advance(plan, &mut progress, false, &mut |_, _| Ok(()))?;
        Ok(progress.tallies)
    }

    /// Plays the games that are due. After a failure, `progress` holds the waves that were whole.
    pub fn advance<G: Scripted + Measured>(
        &self,
        plan: &Plan<G>,
        progress: &mut Progress,
        per_game: bool,
        after_wave: AfterWave,
    ) -> Result<()> {
        let threads = self.pool.current_num_threads() as u64;
        let batches = threads * BATCHES_PER_THREAD;
        for (number, group) in plan.groups.iter().enumerate() {
            let (job, lineups) = (Job::new(group, plan.seed, per_game), group.lineups.len() as u64);
            let long_enough = (SHORTEST_WAVE * lineups.div_ceil(16) as u32).min(LONGEST_WAVE / 4);
            let mut next = progress.games.start + progress.tallies[number].games();
            let (mut size, mut expected) = (threads, Duration::ZERO);
            while next < progress.games.end {
                let (games, started) = (next..progress.games.end.min(next + size), Instant::now());
                next = games.end;
                let worth_cutting =
                    expected.div_duration_f64(SHORTEST_BATCH * lineups as u32) as u64;
                let wave = self.play_wave(
                    &job,
                    games,
                    (threads * worth_cutting.clamp(1, BATCHES_PER_THREAD), lineups),
                )?;
                let (took, has_room) =
                    (started.elapsed(), !per_game || size * lineups < batches * MOST_ROWS_IN_BATCH);
                let growth = match if size < batches { LONGEST_WAVE } else { long_enough } {
                    enough if !has_room || took >= enough => 1,
                    _ if per_game || took > long_enough / 16 => 2,
                    _ => 8,
                };
                (size, expected) = (size * u64::from(growth), took * growth);
                progress.tallies[number].merge(&wave.tally);
                after_wave(progress, &wave.rows)?;
            }
        }
        Ok(())
    }

    fn play_wave<G: Scripted + Measured>(
        &self,
        job: &Job<G>,
        games: Range<u64>,
        (batches, lineups): (u64, u64),
    ) -> Result<Batch> {
        let size = games.end - games.start;
        let batches = batches.min(size);
        let play_batch = |number: usize| {
            let [first, end] =
                [number, number + 1].map(|n| games.start + size * n as u64 / batches);
            job.play(first..end).inspect(|_| (self.progress)((end - first) * lineups))
        };
        let numbers = (0..batches as usize).into_par_iter().with_max_len(1);
        self.pool.install(|| numbers.map(play_batch).reduce_with(join)).expect("a wave has batches")
    }

    /// Plays the first `games` games one by one, on the runner's threads. `play` adds each to sums
    /// that begin as `size` zeros.
    pub(super) fn sum_over(
        &self,
        games: u64,
        size: usize,
        play: impl Fn(u64, &mut [u64]) -> Result<()> + Sync,
    ) -> Result<Vec<u64>> {
        let parts = self.pool.current_num_threads() as u64 * 4;
        let part = |part: u64| {
            let mut sums = vec![0; size];
            for index in games * part / parts..games * (part + 1) / parts {
                play(index, &mut sums)?;
            }
            Ok(sums)
        };
        let parts: Vec<Result<Vec<u64>>> =
            self.pool.install(|| (0..parts).into_par_iter().map(part).collect());
        parts.into_iter().try_fold(vec![0; size], |all, part| {
            Ok(all.iter().zip(part?).map(|(a, b)| a + b).collect())
        })
    }
}

/// Of two errors the earlier game's is kept, so a failure too is the same at any thread count.
fn join(earlier: Result<Batch>, later: Result<Batch>) -> Result<Batch> {
    Ok(earlier?.followed_by(later?))
}

/// Games that are played on these threads stop when `cancel` says so.
pub(crate) fn thread_pool(threads: usize, cancel: &Cancel) -> Result<ThreadPool> {
    let cancel = cancel.clone();
    let pool = ThreadPoolBuilder::new()
        .num_threads(threads)
        .start_handler(move |_| cancel.govern_thread())
        .build();
    pool.map_err(|error| Error::failure(format!("cannot start {threads} threads: {error}")))
}
