//! Turns what `-p` says into strategies, and remembers the files that went into them.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::sync::Arc;

use super::agent::{Agents, SeatedAgent};
use super::loaded::{CodeEntry, Layers, Loaded};
use super::solved::{GENERALIST, WhichExpert, built_in_solutions};
use super::sources::BUILT_IN;
use super::spec::{self, Layer};
use super::{EXPERT, GameType, Plugin, PolicySources, ReadLog, RuleSet, Rules, Solved};
use crate::data::Warning;
use crate::input::{Error, Result, Source, and_list, plural, unknown_name};
use crate::policy::{Oracle, PolicyFile, Scripts, Search, SearchSettings, Strategy, Vocabulary};
use crate::run::Lineup;
use crate::solve::Aim;
use crate::store::{Solution, StoredFile, StoredPolicy, StoredSolution};

/// After this many compiled files, new ones get small look-up tables, which bounds the memory.
const FILES_WITH_FULL_TABLES: usize = 48;

/// Something that was made for one set of rules.
struct Cached<G, Item> {
    game: Arc<G>,
    key: String,
    item: Item,
}

impl<G, Item> Cached<G, Item> {
    fn is_for(&self, game: &Arc<G>, key: &str) -> bool {
        Arc::ptr_eq(&self.game, game) && self.key == key
    }
}

impl<G, Item: Clone> Clone for Cached<G, Item> {
    fn clone(&self) -> Self {
        Self { game: self.game.clone(), key: self.key.clone(), item: self.item.clone() }
    }
}

pub(crate) struct PolicyResolver<G: Plugin> {
    pub(super) sources: PolicySources,
    code: Vec<CodeEntry<G>>,
    pub agents: Agents,
    /// Each file is read once, so a run is consistent even if it is edited meanwhile.
    files: BTreeMap<String, Arc<PolicyFile>>,
    /// By the rules, and the file with its parameters. A matrix of policies shares its parts and their tables.
    compiled: Vec<Cached<G, Scripts<G>>>,
    solved: BTreeMap<String, Arc<Solved<G>>>,
    /// The solved policies that have been opened, by name.
    oracles: Vec<Cached<G, Arc<dyn Oracle<G>>>>,
    /// The rules that were asked for; any other game is a variant of them. A stored run has none,
    /// for it is played again just as it was.
    rules: Option<Arc<RuleSet>>,
    pub which_expert: WhichExpert,
    /// Whether its policies will play too few games to fill large tables.
    pub is_for_few_games: bool,
    pub log: ReadLog,
}

impl<G: Plugin> PolicyResolver<G> {
    pub fn new(sources: PolicySources, code: Vec<CodeEntry<G>>) -> Self {
        Self {
            sources,
            code,
            agents: Agents::new(),
            files: BTreeMap::new(),
            compiled: Vec::new(),
            solved: BTreeMap::new(),
            oracles: Vec::new(),
            rules: None,
            which_expert: WhichExpert::ByRules,
            is_for_few_games: false,
            log: ReadLog::default(),
        }
    }

