//! The value of each hand at one place, once the march is over: stealth, combat and injuries.

use std::sync::Arc;

use foldhash::{HashMap, HashMapExt};
use smallvec::SmallVec;

use super::batch::{Batch, Counts, with};
use super::hazards::Hazards;
use super::holdings::Vector;
use crate::engine::{Cancel, Hand};
use crate::games::choppa::face::{COMMAND, CONTACT, ENGAGE, STEALTH};
use crate::games::choppa::position::{Enemy, Position};
use crate::input::Result;

/// A stage of a fight: the enemy, the Command dice, and the combat dice that could be rerolled.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Fight {
    pub enemy: Enemy,
    pub command: u8,
    pub open: Counts,
}

pub(super) struct Encounters<'a> {
    hazards: &'a Hazards<'a>,
    place: Position,
    /// The value at the end of the turn by Command dice left, here and after avoiding.
    ends: [Vec<Arc<Vector>>; 2],
    /// Each number of hits that a die can score, with its chance.
    hits: Vec<(u8, f32)>,
    /// Before the injury dice, and when the next Command die may be spent.
    pub injuries: HashMap<Fight, Arc<Vector>>,
    pub presses: HashMap<Fight, Arc<Vector>>,
    /// By the combat dice still to roll, without more ammo and with the best amount of it.
    volleys: HashMap<(Fight, u8), Arc<Vector>>,
    armed: HashMap<(Fight, u8), Arc<Vector>>,
    second_rounds: HashMap<Fight, Arc<Vector>>,
}

macro_rules! remembered {
    ($table:expr, $key:expr, $work:expr) => {{
        if let Some(known) = $table.get(&$key) {
            return known.clone();
        }
        let value: Arc<Vector> = $work.into();
        $table.insert($key, value.clone());
        value
    }};
}

impl<'a> Encounters<'a> {
    pub fn new(hazards: &'a Hazards<'a>, place: Position, ends: [Vec<Arc<Vector>>; 2]) -> Self {
        let (injuries, presses, volleys, armed) =
            (HashMap::new(), HashMap::new(), HashMap::new(), HashMap::new());
        let hits = hazards.zone_values.game.ground(&place).hit_chances();
        Self {
            hazards,
            place,
            ends,
            hits,
            injuries,
            presses,
            volleys,
            armed,
            second_rounds: HashMap::new(),
        }
    }

    /// What the enemies that are bosses, or those that are not, add to the value of each hand with
    /// a contact. The two can be worked out side by side.
    pub fn of_each_hand(&mut self, of_bosses: bool) -> Result<HashMap<Hand, Vector>> {
        let (dice, mut values) = (self.hazards.zone_values.game.turn.dice, HashMap::new());
        for command in 0..dice {
            for contact in 1..=dice - command {
                for stealth in 0..=dice - command - contact {
                    for engage in 0..=dice - command - contact - stealth {
                        Cancel::check_thread()?;
                        let hand = Hand::from_counts([contact, 0, 0, stealth, engage, command]);
                        values.insert(hand, self.meet(hand, of_bosses));
                    }
                }
            }
            // Only fights with this many Command dice read these, and they are most of the memory.
            self.volleys.clear();
            self.armed.clear();
        }
        Cancel::check_thread()?;
        Ok(values)
    }

    pub fn end(&self, after_avoiding: usize, command: u8) -> Arc<Vector> {
        let ends = &self.ends[after_avoiding];
        ends[usize::from(command).min(ends.len() - 1)].clone()
    }

    fn meet(&mut self, hand: Hand, of_bosses: bool) -> Vector {
        let zone_values = self.hazards.zone_values;
        let (game, holdings, mut faces) =
            (&zone_values.game, &zone_values.holdings, Vec::<(Enemy, f32)>::new());
        let mut p = Position { hand, ..self.place };
        for enemy in (1..=6)
            .map(|face| game.enemy(&p, game.ground(&p), face))
            .filter(|enemy| enemy.boss == of_bosses)
        {
            match faces.iter_mut().find(|(known, _)| *known == enemy) {
                Some((_, count)) => *count += 1.0,
                None => faces.push((enemy, 1.0)),
            }
        }
        let mut sum = vec![0.0; holdings.len()];
        for (enemy, count) in faces {
            p.enemy = enemy;
            let fight = Fight {
                enemy: Enemy { alertness: 0, ..enemy },
                command: p.command_dice(),
                open: [0; 6],
            };
            let fought = self.with_ammo(fight, hand.count(STEALTH) + hand.count(ENGAGE));
            let other = if p.may_avoid() {
                self.end(1, p.command_dice() - p.command_to_avoid())
            } else {
                fought.clone()
            };
            holdings.add_better(&mut sum, count / 6.0, &fought, &other);
        }
        sum
    }

