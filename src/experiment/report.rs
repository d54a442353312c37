//! `report`: one page for some result folders.

use std::path::{Path, PathBuf};

use super::context::Context;
use super::request::{Destination, Output};
use super::result::RunResult;
use super::versions::{changes, latest_rules};
use crate::data::CardFace;
use crate::input::{Error, Result, Source, every, grouped};
use crate::plugin::{Cards, GameType};
use crate::report::{Shown, brief_page, overview_page, solution_page};
use crate::store::{Intent, Manifest, OutputDir, OutputKind, PAGE_FILE, Solution};

const BRIEF_FILE: &str = "brief.html";

/// With more, a brief would not fit on two pages.
const MAX_TITLE: usize = 120;
const MAX_NOTES: usize = 1500;

/// What [`Workspace::report`](crate::Workspace::report) is asked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReportRequest {
    /// The folders of runs or solutions.
    pub results: Vec<PathBuf>,
    /// Its folder may also be a file that ends in `.html`. The default folder is the one result's
    /// own, or else `results/report`.
    pub output: Output,
    /// Makes it one screen, for somebody who will not run the program.
    pub brief: Option<Brief>,
}

/// What the designer adds to a brief report.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Brief {
    /// The default is the game's own.
    pub title: Option<String>,
    /// A file of plain text, with a blank line between paragraphs.
    pub notes: Option<PathBuf>,
}

impl ReportRequest {
    /// It writes nothing.
    pub fn new(results: impl IntoIterator<Item = impl Into<PathBuf>>) -> Self {
        Self {
            results: results.into_iter().map(Into::into).collect(),
            output: Output::default(),
            brief: None,
        }
    }
}

/// The page that [`Workspace::report`](crate::Workspace::report) made.
#[non_exhaustive]
pub struct Page {
    /// Its text.
    pub html: String,
    /// Where it was written, if anywhere.
    pub file: Option<PathBuf>,
}

