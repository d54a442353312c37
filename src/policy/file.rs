//! A policy file as a whole: its header, its parameters, and its rules for each decision.

use std::sync::Arc;

use super::parameter::Parameter;
use super::rule::Rule;
use super::scope::Scope;
use super::script::Script;
use super::{Scripted, Vocabulary};
use crate::engine::Game;
use crate::input::{Document, Error, Field, Result, Source, every};

/// The keys of a policy file that are not decisions.
pub(crate) const POLICY_HEADER: &[&str] =
    &["format", "game", "about", "slips", "parameters", "definitions"];

const MAX_RULES: usize = 1000;

pub(crate) type Scripts<G> = Vec<Arc<Script<G>>>;

#[derive(Clone, Debug)]
pub(crate) struct PolicyFile {
    document: Document,
    pub about: String,
    pub parameters: Vec<Parameter>,
    /// The chance that a decision which this file has rules for is made at random instead.
    pub slips: f64,
    /// Whether comparisons use plain floating point, with no allowance for rounding. Stored runs
    /// that record no version of the arithmetic were played that way.
    pub is_binary: bool,
}

impl PolicyFile {
    pub fn parse(source: Source, game: &str) -> Result<Self> {
        let document = Document::parse(source)?;
        document.expect_game(game)?;
        let Header { about, parameters, slips } = Header::read(&document.root(POLICY_HEADER))?;
        Ok(Self { document, about, parameters, slips, is_binary: false })
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    /// A script for each decision that the file has rules for, at the parameters' present values.
    pub fn compile<G: Scripted>(&self, vocabulary: &Arc<Vocabulary<G>>) -> Result<Scripts<G>> {
        let root = self.document.root(POLICY_HEADER);
        let rules = read_rules(&root, &self.parameters, self.is_binary, vocabulary)?;
        let script =
            |(decision, rules)| Arc::new(Script::new(decision, rules, self.slips, vocabulary));
        Ok(rules.into_iter().map(script).collect())
    }
}

struct Header {
    about: String,
    parameters: Vec<Parameter>,
    slips: f64,
}

impl Header {
    fn read(root: &Field) -> Result<Self> {
        let about = root.optional("about").map_or(Ok(""), |about| about.name())?.to_owned();
        let declared = root.optional("parameters").map_or(Ok(Vec::new()), |all| all.entries())?;
        let parameters = every(declared.iter().map(Parameter::read))?;
        let slips = root.optional("slips").map_or(Ok(0.0), |slips| slips.number(0.0..=1.0))?;
        Ok(Self { about, parameters, slips })
    }
}

/// Finds the mistakes in a policy that is a table of some other file.
pub(crate) fn check_policy<G: Scripted>(table: &Field, vocabulary: &Vocabulary<G>) -> Result<()> {
    let root = table.clone().allowing(&POLICY_HEADER[2..]);
    read_rules(&root, &Header::read(&root)?.parameters, false, vocabulary).map(drop)
}

/// A decision, with what [`Rule::read_all`] gives for it.
type DecisionRules<G> = (<G as Game>::Decision, (Vec<Rule<G>>, Vec<String>));

fn read_rules<G: Scripted>(
    root: &Field,
    parameters: &[Parameter],
    is_binary: bool,
    vocabulary: &Vocabulary<G>,
) -> Result<Vec<DecisionRules<G>>> {
    let names: Vec<&str> = vocabulary.decisions.iter().map(|kind| kind.name).collect();
    let mut scope = Scope::read(&root.with_keys(&names)?, parameters, vocabulary)?;
    scope.is_binary = is_binary;
    let rules = every(vocabulary.decisions.iter().filter_map(|kind| {
        let rules = root.optional(kind.name)?.items(1..=MAX_RULES);
        Some(rules.and_then(|rules| Ok((kind.id, Rule::read_all(&rules, kind, &scope)?))))
    }))?;
    match names.first().filter(|_| rules.is_empty()) {
        Some(first) => Err(Error::refusal("this policy has no rules")
            .at(&root.key_place())
            .hint(format!("a rule begins with its decision, such as [[{first}]]"))),
        None => Ok(rules),
    }
}
