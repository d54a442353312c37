//! The rules and the policies that a command works with, from its flags or from a stored run.

use std::path::Path;
use std::sync::Arc;

use super::args::{MOST_GAMES, PlayArgs, RulesArgs};
use super::console;
use super::entry::Entry;
use crate::engine::DICE_VERSION;
use crate::input::{Error, Grid, Result};
use crate::plugin::{Catalog, Edition, Flags, LoadedRules, Plugin, Shelf};
use crate::run::Lineup;
use crate::store::{Recipe, Request, StoredFile, flag, shell_line};
use crate::study::Warning;

pub(super) struct Setup<'a, G: Plugin> {
    pub edition: Edition<G>,
    pub catalog: Catalog<'a, G>,
    /// The sheet that the cards came from.
    pub zones: Option<Grid>,
}

impl<G: Plugin> Entry<G> {
    pub fn set_up(&self, args: &RulesArgs, flags: Flags) -> Result<Setup<'_, G>> {
        let LoadedRules { edition, sheet, inputs, notices } =
            LoadedRules::read(args.rules.as_deref(), args.zones.as_deref(), &args.settings, flags)?;
        let mut setup = Setup { zones: sheet, ..self.set_up_with(edition) };
        (setup.catalog.inputs, setup.catalog.notices) = (inputs, notices);
        Ok(setup)
    }

    pub fn set_up_with(&self, edition: Edition<G>) -> Setup<'_, G> {
        let shelf = Shelf::open(&edition.games[0].vocabulary());
        let catalog = Catalog::new(shelf, &self.code).for_rules(&edition);
        Setup { edition, catalog, zones: None }
    }

    /// As it was for the run or the plan in `folder`.
    pub fn set_up_again(&self, recipe: &Recipe, folder: &Path) -> Result<Setup<'_, G>> {
        recipe.check_dice()?;
        let edition = Edition::load(recipe.rules.source(), &[], Flags(recipe.flags.clone()))?;
        let mut catalog = Catalog::new(Shelf::of_run(recipe, folder), &self.code);
        catalog.notices.clone_from(&recipe.notices);
        Ok(Setup { edition, catalog, zones: None })
    }
}

impl<G: Plugin> Setup<'_, G> {
    /// What was found in reading the rules and the policies.
    pub fn notices(&self) -> Vec<Warning> {
        [self.catalog.notices.clone(), self.catalog.strays()].concat()
    }

    pub fn warn(&self) {
        self.notices().iter().for_each(|warning| console::warn(&warning.text));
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
        let changes = self.changes(&args.rules);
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
                    self.as_typed(&request).words(),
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
            notices: self.notices(),
        }
    }

    /// The flags that gave the rules, as they would be typed.
    pub fn changes(&self, args: &RulesArgs) -> Vec<String> {
        let own =
            self.edition.flags.0.iter().flat_map(|(name, value)| flag(&format!("--{name}"), value));
        args.words().into_iter().chain(own).collect()
    }

    /// Difficulties with commas in their names can be asked for together only as `all`.
    fn as_typed(&self, request: &Request) -> Request {
        let names = &request.difficulties;
        let is_listed =
            names.len() < 2 || names.iter().all(|name| !name.contains(',') && name.trim() == name);
        Request {
            difficulties: if is_listed { names.clone() } else { vec!["all".into()] },
            ..request.clone()
        }
    }
}
