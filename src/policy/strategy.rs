//! A whole policy, put together from files and code: one part for each kind of decision.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use super::script::Script;
use super::{CodePolicy, Oracle, Scripted, Vocabulary};
use crate::engine::Game;

pub(crate) struct Strategy<G: Game> {
    /// What the user called it.
    pub label: String,
    /// If any part searches, the simulations that it has played.
    pub simulations: Option<Arc<AtomicU64>>,
    pub(super) parts: Vec<Part<G>>,
    pub(super) code: Vec<(String, Box<dyn CodePolicy<G>>)>,
}

pub(super) enum Part<G: Game> {
    Script(Arc<Script<G>>),
    /// A place in [`Strategy::code`].
    Code(usize),
    /// A named oracle, and what decides where it does not know the position.
    Solved {
        name: String,
        oracle: Arc<dyn Oracle<G>>,
        fallback: Arc<Script<G>>,
    },
    Missing,
}

impl<G: Scripted> Strategy<G> {
    /// A strategy with no parts yet. It must not be played until none is missing.
    pub fn new(label: &str, vocabulary: &Vocabulary<G>) -> Self {
        let parts = vocabulary.decisions.iter().map(|_| Part::Missing).collect();
        Self { label: label.to_owned(), simulations: None, parts, code: Vec::new() }
    }

    pub fn lay_scripts(&mut self, scripts: &[Arc<Script<G>>]) {
        for script in scripts {
            self.parts[script.decision.into()] = Part::Script(script.clone());
        }
    }

    pub fn lay_oracle(
        &mut self,
        name: &str,
        oracle: &Arc<dyn Oracle<G>>,
        fallback: &[Arc<Script<G>>],
    ) {
        for script in fallback {
            self.parts[script.decision.into()] = Part::Solved {
                name: name.into(),
                oracle: oracle.clone(),
                fallback: script.clone(),
            };
        }
    }

    pub fn lay_code(
        &mut self,
        name: &str,
        policy: Box<dyn CodePolicy<G>>,
        vocabulary: &Vocabulary<G>,
    ) {
        for kind in vocabulary.decisions.iter().filter(|kind| policy.decides(kind.id)) {
            self.parts[kind.id.into()] = Part::Code(self.code.len());
        }
        self.code.push((name.to_owned(), policy));
    }

    pub fn decides(&self, decision: G::Decision) -> bool {
        !matches!(self.parts[decision.into()], Part::Missing)
    }

    /// For each decision that a file has rules for, the file's name and [`Script::describe_rules`].
    pub fn written_rules(&self) -> impl Iterator<Item = (G::Decision, &str, Vec<String>)> {
        self.parts.iter().filter_map(|part| match part {
            Part::Script(script) => {
                Some((script.decision, script.file_name(), script.describe_rules()))
            }
            _ => None,
        })
    }

    /// Names what made a choice: a file's rule, by the number that came with the choice, or code.
    pub fn describe_rule(&self, decision: G::Decision, rule: usize) -> String {
        match &self.parts[decision.into()] {
            Part::Script(script) => script.describe_rule(rule),
            Part::Code(index) => self.code[*index].0.clone(),
            Part::Solved { name, .. } if rule == 0 => name.clone(),
            Part::Solved { fallback, .. } => fallback.describe_rule(rule - 1),
            Part::Missing => String::new(),
        }
    }
}
