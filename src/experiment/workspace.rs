//! The library's front door: one call for each question.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::advise::{AdviseRequest, AdviseResult};
use super::balance::{BalanceRequest, balance};
use super::bench::{BenchResult, bench};
use super::check::{CheckRequest, CheckResult, check};
use super::compare::CompareRequest;
use super::context::Progress;
use super::decisions::decisions;
use super::describe::GameSummary;
use super::diff::DiffRequest;
use super::environment::{Environment, EnvironmentRequest};
use super::games::Games;
use super::init::InitResult;
use super::long_run::{LongRun, Prepared};
use super::odds::{OddsRequest, OddsResult};
use super::record::Record;
use super::registry::Registered;
use super::replay::{Replay, ReplayRequest, read_run};
use super::report::{Page, ReportRequest, report};
use super::request::{Output, Play};
use super::result::RunResult;
use super::review::{GameReview, GameReviewRequest, ReviewRequest};
use super::shards::{self, MergeRequest, PlanRequest, PlayRequest};
use super::simulate::SimulateRequest;
use super::solve::{SolveRequest, SolveResult};
use super::sweep::SweepRequest;
use crate::engine::Cancel;
use crate::input::Result;
use crate::plugin::{Agent, CodeEntry, DecisionLog, GameType, Plugin, names_game_file};
use crate::policy::Policy;
use crate::report::description::Description;
use crate::run::Engine;
use crate::store::{Shards, StoredPlan};

/// Some games, the folder in which their files are found, and a call for each question about them.
///
/// No call prints anything, and none writes anything unless its request's [`Output`] says so.
/// `Workspace::default()` has the built-in games, and works in the current folder.
#[derive(Clone)]
pub struct Workspace {
    pub(super) games: Games,
}

/// Setting up.
impl Workspace {
    /// With no games at all.
    pub fn empty() -> Self {
        Self { games: Games::default() }
    }

    /// Adds a game, in place of any of the same name.
    #[must_use]
    pub fn with_game<G: Plugin>(mut self) -> Self {
        self.games.all.retain(|game| game.entry.game.name != G::NAME);
        self.games.all.push(Registered::new::<G>());
        self
    }

    /// Adds a policy in Rust under a name, and its game if that is new.
    #[must_use]
    pub fn with_policy<G: Plugin>(
        mut self,
        name: &str,
        about: &str,
        policy: impl Policy<G>,
    ) -> Self {
        match self.games.all.iter_mut().find(|game| game.entry.is_of::<G>()) {
            Some(game) => game.entry.add_code(CodeEntry::new(name, about, policy)),
            None => return self.with_game::<G>().with_policy(name, about, policy),
        }
        self
    }

    /// Adds an agent under a name, for every game.
    #[must_use]
    pub fn with_agent(mut self, name: &str, agent: impl Agent) -> Self {
        self.games.context.agents.insert(name.into(), Arc::new(agent));
        self
    }

    /// Finds and writes files under this folder, unless their paths are absolute.
    #[must_use]
    pub fn in_folder(mut self, folder: impl Into<PathBuf>) -> Self {
        self.games.context.folder = folder.into();
        self
    }

    /// Says how games are played. No result depends on it.
    #[must_use]
    pub fn with_engine(mut self, engine: Engine) -> Self {
        self.games.context.engine = engine;
        self
    }

    /// Tells `observer` how each call is getting on. It is called from any thread.
    #[must_use]
    pub fn on_progress(mut self, observer: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.games.context.observer = Arc::new(observer);
        self
    }

    /// Ends calls with an interruption once `cancel` says so.
    ///
    /// ```
    /// use oddsmith::{Cancel, ErrorKind, Play, Progress, SimulateRequest, Workspace};
    ///
    /// let cancel = Cancel::default();
    /// let workspace = Workspace::default().cancelled_by(cancel.clone()).on_progress(move |progress| {
    ///     if let Progress::Played(_) = progress {
    ///         cancel.cancel();
    ///     }
    /// });
    /// let result = workspace.simulate(&SimulateRequest::new(Play::new("choppa")));
    /// assert!(result.is_err_and(|error| error.kind() == ErrorKind::Interrupted));
    /// ```
    #[must_use]
    pub fn cancelled_by(mut self, cancel: Cancel) -> Self {
        self.games.context.cancel = cancel;
        self
    }

    pub(crate) fn game_types(&self) -> Vec<&'static GameType> {
        self.games.types()
    }

    fn long_run(&self, run: LongRun) -> Result<RunResult> {
        let (play, output) = run.parts();
        self.games.ask(play, |game| Prepared::new(&game.entry, run)?.carry_out(output))
    }
}

