//! A game as one rules file, with its settings and flags, has it.

use std::path::Path;
use std::sync::Arc;

use super::{Cards, Flags, Plugin};
use crate::input::{
    Error, Grid, Leaf, Place, Result, RulesFile, Setting, Source, leaves, unknown_name,
};
use crate::run::{USUAL_DIFFICULTY, inert};

const ALL: &str = "all";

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

    /// With the zones of a spreadsheet in place of the file's. It gives the sheet and any warnings too.
    pub fn load_with_zones(
        source: Source,
        zones: &Path,
        settings: &[Setting],
        flags: Flags,
    ) -> Result<(Self, Grid, Vec<String>)> {
        let cards = G::WORKBENCH
            .cards
            .ok_or_else(|| Error::refusal(format!("{} has no --zones", G::NAME)))?;
        let grid = Grid::read(zones, &cards.is_header)?;
        let transcript = (cards.read)(&grid)?;
        let (file, start) = RulesFile::parse(source, G::NAME)?.with_tables(
            Cards::KEY,
            &transcript.text,
            transcript.is_stand_in,
        )?;
        let source = file.document().source();
        let cell_at = |place: &Place| {
            let offset = place.span.start.checked_sub(start).filter(|_| place.source == *source)?;
            Some(transcript.origins.iter().rfind(|(span, _)| span.contains(&offset))?.1.clone())
        };
        let edition = Self::load(source.clone(), settings, flags)
            .map_err(|error| error.with_places_renamed(cell_at))?;
        Ok((edition, grid, transcript.warnings))
    }

    /// A copy whose games are the very same, so that policies need not be compiled for it again.
    pub fn shared(&self) -> Self {
        Self { file: self.file.clone(), flags: self.flags.clone(), games: self.games.clone() }
    }

    pub fn with(&self, settings: &[Setting]) -> Result<Self> {
        Self::load(self.file.document().source().clone(), settings, self.flags.clone())
    }

    /// The single values at or under a dotted path, in which `*` is any name.
    pub fn leaves(&self, pattern: &str) -> Vec<Leaf> {
        leaves(&self.file.body(), pattern, G::OPTIONAL_KEYS)
    }

    /// Refuses a pattern that finds nothing, with the nearest that would.
    pub fn some_leaves(&self, pattern: &str) -> Result<Vec<Leaf>> {
        Some(self.leaves(pattern)).filter(|found| !found.is_empty()).ok_or_else(|| {
            let alike = |leaf: Leaf| {
                let stars =
                    pattern.split('.').map(|step| step == "*").chain(std::iter::repeat(false));
                leaf.key
                    .split('.')
                    .zip(stars)
                    .map(|(step, is_star)| if is_star { "*" } else { step })
                    .collect::<Vec<_>>()
                    .join(".")
            };
            let known: std::collections::BTreeSet<String> =
                self.leaves("").into_iter().map(alike).collect();
            unknown_name("key", pattern, known).hint(format!("`list {}` shows the keys", G::NAME))
        })
    }

    /// The zones as the CSV of a sheet; see [`Cards::write`].
    pub fn zones_sheet(&self, original: Option<&Grid>) -> Result<Option<Vec<u8>>> {
        let Some(cards) = G::WORKBENCH.cards else { return Ok(None) };
        let is_stand_in =
            self.file.stand_in().iter().any(|part| part.split('.').next() == Some(Cards::KEY));
        let grid = (cards.write)(&self.file.body().get(Cards::KEY)?, is_stand_in, original)?;
        let unless_number = |text: &str| {
            if text.trim().parse::<f64>().is_ok() { text.into() } else { inert(text).into_owned() }
        };
        Ok(Some(grid.to_csv(unless_number)))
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
