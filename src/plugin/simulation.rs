//! Playing games from Rust, without the command line.

use std::time::{Duration, Instant};

use super::{CodeEntry, Flags, GameType, Plugin, PolicyResolver, PolicySources, RuleSet};
use crate::engine::{Cancel, Episode};
use crate::input::{Error, ErrorKind, Result, Setting, Source};
use crate::policy::Policy;
use crate::run::{Engine, Lineup, Plan, Row, Runner};
use crate::solve::{Aim, Budget, ExactSolver, General, SolveContext, TurnLimit};

/// Rules and policies, ready to be played.
///
/// ```
/// use oddsmith::{Simulation, games::choppa::Choppa};
///
/// let simulation = Simulation::<Choppa>::builder()
///     .set("start.ammo=9")
///     .difficulty("easy")
///     .policy("balanced+keep/rush")
///     .build()?;
/// let summary = simulation.run(1, 10_000)?;
/// assert!(summary.win_interval(0).contains(&summary.win_rate(0)));
/// # Ok::<(), oddsmith::Error>(())
/// ```
pub struct Simulation<G: Plugin> {
    pub(crate) lineup: Lineup<G>,
    threads: usize,
    engine: Engine,
}

/// What a [`Simulation`] will play. Each method does as the flag of the same name.
#[must_use]
pub struct SimulationBuilder<G: Plugin> {
    rules: Source,
    settings: Vec<String>,
    flags: Flags,
    difficulty: Option<String>,
    policy: Option<String>,
    files: Vec<(String, String)>,
    code: Vec<CodeEntry<G>>,
    threads: usize,
    engine: Engine,
}

impl<G: Plugin> Simulation<G> {
    /// Begins with the built-in rules at their usual difficulty, and the default policy.
    pub fn builder() -> SimulationBuilder<G> {
        SimulationBuilder {
            rules: RuleSet::built_in_source(GameType::of::<G>()),
            settings: Vec::new(),
            flags: Flags::default(),
            difficulty: None,
            policy: None,
            files: Vec::new(),
            code: Vec::new(),
            threads: 0,
            engine: Engine::Auto,
        }
    }

    /// The rules that are played.
    pub fn game(&self) -> &G {
        &self.lineup.game
    }

    /// Game `index` of `seed` under these rules, for you to play a choice at a time.
    pub fn episode(&self, seed: u64, index: u64) -> Episode<G> {
        Episode::new(self.lineup.game.clone(), seed, index)
    }

    /// The first seat's chance of winning if every seat plays its best, as `solve --solver general`
    /// finds it. Draws and games that are cut off are not wins. It is refused if the game is too
    /// large for five minutes and 4 GB.
    pub fn exact_win_rate(&self) -> Result<f64> {
        let solver = General { positions: G::SOLVERS.positions };
        let budget = Budget { seconds: 300.0, steps: None, bytes: 4e9, threads: 1 };
        let in_time =
            Cancel::default().until(Instant::now() + Duration::from_secs_f64(budget.seconds));
        let cost = solver.cost(self.game(), Aim::Win, &budget)?;
        if !cost.fits(&budget) {
            return Err(Error::refusal(format!("an exact solution needs {cost}")));
        }
        let mut context = SolveContext::new(budget, 0, &in_time, &|_| {}, &|_, _| Ok(()));
        let exact =
            solver.solve(self.game(), Aim::Win, &mut context).map_err(|error| {
                match error.kind() {
                    ErrorKind::Interrupted => {
                        Error::refusal("an exact solution needs more than five minutes")
                    }
                    _ => error,
                }
            })?;
        let TurnLimit::Counted(endings) = exact.turn_limit else {
            unreachable!("the general solver counts turns")
        };
        Ok(endings.wins[0])
    }

    /// Plays the games that `simulate` plays with this seed.
    pub fn run(&self, seed: u64, games: u64) -> Result<Summary> {
        if games == 0 {
            return Err(Error::refusal("at least one game must be played"));
        }
        let plan = Plan::of([self.lineup.clone().into()], seed, games);
        let runner = Runner::new(self.threads, &|_| {}, &Cancel::default())?;
        let tallies = runner.with_engine(self.engine).run(&plan)?;
        Ok(Summary(Row::all(&plan, &tallies).remove(0)))
    }
}

