//! A game file, compiled.

use std::sync::OnceLock;

use super::ending::{Ending, SCORE};
use super::facts::{Fact, facts};
use super::flow::{Flow, check_flow, threaded};
use super::formula::Formula;
use super::layout::{Layout, Per};
use super::names::{Scope, Subject};
use super::position::{Address, Detail, Position, Slot};
use super::program::{Decision, Instruction, Operation, Options};
use super::shortcuts::{Shortcut, shortcuts};
use super::steps::{Compiler, MAX_STEPS};
use super::values::Values;
use crate::input::{Error, Field, MAX_TURNS, Result, interned};

const DEFAULT_TURN_LIMIT: i32 = 1000;

const SECTIONS: [&str; 11] = [
    "seats",
    "turn_limit",
    "values",
    "difficulties",
    "counters",
    "dice",
    "tracks",
    "tables",
    "definitions",
    "turn",
    "end",
];

/// The game that a game file describes, at one difficulty.
///
/// ```
/// use oddsmith::{Simulation, games::dice_game::DiceGame};
///
/// let text = std::fs::read_to_string("examples/games/pig.toml").unwrap();
/// let pig = Simulation::<DiceGame>::builder().rules(&text).set("values.goal=20").build()?;
/// assert!((pig.exact_win_rate()? - 0.6155585).abs() < 1e-6);
/// # Ok::<(), oddsmith::Error>(())
/// ```
pub struct DiceGame {
    pub(super) difficulty: String,
    pub(super) turn_limit: u32,
    pub(super) layout: Layout,
    pub(super) start: Position,
    /// The slots that go back to their start when a turn ends, each with that number.
    pub(super) slots_of_turn: Vec<(Slot, i32)>,
    pub(super) program: Vec<Instruction>,
    /// The same, with its marks still in the way.
    pub(super) marked_program: Vec<Instruction>,
    pub(super) shortcuts: Vec<Shortcut>,
    /// The pools of whose dice that are set aside only the number matters.
    pub(super) counted_pools: Vec<usize>,
    pub(super) decisions: Vec<Decision>,
    pub(super) ending: Ending,
    /// For each instruction; see [`Flow::idle_slots`].
    pub(super) idle: Vec<u64>,
    /// The slot of each tally, and the least detail that needs it.
    pub(super) tallies: Vec<(Slot, Detail)>,
    pub(super) totals: Vec<Total>,
    pub(super) facts: Vec<Fact>,
    pub(super) first_mistake: OnceLock<Error>,
}

/// A number that results report: the score, or a counter as the game leaves it.
pub(super) struct Total {
    pub name: &'static str,
    pub formula: Formula,
    /// Its metric for the first seat. Those of the other seats follow, if each has its own.
    pub metric: usize,
    pub is_for_each_seat: bool,
    /// If it is a tally, it is counted as it changes, from this number.
    pub tally_start: Option<i32>,
}

impl DiceGame {
    /// One for each difficulty.
    pub(super) fn read_all(root: &Field) -> Result<Vec<Self>> {
        root.with_keys(&SECTIONS)?;
        Values::read_all(root)?.iter().map(|values| Self::read_one(root, values)).collect()
    }

    fn read_one<'a>(root: &Field<'a>, values: &Values<'a>) -> Result<Self> {
        let (steps, end) = (root.get("turn")?.items(1..=MAX_STEPS)?, root.get("end")?);
        let layout = Layout::read(root, &steps, values)?;
        let mut scope = Scope::read(root, values, &layout)?;
        let ending = Ending::read(&end, &mut scope)?;
        let Compiler { mut program, decisions, .. } = Compiler::compile(root, &steps, &scope)?;
        check_flow(&program, &ending, &end)?;

