//! What most calls say: which rules are meant. And what most give: the command that does the same.

use serde::Deserialize;
use serde_json::Value;

use crate::experiment::{Play, Render};
use crate::input::{Error, Result};
use crate::plugin::names_game_file;
use crate::store::{flag, shell_line};
use crate::studio::jobs::Job;

/// For each row of a run.
const MAX_GAMES: u64 = 10_000_000;

#[derive(Deserialize)]
pub(super) struct Subject {
    /// A built-in game, or the name of a game file.
    pub game: String,
    /// A built-in game's rules file.
    file: Option<String>,
    /// The rules as they are being edited.
    pub text: Option<String>,
}

impl Subject {
    pub fn file(&self) -> Option<&str> {
        if names_game_file(&self.game) { Some(&self.game) } else { self.file.as_deref() }
    }

    pub fn play(&self, job: &Job) -> Result<Play> {
        self.file().map(|file| job.folder.find(file)).transpose()?;
        let rules = self.file.as_ref().filter(|_| !names_game_file(&self.game)).map(Into::into);
        Ok(Play { rules, rules_text: self.text.clone(), ..Play::new(&self.game) })
    }

    /// It reads the rules from their file, so it does the same once they are saved.
    pub fn command(&self, name: &str, flags: &[(&str, &str)]) -> String {
        let rules = self
            .file
            .iter()
            .filter(|_| !names_game_file(&self.game))
            .flat_map(|file| flag("--rules", file));
        command(["oddsmith", name, &self.game].map(String::from).into_iter().chain(rules), flags)
    }
}

/// A flag with an empty value is left out.
pub(super) fn command(words: impl IntoIterator<Item = String>, flags: &[(&str, &str)]) -> String {
    let flags = flags
        .iter()
        .filter(|(_, value)| !value.is_empty())
        .flat_map(|(name, value)| flag(name, value));
    shell_line(words.into_iter().chain(flags))
}

pub(super) fn within_limit(games: Option<u64>) -> Result<Option<u64>> {
    match games {
        Some(games) if games > MAX_GAMES => {
            Err(Error::refusal("the studio plays up to 10,000,000 games a row")
                .hint("use the command line for more"))
        }
        _ => Ok(games),
    }
}

/// As `--json` gives it.
pub(super) fn as_json(answer: &dyn Render) -> Result<Value> {
    let mut bytes = Vec::new();
    answer.write_json(&mut bytes)?;
    serde_json::from_slice(&bytes).map_err(Error::unwritten)
}
