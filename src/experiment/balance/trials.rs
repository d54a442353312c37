//! Turns the search's settings into rules, plays them, and reads the targets from the tallies.

use std::time::Instant;

use crate::experiment::setup::Setup;
use crate::input::{Error, ErrorKind, Result, Setting};
use crate::plugin::rule_set::Games;
use crate::run::{Group, Plan, PlanRow, Row, Runner, Scoring};
use crate::store::{Checkpoint, CheckpointTimer, Saved};
use crate::study::balance::{Lever, Pairing, Reading, Targets, TrialPlayer};

/// The search checks a setting in the confirmation's number of games divided by this.
const CHECK_SHARE: u64 = 4;
/// It tries each move in that number divided by this.
const SCOUT_SHARE: u64 = 30;

/// Each row holds rules, tables and tallies of its own, so only this many are played at once.
const MAX_ROWS_AT_ONCE: usize = 32;

/// For each variant, how many tolerances each reading is from its target, if it can be played.
type Residuals = Vec<Option<Vec<f64>>>;

/// Reads the targets from the row at this place in each of the plan's groups.
pub(super) fn read(
    setup: &Setup,
    targets: &Targets,
    plan: &Plan,
    rows: &[Row],
    place: usize,
) -> Result<Vec<Reading>> {
    let rows: Vec<&Row> = rows.iter().skip(place).step_by(plan.groups[0].rows.len()).collect();
    let part_effects = |group: usize| {
        setup.rule_set.game.part_effects(&*plan.groups[group].rows[place].game, &rows[group].tally)
    };
    targets.read(&rows, &part_effects)
}

/// A row for each pairing, under these rules.
pub(super) fn rows_for(
    setup: &mut Setup,
    pairings: &[Pairing],
    games: &Games,
) -> Result<Vec<PlanRow>> {
    let mut rows = Vec::new();
    for Pairing { policy, difficulty } in pairings {
        rows.extend(setup.rows(std::slice::from_ref(policy), &[games.find(difficulty)?])?);
    }
    Ok(rows)
}

/// Every measurement of the search, in order. The search asks for the same ones each time, so this
/// is all that a checkpoint needs.
pub(super) struct Journal<'a> {
    entries: Vec<Residuals>,
    next: usize,
    checkpoint: Option<Checkpoint<'a>>,
    timer: CheckpointTimer,
    started: Instant,
}

impl<'a> Journal<'a> {
    pub fn new(checkpoint: Option<Checkpoint<'a>>, saved: Option<Saved>) -> Result<Self> {
        let entries = saved.map(|saved| serde_json::from_slice(&saved.work)).transpose();
        let misfit =
            |_| Error::refusal("the saved search does not fit").hint("start afresh with --force");
        let entries = entries.map_err(misfit)?.unwrap_or_default();
        Ok(Self {
            entries,
            next: 0,
            checkpoint,
            timer: CheckpointTimer::start(),
            started: Instant::now(),
        })
    }

    fn recall(&mut self) -> Option<Residuals> {
        self.entries.get(self.next).cloned().inspect(|_| self.next += 1)
    }

    fn record(&mut self, measured: Result<Residuals>) -> Result<Residuals> {
        match measured {
            Ok(residuals) => {
                self.entries.push(residuals.clone());
                self.next += 1;
                let Self { entries, checkpoint, timer, started, .. } = self;
                timer.if_due(|| save(checkpoint, entries, *started)).map(|()| residuals)
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => self.save().and(Err(error)),
            Err(error) => Err(error),
        }
    }

    pub fn save(&self) -> Result<()> {
        save(&self.checkpoint, &self.entries, self.started)
    }
}

fn save(checkpoint: &Option<Checkpoint>, entries: &[Residuals], started: Instant) -> Result<()> {
    let Some(checkpoint) = checkpoint else { return Ok(()) };
    let work = serde_json::to_vec(entries).expect("residuals are plain data");
    checkpoint.save(&work, started.elapsed().as_secs_f64(), None)
}

/// Plays the settings that the search asks about.
pub(super) struct Trials<'a> {
    pub setup: &'a mut Setup,
    pub runner: Runner<'a>,
    pub journal: Journal<'a>,
    pub targets: &'a Targets,
    pub levers: &'a [Lever],
    pub seed: u64,
    /// How many games the confirmation plays.
    pub games: u64,
}