        let flow = Flow { layout: &layout, decisions: &decisions, ending: &ending };
        let (idle, details) = (flow.idle_slots(&program), flow.find_tallies(&mut program));
        let of_counters = layout
            .counters
            .iter()
            .zip(details)
            .filter_map(|(counter, detail)| Some((counter, detail?)));
        let tallies: Vec<_> = of_counters
            .flat_map(|(counter, detail)| layout.slots_of(counter).map(move |slot| (slot, detail)))
            .collect();
        let never_aside = idle_asides(&layout, &program, &decisions);
        let idle_when_asked = (0..decisions.len())
            .map(|number| idle[usize::from(address_of(&program, number))] | never_aside);
        let has_rerolls =
            decisions.iter().any(|decision| matches!(decision.options, Options::Reroll(_)));
        let slots_of_turn = layout.slots_of_turn().filter(|slot| slot.bit() & never_aside == 0);

        let faces_read = scope.faces_read.get() | never_aside;
        let counted_pools = (0..layout.pools.len())
            .filter(|&pool| layout.pools[pool].aside.bit() & faces_read == 0);

        let (mut start, direct) = (layout.start(), threaded(&program));
        start[Slot::TURNS_LEFT] = ending.turns;
        Ok(Self {
            difficulty: values.difficulty.into(),
            turn_limit: values.whole_or(
                root,
                "turn_limit",
                1..=MAX_TURNS as i32,
                DEFAULT_TURN_LIMIT.max(ending.turns),
            )? as u32,
            slots_of_turn: slots_of_turn
                .chain(has_rerolls.then_some(Slot::REROLLS_LEFT))
                .map(|slot| (slot, start[slot]))
                .collect(),
            facts: facts(
                &scope,
                &decisions,
                &idle_when_asked.collect::<Vec<_>>(),
                ending.has_countdown(),
            ),
            totals: totals(&scope, &ending, &tallies, &start)?,
            shortcuts: shortcuts(&direct, &layout.pools, never_aside),
            counted_pools: counted_pools.collect(),
            program: direct,
            marked_program: program,
            first_mistake: OnceLock::new(),
            start,
            decisions,
            ending,
            idle,
            tallies,
            layout,
        })
    }
}

/// Where the decision of this number is asked.
pub(super) fn address_of(program: &[Instruction], decision: usize) -> Address {
    let asks = |of: &Instruction| matches!(of.operation, Operation::Decide(number) | Operation::Choose(number) if number == decision);
    program.iter().position(asks).expect("each decision is asked somewhere") as Address
}

/// The slots for dice that are set aside, in the pools where none ever is.
fn idle_asides(layout: &Layout, program: &[Instruction], decisions: &[Decision]) -> u64 {
    let by_rule = program.iter().filter_map(|of| {
        if let Operation::SetAside(pool, ..) = of.operation { Some(pool) } else { None }
    });
    let by_choice = decisions
        .iter()
        .filter_map(|of| if let Options::SetAside(pool) = of.options { Some(pool) } else { None });
    let all = layout.pools.iter().fold(0, |slots, pool| slots | pool.aside.bit());
    by_rule.chain(by_choice).fold(all, |slots, pool| slots & !layout.pools[pool].aside.bit())
}

/// The score comes first. A counter that is the score is not reported twice.
fn totals(
    scope: &Scope,
    ending: &Ending,
    tallies: &[(Slot, Detail)],
    start: &Position,
) -> Result<Vec<Total>> {
    let mut named = Vec::from_iter(ending.score.clone().map(|score| (SCORE, score)));
    for counter in scope.layout.counters.iter().filter(|counter| counter.per != Per::Turn) {
        if ending.score.as_ref().and_then(Formula::as_slot) != Some(counter.slot) {
            named.push((
                interned(&counter.name),
                scope.formula_named(&counter.name, Subject::Nothing)?,
            ));
        }
    }
    let (mut totals, mut metric) = (Vec::new(), 0);
    for (name, formula) in named {
        let counter =
            scope.layout.counters.iter().find(|counter| formula.as_slot() == Some(counter.slot));
        let is_for_each_seat =
            scope.layout.seats > 1 && counter.is_none_or(|counter| counter.per != Per::Game);
        let tally = counter.filter(|counter| tallies.iter().any(|(slot, _)| *slot == counter.slot));
        totals.push(Total {
            name,
            formula,
            metric,
            is_for_each_seat,
            tally_start: tally.map(|counter| start[counter.slot]),
        });
        metric += if is_for_each_seat { scope.layout.seats } else { 1 };
    }
    Ok(totals)
}
