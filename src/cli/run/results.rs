//! A run's folder, from being let in to writing the results and printing them.

use std::path::PathBuf;
use std::sync::Arc;

use serde_json::json;

use super::Played;
use crate::cli::args::{MachineArgs, OutArgs, PartArgs, RunArgs};
use crate::cli::console;
use crate::cli::setup::Setup;
use crate::input::{FORMAT, Result, grouped, plural};
use crate::plugin::Plugin;
use crate::report::{
    DataTable, Exhibit, PAGE_FILE, ROW_SHEETS, Sheet, game_tables, page, row_tables,
    stand_in_notice, warning_sheet, write_json,
};
use crate::run::{GroupTally, Plan, Runner, Sample};
use crate::store::{
    GamesFile, Intent, Manifest, OutputDir, OutputKind, Recipe, RowName, Saved, Shard, Timing,
    seed, shell_line,
};
use crate::study::{Row, Stopping, Warning, cut_off_warning, fallback_warnings, signatures};

/// Where and how a run is played, none of which changes its results.
#[derive(Clone)]
pub(in crate::cli) struct Delivery {
    pub out: OutArgs,
    pub per_game: bool,
    pub part: PartArgs,
    pub machine: MachineArgs,
}

/// What a command makes of its games, beyond what every run does.
pub(in crate::cli) struct Conclusion {
    pub finding: String,
    pub text: String,
    pub sheets: Vec<Sheet>,
    /// Those that are no sheets, with their names.
    pub files: Vec<(String, Vec<u8>)>,
    pub warnings: Vec<Warning>,
}

/// A run that has been accepted, with a folder to go to.
pub(in crate::cli) struct Run {
    pub recipe: Recipe,
    pub(super) delivery: Delivery,
    pub(super) dir: OutputDir,
    /// The solutions that the result keeps copies of: the name of each copy, and its source.
    copies: Vec<(String, PathBuf)>,
}

impl Delivery {
    pub fn of(args: &RunArgs) -> Self {
        Self {
            out: args.out.clone(),
            per_game: args.per_game,
            part: PartArgs::default(),
            machine: args.play.machine,
        }
    }

    /// A default name ends with the run's identity, so different runs get different folders.
    pub fn folder(&self, recipe: &Recipe) -> PathBuf {
        let only_policy = if let [policy] = &recipe.request.policies[..] { policy } else { "" };
        let words = only_policy
            .split(|c: char| !c.is_ascii_alphanumeric())
            .filter(|word| (1..=20).contains(&word.len()) && *word != "toml");
        let (identity, shard) = (
            recipe.identity(),
            self.part.shard.map(|Shard { number, of }| format!("shard-{number}-of-{of}")),
        );
        let parts = [&*recipe.command, &recipe.game]
            .into_iter()
            .chain(words.take(5))
            .chain([&identity[..8]])
            .chain(shard.as_deref());
        self.out
            .out
            .clone()
            .unwrap_or_else(|| PathBuf::from("results").join(parts.collect::<Vec<_>>().join("-")))
    }
}

impl Conclusion {
    pub fn new(finding: String, text: String, sheets: Vec<Sheet>) -> Self {
        Self { finding, text, sheets, files: Vec::new(), warnings: Vec::new() }
    }
}

impl Run {
    /// `own_files` are those that the command will add. It gives any saved work too.
    pub fn open<G: Plugin>(
        setup: &Setup<G>,
        mut recipe: Recipe,
        delivery: Delivery,
        own_files: &[String],
    ) -> Result<(Self, Option<Saved>)> {
        let game = &setup.edition.games[0];
        let sheets = game
            .sheets(&vec![0; game.measures().counters])
            .into_iter()
            .chain(ROW_SHEETS.map(Sheet::new));
        let others = [PAGE_FILE, Manifest::TALLIES]
            .into_iter()
            .chain(delivery.per_game.then_some(GamesFile::NAME));
        let names: Vec<String> = sheets
            .map(|sheet| sheet.file_name())
            .chain(others.map(String::from))
            .chain(own_files.iter().cloned())
            .collect();
        let path = delivery.folder(&recipe);
        let intent = Intent {
            identity: Manifest::identity_of(&recipe, delivery.part.shard),
            names: [names, vec![Manifest::FILE.into()]].concat(),
            inputs: setup.catalog.inputs.clone(),
            resume: delivery.part.resume,
            ..Intent::new(OutputKind::Result, delivery.out.force)
        };
        let (dir, saved) = OutputDir::claim(&path, intent)?;
        let is_first = delivery.part.shard.is_none_or(|shard| shard.number == 1);
        recipe.solutions = setup.catalog.solutions();
        let copies = recipe.locate_solutions(&path, is_first);
        setup.warn();
        Ok((Self { recipe, delivery, dir, copies }, saved))
    }

