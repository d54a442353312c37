//! A policy file as a whole: its header, its parameters, and its rules for each decision.

use std::sync::Arc;

use super::parameter::Parameter;
use super::rule::Rule;
use super::scope::Scope;
use super::script::Script;
use super::{Scripted, Vocabulary};
use crate::input::{Document, Error, Result, Source, every};

const HEADER: &[&str] = &["format", "game", "about", "slips", "parameters", "definitions"];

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
        let root = document.root(HEADER);
        let about = root.optional("about").map_or(Ok(""), |about| about.name())?.to_owned();
        let declared = root.optional("parameters").map_or(Ok(Vec::new()), |all| all.entries())?;
        let parameters = every(declared.iter().map(Parameter::read))?;
        let slips = root.optional("slips").map_or(Ok(0.0), |slips| slips.number(0.0..=1.0))?;
        Ok(Self { document, about, parameters, slips, is_binary: false })
    }

    pub fn document(&self) -> &Document {
        &self.document
    }

    /// A script for each decision that the file has rules for, at the parameters' present values.
    pub fn compile<G: Scripted>(&self, vocabulary: &Arc<Vocabulary<G>>) -> Result<Scripts<G>> {
        let names: Vec<&str> = vocabulary.decisions.iter().map(|kind| kind.name).collect();
        let root = self.document.root(HEADER).with_keys(&names)?;
        let mut scope = Scope::read(&root, &self.parameters, vocabulary)?;
        scope.is_binary = self.is_binary;
        let scripts = every(vocabulary.decisions.iter().filter_map(|kind| {
            let rules = root.optional(kind.name)?.items(1..=MAX_RULES);
            let rules = rules.and_then(|rules| Rule::read_all(&rules, kind, &scope));
            Some(rules.map(|rules| Arc::new(Script::new(kind.id, rules, self.slips, vocabulary))))
        }))?;
        if scripts.is_empty() {
            return Err(Error::refusal("this policy has no rules")
                .at(&root.key_place())
                .hint(format!("a rule begins with its decision, such as [[{}]]", names[0])));
        }
        Ok(scripts)
    }
}
