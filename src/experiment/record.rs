//! A saved game: a position file with a history, which also says who sits at the table.

use std::path::Path;

use super::request::Play;
use crate::engine::{Answer, Game, MAX_SEATS};
use crate::input::{Document, Error, Field, Result, Source, every};
use crate::plugin::is_game_file;
use crate::study::history::{SavedRules, walk_history};

pub(super) struct Record {
    document: Document,
    /// Its game and its rules.
    pub play: Play,
    pub table: Players,
}

#[derive(Clone, Default)]
pub(super) struct Players {
    /// The policy in each seat, or an empty name for a person.
    pub seats: Vec<String>,
    /// Whether a person enters the rolls. Otherwise they come from the seed.
    pub enters_dice: bool,
    pub seed: u64,
}

impl Players {
    fn read(table: &Field) -> Result<Self> {
        table.with_keys(&["seats", "enters_dice", "seed"])?;
        let (seats, seed) = (table.get("seats")?.items(1..=MAX_SEATS)?, table.get("seed")?);
        Ok(Self {
            seats: every(seats.iter().map(|seat| seat.text().map(String::from)))?,
            enters_dice: table.get("enters_dice")?.flag()?,
            seed: seed.text()?.parse().map_err(|_| seed.refuse("must be a whole number"))?,
        })
    }

    pub fn to_toml(&self) -> String {
        let mut table = toml_edit::Table::new();
        table["seats"] = toml_edit::value(toml_edit::Array::from_iter(&self.seats));
        table["enters_dice"] = toml_edit::value(self.enters_dice);
        table["seed"] = toml_edit::value(self.seed.to_string());
        format!("\n# A seat with no policy is played by a person.\n[{}]\n{table}", Record::KEY)
    }
}

impl Record {
    pub const KEY: &str = "table";

    /// `None` if no file is there.
    pub fn at(path: &Path) -> Result<Option<Self>> {
        path.is_file().then(|| Self::parse(Source::read(path)?)).transpose()
    }

    pub fn parse(source: Source) -> Result<Self> {
        let document = Document::parse(source)?;
        let (root, name) = (document.root(&["format", "game"]), document.game()?.text()?);
        if root.optional("history").is_none() {
            return Err(Error::refusal(format!(
                "{} is not a saved game: it has no history",
                document.source().name()
            )));
        }
        let rules = SavedRules::read(
            &root.with_keys(&["history", SavedRules::KEY, Self::KEY])?.get(SavedRules::KEY)?,
        )?;
        let text = Document::parse(rules.source.clone())?;
        if text.digest() != rules.digest {
            return Err(root
                .get(SavedRules::KEY)?
                .get("digest")?
                .refuse("is not that of the rules in this file"));
        }
        let play = Play {
            rules_text: Some(rules.source.text().into()),
            difficulty: Some(rules.difficulty).filter(|name| !name.is_empty()),
            flags: rules.flags,
            ..Play::new(&if is_game_file(&text) { format!("{name}.toml") } else { name.into() })
        };
        let table = root
            .optional(Self::KEY)
            .map(|table| Players::read(&table))
            .transpose()?
            .unwrap_or_default();
        Ok(Self { document, play, table })
    }

    pub fn history(&self) -> Result<Field<'_>> {
        self.document.root(&[]).get("history")
    }

    pub fn expect_game(&self, game: &str) -> Result<()> {
        self.document.expect_game(game)
    }

    pub fn answers<G: Game>(&self, game: &G) -> Result<Vec<Answer<G::Choice>>> {
        let mut answers = Vec::new();
        walk_history(game, &self.history()?, |_, answer| answers.push(answer)).map(|_| answers)
    }
}