pub(super) fn report(
    context: &Context,
    games: &[&'static GameType],
    request: &ReportRequest,
) -> Result<Page> {
    let folders: Vec<_> = request.results.iter().map(|folder| context.path(folder)).collect();
    if folders.is_empty() {
        return Err(Error::refusal("a report needs at least one result"));
    }
    let results = every(folders.iter().map(|folder| Stored::read(folder, games)))?;
    let (html, name) = match &request.brief {
        Some(brief) => (brief_of(&results, brief, context)?, BRIEF_FILE),
        None => (page_of(&results, &folders), PAGE_FILE),
    };
    let is_page =
        |path: &Path| path.extension().is_some_and(|kind| kind.eq_ignore_ascii_case("html"));
    let file = match (&request.output.destination, &folders[..]) {
        (Destination::Nowhere, _) => return Ok(Page { html, file: None }),
        (Destination::Folder(file), _) if is_page(file) => context.path(file),
        (Destination::Folder(folder), _) => context.path(folder).join(name),
        (Destination::DefaultFolder, [only]) => only.join(name),
        (Destination::DefaultFolder, _) => context.path("results/report").join(name),
    };
    write(&file, &html, &folders, request.output.force)?;
    Ok(Page { html, file: Some(file) })
}

enum Stored {
    Run(Box<RunResult>),
    Solution(Box<Solution>),
}

impl Stored {
    fn read(folder: &Path, games: &[&'static GameType]) -> Result<Self> {
        if Solution::is_in(folder) {
            Ok(Self::Solution(Solution::read(folder)?.0.into()))
        } else if folder.join(Manifest::FILE).exists() {
            Ok(Self::Run(RunResult::read(folder, games)?.into()))
        } else {
            Err(Error::refusal(format!("{} holds no finished result", folder.display()))
                .hint("give a folder that simulate, compare, sweep, balance, diff, review, solve or merge wrote"))
        }
    }

    fn run(&self) -> Option<&RunResult> {
        if let Self::Run(run) = self { Some(run) } else { None }
    }
}

/// Among several, a result goes by its folder's name, and its rules are set against those of the
/// first run of its game.
fn page_of(results: &[Stored], folders: &[PathBuf]) -> String {
    let shown = |(place, folder): (usize, &PathBuf)| {
        let name = folder.file_name().unwrap_or(folder.as_os_str()).to_string_lossy().into_owned();
        let shown =
            match &results[place] {
                Stored::Solution(solution) => Shown::Solution(solution),
                Stored::Run(run) => {
                    let mut earlier = results[..place].iter().filter_map(Stored::run);
                    Shown::Run(run.view(
                        earlier.find(|other| {
                            other.manifest.run_spec.game == run.manifest.run_spec.game
                        }),
                    ))
                }
            };
        (name, shown)
    };
    match results {
        [Stored::Run(run)] => run.to_html(),
        [Stored::Solution(solution)] => solution_page(solution),
        _ => overview_page(&folders.iter().enumerate().map(shown).collect::<Vec<_>>()),
    }
}

fn brief_of(results: &[Stored], brief: &Brief, context: &Context) -> Result<String> {
    let runs: Option<Vec<_>> = results.iter().map(Stored::run).collect();
    let runs =
        runs.ok_or_else(|| Error::refusal("--brief is for runs, and not for what `solve` wrote"))?;
    let last = runs[runs.len() - 1];
    if runs.iter().any(|run| run.manifest.run_spec.game != last.manifest.run_spec.game) {
        return Err(Error::refusal("--brief is about one game, and these results are of several"));
    }
    let title = brief.title.as_deref().unwrap_or(&last.manifest.run_spec.title);
    let notes = brief.notes.as_ref().map(|file| Source::read(&context.path(file))).transpose()?;
    let notes = notes.as_ref().map_or("", Source::text);
    for (flag, text, limit) in [("--title", title, MAX_TITLE), ("--notes", notes, MAX_NOTES)] {
        let length = text.trim().chars().count();
        if length > limit {
            let [length, limit] = [length, limit].map(|count| grouped(count as u64));
            return Err(Error::refusal(format!(
                "{flag}: that is {length} characters, and a brief has room for {limit}"
            )));
        }
    }
    let views: Vec<_> = runs.iter().map(|run| run.view(None)).collect();
    Ok(brief_page(title, notes, &views, &cards_of(last)?))
}

/// The cards that the run ends with. Those that it changed come first, and then any others that
/// differ from the built-in ones.
fn cards_of(run: &RunResult) -> Result<Vec<(CardFace, bool)>> {
    let Some(game) = run.game else { return Ok(Vec::new()) };
    let rules = latest_rules(game, &run.manifest)?;
    let changed_since = [Some(run.manifest.run_spec.rules.source()), None]
        .map(|old| changes(game, old, rules.file.document().source().clone()));
    let age = |card: &CardFace| {
        let key = format!("{}.{}.", Cards::KEY, card.id);
        changed_since
            .iter()
            .take_while(|edits| {
                edits.iter().all(|edit| !(edit.key.clone() + ".").starts_with(&key))
            })
            .count()
    };
    let mut cards: Vec<_> = (game.card_faces)(&*rules.games[0].game, &rules.file.body())?
        .into_iter()
        .map(|card| (age(&card), card))
        .collect();
    cards.sort_by_key(|(age, _)| *age);
    let has_older = |age| cards.last().is_some_and(|(oldest, _)| age < *oldest);
    let marked = cards.first().map(|(age, _)| *age).filter(|&age| has_older(age));
    Ok(cards.into_iter().map(|(age, card)| (card, Some(age) == marked)).collect())
}

fn write(file: &Path, html: &str, results: &[PathBuf], force: bool) -> Result<()> {
    let folder =
        file.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let name = file.file_name().unwrap_or_default().to_string_lossy();
    let is_of_result =
        name == PAGE_FILE && (Solution::is_in(folder) || folder.join(Manifest::FILE).exists());
    let is_its_own =
        matches!(results, [only] if same_file::is_same_file(only, folder).unwrap_or(false));
    if file.exists() && !force && is_of_result && !is_its_own {
        let cause =
            format!("{} is there already, and is not a page of these results", file.display());
        return Err(
            Error::refusal(cause).hint("choose another with --out, or replace it with --force")
        );
    }
    let (mut dir, _) = OutputDir::claim(folder, Intent::new(OutputKind::Page, force))?;
    dir.folder.stage(&name, html.as_bytes())?;
    dir.commit()
}
