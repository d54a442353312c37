//! A game in the program's list, behind one interface that hides its types.

use std::any::Any;
use std::sync::Arc;

use super::args::{
    AdviseArgs, InitArgs, ListArgs, OddsArgs, PlayArgs, ReplayArgs, ReviewArgs, RulesArgs, RunArgs,
    SolveArgs,
};
use super::check::Checked;
use super::{advise, bench, check, console, init, list, replay, review, run, solve};
use crate::input::{Document, Error, Result, Source};
use crate::plugin::{Catalog, CodeEntry, Edition, Flag, Flags, Plugin, Shelf};
use crate::report::Recipe;
use crate::run::Lineup;
use crate::study::Benchmark;

pub(super) trait AnyGame: Any {
    fn name(&self) -> &'static str;
    fn title(&self) -> &'static str;
    fn default_policy(&self) -> &'static str;
    /// Those of its rules, and if asked those that give a position.
    fn flags(&self, of_positions: bool) -> Vec<Flag>;
    fn simulate(&self, args: &RunArgs, flags: Flags) -> Result<()>;
    fn compare(&self, args: &RunArgs, flags: Flags) -> Result<()>;
    fn solve(&self, args: &SolveArgs, flags: Flags) -> Result<()>;
    fn advise(&self, args: &AdviseArgs, flags: Flags) -> Result<()>;
    fn review(&self, args: &ReviewArgs, flags: Flags) -> Result<()>;
    fn odds(&self, args: &OddsArgs, flags: Flags) -> Result<()>;
    fn replay(&self, args: &ReplayArgs, recipe: &Recipe) -> Result<()>;
    fn bench(&self, args: &PlayArgs, flags: Flags) -> Result<Vec<Benchmark>>;
    fn init(&self, args: &InitArgs) -> Result<()>;
    fn check(&self, file: &Document, rules: Option<Source>) -> Result<Checked>;
    fn describe(&self, args: &ListArgs) -> Result<()>;
}

pub(super) struct Entry<G: Plugin> {
    pub code: Vec<CodeEntry<G>>,
}

impl<G: Plugin> Default for Entry<G> {
    fn default() -> Self {
        Self { code: Vec::new() }
    }
}

/// The rules and the policies that a command works with.
pub(super) struct Setup<'a, G: Plugin> {
    pub edition: Edition<G>,
    pub catalog: Catalog<'a, G>,
}

impl<G: Plugin> Entry<G> {
    pub fn set_up(&self, args: &RulesArgs, flags: Flags) -> Result<Setup<'_, G>> {
        let source = args.rules.as_deref().map(Source::read).transpose()?;
        let source = source.unwrap_or_else(Edition::<G>::built_in_source);
        Ok(self.set_up_with(Edition::load(source, &args.settings, flags)?))
    }

    pub fn set_up_with(&self, edition: Edition<G>) -> Setup<'_, G> {
        let catalog = Catalog::new(Shelf::open(&edition.games[0].vocabulary()), &self.code);
        Setup { edition, catalog }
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
}

impl<G: Plugin> AnyGame for Entry<G> {
    fn name(&self) -> &'static str {
        G::NAME
    }

    fn title(&self) -> &'static str {
        G::TITLE
    }

    fn default_policy(&self) -> &'static str {
        G::DEFAULT_POLICY
    }

    fn flags(&self, of_positions: bool) -> Vec<Flag> {
        [G::FLAGS, if of_positions { G::TABLETOP.flags } else { &[] }].concat()
    }

    fn simulate(&self, args: &RunArgs, flags: Flags) -> Result<()> {
        run::simulate(self.set_up(&args.play.rules, flags)?, args)
    }

    fn compare(&self, args: &RunArgs, flags: Flags) -> Result<()> {
        run::compare(self.set_up(&args.play.rules, flags)?, args)
    }

    fn solve(&self, args: &SolveArgs, flags: Flags) -> Result<()> {
        solve::solve(self.set_up(&args.play.rules, flags)?, args)
    }

    fn advise(&self, args: &AdviseArgs, flags: Flags) -> Result<()> {
        advise::advise(self, args, flags)
    }

    fn review(&self, args: &ReviewArgs, flags: Flags) -> Result<()> {
        review::review(self.set_up(&args.run.play.rules, flags)?, args)
    }

    fn odds(&self, args: &OddsArgs, flags: Flags) -> Result<()> {
        advise::odds(self, args, flags)
    }

    fn replay(&self, args: &ReplayArgs, recipe: &Recipe) -> Result<()> {
        replay::replay_game(self, args, recipe)
    }

    fn bench(&self, args: &PlayArgs, flags: Flags) -> Result<Vec<Benchmark>> {
        bench::bench_game(self.set_up(&args.rules, flags)?, args)
    }

    fn init(&self, args: &InitArgs) -> Result<()> {
        init::init::<G>(args)
    }

    fn check(&self, file: &Document, rules: Option<Source>) -> Result<Checked> {
        check::check_file(self, file, rules)
    }

    fn describe(&self, args: &ListArgs) -> Result<()> {
        list::describe(self, args)
    }
}