/// The changes that give the levers these values.
pub(super) fn settings(levers: &[Lever], values: &[i64]) -> Vec<Setting> {
    let edits = levers.iter().zip(values).filter(|(lever, value)| lever.start != **value);
    edits.map(|(lever, value)| Setting::varied(&lever.leaf.key, value)).collect()
}

impl Trials<'_> {
    /// Refuses a target of even parts if no part has an effect that could be measured.
    pub fn check_parts_can_differ(&mut self) -> Result<()> {
        let game = self.setup.rule_set.game;
        let Some((parts, place)) = game.counted_parts.zip(self.targets.with_even_parts()) else {
            return Ok(());
        };
        let row = self.rows_of(&Games(self.setup.rule_set.games.clone()))?.remove(place);
        let plan = Plan::of([row.clone()], self.seed, self.games.div_ceil(SCOUT_SHARE));
        if game.part_effects(&*row.game, &self.runner.run(&plan)?[0].lineups[0])?.is_empty() {
            let cause = format!(
                "--target {parts}=even: every game here is dealt the same {parts}, so none has an effect to measure"
            );
            return Err(Error::refusal(cause).hint(game.same_parts_hint));
        }
        Ok(())
    }

    fn rows_of(&mut self, variant: &Games) -> Result<Vec<PlanRow>> {
        if variant.0[0].seat_names != self.setup.rule_set.games[0].seat_names {
            return Err(Error::refusal("balancing cannot change who plays"));
        }
        rows_for(self.setup, &self.targets.pairings, variant)
    }

    /// `variants` is called only if the journal lacks the answer.
    fn measure(
        &mut self,
        variants: impl FnOnce() -> Vec<Option<Games>>,
        games: u64,
    ) -> Result<Residuals> {
        if let Some(known) = self.journal.recall() {
            return Ok(known);
        }
        let measured = self.play(&variants(), games);
        self.journal.record(measured)
    }

    fn play(&mut self, variants: &[Option<Games>], games: u64) -> Result<Residuals> {
        let tables: Vec<_> =
            variants.iter().map(|variant| self.rows_of(variant.as_ref()?).ok()).collect();
        self.setup.policies.forget_all_but(&self.setup.rule_set.games);
        let group = |row: usize| Group {
            rows: tables.iter().flatten().map(|rows| rows[row].clone()).collect(),
            scores: Vec::new(),
            scoring: Scoring::Shares,
        };
        let groups =
            (0..self.targets.pairings.len()).map(group).filter(|group| !group.rows.is_empty());
        let plan = Plan { groups: groups.collect(), seed: self.seed, games };
        let (rows, mut place) = (Row::all(&plan, &self.runner.run(&plan)?), 0);
        let mut residuals = vec![None; tables.len()];
        for variant in (0..tables.len()).filter(|&variant| tables[variant].is_some()) {
            let readings = read(self.setup, self.targets, &plan, &rows, place)?;
            residuals[variant] = Some(readings.iter().map(Reading::residual).collect());
            place += 1;
        }
        Ok(residuals)
    }
}

impl TrialPlayer for Trials<'_> {
    fn scout(&mut self, base: &[i64], moves: &[(usize, i64)]) -> Result<Residuals> {
        let base = self.setup.rule_set.with(&settings(self.levers, base))?;
        let mut variants = base.variants();
        let moved = moves
            .iter()
            .map(|&(lever, value)| vec![Setting::varied(&self.levers[lever].leaf.key, value)]);
        let edits: Vec<_> = [Vec::new()].into_iter().chain(moved).collect();
        let mut residuals = Vec::new();
        for few in edits.chunks(MAX_ROWS_AT_ONCE.div_ceil(self.targets.pairings.len())) {
            let games = || few.iter().map(|edit| variants.games_if_allowed(edit)).collect();
            residuals.extend(self.measure(games, self.games.div_ceil(SCOUT_SHARE))?);
        }
        Ok(residuals)
    }

    fn check(&mut self, setting: &[i64]) -> Result<Option<Vec<f64>>> {
        let variant =
            self.setup.rule_set.variants().games_if_allowed(&settings(self.levers, setting));
        Ok(self.measure(|| vec![variant], self.games.div_ceil(CHECK_SHARE))?.pop().flatten())
    }
}
