//! A run's folder, from being let in to writing the results and printing them.

use std::path::PathBuf;

use serde_json::json;

use super::Played;
use crate::cli::args::{MachineArgs, OutArgs, PartArgs, RunArgs};
use crate::cli::console;
use crate::cli::setup::Setup;
use crate::input::{FORMAT, Result, grouped, plural};
use crate::plugin::Plugin;
use crate::report::{
    Exhibit, PAGE_FILE, ROW_SHEETS, Sheet, game_sheets, page, row_sheets, stand_in_notice,
    warning_sheet,
};
use crate::run::{GroupTally, Plan, Runner, Sample};
use crate::store::{Claim, GamesFile, Manifest, Recipe, RowName, Saved, Shard, Timing, shell_line};
use crate::study::{Row, Stopping, Warning, cut_off_warning, signatures};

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
    pub(super) claim: Claim,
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
        recipe: Recipe,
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
        let (path, identity) =
            (delivery.folder(&recipe), Manifest::identity_of(&recipe, delivery.part.shard));
        let (claim, saved) =
            Claim::stake(&path, &identity, &names, (delivery.part.resume, delivery.out.force))?;
        let inputs = [&recipe.rules]
            .into_iter()
            .chain(recipe.policies.iter().map(|policy| &policy.stored))
            .map(|stored| &stored.file);
        inputs
            .chain(setup.zones.as_ref().map(|sheet| &sheet.name))
            .try_for_each(|input| claim.check_apart(input.as_ref(), &names))?;
        setup.warn();
        Ok((Self { recipe, delivery, claim }, saved))
    }

    /// `conclude` is given a sample to play again, unless the run is short, slow or only a shard.
    pub fn finish<G: Plugin>(
        mut self,
        plan: &Plan<G>,
        mut played: Played,
        conclude: impl FnOnce(&[Row], &[GroupTally], Option<&Sample>) -> Result<Conclusion>,
    ) -> Result<()> {
        let (mut manifest, conclusion) =
            self.stage(plan, &mut played, conclude).map_err(|error| self.after_failure(error))?;
        let path = self.claim.folder.path().display().to_string();
        self.claim.commit(&mut manifest, played.games_file)?;

        if self.delivery.machine.json {
            let Recipe { command, game, seed, stand_in, .. } = &manifest.recipe;
            let mut json = json!({ "command": command, "game": game, "seed": seed, "games": manifest.games_played, "stand_in": stand_in, "finding": manifest.finding, "folder": path });
            conclusion.sheets.iter().for_each(|sheet| json[sheet.name()] = sheet.to_json());
            console::print_json(&json)?;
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
    ) -> Result<(Manifest, Conclusion)> {
        let runner =
            Runner::new(self.delivery.machine.threads(), &|_| {}, console::interruption())?;
        let (progress, rows) = (&played.progress, Row::all(plan, &played.progress.tallies));
        let sample = Sample::of_run(&runner, plan.seed, progress.games_due())
            .filter(|_| self.delivery.part.shard.is_none() && !plan.searches());
        let mut conclusion = conclude(&rows, &progress.tallies, sample.as_ref())?;
        conclusion.warnings.splice(..0, played.warnings.drain(..).chain(cut_off_warning(&rows)));

        let of_game = game_sheets(
            plan.lineups()
                .zip(&rows)
                .map(|(lineup, row)| (row, lineup.game.sheets(&row.tally.counters))),
        );
        conclusion.sheets.splice(
            ..0,
            row_sheets(G::NAME, &rows, !self.recipe.stand_in.is_empty()).into_iter().chain(of_game),
        );
        conclusion.sheets.push(warning_sheet(&conclusion.warnings));
        conclusion.sheets.retain(|sheet| !sheet.is_empty());

        let manifest = self.manifest(plan, played, &runner, &conclusion.finding)?;
        let mut files: Vec<_> =
            conclusion.sheets.iter().map(|sheet| (sheet.file_name(), sheet.to_csv())).collect();
        files.push((PAGE_FILE.into(), page(&[Exhibit::of_run(&manifest, &files)]).into()));
        files.push((
            Manifest::TALLIES.into(),
            serde_json::to_vec(&played.progress).expect("tallies are plain data"),
        ));
        files
            .iter()
            .chain(&conclusion.files)
            .try_for_each(|(name, bytes)| self.claim.folder.stage(name, bytes))?;
        Ok((manifest, conclusion))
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
