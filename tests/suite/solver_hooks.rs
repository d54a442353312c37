//! A game from outside the crate that fills in every hook of `oddsmith::solvers`.

use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use oddsmith::solvers::{
    Aim, Budget, Cost, ExactSolution, ExactSolver, LearnedPolicy, Learner, NamedPolicy, Odds,
    OpenContext, Oracle, PositionHooks, SeatView, SolveContext, Solvers,
};
use oddsmith::{
    AdviseRequest, Error, Field, Flag, Flags, Game, Measured, Measures, Method, Narrated,
    OddsRequest, Outcome, Output, Play, Plugin, Result, Scorecard, Scripted, Sheet,
    SimulateRequest, SolveRequest, SolveResult, Step, Stream, Table, Visit, Vocabulary, Workspace,
};

use crate::support::{Desk, Reference};

/// A step gains 1 unless a die shows 1. A leap gains 2 if two dice total 6 or more. Any miss is a
/// fall, which loses. A second seat only watches, and wins on a fall.
struct Climb {
    top: u8,
    seats: usize,
    turn_limit: u32,
}

const STEP: usize = 1;
const LEAP: usize = 2;
pub const STEP_CHANCE: f64 = 5.0 / 6.0;
pub const LEAP_CHANCE: f64 = 26.0 / 36.0;
/// For a top of 5. A leap is safer than two steps, and a step is safer than a leap.
const BEST: f64 = LEAP_CHANCE * LEAP_CHANCE * STEP_CHANCE;

/// These stand for a later build of the game. Only a test that holds [`exclusive`] plays it.
static HASHES_DIFFERENTLY: AtomicBool = AtomicBool::new(false);
static LISTS_LEAP_FIRST: AtomicBool = AtomicBool::new(false);

pub fn exclusive() -> MutexGuard<'static, ()> {
    static LOCK: Mutex<()> = Mutex::new(());
    let guard = LOCK.lock().unwrap_or_else(PoisonError::into_inner);
    HASHES_DIFFERENTLY.store(false, Relaxed);
    LISTS_LEAP_FIRST.store(false, Relaxed);
    guard
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Ledge {
    height: u8,
    has_begun_turn: bool,
    chosen: Option<usize>,
}

impl Hash for Ledge {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (HASHES_DIFFERENTLY.load(Relaxed), self.height, self.has_begun_turn, self.chosen)
            .hash(hasher);
    }
}

impl Game for Climb {
    type State = Ledge;
    type View<'a> = &'a Ledge;
    type Decision = usize;
    type Choice = usize;
    type Event = ();

    fn seats(&self) -> usize {
        self.seats
    }

    fn turn_limit(&self) -> u32 {
        self.turn_limit
    }

    fn start(&self) -> Ledge {
        Ledge::default()
    }

    fn play(&self, ledge: &mut Ledge, table: &mut impl Table<Self>) -> Step<Outcome> {
        while ledge.height < self.top {
            if !ledge.has_begun_turn {
                table.begin_turn()?;
                ledge.has_begun_turn = true;
            }
            let gain = ledge.chosen.map_or_else(|| table.decide(ledge, 0, 0), Ok)?;
            ledge.chosen = Some(gain);
            let holds = if gain == STEP { table.die()? > 1 } else { table.dice(2)?.sum() >= 6 };
            if !holds {
                return Ok(if self.seats == 1 { Outcome::Lost } else { Outcome::win_for(1) });
            }
            *ledge = Ledge { height: ledge.height + gain as u8, ..Ledge::default() };
        }
        Ok(Outcome::win_for(0))
    }

    fn view<'a>(&self, ledge: &'a Ledge, _: usize) -> &'a Ledge {
        ledge
    }

    fn choices(&self, _: &Ledge, _: usize, visit: impl FnMut(usize) -> Visit) -> Visit {
        let order = if LISTS_LEAP_FIRST.load(Relaxed) { [LEAP, STEP] } else { [STEP, LEAP] };
        order.into_iter().try_for_each(visit)
    }

    fn imagine(&self, ledge: &Ledge, _: &mut Stream) -> Ledge {
        *ledge
    }
}

