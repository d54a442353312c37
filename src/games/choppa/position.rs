//! The state of one game.

use std::hash::{Hash, Hasher};

use bytemuck::NoUninit;

use super::face;
use super::squad::Squad;
use super::terrain::Terrain;
use crate::engine::{Hand, Outcome};

/// The squad is bound to its path, or the zone has only one.
pub(super) const NO_FORK: u8 = u8::MAX;

/// A position in Get to da Choppa!. What a phase no longer needs is cleared when it ends,
/// so that positions with the same future are equal.
// Packed, so that policies can read it as bytes. That also keeps the compiler from loading a byte as
// a wider word, which stalls the processor if the byte has just been written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, NoUninit)]
#[repr(C, packed)]
pub struct Position {
    /// A bit for each zone that has been turned up, the current one included.
    pub(super) dealt: u128,
    /// The turn's dice that have not been spent. While rolling, those that are kept.
    pub(super) hand: Hand,
    /// Dice just rolled on a table, which a Command die can still reroll.
    pub(super) open_dice: Hand,
    /// Dice of the same batch that have been rerolled.
    pub(super) settled_dice: Hand,
    /// A die has been taken out of `open_dice` and is about to be rolled again.
    pub(super) is_rerolling: bool,
    pub(super) rerolls_left: u8,
    pub(super) phase: Phase,
    pub(super) squad: Squad,
    pub(super) supplies: u8,
    pub(super) ammo: u8,
    /// How many zones lie behind.
    pub(super) zones_passed: u8,
    pub(super) zone: u8,
    /// The shortest path, until the squad is bound to one.
    pub(super) path: u8,
    /// The last space before a path must be chosen, or [`NO_FORK`].
    pub(super) fork: u8,
    /// Start is 0.
    pub(super) space: u8,
    /// This and `terrain` follow from the zone, the path and the space, and are stored for speed.
    pub(super) to_go: u8,
    pub(super) terrain: Terrain,
    pub(super) enemy: Enemy,
    /// Supplies that the squad could not pay at this checkpoint.
    pub(super) shortfall: u8,
    pub(super) special: Special,
}

/// What only special rules need. It is all 0 while none is at work.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, NoUninit)]
#[repr(C)]
pub(super) struct Special {
    /// The roll that named the enemy, if that has special rules.
    pub contact: u8,
    /// The moment whose triggers are firing, and the zone's next trigger to try.
    pub moment: Moment,
    pub trigger: u8,
}

/// While it is all 0 it adds nothing to a hash. Some stored solutions find positions by their hashes.
impl Hash for Special {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        if *self != Self::default() {
            bytemuck::bytes_of(self).hash(hasher);
        }
    }
}

/// When a trigger fires.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, NoUninit)]
#[repr(u8)]
pub(super) enum Moment {
    #[default]
    Enter,
    Turn,
    Avoid,
    Kill,
    Checkpoint,
}

impl Moment {
    pub const WORDS: [(&str, Self); 5] = [
        ("enter", Self::Enter),
        ("turn", Self::Turn),
        ("avoid", Self::Avoid),
        ("kill", Self::Kill),
        ("checkpoint", Self::Checkpoint),
    ];
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, NoUninit)]
#[repr(C)]
pub(super) struct Enemy {
    /// The firepower that it has left.
    pub firepower: u8,
    /// The dice that avoiding it takes, until the fight begins.
    pub alertness: u8,
    pub boss: bool,
    /// How many rounds of this fight lie behind.
    pub rounds_fought: u8,
}

impl Enemy {
    /// The alertness of one that cannot be avoided: more than any hand has dice.
    pub const UNAVOIDABLE: u8 = u8::MAX;
}

/// What the position is waiting at, in the order of play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, NoUninit)]
#[repr(u8)]
pub(super) enum Phase {
    #[default]
    Crash,
    Deal,
    NewTurn,
    Roll,
    Keep,
    Salvage,
    Search,
    March,
    Heal,
    Contact,
    Avoid,
    Ammo,
    Fire,
    Press,
    FireAgain,
    Injury,
    Arrive,
    Recovery,
    Shortage,
    Event,
    Over,
    /// At any [`Moment`].
    Trigger,
}

impl Phase {
    #[inline]
    pub fn is_of_contact(self) -> bool {
        (Self::Contact..=Self::Injury).contains(&self)
    }

    #[inline]
    pub fn is_of_checkpoint(self) -> bool {
        (Self::Arrive..=Self::Event).contains(&self)
    }
}

impl Position {
    pub(super) fn at_start(squad: Squad, supplies: u8, ammo: u8) -> Self {
        Self { squad, supplies, ammo, ..Self::default() }
    }

    /// Members who are not wounded.
    pub fn active(&self) -> u8 {
        self.squad.active
    }

    /// Members who are wounded.
    pub fn wounded(&self) -> u8 {
        self.squad.wounded
    }

    /// Supplies held.
    pub fn supplies(&self) -> u8 {
        self.supplies
    }

    /// Ammo held.
    pub fn ammo(&self) -> u8 {
        self.ammo
    }

    /// Spaces to the Checkpoint, by the shortest path until one has been chosen.
    #[inline]
    pub fn spaces_to_go(&self) -> u8 {
        self.to_go
    }

    /// The turn's dice that have not been spent.
    pub fn hand(&self) -> Hand {
        self.hand
    }

    /// How often the turn's dice may still be rerolled.
    pub fn rerolls_left(&self) -> u8 {
        self.rerolls_left
    }

    /// The firepower that the enemy has left, or 0 if there is none.
    pub fn firepower(&self) -> u8 {
        self.enemy.firepower
    }

    #[inline]
    pub(super) fn command_dice(&self) -> u8 {
        self.hand.count(face::COMMAND)
    }

    #[inline]
    pub(super) fn spend_command(&mut self, count: u8) {
        self.hand = self.hand - Hand::of(count, face::COMMAND);
    }

    /// Avoiding takes Stealth dice first, and Command dice for the rest.
    #[inline]
    pub(super) fn command_to_avoid(&self) -> u8 {
        self.enemy.alertness.saturating_sub(self.hand.count(face::STEALTH))
    }

    /// Of a game that is over.
    #[inline]
    pub(super) fn outcome(&self) -> Outcome {
        if self.squad.is_wiped_out() { Outcome::Lost } else { Outcome::win_for(0) }
    }

    /// Leaves the zone behind, unless nobody is left.
    #[inline(always)]
    pub(super) fn leave_zone(&mut self) {
        self.survive_to(Phase::Deal);
        if self.phase == Phase::Deal {
            self.zones_passed += 1;
            (self.zone, self.path, self.fork, self.space) = (0, 0, 0, 0);
            (self.to_go, self.terrain) = (0, Terrain::Plain);
        }
    }

    /// Goes on to `next`, unless nobody is left.
    #[inline]
    pub(super) fn survive_to(&mut self, next: Phase) {
        self.phase = if self.squad.is_wiped_out() { Phase::Over } else { next };
    }
}
