//! One zone's values. A squad can stand still or fall back, so its places are swept until they settle.

use std::sync::{Arc, Mutex, OnceLock};

use foldhash::HashMap;
use rayon::prelude::*;

use super::Campaign;
use super::batch::{Casualties, Table};
use super::checkpoint::Checkpoint;
use super::contact::{Encounters, what_matters};
use super::holdings::Vector;
use super::salvage::Salvage;
use crate::engine::{Game, Hand};
use crate::games::choppa::face::{COMMAND, MARCH, SALVAGE, STEALTH};
use crate::games::choppa::position::{NO_FORK, Position};
use crate::games::choppa::zone::Terrain;
use crate::games::choppa::{Choice, Decision, Event, Happening};
use crate::input::{Error, Result};
use crate::solve::Judge;

/// The bound is first tried when a sweep changes no value by more than this share of it.
const SETTLED: f32 = 0.25;
const MOST_SWEEPS: u32 = 5000;

pub(super) struct Crossing<'a> {
    pub campaign: &'a Campaign,
    /// A position on each of the zone's places.
    pub places: Vec<Position>,
    pub checkpoint: Checkpoint,
    /// For an enemy, and for a boss.
    pub kill_rewards: [f32; 2],
    salvage: Salvage,
    /// By terrain, and then by the number of dice.
    injuries: [Table; 3],
    casualties: [[OnceLock<Casualties>; 256]; 3],
}

/// For each place, the value of each hand before healing, once that has been worked out.
pub(super) type Landings = Vec<Option<HashMap<Hand, Vector>>>;

impl<'a> Crossing<'a> {
    pub fn new(campaign: &'a Campaign, zone: u8, next: Option<Vector>) -> Self {
        let Campaign { game, holdings, .. } = campaign;
        let mut start = Position { zone, ..game.start };
        game.put_on_start(&mut start);
        let (card, mut judge) = (game.zone(&start), Judge::new(game, campaign.aim));
        let unbound = (0..=card.approach)
            .filter(|_| start.fork != NO_FORK)
            .map(|space| (start.fork, start.path, space));
        let bound = (0..).zip(&card.paths).flat_map(|(number, path)| {
            (0..=path.length()).map(move |space| (NO_FORK, number, space))
        });
        let place = |(fork, path, space)| {
            let mut p = Position { fork, ..start };
            game.move_to(&mut p, path, space);
            p
        };
        let finds = Table::new(holdings, |p, face| {
            p.zone = zone;
            game.collect_find(p, face);
        });
        Self {
            campaign,
            places: unbound.chain(bound).map(place).collect(),
            checkpoint: Checkpoint::new(campaign, card, next),
            kill_rewards: [false, true]
                .map(|boss| judge.of_event(&start, Event(Happening::Killed { boss })) as f32),
            salvage: Salvage::new(holdings, finds, game.turn.command_rerolls),
            injuries: Terrain::WORDS
                .map(|(_, terrain)| Table::of_harm(holdings, &card.ground(terrain).injuries)),
            casualties: [const { [const { OnceLock::new() }; 256] }; 3],
        }
    }

    pub fn injuries(&self, terrain: Terrain) -> &Table {
        &self.injuries[terrain as usize]
    }

    pub fn casualties(&self, terrain: Terrain, dice: u8) -> &Casualties {
        self.casualties[terrain as usize][usize::from(dice)]
            .get_or_init(|| Casualties::new(&self.campaign.holdings, self.injuries(terrain), dice))
    }

    /// Each place's values, a bound on their error, and the sweeps that it took.
    ///
    /// Whatever the player does, a zone is left in the end, so sweeps converge to the true values
    /// from anywhere. A guess that a sweep lowers everywhere is therefore above them, and one that
    /// it raises everywhere is below them.
    pub fn solve(&self, report: &dyn Fn(f64) -> Result<()>) -> Result<(Vec<Vector>, f32, u32)> {
        let mut values = vec![Vector::clone(&self.checkpoint.on_arrival[0]); self.places.len()];
        let (mut bound, mut room, mut landings) =
            (self.campaign.tolerance, Room::default(), Landings::new());
        let (mut settled, mut failures) = (bound * SETTLED, 0);
        for sweeps in 1..=MOST_SWEEPS {
            report(1.0 - 0.85_f64.powi(sweeps as i32 - 1))?;
            let (fall, rise) = self.sweep(&mut values, &mut landings, &mut room, sweeps == 1);
            if fall.max(rise) > settled {
                continue;
            }
            let mut changes = |shift: f32| {
                let mut guess: Vec<Vector> = values
                    .iter()
                    .map(|place| place.iter().map(|value| value + shift).collect())
                    .collect();
                self.sweep(&mut guess, &mut Landings::new(), &mut room, false)
            };
            if changes(bound).1 == 0.0 && changes(-bound).0 == 0.0 {
                return Ok((values, bound, sweeps));
            }
            // Rounding sets a floor under the changes, so in the end the bound must give way.
            failures += 1;
            if failures <= 2 && settled > bound / 50.0 { settled /= 3.0 } else { bound *= 2.0 }
        }
        Err(Error::refusal(
            "the values do not settle: the best play seems to stay in one zone for ever",
        )
        .hint("try --solver general, which keeps to the turn limit"))
    }