impl Scripted for Climb {
    fn vocabulary(&self) -> Vocabulary<Self> {
        let mut words = Vocabulary::<Self>::default();
        words.decision(0, "move", "How far to go").action("step", STEP).action("leap", LEAP);
        words
    }
}

impl Measured for Climb {
    fn measures(&self) -> Measures {
        Measures::new(["win", "loss"])
    }

    fn count_event(&self, _: &Ledge, (): (), _: &mut Scorecard) {}
}

impl Narrated for Climb {
    fn tell_event(&self, _: &Ledge, (): ()) -> String {
        String::new()
    }

    fn tell_choice(&self, _: &Ledge, _: usize, gain: usize) -> String {
        if gain == STEP { "steps" } else { "leaps" }.into()
    }
}

/// What the general solver wrote for the built-in rules. Never remake it: it pins the encoding.
const EXPERT_DATA: &[u8] = include_bytes!("../fixtures/walk-order/climb/policy.bin");

impl Plugin for Climb {
    const NAME: &str = "climb";
    const RULES: &str = "format = 1\ngame = \"climb\"\ntop = 5\nseats = 1\nturn_limit = 100\n";

    const SOLVERS: Solvers<Self> = Solvers::NONE
        .with_size_estimate(|game: &Self| 3.0 * f64::from(game.top))
        .with_exact_solver(&Backward)
        .with_learner(&Backward)
        .with_expert(include_str!("../fixtures/walk-order/climb/solution.json"), EXPERT_DATA);

    const POSITIONS: PositionHooks<Self> = PositionHooks::NONE
        .with_flags(&[Flag::new("start-height", "N", "The height reached")], read_position)
        .with_odds(odds_of_falling);

    fn read(rules: &Field, _: &Flags) -> Result<Vec<Self>> {
        Ok(vec![Self {
            top: rules.get("top")?.whole(1..=100)?,
            seats: rules.get("seats")?.whole::<u8>(1..=2)?.into(),
            turn_limit: rules.get("turn_limit")?.whole(1..=1000)?,
        }])
    }
}

fn read_position(game: &Climb, keys: &Field) -> Result<(Ledge, Vec<String>)> {
    let (height, assumed) = match keys.optional("start_height") {
        Some(height) => (height.whole(0..=game.top - 1)?, vec![]),
        None => (0, vec!["No height is given, so this is the foot.".into()]),
    };
    Ok((Ledge { height, has_begun_turn: true, chosen: None }, assumed))
}

fn chance_of(gain: usize) -> f64 {
    if gain == STEP { STEP_CHANCE } else { LEAP_CHANCE }
}

fn odds_of_falling(_: &Climb, ledge: &Ledge, policies: &mut [NamedPolicy<Climb>]) -> Result<Odds> {
    let mut table = Sheet::new("falls");
    for policy in policies {
        let choices = policy.choices(ledge, 0, 0)?;
        let falls: f64 = choices.iter().map(|&(gain, share)| share * (1.0 - chance_of(gain))).sum();
        table.row().cell("policy", policy.name()).cell("chance", falls);
    }
    Ok(Odds::new("The chance of falling on this turn\n", vec![table]))
}

/// The chance of reaching the top from each height.
struct Chances(Vec<f64>);

impl Chances {
    /// Each round of value iteration looks one move further.
    fn after(rounds: u64, top: u8) -> Self {
        let mut chances = Self(vec![0.0; top.into()]);
        for _ in 0..rounds {
            let best = |height| chances.of(height, STEP).max(chances.of(height, LEAP));
            chances = Self((0..top).map(best).collect());
        }
        chances
    }

    fn of(&self, height: u8, gain: usize) -> f64 {
        chance_of(gain) * self.0.get(usize::from(height) + gain).unwrap_or(&1.0)
    }

    fn to_bytes(&self) -> Vec<u8> {
        self.0.iter().flat_map(|chance| chance.to_le_bytes()).collect()
    }

