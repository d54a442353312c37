//! The rules and the policies that a call works with, from its request or from a stored run.

use std::any::Any;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::context::{Context, Progress};
use super::request::{Play, thread_count};
use crate::data::Warning;
use crate::engine::DICE_VERSION;
use crate::input::{Error, Grid, MAX_GAMES, Result, Setting, Source};
use crate::plugin::{
    CodeEntry, Flags, GameType, LoadedRules, Plugin, Policies, PolicyResolver, PolicySources,
    ReadLog, RuleSet, Rules, RulesPaths, Seating,
};
use crate::report::game_heading;
use crate::run::{PlanRow, Runner};
use crate::store::{Command, Request, RunSpec, StoredFile, flag, shell_line};
use crate::study::trial;

/// Where a resolver's policies come from.
enum Origin<'a> {
    /// The program and the disk, for these rules.
    Files(&'a LoadedRules, &'a Path),
    /// The run or the plan in this folder.
    Stored(&'static GameType, &'a RunSpec, &'a Path),
}

/// One of a workspace's games.
#[derive(Clone)]
pub(super) struct Entry {
    pub game: &'static GameType,
    pub context: Context,
    /// The game file that a request has named.
    pub file: Option<PathBuf>,
    /// The game's policies in Rust.
    code: Arc<dyn Any + Send + Sync>,
    new_resolver: fn(&Entry, Origin) -> Box<dyn Policies>,
}

pub(super) struct Setup {
    pub rule_set: RuleSet,
    pub policies: Box<dyn Policies>,
    /// The sheet that the cards came from.
    pub zones: Option<Grid>,
    pub context: Context,
    pub threads: usize,
}

impl Entry {
    pub fn new<G: Plugin>() -> Self {
        let new_resolver = |entry: &Self, origin: Origin| -> Box<dyn Policies> {
            let code = entry.code::<G>().to_vec();
            let mut resolver;
            match origin {
                Origin::Files(LoadedRules { rule_set, log, .. }, base) => {
                    let sources = PolicySources::open(
                        rule_set.game,
                        &rule_set.games[0].typed::<G>().vocabulary(),
                        base,
                    );
                    resolver = PolicyResolver::new(sources, code).for_rules(rule_set);
                    resolver.log.clone_from(log);
                }
                Origin::Stored(game, run_spec, folder) => {
                    resolver =
                        PolicyResolver::new(PolicySources::of_run(game, run_spec, folder), code);
                    resolver.log.notices.clone_from(&run_spec.notices);
                }
            }
            resolver.agents.clone_from(&entry.context.agents);
            Box::new(resolver)
        };
        let (game, context) = (GameType::of::<G>(), Context::default());
        Self { game, context, file: None, code: Arc::new(Vec::<CodeEntry<G>>::new()), new_resolver }
    }

    /// Adds a policy in Rust, in place of any of its name.
    pub fn add_code<G: Plugin>(&mut self, new: CodeEntry<G>) {
        let others = self.code::<G>().iter().filter(|known| known.name != new.name).cloned();
        self.code = Arc::new(others.chain([new.clone()]).collect::<Vec<_>>());
    }

    pub fn is_of<G: Plugin>(&self) -> bool {
        self.code.is::<Vec<CodeEntry<G>>>()
    }

    /// Empty if the entry is not of this game.
    pub fn code<G: Plugin>(&self) -> &[CodeEntry<G>] {
        self.code.downcast_ref::<Vec<CodeEntry<G>>>().map_or(&[], Vec::as_slice)
    }

    pub fn set_up(&self, play: &Play) -> Result<Setup> {
        let mut setup = self.set_up_with(self.load_rules(play)?, play.threads)?;
        for (name, text) in &play.policy_texts {
            setup.policies.hold(name, Source::of_limited_size(name, text)?.text());
        }
        Ok(setup)
    }

