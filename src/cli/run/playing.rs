//! Plays a run's games with a progress bar and checkpoints, until they are enough.

use std::time::{Duration, Instant};

use super::Run;
use crate::cli::console;
use crate::input::{Error, ErrorKind, Result};
use crate::plugin::Plugin;
use crate::run::{GroupTally, Plan, Progress, Runner, per_game_header};
use crate::store::{GamesFile, Saved};
use crate::study::{Evidence, Warning};

/// The time between checkpoints is a quarter of the time so far, within these bounds.
const SOONEST_CHECKPOINT: Duration = Duration::from_millis(250);
const LATEST_CHECKPOINT: Duration = Duration::from_secs(15);

pub(in crate::cli) struct Played {
    pub progress: Progress,
    pub games_file: Option<GamesFile>,
    /// In all sittings.
    pub seconds: f64,
    /// The games of this sitting, and the time that they took.
    pub fresh: (u64, f64),
    pub warnings: Vec<Warning>,
}

impl Played {
    pub fn new(progress: Progress, games_file: Option<GamesFile>, seconds: f64) -> Self {
        Self { progress, games_file, seconds, fresh: (0, 0.0), warnings: Vec::new() }
    }
}

impl Run {
    /// For a short run that follows other work, which a checkpoint would not save.
    pub fn play<G: Plugin>(&self, plan: &Plan<G>) -> Result<Played> {
        let mut played = self.start(plan)?;
        let result = self.advance(plan, &mut played, &mut |_, _, _| Ok(()));
        result.or_else(|error| self.dir.clear_up().and(Err(error))).map(|()| played)
    }

    /// `evidence` is for a run that stops by a rule.
    pub fn play_saving<G: Plugin>(
        &self,
        plan: &Plan<G>,
        saved: Option<Saved>,
        evidence: impl Fn(&[GroupTally]) -> Evidence,
    ) -> Result<Played> {
        let mut played = match saved {
            Some(saved) => self.take_up(plan, saved)?,
            None => self.finished_before(plan).map_or_else(|| self.start(plan), Ok)?,
        };
        self.play_to_end(plan, &mut played, evidence)
            .map_err(|error| self.after_failure(error))
            .map(|()| played)
    }

    /// Input that was refused would be refused again, so nothing is kept of it.
    pub(super) fn after_failure(&self, error: Error) -> Error {
        match error.kind() {
            ErrorKind::Refused => self.dir.clear_up().err().unwrap_or(error),
            _ if self.dir.checkpoint().exists() => error.hint(console::how_to_resume()),
            _ => error,
        }
    }

    fn start<G: Plugin>(&self, plan: &Plan<G>) -> Result<Played> {
        let games = match (self.delivery.part.shard, self.recipe.request.stopping) {
            (Some(shard), _) => shard.games(plan.games)?,
            (None, stopping) => {
                0..stopping.map_or(plan.games, |stopping| stopping.first_look().min(plan.games))
            }
        };
        Ok(Played::new(Progress::start(plan, games), self.new_games_file(plan)?, 0.0))
    }

    /// It drops any unfinished work in the folder.
    pub fn new_games_file<G: Plugin>(&self, plan: &Plan<G>) -> Result<Option<GamesFile>> {
        let header = self.delivery.per_game.then(|| per_game_header(plan)).transpose()?;
        self.dir.clear_up()?;
        header.map(|header| GamesFile::create(&self.dir.folder, &header)).transpose()
    }

    /// So `--resume` after the end plays nothing again, as when a cluster repeats a job.
    fn finished_before<G: Plugin>(&self, plan: &Plan<G>) -> Option<Played> {
        let (run, folder) =
            (self.dir.same_run().filter(|_| self.delivery.part.resume)?, self.dir.folder.path());
        let is_whole = !self.delivery.per_game || run.check_file(folder, GamesFile::NAME).is_ok();
        let progress =
            run.read_tallies(folder).ok().filter(|progress| is_whole && progress.fits(plan))?;
        Some(Played::new(progress, None, run.timing.seconds))
    }