    fn open(stored: &OpenContext<Climb>) -> Result<Arc<dyn Oracle<Climb>>> {
        if stored.played.top != stored.solved_for.top {
            return Err(Error::refusal("it is for a climb of another height"));
        }
        let numbers = stored.data.as_chunks().0.iter().map(|&bytes| f64::from_le_bytes(bytes));
        Ok(Arc::new(Self(numbers.collect())))
    }
}

impl Oracle<Climb> for Chances {
    fn values(&self, at: &SeatView<Climb>, choices: &[usize]) -> Option<Vec<f64>> {
        Some(choices.iter().map(|&gain| self.of(at.view.height, gain)).collect())
    }
}

struct Backward;

impl ExactSolver<Climb> for Backward {
    fn name(&self) -> &'static str {
        "backward"
    }

    fn cost(&self, game: &Climb, _: Aim, _: &Budget) -> Result<Cost> {
        Ok(Cost::new(game.top.into(), 1e3, 0.0))
    }

    fn solve(&self, game: &Climb, _: Aim, context: &mut SolveContext) -> Result<ExactSolution> {
        context.report(0.0)?;
        let chances = Chances::after(game.top.into(), game.top);
        let value = chances.0[0];
        let solution = ExactSolution::new(value, 1e-12, game.top.into(), chances.to_bytes());
        Ok(if game.seats == 1 {
            solution
        } else {
            solution.with_endings(vec![value, 1.0 - value], 0.0, 0.0)
        })
    }

    fn open(&self, stored: &mut OpenContext<Climb>) -> Result<Arc<dyn Oracle<Climb>>> {
        Chances::open(stored)
    }
}

impl Learner<Climb> for Backward {
    fn learn(
        &self,
        games: &[Arc<Climb>],
        _: Aim,
        context: &mut SolveContext,
    ) -> Result<LearnedPolicy> {
        let steps = context.budget.steps.unwrap_or(games[0].top.into());
        Ok(LearnedPolicy::new(Chances::after(steps, games[0].top).to_bytes(), Some(steps)))
    }

    fn open(&self, stored: &mut OpenContext<Climb>) -> Result<Arc<dyn Oracle<Climb>>> {
        Chances::open(stored)
    }
}

pub fn workspace(desk: &Desk) -> Workspace {
    Workspace::empty().with_game::<Climb>().in_folder(desk.path(""))
}

pub fn climb() -> Play {
    Play::new("climb").games(2000).threads(1)
}

/// Into a folder with the solver's name.
pub fn solve(desk: &Desk, play: Play, solver: &str) -> Result<SolveResult> {
    let mut request = SolveRequest::new(play);
    match solver {
        "learn" => request.method = Some(Method::Learn),
        _ => request.solver = Some(solver.into()),
    }
    request.output = Output::to(solver);
    request.output.force = true;
    workspace(desk).solve(&request)
}

/// The policy's win rate, and the kinds of the run's warnings.
fn simulate(desk: &Desk, play: Play) -> (f64, Vec<String>) {
    let result = workspace(desk).simulate(&SimulateRequest::new(play)).unwrap();
    let row = result.table("summary").unwrap().rows().next().unwrap();
    (row.number("win_rate").unwrap(), result.warnings().into_iter().map(|it| it.kind).collect())
}

#[test]
fn its_own_exact_solver_agrees_with_the_general_one_and_is_played() {
    let (_guard, desk) = (exclusive(), Desk::new());
    for seats in ["seats=2", "seats=1"] {
        for solver in ["backward", "general"] {
            let solved = solve(&desk, climb().set(seats), solver).unwrap();
            assert!(solved.is_exact() && (solved.value() - BEST).abs() < 1e-9, "{solver}");
        }
    }
    for policy in ["backward", "expert"] {
        let (rate, _) = simulate(&desk, climb().games(20_000).policy(policy));
        Reference::EXACT.check_rate(policy, rate, 20_000, BEST);
    }
}