/// The questions.
impl Workspace {
    /// How often does this policy win, and how do the games end?
    ///
    /// ```
    /// use oddsmith::{Play, SimulateRequest, Workspace};
    ///
    /// let play = Play::new("choppa").difficulty("easy").set("start.ammo=9").games(1000);
    /// let result = Workspace::default().simulate(&SimulateRequest::new(play))?;
    /// let row = result.table("summary")?.rows().next().unwrap();
    /// assert!(row.number("win_rate") > Some(0.9));
    /// # Ok::<(), oddsmith::Error>(())
    /// ```
    pub fn simulate(&self, request: &SimulateRequest) -> Result<RunResult> {
        self.long_run(LongRun::Simulate(request))
    }

    /// Which of these policies is better, by how much, and how sure is that?
    ///
    /// ```
    /// use oddsmith::{CompareRequest, Play, Workspace};
    ///
    /// let play = Play::new("choppa").policy("textbook").policy("balanced").games(500);
    /// let result = Workspace::default().compare(&CompareRequest::new(play))?;
    /// assert_eq!(result.table("ranking")?.rows().next().unwrap().text("policy"), "balanced");
    /// # Ok::<(), oddsmith::Error>(())
    /// ```
    pub fn compare(&self, request: &CompareRequest) -> Result<RunResult> {
        self.long_run(LongRun::Compare(request))
    }

    /// How does the result move with a rule, a table entry or a policy's parameter?
    ///
    /// ```
    /// use oddsmith::{Play, SweepRequest, Variation, Workspace};
    ///
    /// let squad = Variation::Grid(vec!["start.active=4,8".into()]);
    /// let request = SweepRequest::new(Play::new("choppa").games(500), squad);
    /// let result = Workspace::default().sweep(&request)?;
    /// assert_eq!(result.table("sweep")?.rows().nth(1).unwrap().text("verdict"), "lower");
    /// # Ok::<(), oddsmith::Error>(())
    /// ```
    pub fn sweep(&self, request: &SweepRequest) -> Result<RunResult> {
        self.long_run(LongRun::Sweep(request))
    }

    /// What small edit gives the win rates that I want?
    ///
    /// ```
    /// use oddsmith::{BalanceRequest, Play, Workspace};
    ///
    /// let mut request = BalanceRequest::new(Play::new("choppa").games(4000), "normal=0.7");
    /// request.vary = vec!["start.active=6..12".into()];
    /// let result = Workspace::default().balance(&request)?;
    /// assert_eq!(result.table("edits")?.rows().next().unwrap().text("key"), "start.active");
    /// assert!(result.file("rules.toml").is_some());
    /// # Ok::<(), oddsmith::Error>(())
    /// ```
    pub fn balance(&self, request: &BalanceRequest) -> Result<RunResult> {
        self.games.ask(&request.play, |game| balance(&game.entry, request))
    }

    /// What did my change do?
    ///
    /// ```
    /// use oddsmith::{DiffRequest, Play, Workspace};
    ///
    /// let play = Play::new("battlefield").games(200);
    /// let request = DiffRequest::new(play, "built-in", "rules/battlefield-delta.toml");
    /// let result = Workspace::default().diff(&request)?;
    /// assert_eq!(result.table("edits")?.rows().next().unwrap().text("key"), "map.flags");
    /// assert_eq!(result.table("diff")?.rows().next().unwrap().text("metric"), "win_rate");
    /// # Ok::<(), oddsmith::Error>(())
    /// ```
    pub fn diff(&self, request: &DiffRequest) -> Result<RunResult> {
        self.long_run(LongRun::Diff(request))
    }

    /// What is the best strategy, and what is it worth?
    ///
    /// ```
    /// use oddsmith::{Play, SolveRequest, Workspace};
    ///
    /// let play = Play::new("battlefield").rules("rules/battlefield-mini.toml").set("teams.tickets=1");
    /// let solution = Workspace::default().solve(&SolveRequest::new(play))?;
    /// assert!(solution.is_exact() && solution.error() < 1e-3);
    /// # Ok::<(), oddsmith::Error>(())
    /// ```
    pub fn solve(&self, request: &SolveRequest) -> Result<SolveResult> {
        self.games.ask(&request.play, |game| (game.solve)(&game.entry, request))
    }

