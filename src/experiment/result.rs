//! The answer to a question that is settled by a run of games.

use std::io::Write;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::versions::changes;
use crate::data::{DataTable, Presentation, Warning, write_json};
use crate::engine::Cancel;
use crate::input::{Error, Result, plural};
use crate::plugin::{GAME_COPY, GameType, is_edited_file};
use crate::report::{RunView, run_heading, run_page, run_text};
use crate::run::Tallies;
use crate::store::{
    Command, DECISIONS_FILE, Folder, GamesFile, Intent, Manifest, OutputDir, OutputKind, PAGE_FILE,
    seed,
};

/// An answer that can be shown as the command line shows it.
pub trait Render {
    /// Writes it for a terminal.
    fn write_text(&self, out: &mut dyn Write) -> Result<()>;

    /// Writes it as `--json` does.
    fn write_json(&self, out: &mut dyn Write) -> Result<()>;
}

pub(super) fn write_text(out: &mut dyn Write, text: &str) -> Result<()> {
    out.write_all(text.as_bytes()).map_err(Error::unwritten)
}

pub(super) fn write_object(
    out: &mut dyn Write,
    facts: &serde_json::Value,
    tables: &[DataTable],
) -> Result<()> {
    write_json(facts, tables, out).map_err(Error::unwritten)
}

/// What `simulate`, `compare`, `sweep`, `balance`, `diff`, `review` or `merge` found: a sentence, and the
/// tables that its CSV files hold.
pub struct RunResult {
    pub(super) manifest: Manifest,
    pub(super) tables: Vec<DataTable>,
    /// The files that are not tables, with their names.
    pub(super) files: Vec<(String, Vec<u8>)>,
    /// `None` if the workspace lacks it.
    pub(super) game: Option<&'static GameType>,
    pub(super) folder: Option<PathBuf>,
    pub(super) speed: Option<Speed>,
    pub(super) unsaved: Option<Unsaved>,
}

/// What a result that has no folder needs to get one.
pub(super) struct Unsaved {
    pub tallies: Tallies,
    /// The files that were read, which no result may replace.
    pub inputs: Vec<PathBuf>,
}

/// How fast a call played.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Speed {
    /// In all rows together, without any that were played before a resume.
    pub games: u64,
    /// The time that they took.
    pub seconds: f64,
    /// How many threads played them.
    pub threads: usize,
}

pub(super) fn stored_already(folder: Option<&Path>) -> Error {
    let folder = folder.unwrap_or(Path::new("a folder")).display();
    Error::refusal(format!("this result is stored already, in {folder}")).hint("copy that folder")
}

/// The names of the edited rules that `balance` has stored.
fn edited_files(manifest: &Manifest) -> Vec<&str> {
    let is_edited =
        |name: &&str| manifest.run_spec.command == Command::Balance && is_edited_file(name);
    let mut names: Vec<_> = manifest.files.keys().map(String::as_str).filter(is_edited).collect();
    names.sort_by_key(|name| name.trim_matches(|c: char| !c.is_ascii_digit()));
    names
}

