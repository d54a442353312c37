//! Where play can go in a program, and which numbers still matter at each instruction.

use super::ending::Ending;
use super::formula::Formula;
use super::layout::{Counter, Layout, Per};
use super::position::{Address, Detail, Slot};
use super::program::{
    BEGIN_TURN, Decision, END_GAME, END_TURN, FaceRule, Instruction, Operation, Options,
};
use crate::input::{Error, Field, Result};

pub(super) struct Flow<'a> {
    pub layout: &'a Layout,
    pub decisions: &'a [Decision],
    pub ending: &'a Ending,
}

/// Whether each instruction can be reached from one of `starts`, along the `edges` of each.
fn reached(edges: &[Vec<Address>], starts: &[Address]) -> Vec<bool> {
    let (mut is_reached, mut waiting) = (vec![false; edges.len()], starts.to_vec());
    while let Some(at) = waiting.pop().map(usize::from) {
        if !std::mem::replace(&mut is_reached[at], true) {
            waiting.extend(&edges[at]);
        }
    }
    is_reached
}

/// For each instruction, those that lead to it.
fn sources(program: &[Instruction]) -> Vec<Vec<Address>> {
    let mut sources = vec![Vec::new(); program.len()];
    for (at, instruction) in (0..).zip(program) {
        instruction.targets().into_iter().for_each(|to| sources[usize::from(to)].push(at));
    }
    sources
}

/// Refuses a step that nothing leads to, and a turn or a game that has no way to end. Any test is
/// taken to go either way, so that the verdict does not depend on the values.
pub(super) fn check_flow(program: &[Instruction], ending: &Ending, end: &Field) -> Result<()> {
    let is_reached =
        reached(&program.iter().map(Instruction::targets).collect::<Vec<_>>(), &[BEGIN_TURN]);
    let can_end = reached(&sources(program), &[END_TURN, END_GAME]);
    let first_where = |is_it: &dyn Fn(usize) -> bool| {
        let found =
            program.iter().enumerate().skip(usize::from(END_GAME) + 1).filter(|(at, _)| is_it(*at));
        found.map(|(_, instruction)| &instruction.place).min_by_key(|place| place.span.start)
    };
    if let Some(place) = first_where(&|at| !is_reached[at]) {
        return Err(Error::refusal("this can never be reached")
            .at(place)
            .hint("what comes before it always goes elsewhere, and no `then` leads here"));
    }
    // Of the steps that lead nowhere else, those on the loop itself are to blame.
    let targets: Vec<_> = program.iter().map(Instruction::targets).collect();
    let is_on_loop = |at: usize| reached(&targets, &targets[at])[at];
    if let Some(place) = first_where(&|at| !can_end[at] && is_on_loop(at)) {
        return Err(Error::refusal("from here the turn can never end")
            .at(place)
            .hint("a `then` that goes back needs a `when`, or some choice that leads on"));
    }
    if ending.when.is_none() && ending.turns == 0 && !is_reached[usize::from(END_GAME)] {
        return Err(end
            .refuse("does not say when the game is over")
            .hint("give it `when` or `rounds`, or give a step `then = \"end game\"`"));
    }
    Ok(())
}

/// The program with every jump taken past the labels and marks. It must have passed [`check_flow`].
pub(super) fn threaded(program: &[Instruction]) -> Vec<Instruction> {
    let past = |mut at: Address| {
        while matches!(program[usize::from(at)].operation, Operation::Label | Operation::Mark) {
            at = program[usize::from(at)].next;
        }
        at
    };
    let thread = |instruction: &Instruction| Instruction {
        next: past(instruction.next),
        otherwise: past(instruction.otherwise),
        branches: instruction.branches.iter().copied().map(past).collect(),
        ..instruction.clone()
    };
    program.iter().map(thread).collect()
}

