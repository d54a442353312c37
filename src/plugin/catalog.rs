//! Turns what `-p` says into strategies, and remembers the files that went into them.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::spec::{self, Layer};
use super::{Plugin, Shelf};
use crate::input::{Error, Result, and_list, plural, unknown_name};
use crate::policy::{
    CodePolicy, Policy, PolicyFile, Scripts, Search, SearchSettings, Strategy, Vocabulary,
};
use crate::report::{StoredFile, StoredPolicy};
use crate::run::Lineup;

/// The most policies that the wildcards of one `-p` may stand for.
const MOST_EXPANSIONS: usize = 1000;

/// A policy in Rust, under the name that `-p` knows it by.
pub(crate) struct CodeEntry<G: Plugin> {
    pub name: String,
    pub about: String,
    pub policy: Box<dyn CodePolicy<G>>,
}

impl<G: Plugin> CodeEntry<G> {
    pub fn new(name: &str, about: &str, policy: impl Policy<G>) -> Self {
        Self { name: name.into(), about: about.into(), policy: Box::new(policy) }
    }
}

pub(crate) struct Catalog<'a, G: Plugin> {
    shelf: Shelf,
    code: &'a [CodeEntry<G>],
    /// Each file is read once, so a run is consistent even if it is edited meanwhile.
    files: BTreeMap<String, PolicyFile>,
    /// By the rules, and the file with its parameters. A matrix of policies shares its parts and their tables.
    compiled: Vec<(Arc<G>, String, Scripts<G>)>,
}

enum Loaded<'a, G: Plugin> {
    File(Box<PolicyFile>),
    Code(&'a CodeEntry<G>),
    Search(Box<SearchSettings>),
}

impl<'a, G: Plugin> Catalog<'a, G> {
    pub fn new(shelf: Shelf, code: &'a [CodeEntry<G>]) -> Self {
        Self { shelf, code, files: BTreeMap::new(), compiled: Vec::new() }
    }

    /// Every `-p` that `spec`'s wildcards stand for, the last wildcard changing fastest.
    pub fn expand(&self, spec: &str) -> Result<Vec<String>> {
        let mut expanded = vec![String::new()];
        let mut rest = spec;
        while let Some((before, after)) = rest.split_once('*') {
            let (head, prefix) = before.split_at(before.rfind([',', '+']).map_or(0, |at| at + 1));
            let prefix = prefix.trim_start();
            let after = after.strip_prefix(".toml").unwrap_or(after);
            let ends_name = after.is_empty() || after.starts_with([',', '+', ':', ' ']);
            if !ends_name || !(prefix.is_empty() || prefix.ends_with('/')) {
                return Err(Error::refusal("`*` stands for all of a folder, as in `keep/*`"));
            }
            let names = self.shelf.names_in(prefix)?;
            if expanded.len() * names.len() > MOST_EXPANSIONS {
                let limit =
                    format!("this stands for too many policies: the limit is {MOST_EXPANSIONS}");
                return Err(Error::refusal(limit));
            }
            let longer = expanded
                .iter()
                .flat_map(|so_far| names.iter().map(move |name| format!("{so_far}{head}{name}")));
            (expanded, rest) = (longer.collect(), after);
        }
        Ok(expanded.into_iter().map(|so_far| so_far + rest).collect())
    }

