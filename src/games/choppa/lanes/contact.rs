//! Meeting an enemy: the contact roll, stealth, and the rounds of combat.

use super::state::Lanes;
use crate::engine::lanes::{Column, Hands, Mask, Simd};
use crate::games::choppa::choices::ADD_DIE;
use crate::games::choppa::counters::{AVOIDED, KILLED, MEMBERS_LOST, MET, SQUADS_LOST};
use crate::games::choppa::enemy::MAX_INJURY_DICE;
use crate::games::choppa::events::Batch;
use crate::games::choppa::face::{COMMAND, CONTACT, ENGAGE, STEALTH};
use crate::games::choppa::position::{Enemy, Moment};
use crate::games::choppa::{Cause, Choppa, Decision, Purpose};

/// How the enemy in each lane fights.
struct Fight<S> {
    rounds: Column<S>,
    injury_dice: Column<S>,
    max_injury_dice: u8,
}

impl<S: Simd> Lanes<'_, S> {
    #[inline(always)]
    pub(super) fn meet_enemy(&mut self, lanes: Mask<S>) {
        let mut lanes = lanes & self.p.hand[CONTACT].is_nonzero();
        let fight = self.roll_contact(&mut lanes);
        let avoided = self.avoid_or_engage(lanes);
        let (mut fighting, mut killed) = (lanes & !avoided, Mask::none(self.simd));
        let (ground, mut hits) = (self.p.ground(), Hands::empty(self.simd));
        for (face, table) in (1..).zip(&self.p.tables.hits) {
            hits[face] = table.get(ground);
        }
        let mut rounds_fought = 0;
        while fighting.any() {
            self.declare_ammo(fighting);
            self.dice.begin_phase(Purpose::combat(rounds_fought));
            self.fire(fighting, &hits);
            killed |= fighting & self.p.enemy.firepower.is(0);
            fighting &= !killed;
            self.dice.begin_phase(Purpose::combat(rounds_fought) + 1);
            self.take_injuries(fighting, &fight);
            rounds_fought += 1;
            fighting &= self.p.is_alive() & fight.rounds.exceeds(rounds_fought);
            self.p.enemy.rounds_fought += fighting.times(1);
        }
        let points = [self.game.scoring.kill, self.game.scoring.boss_kill];
        for lane in killed.lanes() {
            self.count_in_contact(lane, KILLED, 1);
            self.records[lane].kill_points +=
                i64::from(points[usize::from(self.p.enemy.boss[lane] > 0)]);
        }
        self.fire_triggers(Moment::Avoid, avoided);
        self.fire_triggers(Moment::Kill, killed);
    }

    /// One fresh die names the enemy. Each 1 in the hand beyond the first adds to its firepower.
    /// Lanes in which there is nobody are taken out of `lanes`.
    #[inline(always)]
    fn roll_contact(&mut self, lanes: &mut Mask<S>) -> Fight<S> {
        self.dice.begin_phase(Purpose::Contact as u32);
        let faces = self.dice.die(lanes);
        for lane in lanes.lanes() {
            let (p, face) = (&mut self.p, faces[lane]);
            let listed = &p.tables.enemies[usize::from(p.zone[lane])][usize::from(face) - 1];
            p.enemy.firepower[lane] = listed.firepower;
            p.enemy.alertness[lane] = listed.alertness[usize::from(p.terrain[lane])];
            p.enemy.boss[lane] = listed.boss;
            self.records[lane].contact = Choppa::contact_counters(p.zone[lane], face) as u16;
            self.count_in_contact(lane, MET, 1);
        }
        let mut fight = Fight {
            rounds: self.p.enemy.boss + 1,
            injury_dice: Column::all(self.simd, 1),
            max_injury_dice: 1,
        };
        if self.p.tables.has_special_contacts {
            for lane in lanes.lanes() {
                lanes.set(lane, self.meet_special(lane, faces[lane], &mut fight));
            }
        }
        self.p.enemy.firepower += (self.p.hand[CONTACT] - 1).only(*lanes);
        self.p.hand[CONTACT] = lanes.times(0);
        fight
    }

    /// Whether there is an enemy.
    #[inline(always)]
    fn meet_special(&mut self, lane: usize, face: u8, fight: &mut Fight<S>) -> bool {
        let contact = self.game.zones[usize::from(self.p.zone[lane])].contacts.get(face);
        let enemy = &mut self.p.enemy;
        enemy.special_contact[lane] = if contact.is_special { face } else { 0 };
        (fight.rounds[lane], fight.injury_dice[lane]) = (contact.rounds, contact.injury_dice);
        fight.max_injury_dice = contact.injury_dice.clamp(fight.max_injury_dice, MAX_INJURY_DICE);
        if let Some(listed) = &contact.rolled_firepower {
            enemy.firepower[lane] =
                *listed.get(self.dice.stream(lane, Purpose::Firepower as u32).die());
        }
        if contact.is_unavoidable {
            enemy.alertness[lane] = Enemy::UNAVOIDABLE;
        }
        !contact.is_nobody
    }

    /// Avoiding costs a space, except on the Checkpoint, and cannot be done on Start.
    /// In a fight the Stealth dice join the Engage dice. Gives the lanes that avoid.
    #[inline(always)]
    fn avoid_or_engage(&mut self, lanes: Mask<S>) -> Mask<S> {
        let cost = self.p.command_to_avoid();
        let may_avoid = lanes & self.p.space.is_nonzero() & cost.is_at_most(self.p.hand[COMMAND]);
        let avoided = self.ask_number(may_avoid, Decision::Avoid).is_nonzero();
        let (joining, p) = (self.p.hand[STEALTH].only(!avoided), &mut self.p);
        p.hand[COMMAND] -= cost.only(avoided);
        p.move_by(lanes.times(0), p.to_go.min(avoided.times(1)));
        p.hand[ENGAGE] += joining;
        p.hand[STEALTH] -= joining;
        p.enemy.alertness = p.enemy.alertness.only(avoided);
        for lane in avoided.lanes() {
            self.count_in_contact(lane, AVOIDED, 1);
        }
        avoided
    }

    /// Each ammo declared is one more combat die, and is spent whatever comes of it.
    #[inline(always)]
    fn declare_ammo(&mut self, lanes: Mask<S>) {
        let may_spend = self.p.ammo.min(self.p.tables.ammo_allowed.get(self.p.zone)).is_nonzero();
        let spent = self.ask_number(lanes & may_spend, Decision::Ammo).min(self.p.ammo);
        self.p.ammo -= spent;
        self.p.hand[ENGAGE] += spent;
    }

    /// Rolls the combat dice. Then, while the enemy has firepower left, each Command die can
    /// add a die or reroll one. `hits` has what each face scores.
    #[inline(always)]
    fn fire(&mut self, mut lanes: Mask<S>, hits: &Hands<S>) {
        let p = &mut self.p;
        let may_reroll = p.tables.command_rerolls.get(p.zone).is_nonzero();
        self.dice.roll(&lanes, &p.hand[ENGAGE], &mut p.open_dice);
        p.hand[ENGAGE] = lanes.times(0);
        for face in 1..=6 {
            p.enemy.firepower -= p.open_dice[face].times(hits[face], p.tables.max_hits);
            p.open_dice[face] = p.open_dice[face].only(may_reroll);
        }
        loop {
            lanes &= self.p.enemy.firepower.is_nonzero() & self.p.has_command();
            let choices = self.ask_number(lanes, Decision::Combat);
            lanes = choices.is_nonzero();
            if !lanes.any() {
                break;
            }
            let (p, adds) = (&mut self.p, choices.is(ADD_DIE));
            p.hand[COMMAND] -= lanes.times(1);
            if (lanes & !adds).any() {
                p.open_dice.remove_die(lanes, choices);
                p.enemy.firepower += hits_of(hits, choices);
            }
            let faces = self.dice.die(&lanes);
            p.enemy.firepower -= hits_of(hits, faces);
            p.open_dice.add_die(adds & may_reroll, faces);
        }
        self.p.open_dice = Hands::empty(self.simd);
    }

    /// Injury dice for the firepower that is left.
    #[inline(always)]
    fn take_injuries(&mut self, lanes: Mask<S>, fight: &Fight<S>) {
        let count =
            self.p.enemy.firepower.only(lanes).times(fight.injury_dice, fight.max_injury_dice);
        let died = self.roll_batch(Batch::Injury, Cause::Combat, &count);
        let left = self.p.squad_size();
        for lane in died.is_nonzero().lanes() {
            self.count_in_contact(lane, MEMBERS_LOST, died[lane]);
            self.count_in_contact(lane, SQUADS_LOST, (left[lane] == 0).into());
        }
    }
}

/// What one die scores in each lane; 0 where `faces` has no face.
#[inline(always)]
fn hits_of<S: Simd>(hits: &Hands<S>, faces: Column<S>) -> Column<S> {
    let mut scored = Column::all(faces.simd, 0);
    for face in 1..=6 {
        scored |= hits[face].only(faces.is(face));
    }
    scored
}
