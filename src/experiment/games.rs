//! A workspace's games, and how a request's GAME or a stored run finds its own.

use super::context::Context;
use super::registry::Registered;
use super::replay::with_replay_hint;
use super::request::Play;
use crate::input::{Error, Result, Source, and_list, unknown_name};
use crate::plugin::{GameType, names_game_file};
use crate::store::{RunSpec, flag, recorded_name, shell_line};

#[derive(Clone, Default)]
pub(super) struct Games {
    pub all: Vec<Registered>,
    pub context: Context,
}

impl Games {
    /// Those in Rust come first, and then that of game files.
    pub fn types(&self) -> Vec<&'static GameType> {
        let mut types: Vec<_> = self.all.iter().map(|game| game.entry.game).collect();
        types.sort_by_key(|game| game.is_from_file());
        types
    }

    fn find(&self, is_it: impl Fn(&GameType) -> bool) -> Option<Registered> {
        let mut game = self.all.iter().find(|game| is_it(game.entry.game))?.clone();
        game.entry.context = self.context.clone();
        Some(game)
    }

    pub fn in_rust(&self, name: &str) -> Option<Registered> {
        self.find(|game| game.name == name && !game.is_from_file())
    }

    /// The game of this name, or of the game file at this path.
    pub fn named(&self, name: &str) -> Result<Registered> {
        if !names_game_file(name) {
            return self.in_rust(name).ok_or_else(|| self.unknown(name));
        }
        let path = self.context.path(name);
        let source = Source::read(&path)?;
        let mut game =
            self.of_file(Source::new(&recorded_name(&path, &self.context.folder), source.text()))?;
        game.entry.file = Some(name.into());
        Ok(game)
    }

    /// The game of a request, whose game file may be given as a text.
    pub fn of_play(&self, play: &Play) -> Result<Registered> {
        let Some(source) = play.rules_source()?.filter(|_| names_game_file(&play.game)) else {
            return self.named(&play.game);
        };
        let mut game = self.of_file(source)?;
        game.entry.file = Some(play.game.clone().into());
        Ok(game)
    }

    /// The game that a game file describes.
    pub fn of_file(&self, source: Source) -> Result<Registered> {
        let name = source.name().to_owned();
        let mut game = self.find(GameType::is_from_file).ok_or_else(|| self.unknown(&name))?;
        let (own, file) = game.entry.game.open(source)?;
        if self.in_rust(own.name).is_some() {
            return Err(Error::refusal(format!("`{}` is a built-in game", own.name))
                .at(&file.document().game()?.place())
                .hint(format!(
                    "if these are its rules, give GAME as `{} {}`",
                    own.name,
                    shell_line(flag("--rules", &name))
                ))
                .hint("if this is a game of your own, give it another name"));
        }
        game.entry.game = own;
        Ok(game)
    }

    pub fn of_run(&self, run_spec: &RunSpec) -> Result<Registered> {
        let of_file = || {
            let mut game = self.find(GameType::is_from_file)?;
            game.entry.game = game.entry.game.of_run(run_spec)?;
            Some(game)
        };
        self.in_rust(&run_spec.game).or_else(of_file).ok_or_else(|| self.unknown(&run_spec.game))
    }

    pub fn examples(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        self.types().into_iter().filter_map(|game| game.examples).flatten().copied()
    }

    /// For `init`: a game, with its game file if it has one. A name may be that of an example.
    pub fn to_copy(&self, name: &str) -> Result<(Registered, Option<Source>)> {
        let example =
            self.examples().find(|&(known, _)| known == name && self.in_rust(name).is_none());
        if let Some((_, text)) = example {
            let source = Source::new(&format!("{name}.toml"), text);
            return Ok((self.of_file(source.clone())?, Some(source)));
        }
        let examples = and_list(self.examples().map(|(name, _)| name));
        let game = self
            .named(name)
            .map_err(|error| error.hint(format!("`init` also has the game files {examples}")))?;
        let source = game.entry.file.as_ref().map(|path| Source::read(&self.context.path(path)));
        Ok((game, source.transpose()?))
    }

    pub fn unknown(&self, name: &str) -> Error {
        let in_rust = self.types().into_iter().filter(|game| !game.is_from_file());
        let error = unknown_name("game", name, in_rust.map(|game| game.name));
        match self.examples().any(|(known, _)| known == name) {
            true => error.hint(format!("`oddsmith init {name} DIR` writes DIR/{name}.toml, which any command takes as its GAME")),
            false => error,
        }
    }

    /// Puts a question to the game that `play` names.
    pub fn ask<T>(
        &self,
        play: &Play,
        question: impl FnOnce(&Registered) -> Result<T>,
    ) -> Result<T> {
        let game = self.of_play(play)?;
        let file = play
            .rules
            .as_ref()
            .or(game.entry.file.as_ref())
            .filter(|_| game.entry.game.is_from_file());
        question(&game).map_err(|error| match file {
            Some(file) => with_replay_hint(error, file, &play.settings),
            None => error,
        })
    }
}
