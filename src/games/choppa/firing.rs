//! Firing a zone's triggers, and testing its conditions.

use super::effect::Effect;
use super::events::Change;
use super::position::{Moment, Phase, Position};
use super::trigger::Trigger;
use super::{Choppa, ChoppaTable, Happening, Purpose};
use crate::engine::{Hand, Step};

impl Choppa {
    /// Makes the position wait for the zone's triggers of this moment; whether there are any.
    #[inline(always)]
    pub(super) fn awaits_triggers(&self, p: &mut Position, moment: Moment) -> bool {
        let has_any = self.zone(p).has_triggers(moment);
        if has_any {
            (p.phase, p.special.moment) = (Phase::Trigger, moment);
        }
        has_any
    }

    /// Fires them in the order written, and goes on to what follows their moment.
    #[inline(never)]
    pub(super) fn fire_triggers(&self, p: &mut Position, table: &mut impl ChoppaTable) -> Step {
        let moment = p.special.moment;
        while let Some(trigger) = self.zone(p).triggers.get(usize::from(p.special.trigger)) {
            if trigger.moment == moment && self.holds(trigger.when, p) {
                self.fire_trigger(p, table, trigger)?;
            }
            if p.squad.is_wiped_out() {
                p.phase = Phase::Over;
                return Ok(());
            }
            p.special.trigger += 1;
        }
        (p.special.moment, p.special.trigger) = Default::default();
        match moment {
            Moment::Enter => p.phase = Phase::NewTurn,
            Moment::Turn => {
                table.dice_for(Purpose::Roll);
                p.phase = Phase::Roll;
            }
            Moment::Avoid | Moment::Kill => self.end_turn(p, table),
            Moment::Checkpoint => p.leave_zone(),
        }
        Ok(())
    }

    fn fire_trigger(
        &self,
        p: &mut Position,
        table: &mut impl ChoppaTable,
        trigger: &Trigger,
    ) -> Step {
        let number = p.special.trigger;
        let dice = match trigger.roll {
            Some(roll) => {
                table.begin_phase(Purpose::Triggers as u32 + u32::from(number));
                table.dice(roll.dice(p.squad))?
            }
            None => Hand::of(1, 1),
        };
        if !dice.is_empty() {
            table.tell(p, Happening::Triggered { number, dice });
        }
        for face in dice.highest_first() {
            let change = self.apply_noting(p, trigger.results.get(face));
            table.tell(p, Happening::TriggerApplied { number, face, change });
            if p.squad.is_wiped_out() {
                break;
            }
        }
        Ok(())
    }

    fn apply_noting(&self, p: &mut Position, effect: &Effect) -> Change {
        let before = *p;
        let died = self.apply(p, effect);
        let rise = |read: fn(&Position) -> u8| i16::from(read(p)) - i16::from(read(&before));
        Change {
            died,
            rises: [
                Position::supplies,
                Position::ammo,
                Position::active,
                Position::wounded,
                |p: &Position| p.space,
            ]
            .map(rise),
        }
    }

    /// Whether the condition of this number holds, or there is none.
    #[inline(always)]
    pub(super) fn holds(&self, condition: Option<usize>, p: &Position) -> bool {
        condition.is_none_or(|number| self.test(number, p))
    }

    #[inline(never)]
    fn test(&self, number: usize, p: &Position) -> bool {
        self.conditions.as_ref().is_some_and(|conditions| conditions.holds(number, self, p))
    }

    /// The mean of `amount` over what the triggers of a moment would do if they fired now, each
    /// taken alone and without the limits.
    pub(super) fn mean_of_triggers(
        &self,
        p: &Position,
        moment: Moment,
        amount: fn(&Effect) -> i32,
    ) -> f64 {
        let triggers = self.zone(p).triggers.iter();
        let firing =
            triggers.filter(|trigger| trigger.moment == moment && self.holds(trigger.when, p));
        let in_sixths = |trigger: &Trigger| {
            trigger.results.sum(amount)
                * i32::from(trigger.roll.map_or(1, |roll| roll.dice(p.squad)))
        };
        f64::from(firing.map(in_sixths).sum::<i32>()) / 6.0
    }
}
