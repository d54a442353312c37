//! `simulate` and `compare`: plan the games, play them, store the results and print them.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use serde_json::json;

use super::args::RunArgs;
use super::console;
use super::entry::Setup;
use crate::engine::DICE_VERSION;
use crate::input::{Error, Result, grouped, plural};
use crate::plugin::{Edition, Plugin};
use crate::report::{
    Folder, Manifest, Recipe, RowName, Sheet, StoredFile, Timing, comparison_sheet_names,
    comparison_sheets, game_sheets, ranking_text, row_sheet_names, row_sheets, stand_in_notice,
    summary_text,
};
use crate::run::{Group, GroupTally, Plan, Runner};
use crate::study::{Contest, Row};

const PER_GAME_FILE: &str = "games.csv";

/// A search plays thousands of games for each one that is counted.
const DEFAULT_SEARCHED_GAMES: u64 = 100;

pub(super) fn simulate<G: Plugin>(mut setup: Setup<G>, args: &RunArgs) -> Result<()> {
    let games = match args.play.difficulty {
        Some(_) => setup.games(&args.play)?,
        None => setup.edition.games.clone(),
    };
    let policies = setup.policies(&args.play, &[G::DEFAULT_POLICY])?;
    let groups = setup.lineups(&policies, &games)?.into_iter().map(Group::of).collect();
    let run = Run::start(("simulate", G::DEFAULT_GAMES), &setup, groups, &[], args)?;
    run.finish(args, |rows, _| (summary_text(rows), Vec::new()))
}

pub(super) fn compare<G: Plugin>(mut setup: Setup<G>, args: &RunArgs) -> Result<()> {
    let policies = setup.policies(&args.play, &[])?;
    if let Some(table) = policies.iter().find(|spec| setup.catalog.seats_of(spec).len() > 1) {
        let error = Error::refusal("an entrant is one policy").hint("give each its own -p");
        return Err(error.for_flag("-p", table));
    }
    let most = Contest::most_entrants(setup.edition.games[0].seats());
    if !(2..=most).contains(&policies.len()) {
        let (count, default) = (policies.len(), G::DEFAULT_POLICY);
        return Err(Error::refusal(format!("compare takes 2 to {most} policies, not {count}"))
            .hint(format!("give each its own -p, as in `-p {default} -p random`")));
    }
    let (mut contests, mut groups) = (Vec::new(), Vec::new());
    for game in setup.games(&args.play)? {
        let entrant = |spec: &String| {
            setup.catalog.strategy(&game, spec).map(Arc::new).map_err(|e| e.for_flag("-p", spec))
        };
        let entrants = policies.iter().map(entrant).collect::<Result<Vec<_>>>()?;
        let (contest, group) = Contest::new(&game, game.difficulty(), &entrants);
        contests.push(contest);
        groups.push(group);
    }
    let stand_in = !setup.edition.file.stand_in().is_empty();
    let run = Run::start(
        ("compare", G::DEFAULT_GAMES),
        &setup,
        groups,
        comparison_sheet_names(setup.edition.games[0].seats()),
        args,
    )?;
    run.finish(args, |_, tallies| {
        let comparisons = Contest::judge_all(contests, tallies);
        (ranking_text(&comparisons), comparison_sheets(&comparisons, stand_in))
    })
}

/// A run that has been accepted, with a folder to go to.
pub(super) struct Run<G: Plugin> {
    pub plan: Plan<G>,
    recipe: Recipe,
    path: PathBuf,
    folder: Folder,
}

