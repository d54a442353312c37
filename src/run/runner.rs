//! Spreads a plan over threads, in waves that finish in order.
//!
//! How games are cut into batches depends on the clock and the thread count. No result does:
//! a game's dice depend on its index alone, and batches are joined in the order of their indices.

use std::ops::Range;
use std::sync::Arc;
use std::time::Instant;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::batch::{Batch, Job};
use super::waves::Waves;
use super::{Engine, GroupTally, Plan, Tallies};
use crate::engine::Cancel;
use crate::input::{Error, Result};

/// Told of the progress after each wave, with that wave's pieces of `games.csv` in order.
pub(crate) type AfterWave<'a> = &'a mut dyn FnMut(&Tallies, &[Vec<u8>]) -> Result<()>;

/// Plays these games, and adds what it finds to some sums.
type AddGames<'a> = &'a (dyn Fn(Range<u64>, &mut [u64]) -> Result<()> + Sync);

/// Bounds the memory of [`AddGames`], which may keep something of each game.
const GAMES_IN_PART: u64 = 250;

pub(crate) struct Runner<'a> {
    pool: Arc<ThreadPool>,
    pub(super) engine: Engine,
    /// Told of games as they are played.
    progress: &'a (dyn Fn(u64) + Sync),
}

impl<'a> Runner<'a> {
    pub fn new(
        threads: usize,
        progress: &'a (dyn Fn(u64) + Sync),
        cancel: &Cancel,
    ) -> Result<Self> {
        Ok(Self { pool: thread_pool(threads, cancel)?.into(), engine: Engine::Auto, progress })
    }

    /// A row that lanes cannot play is played one game at a time, whatever the engine.
    pub fn with_engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// A runner on the same threads.
    pub fn with_progress<'b>(&self, progress: &'b (dyn Fn(u64) + Sync)) -> Runner<'b> {
        Runner { pool: self.pool.clone(), engine: self.engine, progress }
    }

    /// A tally for each group.
    pub fn run(&self, plan: &Plan) -> Result<Vec<GroupTally>> {
        let mut progress = Tallies::start(plan, 0..plan.games);
        self.advance(plan, &mut progress, false, &mut |_, _| Ok(()))?;
        Ok(progress.tallies)
    }

    /// Plays the games that are due. After a failure, `progress` holds the waves that were whole.
    pub fn advance(
        &self,
        plan: &Plan,
        progress: &mut Tallies,
        per_game: bool,
        after_wave: AfterWave,
    ) -> Result<()> {
        for (number, group) in plan.groups.iter().enumerate() {
            let mut next = progress.games.start + progress.tallies[number].games();
            if next >= progress.games.end {
                continue;
            }
            let job = Job::new(group, plan.seed, per_game, self.engine)?;
            let threads = self.pool.current_num_threads();
            let mut waves = Waves::new(group, (threads, self.engine), job.is_large(), per_game);
            while next < progress.games.end {
                let (games, started) =
                    (next..progress.games.end.min(next + waves.size), Instant::now());
                next = games.end;
                let wave = match job.is_large() {
                    true => self.pool.install(|| job.play_by_row(games, self.progress)),
                    false => self.play_in_batches(&job, games, &waves),
                }?;
                waves.grow(started.elapsed());
                progress.tallies[number].merge(&wave.tally);
                after_wave(progress, &wave.rows)?;
            }
        }
        Ok(())
    }

    fn play_in_batches(&self, job: &Job, games: Range<u64>, waves: &Waves) -> Result<Batch> {
        let size = games.end - games.start;
        let batches = waves.batches(size);
        let play_batch = |number: usize| {
            let [first, end] =
                [number, number + 1].map(|n| games.start + size * n as u64 / batches);
            job.play(first..end).inspect(|_| (self.progress)((end - first) * waves.rows))
        };
        let numbers = (0..batches as usize).into_par_iter().with_max_len(1);
        self.pool.install(|| numbers.map(play_batch).reduce_with(join)).expect("a wave has batches")
    }

    /// Plays the first `games` games in a few parts, on the runner's threads. `play` adds a part to sums
    /// that begin as `size` zeros.
    pub(super) fn sum_over(&self, games: u64, size: usize, play: AddGames) -> Result<Vec<u64>> {
        let parts = (self.pool.current_num_threads() as u64 * 4).max(games / GAMES_IN_PART);
        let part = |part: u64| {
            let mut sums = vec![0; size];
            play(games * part / parts..games * (part + 1) / parts, &mut sums).map(|()| sums)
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