    /// From the Checkpoint back. Gives the largest fall and the largest rise of a value.
    fn sweep(
        &self,
        values: &mut [Vector],
        landings: &mut Landings,
        room: &mut Room,
        is_first: bool,
    ) -> (f32, f32) {
        let Campaign { game, holdings, lattice, .. } = self.campaign;
        let (mut fall, mut rise) = (0.0_f32, 0.0_f32);
        landings.resize(self.places.len(), None);
        for place in
            (0..self.places.len()).rev().filter(|&place| self.places[place].spaces_to_go() > 0)
        {
            let is_on_path = self.places.get(place + 1).is_some_and(|next| next.space > 0);
            if is_first && is_on_path {
                values[place] = values[place + 1].clone();
            }
            // A landing is dropped only when its own place changes, and not when the one behind it does.
            for (other, landing) in landings.iter_mut().enumerate().skip(place) {
                landing.get_or_insert_with(|| self.healed(self.after_marching(other, values).0));
            }

            let new = lattice
                .before_rolling(self.after_last_roll(place, landings, room), game.turn.rerolls);
            for (new, old) in new.iter().zip(&values[place]).skip(holdings.block) {
                (fall, rise) = (fall.max(old - new), rise.max(new - old));
            }
            (values[place], landings[place]) = (new, None);
        }
        (fall, rise)
    }

    /// The value of each hand before the contact is rolled, by [`what_matters`], and the fights behind it.
    pub fn after_marching(
        &self,
        place: usize,
        values: &[Vector],
    ) -> (HashMap<Hand, Vector>, [Encounters<'_>; 2]) {
        let Campaign { game, holdings, .. } = self.campaign;
        let (mut plain, mut bosses) =
            (self.encounters(place, values), self.encounters(place, values));
        let (mut hands, more) =
            rayon::join(|| plain.of_each_hand(false), || bosses.of_each_hand(true));
        hands
            .par_iter_mut()
            .for_each(|(hand, sum)| holdings.add_better(sum, 1.0, &more[hand], &more[hand]));
        hands
            .extend((0..=game.turn.dice).map(|command| {
                (Hand::of(command, COMMAND), Vector::clone(&plain.end(0, command)))
            }));
        (hands, [plain, bosses])
    }

    fn encounters(&self, place: usize, values: &[Vector]) -> Encounters<'_> {
        let p = self.places[place];
        let end = |place: usize| {
            let mut value = values[place].clone();
            self.campaign.holdings.mark_wiped_out(&mut value);
            vec![Arc::new(value)]
        };
        let at_checkpoint = || self.checkpoint.on_arrival.clone();
        let ends = if p.spaces_to_go() == 0 {
            [at_checkpoint(), at_checkpoint()]
        } else {
            [end(place), end(place - usize::from(p.space > 0))]
        };
        Encounters::new(self, p, ends)
    }

    pub fn healed(&self, mut hands: HashMap<Hand, Vector>) -> HashMap<Hand, Vector> {
        hands
            .par_iter_mut()
            .for_each(|(_, values)| self.campaign.holdings.improve_by_healing(values));
        hands
    }

    /// The value of each full hand.
    pub fn after_last_roll<'r>(
        &self,
        place: usize,
        landings: &Landings,
        room: &'r mut Room,
    ) -> &'r [Arc<Vector>] {
        let Campaign { holdings, lattice, .. } = self.campaign;
        room.0.resize(lattice.full_hands().len(), Arc::default());
        let slots: Vec<_> = room.0.iter_mut().map(Mutex::new).collect();
        // Hands that differ only in how many of the rest are Salvage or Command dice are worked out together.
        lattice.full_hands().par_iter().filter(|hand| hand.count(COMMAND) == 0).for_each(|&hand| {
            let (others, rest) = (hand.without(SALVAGE), hand.count(SALVAGE));
            let marches = (0..rest + 1).map(|command| {
                self.before_march(place, others + Hand::of(command, COMMAND), landings)
            });
            self.salvage.before(holdings, marches, |command, value| {
                let full = lattice.number(
                    others + Hand::of(command, COMMAND) + Hand::of(rest - command, SALVAGE),
                );
                **slots[full.expect("it has all the dice")]
                    .lock()
                    .expect("each hand has a lock of its own") = value;
            });
        });
        drop(slots);
        &room.0
    }

    fn before_march(&self, place: usize, hand: Hand, landings: &Landings) -> Vector {
        let Campaign { game, holdings, .. } = self.campaign;
        let (p, mut best, mut choices) =
            (Position { hand, ..self.places[place] }, Vector::new(), Vec::new());
        game.list_choices(&p, Decision::March, &mut choices);
        for choice in choices {
            let Choice::March(path, command) = choice else {
                unreachable!("these are all marches")
            };
            let ((steps, spare), mut landed) = (game.steps_and_spare(&p, path, command), p);
            game.move_to(&mut landed, path, p.space + steps);
            let left = hand.without(MARCH) - Hand::of(command, COMMAND) + Hand::of(spare, STEALTH);
            let value = &landings[self.campaign.place(&landed)]
                .as_ref()
                .expect("places ahead come first")[&what_matters(left)];
            if best.is_empty() {
                best.clone_from(value)
            } else {
                holdings.improve(&mut best, value)
            }
        }
        best
    }
}

/// Holds one place's hands until the next one's replace them, so that their memory is used again.
#[derive(Default)]
pub(super) struct Room(Vec<Arc<Vector>>);
