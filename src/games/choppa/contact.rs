//! Meeting an enemy: the contact roll, stealth, and one or two rounds of combat.

use super::choices::wrong_kind;
use super::events::Batch;
use super::face::{CONTACT, ENGAGE, STEALTH};
use super::position::{Enemy, Phase, Position};
use super::rerolls::{suffer, take_for_reroll};
use super::zone::Ground;
use super::{Cause, Choice, Choppa, ChoppaTable, Decision, Happening, Purpose};
use crate::engine::{Hand, Step};

impl Choppa {
    #[inline(always)]
    pub(super) fn meet_enemy(&self, p: &mut Position, table: &mut impl ChoppaTable) -> Step {
        let ground = self.ground(p);
        if p.phase == Phase::Contact {
            self.roll_contact(p, table, ground)?;
        }
        if p.phase == Phase::Avoid {
            self.avoid_or_engage(p, table)?;
        }
        while p.phase.is_of_contact() {
            if p.phase == Phase::Ammo {
                declare_ammo(p, table)?;
            }
            if p.phase != Phase::Injury {
                self.fire(p, table, ground)?;
            }
            if p.enemy.firepower == 0 {
                table.tell(p, Happening::Killed { boss: p.enemy.boss });
                p.end_turn();
            } else {
                self.take_injuries(p, table, ground)?;
            }
        }
        Ok(())
    }

    /// The enemy for this contact roll. Each 1 in the hand beyond the first adds to its firepower.
    #[inline(always)]
    pub(super) fn enemy(&self, p: &Position, ground: &Ground, face: u8) -> Enemy {
        let contact = self.zone(p).contacts.get(face);
        Enemy {
            firepower: contact.firepower + (p.hand.count(CONTACT) - 1),
            alertness: contact.alertness.saturating_add_signed(ground.modifiers.alertness),
            boss: contact.boss,
            in_second_round: false,
        }
    }

    /// One fresh die names the enemy.
    #[inline(always)]
    fn roll_contact(
        &self,
        p: &mut Position,
        table: &mut impl ChoppaTable,
        ground: &Ground,
    ) -> Step {
        table.dice_for(Purpose::Contact);
        let face = table.die()?;
        p.enemy = self.enemy(p, ground, face);
        (p.phase, p.hand) = (Phase::Avoid, p.hand.without(CONTACT));
        table.tell(p, Happening::Contact { face });
        Ok(())
    }

    /// Avoiding costs a space, except on the Checkpoint, and cannot be done on Start.
    /// In a fight the Stealth dice join the Engage dice.
    #[inline(always)]
    fn avoid_or_engage(&self, p: &mut Position, table: &mut impl ChoppaTable) -> Step {
        if p.may_avoid() && table.ask(p, Decision::Avoid)? == Choice::Avoid {
            p.spend_command(p.command_to_avoid());
            self.move_to(p, p.path, p.space - u8::from(p.spaces_to_go() > 0));
            table.tell(p, Happening::Avoided);
            p.end_turn();
        } else {
            p.hand = p.hand.without(STEALTH) + Hand::of(p.hand.count(STEALTH), ENGAGE);
            (p.phase, p.enemy.alertness) = (Phase::Ammo, 0);
        }
        Ok(())
    }

    /// Rolls the combat dice. Then, while the enemy has firepower left, each Command die can
    /// add a die or reroll one.
    #[inline(always)]
    fn fire(&self, p: &mut Position, table: &mut impl ChoppaTable, ground: &Ground) -> Step {
        table.dice_for(if p.enemy.in_second_round { Purpose::BossCombat } else { Purpose::Combat });
        if p.phase == Phase::Fire {
            let dice = table.dice(p.hand.count(ENGAGE))?;
            p.hand = p.hand.without(ENGAGE);
            self.score_hits(p, table, dice, dice.total(&ground.hits));
        }
        loop {
            if p.phase == Phase::FireAgain {
                let face = table.die()?;
                self.score_hits(p, table, Hand::of(1, face), ground.hits.of(face).into());
            }
            if p.enemy.firepower.min(p.command_dice()) == 0 {
                break;
            }
            match table.ask(p, Decision::Combat)? {
                Choice::AddDie => p.spend_command(1),
                Choice::Reroll(face) => {
                    take_for_reroll(p, face);
                    p.enemy.firepower += ground.hits.of(face);
                }
                _ => break,
            }
            p.phase = Phase::FireAgain;
        }
        (p.phase, p.open_dice) = (Phase::Injury, Hand::EMPTY);
        Ok(())
    }

    #[inline(always)]
    fn score_hits(&self, p: &mut Position, table: &mut impl ChoppaTable, dice: Hand, hits: u16) {
        p.enemy.firepower = u16::from(p.enemy.firepower).saturating_sub(hits) as u8;
        if self.turn.command_rerolls && !p.is_rerolling {
            p.open_dice = p.open_dice + dice;
        }
        (p.phase, p.is_rerolling) = (Phase::Press, false);
        table.tell(p, Happening::Fired { dice, hits });
    }

    /// One injury die for each point of firepower left. A boss then fights a second round.
    #[inline(always)]
    fn take_injuries(
        &self,
        p: &mut Position,
        table: &mut impl ChoppaTable,
        ground: &Ground,
    ) -> Step {
        table.dice_for(if p.enemy.in_second_round { Purpose::BossInjury } else { Purpose::Injury });
        let dice = self.roll_batch(p, table, Batch::Injury, p.enemy.firepower)?;
        suffer(p, table, Cause::Combat, dice, &ground.injuries);
        if p.squad.is_wiped_out() {
            p.phase = Phase::Over;
        } else if p.enemy.boss && !p.enemy.in_second_round {
            (p.phase, p.enemy.in_second_round) = (Phase::Ammo, true);
            table.tell(p, Happening::BossFightsOn);
        } else {
            table.tell(p, Happening::EnemyLeft);
            p.end_turn();
        }
        Ok(())
    }
}

/// Each ammo declared is one more combat die, and is spent whatever comes of it.
#[inline(always)]
fn declare_ammo(p: &mut Position, table: &mut impl ChoppaTable) -> Step {
    if p.ammo > 0 {
        let Choice::Ammo(ammo) = table.ask(p, Decision::Ammo)? else { wrong_kind() };
        p.ammo -= ammo;
        p.hand = p.hand + Hand::of(ammo, ENGAGE);
    }
    p.phase = Phase::Fire;
    Ok(())
}

impl Position {
    #[inline]
    pub(super) fn may_avoid(&self) -> bool {
        (self.space > 0) & (self.command_to_avoid() <= self.command_dice())
    }
}
