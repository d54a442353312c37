//! A solved policy, from its folder or from the program, made ready to play.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Flags, GameType, Plugin, RuleSet};
use crate::data::Warning;
use crate::input::{Document, Error, Result, Source};
use crate::policy::Oracle;
use crate::solve::{Aim, ExactSolver, General, Objective, OpenContext, SelfPlay};
use crate::store::Solution;

/// What `-p` calls a game's built-in solved policy.
pub(crate) const EXPERT: &str = "expert";
/// What it calls the one that was learned on random rules.
pub(crate) const GENERALIST: &str = "generalist";

/// Which network `expert` is, in a game that has a generalist too.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum WhichExpert {
    /// Its own under its own rules, and the generalist under any others.
    ByRules,
    /// For a study of several rules, whose differences must not be those between two players.
    Generalist,
    Own,
}

fn stored<G: Plugin>(name: &str) -> Option<(&'static str, &'static [u8])> {
    match name {
        EXPERT => G::SOLVERS.expert,
        GENERALIST => G::SOLVERS.generalist,
        _ => None,
    }
}

/// The names of the solved policies that come with a game.
pub(crate) fn built_in_solutions<G: Plugin>() -> impl Iterator<Item = &'static str> {
    [EXPERT, GENERALIST].into_iter().filter(|name| stored::<G>(name).is_some())
}

/// The exact solvers that a game has, its own first.
pub(crate) fn exact_solvers<G: Plugin>() -> Vec<&'static dyn ExactSolver<G>> {
    let general = const { &General { positions: G::SOLVERS.positions } };
    G::SOLVERS.exact.into_iter().chain([general as &dyn ExactSolver<G>]).collect()
}

pub(crate) struct Solved<G: Plugin> {
    pub solution: Solution,
    pub folder: Option<PathBuf>,
    /// For a built-in one, its own name.
    pub network: Option<String>,
    pub objective: Objective,
    /// The rules that it was solved for, at one of its difficulties.
    own: Arc<G>,
    data: Cow<'static, [u8]>,
}

impl<G: Plugin> Solved<G> {
    /// The built-in solved policy of this name, if the game has it.
    pub fn built_in(name: &str) -> Option<Result<Self>> {
        let (json, data) = stored::<G>(name)?;
        let solved = Solution::parse(Path::new(name), json)
            .and_then(|solution| Self::new(GameType::of::<G>(), solution, None, data));
        Some(solved.map(|solved| Self { network: Some(name.into()), ..solved }))
    }

    pub fn new(
        game: &'static GameType,
        solution: Solution,
        folder: Option<PathBuf>,
        data: impl Into<Cow<'static, [u8]>>,
    ) -> Result<Self> {
        let data = data.into();
        if solution.game != game.name {
            return Err(Error::refusal(format!(
                "this is a solution of `{}`, not `{}`",
                solution.game, game.name
            )));
        }
        let rule_set =
            RuleSet::load(game, solution.rules.source(), &[], Flags(solution.flags.clone()))?;
        let own = rule_set
            .find(solution.results.first().map_or("", |result| &result.difficulty))?
            .typed::<G>();
        Ok(Self {
            objective: Objective::parse(&*own, &solution.objective)?,
            solution,
            folder,
            network: None,
            own,
            data,
        })
    }

    pub fn context<'a>(&'a self, played: &'a G, aim: Aim) -> OpenContext<'a, G> {
        OpenContext::new(&self.own, played, aim, &self.data)
    }

    /// The policy, ready to play these rules, and anything that the user should know of opening it.
    pub fn open(&self, played: &G) -> Result<(Arc<dyn Oracle<G>>, Vec<Warning>)> {
        let mut stored = self.context(played, self.objective.aim);
        let exact = exact_solvers::<G>()
            .into_iter()
            .find(|solver| self.solution.solver.as_deref() == Some(solver.name()));
        let general = SelfPlay::of(G::SOLVERS.features);
        let oracle = match (exact, G::SOLVERS.learner.unwrap_or(&general)) {
            (Some(solver), _) => solver.open(&mut stored),
            (None, learner) if self.solution.method == "learn" => learner.open(&mut stored),
            _ => Err(Error::refusal("it is from a solver that this version lacks")
                .hint("install a newer oddsmith")),
        }?;
        Ok((oracle, stored.warnings))
    }

    /// Whether it was solved for these very rules, at this difficulty.
    pub fn is_for(&self, rule_set: &RuleSet, difficulty: &str) -> bool {
        let Solution { rules, flags, results, is_for_any_rules, .. } = &self.solution;
        if *is_for_any_rules {
            return true;
        }
        let played = rule_set.file.document();
        let values = |text| digest_of_values(text, rule_set.game);
        let has_same_values = || values(&rules.text) == values(played.source().text());
        (rules.digest == played.digest() || has_same_values())
            && *flags == rule_set.flags.0
            && results.iter().any(|result| result.difficulty == difficulty)
    }
}

/// Marking data as a stand-in changes no game, and nor do a game file's title and policies.
fn digest_of_values(rules: &str, game: &GameType) -> Option<String> {
    let mut rules: toml_edit::DocumentMut = rules.parse().ok()?;
    rules.retain(|key, _| !game.descriptive_keys().contains(&key));
    Some(Document::parse(Source::new("", &rules.to_string())).ok()?.digest())
}