impl RunResult {
    /// It refuses a table that has changed since the run. `games` may lack the run's game, whose own
    /// sections are then left out.
    pub(super) fn read(folder: &Path, games: &[&'static GameType]) -> Result<Self> {
        let manifest = Manifest::read(folder)?;
        let (edited, mut tables, mut files) = (edited_files(&manifest), Vec::new(), Vec::new());
        for file in manifest.files.keys() {
            let path = folder.join(file);
            if edited.contains(&file.as_str()) {
                // These are the user's to change, and the result stands without them.
                if manifest.check_file(folder, file).is_ok() {
                    let bytes = std::fs::read(&path).map_err(|e| Error::cannot_read(&path, e))?;
                    files.push((file.clone(), bytes));
                }
            } else if let Some(name) = file
                .strip_suffix(".csv")
                .filter(|_| ![GamesFile::NAME, DECISIONS_FILE].contains(&&**file))
            {
                manifest.check_file(folder, file)?;
                tables.push(DataTable::read(&path, name)?);
            }
        }
        let game = games.iter().find_map(|game| game.of_run(&manifest.run_spec));
        Ok(Self {
            manifest,
            tables,
            files,
            game,
            folder: Some(folder.into()),
            speed: None,
            unsaved: None,
        })
    }

    /// Writes the folder that the request would have written with [`Output::to`](crate::Output::to).
    /// It refuses a result that has a folder already.
    pub fn save(&mut self, folder: impl AsRef<Path>, force: bool) -> Result<()> {
        let Some(unsaved) = self.unsaved.take() else { return Err(stored_already(self.folder())) };
        let solutions = self.manifest.run_spec.solutions.clone();
        let saved = self.write_folder(folder.as_ref(), &unsaved, force);
        if saved.is_err() {
            (self.unsaved, self.manifest.run_spec.solutions) = (Some(unsaved), solutions);
        }
        saved
    }

    fn write_folder(&mut self, folder: &Path, unsaved: &Unsaved, force: bool) -> Result<()> {
        let intent = Intent {
            identity: self.manifest.identity.clone(),
            inputs: unsaved.inputs.clone(),
            ..Intent::new(OutputKind::Result, force)
        };
        let (mut dir, _) = OutputDir::claim(folder, intent)?;
        let copies = self.manifest.run_spec.locate_solutions(folder, true);
        self.stage(&mut dir.folder, &unsaved.tallies, &copies, &Cancel::default())?;
        dir.commit_run(&mut self.manifest, None).map(|()| self.folder = Some(folder.into()))
    }

    /// `copies` are the solutions to keep: the name of each copy, and its source.
    pub(super) fn stage(
        &self,
        folder: &mut Folder,
        tallies: &Tallies,
        copies: &[(String, PathBuf)],
        cancel: &Cancel,
    ) -> Result<()> {
        // The tables of a large sweep take long to write, so they end early if the call is cancelled.
        let cut_short = |table: &DataTable| {
            let cancel = cancel.clone();
            table.until(move || cancel.is_cancelled())
        };
        let tables: Vec<_> = self.tables.iter().map(cut_short).collect();
        for table in &tables {
            folder.stage_with(&table.file_name(), |out| table.write_csv(out))?;
        }
        let page = self.page_of(&tables);
        cancel.check()?;
        folder.stage(PAGE_FILE, page.as_bytes())?;
        folder.stage_with(Manifest::TALLIES, |out| Ok(serde_json::to_writer(out, tallies)?))?;
        if self.game.is_some_and(GameType::is_from_file) {
            folder.stage(GAME_COPY, self.manifest.run_spec.rules.text.as_bytes())?;
        }
        self.files.iter().try_for_each(|(name, bytes)| folder.stage(name, bytes))?;
        copies.iter().try_for_each(|(name, source)| folder.stage_solution(name, source))
    }

    /// The result in a sentence.
    pub fn finding(&self) -> &str {
        &self.manifest.finding
    }

    /// How many games each row played.
    pub fn games(&self) -> u64 {
        self.manifest.games_played
    }

    /// The parts of the rules that are invented, and not the published game's.
    pub fn stand_in(&self) -> &[String] {
        &self.manifest.run_spec.stand_in
    }

    /// The command that gives this result again.
    pub fn command_line(&self) -> &str {
        &self.manifest.run_spec.command_line
    }

    /// Every table that has rows.
    pub fn tables(&self) -> &[DataTable] {
        &self.tables
    }

    /// The table of this name, such as `summary`.
    pub fn table(&self, name: &str) -> Result<&DataTable> {
        let found = self.tables.iter().find(|table| table.name() == name);
        found.ok_or_else(|| {
            crate::input::unknown_name("table", name, self.tables.iter().map(DataTable::name))
        })
    }

    /// The rows of the table `warnings`.
    pub fn warnings(&self) -> Vec<Warning> {
        let rows = self.table("warnings").into_iter().flat_map(DataTable::rows);
        rows.map(|row| Warning::new(&row.text("kind"), row.text("warning"))).collect()
    }

    /// The names that [`RunResult::file`] knows.
    pub fn file_names(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(|(name, _)| name.as_str())
    }

    /// A file that `balance` has made: `rules.toml`, or the spreadsheet of a game's cards, with `-2` or `-3`
    /// before the dot for an alternative. A
    /// result that is read from a folder lacks one that has been changed since.
    pub fn file(&self, name: &str) -> Option<&[u8]> {
        self.files.iter().find(|(known, _)| known == name).map(|(_, bytes)| &**bytes)
    }

    /// Where it is stored, if anywhere.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// `None` if this call played no games.
    pub fn speed(&self) -> Option<Speed> {
        self.speed
    }

    /// The text of its `report.html`.
    pub fn to_html(&self) -> String {
        self.page_of(&self.tables)
    }

    fn page_of(&self, tables: &[DataTable]) -> String {
        run_page(&RunView { tables, ..self.view(None) })
    }

    /// Its rules are set against those of `other`, or else against the built-in ones.
    pub(super) fn view(&self, other: Option<&Self>) -> RunView<'_> {
        let rules = |result: &Self| result.manifest.run_spec.rules.source();
        let changes =
            self.game.map(|game| changes(game, other.map(rules), rules(self))).unwrap_or_default();
        RunView {
            manifest: &self.manifest,
            tables: &self.tables,
            presentation: self.presentation(),
            changes,
        }
    }

    fn presentation(&self) -> Presentation {
        self.game.map_or(Presentation::NONE, |game| game.presentation)
    }
}

impl Render for RunResult {
    fn write_text(&self, out: &mut dyn Write) -> Result<()> {
        let text = run_text(&self.manifest, &self.tables, self.presentation(), self.folder());
        write_text(out, &format!("{}\n{text}", run_heading(&self.manifest)))?;
        let Some(folder) = &self.folder else { return Ok(()) };
        let is_table = |name: &&String| name.ends_with(".csv") && !is_edited_file(name);
        let tables = self.manifest.files.keys().filter(is_table).count();
        let own: String =
            edited_files(&self.manifest).iter().map(|name| format!("{name}, ")).collect();
        let (folder, tables) = (folder.display(), plural(tables as u64, "CSV file"));
        write_text(out, &format!("\nWritten to {folder}: {own}{PAGE_FILE} and {tables}\n"))
    }

    fn write_json(&self, out: &mut dyn Write) -> Result<()> {
        let run_spec = &self.manifest.run_spec;
        let facts = json!({
            "command": run_spec.command,
            "game": run_spec.game,
            "seed": seed::to_json(run_spec.seed),
            "games": self.games(),
            "stand_in": run_spec.stand_in,
            "finding": self.finding(),
            "folder": self.folder.as_ref().map(|folder| folder.display().to_string()),
        });
        write_object(out, &facts, &self.tables)
    }
}