    /// The policies that `spec` names with commas between them.
    pub fn seats_of<'s>(&self, spec: &'s str) -> Vec<&'s str> {
        spec::split(spec, ',', &|name| self.shelf.has(name))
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
        Ok(Lineup { game: game.clone(), difficulty: game.difficulty().to_owned(), seats })
    }

    pub fn strategy(&mut self, game: &Arc<G>, spec: &str) -> Result<Strategy<G>> {
        let vocabulary = Arc::new(game.vocabulary());
        let mut loaded = Vec::new();
        for Layer { name, parameters } in spec::layers(spec, &|name| self.shelf.has(name))? {
            loaded.push(self.load(name)?);
            parameters.into_iter().try_for_each(|setting| set_parameter(&mut loaded, setting))?;
        }
        let mut strategy = Strategy::new(spec, &vocabulary);
        for layer in loaded {
            match layer {
                Loaded::File(file) => {
                    strategy.lay_scripts(self.compile(&file, game, &vocabulary)?)
                }
                Loaded::Code(entry) => {
                    strategy.lay_code(&entry.name, entry.policy.fresh(), &vocabulary)
                }
                Loaded::Search(settings) => {
                    let rollout = self.rollout(game, &settings.rollout)?;
                    let count = strategy.simulations.get_or_insert_default().clone();
                    let search = Search::new(*settings, rollout, count);
                    strategy.lay_code(SearchSettings::NAME, Box::new(search), &vocabulary);
                }
            }
        }
        check_whole(&strategy, &vocabulary)?;
        Ok(strategy)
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
        let known =
            self.compiled.iter().position(|(of, known, _)| Arc::ptr_eq(of, game) && *known == key);
        if known.is_none() {
            self.compiled.push((game.clone(), key, file.compile(vocabulary)?));
        }
        Ok(&self.compiled[known.unwrap_or(self.compiled.len() - 1)].2)
    }

    fn load(&mut self, name: &str) -> Result<Loaded<'a, G>> {
        if let Some(entry) = self.code.iter().find(|entry| entry.name == name) {
            return Ok(Loaded::Code(entry));
        }
        if name == SearchSettings::NAME {
            return Ok(Loaded::Search(SearchSettings::new(G::ROLLOUT_POLICY).into()));
        }
        if !self.files.contains_key(name) {
            let source = self.shelf.get(name).unwrap_or_else(|| Err(self.unknown(name)))?;
            self.files.insert(name.to_owned(), PolicyFile::parse(source, G::NAME)?);
        }
        Ok(Loaded::File(self.files[name].clone().into()))
    }

    fn unknown(&self, name: &str) -> Error {
        let known =
            self.shelf.known_names().chain(self.code.iter().map(|entry| entry.name.clone()));
        let error = unknown_name("policy", name, known.chain([SearchSettings::NAME.into()]));
        if name.ends_with(".toml") { error.note("there is no such file") } else { error }
    }

    /// The files read so far, for a run to store.
    pub fn files(&self) -> Vec<StoredPolicy> {
        let stored = |(name, file): (&String, &PolicyFile)| StoredPolicy {
            name: name.clone(),
            stored: StoredFile::of(file.document()),
        };
        self.files.iter().map(stored).collect()
    }

    pub fn warnings(&self) -> Vec<String> {
        let warning = |name: &String| {
            let path = self.shelf.hidden_copy(name)?;
            let path = path.display();
            Some(format!(
                "`{name}` is the built-in policy; to play your edited copy, use -p {path}"
            ))
        };
        self.files.keys().filter_map(warning).collect()
    }
}

/// Sets the parameter in the last layer so far that has it.
fn set_parameter<G: Plugin>(layers: &mut [Loaded<G>], (name, value): (&str, &str)) -> Result<()> {
    let mut known = Vec::new();
    for layer in layers.iter_mut().rev() {
        if let Loaded::Search(settings) = layer {
            if settings.names().any(|own| own == name) {
                return settings.set(name, value);
            }
            known.extend(settings.names().map(String::from));
        }
        let Loaded::File(file) = layer else { continue };
        for parameter in &mut file.parameters {
            if parameter.name == name {
                return parameter.set(value);
            }
            known.push(parameter.name.clone());
        }
    }
    Err(unknown_name("parameter", name, known))
}

fn check_whole<G: Plugin>(strategy: &Strategy<G>, vocabulary: &Vocabulary<G>) -> Result<()> {
    let missing = vocabulary.decisions.iter().filter(|kind| !strategy.decides(kind.id));
    match and_list(missing.map(|kind| kind.name)) {
        none if none.is_empty() => Ok(()),
        missing => {
            let (label, default) = (&strategy.label, G::DEFAULT_POLICY);
            Err(Error::refusal(format!("`{label}` is only a part: it has no rules for {missing}"))
                .hint(format!("lay it over a whole policy, as in `{default}+{label}`")))
        }
    }
}