    /// What should I do in this position, and what does each other choice cost?
    ///
    /// ```
    /// use oddsmith::{AdviseRequest, Play, Workspace};
    ///
    /// let position = [("zone", "cartel"), ("dice", "1,2,3,3,4,5,6,6,6"), ("rerolls-left", "2")];
    /// let play = Play::new("choppa").games(50);
    /// let play = position.iter().fold(play, |play, (flag, value)| play.flag(flag, value));
    /// let advice = Workspace::default().advise(&AdviseRequest::new(play))?;
    /// assert_eq!(advice.options.rows().next().unwrap().number("cost"), Some(0.0));
    /// # Ok::<(), oddsmith::Error>(())
    /// ```
    pub fn advise(&self, request: &AdviseRequest) -> Result<AdviseResult> {
        self.games.ask(&request.play, |game| (game.advise)(&game.entry, request))
    }

    /// Where does this policy lose most against a solved one?
    ///
    /// ```
    /// use oddsmith::{Play, ReviewRequest, Workspace};
    ///
    /// let play = Play::new("choppa").policy("textbook").games(50);
    /// let result = Workspace::default().review(&ReviewRequest::new(play))?;
    /// assert!(result.table("review_total")?.rows().next().unwrap().number("loss") > Some(0.3));
    /// # Ok::<(), oddsmith::Error>(())
    /// ```
    pub fn review(&self, request: &ReviewRequest) -> Result<RunResult> {
        self.games.ask(&request.play, |game| (game.review)(&game.entry, request))
    }

    /// How much of one stored game's result was luck, and which choices cost most?
    pub fn review_game(&self, request: &GameReviewRequest) -> Result<GameReview> {
        if let Some(record) = Record::at(&self.games.context.path(&request.game.folder))? {
            return self
                .games
                .ask(&record.play, |game| (game.review_record)(&game.entry, request, &record));
        }
        let run =
            read_run(&self.games.context.path(&request.game.folder), request.game.game_index)?;
        let game = self.games.of_run(&run.run_spec)?;
        (game.review_game)(&game.entry, request, &run)
    }

    /// What are the exact odds of a turn's final hand under each way of keeping dice?
    ///
    /// ```
    /// use oddsmith::{OddsRequest, Play, Workspace};
    ///
    /// let odds = Workspace::default().odds(&OddsRequest::new(Play::new("choppa").policy("keep/rush")))?;
    /// let hands = odds.tables.iter().find(|table| table.name() == "hands").unwrap();
    /// let total: f64 = hands.rows().filter_map(|hand| hand.number("probability")).sum();
    /// assert!((total - 1.0).abs() < 1e-6);
    /// # Ok::<(), oddsmith::Error>(())
    /// ```
    pub fn odds(&self, request: &OddsRequest) -> Result<OddsResult> {
        self.games.ask(&request.play, |game| (game.odds)(&game.entry, request))
    }

    /// What happened in one game of a stored run, and which rule made each choice?
    ///
    /// ```
    /// use oddsmith::{Output, Play, ReplayLine, ReplayRequest, SimulateRequest, Workspace};
    ///
    /// # let folder = tempfile::tempdir().unwrap();
    /// let workspace = Workspace::default().in_folder(folder.path());
    /// let mut request = SimulateRequest::new(Play::new("choppa").games(10));
    /// request.output = Output::to("run");
    /// workspace.simulate(&request)?;
    ///
    /// let mut turns = 0;
    /// let replay = workspace.replay(&ReplayRequest::new("run", 7))?;
    /// replay.tell(|line| turns += u32::from(matches!(line, ReplayLine::Turn { .. })))?;
    /// assert!(turns > 0);
    /// # Ok::<(), oddsmith::Error>(())
    /// ```
    pub fn replay(&self, request: &ReplayRequest) -> Result<Replay> {
        if names_game_file(&request.folder) && !self.games.context.path(&request.folder).is_dir() {
            let game = self.games.named(&request.folder.to_string_lossy())?;
            return (game.replay_file)(&game.entry, request);
        }
        let run = read_run(&self.games.context.path(&request.folder), request.game_index)?;
        let game = self.games.of_run(&run.run_spec)?;
        (game.replay)(&game.entry, request, &run)
    }

    /// What does this policy see in its games, what does it choose, and by which rule?
    ///
    /// ```
    /// use oddsmith::{Play, Workspace};
    ///
    /// let (log, mut kinds) = (Workspace::default().decisions(&Play::new("choppa"))?, Vec::new());
    /// log.play(0, |made| kinds.push(made.view.name()))?;
    /// assert!(kinds.contains(&"keep"));
    /// # Ok::<(), oddsmith::Error>(())
    /// ```
    pub fn decisions(&self, play: &Play) -> Result<DecisionLog> {
        self.games.ask(play, |game| decisions(&game.entry, play))
    }