impl<G: Plugin> Run<G> {
    /// `own_sheets` names those that the command will add to those of every run.
    pub fn start(
        (command, usual_games): (&str, u64),
        setup: &Setup<G>,
        groups: Vec<Group<G>>,
        own_sheets: &[&'static str],
        args: &RunArgs,
    ) -> Result<Self> {
        let searches =
            groups.iter().flat_map(|group| &group.lineups).any(|l| l.simulations().is_some());
        let usual = if searches { DEFAULT_SEARCHED_GAMES } else { usual_games };
        let (seed, games) = (args.play.seed, args.play.games.unwrap_or(usual));
        let plan = Plan { groups, seed, games };
        let rows = plan.lineups().map(|lineup| RowName {
            difficulty: lineup.difficulty.clone(),
            policy: lineup.label(),
            seats: lineup.seats.iter().map(|seat| seat.label.clone()).collect(),
        });
        let recipe = Recipe {
            command: command.into(),
            game: G::NAME.into(),
            dice_version: DICE_VERSION,
            seed,
            games,
            stand_in: setup.edition.file.stand_in().to_vec(),
            flags: setup.edition.flags.0.clone(),
            settings: args.play.rules.settings.iter().map(ToString::to_string).collect(),
            rows: rows.collect(),
            rules: StoredFile::of(setup.edition.file.document()),
            policies: setup.catalog.files(),
            solutions: setup.catalog.solutions(),
        };
        let game = &setup.edition.games[0];
        let of_game = game.sheets(&vec![0; game.measures().counters]);
        let of_rows = row_sheet_names(game.seats() == 1 && !game.difficulty().is_empty());
        let sheets = of_game.iter().map(Sheet::name).chain([of_rows, own_sheets].concat());
        let mut names: Vec<String> = sheets.map(|name| Sheet::new(name).file_name()).collect();
        names.extend(args.per_game.then(|| PER_GAME_FILE.into()));

        let path = args.out.clone().unwrap_or_else(|| default_folder(&recipe));
        let folder = Folder::open_for_run(&path, &recipe.identity(), &names, args.force)?;
        setup.warn();
        Ok(Self { plan, recipe, path, folder })
    }

    /// `conclude` gives the command's own text and sheets.
    pub fn finish(
        mut self,
        args: &RunArgs,
        conclude: impl FnOnce(&[Row], &[GroupTally]) -> (String, Vec<Sheet>),
    ) -> Result<()> {
        let (threads, started) = (args.play.threads(), Instant::now());
        let tallies = self.play(threads, args.per_game)?;
        let seconds = started.elapsed().as_secs_f64();

        let Self { plan, recipe, path, mut folder } = self;
        let rows = Row::all(&plan, &tallies);
        let (text, own_sheets) = conclude(&rows, &tallies);
        let mut sheets = row_sheets(G::NAME, &rows, !recipe.stand_in.is_empty());
        let lineups = plan.lineups().zip(&rows);
        sheets.extend(game_sheets(
            lineups.map(|(lineup, row)| (row, lineup.game.sheets(&row.tally.counters))),
        ));
        sheets.extend(own_sheets);
        sheets.iter().try_for_each(|sheet| folder.add_sheet(sheet))?;

        let (heading, mut json) = (heading::<G>(&recipe), json_heading(&recipe));
        let files = folder.commit_run(Manifest::new(recipe, Timing { seconds, threads }))?;
        warn_of_cut_offs(&rows);
        if args.play.json {
            json["folder"] = json!(path.to_string_lossy());
            sheets.iter().for_each(|sheet| json[sheet.name()] = sheet.to_json());
            return console::print_json(&json);
        }
        console::print(&format!(
            "{heading}\n{text}\nWritten to {}: {}\n",
            path.display(),
            files.join(", ")
        ))?;
        let (games, threads) =
            (plural(plan.total_games(), "game"), plural(threads as u64, "thread"));
        let rate = grouped((plan.total_games() as f64 / seconds) as u64);
        console::remark(&format!("{games} in {seconds:.2} s on {threads}: {rate} a second."));
        Ok(())
    }

    fn play(&mut self, threads: usize, per_game: bool) -> Result<Vec<GroupTally>> {
        let bar = console::progress_bar(self.plan.total_games());
        let advance = |games| bar.inc(games);
        let runner = Runner::new(threads, &advance, console::interruption())?;
        let mut write = |bytes: &[u8]| self.folder.append(PER_GAME_FILE, bytes);
        runner.run(&self.plan, if per_game { Some(&mut write) } else { None })
    }
}

/// The end of the name comes from the run's identity, so different runs get different folders.
fn default_folder(recipe: &Recipe) -> PathBuf {
    let first = &recipe.rows[0].policy;
    let has_one_policy = recipe.rows.iter().all(|row| row.policy == *first);
    let words = first.split(|c: char| !c.is_ascii_alphanumeric()).filter(|_| has_one_policy);
    let words = words.filter(|word| (1..=20).contains(&word.len()) && *word != "toml").take(5);
    let identity = recipe.identity();
    let parts = [&*recipe.command, &recipe.game].into_iter().chain(words).chain([&identity[..8]]);
    PathBuf::from("results").join(parts.collect::<Vec<_>>().join("-"))
}

fn heading<G: Plugin>(recipe: &Recipe) -> String {
    let first =
        format!("{}: {} a row, seed {}", G::TITLE, plural(recipe.games, "game"), recipe.seed);
    let is_built_in = recipe.rules.file == Edition::<G>::built_in_source().name();
    let file = (!is_built_in).then(|| format!("--rules {}", recipe.rules.file));
    let settings = recipe.settings.iter().map(|setting| format!("--set {setting}"));
    let flags = recipe.flags.iter().map(|(flag, value)| format!("--{flag} {value}"));
    let changes: Vec<String> = file.into_iter().chain(settings).chain(flags).collect();
    let changes = (!changes.is_empty()).then(|| format!("With {}", changes.join(" ")));
    let lines = [Some(first), changes, stand_in_notice(&recipe.stand_in)];
    lines.into_iter().flatten().map(|line| line + "\n").collect()
}

fn json_heading(recipe: &Recipe) -> serde_json::Value {
    let Recipe { command, game, seed, games, stand_in, .. } = recipe;
    json!({ "command": command, "game": game, "seed": seed, "games": games, "stand_in": stand_in })
}

fn warn_of_cut_offs(rows: &[Row]) {
    let cut_off: u64 = rows.iter().map(|row| row.tally.cut_off()).sum();
    if cut_off > 0 {
        let games = plural(cut_off, "game");
        console::warn(&format!("{games} reached the turn limit: not won, and counted as cut off"));
    }
}
