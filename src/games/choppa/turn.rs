//! A turn up to the contact: roll, salvage, march and heal.

use super::choices::wrong_kind;
use super::events::Batch;
use super::face::{COMMAND, CONTACT, MARCH, SALVAGE, STEALTH};
use super::position::{Enemy, Moment, Phase, Position};
use super::{Choice, Choppa, ChoppaTable, Decision, Happening, Purpose};
use crate::engine::{Hand, Step};

impl Choppa {
    /// Rolls all the dice, then rerolls any but the 1s as often as the rules and the player say.
    #[inline(always)]
    pub(super) fn roll(&self, p: &mut Position, table: &mut impl ChoppaTable) -> Step {
        let turn = self.zone(p).turn;
        if p.phase == Phase::NewTurn {
            table.begin_turn()?;
            (p.phase, p.rerolls_left) = (Phase::Roll, turn.rerolls);
            table.tell(p, Happening::TurnBegan);
            if self.awaits_triggers(p, Moment::Turn) {
                return Ok(());
            }
        }
        // Once every die is kept, the rerolls that are left roll none, and nothing more is asked.
        let mut has_kept_all = false;
        let (mut kept, mut loose) = (p.hand, turn.dice - p.hand.len());
        loop {
            let rolled = table.dice(loose)?;
            let hand = kept + rolled;
            if p.phase == Phase::Roll {
                (p.phase, p.hand) = (Phase::Keep, hand);
                table.tell(p, Happening::Rolled(rolled));
            }
            if p.rerolls_left == 0 {
                break;
            }
            p.hand = hand;
            let free = hand.without(CONTACT);
            let is_open = !has_kept_all & !free.is_empty();
            let choice = table.ask_if(is_open, p, Decision::Keep, Choice::Keep(free))?;
            let Choice::Keep(chosen) = choice else { wrong_kind() };
            (kept, loose) = (hand - (free - chosen), (free - chosen).len());
            has_kept_all = loose == 0;
            (p.phase, p.hand, p.rerolls_left) = (Phase::Roll, kept, p.rerolls_left - 1);
        }
        p.phase = Phase::Salvage;
        Ok(())
    }

    /// Rolls the Salvage dice, then any Command dice that the player adds, one at a time.
    #[inline(always)]
    pub(super) fn salvage(&self, p: &mut Position, table: &mut impl ChoppaTable) -> Step {
        table.dice_for(Purpose::Salvage);
        loop {
            if p.phase == Phase::Salvage {
                let dice = self.roll_batch(p, table, Batch::Salvage, p.hand.count(SALVAGE))?;
                p.hand = p.hand.without(SALVAGE);
                for face in dice.highest_first() {
                    let died = self.collect_find(p, face);
                    table.tell(p, Happening::Salvaged { face, died });
                    if p.squad.is_wiped_out() {
                        p.phase = Phase::Over;
                        return Ok(());
                    }
                }
                p.phase = Phase::Search;
            }
            if table.ask_if(p.command_dice() > 0, p, Decision::Search, Choice::Stop)?
                == Choice::Stop
            {
                p.phase = Phase::March;
                return Ok(());
            }
            p.spend_command(1);
            (p.phase, p.hand) = (Phase::Salvage, p.hand + Hand::of(1, SALVAGE));
        }
    }

    /// Moves a space for each March die and each Command die that the player adds.
    /// March dice left over at the Checkpoint become Stealth dice.
    #[inline(always)]
    pub(super) fn march(&self, p: &mut Position, table: &mut impl ChoppaTable) -> Step {
        let choice =
            table.ask_if(p.has_choice_of_march(), p, Decision::March, Choice::March(p.path, 0))?;
        let Choice::March(path, command) = choice else { wrong_kind() };
        let (steps, spare) = self.make_march(p, path, command);
        table.tell(p, Happening::Marched { steps, spare });
        Ok(())
    }

    /// Gives what [`Choppa::steps_and_spare`] does.
    #[inline(always)]
    pub(super) fn make_march(&self, p: &mut Position, path: u8, command: u8) -> (u8, u8) {
        let (steps, spare) = self.steps_and_spare(p, path, command);
        self.move_to(p, path, p.space + steps);
        p.spend_command(command);
        p.hand = p.hand.without(MARCH) + Hand::of(spare, STEALTH);
        p.phase = Phase::Heal;
        (steps, spare)
    }

    /// The spaces that such a march moves, and the March dice that it leaves over.
    #[inline(always)]
    pub(super) fn steps_and_spare(&self, p: &Position, path: u8, command: u8) -> (u8, u8) {
        let dice = p.hand.count(MARCH) + command;
        let steps = dice.min(self.zone(p).paths[usize::from(path)].length() - p.space);
        (steps, dice - steps)
    }

    /// Each supply spent makes one wounded member active.
    #[inline(always)]
    pub(super) fn heal(&self, p: &mut Position, table: &mut impl ChoppaTable) -> Step {
        let can_heal = p.squad.wounded.min(p.supplies) > 0;
        let choice = table.ask_if(can_heal, p, Decision::Heal, Choice::Heal(0))?;
        let Choice::Heal(members) = choice else { wrong_kind() };
        p.supplies -= members;
        p.squad.heal(members);
        if p.hand.count(CONTACT) > 0 {
            p.phase = Phase::Contact;
        } else {
            self.end_turn(p, table);
        }
        Ok(())
    }

    /// Only Command dice are of use at the Checkpoint, and no dice carry over to the next turn.
    #[inline(always)]
    pub(super) fn end_turn(&self, p: &mut Position, table: &mut impl ChoppaTable) {
        (p.enemy, p.special.contact) = (Enemy::default(), 0);
        if p.spaces_to_go() == 0 {
            (p.phase, p.hand) = (Phase::Arrive, Hand::of(p.command_dice(), COMMAND));
            if self.holds(self.zone(p).leave_when, p) {
                return;
            }
            table.tell(p, Happening::HeldBack);
        }
        (p.phase, p.hand) = (Phase::NewTurn, Hand::EMPTY);
    }
}
