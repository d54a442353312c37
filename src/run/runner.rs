//! Spreads a plan over threads, in waves that finish in order.
//!
//! How games are cut into batches depends on the clock and the thread count. No result does:
//! a game's dice depend on its index alone, and batches are joined in the order of their indices.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::batch::{Batch, Job};
use super::{Group, GroupTally, Measured, Plan, per_game};
use crate::input::{Error, Result};
use crate::policy::Scripted;

/// Threads wait for each other at the end of a wave, on average for half a batch.
const BATCHES_PER_THREAD: u64 = 32;

/// Batches double until a wave takes this long, which makes their overhead negligible.
const SHORTEST_WAVE: Duration = Duration::from_millis(80);

/// Bounds the memory that rows of `games.csv` take while they wait for their wave to end.
const MOST_ROWS_IN_BATCH: u64 = 1024;

/// Takes the bytes of `games.csv`, in order.
pub(crate) type RowSink<'a> = &'a mut dyn FnMut(&[u8]) -> Result<()>;

pub(crate) struct Runner<'a> {
    pool: ThreadPool,
    /// Told of games as they are played.
    progress: &'a (dyn Fn(u64) + Sync),
    /// Ends the run with an interruption.
    stop: &'a AtomicBool,
}

impl<'a> Runner<'a> {
    pub fn new(
        threads: usize,
        progress: &'a (dyn Fn(u64) + Sync),
        stop: &'a AtomicBool,
    ) -> Result<Self> {
        Ok(Self { pool: thread_pool(threads)?, progress, stop })
    }

    /// A tally for each group.
    pub fn run<G: Scripted + Measured>(
        &self,
        plan: &Plan<G>,
        mut rows: Option<RowSink>,
    ) -> Result<Vec<GroupTally>> {
        if let (Some(write), Some(first)) = (&mut rows, plan.lineups().next()) {
            write(&per_game::header(&*first.game))?;
        }
        plan.groups.iter().map(|group| self.run_group(plan, group, &mut rows)).collect()
    }

    fn run_group<G: Scripted + Measured>(
        &self,
        plan: &Plan<G>,
        group: &Group<G>,
        rows: &mut Option<RowSink>,
    ) -> Result<GroupTally> {
        let job = Job::new(group, plan.seed, rows.is_some());
        let lineups = group.lineups.len() as u64;
        let batches = self.pool.current_num_threads() as u64 * BATCHES_PER_THREAD;
        let mut tally = job.play(0..0, self.stop)?.tally;
        let (mut played, mut batch_size) = (0, 1);
        while played < plan.games {
            let wave = (batches * batch_size).min(plan.games - played);
            let play_batch = |number: u64| {
                let indices =
                    played + wave * number / batches..played + wave * (number + 1) / batches;
                let games = (indices.end - indices.start) * lineups;
                job.play(indices, self.stop).inspect(|_| (self.progress)(games))
            };
            let started = Instant::now();
            let batch = self.pool.install(|| {
                let numbers = (0..batches as usize).into_par_iter().with_max_len(1);
                numbers.map(|number| play_batch(number as u64)).reduce_with(join)
            });
            let batch = batch.expect("a wave has batches")?;
            let may_grow = rows.is_none() || batch_size * lineups < MOST_ROWS_IN_BATCH;
            if may_grow && started.elapsed() < SHORTEST_WAVE {
                batch_size *= 2;
            }
            tally.merge(&batch.tally);
            if let Some(write) = rows {
                batch.rows.iter().try_for_each(|piece| write(piece))?;
            }
            played += wave;
        }
        Ok(tally)
    }
}

/// Of two errors the earlier game's is kept, so a failure too is the same at any thread count.
fn join(earlier: Result<Batch>, later: Result<Batch>) -> Result<Batch> {
    Ok(earlier?.followed_by(later?))
}

pub(crate) fn thread_pool(threads: usize) -> Result<ThreadPool> {
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|error| Error::failure(format!("cannot start {threads} threads: {error}")))
}
