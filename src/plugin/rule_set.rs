//! A rules file with its settings and flags applied, and the game that it gives at each difficulty.

use std::path::Path;

use super::{Cards, Flags, GameType, POLICIES, Rules};
use crate::data::{Warning, inert};
use crate::input::leaf::address::Address;
use crate::input::rules_file::Scratch;
use crate::input::{
    Edit, Error, Grid, LeafValue, Place, Result, RulesFile, Setting, Source, edits_between, leaves,
    unknown_name,
};
use crate::run::DEFAULT_DIFFICULTY;

const ALL: &str = "all";

#[derive(Clone)]
pub(crate) struct RuleSet {
    pub game: &'static GameType,
    pub file: RulesFile,
    pub flags: Flags,
    /// One for each difficulty, and at least one.
    pub games: Vec<Rules>,
}

impl RuleSet {
    pub fn built_in_source(game: &GameType) -> Source {
        Source::new(&format!("{}.toml (built in)", game.name), game.rules)
    }

    pub fn built_in(game: &'static GameType) -> Result<Self> {
        Self::load(game, Self::built_in_source(game), &[], Flags::default())
    }

    pub fn load(
        game: &'static GameType,
        source: Source,
        settings: &[Setting],
        flags: Flags,
    ) -> Result<Self> {
        if let Some(flag) = flags.0.keys().find(|&given| game.flags.iter().all(|f| f.name != given))
        {
            return Err(Error::refusal(format!("{} has no --{flag}", game.name)));
        }
        let (game, file) = game.open(source)?;
        Self::read(game, &file, settings, flags)
    }

    fn read(
        game: &'static GameType,
        file: &RulesFile,
        settings: &[Setting],
        flags: Flags,
    ) -> Result<Self> {
        let reaches_policy = |setting: &&Setting| {
            file.reaches(&setting.key, &[])
                .is_ok_and(|all| all.iter().any(|place| place.names().first() == Some(&POLICIES)))
        };
        if let Some(setting) = settings.iter().filter(|_| game.is_from_file()).find(reaches_policy)
        {
            return Err(Error::refusal(format!(
                "`{}` is part of a policy, and is no rule",
                setting.key
            ))
            .hint("set a policy's parameter as in `-p hold:at=25`"));
        }
        let read = |file: &RulesFile| (game.read)(&file.body(), &flags);
        let (file, games) = file.read_with(settings, game.optional_keys, read)?;
        if games.is_empty() {
            return Err(file.body().refuse("describes no game"));
        }
        Ok(Self { game, file, flags, games })
    }

    /// With the zones of a spreadsheet in place of the file's. It gives the sheet and any warnings too.
    pub fn load_with_zones(
        game: &'static GameType,
        source: Source,
        zones: &Path,
        settings: &[Setting],
        flags: Flags,
    ) -> Result<(Self, Grid, Vec<String>)> {
        let grid = Grid::read(zones, &game.card_layout()?.is_header)?;
        Self::load_with_grid(game, source, &grid, settings, flags)
            .map(|(rule_set, warnings)| (rule_set, grid, warnings))
    }

    pub fn load_with_grid(
        game: &'static GameType,
        source: Source,
        grid: &Grid,
        settings: &[Setting],
        flags: Flags,
    ) -> Result<(Self, Vec<String>)> {
        let transcript = (game.card_layout()?.read)(grid)?;
        let (file, start) = game.open(source)?.1.with_tables(
            Cards::KEY,
            &transcript.text,
            transcript.is_stand_in,
        )?;
        let source = file.document().source();
        let cell_at = |place: &Place| {
            let offset = place.span.start.checked_sub(start).filter(|_| place.source == *source)?;
            Some(transcript.origins.iter().rfind(|(span, _)| span.contains(&offset))?.1.clone())
        };
        let rule_set = Self::load(game, source.clone(), settings, flags)
            .map_err(|error| error.with_places_renamed(cell_at))?;
        Ok((rule_set, transcript.warnings))
    }

    /// Other rules of the same game, under the same flags.
    pub fn of_source(&self, source: Source) -> Result<Self> {
        Self::load(self.game, source, &[], self.flags.clone())
    }

    pub fn with(&self, settings: &[Setting]) -> Result<Self> {
        Self::read(self.game, &self.file, settings, self.flags.clone())
    }

