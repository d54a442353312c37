//! Plays a run's games, with progress and checkpoints, until they are enough.

use std::time::Instant;

use super::Run;
use crate::data::Warning;
use crate::experiment::context::{Progress, Stage};
use crate::input::{Error, ErrorKind, Result};
use crate::run::{GroupTally, Plan, Tallies, per_game_header};
use crate::stats::Evidence;
use crate::store::{CheckpointTimer, GamesFile, OutputDir, Saved};

pub(in crate::experiment) struct Played {
    pub tallies: Tallies,
    pub games_file: Option<GamesFile>,
    /// In this call and in any that it resumes.
    pub seconds: f64,
    /// The games of this call alone, and the time that they took.
    pub fresh: (u64, f64),
    pub warnings: Vec<Warning>,
}

impl Played {
    pub fn new(tallies: Tallies, games_file: Option<GamesFile>, seconds: f64) -> Self {
        Self { tallies, games_file, seconds, fresh: (0, 0.0), warnings: Vec::new() }
    }
}

/// Told of the tallies, the file of games that is level with them, and the seconds so far.
type AfterWave<'a> = &'a mut dyn FnMut(&Tallies, Option<&GamesFile>, f64) -> Result<()>;

impl Run {
    /// With no checkpoint, for a short run that follows other work.
    pub fn play(&self, plan: &Plan) -> Result<Played> {
        let play = || {
            let mut played = self.start(plan)?;
            self.advance(plan, &mut played, &mut |_, _, _| Ok(())).map(|()| played)
        };
        play().map_err(|error| {
            self.dir.iter().for_each(|dir| _ = GamesFile::discard(&dir.folder));
            self.after_failure(error)
        })
    }

    /// `evidence` is for a run that stops by a rule.
    pub fn play_saving(
        &mut self,
        plan: &Plan,
        evidence: &dyn Fn(&[GroupTally]) -> Evidence,
    ) -> Result<Played> {
        let mut played = match (self.saved.take(), &self.dir) {
            (Some(saved), Some(dir)) => self.take_up(plan, saved, dir)?,
            _ => self.finished_before(plan).map_or_else(|| self.start(plan), Ok)?,
        };
        self.play_to_end(plan, &mut played, evidence).map_err(|error| self.after_failure(error))?;
        Ok(played)
    }

    fn start(&self, plan: &Plan) -> Result<Played> {
        let games = match (self.output.shard, self.run_spec.request.stopping) {
            (Some(shard), _) => shard.games(plan.games)?,
            (None, Some(stopping)) => 0..stopping.first_look().min(plan.games),
            (None, None) => 0..plan.games,
        };
        Ok(Played::new(Tallies::start(plan, games), self.new_games_file(plan)?, 0.0))
    }

    /// It drops any unfinished file of games.
    pub fn new_games_file(&self, plan: &Plan) -> Result<Option<GamesFile>> {
        let Some(dir) = &self.dir else { return Ok(None) };
        let header =
            self.output.per_game.then(|| per_game_header(plan.rows().map(|row| &row.names)));
        let header = header.transpose()?;
        GamesFile::discard(&dir.folder)?;
        header.map(|header| GamesFile::create(&dir.folder, &header)).transpose()
    }

    /// The games that a finished run in the folder has played already. A longer run plays them
    /// again if it must order them in `games.csv`, or must look at them as it goes.
    fn finished_before(&self, plan: &Plan) -> Option<Played> {
        let (earlier, folder) = (self.earlier.as_ref()?, self.dir.as_ref()?.path());
        let is_longer = earlier.run_spec.games < plan.games;
        let can_go_on = match self.output.per_game {
            true => !is_longer && earlier.check_file(folder, GamesFile::NAME).is_ok(),
            false => !is_longer || self.run_spec.request.stopping.is_none(),
        };
        let mut tallies =
            earlier.read_tallies(folder).ok().filter(|t| can_go_on && t.fits(plan))?;
        if is_longer {
            tallies.games.end = plan.games;
        }
        Some(Played::new(tallies, None, earlier.timing.seconds))
    }

