//! One layer of a policy, found by its name but not yet compiled for any rules.

use std::sync::Arc;

use super::Plugin;
use crate::input::{Result, unknown_name};
use crate::policy::{CodePolicy, Policy, PolicyFile, SearchSettings};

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
    Search(Box<SearchSettings>),
    Solved(String),
}

impl<G: Plugin> Loaded<G> {
    pub fn parameters(&self) -> Vec<String> {
        match self {
            Self::File(file) => {
                file.parameters.iter().map(|parameter| parameter.name.clone()).collect()
            }
            Self::Search(settings) => settings.names().map(String::from).collect(),
            Self::Code(_) | Self::Solved(_) => Vec::new(),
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

/// Sets the parameter in the last layer so far that has it.
pub(super) fn set_parameter<G: Plugin>(
    layers: &mut [Loaded<G>],
    (name, value): (&str, &str),
) -> Result<()> {
    let set = layers.iter_mut().rev().find_map(|layer| layer.set(name, value));
    set.unwrap_or_else(|| {
        Err(unknown_name("parameter", name, layers.iter().rev().flat_map(Loaded::parameters)))
    })
}