    pub fn load_rules(&self, play: &Play) -> Result<LoadedRules> {
        play.check()?;
        if let Some(source) = play.rules_source()? {
            if play.zones.is_some() {
                return Err(Error::refusal("rules that are given as a text hold their own cards"));
            }
            let rule_set = RuleSet::load(
                self.game,
                source,
                &settings(&play.settings)?,
                Flags(play.flags.clone()),
            )?;
            let log = ReadLog { notices: rule_set.inspect(), ..ReadLog::default() };
            return Ok(LoadedRules { rule_set, sheet: None, log });
        }
        let [rules, sheet] = [play.rules.as_ref().or(self.file.as_ref()), play.zones.as_ref()]
            .map(|path| Some(self.context.path(path?)));
        let paths = RulesPaths {
            base: &self.context.folder,
            rules: rules.as_deref(),
            sheet: sheet.as_deref(),
        };
        LoadedRules::read(self.game, paths, &settings(&play.settings)?, Flags(play.flags.clone()))
    }

    pub fn set_up_with(&self, rules: LoadedRules, threads: Option<usize>) -> Result<Setup> {
        let policies = (self.new_resolver)(self, Origin::Files(&rules, &self.context.folder));
        let (context, threads) = (self.context.clone(), thread_count(threads)?);
        Ok(Setup { rule_set: rules.rule_set, policies, zones: rules.sheet, context, threads })
    }

    /// As it was for the run or the plan in `folder`.
    pub fn set_up_again(
        &self,
        run_spec: &RunSpec,
        folder: &Path,
        threads: Option<usize>,
    ) -> Result<Setup> {
        run_spec.check_dice()?;
        let rule_set =
            RuleSet::load(self.game, run_spec.rules.source(), &[], Flags(run_spec.flags.clone()))?;
        Ok(Setup {
            policies: (self.new_resolver)(self, Origin::Stored(rule_set.game, run_spec, folder)),
            rule_set,
            zones: None,
            context: self.context.clone(),
            threads: thread_count(threads)?,
        })
    }
}

pub(super) fn settings(texts: &[String]) -> Result<Vec<Setting>> {
    let parse =
        |text: &String| text.parse().map_err(|cause| Error::refusal(cause).for_flag("--set", text));
    texts.iter().map(parse).collect()
}

impl Setup {
    /// For code that knows which game this is.
    pub fn resolver<G: Plugin>(&mut self) -> &mut PolicyResolver<G> {
        let policies: &mut dyn Any = &mut *self.policies;
        policies.downcast_mut().expect("a setup is of the game that made it")
    }

