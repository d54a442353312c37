//! Agents: policies in code that can play any game, because they get decisions as words and numbers.

use std::sync::Arc;

use super::spaces::Observer;
use super::{DecisionView, Plugin};
use crate::input::{Error, Result, grouped, unknown_name};
use crate::policy::{Ask, BatchPolicy, Policy};

const MAX_BATCH: usize = 16_384;

/// A policy in code that needs none of a game's Rust types. The Python package's agents are these.
///
/// ```
/// use oddsmith::{Agent, DecisionView, Play, Result, SimulateRequest, Workspace};
///
/// struct Last;
///
/// impl Agent for Last {
///     fn choose(&self, decisions: Vec<DecisionView>) -> Vec<Result<usize>> {
///         decisions.iter().map(|decision| Ok(decision.choices() - 1)).collect()
///     }
/// }
///
/// let play = Play::new("charlie").policy("last,reader,reader,reader").games(20);
/// let result = Workspace::default().with_agent("last", Last).simulate(&SimulateRequest::new(play))?;
/// assert_eq!(result.games(), 20);
/// # Ok::<(), oddsmith::Error>(())
/// ```
pub trait Agent: Send + Sync + 'static {
    /// The place of a legal choice for each decision, or for all up to an error, which stops the run.
    /// Each decision is from a different game.
    fn choose(&self, decisions: Vec<DecisionView>) -> Vec<Result<usize>>;

    /// The most decisions that it takes at a time, from 1 to 16,384.
    fn batch_size(&self) -> usize {
        1
    }

    /// The kinds of decision that it makes, if not all. It must then be laid over another policy.
    fn decisions(&self) -> Option<&[String]> {
        None
    }
}

/// Each agent under the name that `-p` knows it by.
pub(crate) type Agents = std::collections::BTreeMap<String, Arc<dyn Agent>>;

/// An agent, seated at one game's rules.
pub(super) struct SeatedAgent<G: Plugin> {
    name: Arc<str>,
    agent: Arc<dyn Agent>,
    observer: Arc<Observer<G>>,
}

impl<G: Plugin> Clone for SeatedAgent<G> {
    fn clone(&self) -> Self {
        Self { name: self.name.clone(), agent: self.agent.clone(), observer: self.observer.clone() }
    }
}

impl<G: Plugin> SeatedAgent<G> {
    pub fn new(name: &str, agent: &Arc<dyn Agent>, game: &Arc<G>) -> Result<Self> {
        let (observer, size) = (Observer::new(game), agent.batch_size());
        if !(1..=MAX_BATCH).contains(&size) {
            return Err(Error::refusal(format!(
                "a batch has 1 to {} decisions, not {size}",
                grouped(MAX_BATCH as u64)
            )));
        }
        let known = || observer.vocabulary.decisions.iter().map(|kind| kind.name);
        if let Some(other) = agent
            .decisions()
            .unwrap_or_default()
            .iter()
            .find(|name| known().all(|own| own != *name))
        {
            return Err(unknown_name("decision", other, known()));
        }
        Ok(Self { name: name.into(), agent: agent.clone(), observer })
    }

    fn name_of(&self, decision: G::Decision) -> &'static str {
        self.observer.vocabulary.decisions[decision.into()].name
    }
}

impl<G: Plugin> BatchPolicy<G> for SeatedAgent<G> {
    fn batch_size(&self) -> usize {
        self.agent.batch_size()
    }

    fn choose_all(&self, asks: Vec<Ask<'_, G>>) -> Result<Vec<G::Choice>, (usize, Error)> {
        let asked: Vec<_> = asks.iter().map(|ask| (ask.choices, ask.decision, ask.turns)).collect();
        let views = asks.into_iter().map(|ask| DecisionView::new(&self.observer, ask));
        let mut answers = self.agent.choose(views.collect()).into_iter();
        let choose = |(place, (choices, decision, turns)): (usize, (&[G::Choice], _, u32))| {
            let answer = answers.next().unwrap_or_else(|| Err(Error::refusal("it gave no answer")));
            let illegal = |choice| {
                Error::refusal(format!("there is no choice {choice} among {}", choices.len()))
            };
            answer
                .and_then(|choice| choices.get(choice).copied().ok_or_else(|| illegal(choice)))
                .map_err(|error| {
                    (
                        place,
                        error.within(format!(
                            "`{}` at the decision `{}` in {} {turns}",
                            self.name,
                            self.name_of(decision),
                            G::TURN
                        )),
                    )
                })
        };
        asked.into_iter().enumerate().map(choose).collect()
    }
}

impl<G: Plugin> Policy<G> for SeatedAgent<G> {
    fn choose(&mut self, ask: Ask<'_, G>) -> Result<G::Choice> {
        self.choose_all(vec![ask]).map(|choices| choices[0]).map_err(|(_, error)| error)
    }

    fn decides(&self, decision: G::Decision) -> bool {
        self.agent
            .decisions()
            .is_none_or(|names| names.iter().any(|name| name == self.name_of(decision)))
    }
}
