//! Dice rolled together on one of the roll tables, and the Command rerolls that may follow.

use super::events::Batch;
use super::position::{Phase, Position};
use super::{Choice, Choppa, ChoppaTable, Decision, Happening};
use crate::engine::{Hand, Step};

impl Batch {
    #[inline(always)]
    pub(super) fn reroll_decision(self) -> Option<Decision> {
        match self {
            Self::Salvage => Some(Decision::RerollSalvage),
            Self::Injury => Some(Decision::RerollInjury),
            Self::Recovery => Some(Decision::RerollRecovery),
            Self::Shortage => Some(Decision::RerollShortage),
            Self::Crash | Self::Event => None,
        }
    }
}

impl Choppa {
    /// Rolls `count` dice, lets the player reroll each at most once for a Command die where the
    /// rules allow it, and gives the dice as they then lie.
    #[inline(always)]
    pub(super) fn roll_batch(
        &self,
        p: &mut Position,
        table: &mut impl ChoppaTable,
        batch: Batch,
        count: u8,
    ) -> Step<Hand> {
        if count == 0 {
            return Ok(Hand::EMPTY);
        }
        let is_under_way = p.is_rerolling || !p.open_dice.is_empty();
        if !is_under_way {
            p.open_dice = table.dice(count)?;
            table.tell(p, Happening::RolledBatch(batch, p.open_dice));
        }
        while let Some(decision) = batch.reroll_decision() {
            if p.is_rerolling {
                let face = table.die()?;
                p.is_rerolling = false;
                p.settled_dice = p.settled_dice + Hand::of(1, face);
                table.tell(p, Happening::Rerolled(face));
            }
            let may_reroll = self.zone(p).turn.command_rerolls
                & (p.command_dice() > 0)
                & !p.open_dice.is_empty();
            let Choice::Reroll(face) = table.ask_if(may_reroll, p, decision, Choice::Stop)? else {
                break;
            };
            take_for_reroll(p, face);
        }
        let dice = p.open_dice + p.settled_dice;
        (p.open_dice, p.settled_dice) = (Hand::EMPTY, Hand::EMPTY);
        Ok(dice)
    }
}

#[inline]
pub(super) fn take_for_reroll(p: &mut Position, face: u8) {
    p.spend_command(1);
    p.open_dice = p.open_dice - Hand::of(1, face);
    p.is_rerolling = true;
}

impl Position {
    /// Whether dice that have been rolled on a table have yet to be applied.
    pub(super) fn has_dice_pending(&self) -> bool {
        !matches!(self.phase, Phase::Press | Phase::FireAgain)
            && (self.is_rerolling || !self.open_dice.is_empty())
    }
}