    fn take_up(&self, plan: &Plan, saved: Saved, dir: &OutputDir) -> Result<Played> {
        let refusal = |fault: &str| {
            Error::refusal(format!("{} {fault}", dir.checkpoint().path().display()))
                .hint("or start afresh with --force")
        };
        let games_file = match (&saved.games_file, self.output.per_game) {
            (Some(mark), true) => Some(GamesFile::reopen(&dir.folder, mark)?),
            (None, false) => None,
            (Some(_), false) => return Err(refusal("was made with --per-game; add that flag")),
            (None, true) => {
                return Err(refusal("was made without --per-game; leave that flag out"));
            }
        };
        let tallies = serde_json::from_slice(&saved.work).ok().filter(|t: &Tallies| t.fits(plan));
        let tallies = tallies.ok_or_else(|| refusal("does not fit this run"))?;
        // The games of a version that had other columns are played again.
        if let Some(file) = &games_file
            && !file.begins_with(&per_game_header(plan.rows().map(|row| &row.names))?)
        {
            return self.start(plan);
        }
        Ok(Played::new(tallies, games_file, saved.seconds))
    }

    fn save(&self, tallies: &Tallies, games_file: Option<&GamesFile>, seconds: f64) -> Result<()> {
        // A finished run that is only being shown again has no file of games open, and nothing to save.
        let is_finished = self.output.per_game && games_file.is_none();
        let Some(dir) = self.dir.as_ref().filter(|_| !is_finished) else { return Ok(()) };
        let mark = games_file.map(|file| file.mark(&dir.folder)).transpose()?;
        let work = serde_json::to_vec(tallies).expect("tallies are plain data");
        dir.checkpoint().save(&work, seconds, mark)
    }

    fn play_to_end(
        &self,
        plan: &Plan,
        played: &mut Played,
        evidence: &dyn Fn(&[GroupTally]) -> Evidence,
    ) -> Result<()> {
        let save_all = |played: &Played| {
            self.save(&played.tallies, played.games_file.as_ref(), played.seconds)
        };
        save_all(played)?;
        let mut timer = CheckpointTimer::start();
        let mut save_if_due = |tallies: &Tallies, games_file: Option<&GamesFile>, seconds| {
            timer.if_due(|| self.save(tallies, games_file, seconds))
        };
        loop {
            match self.advance(plan, played, &mut save_if_due) {
                Err(error) if error.kind() == ErrorKind::Interrupted => {
                    return save_all(played).and(Err(error));
                }
                other => other?,
            }
            let (games, stopping) = (played.tallies.games_due(), self.run_spec.request.stopping);
            match stopping
                .and_then(|rule| rule.next_look(games, &evidence(&played.tallies.tallies)))
            {
                Some(next) if games < plan.games => played.tallies.games.end = next.min(plan.games),
                unmet => {
                    let text = "the cap of -n was reached before the rule for stopping was met";
                    played.warnings.extend(unmet.map(|_| Warning::new("cap_reached", text)));
                    return save_all(played);
                }
            }
        }
    }

    fn advance(&self, plan: &Plan, played: &mut Played, after_wave: AfterWave) -> Result<()> {
        let Played { tallies, games_file, seconds, fresh, .. } = played;
        let ((done, total), started, context) = (tallies.totals(), Instant::now(), &self.context);
        let _stage = context.begin(Stage::Playing { done, total });
        let count = |games| context.tell(Progress::Played(games));
        let runner = self.runner.with_progress(&count);
        let result = runner.advance(plan, tallies, games_file.is_some(), &mut |tallies, lines| {
            if let Some(file) = games_file {
                lines.iter().try_for_each(|piece| file.write(piece))?;
            }
            after_wave(tallies, games_file.as_ref(), *seconds + started.elapsed().as_secs_f64())
        });
        let elapsed = started.elapsed().as_secs_f64();
        *seconds += elapsed;
        *fresh = (fresh.0 + tallies.totals().0 - done, fresh.1 + elapsed);
        result
    }
}
