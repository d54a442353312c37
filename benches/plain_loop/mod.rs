//! Get to da Choppa! with the `textbook` policy, as one would first write it: a `random_range`
//! for each die, `Vec`s and sorting. It shares no code with the engine, so it is the baseline of
//! the benchmark and a second opinion for the tests.

mod data;

use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

pub use data::Rules;
use data::{Harm, Recovery, Zone};

#[derive(Default)]
pub struct Totals {
    pub wins: u64,
    pub turns: u64,
    pub score: i64,
}

pub fn play(rules: &Rules, seed: u64, games: u64) -> Totals {
    let mut rng = Pcg64Mcg::seed_from_u64(seed);
    let mut totals = Totals::default();
    for _ in 0..games {
        let (active, supplies, ammo) = (rules.active, rules.supplies, rules.ammo);
        let mut game =
            Game { rules, rng: &mut rng, active, wounded: 0, supplies, ammo, turns: 0, score: 0 };
        totals.wins += u64::from(game.play());
        totals.turns += game.turns as u64;
        let points = &rules.points;
        totals.score += game.score + points.active * game.active + points.wounded * game.wounded;
        totals.score += points.supplies * game.supplies + points.ammo * game.ammo;
    }
    totals
}

struct Game<'a> {
    rules: &'a Rules,
    rng: &'a mut Pcg64Mcg,
    active: i64,
    wounded: i64,
    supplies: i64,
    ammo: i64,
    turns: i64,
    score: i64,
}

fn row<T>(table: &[T], roll: i64) -> &T {
    &table[roll.clamp(0, 7) as usize]
}

impl Game<'_> {
    fn play(&mut self) -> bool {
        let mut deck: Vec<&Zone> = self.rules.zones.iter().collect();
        deck.shuffle(self.rng);
        self.roll_harm(&self.rules.injury, self.rules.crash_dice, 0);
        for (place, zone) in deck[..self.rules.zones_dealt].iter().enumerate() {
            let mut space = 0;
            while self.is_alive() && space < zone.track.len() - 1 {
                if self.turns == self.rules.turn_limit {
                    return false;
                }
                space = self.turn(zone, space);
            }
            if self.is_alive() {
                self.checkpoint(zone, place + 1 == self.rules.zones_dealt);
            }
        }
        self.is_alive()
    }

    fn is_alive(&self) -> bool {
        self.active + self.wounded > 0
    }

    fn die(&mut self) -> i64 {
        self.rng.random_range(1..=6_u32).into()
    }

    fn highest_first(&mut self, count: i64) -> Vec<i64> {
        let mut dice: Vec<i64> = (0..count).map(|_| self.die()).collect();
        dice.sort_unstable_by(|a, b| b.cmp(a));
        dice
    }

    fn turn(&mut self, zone: &Zone, space: usize) -> usize {
        self.turns += 1;
        let mut dice: Vec<i64> = (0..self.rules.dice).map(|_| self.die()).collect();
        for _ in 0..self.rules.rerolls {
            for die in &mut dice {
                if *die == 2 || *die == 5 {
                    *die = self.die();
                }
            }
        }
        let count = |face| dice.iter().filter(|&&die| die == face).count() as i64;

        for roll in self.highest_first(count(2)) {
            let find = row(&zone.salvage, roll);
            self.gain(find.supplies, find.ammo);
            self.active += find.recruit.min(self.rules.most_squad - self.active - self.wounded);
            (0..find.wound).for_each(|_| self.harm(Harm::Wound));
            if !self.is_alive() {
                return space;
            }
        }

        let checkpoint = zone.track.len() - 1;
        let steps = count(3).min((checkpoint - space) as i64);
        let (space, stealth) = (space + steps as usize, count(4) + count(3) - steps);
        if count(1) == 0 {
            return space;
        }
        let (enemy, terrain) = (row(&zone.contacts, self.die()), zone.track[space]);
        if space > 0 && stealth >= enemy.alertness + terrain + zone.alertness {
            return if space == checkpoint { space } else { space - 1 };
        }

        let (mut firepower, mut engage, mut command) =
            (enemy.firepower + count(1) - 1, count(5) + stealth, count(6));
        for _ in 0..if enemy.boss { 2 } else { 1 } {
            let ammo = (firepower - engage).clamp(0, self.ammo);
            self.ammo -= ammo;
            for _ in 0..engage + ammo {
                firepower -= row(&self.rules.combat, self.die() + terrain + zone.combat);
            }
            while firepower > 0 && command > 0 {
                command -= 1;
                firepower -= row(&self.rules.combat, self.die() + terrain + zone.combat);
            }
            if firepower <= 0 {
                self.score +=
                    if enemy.boss { self.rules.points.boss_kill } else { self.rules.points.kill };
                break;
            }
            self.roll_harm(&self.rules.injury, firepower, terrain + zone.injury);
            if !self.is_alive() {
                break;
            }
            engage = 0;
        }
        space
    }

    fn checkpoint(&mut self, zone: &Zone, is_last: bool) {
        self.score += self.rules.points.zone;
        self.gain(zone.supplies, zone.ammo);
        for roll in self.highest_first(self.wounded) {
            match row(&self.rules.recovery, roll) {
                Recovery::Die => self.wounded -= 1,
                Recovery::Stay => {}
                Recovery::Recover => {
                    (self.active, self.wounded) = (self.active + 1, self.wounded - 1)
                }
            }
        }
        if is_last {
            return;
        }
        let due = (self.active + self.wounded + 1) / 2;
        let short = (due - self.supplies).max(0);
        self.supplies -= due - short;
        self.roll_harm(&self.rules.shortage, short, 0);
        if let Some(table) = &zone.event {
            self.roll_harm(table, self.wounded, 0);
        }
    }

    fn gain(&mut self, supplies: i64, ammo: i64) {
        self.supplies = (self.supplies + supplies).clamp(0, self.rules.most_supplies);
        self.ammo = (self.ammo + ammo).clamp(0, self.rules.most_ammo);
    }

    fn roll_harm(&mut self, table: &[Harm], count: i64, modifier: i64) {
        for roll in self.highest_first(count) {
            self.harm(*row(table, roll + modifier));
        }
    }

    fn harm(&mut self, harm: Harm) {
        match harm {
            Harm::None => {}
            Harm::KillActive if self.active > 0 => self.active -= 1,
            Harm::KillWounded if self.wounded > 0 => self.wounded -= 1,
            _ if self.active > 0 => {
                (self.active, self.wounded) = (self.active - 1, self.wounded + 1)
            }
            _ => self.wounded = (self.wounded - 1).max(0),
        }
    }
}
