//! What a game file says of itself, where a game in Rust has constants: its name and its policies.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use toml_edit::{DocumentMut, Item, value};

use super::{CASUAL, GameType};
use crate::input::{
    Document, Error, FORMAT, Field, RULES_HEADER, Result, RulesFile, Source, every, interned,
};
use crate::policy::SearchSettings;
use crate::store::RunSpec;

/// The key of the policies that a game file holds.
pub(crate) const POLICIES: &str = "policies";

/// What a result folder calls its copy of the game file.
pub(crate) const GAME_COPY: &str = "game.toml";

/// The keys of a game file that are not rules.
const HEADER: &[&str] = &["format", "game", "title", "stand_in", POLICIES];

const MAX_POLICIES: usize = 20;
const MAX_NAME_LENGTH: usize = 40;

/// Unless a file has a `casual` of its own, that is its first policy with this share of slips.
const CASUAL_SLIPS: f64 = 0.1;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct Identity {
    name: &'static str,
    title: &'static str,
    argument: &'static str,
    policies: Vec<(&'static str, &'static str)>,
}

/// Types last as long as the program, so each is made only once.
static TYPES: Mutex<BTreeMap<Identity, &'static GameType>> = Mutex::new(BTreeMap::new());

/// Whether a GAME is the path of a game file.
pub(crate) fn names_game_file(game: impl AsRef<Path>) -> bool {
    game.as_ref().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

/// Whether a file whose `game` is not a known one describes that game. A policy has no such tables.
pub(crate) fn is_game_file(document: &Document) -> bool {
    let root = document.root(&[]);
    ["end", "counters", "dice"].iter().any(|key| root.optional(key).is_some_and(|of| of.is_table()))
}

impl GameType {
    pub fn is_from_file(&self) -> bool {
        self.examples.is_some()
    }

    /// A rules file of this game, and the type that goes with it: for a game file, its own.
    pub fn open(&'static self, source: Source) -> Result<(&'static Self, RulesFile)> {
        let document = Document::parse(source)?;
        if !self.name.is_empty() {
            document.expect_game(self.name)?;
        }
        match self.is_from_file() {
            true => Ok((self.of_file(&document)?, RulesFile::new(document, HEADER)?)),
            false => Ok((self, RulesFile::new(document, RULES_HEADER)?)),
        }
    }

    /// The type of a stored run, if it is of this game.
    pub fn of_run(&'static self, run_spec: &RunSpec) -> Option<&'static Self> {
        if !self.is_from_file() {
            return (self.name == run_spec.game).then_some(self);
        }
        self.of_file(&Document::parse(run_spec.rules.source()).ok().filter(is_game_file)?).ok()
    }

    /// The keys that do not bear on how the game is played, besides its format and name.
    pub fn descriptive_keys(&self) -> &'static [&'static str] {
        &(if self.is_from_file() { HEADER } else { RULES_HEADER })[2..]
    }

    fn of_file(&self, document: &Document) -> Result<&'static Self> {
        let (root, line) = (document.root(&[]), document.game()?);
        let name = plain_name(line.text()?).map_err(|error| error.at(&line.place()))?;
        let identity = Identity {
            name,
            title: root.optional("title").map_or(Ok(name), |title| title.name().map(interned))?,
            argument: if self.name.is_empty() {
                interned(document.source().name())
            } else {
                self.argument
            },
            policies: read_policies(&root, name)?,
        };
        let mut types = TYPES.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(types.entry(identity.clone()).or_insert_with(|| {
            let Identity { name, title, argument, policies } = identity;
            let default_policy = policies.first().map_or("random", |&(name, _)| name);
            Box::leak(Box::new(Self {
                name,
                title,
                argument,
                policies: policies.leak(),
                default_policy,
                rollout_policy: default_policy,
                bench_policies: vec![default_policy].leak(),
                ..self.clone()
            }))
        }))
    }
}

/// A name that is safe in a command and as the name of a file.
fn plain_name(name: &str) -> Result<&'static str> {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || "-_".contains(letter);
    if (1..=MAX_NAME_LENGTH).contains(&name.len())
        && name.chars().all(is_plain)
        && !name.starts_with('-')
    {
        return Ok(interned(name));
    }
    Err(Error::refusal(format!("`{name}` is not a plain name"))
        .hint(format!("use up to {MAX_NAME_LENGTH} letters from a to z, digits, `-` and `_`; a `title` may have any text")))
}

/// Each policy's name, and its text as a file of its own.
fn read_policies(root: &Field, game: &str) -> Result<Vec<(&'static str, &'static str)>> {
    let tables = root.section(POLICIES, MAX_POLICIES)?;
    let mut files = every(tables.iter().map(|table| {
        let name = plain_name(table.key()).map_err(|error| error.at(&table.key_place()))?;
        if name == SearchSettings::NAME {
            return Err(Error::refusal(format!("`{name}` is taken: choose another name"))
                .at(&table.key_place()));
        }
        Ok((name, as_file(table, game)?))
    }))?;
    if let Some((first, file)) =
        files.first().filter(|_| files.iter().all(|(name, _)| *name != CASUAL))
    {
        let mut casual = file.clone();
        casual["about"] = value(format!("`{first}`, with a tenth of its choices made at random"));
        casual["slips"] = value(CASUAL_SLIPS);
        files.push((CASUAL, casual));
    }
    Ok(files.into_iter().map(|(name, file)| (name, interned(&file.to_string()))).collect())
}

/// Lists of rules get a `[[heading]]` for each, as policy files are usually written.
fn as_file(table: &Field, game: &str) -> Result<DocumentMut> {
    let mut file = DocumentMut::new();
    (file["format"], file["game"]) = (value(FORMAT), value(game));
    for entry in table.entries()? {
        let item = entry.as_inline().parse().map_or(Item::None, Item::Value);
        let item = item.into_array_of_tables().map_or_else(|other| other, Item::ArrayOfTables);
        file[entry.key()] = item.into_table().map_or_else(|other| other, Item::Table);
    }
    Ok(file)
}