    pub fn default_policy(&self) -> &'static str {
        self.rule_set.game.default_policy
    }

    /// The line above a result, with the title of the game and its stand-in data.
    pub fn heading(&self, difficulty: &str) -> String {
        game_heading(self.rule_set.game.title, difficulty, self.rule_set.file.stand_in())
    }

    /// Plays a few games of a game file at random, so that a mistake in it comes with a game to replay.
    pub fn try_game_file(&mut self, games: &[Rules]) -> Result<()> {
        if self.rule_set.game.is_from_file() {
            for rules in games {
                let seating = Seating { rules: rules.clone(), policies: vec!["random".into()] };
                let rows = self.policies.of_built_in(rules).rows(vec![seating], 1);
                trial(&self.runner()?, &rows.map_err(|(_, error)| error)?[0])?;
            }
        }
        Ok(())
    }

    /// Its games are not reported as progress.
    pub fn runner(&self) -> Result<Runner<'static>> {
        self.context.runner(self.threads, &|_| {})
    }

    /// What was found in reading the rules and the policies.
    pub fn notices(&self) -> Vec<Warning> {
        [self.policies.log().notices.clone(), self.policies.strays()].concat()
    }

    /// Tells the observer of the notices, and gives them.
    pub fn warn(&self) -> Vec<Warning> {
        let notices = self.notices();
        notices.iter().for_each(|warning| self.context.tell(Progress::Warning(warning)));
        notices
    }

    /// The one difficulty asked for, or else the usual one.
    pub fn game(&self, play: &Play) -> Result<Rules> {
        match &self.games(play)?[..] {
            [game] => Ok(game.clone()),
            _ => Err(Error::refusal("--difficulty: this takes one difficulty at a time")),
        }
    }

    /// The difficulties asked for, or else the usual one.
    pub fn games(&self, play: &Play) -> Result<Vec<Rules>> {
        match &play.difficulty {
            Some(asked) => {
                self.rule_set.select(asked).map_err(|error| error.within("--difficulty"))
            }
            None => Ok(vec![self.rule_set.usual()?]),
        }
    }

    /// The policies asked for, or else `defaults`, with the wildcards expanded.
    pub fn policies(&mut self, play: &Play, defaults: &[&str]) -> Result<Vec<String>> {
        match &play.policies[..] {
            [] => self.expand("-p", defaults),
            given => self.expand("-p", given),
        }
    }

    pub fn expand(&mut self, flag: &str, specs: &[impl AsRef<str>]) -> Result<Vec<String>> {
        let expand =
            |spec: &str| self.policies.expand(spec).map_err(|error| error.for_flag(flag, spec));
        Ok(specs.iter().map(AsRef::as_ref).map(expand).collect::<Result<Vec<_>>>()?.concat())
    }

    /// Each policy at each of `games`, policy by policy.
    pub fn rows(&mut self, policies: &[String], games: &[Rules]) -> Result<Vec<PlanRow>> {
        let pairs = policies.iter().flat_map(|spec| games.iter().map(move |rules| (spec, rules)));
        let seating = |(spec, rules): (&String, &Rules)| Seating {
            rules: rules.clone(),
            policies: self.policies.seats_of(spec),
        };
        let seatings: Vec<_> = pairs.map(seating).collect();
        let rows = self.policies.rows(seatings, policies.len() * games.len());
        rows.map_err(|(place, error)| error.for_flag("-p", &policies[place / games.len()]))
    }

    /// The rows' policies must have been read by now.
    pub fn run_spec(
        &self,
        command: Command,
        request: Request,
        play: &Play,
        default_games: u64,
    ) -> RunSpec {
        let (game, file) = (self.rule_set.game, &self.rule_set.file);
        let games = play.games.or(request.stopping.is_none().then_some(default_games));
        let mut stand_in = file.stand_in().to_vec();
        for part in request.versions.iter().flat_map(|versions| &versions.new_stand_in) {
            stand_in.extend(Some(part.clone()).filter(|part| !stand_in.contains(part)));
        }
        let words = [
            ["oddsmith", command.name(), game.argument].map(String::from).into(),
            self.changes(play),
            request.words(),
            games.map_or(Vec::new(), |games| flag("-n", &games.to_string())),
            flag("--seed", &play.seed.to_string()),
        ];
        RunSpec {
            command,
            game: game.name.into(),
            title: game.title.into(),
            command_line: shell_line(words.concat()),
            dice_version: DICE_VERSION,
            arithmetic_version: Some(1),
            seed: play.seed,
            games: games.unwrap_or(MAX_GAMES),
            stand_in,
            flags: self.rule_set.flags.0.clone(),
            changes: self.changes(play),
            request,
            rules: StoredFile::of(file.document()),
            policies: self.policies.files(),
            solutions: self.policies.solutions(),
            notices: self.notices(),
        }
    }

    /// The flags that gave the rules, as they would be typed.
    pub fn changes(&self, play: &Play) -> Vec<String> {
        let own = self
            .rule_set
            .flags
            .0
            .iter()
            .flat_map(|(name, value)| flag(&format!("--{name}"), value));
        play.rules_flags(&self.context.folder).into_iter().chain(own).collect()
    }
}

/// A request for these policies at these difficulties.
pub(super) fn request_for(policies: Vec<String>, games: &[Rules]) -> Request {
    let difficulties = games.iter().map(|rules| rules.difficulty.clone()).collect();
    Request { policies, difficulties, ..Request::default() }
}