    fn take_up<G: Plugin>(&self, plan: &Plan<G>, saved: Saved) -> Result<Played> {
        let refusal = |fault: &str| {
            Error::refusal(format!("{} {fault}", self.dir.checkpoint().path().display()))
                .hint("or start afresh with --force")
        };
        let progress = serde_json::from_slice(&saved.work)
            .ok()
            .filter(|progress: &Progress| progress.fits(plan));
        let games_file = match (&saved.games_file, self.delivery.per_game) {
            (Some(mark), true) => Some(GamesFile::reopen(&self.dir.folder, mark)?),
            (None, false) => None,
            (Some(_), false) => return Err(refusal("was made with --per-game; add that flag")),
            (None, true) => {
                return Err(refusal("was made without --per-game; leave that flag out"));
            }
        };
        Ok(Played::new(
            progress.ok_or_else(|| refusal("does not fit this run"))?,
            games_file,
            saved.seconds,
        ))
    }

    fn save(
        &self,
        progress: &Progress,
        games_file: Option<&GamesFile>,
        seconds: f64,
    ) -> Result<()> {
        // A finished run that is only being told again has no file of games in hand, and needs no checkpoint.
        if self.delivery.per_game && games_file.is_none() {
            return Ok(());
        }
        let mark = games_file.map(|file| file.mark(&self.dir.folder)).transpose()?;
        self.dir.checkpoint().save(
            &serde_json::to_vec(progress).expect("tallies are plain data"),
            seconds,
            mark,
        )
    }

    fn play_to_end<G: Plugin>(
        &self,
        plan: &Plan<G>,
        played: &mut Played,
        evidence: impl Fn(&[GroupTally]) -> Evidence,
    ) -> Result<()> {
        console::interruption();
        let save_all = |played: &Played| {
            self.save(&played.progress, played.games_file.as_ref(), played.seconds)
        };
        save_all(played)?;
        let (started, mut last_saved) = (Instant::now(), Instant::now());
        let mut save_if_due = |progress: &Progress, games_file: Option<&GamesFile>, seconds| {
            if last_saved.elapsed()
                > (started.elapsed() / 4).clamp(SOONEST_CHECKPOINT, LATEST_CHECKPOINT)
            {
                self.save(progress, games_file, seconds)?;
                last_saved = Instant::now();
            }
            Ok(())
        };
        loop {
            match self.advance(plan, played, &mut save_if_due) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {
                    return save_all(played).and(Err(error));
                }
                other => other?,
            }
            let games = played.progress.games_due();
            let next_look = self.recipe.request.stopping.and_then(|stopping| {
                stopping.next_look(games, &evidence(&played.progress.tallies))
            });
            match next_look {
                Some(next) if games < plan.games => {
                    played.progress.games.end = next.min(plan.games)
                }
                unmet => {
                    let text = "the cap of -n was reached before the rule for stopping was met";
                    played.warnings.extend(unmet.map(|_| Warning::new("cap_reached", text)));
                    return save_all(played);
                }
            }
        }
    }

    fn advance<G: Plugin>(
        &self,
        plan: &Plan<G>,
        played: &mut Played,
        after_wave: AfterRows,
    ) -> Result<()> {
        let (Played { progress, games_file, seconds, fresh, .. }, started) =
            (played, Instant::now());
        let (before, due) = progress.totals();
        let bar = console::resumed_bar(before, due);
        let count = |games| bar.inc(games);
        let runner = Runner::new(self.delivery.machine.threads(), &count, console::interruption())?;
        let result = runner.advance(plan, progress, games_file.is_some(), &mut |progress, rows| {
            games_file
                .iter_mut()
                .try_for_each(|file| rows.iter().try_for_each(|piece| file.write(piece)))?;
            after_wave(progress, games_file.as_ref(), *seconds + started.elapsed().as_secs_f64())
        });
        let elapsed = started.elapsed().as_secs_f64();
        (*seconds, *fresh) =
            (*seconds + elapsed, (fresh.0 + progress.totals().0 - before, fresh.1 + elapsed));
        result
    }
}

/// Told of the progress, the file of games that is level with it, and the seconds so far.
type AfterRows<'a> = &'a mut dyn FnMut(&Progress, Option<&GamesFile>, f64) -> Result<()>;