impl Flow<'_> {
    /// The slots that an operation reads, and those that it replaces without reading them.
    fn uses(&self, operation: &Operation) -> [u64; 2] {
        let (pools, reads) = (&self.layout.pools, |formula: &Option<Formula>| {
            formula.as_ref().map_or(0, |of| of.reads)
        });
        let at_end = self.ending.reads() | reads(&self.ending.score);
        match operation {
            Operation::BeginTurn | Operation::Label | Operation::Mark | Operation::Say(_) => [0, 0],
            Operation::EndTurn => [at_end | reads(&self.ending.when), 0],
            Operation::EndGame => [at_end, 0],
            Operation::Test(when) => [when.reads, 0],
            Operation::Change(change) if change.weights[0] == 0 => {
                [change.amount.reads, change.slot.bit()]
            }
            Operation::Change(change) if self.layout.counters[change.counter].per == Per::Turn => {
                [change.amount.reads | change.slot.bit(), 0]
            }
            Operation::Change(change) | Operation::Tally(change, _) => [change.amount.reads, 0],
            Operation::AllowRerolls(times) => [times.reads, Slot::REROLLS_LEFT.bit()],
            Operation::PickUp(pool, count) => {
                [pools[*pool].aside.bit() | reads(count), pools[*pool].showing.bit()]
            }
            Operation::RollOnlyDie(pool) => [pools[*pool].aside.bit(), pools[*pool].showing.bit()],
            Operation::Roll(_) => [0, 0],
            Operation::SetAside(pool, face, count) => {
                let face = if let FaceRule::WithNumber(number) = face { number.reads } else { 0 };
                [pools[*pool].showing.bit() | face | reads(count), 0]
            }
            Operation::Gather(pool) => [0, pools[*pool].showing.bit() | pools[*pool].aside.bit()],
            Operation::Consult(lookup) => [reads(&lookup.by), 0],
            Operation::Decide(number) | Operation::Choose(number) => {
                let (decision, chosen) =
                    (&self.decisions[*number], Slot::OPTION.bit() | Slot::POINTS.bit());
                let own = match decision.options {
                    Options::SetAside(pool) => pools[pool].showing.bit(),
                    Options::Reroll(pool) => pools[pool].showing.bit() | Slot::REROLLS_LEFT.bit(),
                    _ => 0,
                };
                [
                    decision.formulas().fold(own, |slots, formula| slots | formula.reads) & !chosen,
                    chosen,
                ]
            }
        }
    }

    /// For each instruction, the slots of the turn whose numbers nothing will read again.
    pub fn idle_slots(&self, program: &[Instruction]) -> Vec<u64> {
        let (sources, mut live) = (sources(program), vec![0; program.len()]);
        let mut waiting: Vec<Address> = (0..program.len() as Address).collect();
        while let Some(at) = waiting.pop().map(usize::from) {
            let [reads, replaces] = self.uses(&program[at].operation);
            let later = program[at]
                .targets()
                .into_iter()
                .fold(0, |slots, to| slots | live[usize::from(to)]);
            let now = reads | (later & !replaces);
            if std::mem::replace(&mut live[at], now) != now {
                waiting.extend(&sources[at]);
            }
        }
        let of_turn =
            self.layout.slots_of_turn().chain([Slot::OPTION, Slot::POINTS, Slot::REROLLS_LEFT]);
        let of_turn = of_turn.fold(0, |slots, slot| slots | slot.bit());
        live.into_iter().map(|live: u64| of_turn & !live).collect()
    }

    /// Finds the counters that a seat only adds to and the steps never read, and makes their changes
    /// tallies. For each counter it gives the least detail that needs it, if it is such a one.
    pub fn find_tallies(&self, program: &mut [Instruction]) -> Vec<Option<Detail>> {
        let ending = self.ending;
        let score = ending.score.iter().filter(|score| score.as_slot().is_none());
        let steps =
            program[usize::from(END_GAME) + 1..].iter().map(|of| self.uses(&of.operation)[0]);
        let in_play = steps
            .chain(score.chain(&ending.when).map(|of| of.reads))
            .fold(0, |all, slots| all | slots);
        let detail_of = |(place, counter): (usize, &Counter)| {
            let slots = self.layout.slots_of(counter).fold(0, |slots, slot| slots | slot.bit());
            let is_only_added_to = program.iter().all(|instruction| match &instruction.operation {
                Operation::Change(change) if change.counter == place => {
                    change.weights[0] == 1 && change.slot == counter.slot
                }
                _ => true,
            });
            let is_tally = is_only_added_to
                && counter.per != Per::Turn
                && !counter.clamps
                && slots & in_play == 0;
            is_tally.then_some(if slots & ending.reads() == 0 {
                Detail::Whole
            } else {
                Detail::Ending
            })
        };
        let details: Vec<_> = self.layout.counters.iter().enumerate().map(detail_of).collect();
        for Instruction { operation, .. } in program {
            if let Operation::Change(change) = operation
                && let Some(detail) = details[change.counter]
            {
                *operation = Operation::Tally(change.clone(), detail);
            }
        }
        details
    }
}
