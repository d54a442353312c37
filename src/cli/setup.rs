//! The rules and the policies that a command works with, from its flags or from a stored run.

use std::path::Path;
use std::sync::Arc;

use super::args::{MOST_GAMES, PlayArgs, RulesArgs};
use super::console;
use super::entry::Entry;
use crate::engine::DICE_VERSION;
use crate::input::{Error, Grid, Result, Source};
use crate::plugin::{Catalog, Edition, Flags, Plugin, Shelf};
use crate::run::Lineup;
use crate::store::{Recipe, Request, StoredFile, shell_line};

pub(super) struct Setup<'a, G: Plugin> {
    pub edition: Edition<G>,
    pub catalog: Catalog<'a, G>,
    /// The sheet that `--zones` gave.
    pub zones: Option<Grid>,
}

impl<G: Plugin> Entry<G> {
    pub fn set_up(&self, args: &RulesArgs, flags: Flags) -> Result<Setup<'_, G>> {
        if let Some(sheet) = args.rules.as_deref().filter(|path| Grid::is_at(path)) {
            return Err(Error::refusal(format!(
                "--rules {}: that is a spreadsheet",
                sheet.display()
            ))
            .hint("give a sheet of zones with --zones"));
        }
        let source = args.rules.as_deref().map(Source::read).transpose()?;
        let source = source.unwrap_or_else(Edition::<G>::built_in_source);
        let Some(path) = &args.zones else {
            return Ok(self.set_up_with(Edition::load(source, &args.settings, flags)?));
        };
        let (edition, grid, warnings) =
            Edition::load_with_zones(source, path, &args.settings, flags)?;
        warnings.iter().for_each(|warning| console::warn(warning));
        Ok(Setup { zones: Some(grid), ..self.set_up_with(edition) })
    }

    pub fn set_up_with(&self, edition: Edition<G>) -> Setup<'_, G> {
        let catalog = Catalog::new(Shelf::open(&edition.games[0].vocabulary()), &self.code);
        Setup { edition, catalog, zones: None }
    }

    /// As it was for the run or the plan in `folder`.
    pub fn set_up_again(&self, recipe: &Recipe, folder: &Path) -> Result<Setup<'_, G>> {
        recipe.check_dice()?;
        let edition = Edition::load(recipe.rules.source(), &[], Flags(recipe.flags.clone()))?;
        Ok(Setup {
            edition,
            catalog: Catalog::new(Shelf::of_run(recipe, folder), &self.code),
            zones: None,
        })
    }
}

impl<G: Plugin> Setup<'_, G> {
    pub fn warn(&self) {
        let warnings = [self.catalog.warnings(), self.catalog.strays(&self.edition)];
        warnings.concat().iter().for_each(|warning| console::warn(warning));
    }

    /// The one difficulty asked for, or else the usual one.
    pub fn game(&self, args: &PlayArgs) -> Result<Arc<G>> {
        match &self.games(args)?[..] {
            [game] => Ok(game.clone()),
            _ => Err(Error::refusal("--difficulty: this takes one difficulty at a time")),
        }
    }

    /// The difficulties asked for, or else the usual one.
    pub fn games(&self, args: &PlayArgs) -> Result<Vec<Arc<G>>> {
        match &args.difficulty {
            Some(asked) => self.edition.select(asked).map_err(|error| error.within("--difficulty")),
            None => Ok(vec![self.edition.usual()?]),
        }
    }

    /// Each `-p`, or else each of `defaults`, with the wildcards expanded.
    pub fn policies(&self, args: &PlayArgs, defaults: &[&str]) -> Result<Vec<String>> {
        let given: Vec<&str> = args.policies.iter().map(String::as_str).collect();
        let specs = if given.is_empty() { defaults } else { &given };
        let expand =
            |spec: &&str| self.catalog.expand(spec).map_err(|error| error.for_flag("-p", spec));
        Ok(specs.iter().map(expand).collect::<Result<Vec<_>>>()?.concat())
    }

    /// Each policy at each of `games`, policy by policy.
    pub fn lineups(&mut self, policies: &[String], games: &[Arc<G>]) -> Result<Vec<Lineup<G>>> {
        let pairs = policies.iter().flat_map(|spec| games.iter().map(move |game| (spec, game)));
        let lineup = |(spec, game): (&String, _)| {
            let seats = self.catalog.seats_of(spec);
            self.catalog.lineup(game, &seats).map_err(|error| error.for_flag("-p", spec))
        };
        pairs.map(lineup).collect()
    }

    /// For these games, with `-p` or else the `defaults`.
    pub fn request(&self, args: &PlayArgs, games: &[Arc<G>], defaults: &[&str]) -> Result<Request> {
        let difficulties = games.iter().map(|game| game.difficulty().into()).collect();
        Ok(Request { policies: self.policies(args, defaults)?, difficulties, ..Request::default() })
    }

    /// The request's policies must have been read by now.
    pub fn recipe(
        &self,
        command: &str,
        request: Request,
        args: &PlayArgs,
        usual_games: u64,
    ) -> Recipe {
        let (flags, file) = (self.edition.flags.0.clone(), &self.edition.file);
        let changes: Vec<String> = args
            .rules
            .words()
            .into_iter()
            .chain(flags.iter().flat_map(|(flag, value)| [format!("--{flag}"), value.clone()]))
            .collect();
        let games = args.games.or(request.stopping.is_none().then_some(usual_games));
        let count = games.map_or(Vec::new(), |games| vec!["-n".into(), games.to_string()]);
        let start = ["oddsmith", command, G::NAME].map(String::from).into();
        Recipe {
            command: command.into(),
            game: G::NAME.into(),
            title: G::TITLE.into(),
            command_line: shell_line(
                [
                    start,
                    changes.clone(),
                    request.flags(),
                    count,
                    vec!["--seed".into(), args.seed.to_string()],
                ]
                .concat(),
            ),
            dice_version: DICE_VERSION,
            seed: args.seed,
            games: games.unwrap_or(MOST_GAMES),
            stand_in: file.stand_in().to_vec(),
            flags,
            changes,
            request,
            rules: StoredFile::of(file.document()),
            policies: self.catalog.files(),
            solutions: self.catalog.solutions(),
        }
    }
}