impl<G: Plugin> SimulationBuilder<G> {
    /// The text of a rules file, or of a game file.
    pub fn rules(self, text: &str) -> Self {
        Self { rules: Source::new("rules", text), ..self }
    }

    /// One `KEY=VALUE`.
    pub fn set(mut self, setting: &str) -> Self {
        self.settings.push(setting.into());
        self
    }

    /// One of the game's own flags, such as `route`.
    pub fn flag(mut self, name: &str, value: &str) -> Self {
        self.flags.0.insert(name.into(), value.into());
        self
    }

    /// One difficulty.
    pub fn difficulty(self, name: &str) -> Self {
        Self { difficulty: Some(name.into()), ..self }
    }

    /// What `-p` would say, without wildcards.
    pub fn policy(self, spec: &str) -> Self {
        Self { policy: Some(spec.into()), ..self }
    }

    /// Gives the text of a policy file a name for [`SimulationBuilder::policy`].
    pub fn with_policy_text(mut self, name: &str, text: &str) -> Self {
        self.files.push((name.into(), text.into()));
        self
    }

    /// Gives a policy in Rust a name for [`SimulationBuilder::policy`].
    pub fn with_policy(mut self, name: &str, policy: impl Policy<G>) -> Self {
        self.code.insert(0, CodeEntry::new(name, "", policy));
        self
    }

    /// How many threads play; 0, the default, is one for each core.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// How the games are played.
    pub fn engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Reads the rules and compiles the policies.
    pub fn build(self) -> Result<Simulation<G>> {
        let settings =
            self.settings.iter().map(|text| text.parse::<Setting>().map_err(Error::refusal));
        let rule_set = RuleSet::load(
            GameType::of::<G>(),
            self.rules,
            &settings.collect::<Result<Vec<_>>>()?,
            self.flags,
        )?;
        let game = self
            .difficulty
            .map_or_else(|| rule_set.usual(), |name| rule_set.find(&name))?
            .typed::<G>();
        let mut sources = PolicySources::open(rule_set.game, &game.vocabulary(), "".as_ref());
        self.files.iter().for_each(|(name, text)| sources.hold(name, text));
        let mut resolver = PolicyResolver::new(sources, self.code).for_rules(&rule_set);
        let policy = self.policy.as_deref().unwrap_or(rule_set.game.default_policy);
        resolver.expand_as_typed(policy)?;
        let lineup = resolver.lineup(&game, &resolver.seats_of(policy))?;
        if let Some(obstacle) = lineup.obstacle_to_lanes() {
            self.engine.check_obstacle(policy, obstacle)?;
        }
        Ok(Simulation { lineup, threads: self.threads, engine: self.engine })
    }
}

/// For tests: the built-in rules with these settings.
#[cfg(test)]
pub(crate) fn rules_with<G: Plugin + Clone>(settings: &[&str]) -> G {
    let builder =
        settings.iter().fold(Simulation::<G>::builder(), |builder, setting| builder.set(setting));
    builder.policy("random").build().unwrap().game().clone()
}

/// The tallies of a [`Simulation`]'s games. Its methods panic at a seat that the game lacks.
pub struct Summary(pub(crate) Row);

impl Summary {
    /// The share of the games that `seat` won, with shared wins counted in part.
    pub fn win_rate(&self, seat: usize) -> f64 {
        self.0.tally.win_rate(seat).value
    }

    /// The 95% Wilson interval of [`Summary::win_rate`].
    pub fn win_interval(&self, seat: usize) -> std::ops::RangeInclusive<f64> {
        let estimate = self.0.tally.win_rate(seat);
        estimate.low..=estimate.high
    }

    /// Each way of ending with its number of games, as in `victory_levels.csv`.
    pub fn levels(&self) -> impl Iterator<Item = (&str, u64)> {
        let counts = self.0.tally.endings.iter().map(|ending| ending.count);
        self.0.measures.endings.iter().map(String::as_str).zip(counts)
    }

    /// Each value of a metric with its count, as in `histograms.csv`; `None` if there is no such metric.
    pub fn histogram(&self, metric: &str, seat: Option<usize>) -> Option<Vec<(i64, u64)>> {
        let found =
            self.0.histograms().find(|&(name, of_seat, _)| (name, of_seat) == (metric, seat));
        found.map(|(_, _, counts)| counts.iter().collect())
    }
}
