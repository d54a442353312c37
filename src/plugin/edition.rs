//! A game as one rules file, with its settings and flags, has it.

use std::sync::Arc;

use super::{Flags, Plugin};
use crate::input::{Error, Result, RulesFile, Setting, Source, unknown_name};

const ALL: &str = "all";
pub(crate) const USUAL_DIFFICULTY: &str = "normal";

pub(crate) struct Edition<G> {
    pub file: RulesFile,
    pub flags: Flags,
    /// One for each difficulty, and at least one.
    pub games: Vec<Arc<G>>,
}

impl<G: Plugin> Edition<G> {
    pub fn built_in_source() -> Source {
        Source::new(&format!("{}.toml (built in)", G::NAME), G::RULES)
    }

    pub fn built_in() -> Result<Self> {
        Self::load(Self::built_in_source(), &[], Flags::default())
    }

    pub fn load(source: Source, settings: &[Setting], flags: Flags) -> Result<Self> {
        if let Some(flag) = flags.0.keys().find(|&given| G::FLAGS.iter().all(|f| f.name != given)) {
            return Err(Error::refusal(format!("{} has no --{flag}", G::NAME)));
        }
        let read = |file: &RulesFile| G::read(&file.body(), &flags);
        let file = RulesFile::parse(source, G::NAME)?;
        let (file, games) = file.read_with(settings, G::OPTIONAL_KEYS, read)?;
        if games.is_empty() {
            return Err(file.body().refuse("describes no game"));
        }
        Ok(Self { file, flags, games: games.into_iter().map(Arc::new).collect() })
    }

    /// The games that `--difficulty` asks for: `all`, or names with commas between them.
    pub fn select(&self, asked: &str) -> Result<Vec<Arc<G>>> {
        if self.games[0].difficulty().is_empty() {
            return Err(Error::refusal(format!("{} has no difficulties", G::NAME)));
        }
        match self.find(asked) {
            _ if asked == ALL => Ok(self.games.clone()),
            Ok(game) => Ok(vec![game]),
            Err(_) => asked.split(',').map(|name| self.find(name.trim())).collect(),
        }
    }

    /// The only difficulty, or else the one called `normal`.
    pub fn usual(&self) -> Result<Arc<G>> {
        match &self.games[..] {
            [only] => Ok(only.clone()),
            _ => self.find(USUAL_DIFFICULTY).map_err(|e| e.hint("choose one with --difficulty")),
        }
    }

    pub fn find(&self, name: &str) -> Result<Arc<G>> {
        let names = || self.games.iter().map(|game| game.difficulty());
        let index = names().position(|known| known == name);
        let index = index.or_else(|| names().position(|known| known.eq_ignore_ascii_case(name)));
        let index = index.ok_or_else(|| unknown_name("difficulty", name, names().chain([ALL])))?;
        Ok(self.games[index].clone())
    }
}
