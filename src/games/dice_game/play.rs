//! Carries out a program, one instruction after another.

use super::events::{Choice, Event, Happening};
use super::formula::Formula;
use super::names::MAX_REROLLS;
use super::pool::Pool;
use super::position::{Address, Position, Slot};
use super::program::{
    BEGIN_TURN, Change, END_GAME, FaceRule, Instruction, Lookup, Operation, Options,
};
use super::rules::DiceGame;
use super::shortcuts::{Action, Shortcut};
use crate::engine::{Outcome, Pause, Step, Table};
use crate::input::{Error, Result, grouped};

/// A turn that takes more instructions than this is taken to be endless.
const MAX_WORK: u32 = 50_000;

enum Stop {
    Paused(Pause),
    Mistake(Error),
}

impl From<Pause> for Stop {
    fn from(pause: Pause) -> Self {
        Self::Paused(pause)
    }
}

impl From<Error> for Stop {
    fn from(mistake: Error) -> Self {
        Self::Mistake(mistake)
    }
}

impl DiceGame {
    #[inline]
    pub(super) fn play_on(&self, p: &mut Position, table: &mut impl Table<Self>) -> Step<Outcome> {
        self.run(p, table).map_err(|stop| match stop {
            Stop::Paused(pause) => pause,
            Stop::Mistake(mistake) => table.refuse(self.remember(mistake, p)),
        })
    }

    /// Keeps the first mistake, for those who cannot be told at once, and says where play stood.
    #[cold]
    pub(super) fn remember(&self, mistake: Error, p: &Position) -> Error {
        let mistake = mistake.note(self.describe(p));
        self.first_mistake.get_or_init(|| mistake.clone());
        mistake
    }

    /// An instruction changes nothing until the table has answered it, so play can resume there.
    #[inline(always)]
    fn run(&self, p: &mut Position, table: &mut impl Table<Self>) -> Result<Outcome, Stop> {
        let (shortcuts, mut at) = (if p.is_traced { &[] } else { &self.shortcuts[..] }, p.at);
        loop {
            let Shortcut { action, test, targets: [first, second] } =
                shortcuts.get(usize::from(at)).unwrap_or(&Shortcut::NONE);
            // Each arm has its own copy of the test, which the processor then learns apart. The
            // `black_box` keeps it a branch, so that the next instruction need not wait for it.
            let tested =
                |p: &Position| if test.holds(p) { *first } else { std::hint::black_box(*second) };
            at = match *action {
                Action::OnlyTest => tested(p),
                Action::Add { slot, ref amount, min, max }
                    if (min..=max).contains(&(p[slot] + amount.value(p) as i32)) =>
                {
                    let by = amount.value(p) as i32;
                    p[slot] += by;
                    table.record(p, Event(Happening::Changed(by)));
                    tested(p)
                }
                Action::RollDie { pool, slot, ref hands } => {
                    p[slot] = hands[usize::from(table.die()?) - 1].into();
                    table.record(p, Event(Happening::Rolled(pool.into())));
                    tested(p)
                }
                Action::ChooseOfTwo(decision) => {
                    match table.decide(p, p.seat(), decision.into())? {
                        Choice(0) => *first,
                        _ => std::hint::black_box(*second),
                    }
                }
                Action::EndTurn if self.end_turn(p)? == BEGIN_TURN => {
                    p.at = BEGIN_TURN;
                    begin_turn(p, table).map(|()| *first)?
                }
                Action::EndTurn => END_GAME,
                _ if at == END_GAME => return Ok(self.ending.outcome(p, &self.layout)?),
                _ => self.carry_out(p, table)?,
            };
            if p.work == MAX_WORK {
                return Err(endless(&self.program[usize::from(p.at)]).into());
            }
            (p.at, p.work) = (at, p.work + 1);
        }
    }

    /// Gives where play goes on.
    #[inline(always)]
    fn end_turn(&self, p: &mut Position) -> Result<Address> {
        if self.ending.is_over(p, self.layout.seats)? {
            return Ok(END_GAME);
        }
        self.slots_of_turn.iter().for_each(|&(slot, start)| p[slot] = start);
        p.pass(&self.layout.own, self.layout.seats);
        Ok(BEGIN_TURN)
    }

