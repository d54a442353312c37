//! The player's decisions, and the legal choices of each.

use super::Choppa;
use super::face::{COMMAND, ENGAGE, MARCH, SALVAGE, STEALTH};
use super::position::Position;
use crate::engine::{Hand, Stream, Visit};
use crate::policy::Amounts;

/// The kinds of decision, in the order in which a turn meets them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Decision {
    /// Which dice to keep: [`Choice::Keep`].
    Keep,
    /// [`Choice::Reroll`] a salvage die, or [`Choice::Stop`].
    RerollSalvage,
    /// [`Choice::AddDie`] to salvage with, or [`Choice::Stop`].
    Search,
    /// [`Choice::March`].
    March,
    /// [`Choice::Heal`].
    Heal,
    /// [`Choice::Avoid`] or [`Choice::Fight`].
    Avoid,
    /// [`Choice::Ammo`].
    Ammo,
    /// [`Choice::AddDie`] to a fight, [`Choice::Reroll`] a combat die, or [`Choice::Stop`].
    Combat,
    /// [`Choice::Reroll`] an injury die, or [`Choice::Stop`].
    RerollInjury,
    /// [`Choice::Reroll`] a recovery die, or [`Choice::Stop`].
    RerollRecovery,
    /// [`Choice::Reroll`] a shortage die, or [`Choice::Stop`].
    RerollShortage,
}

impl From<Decision> for usize {
    #[inline]
    fn from(decision: Decision) -> Self {
        decision as Self
    }
}

/// An answer to a [`Decision`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Choice {
    /// Keep these dice besides the 1s, and reroll the rest. Keeping all ends the rolling.
    Keep(Hand),
    /// Take this path, counted from 0, and add this many Command dice.
    March(u8, u8),
    /// Heal this many members.
    Heal(u8),
    /// Slip past the enemy.
    Avoid,
    /// Fight it.
    Fight,
    /// Spend this much ammo.
    Ammo(u8),
    /// Spend a Command die as one more die.
    AddDie,
    /// Spend a Command die to reroll a die that shows this face.
    Reroll(u8),
    /// Spend no more Command dice on this.
    Stop,
}

/// The number of [`Choice::AddDie`] in lanes. That of a reroll is its face.
pub(super) const ADD_DIE: u8 = 7;

impl Choice {
    /// As lanes take it. The first choice of every decision but `Keep` is all zeros.
    pub(super) fn as_amounts(self) -> Amounts {
        match self {
            Self::Keep(hand) => Amounts::of(&[2, 3, 4, 5, 6].map(|face| hand.count(face))),
            Self::March(path, command) => Amounts::of(&[path, command]),
            Self::Heal(number) | Self::Ammo(number) | Self::Reroll(number) => {
                Amounts::of(&[number])
            }
            Self::Avoid => Amounts::of(&[1]),
            Self::AddDie => Amounts::of(&[ADD_DIE]),
            Self::Fight | Self::Stop => Amounts::of(&[]),
        }
    }
}

#[cold]
pub(super) fn wrong_kind() -> ! {
    unreachable!("a table gives only legal choices")
}

impl Choppa {
    #[inline(always)]
    pub(super) fn visit_choices(
        &self,
        p: &Position,
        decision: Decision,
        mut visit: impl FnMut(Choice) -> Visit,
    ) -> Visit {
        match decision {
            Decision::Keep => visit_keeps(p.hand, &mut visit),
            Decision::March => self.visit_marches(p, visit),
            Decision::Heal => {
                (0..=p.squad.wounded.min(p.supplies)).map(Choice::Heal).try_for_each(visit)
            }
            Decision::Ammo => (0..=p.ammo).map(Choice::Ammo).try_for_each(visit),
            Decision::Avoid => [Choice::Fight, Choice::Avoid].into_iter().try_for_each(visit),
            Decision::Search => [Choice::Stop, Choice::AddDie].into_iter().try_for_each(visit),
            Decision::Combat
            | Decision::RerollSalvage
            | Decision::RerollInjury
            | Decision::RerollRecovery
            | Decision::RerollShortage => {
                visit(Choice::Stop)?;
                if decision == Decision::Combat {
                    visit(Choice::AddDie)?;
                }
                p.open_dice.faces().map(Choice::Reroll).try_for_each(visit)
            }
        }
    }

    /// Fewest Command dice first, and then the paths in the card's order. Command dice cannot
    /// be wasted beyond the Checkpoint, and a path is chosen only on leaving the approach.
    #[inline(always)]
    fn visit_marches(&self, p: &Position, mut visit: impl FnMut(Choice) -> Visit) -> Visit {
        let marched_to = p.space + p.hand.count(MARCH);
        for command in 0..p.command_dice() + 1 {
            let reach = marched_to + command;
            if reach > p.fork {
                for (number, path) in (0..).zip(&self.zone(p).paths) {
                    if command == 0 || reach <= path.length() {
                        visit(Choice::March(number, command))?;
                    }
                }
            } else if command == 0 || reach <= p.space + p.to_go {
                visit(Choice::March(p.path, command))?;
            }
        }
        Visit::Continue(())
    }
}

impl Position {
    #[inline(always)]
    pub(super) fn has_choice_of_march(&self) -> bool {
        let steps = self.hand.count(MARCH);
        (self.space + steps > self.fork) | ((self.command_dice() > 0) & (steps < self.to_go))
    }
}

/// Every way to keep some of the dice that are not Contacts, beginning with keeping all.
fn visit_keeps(hand: Hand, visit: &mut impl FnMut(Choice) -> Visit) -> Visit {
    let with = |kept: Hand, face| {
        (0..hand.count(face) + 1).rev().map(move |count| kept + Hand::of(count, face))
    };
    with(Hand::EMPTY, SALVAGE)
        .flat_map(|kept| with(kept, MARCH))
        .flat_map(|kept| with(kept, STEALTH))
        .flat_map(|kept| with(kept, ENGAGE))
        .flat_map(|kept| with(kept, COMMAND))
        .try_for_each(|kept| visit(Choice::Keep(kept)))
}

/// One of [`visit_keeps`]' ways, found without listing them all.
pub(super) fn random_keep(hand: Hand, stream: &mut Stream) -> Choice {
    let ways = |face| u32::from(hand.count(face)) + 1;
    let (mut place, mut kept) =
        (stream.pick_choice((SALVAGE..=COMMAND).map(ways).product()), Hand::EMPTY);
    for face in (SALVAGE..=COMMAND).rev() {
        kept = kept + Hand::of(hand.count(face) - (place % ways(face)) as u8, face);
        place /= ways(face);
    }
    Choice::Keep(kept)
}