    /// For making the games of many variants, where their rules are not wanted as text.
    pub fn variants(&self) -> Variants<'_> {
        Variants { rule_set: self, scratch: self.file.scratch() }
    }

    /// The single values at or under a key, and at least one; all of them, if the key is empty.
    /// An optional one that is left out has the value that the game gives it, or else 0 or `false`.
    pub fn leaves(&self, key: &str) -> Result<Vec<(Address, LeafValue)>> {
        let hinted =
            |error: Error| error.hint(format!("`list {}` shows the keys", self.game.argument));
        let found = leaves(&self.file.body(), key, self.game.optional_keys).map_err(hinted)?;
        let with_usual = |(address, value): (Address, Option<LeafValue>)| {
            let (body, names) = (self.file.body(), address.names());
            let value = value
                .or_else(|| (self.game.left_out)(&body, address.parent_in(&body).as_ref(), &names));
            (address, value)
        };
        let found: Vec<_> = found.into_iter().map(with_usual).collect();
        let left_out = found.iter().find(|(_, value)| value.is_none());
        let blank = left_out.map(|(address, _)| self.blank_value(address));
        let with_value = |(address, value): (_, Option<_>)| {
            Some((address, value.or_else(|| blank.clone()?.ok())?))
        };
        let found: Vec<_> = found.into_iter().filter_map(with_value).collect();
        match blank {
            _ if !found.is_empty() => Ok(found),
            Some(Err(error)) => Err(error),
            _ => Err(hinted(Error::refusal(format!("there is no rule under `{key}`")))),
        }
    }

    fn blank_value(&self, address: &Address) -> Result<LeafValue> {
        let tried = |value| self.with(&[Setting::varied(&address.key(), &value)]).map(|_| value);
        tried(LeafValue::Whole(0)).or_else(|error| tried(LeafValue::Flag(false)).or(Err(error)))
    }

    /// What turns `older` into these rules.
    pub fn edits_from(&self, older: &Self) -> Vec<Edit> {
        edits_between([older.file.body(), self.file.body()], self.game.left_out)
    }

    /// What is amiss in the rules, though they can be played.
    pub fn inspect(&self) -> Vec<Warning> {
        (self.game.inspect)(&*self.games[0].game)
    }

    /// Gives the mistake in a game file that a solver or a search has come across, if any has.
    pub fn check_play(&self) -> Result<()> {
        self.games.iter().find_map(|rules| (self.game.mistake)(&*rules.game)).map_or(Ok(()), Err)
    }

    /// The zones as a sheet; see [`Cards::write`].
    pub fn zones_grid(&self, original: Option<&Grid>) -> Result<Option<Grid>> {
        let Some(cards) = self.game.cards else { return Ok(None) };
        let is_stand_in =
            self.file.stand_in().iter().any(|part| part.split('.').next() == Some(Cards::KEY));
        (cards.write)(&self.file.body().get(Cards::KEY)?, is_stand_in, original).map(Some)
    }

    /// The same, as the bytes of a CSV file.
    pub fn zones_sheet(&self, original: Option<&Grid>) -> Result<Option<Vec<u8>>> {
        Ok(self.zones_grid(original)?.as_ref().map(as_csv))
    }

    /// The games that `--difficulty` asks for: `all`, or names with commas between them.
    pub fn select(&self, asked: &str) -> Result<Vec<Rules>> {
        if self.games[0].difficulty.is_empty() {
            return Err(Error::refusal(format!("{} has no difficulties", self.game.name)));
        }
        match self.find(asked) {
            _ if asked == ALL => Ok(self.games.clone()),
            Ok(game) => Ok(vec![game]),
            Err(_) => asked.split(',').map(|name| self.find(name.trim())).collect(),
        }
    }

    /// The only difficulty, or else the one called `normal`.
    pub fn usual(&self) -> Result<Rules> {
        match &self.games[..] {
            [only] => Ok(only.clone()),
            _ => self.find(DEFAULT_DIFFICULTY).map_err(|e| e.hint("choose one with --difficulty")),
        }
    }

    pub fn find(&self, name: &str) -> Result<Rules> {
        find_difficulty(&self.games, name)
    }
}

pub(super) fn as_csv(sheet: &Grid) -> Vec<u8> {
    sheet.to_csv(|text| {
        if text.trim().parse::<f64>().is_ok() { text.into() } else { inert(text).into_owned() }
    })
}

fn find_difficulty(games: &[Rules], name: &str) -> Result<Rules> {
    let names = || games.iter().map(|game| game.difficulty.as_str());
    let index = names().position(|known| known == name);
    let index = index.or_else(|| names().position(|known| known.eq_ignore_ascii_case(name)));
    let index = index.ok_or_else(|| unknown_name("difficulty", name, names().chain([ALL])))?;
    Ok(games[index].clone())
}

/// The games of a variant, one for each difficulty, without the file that they were read from.
pub(crate) struct Games(pub Vec<Rules>);

impl Games {
    /// Drops the difficulties that are not among those `played`.
    pub fn keep(&mut self, played: &[Rules]) {
        self.0.retain(|game| played.iter().any(|other| other.difficulty == game.difficulty));
    }

    pub fn find(&self, difficulty: &str) -> Result<Rules> {
        find_difficulty(&self.0, difficulty)
    }
}

/// Makes the games that [`RuleSet::with`] would, several times faster.
pub(crate) struct Variants<'a> {
    rule_set: &'a RuleSet,
    scratch: Scratch<'a>,
}

impl Variants<'_> {
    /// `None` if the rules do not allow these settings.
    pub fn games_if_allowed(&mut self, settings: &[Setting]) -> Option<Games> {
        if settings.is_empty() {
            // The very same games, so that policies need not be compiled for them again.
            return Some(Games(self.rule_set.games.clone()));
        }
        let RuleSet { game, flags, .. } = self.rule_set;
        let games = self
            .scratch
            .read_with(settings, game.optional_keys, |body| (game.read)(body, flags))?;
        (!games.is_empty()).then_some(Games(games))
    }

    pub fn games_with(&mut self, settings: &[Setting]) -> Result<Games> {
        let games = self.games_if_allowed(settings);
        games.map_or_else(|| Ok(Games(self.rule_set.with(settings)?.games)), Ok)
    }
}