    /// Declaring ammo is deciding, a round at a time, whether to add one more die.
    fn with_ammo(&mut self, fight: Fight, dice: u8) -> Arc<Vector> {
        let zone_values = self.hazards.zone_values;
        // Firepower beyond the strongest listed takes more 1s, which leaves fewer dice to fight with.
        let alike = zone_values
            .game
            .zone(&self.place)
            .contacts
            .by_face()
            .iter()
            .filter(|listed| listed.boss == fight.enemy.boss);
        let ones = 1 + fight
            .enemy
            .firepower
            .saturating_sub(alike.map(|listed| listed.firepower).max().unwrap_or(0));
        let in_hand = if fight.enemy.rounds_fought > 0 {
            0
        } else {
            zone_values.game.turn.dice - ones - fight.command
        };
        remembered!(self.armed, (fight, dice), {
            let now = self.volley(fight, dice);
            if dice < in_hand + zone_values.game.limits.ammo {
                zone_values.holdings.better_by_ammo(&now, &self.with_ammo(fight, dice + 1)).into()
            } else {
                now
            }
        })
    }

    fn volley(&mut self, fight: Fight, dice: u8) -> Arc<Vector> {
        if dice == 0 || fight.enemy.firepower == 0 {
            return self.press(fight);
        }
        remembered!(
            self.volleys,
            (fight, dice),
            self.one_die(fight, true, |this, after| this.volley(after, dice - 1))
        )
    }

    /// The mean of `then` over a combat die.
    fn one_die(
        &mut self,
        fight: Fight,
        is_open: bool,
        then: impl Fn(&mut Self, Fight) -> Arc<Vector>,
    ) -> Vector {
        let zone_values = self.hazards.zone_values;
        let parts = (0..self.hits.len()).map(|result| {
            let ((hits, chance), mut after) = (self.hits[result], fight);
            after.enemy.firepower = fight.enemy.firepower.saturating_sub(hits);
            // No more dice of a kind can be rerolled than there are Command dice.
            let most_open = if zone_values.game.turn.command_rerolls && after.enemy.firepower > 0 {
                fight.command
            } else {
                0
            };
            after.open = with(fight.open, result, is_open.into()).map(|count| count.min(most_open));
            (chance, then(self, after))
        });
        zone_values.holdings.mix_at_once(&parts.collect::<SmallVec<[_; 6]>>())
    }

    fn press(&mut self, fight: Fight) -> Arc<Vector> {
        let holdings = &self.hazards.zone_values.holdings;
        remembered!(self.presses, fight, {
            if fight.enemy.firepower == 0 {
                let reward = self.hazards.kill_rewards[usize::from(fight.enemy.boss)];
                self.end(0, fight.command).iter().map(|value| value + reward).collect()
            } else {
                let mut best = Vector::clone(&self.injure(Fight { open: [0; 6], ..fight }));
                if let Some(command) = fight.command.checked_sub(1) {
                    holdings.improve(
                        &mut best,
                        &self.one_die(Fight { command, ..fight }, true, Self::press),
                    );
                    for taken in (0..6).filter(|&result| fight.open[result] > 0) {
                        let mut again =
                            Fight { command, open: with(fight.open, taken, -1), ..fight };
                        again.enemy.firepower += self.hits[taken].0;
                        holdings.improve(&mut best, &self.one_die(again, false, Self::press));
                    }
                }
                best
            }
        })
    }

    fn injure(&mut self, mut fight: Fight) -> Arc<Vector> {
        let (hazards, fights_on) =
            (self.hazards, fight.enemy.boss && fight.enemy.rounds_fought == 0);
        let (holdings, may_reroll) =
            (&hazards.zone_values.holdings, hazards.zone_values.game.turn.command_rerolls);
        fight = fight.as_injuries(may_reroll);
        remembered!(self.injuries, fight, {
            let (terrain, dice) = (self.place.terrain, fight.enemy.firepower);
            let mut after = |command| {
                if fights_on {
                    self.second_round(Fight { command, ..fight })
                } else {
                    self.end(0, command)
                }
            };
            if may_reroll {
                let next = (0..=fight.command).map(after).collect();
                Batch::new(holdings, hazards.injuries(terrain), next).roll(dice, fight.command)
            } else {
                hazards.casualties(terrain, dice).before(holdings, &after(fight.command))
            }
        })
    }

    fn second_round(&mut self, mut fight: Fight) -> Arc<Vector> {
        fight.enemy.rounds_fought = 1;
        remembered!(self.second_rounds, fight, {
            let mut value = Vector::clone(&self.with_ammo(fight, 0));
            self.hazards.zone_values.holdings.mark_wiped_out(&mut value);
            value
        })
    }
}

impl Fight {
    /// Without what makes no difference from the injury dice on.
    pub fn as_injuries(self, may_reroll: bool) -> Self {
        if self.enemy.boss && self.enemy.rounds_fought == 0 {
            return self;
        }
        let enemy = Enemy { firepower: self.enemy.firepower, ..Enemy::default() };
        Self { enemy, command: if may_reroll { self.command } else { 0 }, ..self }
    }
}

/// Without a contact, only the Command dice are of any further use.
pub(super) fn what_matters(hand: Hand) -> Hand {
    if hand.count(CONTACT) > 0 { hand } else { Hand::of(hand.count(COMMAND), COMMAND) }
}