    /// `conclude` is given a sample to play again, unless the run is short, slow or only a shard.
    pub fn finish<G: Plugin>(
        mut self,
        plan: &Plan<G>,
        mut played: Played,
        conclude: impl FnOnce(&[Row], &[GroupTally], Option<&Sample>) -> Result<Conclusion>,
    ) -> Result<()> {
        let (mut manifest, conclusion, tables) =
            self.stage(plan, &mut played, conclude).map_err(|error| self.after_failure(error))?;
        let path = self.dir.path().display().to_string();
        self.dir
            .commit_run(&mut manifest, played.games_file)
            .map_err(|error| self.after_failure(error))?;

        if self.delivery.machine.json {
            let Recipe { command, game, stand_in, .. } = &manifest.recipe;
            let facts = json!({ "command": command, "game": game, "seed": seed::to_json(manifest.recipe.seed), "games": manifest.games_played, "stand_in": stand_in, "finding": manifest.finding, "folder": path });
            console::print_with(|out| write_json(&facts, &tables, out))?;
        } else {
            let tables = plural(
                manifest.files.keys().filter(|name| name.ends_with(".csv")).count() as u64,
                "CSV file",
            );
            let own: String =
                conclusion.files.iter().map(|(name, _)| format!("{name}, ")).collect();
            console::print(&format!(
                "{}\n{}\nWritten to {path}: {own}{PAGE_FILE} and {tables}\n",
                heading(&manifest),
                conclusion.text
            ))?;
        }
        conclusion.warnings.iter().for_each(|warning| console::warn(&warning.text));
        if let ((games @ 1.., seconds), false) = (played.fresh, self.delivery.machine.json) {
            let (rate, threads) = (
                grouped((games as f64 / seconds) as u64),
                plural(manifest.timing.threads as u64, "thread"),
            );
            console::remark(&format!(
                "{} in {seconds:.2} s on {threads}: {rate} a second.",
                plural(games, "game")
            ));
        }
        Ok(())
    }

    fn stage<G: Plugin>(
        &mut self,
        plan: &Plan<G>,
        played: &mut Played,
        conclude: impl FnOnce(&[Row], &[GroupTally], Option<&Sample>) -> Result<Conclusion>,
    ) -> Result<(Manifest, Conclusion, Vec<DataTable>)> {
        let runner =
            Runner::new(self.delivery.machine.threads(), &|_| {}, console::interruption())?;
        let progress = &played.progress;
        let rows: Arc<[Row]> = Row::all(plan, &progress.tallies).into();
        let sample = Sample::of_run(&runner, plan.seed, progress.games_due())
            .filter(|_| self.delivery.part.shard.is_none() && !plan.searches());
        let mut conclusion = conclude(&rows, &progress.tallies, sample.as_ref())?;
        let of_play = played.warnings.drain(..).chain(cut_off_warning(&rows));
        conclusion.warnings.splice(..0, of_play.chain(fallback_warnings(&rows)));
        conclusion.warnings.retain(|warning| !self.recipe.notices.contains(warning));

        let games: Vec<_> = plan.lineups().map(|lineup| lineup.game.clone()).collect();
        let of_game = move |place: usize, row: &Row| games[place].sheets(&row.tally.counters);
        let mut tables = row_tables(G::NAME, &rows, !self.recipe.stand_in.is_empty());
        tables.extend(game_tables(&rows, Arc::new(of_game)));
        tables.extend(conclusion.sheets.drain(..).map(DataTable::from));
        tables.push(warning_sheet(self.recipe.notices.iter().chain(&conclusion.warnings)).into());
        tables.retain(|table| !table.is_empty());

        let manifest = self.manifest(plan, played, &runner, &conclusion.finding)?;
        let folder = &mut self.dir.folder;
        for table in &tables {
            console::interruption().check()?;
            folder.stage_with(&table.file_name(), |out| table.write_csv(out))?;
        }
        let files = tables.iter().map(DataTable::file_name);
        let files =
            files.filter_map(|name| Some((folder.staged_path(&name)?.into(), name))).collect();
        folder.stage(PAGE_FILE, page(&[Exhibit::of_run(&manifest, files)?]).as_bytes())?;
        folder.stage_with(Manifest::TALLIES, |out| {
            Ok(serde_json::to_writer(out, &played.progress)?)
        })?;
        conclusion.files.iter().try_for_each(|(name, bytes)| folder.stage(name, bytes))?;
        self.copies.iter().try_for_each(|(name, source)| folder.stage_solution(name, source))?;
        Ok((manifest, conclusion, tables))
    }

    fn manifest<G: Plugin>(
        &self,
        plan: &Plan<G>,
        played: &Played,
        runner: &Runner,
        finding: &str,
    ) -> Result<Manifest> {
        let signed_games = if plan.searches() {
            1
        } else {
            (plan.games / 10).clamp(1, Manifest::MOST_SIGNED_GAMES)
        };
        let signatures = signatures(runner, plan.lineups(), (plan.seed, signed_games))?;
        let rows = plan.lineups().zip(signatures).map(|(lineup, signature)| RowName {
            difficulty: lineup.difficulty.clone(),
            policy: lineup.label(),
            seats: lineup.seats.iter().map(|seat| seat.label.clone()).collect(),
            variant: lineup.variant.clone(),
            signature,
        });
        Ok(Manifest {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").into(),
            identity: Manifest::identity_of(&self.recipe, self.delivery.part.shard),
            finding: finding.into(),
            recipe: self.recipe.clone(),
            shard: self.delivery.part.shard,
            games_played: played.progress.games_due(),
            total_games: played.progress.totals().0,
            rows: rows.collect(),
            signed_games,
            timing: Timing { seconds: played.seconds, threads: self.delivery.machine.threads() },
            files: Default::default(),
        })
    }
}

fn heading(Manifest { recipe, games_played, shard, .. }: &Manifest) -> String {
    let why = match (shard, recipe.request.stopping.filter(|_| *games_played < recipe.games)) {
        (Some(shard), _) => format!("; shard {shard} only"),
        (_, Some(Stopping::Precision(precision))) => {
            format!("; enough for ±{} points", (1e8 * precision).round() / 1e6)
        }
        (_, Some(Stopping::Decided { .. })) => "; enough to decide".into(),
        (None, None) => String::new(),
    };
    let first = format!(
        "{}: {} a row, seed {}{why}",
        recipe.title,
        plural(*games_played, "game"),
        recipe.seed
    );
    let changes =
        (!recipe.changes.is_empty()).then(|| format!("With {}", shell_line(&recipe.changes)));
    [Some(first), changes, stand_in_notice(&recipe.stand_in)]
        .into_iter()
        .flatten()
        .map(|line| line + "\n")
        .collect()
}