    /// Opens a game for reinforcement learning.
    pub fn environment(&self, request: &EnvironmentRequest) -> Result<Environment> {
        self.games.ask(&request.play, |game| (game.environment)(&game.entry, request))
    }

    /// Makes one offline page for some stored results.
    ///
    /// ```
    /// use oddsmith::{ReportRequest, Workspace};
    ///
    /// let page = Workspace::default().report(&ReportRequest::new(["policies/choppa/expert"]))?;
    /// assert!(page.html.contains("<svg") && page.file.is_none());
    /// # Ok::<(), oddsmith::Error>(())
    /// ```
    pub fn report(&self, request: &ReportRequest) -> Result<Page> {
        report(&self.games.context, &self.game_types(), request)
    }

    /// Makes one result from the shards of a run.
    ///
    /// ```
    /// use oddsmith::{MergeRequest, Output, Play, SimulateRequest, Workspace};
    ///
    /// # let folder = tempfile::tempdir().unwrap();
    /// let workspace = Workspace::default().in_folder(folder.path());
    /// let mut request = SimulateRequest::new(Play::new("choppa").games(100));
    /// let whole = workspace.simulate(&request)?;
    /// for shard in 1..=2 {
    ///     request.output = Output::to(format!("shards/{shard}"));
    ///     request.output.shard = format!("{shard}/2").parse().ok();
    ///     workspace.simulate(&request)?;
    /// }
    /// assert_eq!(workspace.merge(&MergeRequest::new(["shards"]))?.finding(), whole.finding());
    /// assert_eq!(workspace.open("shards/1")?.games(), 50);
    /// # Ok::<(), oddsmith::Error>(())
    /// ```
    pub fn merge(&self, request: &MergeRequest) -> Result<RunResult> {
        let folders: Vec<_> =
            request.shards.iter().map(|folder| self.games.context.path(folder)).collect();
        let shards = Shards::gather(&folders)?;
        shards::merge(&self.games.of_run(&shards.first().1.run_spec)?.entry, request, &shards)
    }

    /// Reads a stored run back into its tables, which give the same text and page as the run did.
    /// It refuses a table that has been edited.
    pub fn open(&self, folder: impl AsRef<Path>) -> Result<RunResult> {
        RunResult::read(&self.games.context.path(folder), &self.game_types())
    }

    /// Packs a run with all its input into a folder, for [`Workspace::play`] on other machines.
    pub fn plan(&self, request: &PlanRequest) -> Result<()> {
        shards::plan(&self.games.named(&request.run.parts().0.game)?.entry, request)
    }

    /// Plays a planned run, or a shard of it.
    pub fn play(&self, request: &PlayRequest) -> Result<RunResult> {
        let plan = StoredPlan::read(&self.games.context.path(&request.plan))?;
        shards::play(&self.games.of_run(&plan.run_spec)?.entry, request, plan)
    }

    /// How fast does each of these play here?
    pub fn bench(&self, plays: &[Play], output: &Output) -> Result<BenchResult> {
        let games = plays.iter().map(|play| Ok((self.games.named(&play.game)?.entry, play)));
        bench(&self.games.context, &games.collect::<Result<Vec<_>>>()?, output)
    }

    /// Writes editable copies of a game's built-in files, or of an example of a game file.
    /// Only `force` replaces an edited one.
    pub fn init(&self, game: &str, folder: impl AsRef<Path>, force: bool) -> Result<InitResult> {
        let (game, file) = self.games.to_copy(game)?;
        (game.init)(&game.entry, file, folder.as_ref(), force)
    }

    /// Are these rules, sheets and policy files valid?
    pub fn check(&self, request: &CheckRequest) -> Result<CheckResult> {
        check(&self.games, request)
    }

    /// Which games are there?
    pub fn games(&self) -> Vec<GameSummary> {
        let summary = |&GameType { name, title, default_policy, .. }| GameSummary {
            name,
            title,
            default_policy,
        };
        self.game_types().into_iter().filter(|game| !game.is_from_file()).map(summary).collect()
    }

    /// Which policies, variables and settings does this game have?
    pub fn describe(&self, play: &Play) -> Result<Description> {
        let game = self.games.of_play(play)?;
        (game.describe)(&game.entry, play)
    }
}