#[test]
fn a_solver_that_ignores_the_turn_limit_is_refused_where_that_matters() {
    let (_guard, desk) = (exclusive(), Desk::new());
    let error = solve(&desk, climb().set("turn_limit=2"), "backward").err().unwrap();
    assert!(error.cause().contains("ignores the turn limit"), "{error}");
}

#[test]
fn its_own_learner_is_measured_alone_and_against_a_rival() {
    let (_guard, desk) = (exclusive(), Desk::new());
    let rival = solve(&desk, climb().set("seats=2"), "learn").unwrap();
    assert!(!rival.is_exact() && (0.4..0.6).contains(&rival.value()), "it plays both seats");
    let alone = solve(&desk, climb().games(20_000), "learn").unwrap();
    Reference::EXACT.check_rate("learned", alone.value(), 20_000, BEST);
    assert!(alone.is_recommended());

    let request = SimulateRequest::new(climb().set("top=6").policy("learn"));
    let error = workspace(&desk).simulate(&request).err().unwrap();
    assert!(error.to_string().contains("another height"), "{error}");
}

#[test]
fn its_size_estimate_is_what_solve_expects() {
    let (_guard, desk) = (exclusive(), Desk::new());
    solve(&desk, climb().set("top=20"), "general").unwrap();
    assert!(desk.read("general/solution.json").contains("expects about 60 states"));
}

#[test]
fn a_position_from_flags_gets_advice_and_odds() {
    let (_guard, desk) = (exclusive(), Desk::new());
    let advise = |play| workspace(&desk).advise(&AdviseRequest::new(play));
    let best = advise(climb().flag("start-height", "3")).unwrap().options.rows().next().unwrap();
    assert_eq!(best.text("choice"), "leaps");
    assert!((best.number("value").unwrap() - LEAP_CHANCE).abs() < 1e-9);
    assert!(advise(climb()).unwrap().notes[0].contains("this is the foot"));
    let error = advise(climb().flag("start-height", "5")).err().unwrap();
    assert!(error.to_string().contains("start_height"), "{error}");

    let play = climb().flag("start-height", "4").policy("expert").policy("random");
    let mut request = OddsRequest::new(play);
    let odds = workspace(&desk).odds(&request).unwrap();
    let falls: Vec<_> = odds.tables[0].rows().map(|row| row.number("chance").unwrap()).collect();
    assert!((falls[0] - 6.0 / 36.0).abs() < 1e-9 && (falls[1] - 8.0 / 36.0).abs() < 1e-9);

    desk.write("typo.toml", "format = 1\ngame = 'climb'\nstart_hieght = 3\n");
    (request.play, request.position) = (climb(), Some("typo.toml".into()));
    let error = workspace(&desk).odds(&request).err().unwrap();
    assert!(error.to_string().contains("start_hieght"), "{error}");
}

#[test]
fn a_general_solution_does_not_depend_on_how_states_are_hashed() {
    let (_guard, desk) = (exclusive(), Desk::new());
    // With so few turns the policy keeps values for each number of turns left.
    for play in [climb(), climb().set("turn_limit=3")] {
        HASHES_DIFFERENTLY.store(false, Relaxed);
        let stored = solve(&desk, play.clone(), "general").unwrap();
        let played = simulate(&desk, play.clone().policy("general"));
        assert!(!played.1.contains(&"solved_again".into()));

        HASHES_DIFFERENTLY.store(true, Relaxed);
        assert_eq!(simulate(&desk, play.clone().policy("general")), played);
        assert_eq!(solve(&desk, play, "general").unwrap().policy(), stored.policy());
    }
    assert_eq!(solve(&desk, climb(), "general").unwrap().policy(), EXPERT_DATA);
}

#[test]
fn a_solution_is_solved_again_openly_if_the_games_code_reorders_its_positions() {
    let (_guard, desk) = (exclusive(), Desk::new());
    LISTS_LEAP_FIRST.store(true, Relaxed);
    let (rate, warnings) = simulate(&desk, climb().games(20_000).policy("expert"));
    assert_eq!(warnings, ["solved_again"]);
    Reference::EXACT.check_rate("wins", rate, 20_000, BEST);
}