    pub fn game_type(&self) -> &'static GameType {
        self.sources.game
    }

    /// Refuses from now on an exact solution that is for other rules than these.
    pub fn for_rules(self, rules: &RuleSet) -> Self {
        Self { rules: Some(Arc::new(rules.clone())), ..self }
    }

    /// What the user typed, with its wildcards expanded and no absolute path left in it.
    pub fn expand(&mut self, spec: &str) -> Result<Vec<String>> {
        let specs = self.expand_as_typed(spec)?;
        let rename = |mut spec: String| {
            for name in self.names_in(&spec)? {
                if Path::new(&name).is_absolute() && self.sources.has(&name) {
                    spec = spec.replacen(&name, &self.sources.rename(&name), 1);
                }
            }
            Ok(spec)
        };
        specs.into_iter().map(rename).collect()
    }

    /// See [`spec::expand`]. It refuses a name that could mean two policies.
    pub fn expand_as_typed(&self, spec: &str) -> Result<Vec<String>> {
        let specs = spec::expand(spec, &self.sources)?;
        let names = specs.iter().map(|spec| self.names_in(spec)).collect::<Result<Vec<_>>>()?;
        for name in BTreeSet::from_iter(names.concat()) {
            let is_in_program = name == SearchSettings::NAME
                || built_in_solutions::<G>().any(|known| known == name)
                || self.code.iter().any(|entry| entry.name == name);
            if self.agents.contains_key(&name) && (is_in_program || self.sources.has(&name)) {
                return Err(Error::refusal(format!(
                    "`{name}` is the name of an agent, and of another policy"
                ))
                .hint("give the agent another name"));
            }
            self.sources.check_one_meaning(&name, is_in_program)?;
        }
        Ok(specs)
    }

    /// The name of each layer in each seat, and of any policy that a search plays with.
    fn names_in(&self, spec: &str) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for seat in self.seats_of(spec) {
            for Layer { name, parameters } in spec::layers(seat, &|name| self.sources.has(name))? {
                let rollouts = parameters.iter().filter(|(key, _)| {
                    [SearchSettings::ROLLOUT, SearchSettings::GUIDE].contains(key)
                });
                names.extend(
                    [name].into_iter().chain(rollouts.map(|(_, name)| *name)).map(String::from),
                );
            }
        }
        Ok(names)
    }

    /// The policies that `spec` names with commas between them.
    pub fn seats_of<'s>(&self, spec: &'s str) -> Vec<&'s str> {
        spec::split(spec, ',', &|name| self.sources.has(name))
    }

    /// A policy for each seat, or one for them all.
    pub fn lineup(&mut self, game: &Arc<G>, specs: &[impl AsRef<str>]) -> Result<Lineup<G>> {
        let seats = game.seats();
        if specs.len() != 1 && specs.len() != seats {
            let (named, table) = (specs.len(), plural(seats as u64, "seat"));
            return Err(Error::refusal(format!("this names {named} policies for {table}"))
                .hint("commas seat one table; to play several tables, repeat -p"));
        }
        let strategies = specs.iter().map(|spec| self.strategy(game, spec.as_ref()).map(Arc::new));
        let strategies = strategies.collect::<Result<Vec<_>>>()?;
        let seats = strategies.into_iter().cycle().take(seats).collect();
        Ok(Lineup::new(game, game.difficulty(), seats))
    }

    pub fn strategy(&mut self, game: &Arc<G>, spec: &str) -> Result<Strategy<G>> {
        let vocabulary = Arc::new(match self.compiled.len() {
            ..FILES_WITH_FULL_TABLES if !self.is_for_few_games => game.vocabulary(),
            _ => game.vocabulary().with_small_tables(),
        });
        let Layers { loaded, mistakes } = self.layers(spec)?;
        let mut strategy = Strategy::new(spec, &vocabulary);
        strategy.mistakes = mistakes;
        for layer in loaded {
            match layer {
                Loaded::File(file) => {
                    strategy.lay_scripts(self.compile(&file, game, &vocabulary)?)
                }
                Loaded::Code(entry) => {
                    strategy.lay_code(&entry.name, entry.policy.fresh(), &vocabulary)
                }
                Loaded::Agent(name) => strategy.lay_agent(
                    &name,
                    SeatedAgent::new(&name, &self.agents[&name], game)?,
                    &vocabulary,
                ),
                Loaded::Solved(name) => {
                    let (oracle, fallback) = (
                        self.oracle(game, &name)?,
                        self.files_of(self.game_type().default_policy)?.remove(0),
                    );
                    strategy.lay_oracle(
                        &name,
                        &oracle,
                        self.compile(&fallback, game, &vocabulary)?,
                    );
                }
                Loaded::Search(settings) => {
                    let guide =
                        settings.guide.as_ref().map(|name| self.guide(game, name)).transpose()?;
                    let rollout = self.rollout(game, settings.rollout())?;
                    let count = strategy.simulations.get_or_insert_default().clone();
                    let search = Search::new(*settings, rollout, guide, count);
                    strategy.lay_code(SearchSettings::NAME, Box::new(search), &vocabulary);
                }
            }
        }
        check_whole(&strategy, &vocabulary, self.game_type().default_policy)?;
        Ok(strategy)
    }

    fn layers(&mut self, spec: &str) -> Result<Layers<G>> {
        let mut layers = Layers { loaded: Vec::new(), mistakes: 0.0 };
        for Layer { name, parameters } in spec::layers(spec, &|name| self.sources.has(name))? {
            layers.loaded.push(self.load(name)?);
            parameters.into_iter().try_for_each(|setting| layers.set(setting))?;
        }
        Ok(layers)
    }

    /// The layers of a policy that is made of files alone, with their parameters set.
    pub fn files_of(&mut self, spec: &str) -> Result<Vec<PolicyFile>> {
        let file = |layer| match layer {
            Loaded::File(file) => Ok(*file),
            _ => Err(Error::refusal("this is not made of policy files alone")),
        };
        match self.layers(spec)? {
            Layers { loaded, mistakes: 0.0 } => loaded.into_iter().map(file).collect(),
            _ => Err(Error::refusal("`mistakes` is no part of a policy file")
                .hint("write it in the file as `slips`")),
        }
    }

    /// The names that `spec:NAME=VALUE` takes.
    pub fn parameters_of(&mut self, spec: &str) -> Result<Vec<String>> {
        Ok(self.layers(spec)?.parameters().collect())
    }

    /// A resolver that knows the same files and solutions, and has compiled nothing.
    pub fn fresh_copy(&self) -> Self {
        Self {
            agents: self.agents.clone(),
            files: self.files.clone(),
            solved: self.solved.clone(),
            oracles: self.oracles.clone(),
            rules: self.rules.clone(),
            which_expert: self.which_expert,
            ..Self::new(self.sources.clone(), self.code.clone())
        }
    }

    /// Frees the compiled policies that no line-up holds.
    pub fn forget_compiled(&mut self) {
        self.compiled.clear();
    }

    /// Frees what was made for rules that will not be played again.
    pub fn forget_all_but(&mut self, games: &[Rules]) {
        let is_kept = |of: &Arc<G>| games.iter().any(|game| game.is(of));
        self.compiled.retain(|cached| is_kept(&cached.game));
        self.oracles.retain(|cached| is_kept(&cached.game));
    }

    /// The solved policy of this name, if that is what it is.
    pub fn solved(&mut self, name: &str) -> Result<Option<Arc<Solved<G>>>> {
        self.layers(name)?;
        Ok(self.solved.get(name).cloned())
    }

    /// Makes a solution known that has no folder yet.
    pub fn hold_solved(&mut self, name: &str, solved: Solved<G>) {
        self.solved.insert(name.into(), Arc::new(solved));
    }

    pub fn oracle(&mut self, game: &Arc<G>, name: &str) -> Result<Arc<dyn Oracle<G>>> {
        if let Some(cached) = self.oracles.iter().find(|cached| cached.is_for(game, name)) {
            return Ok(cached.item.clone());
        }
        self.check_exact(game, name)?;
        let shared =
            self.oracles.iter().find(|cached| cached.key == name && cached.item.suits(game));
        let oracle = match shared {
            Some(cached) => cached.item.clone(),
            None => self.open(game, name)?,
        };
        self.oracles.push(Cached { game: game.clone(), key: name.into(), item: oracle.clone() });
        Ok(oracle)
    }

    fn open(&mut self, game: &G, name: &str) -> Result<Arc<dyn Oracle<G>>> {
        let (oracle, warnings) = self.solved[name].open(game)?;
        for Warning { kind, text } in warnings {
            self.notice(Warning::new(&kind, format!("`{name}` {text}")));
        }
        Ok(oracle)
    }

    fn notice(&mut self, notice: Warning) {
        if !self.log.notices.contains(&notice) {
            self.log.notices.push(notice);
        }
    }

    /// An exact solution knows only the positions of its own rules, and what they are worth there.
    fn check_exact(&self, game: &Arc<G>, name: &str) -> Result<()> {
        let solved = &self.solved[name];
        if solved.solution.method != "exact" || self.is_under_own_rules(game, name) {
            return Ok(());
        }
        Err(Error::refusal(format!(
            "`{name}` is the exact solution of other rules, or of another difficulty or route"
        ))
        .note(format!("it was made by: {}", solved.solution.command))
        .hint("give the same rules again, or solve these"))
    }

    fn is_under_own_rules(&self, game: &Arc<G>, name: &str) -> bool {
        self.rules.as_ref().is_none_or(|rules| {
            rules.games.iter().any(|own| own.is(game))
                && self.solved[name].is_for(rules, game.difficulty())
        })
    }

    fn guide(&mut self, game: &Arc<G>, name: &str) -> Result<Arc<dyn Oracle<G>>> {
        let oracle = self.solved(name).and_then(|solved| match solved {
            Some(solved) if solved.objective.aim == Aim::Win => self.oracle(game, name),
            Some(_) => {
                Err(Error::refusal("a search plays to win, and this was solved for something else"))
            }
            None => Err(Error::refusal("this is not an exact or a learned policy")
                .hint("any policy can be a `rollout`")),
        });
        oracle.map_err(|error| error.for_flag(SearchSettings::GUIDE, name))
    }

    fn rollout(&mut self, game: &Arc<G>, name: &str) -> Result<Strategy<G>> {
        let rollout = self.strategy(game, name).map_err(|error| error.for_flag("rollout", name))?;
        if rollout.simulations.is_some() {
            return Err(Error::refusal("a search cannot be its own rollout policy"));
        }
        Ok(rollout)
    }

    fn compile(
        &mut self,
        file: &PolicyFile,
        game: &Arc<G>,
        vocabulary: &Arc<Vocabulary<G>>,
    ) -> Result<&Scripts<G>> {
        let source = file.document().source();
        let key = format!("{} {:?} {}", source.name(), file.parameters, source.text());
        let known = self.compiled.iter().position(|cached| cached.is_for(game, &key));
        if known.is_none() {
            self.compiled.push(Cached { game: game.clone(), key, item: file.compile(vocabulary)? });
        }
        Ok(&self.compiled[known.unwrap_or(self.compiled.len() - 1)].item)
    }

    fn load(&mut self, name: &str) -> Result<Loaded<G>> {
        if self.agents.contains_key(name) {
            return Ok(Loaded::Agent(name.into()));
        }
        let bare = name.strip_prefix(BUILT_IN).unwrap_or(name);
        if let Some(entry) = self.code.iter().find(|entry| entry.name == bare) {
            return Ok(Loaded::Code(entry.clone()));
        }
        if bare == SearchSettings::NAME {
            return Ok(Loaded::Search(SearchSettings::new(self.game_type().rollout_policy).into()));
        }
        if !self.files.contains_key(name) && !self.solved.contains_key(name) {
            self.read(name)?;
        }
        if self.solved.contains_key(name) {
            return Ok(Loaded::Solved(name.into()));
        }
        Ok(Loaded::File(PolicyFile::clone(&self.files[name]).into()))
    }

    /// A stored run's `expert` is the network that it played.
    fn built_in_solution(&self, name: &str) -> Option<Result<Solved<G>>> {
        let bare = name.strip_prefix(BUILT_IN).unwrap_or(name);
        let named = Solved::built_in(bare)?;
        let suits =
            |expert: &Solved<G>| match self.sources.solutions.iter().find(|of| of.name == name) {
                Some(recorded) => recorded.digest == expert.solution.policy_digest,
                None => {
                    let is_own = |rules: &Arc<RuleSet>| {
                        rules.games.iter().all(|game| expert.is_for(rules, &game.difficulty))
                    };
                    match self.which_expert {
                        WhichExpert::ByRules => self.rules.as_ref().is_none_or(is_own),
                        which => which == WhichExpert::Own,
                    }
                }
            };
        match named {
            Ok(expert) if bare == EXPERT && !suits(&expert) => {
                Solved::built_in(GENERALIST).or(Some(Ok(expert)))
            }
            named => Some(named),
        }
    }

    /// The name of the built-in network that `expert` is here, if the game has one.
    pub fn strongest(&self) -> Option<String> {
        self.built_in_solution(EXPERT)?.ok()?.network
    }

    fn read(&mut self, name: &str) -> Result<()> {
        let solved = match (self.built_in_solution(name), self.sources.find_solution(name)) {
            (Some(expert), _) => expert?,
            (None, Some(folder)) => {
                let (solution, data) = Solution::read(&folder)?;
                self.log
                    .inputs
                    .extend([Solution::FILE, &solution.policy_file].map(|f| folder.join(f)));
                if solution.policy_file == Solution::TEXT {
                    return self.read_file(name, &folder.join(Solution::TEXT));
                }
                Solved::new(self.game_type(), solution, Some(folder), data)?
            }
            (None, None) => {
                return match self.sources.find_held(name) {
                    Some(source) => self.hold_file(name, source.clone()),
                    None => {
                        let path =
                            self.sources.find_file(name).ok_or_else(|| self.unknown(name))?;
                        self.read_file(name, &path)
                    }
                };
            }
        };
        let has_changed = |stored: &StoredSolution| {
            stored.name == name && stored.digest != solved.solution.policy_digest
        };
        if self.sources.solutions.iter().any(has_changed) {
            return Err(Error::refusal(format!(
                "`{name}` is no longer the solved policy that this run played"
            )));
        }
        if let Some(network) = solved.network.as_ref().filter(|network| !name.ends_with(*network)) {
            let text = format!(
                "`{name}` is here the network `{network}`, which was learned for any rules"
            );
            self.notice(Warning::new("network", text));
        }
        self.hold_solved(name, solved);
        Ok(())
    }

    fn read_file(&mut self, name: &str, path: &Path) -> Result<()> {
        let source = self.log.read(path, &self.sources.base)?;
        self.hold_file(name, source)
    }

    fn hold_file(&mut self, name: &str, source: Source) -> Result<()> {
        let mut file = PolicyFile::parse(source, self.game_type().name)?;
        file.is_binary = self.sources.is_binary;
        self.files.insert(name.to_owned(), file.into());
        Ok(())
    }

    /// Each with its folder as it is reached from the present one.
    pub fn solutions(&self) -> Vec<StoredSolution> {
        let stored = |(name, solved): (&String, &Arc<Solved<G>>)| StoredSolution {
            name: name.clone(),
            folder: solved.folder.clone(),
            digest: solved.solution.policy_digest.clone(),
            network: solved.network.clone(),
        };
        self.solved.iter().map(stored).collect()
    }

    /// A warning for each learned policy that is played under other rules than its own.
    pub fn strays(&self) -> Vec<Warning> {
        let strays = self
            .oracles
            .iter()
            .filter(|cached| !self.is_under_own_rules(&cached.game, &cached.key));
        let names: BTreeSet<&String> = strays.map(|cached| &cached.key).collect();
        let warning = |name| {
            let text = format!(
                "`{name}` was solved for other rules, or another difficulty or route, and may play these badly"
            );
            Warning::new("other_rules", text)
        };
        names.into_iter().map(warning).collect()
    }

    fn unknown(&self, name: &str) -> Error {
        let known =
            self.sources.known_names().chain(self.code.iter().map(|entry| entry.name.clone()));
        let error = unknown_name(
            "policy",
            name,
            known
                .chain(self.agents.keys().cloned())
                .chain([SearchSettings::NAME.into()])
                .chain(built_in_solutions::<G>().map(String::from)),
        );
        if name.ends_with(".toml") { error.note("there is no such file") } else { error }
    }

    /// Whether the policy file of this name differs from every built-in one.
    pub fn is_users_file(&self, name: &str) -> bool {
        let mut sources = self.files.values().map(|file| file.document().source());
        sources.any(|source| {
            source.name() == name
                && self.game_type().policies.iter().all(|(_, text)| *text != source.text())
        })
    }

    /// The files read so far, for a run to store.
    pub fn files(&self) -> Vec<StoredPolicy> {
        let stored = |(name, file): (&String, &Arc<PolicyFile>)| StoredPolicy {
            name: name.clone(),
            stored: StoredFile::of_policy(file.document()),
        };
        self.files.iter().map(stored).collect()
    }
}

fn check_whole<G: Plugin>(
    strategy: &Strategy<G>,
    vocabulary: &Vocabulary<G>,
    default: &str,
) -> Result<()> {
    let missing = vocabulary.decisions.iter().filter(|kind| !strategy.decides(kind.id));
    match and_list(missing.map(|kind| kind.name)) {
        none if none.is_empty() => Ok(()),
        missing => {
            let label = &strategy.label;
            Err(Error::refusal(format!("`{label}` is only a part: it has no rules for {missing}, or leaves some of that to a layer below"))
                .hint(format!("lay it over a whole policy, as in `{default}+{label}`")))
        }
    }
}
