//! One layer of a policy, found by its name but not yet compiled for any rules.

use std::sync::Arc;

use super::Plugin;
use crate::input::{Error, Result, parse_share, unknown_name};
use crate::policy::{CodePolicy, Policy, PolicyFile, SearchSettings};

/// The parameter that every policy has, unless one of its files declares its own of that name.
const MISTAKES: &str = "mistakes";

/// A policy in Rust, under the name that `-p` knows it by.
pub(crate) struct CodeEntry<G: Plugin> {
    pub name: String,
    pub about: String,
    pub policy: Arc<dyn CodePolicy<G>>,
}

impl<G: Plugin> Clone for CodeEntry<G> {
    fn clone(&self) -> Self {
        Self { name: self.name.clone(), about: self.about.clone(), policy: self.policy.clone() }
    }
}

impl<G: Plugin> CodeEntry<G> {
    pub fn new(name: &str, about: &str, policy: impl Policy<G>) -> Self {
        Self { name: name.into(), about: about.into(), policy: Arc::new(policy) }
    }
}

pub(super) enum Loaded<G: Plugin> {
    File(Box<PolicyFile>),
    Code(CodeEntry<G>),
    /// One of the resolver's agents, by its name.
    Agent(String),
    Search(Box<SearchSettings>),
    Solved(String),
}

impl<G: Plugin> Loaded<G> {
    fn parameters(&self) -> Vec<String> {
        match self {
            Self::File(file) => {
                file.parameters.iter().map(|parameter| parameter.name.clone()).collect()
            }
            Self::Search(settings) => settings.names().map(String::from).collect(),
            Self::Code(_) | Self::Agent(_) | Self::Solved(_) => Vec::new(),
        }
    }

    /// `None` if it has no such parameter.
    fn set(&mut self, name: &str, value: &str) -> Option<Result<()>> {
        match self {
            Self::File(file) => Some(
                file.parameters.iter_mut().find(|parameter| parameter.name == name)?.set(value),
            ),
            Self::Search(settings) if settings.names().any(|own| own == name) => {
                Some(settings.set(name, value))
            }
            _ => None,
        }
    }
}

/// All that one seat's policy is made of.
pub(super) struct Layers<G: Plugin> {
    pub loaded: Vec<Loaded<G>>,
    /// See [`Strategy::mistakes`](crate::policy::Strategy::mistakes).
    pub mistakes: f64,
}

impl<G: Plugin> Layers<G> {
    pub fn parameters(&self) -> impl Iterator<Item = String> {
        self.loaded.iter().rev().flat_map(Loaded::parameters).chain([MISTAKES.into()])
    }

    /// Sets the parameter in the last layer so far that has it.
    pub fn set(&mut self, (name, value): (&str, &str)) -> Result<()> {
        match self.loaded.iter_mut().rev().find_map(|layer| layer.set(name, value)) {
            Some(set) => set,
            None if name == MISTAKES => {
                let chance = parse_share(value).filter(|chance| (0.0..=1.0).contains(chance));
                let refusal = || {
                    Error::refusal(format!(
                        "`{MISTAKES}` is a chance from 0 to 1, such as 0.1, not `{value}`"
                    ))
                };
                chance.map(|chance| self.mistakes = chance).ok_or_else(refusal)
            }
            None => Err(unknown_name("parameter", name, self.parameters())),
        }
    }
}
