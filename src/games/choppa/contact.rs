//! Meeting an enemy: the contact roll, stealth, and the rounds of combat.

use super::choices::wrong_kind;
use super::enemy::usual_rounds;
use super::events::Batch;
use super::face::{CONTACT, ENGAGE, STEALTH};
use super::position::{Enemy, Moment, Phase, Position};
use super::rerolls::take_for_reroll;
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
                self.declare_ammo(p, table)?;
            }
            if p.phase != Phase::Injury {
                self.fire(p, table, ground)?;
            }
            if p.enemy.firepower == 0 {
                table.tell(p, Happening::Killed { boss: p.enemy.boss });
                self.end_contact(p, table, Moment::Kill);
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
            rounds_fought: 0,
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
        let face = if p.special.contact == 0 { table.die()? } else { p.special.contact };
        if self.zone(p).contacts.get(face).is_special {
            return self.meet_special(p, table, face);
        }
        p.enemy = self.enemy(p, ground, face);
        (p.phase, p.hand) = (Phase::Avoid, p.hand.without(CONTACT));
        table.tell(p, Happening::Contact { face, firepower_roll: 0 });
        Ok(())
    }

    #[inline(never)]
    fn meet_special(&self, p: &mut Position, table: &mut impl ChoppaTable, face: u8) -> Step {
        let contact = self.zone(p).contacts.get(face);
        let (mut enemy, mut firepower_roll) = (self.enemy(p, self.ground(p), face), 0);
        p.special.contact = face;
        if let Some(listed) = contact.rolled_firepower.as_ref().filter(|_| !contact.is_nobody) {
            table.dice_for(Purpose::Firepower);
            firepower_roll = table.die()?;
            enemy.firepower -= contact.firepower - listed.get(firepower_roll);
        }
        if contact.is_unavoidable {
            enemy.alertness = Enemy::UNAVOIDABLE;
        }
        (p.phase, p.hand, p.enemy) = (Phase::Avoid, p.hand.without(CONTACT), enemy);
        table.tell(p, Happening::Contact { face, firepower_roll });
        if contact.is_nobody {
            self.end_turn(p, table);
        }
        Ok(())
    }

    #[inline(always)]
    fn end_contact(&self, p: &mut Position, table: &mut impl ChoppaTable, moment: Moment) {
        if !self.awaits_triggers(p, moment) {
            self.end_turn(p, table);
        }
    }

    /// How many rounds the enemy can fight after this one.
    #[inline(always)]
    pub(super) fn rounds_left(&self, p: &Position) -> u8 {
        let rounds = match p.special.contact {
            0 => usual_rounds(p.enemy.boss),
            face => self.zone(p).contacts.get(face).rounds,
        };
        rounds.saturating_sub(p.enemy.rounds_fought + 1)
    }

    /// For each point of firepower that the enemy has left.
    #[inline(always)]
    pub(super) fn injury_dice(&self, p: &Position) -> u8 {
        match p.special.contact {
            0 => 1,
            face => self.zone(p).contacts.get(face).injury_dice,
        }
    }

    /// Each ammo declared is one more combat die, and is spent whatever comes of it.
    #[inline(always)]
    fn declare_ammo(&self, p: &mut Position, table: &mut impl ChoppaTable) -> Step {
        if p.ammo > 0 && self.zone(p).turn.ammo_allowed {
            let Choice::Ammo(ammo) = table.ask(p, Decision::Ammo)? else { wrong_kind() };
            p.ammo -= ammo;
            p.hand = p.hand + Hand::of(ammo, ENGAGE);
        }
        p.phase = Phase::Fire;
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
            self.end_contact(p, table, Moment::Avoid);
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
        table.begin_phase(Purpose::combat(p.enemy.rounds_fought));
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
        if self.zone(p).turn.command_rerolls && !p.is_rerolling {
            p.open_dice = p.open_dice + dice;
        }
        (p.phase, p.is_rerolling) = (Phase::Press, false);
        table.tell(p, Happening::Fired { dice, hits });
    }

    /// Injury dice for the firepower that is left. The enemy then fights on if it has another round.
    #[inline(always)]
    fn take_injuries(
        &self,
        p: &mut Position,
        table: &mut impl ChoppaTable,
        ground: &Ground,
    ) -> Step {
        table.begin_phase(Purpose::combat(p.enemy.rounds_fought) + 1);
        let dice =
            self.roll_batch(p, table, Batch::Injury, p.enemy.firepower * self.injury_dice(p))?;
        self.suffer(p, table, Cause::Combat, dice, &ground.injuries);
        if p.squad.is_wiped_out() {
            p.phase = Phase::Over;
        } else if self.rounds_left(p) > 0 {
            (p.phase, p.enemy.rounds_fought) = (Phase::Ammo, p.enemy.rounds_fought + 1);
            table.tell(p, Happening::FightsOn);
        } else {
            table.tell(p, Happening::EnemyLeft);
            self.end_turn(p, table);
        }
        Ok(())
    }
}

impl Position {
    #[inline]
    pub(super) fn may_avoid(&self) -> bool {
        (self.space > 0) & (self.command_to_avoid() <= self.command_dice())
    }
}
