//! A whole policy, put together from files and code: some layers for each kind of decision.

use std::sync::Arc;
use std::sync::atomic::AtomicU64;

use super::script::Script;
use super::{BatchPolicy, CodePolicy, Oracle, Scripted, Vocabulary};
use crate::engine::Game;

/// In place of a rule's number, for a choice that was made at random by a slip or a mistake.
pub(crate) const SLIP: usize = usize::MAX;

pub(crate) struct Strategy<G: Game> {
    /// What the user called it.
    pub label: String,
    /// If any part searches, the simulations that it has played.
    pub simulations: Option<Arc<AtomicU64>>,
    /// The chance, at each decision, of a random legal choice in place of the policy's own.
    pub mistakes: f64,
    /// For each decision, the part that decides, and then those that it inherits from.
    pub(super) layers: Vec<Vec<Part<G>>>,
    pub(super) code: Vec<(String, Box<dyn CodePolicy<G>>)>,
    /// The code that is an agent, with its place in `code`.
    agents: Vec<(usize, Arc<dyn BatchPolicy<G>>)>,
}

/// Rules are numbered from 0 through all the parts of a decision.
pub(super) enum Part<G: Game> {
    Script(Arc<Script<G>>),
    /// A place in [`Strategy::code`].
    Code(usize),
    /// A named oracle. Where it does not know the position, the next part decides.
    Solved {
        name: String,
        oracle: Arc<dyn Oracle<G>>,
    },
}

impl<G: Scripted> Part<G> {
    pub fn rule_count(&self) -> usize {
        if let Self::Script(script) = self { script.rule_count() } else { 1 }
    }
}

/// The rules that a file has for one decision of a strategy.
pub(crate) struct WrittenRules<'a> {
    pub decision: usize,
    pub file: &'a str,
    /// The number of the first.
    pub first: usize,
    /// See [`Script::describe_rules`].
    pub descriptions: Vec<Option<String>>,
}

impl<G: Scripted> Strategy<G> {
    /// A strategy with no parts yet. It must not be played until it [decides](Self::decides) everything.
    pub fn new(label: &str, vocabulary: &Vocabulary<G>) -> Self {
        let layers = vocabulary.decisions.iter().map(|_| Vec::new()).collect();
        Self {
            label: label.to_owned(),
            simulations: None,
            mistakes: 0.0,
            layers,
            code: Vec::new(),
            agents: Vec::new(),
        }
    }

    pub fn lay_scripts(&mut self, scripts: &[Arc<Script<G>>]) {
        for script in scripts {
            let parts = &mut self.layers[script.decision.into()];
            if !script.inherits() {
                parts.clear();
            }
            parts.insert(0, Part::Script(script.clone()));
        }
    }

    pub fn lay_oracle(
        &mut self,
        name: &str,
        oracle: &Arc<dyn Oracle<G>>,
        fallback: &[Arc<Script<G>>],
    ) {
        for script in fallback {
            let solved = Part::Solved { name: name.into(), oracle: oracle.clone() };
            self.layers[script.decision.into()] = vec![solved, Part::Script(script.clone())];
        }
    }

    pub fn lay_code(
        &mut self,
        name: &str,
        policy: Box<dyn CodePolicy<G>>,
        vocabulary: &Vocabulary<G>,
    ) {
        for kind in vocabulary.decisions.iter().filter(|kind| policy.decides(kind.id)) {
            self.layers[kind.id.into()] = vec![Part::Code(self.code.len())];
        }
        self.code.push((name.to_owned(), policy));
    }

    pub fn lay_agent(
        &mut self,
        name: &str,
        agent: impl CodePolicy<G> + BatchPolicy<G> + Clone + 'static,
        vocabulary: &Vocabulary<G>,
    ) {
        self.agents.push((self.code.len(), Arc::new(agent.clone())));
        self.lay_code(name, Box::new(agent), vocabulary);
    }

    /// The largest batch that any of its agents takes, if it has any.
    pub fn batch_size(&self) -> Option<usize> {
        self.agents.iter().map(|(_, agent)| agent.batch_size()).max()
    }

    /// The agent that makes every decision of this kind, if one does.
    pub fn agent_for(&self, decision: G::Decision) -> Option<&Arc<dyn BatchPolicy<G>>> {
        let Part::Code(index) = self.layers[decision.into()].first()? else { return None };
        let found = self.agents.iter().find(|(place, _)| place == index && self.mistakes == 0.0);
        found.map(|(_, agent)| agent)
    }

    /// Whether it always has a choice here, with nothing left to inherit.
    pub fn decides(&self, decision: G::Decision) -> bool {
        match self.layers[decision.into()].last() {
            Some(Part::Script(script)) => !script.inherits(),
            lowest => lowest.is_some(),
        }
    }

    /// The solved policy that makes all its choices, if one does.
    pub fn sole_oracle(&self) -> Option<&Arc<dyn Oracle<G>>> {
        let mut oracles = self.layers.iter().map(|parts| match parts.first() {
            Some(Part::Solved { oracle, .. }) if self.mistakes == 0.0 => Some(oracle),
            _ => None,
        });
        let first = oracles.next()??;
        oracles.all(|other| other.is_some()).then_some(first)
    }

    /// Whether a game of it can take seconds.
    pub fn is_slow(&self) -> bool {
        self.simulations.is_some() || self.sole_oracle().is_some_and(|oracle| oracle.is_slow())
    }

    pub fn is_of_files_alone(&self) -> bool {
        self.layers.iter().flatten().all(|part| matches!(part, Part::Script(_)))
    }

    /// The script that a decision goes to first, if nothing random comes before its rules.
    pub(super) fn sure_script(&self, decision: usize) -> Option<&Script<G>> {
        match self.layers.get(decision)?.first()? {
            Part::Script(script) if script.slips == 0.0 && self.mistakes == 0.0 => Some(script),
            _ => None,
        }
    }

    /// Each part of a decision, with the number of its first rule.
    pub(super) fn numbered_parts(
        &self,
        decision: usize,
    ) -> impl Iterator<Item = (usize, &Part<G>)> {
        self.layers[decision]
            .iter()
            .scan(0, |next, part| Some((std::mem::replace(next, *next + part.rule_count()), part)))
    }

    /// Those of the files that were named, and not of a solved policy's fallback.
    pub fn written_rules(&self) -> impl Iterator<Item = WrittenRules<'_>> {
        (0..self.layers.len()).flat_map(move |decision| {
            self.numbered_parts(decision).map_while(move |(first, part)| {
                let Part::Script(script) = part else { return None };
                let (file, descriptions) = (script.file_name(), script.describe_rules());
                Some(WrittenRules { decision, file, first, descriptions })
            })
        })
    }

    /// Names what made a choice, by the number that came with it: a file's rule, or code.
    pub fn describe_rule(&self, decision: G::Decision, rule: usize) -> String {
        let mut parts = self.numbered_parts(decision.into());
        match parts.find(|(first, part)| rule < first + part.rule_count()) {
            Some((first, Part::Script(script))) => script.describe_rule(rule - first),
            Some((_, Part::Code(index))) => self.code[*index].0.clone(),
            Some((_, Part::Solved { name, .. })) => name.clone(),
            None => "a slip".into(),
        }
    }
}