    /// Carries out one instruction, and gives the next.
    #[inline(never)]
    fn carry_out(&self, p: &mut Position, table: &mut impl Table<Self>) -> Result<Address, Stop> {
        let (program, pools) =
            (if p.is_traced { &self.marked_program } else { &self.program }, &self.layout.pools);
        let instruction = &program[usize::from(p.at)];
        let happening = match &instruction.operation {
            Operation::BeginTurn => return Ok(begin_turn(p, table).map(|()| instruction.next)?),
            Operation::EndTurn => return Ok(self.end_turn(p)?),
            Operation::EndGame | Operation::Label => return Ok(instruction.next),
            Operation::Mark => Happening::Reached(p.at),
            Operation::Test(when) => {
                return Ok(if when.holds(p)? { instruction.next } else { instruction.otherwise });
            }
            Operation::Change(change) => Happening::Changed(self.apply(p, change, instruction)?),
            Operation::RollOnlyDie(place) => {
                let pool = &pools[*place];
                p[pool.showing] = if p[pool.aside] == 0 {
                    pool.hand_of_side(usize::from(table.die()?) - 1)
                } else {
                    0
                };
                Happening::Rolled(*place)
            }
            Operation::Say(_) => Happening::Said,
            Operation::Tally(change, detail) if p.detail >= *detail => {
                Happening::Tallied(self.apply(p, change, instruction)?)
            }
            Operation::Tally(change, _) => {
                Happening::Tallied(change.weights[1] * change.amount.whole(p)?)
            }
            Operation::AllowRerolls(times) => {
                p[Slot::REROLLS_LEFT] = count_within(times, p, MAX_REROLLS, "rerolls")?;
                return Ok(instruction.next);
            }
            Operation::PickUp(pool, count) => {
                let pool = &pools[*pool];
                let free = pool.dice - pool.hands.size(p[pool.aside]);
                p[Slot::TO_ROLL] = count
                    .as_ref()
                    .map_or(Ok(free), |count| count_within(count, p, free, "dice"))?;
                p[pool.showing] = 0;
                return Ok(instruction.next);
            }
            Operation::Roll(pool) => {
                roll(p, &pools[*pool], table).map(|()| Happening::Rolled(*pool))?
            }
            Operation::SetAside(pool, face, count) => {
                let hand = dice_with_face(p, &pools[*pool], face, count.as_ref())?;
                self.set_aside(p, *pool, hand);
                Happening::SetAside(*pool, hand)
            }
            Operation::Gather(pool) => {
                (p[pools[*pool].showing], p[pools[*pool].aside]) = (0, 0);
                Happening::Gathered(*pool)
            }
            Operation::Consult(lookup) => return consult(p, lookup, &instruction.branches, table),
            Operation::Decide(number) | Operation::Choose(number) => {
                return self.decide(p, *number, instruction, table);
            }
        };
        table.record(p, Event(happening));
        Ok(instruction.next)
    }

    /// Gives how far the counter has moved.
    #[inline(always)]
    fn apply(&self, p: &mut Position, change: &Change, instruction: &Instruction) -> Result<i32> {
        let old = p[change.slot];
        let mut new = change.weights[0] * old + change.weights[1] * change.amount.whole(p)?;
        if !(change.min..=change.max).contains(&new) {
            new = self.out_of_range(change, new, instruction)?;
        }
        p[change.slot] = new;
        Ok(new - old)
    }

    #[cold]
    fn out_of_range(
        &self,
        &Change { counter, min, max, .. }: &Change,
        new: i32,
        instruction: &Instruction,
    ) -> Result<i32> {
        let counter = &self.layout.counters[counter];
        if counter.clamps {
            return Ok(new.clamp(min, max));
        }
        Err(Error::refusal(format!(
            "`{}` would become {new}, and its range is {min} to {max}",
            counter.name
        ))
        .at(&instruction.place)
        .hint("widen its range, or give it `clamp = true` so that it stops at the ends"))
    }

