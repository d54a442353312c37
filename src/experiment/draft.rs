//! Rules that are being edited: their text, the form that shows it, and what is wrong with it.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::check::is_rules_file;
use super::games::Games;
use super::record::Record;
use super::request::Play;
use crate::input::form::{FormField, form_of};
use crate::input::{Document, Error, Grid, Mistake, RULES_HEADER, Result, RulesFile, Source};
use crate::plugin::{Flags, RuleSet, is_game_file, names_game_file, saved_files, sheet_named};

/// Rules that need not be valid. It serialises for a page.
#[derive(Default, Serialize)]
#[non_exhaustive]
pub struct Draft {
    /// With any cards written out in it.
    pub text: String,
    /// None if the text is not TOML.
    pub form: Option<FormField>,
    /// Empty if the rules are valid.
    pub mistakes: Vec<Mistake>,
    /// What is amiss, though they can be played.
    pub warnings: Vec<String>,
    title: &'static str,
    stand_in: Vec<String>,
    difficulties: Vec<String>,
    seats: Vec<String>,
    /// The names of the built-in policies that are whole, with the default first.
    policies: Vec<&'static str>,
    has_cards: bool,
    is_playable: bool,
}

/// What a TOML file is.
#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum FileKind {
    Rules,
    Game,
    Policy,
    SavedGame,
}

impl Games {
    /// A file that cannot be played is given as it is, so that it can be mended.
    fn draft_text(&self, play: &Play) -> Result<String> {
        let file =
            play.rules.as_deref().or(names_game_file(&play.game).then_some(play.game.as_ref()));
        let text = match (&play.rules_text, file) {
            (Some(text), _) => text.clone(),
            (None, Some(file)) => Source::read(&self.context.path(file))?.text().into(),
            (None, None) => self.named(&play.game)?.entry.game.rules.into(),
        };
        let has_sheet = play.zones.is_some()
            || (play.rules_text.is_none() && sheet_named(&Source::new("", &text)).is_some());
        if play.settings.is_empty() && !has_sheet {
            return Ok(text);
        }
        Ok(self.rule_set(play)?.file.document().source().text().into())
    }

    fn rule_set(&self, play: &Play) -> Result<RuleSet> {
        self.ask(play, |game| Ok(game.entry.load_rules(play)?.rule_set))
    }

    pub fn draft(
        &self,
        play: &Play,
        change: impl FnOnce(String) -> Result<String>,
    ) -> Result<Draft> {
        let text = change(self.draft_text(play)?)?;
        let play =
            &Play { rules_text: Some(text), zones: None, settings: Vec::new(), ..play.clone() };
        let source = play.rules_source()?.expect("it was just given a text");
        let mut draft = Draft { text: source.text().into(), ..Draft::default() };
        let rule_set =
            self.rule_set(play).inspect_err(|error| draft.mistakes = error.mistakes()).ok();
        let game = rule_set
            .as_ref()
            .map(|rules| rules.game)
            .or_else(|| Some(self.of_play(play).ok()?.entry.game));
        if let Ok(file) =
            Document::parse(source).and_then(|document| RulesFile::new(document, RULES_HEADER))
        {
            draft.form = Some(form_of(
                &file,
                game.map_or((&[], &[]), |game| (game.form, game.ladders)),
                &draft.mistakes,
            ));
            draft.stand_in = file.stand_in().into();
        }
        if let Some(game) = game {
            (draft.title, draft.has_cards, draft.is_playable) =
                (game.title, game.cards.is_some(), game.is_playable);
            let whole =
                game.policies.iter().map(|&(name, _)| name).filter(|name| !name.contains('/'));
            draft.policies = whole
                .filter(|name| *name != "random")
                .chain(["random"])
                .chain(game.has_expert.then_some("expert"))
                .collect();
        }
        if let Some(rules) = rule_set {
            draft.warnings = rules.inspect().into_iter().map(|warning| warning.text).collect();
            draft.difficulties = rules
                .games
                .iter()
                .map(|game| game.difficulty.clone())
                .filter(|name| !name.is_empty())
                .collect();
            draft.seats = rules.games[0].seat_names.clone();
        }
        Ok(draft)
    }

    pub fn draft_with_sheet(&self, play: &Play, name: &Path, bytes: &[u8]) -> Result<Draft> {
        let game = self.of_play(play)?.entry.game;
        let grid = Grid::from_bytes(name, bytes, &game.card_layout()?.is_header)?;
        let mut remarks = Vec::new();
        let mut draft = self.draft(play, |text| {
            let (rules, found) = RuleSet::load_with_grid(
                game,
                Source::new("the rules", &text),
                &grid,
                &[],
                Flags::default(),
            )?;
            remarks = found;
            Ok(rules.file.document().source().text().into())
        })?;
        draft.warnings.extend(remarks);
        Ok(draft)
    }

    pub fn sheet(&self, play: &Play) -> Result<Vec<u8>> {
        self.rule_set(play)?
            .zones_sheet(None)?
            .ok_or_else(|| Error::refusal("this game has no cards"))
    }

    pub fn files_for(&self, play: &Play, file: &Path) -> Result<Vec<(PathBuf, Vec<u8>)>> {
        let path = self.context.path(file);
        match Source::read(&path)
            .ok()
            .and_then(|old| sheet_named(&old))
            .filter(|_| !names_game_file(&play.game))
        {
            Some(_) => saved_files(&path, &self.rule_set(play)?),
            None => Ok(vec![(path, self.draft_text(play)?.into())]),
        }
    }

    /// The game that a file names and what it is, unless it is none of this program's. One that is not valid TOML
    /// goes by the line that names its game.
    pub fn identify(&self, source: Source) -> Option<(String, FileKind)> {
        let Ok(document) = Document::parse(source.clone()) else {
            let line = source
                .text()
                .lines()
                .find(|line| line.split('=').next().is_some_and(|key| key.trim() == "game"))?;
            let name = line.split(['"', '\'']).nth(1)?;
            let is_policy = source.text().lines().any(|line| line.starts_with("about"));
            let kind = if self.in_rust(name).is_some() { FileKind::Rules } else { FileKind::Game };
            return Some((
                name.into(),
                if is_policy && !source.text().contains("[end]") { FileKind::Policy } else { kind },
            ));
        };
        let (name, root) = (document.game().ok()?.text().ok()?, document.root(&[]));
        let kind = match self.in_rust(name) {
            _ if root.optional("history").is_some() => {
                root.optional(Record::KEY).map(|_| FileKind::SavedGame)?
            }
            Some(game)
                if is_rules_file(
                    &document,
                    &game.entry.game.open(RuleSet::built_in_source(game.entry.game)).ok()?.1,
                )
                .ok()? =>
            {
                FileKind::Rules
            }
            None if is_game_file(&document) => FileKind::Game,
            _ => FileKind::Policy,
        };
        Some((name.into(), kind))
    }
}
