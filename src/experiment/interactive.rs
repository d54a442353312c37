//! The workspace's calls for a front end with a person at it: editing, watching and playing.

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::draft::{Draft, FileKind};
use super::live::{LiveRates, WatchRequest, watch};
use super::person::{GameInPlay, Hints, HintsRequest, Move, NewGame, Opening};
use super::policy_trial::PolicyTrial;
use super::record::Record;
use super::replay::{ReplayRequest, read_run};
use super::request::Play;
use super::scenes::Scenes;
use super::workspace::Workspace;
use crate::engine::Cancel;
use crate::input::form::Change;
use crate::input::{Result, Source};
use crate::plugin::GameType;

/// Editing.
impl Workspace {
    /// The rules of `play` after a change, with any mistakes in them. It is refused only if the
    /// change cannot be made. To go on, give the draft's text as [`Play::rules_text`].
    ///
    /// ```
    /// use oddsmith::{Change, Play, Workspace};
    ///
    /// let change = Change::Number { path: vec!["start".into(), "ammo".into()], text: "900".into() };
    /// let draft = Workspace::default().edit(&Play::new("choppa"), Some(&change))?;
    /// assert!(draft.text.contains("ammo = 900") && draft.mistakes[0].cause.contains("start.ammo"));
    /// # Ok::<(), oddsmith::Error>(())
    /// ```
    pub fn edit(&self, play: &Play, change: Option<&Change>) -> Result<Draft> {
        self.games.draft(play, |text| change.map_or(Ok(text.clone()), |change| change.apply(&text)))
    }

    /// The rules of `play` with the cards of a spreadsheet, which is given by its name and its bytes.
    pub fn import_sheet(&self, play: &Play, name: impl AsRef<Path>, bytes: &[u8]) -> Result<Draft> {
        self.games.draft_with_sheet(play, name.as_ref(), bytes)
    }

    /// The cards of `play`, as a CSV file.
    pub fn export_sheet(&self, play: &Play) -> Result<Vec<u8>> {
        self.games.sheet(play)
    }

    /// What to write, in order, so that `file` holds the rules of `play`. Cards that it keeps in a
    /// sheet go back there. If the sheet's own columns or formulas would be lost, a copy of it comes first.
    pub fn files_to_save(
        &self,
        play: &Play,
        file: impl AsRef<Path>,
    ) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        self.games.files_for(play, file.as_ref())
    }

    /// Tries the text of a policy file in a short run under the rules of `play`.
    pub fn try_policy(&self, play: &Play, name: &str, text: &str) -> Result<PolicyTrial> {
        let source = Source::of_limited_size(name, text)?;
        self.games
            .ask(play, |game| (game.try_policy)(&game.entry, game.entry.load_rules(play)?, source))
    }

    /// How often do a beginner, the default and the strongest player win? `listener` gets the
    /// rates several times a second, until they are within a tenth of a point or 20 seconds have passed.
    pub fn watch(
        &self,
        request: &WatchRequest,
        mut listener: impl FnMut(&LiveRates),
    ) -> Result<LiveRates> {
        self.games.ask(&request.play, |game| watch(&game.entry, request, &mut listener))
    }

    /// Some of the steps of a stored run's game, each with what lies on the table.
    pub fn scenes(&self, request: &ReplayRequest, steps: Range<usize>) -> Result<Scenes> {
        let run = read_run(&self.games.context.path(&request.folder), request.game_index)?;
        let game = self.games.of_run(&run.run_spec)?;
        (game.scenes)(&game.entry, request, &run, steps)
    }
}

/// Playing.
impl Workspace {
    /// Begins a game for a person, in Choppa or from a game file.
    ///
    /// ```
    /// use oddsmith::{Move, NewGame, Play, Workspace};
    ///
    /// let workspace = Workspace::default();
    /// let game = workspace.start_game(&NewGame::new(Play::new("choppa")))?;
    /// let game = workspace.continue_game(&game.record, &Move::Enter("choose 1".into()))?;
    /// assert!(game.record.contains("keeps all"));
    /// # Ok::<(), oddsmith::Error>(())
    /// ```
    pub fn start_game(&self, request: &NewGame) -> Result<GameInPlay> {
        self.games.ask(&request.play, |game| (game.play_on)(&game.entry, Opening::New(request)))
    }

    /// Makes a move in the game that has this record.
    pub fn continue_game(&self, record: &str, next: &Move) -> Result<GameInPlay> {
        let record = saved_game(record)?;
        self.games
            .ask(&record.play, |game| (game.play_on)(&game.entry, Opening::Saved(&record, next)))
    }

    /// What is each choice worth in the game that has this record?
    pub fn hints(&self, record: &str, request: &HintsRequest) -> Result<Hints> {
        let record = saved_game(record)?;
        self.games.ask(&record.play, |game| (game.hints)(&game.entry, &record, request))
    }
}

fn saved_game(record: &str) -> Result<Record> {
    Record::parse(Source::of_limited_size("the saved game", record)?)
}

/// For the studio.
impl Workspace {
    pub(crate) fn identify(&self, source: Source) -> Option<(String, FileKind)> {
        self.games.identify(source)
    }

    pub(crate) fn game_type(&self, play: &Play) -> Result<&'static GameType> {
        Ok(self.games.of_play(play)?.entry.game)
    }

    /// The name and the text of each example of a game file.
    pub(crate) fn examples(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.games.examples()
    }

    pub(crate) fn cancel(&self) -> &Cancel {
        &self.games.context.cancel
    }
}
