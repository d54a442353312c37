//! From a run's tallies to its result, and to the files of its folder.

use std::sync::Arc;

use super::decisions_file::DecisionsFile;
use super::{Played, Run};
use crate::data::{DataTable, RunFacts, Warning};
use crate::experiment::result::{RunResult, Speed, Unsaved};
use crate::input::{FORMAT, Result};
use crate::run::{GroupTally, Plan, Row, Sample};
use crate::store::{Manifest, RowName, Timing};
use crate::study::row_tables::{game_tables, row_tables, warning_sheet};
use crate::study::{cut_off_warning, fallback_warnings, signatures};

/// What a command makes of its games, beyond what every run does.
pub(in crate::experiment) struct Conclusion {
    pub finding: String,
    pub facts: RunFacts,
    pub tables: Vec<DataTable>,
    /// The files that are not tables, with their names.
    pub files: Vec<(String, Vec<u8>)>,
    pub warnings: Vec<Warning>,
}

impl Conclusion {
    pub fn new(finding: String, tables: Vec<DataTable>) -> Self {
        Self {
            finding,
            facts: RunFacts::default(),
            tables,
            files: Vec::new(),
            warnings: Vec::new(),
        }
    }
}

/// Given the rows, their groups' tallies, and a sample to play again unless the run is short, slow
/// or only a shard.
type Conclude<'a> =
    Box<dyn FnOnce(&[Row], &[GroupTally], Option<&Sample>) -> Result<Conclusion> + 'a>;

impl Run {
    pub fn finish(
        mut self,
        plan: &Plan,
        mut played: Played,
        conclude: Conclude,
    ) -> Result<RunResult> {
        let result = self.result(plan, &mut played, conclude);
        let stored =
            result.and_then(|mut result| self.store(plan, &mut result, played).map(|()| result));
        stored.map_err(|error| self.after_failure(error))
    }

    fn result(&self, plan: &Plan, played: &mut Played, conclude: Conclude) -> Result<RunResult> {
        // A search may have met a mistake in a game that was only imagined.
        plan.rows().find_map(|row| (self.game.mistake)(&*row.game)).map_or(Ok(()), Err)?;
        let rows: Arc<[Row]> = Row::all(plan, &played.tallies.tallies).into();
        let sample = Sample::of_run(&self.runner, plan.seed, played.tallies.games_due())
            .filter(|_| self.output.shard.is_none() && !plan.searches() && !plan.has_agents());
        let Conclusion { finding, facts, tables: own_tables, files, warnings } =
            conclude(&rows, &played.tallies.tallies, sample.as_ref())?;

        let notices = &self.run_spec.notices;
        let of_play = played.warnings.drain(..).chain(cut_off_warning(&rows));
        let found = of_play.chain(fallback_warnings(&rows)).chain(warnings);
        let found: Vec<_> = found.filter(|warning| !notices.contains(warning)).collect();

        let games: Vec<_> = plan.rows().map(|row| row.game.clone()).collect();
        let sheets_of = self.game.sheets;
        let of_game = move |place: usize, row: &Row| sheets_of(&*games[place], &row.tally.counters);
        let mut tables = row_tables(self.game.name, &rows, !self.run_spec.stand_in.is_empty());
        tables.extend(game_tables(&rows, Arc::new(of_game)));
        tables.extend(own_tables);
        tables.push(warning_sheet(notices.iter().chain(&found)).into());
        tables.retain(|table| !table.is_empty());

        let (games, seconds) = played.fresh;
        Ok(RunResult {
            manifest: self.manifest(plan, played, finding, facts)?,
            tables,
            files,
            game: Some(self.game),
            folder: self.dir.as_ref().map(|dir| dir.path().into()),
            unsaved: None,
            speed: (games > 0).then_some(Speed { games, seconds, threads: self.threads }),
        })
    }

    fn manifest(
        &self,
        plan: &Plan,
        played: &Played,
        finding: String,
        facts: RunFacts,
    ) -> Result<Manifest> {
        let signed_games = if plan.searches() {
            1
        } else {
            (plan.games / 10).clamp(1, Manifest::MAX_SIGNED_GAMES)
        };
        let signatures = signatures(&self.runner, plan.rows(), (plan.seed, signed_games))?;
        let rows = plan.rows().zip(signatures).map(|(row, signature)| RowName {
            difficulty: row.difficulty.clone(),
            policy: row.label.clone(),
            seats: row.seats.iter().map(|seat| seat.policy.clone()).collect(),
            variant: row.variant.clone(),
            signature,
        });
        Ok(Manifest {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            identity: Manifest::identity_of(&self.run_spec, self.output.shard),
            finding,
            facts,
            run_spec: self.run_spec.clone(),
            shard: self.output.shard,
            games_played: played.tallies.games_due(),
            total_games: played.tallies.totals().0,
            rows: rows.collect(),
            signed_games,
            timing: Timing { seconds: played.seconds, threads: self.threads },
            files: Default::default(),
        })
    }

    fn store(&mut self, plan: &Plan, result: &mut RunResult, played: Played) -> Result<()> {
        let Some(dir) = &mut self.dir else {
            result.unsaved = Some(Unsaved { tallies: played.tallies, inputs: self.inputs.clone() });
            return Ok(());
        };
        if self.output.per_decision {
            let file = DecisionsFile {
                game: self.game,
                plan,
                tallies: &played.tallies,
                context: &self.context,
                threads: self.threads,
            };
            file.stage(&mut dir.folder)?;
        }
        result.stage(&mut dir.folder, &played.tallies, &self.copies, &self.context.cancel)?;
        dir.commit_run(&mut result.manifest, played.games_file)
    }
}
