//! The legal choices of a decision, and what each does at once.

use super::events::Choice;
use super::formula::Considered;
use super::names::MAX_AMOUNT;
use super::position::{Address, Position, Slot};
use super::program::{Decision, Instruction, Operation, Options};
use super::rules::DiceGame;
use crate::engine::Visit;
use crate::input::{Error, Result};

impl DiceGame {
    #[inline]
    pub(super) fn visit_options(
        &self,
        p: &Position,
        decision: &Decision,
        mut visit: impl FnMut(Choice) -> Visit,
    ) -> Result<Visit> {
        let passes = |option| match &decision.only {
            Some(only) => only.holds_for(p, self.considered(p, decision, Choice(option))?),
            None => Ok(true),
        };
        match &decision.options {
            Options::Named(choices) => {
                for (place, choice) in (0..).zip(choices) {
                    let is_free = p[self.layout.used_boxes] & choice.bit == 0;
                    if is_free
                        && choice.when.as_ref().map_or(Ok(true), |when| when.holds(p))?
                        && passes(place)?
                        && visit(Choice(place)).is_break()
                    {
                        return Ok(Visit::Break(()));
                    }
                }
            }
            Options::Amounts(ends) => {
                let (least, most) = (ends[0].whole(p)?, ends[1].whole(p)?);
                if least <= most && (least < 0 || most > MAX_AMOUNT) {
                    let cause = format!(
                        "this offers {least} to {most}, and an amount is from 0 to {MAX_AMOUNT}"
                    );
                    return Err(Error::refusal(cause).at(&ends[usize::from(least >= 0)].place));
                }
                for amount in least..=most {
                    if passes(amount)? && visit(Choice(amount)).is_break() {
                        return Ok(Visit::Break(()));
                    }
                }
            }
            Options::SetAside(pool) | Options::Reroll(pool) => {
                let pool = &self.layout.pools[*pool];
                for &kept in pool.hands.subsets(p[pool.showing]) {
                    if passes(kept)? && visit(Choice(kept)).is_break() {
                        return Ok(Visit::Break(()));
                    }
                }
            }
        }
        Ok(Visit::Continue(()))
    }

    /// The first legal choice, and whether there are others. It finds any mistake that listing
    /// the choices or asking for their points would meet.
    pub(super) fn first_option(
        &self,
        p: &Position,
        decision: &Decision,
    ) -> Result<Option<(Choice, bool)>> {
        let (mut found, mut points) = (None, Ok(()));
        let _ = self.visit_options(p, decision, |choice| {
            found = Some(found.map_or((choice, false), |(first, _)| (first, true)));
            if !decision.may_fail {
                return if matches!(found, Some((_, true))) {
                    Visit::Break(())
                } else {
                    Visit::Continue(())
                };
            }
            points = self.considered(p, decision, choice).map(drop);
            if points.is_ok() { Visit::Continue(()) } else { Visit::Break(()) }
        })?;
        points.map(|()| found)
    }

    #[inline]
    pub(super) fn considered(
        &self,
        p: &Position,
        decision: &Decision,
        Choice(option): Choice,
    ) -> Result<Considered> {
        let points =
            decision.named().get(option as usize).and_then(|choice| choice.points.as_ref());
        Ok([option, points.map_or(Ok(0), |points| points.whole(p))?])
    }

    /// Makes the choice, and gives where play goes on.
    pub(super) fn take_option(
        &self,
        p: &mut Position,
        decision: &Decision,
        asking: &Instruction,
        choice: Choice,
    ) -> Result<Address> {
        if !matches!(asking.operation, Operation::Choose(_)) {
            [p[Slot::OPTION], p[Slot::POINTS]] = self.considered(p, decision, choice)?;
        }
        let Choice(option) = choice;
        match decision.options {
            Options::Named(ref choices) => {
                p[self.layout.used_boxes] |= choices[option as usize].bit;
                return Ok(asking.branches[option as usize]);
            }
            Options::Amounts(_) => {}
            Options::SetAside(pool) => self.set_aside(p, pool, option),
            Options::Reroll(pool) => {
                let pool = &self.layout.pools[pool];
                if option != p[pool.showing] {
                    p[Slot::TO_ROLL] = pool.hands.size(p[pool.showing]) - pool.hands.size(option);
                    (p[pool.showing], p[Slot::REROLLS_LEFT]) = (option, p[Slot::REROLLS_LEFT] - 1);
                    return Ok(asking.branches[0]);
                }
            }
        }
        Ok(asking.next)
    }

    pub(super) fn set_aside(&self, p: &mut Position, pool: usize, hand: i32) {
        let pool = &self.layout.pools[pool];
        p[pool.showing] = pool.hands.without(p[pool.showing], hand);
        p[pool.aside] = pool.hands.joined(p[pool.aside], hand);
    }
}