    #[inline(always)]
    fn decide(
        &self,
        p: &mut Position,
        number: usize,
        instruction: &Instruction,
        table: &mut impl Table<Self>,
    ) -> Result<Address, Stop> {
        let decision = &self.decisions[number];
        if matches!(decision.options, Options::Reroll(_)) && p[Slot::REROLLS_LEFT] == 0 {
            return Ok(instruction.next);
        }
        let choice = match self.first_option(p, decision)? {
            Some((_, true)) => table.decide(p, p.seat(), number)?,
            Some((only, false)) => {
                table.record(p, Event(Happening::Forced(number, only)));
                only
            }
            None if decision.has_otherwise => {
                table.record(p, Event(Happening::NothingLegal(number)));
                return Ok(instruction.otherwise);
            }
            None => {
                let error = Error::refusal(format!("`{}` has no legal option", decision.name))
                    .at(&instruction.place);
                return Err(error
                    .hint("say where play then goes, as in `otherwise = \"end turn\"`")
                    .into());
            }
        };
        Ok(self.take_option(p, decision, instruction, choice)?)
    }
}

#[inline(always)]
fn begin_turn(p: &mut Position, table: &mut impl Table<DiceGame>) -> Step {
    table.begin_turn()?;
    p.work = 0;
    table.record(p, Event(Happening::TurnBegins));
    Ok(())
}

#[cold]
fn endless(instruction: &Instruction) -> Error {
    Error::refusal(format!(
        "this turn has not ended after {} tests, rolls and effects",
        grouped(MAX_WORK.into())
    ))
    .at(&instruction.place)
    .hint("a `then` goes back for ever, or the policy always chooses to go on")
}

fn count_within(count: &Formula, p: &Position, most: i32, what: &str) -> Result<i32> {
    match count.whole(p)? {
        count if (0..=most).contains(&count) => Ok(count),
        other => Err(Error::refusal(format!(
            "this comes to {other} {what}, where there can be 0 to {most}"
        ))
        .at(&count.place)),
    }
}

/// Six-sided dice land together, and others one at a time.
#[inline]
fn roll(p: &mut Position, pool: &Pool, table: &mut impl Table<DiceGame>) -> Step {
    while p[Slot::TO_ROLL] > 0 {
        let (landed, count) = match pool.sides.len() {
            6 => (pool.hand_of(table.dice(p[Slot::TO_ROLL] as u8)?), p[Slot::TO_ROLL]),
            sides => (pool.hand_of_side(table.pick(sides as u32)? as usize), 1),
        };
        p[pool.showing] = pool.hands.joined(p[pool.showing], landed);
        p[Slot::TO_ROLL] -= count;
    }
    Ok(())
}

fn dice_with_face(
    p: &Position,
    pool: &Pool,
    rule: &FaceRule,
    most: Option<&Formula>,
) -> Result<i32> {
    let wanted = match rule {
        FaceRule::Fixed(face) => Some(*face),
        FaceRule::WithNumber(number) => {
            let number = Some(number.whole(p)?);
            pool.faces.iter().position(|face| face.number() == number)
        }
    };
    let (most, showing) =
        (most.map_or(Ok(pool.dice), |most| most.whole(p))?, pool.hands.counts(p[pool.showing]));
    Ok(pool.hands.number_of(|face| {
        if wanted == Some(face) { most.clamp(0, showing[face].into()) as u8 } else { 0 }
    }))
}

fn consult(
    p: &Position,
    lookup: &Lookup,
    branches: &[Address],
    table: &mut impl Table<DiceGame>,
) -> Result<Address, Stop> {
    let number = match (&lookup.by, branches.len()) {
        (Some(by), _) => by.whole(p)?,
        (None, 6) => table.die()?.into(),
        (None, sides) => table.pick(sides as u32)? as i32 + 1,
    };
    table.record(p, Event(Happening::Consulted(number)));
    Ok(branches[(number - lookup.first).clamp(0, branches.len() as i32 - 1) as usize])
}
